"""What only the 3rd edition has: its own steps, commands and tables. It comes and goes with the edition."""
