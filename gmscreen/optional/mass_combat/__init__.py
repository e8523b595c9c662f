"""Tactical Mass Combat (PY24-29, PY35). The map stays on the table; this is the umpire."""

from gmscreen.campaign.plugins import Plugin
from gmscreen.optional.mass_combat import field  # noqa: F401 - it declares an owed roll

PLUGIN = Plugin
