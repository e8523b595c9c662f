"""The Qt front end. A widget holds no rule, and no state of the game."""
