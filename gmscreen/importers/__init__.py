"""Other programs' files, read as campaign records."""
