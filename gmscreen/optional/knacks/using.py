"""Making, giving and rolling knacks."""

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import attemptable
from gmscreen.campaign.steps.contests import Contest, Party, Stakes, hold
from gmscreen.campaign.steps.pools import lose_fp
from gmscreen.campaign.steps.sheets import SetTrait
from gmscreen.optional.knacks.pricing import OWN_KNACKS, Knack, examples, knacks
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Trait
from gmscreen.rules.effects import Effects, Mark, Span
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, Target
from gmscreen.rules.wording import counted, fold

SAPIENT = 6  # IQ


def held_by(who: Combatant, name: str) -> bool:
    return any(fold(each.name) == fold(name) for each in who.sheet.traits)


class Devise(Command, frozen=True):
    knack: Knack

    def apply(self, step: Step) -> None:
        name = names.tidy(self.knack.name, "A knack’s name")
        if any(fold(each.name) == fold(name) for each in examples()):
            raise Refusal(f"{name} is in the table already.")
        within("Its cost in FP", self.knack.fp, 0, 1000)
        knack = OWN_KNACKS.put(step, replace(self.knack, name=name), name)
        step.say(f"{name}: {counted(knack.cost, 'point')}, rolled at {knack.roll}", knack.working)
        step.report(cost=knack.cost)


class Give(Command, frozen=True):
    who: Ids
    name: str
    off: bool = False

    def apply(self, step: Step) -> None:
        knack, first = knacks(step)[self.name], len(step.entries)
        SetTrait(self.who, Trait(knack.name, 0 if self.off else None, points=knack.cost)).apply(step)
        working = f"{counted(knack.cost, 'point')}, rolled at {knack.roll}. {knack.text}".strip() * (
            not self.off
        )
        step.entries[first:] = [replace(each, working=working) for each in step.entries[first:]]


class KnackRoll(Owed, frozen=True, tag="knacks:roll"):
    knack: Knack
    against: Target

    @property
    def kind(self) -> str:
        return "knack"

    @property
    def name(self) -> str:
        return self.knack.name

    @property
    def gms_roll(self) -> bool:
        return self.knack.secret

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.against

    def resolve(self, step: Step, faces: int) -> None:
        who, roll = self.subject, step.judge(self, faces)
        if roll.succeeded and self.knack.charm:
            bonus = 4 if roll.outcome == "critical success" else min(roll.margin, 3)
            step.add(who, f"+{bonus} to its reaction")
            step.report(bonus=bonus)
        elif roll.succeeded and self.knack.shoves:
            now = step.rules.statistics(step[who])
            step.add(
                who,
                f"unless defended, twice {step.rules.thrust_and_swing(max(now.st, now.dx))[1]} for knockback",
            )
        elif roll.succeeded and self.knack.text:
            step.add(who, self.knack.text.rstrip("."))


class Use(Command, frozen=True):
    who: int
    name: str
    subject: int | None = None
    location: str = ""
    modifiers: Modifiers = ()

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        knack, user = knacks(step)[self.name], step[self.who]
        if not held_by(user, knack.name):
            raise Refusal(f"{user.name} does not have {knack.name}.")
        if step.rules.fallen(user):
            raise Refusal(f"{user.name} is in no state to do that.")
        helps = (Modifier(bonus, trait) for trait, bonus in knack.helped.items() if held_by(user, trait))
        target = step.rules.target(user, knack.based).plus(
            Modifier(knack.relative, knack.name), *helps, *self.modifiers
        )
        attemptable(step.rules, target)
        if knack.resisted:
            self._contest(step, knack, Party(user.name, target, user.id))
        else:
            step.call_for(KnackRoll(knack, target, subject=user.id))
        if knack.fp:
            lose_fp(step, user.id, knack.fp, Effort("spell" if knack.spell else "extra", knack.name))

    def _contest(self, step: Step, knack: Knack, user: Party) -> None:
        if self.subject is None or self.subject == self.who:
            raise Refusal(f"{knack.name} is resisted. Name its subject, as in: at orc")
        subject = step[self.subject]
        if knack.beasts and subject.sheet.iq >= SAPIENT:
            raise Refusal(
                f"{knack.name} works only on an animal, and {subject.name} has IQ {subject.sheet.iq}."
            )
        roll_of = step.rules.target if knack.resisted == "vision" else step.rules.resistance
        resistance = roll_of(subject, knack.resisted).plus(
            Modifier(knack.in_combat * step.fighting(subject.id), "in combat")
        )
        stakes = Stakes(knack.name, ((subject.id, knack.won + self._crippling(step, knack, subject)),))
        hold(step, Contest((user, Party(subject.name, resistance, subject.id)), stakes=stakes))

    def _crippling(self, step: Step, knack: Knack, subject: Combatant) -> Effects:
        if not knack.cripples:
            return ()
        body = step.rules.body_of(subject)
        place = body.find(self.location or "arm")
        if body.part(place).name not in ("arm", "leg", "hand", "foot"):
            raise Refusal(f"{knack.name} works on an arm, a leg, a hand or a foot.")
        return (
            Mark(f"crippled {'right ' * (place == body.part(place).name)}{place}", time=Span(knack.cripples)),
        )
