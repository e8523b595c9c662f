"""Every table and short rule, to look up, search and print."""
