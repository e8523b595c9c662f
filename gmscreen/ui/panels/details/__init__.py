"""Everything about a combatant, a page at a time."""
