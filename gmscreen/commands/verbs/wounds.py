"""Injury, fatigue and conditions."""

from typing import Any

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.blows import Hit
from gmscreen.campaign.steps.conditions import ClearCondition, MarkCondition
from gmscreen.campaign.steps.maneuvers import Declare
from gmscreen.campaign.steps.pools import ChangePool, Exert, Heal
from gmscreen.campaign.steps.postures import TakePosture
from gmscreen.commands.blows import BLOW, build_hit
from gmscreen.commands.grammar import verb
from gmscreen.commands.slots import (
    POSTURE,
    POSTURE_WORDS,
    TIME,
    WHOLE,
    Choice,
    Keyed,
    Line,
    Pattern,
    Text,
    flag,
    whole,
)
from gmscreen.commands.who import WHO
from gmscreen.commands.words import Word
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Posture
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.wording import fold


class Change(Pattern):
    def complaint(self, line: Line, word: Word) -> str:
        number = word.text
        return (
            f"Say -{number} or +{number} for a change, or “to {number}” for a total."
            if number.isdigit()
            else ""
        )


CHANGES = Change("-3|+2", rf"[+-](?:{WHOLE})", whole).many()
TOTAL = Keyed("to", Pattern("N", rf"-?(?:{WHOLE})", whole)).optional()


@verb("hit h", "hit orc2 9 cut neck", who=WHO, **BLOW)
def hit(who: Ids, **blow: Any) -> Command:
    """Land a blow: crushing, to the torso, unless told. `crit` rolls the critical table first, and `dr`
    stands in for the armor. `half` is for 1/2D, and `at` the distance from an explosion."""
    return build_hit(Hit(who, Damage(Dice(0))), **blow)


def pool_change(changes: tuple[int, ...], total: int | None) -> tuple[int, bool]:
    if bool(changes) == (total is not None):
        raise Refusal("Give a change with its sign, such as -3 or +2, or a new total, such as: to 8")
    return (sum(changes), False) if total is None else (total, True)


@verb("hp", "hp orc -3", who=WHO, changes=CHANGES, total=TOTAL)
def hp(who: Ids, changes: tuple[int, ...], total: int | None) -> Command:
    """Change HP. Thresholds apply, but there is no shock or knockdown."""
    return ChangePool(who, "hp", *pool_change(changes, total))


@verb("fp", "fp pcs -1", who=WHO, changes=CHANGES, total=TOTAL)
def fp(who: Ids, changes: tuple[int, ...], total: int | None) -> Command:
    """Change FP, with whatever follows from running out."""
    return ChangePool(who, "fp", *pool_change(changes, total))


@verb(
    "exert",
    "exert pcs 2",
    who=WHO,
    amount=Pattern("N", f"-?(?:{WHOLE})", whole),
    skill=Keyed("using", Text("SKILL")).optional(""),
)
def exert(who: Ids, amount: int, skill: str) -> Command:
    """Lose FP to effort or heat: half for the Very Fit, and double for the Unfit. The skill is for The Last
    Gasp's training bonus."""
    return Exert(who, abs(amount), skill)


@verb("heal", "heal pcs", who=WHO)
def heal(who: Ids) -> Command:
    """Restore all HP and FP, and clear every condition, and every owed roll not aimed at someone else."""
    return Heal(who)


@verb("posture", "posture orc kneeling", who=WHO, posture=POSTURE, force=flag("force"))
def posture(who: Ids, posture: Posture, force: bool) -> Command:
    """Standing, crouching, kneeling, crawling, sitting or lying."""
    return TakePosture(who, posture, force)


def _markable(campaign: Campaign) -> list[str]:
    return [rule.name for rule in campaign.rules.conditions.values() if rule.group]


def _marked(campaign: Campaign) -> list[str]:
    return [*(held.name for who in campaign.combatants for held in who.conditions), "shock"]


@verb(
    "mark m",
    "mark ada drunk for 2h",
    who=WHO,
    name=Text("CONDITION", _markable),
    word=Choice(["for"]).optional(),
    seconds=TIME.optional(),
)
def mark(who: Ids, name: str, word: str | None, seconds: int | None, line: Line) -> Command:
    """Mark a condition, the rules' or your own, for good or for a time."""
    if word and seconds is None:
        raise Refusal(f"“for” needs a time after it, such as {TIME.example}.")
    if taken := next((posture for text, posture in POSTURE_WORDS.items() if fold(text) == fold(name)), None):
        if seconds:
            raise Refusal("A posture lasts until it is changed, so it takes no time.")
        return TakePosture(who, taken)
    if fold(name) == "doingnothing":
        return Declare(who, "do-nothing")
    return MarkCondition(
        who, name, seconds, own=any(not each.key and each.text == name for each in line.words)
    )


@verb("clear", "clear orc stunned", who=WHO, name=Text("CONDITION", _marked))
def clear(who: Ids, name: str) -> Command:
    """Remove a condition, or shock, with none of what would follow its end."""
    return ClearCondition(who, name)
