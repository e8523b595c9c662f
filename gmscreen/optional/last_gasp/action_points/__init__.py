"""Action Points: the short-term fatigue of a fight (PY7-13)."""
