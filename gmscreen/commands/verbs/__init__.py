"""The verbs, a file for each topic of `help`."""
