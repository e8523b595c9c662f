"""Survivable Guns (PY36-37): a weapon that is marked high-velocity does the converted damage."""

from msgspec.structs import replace

from gmscreen.campaign.plugins import Plugin
from gmscreen.optional.guns.conversion import FAST, converted
from gmscreen.rules.character import Character, Sheet
from gmscreen.rules.ruleset import Ruleset


class SurvivableGuns(Plugin):
    def sheet(self, rules: Ruleset, who: Character, so_far: Sheet) -> Sheet:
        if not any(FAST in weapon.qualities for weapon in so_far.weapons):
            return so_far
        weapons = (
            replace(each, damage=converted(each.damage)) if each.damage and each.has(FAST) else each
            for each in so_far.weapons
        )
        return replace(so_far, weapons=tuple(weapons))


PLUGIN = SurvivableGuns
