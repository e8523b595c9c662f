"""The Qt front end. A widget holds no rule, and no state of the game."""

from gmscreen.ui.qt_loading import load_qt

load_qt()
