"""The Reference panel, pinned tables, calculators and the house table editor."""
