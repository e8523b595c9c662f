"""The tracker, and the forms beneath it."""
