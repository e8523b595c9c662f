"""GURPS, 3rd edition, as the WWII (W) and Transhuman Space (T) Lite rulebooks have it."""
