"""A package for each optional rule. `campaign/register.py` lists them; those that are on are loaded."""
