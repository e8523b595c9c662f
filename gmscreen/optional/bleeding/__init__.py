"""Bleeding (B420). The condition and its roll are in the edition's tables."""

from msgspec.structs import replace

from gmscreen.campaign.plugins import Plugin
from gmscreen.campaign.step import Step
from gmscreen.rules.character import Character
from gmscreen.rules.damage import family
from gmscreen.rules.effects import Clear, Mark
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wounds import Wound


class Bleeding(Plugin):
    folder = "bleeding"

    def injury(self, rules: Ruleset, who: Character, damage_type: str, so_far: Wound) -> Wound:
        opens = so_far.injury and family(damage_type) in ("cut", "imp", "pi")
        if not opens or "No Blood" in rules.traits.levels(who.sheet) or who.has("bleeding"):
            return so_far
        return replace(so_far, effects=(*so_far.effects, Mark("bleeding")))

    def switched(self, step: Step, *, on: bool) -> None:
        for who in () if on else step.combatants:
            step.apply(who, (Clear(("bleeding",)),))


PLUGIN = Bleeding
