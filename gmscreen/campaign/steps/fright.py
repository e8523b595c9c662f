"""Fright Checks (B360)."""

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import HIGHEST_SCORE
from gmscreen.campaign.steps.results import NOBODY, TableRoll
from gmscreen.rules.base import within
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifiers, SuccessRoll, Target


class FrightCheck(Command, frozen=True):
    """For combatants, on whom the result lands, or else for a bare Will."""

    who: Ids = ()
    will: int | None = None
    modifiers: Modifiers = ()

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        if self.will is not None:
            within("Will", self.will, 0, HIGHEST_SCORE)
            target = step.rules.fright_target(self.will, self.modifiers)
            assert target
            roll = step.roll_against(target, "Fright Check")
            step.say(f"Fright Check, {roll}", target.working, table="fright")
            step.report_roll(roll)
            _follow(step, NOBODY, roll, self.modifiers)
            return
        for who in step.each(self.who):
            owed = FrightRoll(self.modifiers, subject=who)
            if step.matters(owed):
                step.call_for(owed)
            else:
                why = "past being frightened" if step.rules.fallen(step[who]) else "Unfazeable"
                step.say(f"{why}, so no Fright Check", about=who)
                step.report(target=None, outcome="exempt")
        step.label = "Fright Check"


class FrightRoll(Owed, frozen=True, tag="fright"):
    modifiers: Modifiers = ()

    @property
    def kind(self) -> str:
        return "fright"

    def target(self, rules: Ruleset, who: Combatant) -> Target | None:
        return rules.fright_target(who, self.modifiers)

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not rules.fallen(who) and self.target(rules, who) is not None

    def resolve(self, step: Step, faces: int) -> None:
        _follow(step, self.subject, step.judge(self, faces, "Fright Check", table="fright"), self.modifiers)


def _follow(step: Step, who: int, roll: SuccessRoll, modifiers: Modifiers) -> None:
    if not roll.succeeded:
        TableRoll("fright", -roll.margin, subject=who, cause=Cause("fright", modifiers=modifiers)).call(step)
