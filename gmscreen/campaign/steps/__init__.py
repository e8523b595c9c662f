"""A file of commands, effects and owed rolls for each topic."""
