"""A package for each optional rule. `campaign/plugins.py` lists them, and loads those that are on."""
