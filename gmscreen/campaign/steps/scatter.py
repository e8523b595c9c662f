"""Where a grenade or a warhead lands that has missed, or been dodged (B414)."""

from math import ceil

from msgspec.structs import replace

from gmscreen.campaign.records import Combatant, Ids, Owed
from gmscreen.campaign.step import Step
from gmscreen.campaign.steps.damage import get_through
from gmscreen.rules.combat import Strike
from gmscreen.rules.dice import ONE_DIE, Dice
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.units import length


def go_astray(step: Step, foe: int, strike: Strike, margin: int, *, dodged: bool = False) -> None:
    """`margin` is that of the miss, or of the dodge."""
    weapon = strike.weapon
    if weapon and weapon.ranged and weapon.damage and weapon.damage.explosive:
        thrower = strike.attacker if strike.attacker and strike.attacker in step.combatants else foe
        step.owe(ScatterRoll(foe, strike, max(margin, 1), dodged, subject=thrower))


class ScatterRoll(Owed, frozen=True, tag="scatter"):
    foe: int
    strike: Strike
    margin: int
    dodged: bool = False

    @property
    def kind(self) -> str:
        return "scatter"

    @property
    def falls_on(self) -> Ids:
        return (self.foe,)

    @property
    def dice(self) -> Dice:
        return ONE_DIE

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return True  # it lands though its thrower falls

    def resolve(self, step: Step, faces: int) -> None:
        rules, strike = step.rules, self.strike
        off = min(self.margin, ceil(strike.yards / 2)) if strike.yards else self.margin
        way, cause = rules.scatter[faces - 1], "dodge" if self.dodged else "miss"
        step.say(
            f"it lands {length(off, metric=step.metric)} {way}",
            f"A {cause} by {self.margin}, and at most half the range; the die shows {faces} "
            f"({rules.pages['grenades']})",
            about=self.subject,
        )
        step.report(scatter=off, direction=way)
        if self.foe in step.combatants:
            blow = replace(strike.blow, location="torso", distance=off, chinks=False, cover=0, follow_up=None)
            get_through(
                step, self.foe, replace(strike, blow=blow, hits=1, critical=False, cover="", purpose="blow")
            )
