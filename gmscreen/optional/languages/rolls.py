"""Understanding, translating, and the skills that depend on a language."""

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import Score, attemptable, target_for
from gmscreen.optional.languages.kinship import atlas
from gmscreen.optional.languages.speakers import Message
from gmscreen.rules.base import Refusal
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import LOWEST_ATTEMPT, Modifier, Modifiers, Target

INTERPRETING = -5
VERDICTS = {
    "comprehension": ("understands", "does not follow"),
    "source": ("", "gets nowhere"),
    "translation": ("a good translation", "clear enough, but clumsy and with no art left"),
}


class LanguageRoll(Owed, frozen=True, tag="languages:roll"):
    purpose: str
    against: Target
    then: Target | None = None
    earlier: int | None = None  # the margin of an artistic skill, where the worse of two counts

    @property
    def kind(self) -> str:
        return "language"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.against

    def resolve(self, step: Step, faces: int) -> None:
        who, roll = self.subject, step.judge(self, faces, self.cause.text)
        if self.purpose == "art" and self.then:
            step.call_for(
                LanguageRoll("art", self.then, earlier=roll.margin, subject=who, cause=Cause("its wording"))
            )
        elif self.earlier is not None:
            margin = min(self.earlier, roll.margin)
            step.add(who, f"in all, {'success' if margin >= 0 else 'failure'} by {abs(margin)}")
            step.report(overall=margin)
        elif self.then and roll.succeeded and self.then.score >= LOWEST_ATTEMPT:
            step.call_for(LanguageRoll("translation", self.then, subject=who, cause=Cause("the translation")))
        elif self.purpose in VERDICTS:
            hopeless = self.then and roll.succeeded
            verdict = VERDICTS["translation"][1] if hopeless else VERDICTS[self.purpose][not roll.succeeded]
            step.add(who, verdict)
            step.report(verdict=verdict)


def _skill(step: Step, who: int, message: Message) -> Target:
    """Its refusal names them."""
    try:
        return message.skill(atlas(step), step[who])
    except Refusal as reason:
        raise Refusal(f"{step[who].name} {reason}.") from None


class Comprehend(Command, frozen=True):
    """With `into`, it goes on to a translation."""

    who: Ids
    message: Message
    into: str = ""
    live: bool = False

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, message=replace(self.message, modifiers=self.message.modifiers + modifiers))

    def apply(self, step: Step) -> None:
        message, haste = self.message, Modifier(INTERPRETING * self.live, "interpreting")
        for who in step.each(self.who):
            try:
                understanding = message.understanding(step[who], _skill(step, who, message))
                target = attemptable(step.rules, understanding.plus(haste))
                output = Message(self.into, message.written or bool(message.script))
                then = _skill(step, who, output).plus(haste) if self.into else None
            except Refusal as reason:
                if len(self.who) == 1:
                    raise
                step.say(str(reason).removeprefix(f"{step[who].name} "), about=who)
                continue
            purpose = "source" if then else "comprehension"
            step.call_for(LanguageRoll(purpose, target, then, subject=who, cause=Cause(message.language)))


class Converse(Command, frozen=True):
    """A skill that is held to the language, or for an art, rolled beside it."""

    who: int
    score: Score
    message: Message
    art: bool = False
    down_to: int | None = None  # the level of the audience

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, message=replace(self.message, modifiers=self.message.modifiers + modifiers))

    def apply(self, step: Step) -> None:
        who, message = self.who, self.message
        own = _skill(step, who, message).score
        level = min((own + self.down_to) // 2, own) if self.down_to else own
        skill = step.attempted(who, target_for(step.rules, step[who], self.score, ()))
        capped = Modifier(
            0 if self.art else min(level - skill.base, 0), f"held to {message.language} {level}"
        )
        target = attemptable(step.rules, skill.plus(capped, *message.hardships(step[who], level)))
        wording = Target(message.language, level) if self.art else None
        cause = Cause(f"{skill.name or 'A roll'} in {message.language}")
        step.call_for(LanguageRoll("art" if self.art else "skill", target, wording, subject=who, cause=cause))
