"""The hit location table and its figure."""
