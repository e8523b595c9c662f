"""The Qt front end. A widget holds no rule, and no state of the game."""

import builtins

import PySide6.QtCore  # noqa: F401 - it installs the hook that is taken out below

# For its `__feature__` switches, which are not used here, PySide reads and keeps the source of every module
# that is imported after it. That would cost the start 3.7 MB.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
