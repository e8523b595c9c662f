"""From Skills to Advantages (PY14-17). A knack is a skill frozen at one level, and good for one trick."""

from gmscreen.campaign.plugins import Plugin
from gmscreen.optional.knacks import using  # noqa: F401 - it declares an owed roll

PLUGIN = Plugin
