"""An offline GM's screen for GURPS."""

__version__ = "0.1.0"
