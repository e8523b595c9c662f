"""First aid, waking, natural recovery and cripplings (W203-205)."""

from gmscreen.rules.character import OUT, Character, Condition
from gmscreen.rules.effects import KnockOut, Mark, Recovery, Regain, Series, Span
from gmscreen.rules.recovery import RecoveryRules
from gmscreen.rules.success import Modifier, Modifiers, Target
from gmscreen.rules.time import DAY, HOUR

LONGEST_OUT = 12  # hours


class ThirdRecovery(RecoveryRules):
    def scale(self, who: Character) -> int:
        return 1

    def treating(self, medic: Character, skill: str) -> Target:
        return self.rules.target(medic, skill)

    def failed_aid(self) -> int:
        return 1

    def waking(self, who: Character, *, sinking: bool = False) -> Mark:
        now, revived = self.rules.statistics(who), (Mark("revived"),)
        if now.hp >= 0:
            every = Span("15", "min") if who.hp_lost <= 2 else Span("1", "h")
            then = revived * (now.hp == 0)
            return Mark(
                "unconscious",
                recovery=Recovery("ht", "waking", every),
                then=then,
                role=f"{OUT}{every.unit}{bool(then)}",
            )
        if now.hp > -now.max_hp:
            hours = min(-now.hp, LONGEST_OUT)
            return Mark("unconscious", seconds=hours * HOUR, then=revived, role=f"{OUT}{hours}")
        if sinking:
            return Mark(
                "unconscious", "sinking", Span("1", "h", times="ht"), then=(Mark("dead"),), role=f"{OUT}deep"
            )
        once = Recovery("ht", "waking", Span(str(LONGEST_OUT), "h"), failure=(KnockOut(sinking=True),))
        return Mark("unconscious", recovery=once, then=revived, role=f"{OUT}deep")

    def healing(self, who: Character) -> tuple[int, Series] | None:
        traits, tended = self.rules.traits.levels(who.sheet), who.has("in care")
        if "Unhealing" in traits:
            return None
        each = (Regain(2 if "Very Rapid Healing" in traits else 1),)
        roll = Series(
            "healing",
            (("ht", 0),),
            modifiers=(Modifier(1, "physician"),) * tended,
            success=each,
            lasts="hurt",
        )
        return DAY // 2 if tended and self.rules.book == "ths" else DAY, roll

    def crippling_target(self, who: Character, crippling: Condition) -> Target:
        return self.rules.resistance(who, "ht", "healing")

    def exertion(self, who: Character, weather: str, *, marching: bool) -> Modifiers:
        heat = Modifier(int(marching and weather == "hot"), "heat")
        return Modifier(1), Modifier(self.rules.sheet(who).enc, "load"), heat
