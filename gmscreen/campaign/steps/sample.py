"""The fight that a first start offers."""

from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.roster import AddFighters
from gmscreen.campaign.steps.turns import StartFight
from gmscreen.rules import tables
from gmscreen.rules.base import Refusal


class SampleFight(Command, frozen=True):
    def apply(self, step: Step) -> None:
        if step.combatants:
            raise Refusal("The sample fight needs an empty tracker.")
        for fighters in tables.load("sample.toml", dict[str, tuple[AddFighters, ...]])["fighters"]:
            fighters.apply(step)
        StartFight().apply(step)
        step.label = "the sample fight"
        step.facts["names"] = [who.name for who in step.combatants.values()]
