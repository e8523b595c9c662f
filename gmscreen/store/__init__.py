"""The campaign file, its backups, the settings, and the folders that hold them."""
