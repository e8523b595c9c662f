"""Martial Arts. Its maneuvers, options and locations are tables; this is what tables cannot say."""

from gmscreen.campaign.plugins import Plugin
from gmscreen.optional.martial_arts import fighting, locations


class MartialArts(Plugin):
    folder = "martial-arts"

    attack = staticmethod(fighting.attack)
    injury = staticmethod(locations.injury)
    located = staticmethod(locations.sub_roll)
    defense = staticmethod(fighting.defense)
    attacked = staticmethod(fighting.stop_hit)
    defended = staticmethod(fighting.riposte)


PLUGIN = MartialArts
