"""The PCs as a group: one secret roll for all, and the skills that the GM keeps an eye on."""

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import Campaign, Combatant
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.fright import FrightCheck
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import LOWEST_ATTEMPT, Modifiers, Target
from gmscreen.rules.wording import capital, fold, listed

MOST_SKILLS = 40


def party_target(rules: Ruleset, who: Combatant, score: str) -> Target | None:
    """A skill named without its specialty is the best of them. None for one who lacks it."""
    for trait in who.sheet.traits:
        if trait.control and fold(trait.name.partition("(")[0]) == fold(score):
            return Target(trait.name, trait.control)
    skill = who.sheet.skill(score)
    try:
        return rules.target(who, skill.name if skill else score)
    except Refusal:
        return None


def for_the_party(campaign: Campaign, score: str, modifiers: Modifiers) -> Command:
    """A Fright Check has effects of its own, so it is no mere ranking."""
    if fold(score) not in ("fright", "frightcheck"):
        return PartyRoll(score, modifiers)
    if not (pcs := campaign.side("pc")):
        raise Refusal("There are no PCs here.")
    return FrightCheck(pcs, None, modifiers, rolls_for="anyone")


class PartyRoll(Command, frozen=True):
    score: str
    modifiers: Modifiers = ()

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        rolls, unable = [], []
        for who in (who for who in step.combatants.values() if who.side == "pc" and not who.has("dead")):
            target = party_target(step.rules, who, self.score)
            target = target and step.attempted(who.id, target.plus(*self.modifiers))
            if target is None or target.score < LOWEST_ATTEMPT or who.has("unconscious"):
                unable.append(who.name)
            else:
                rolls.append((step.roll_against(target, f"{who.name}: {target.name}"), who, target))
        if not rolls:
            raise Refusal(f"No PC can roll {self.score}.")
        rolls.sort(key=lambda each: (each[0].succeeded, each[0].margin), reverse=True)
        name = rolls[0][2].name.partition(" (")[0]
        step.label = f"Secret {name or capital(self.score)} rolls"
        ranking = ", ".join(f"{who.name} {roll.margin:+}".replace(" -", " −") for roll, who, _ in rolls)
        step.say(f"{step.label}: {ranking}", f"No roll for {listed(unable)}" if unable else "", heading=True)
        for roll, who, target in rolls:
            step.say(
                f"{target.name}, {roll}",
                target.working,
                about=who.id,
                table="party",
                total=roll.margin,
                result=roll.outcome,
            )
        step.report(
            results=[
                {
                    "name": who.name,
                    "roll": r.roll,
                    "target": r.score,
                    "margin": r.margin,
                    "outcome": r.outcome,
                }
                for r, who, _ in rolls
            ]
        )


class WatchSkill(Command, frozen=True):
    name: str
    watched: bool = True

    def apply(self, step: Step) -> None:
        name = names.tidy(self.name, "A skill’s name")
        others = tuple(each for each in step.scene.party_skills if fold(each) != fold(name))
        step.update_scene(party_skills=(*others, name) if self.watched else others)
        within("The party sheet’s skills", len(step.scene.party_skills), 0, MOST_SKILLS)
        step.say(f"{name} is {'on' if self.watched else 'off'} the party sheet")
