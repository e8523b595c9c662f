"""GURPS as pure functions and tables."""
