"""GURPS, 4th edition."""
