"""Rolls and tables."""

import re

from msgspec.structs import replace

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.campaign.steps.answers import Answer, Skip, Which
from gmscreen.campaign.steps.checks import Check, RollDice, Score
from gmscreen.campaign.steps.contests import Contender, HoldContest, Influence
from gmscreen.campaign.steps.defenses import Defend
from gmscreen.campaign.steps.fright import FrightCheck
from gmscreen.campaign.steps.reactions import React
from gmscreen.campaign.steps.results import CRITICAL_TABLES, RollCritical, RollLocation
from gmscreen.commands.blows import AMOUNT, BODY, LOCATION, TYPE, Particulars, typed_damage
from gmscreen.commands.combat_slots import Factors
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Request, Retype, ShowOwed
from gmscreen.commands.scores import SCORE, Entrant, EntrantSlot
from gmscreen.commands.slots import (
    MODIFIERS,
    SECRET,
    Choice,
    Keyed,
    Line,
    Phrase,
    Text,
    count,
    flag,
)
from gmscreen.commands.who import WHO, one, one_if_any
from gmscreen.rules import dice
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import DEFENSES
from gmscreen.rules.combat import Guard
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import THREE_DICE, Dice
from gmscreen.rules.factors import Ticks, ticked
from gmscreen.rules.success import Modifiers, total_of

VERSUS = Choice(["vs", "on", "against"], "vs").optional()
DICE = Phrase("DICE", lambda text: (match := re.fullmatch(dice.PATTERN, text)) and dice.matched_dice(match))


@verb("roll", "roll 2d+1", what=DICE.optional(THREE_DICE), modifiers=MODIFIERS)
def roll(what: Dice, modifiers: Modifiers) -> Command:
    """Roll any dice, 3d if none are given."""
    return RollDice(Dice(what.count, what.adds + total_of(modifiers), what.multiplier, what.sides))


@verb("check c", "check ada dx -2 =11", who=WHO.optional(), score=SCORE, modifiers=MODIFIERS, secret=SECRET)
def check(
    who: Ids, score: tuple[Score, Modifiers], modifiers: Modifiers, secret: RollsFor, line: Line
) -> Command:
    """A success roll against a number, statistic, defense or skill. `secret` rolls for PCs too."""
    if not who and isinstance(score[0], str):
        who = WHO.lacking(line)
    if isinstance(score[0], str) and score[0] in DEFENSES:
        return Defend(who, Guard(score[0], modifiers=(*score[1], *modifiers)), rolls_for=secret)
    return Check(score[0], who, (*score[1], *modifiers), rolls_for=secret)


def _contender(entrant: Entrant, score: Score | None, line: Line) -> Contender:
    score = score if entrant.score is None else entrant.score
    if score is None:
        raise Refusal("Say what is rolled against, as in: contest ada st orc st")
    who = one(WHO.lacking(line)) if entrant.who is None and isinstance(score, str) else entrant.who
    return Contender(score, who, entrant.modifiers)


@verb(
    "contest",
    "contest ada st +2 orc st",
    first=EntrantSlot("A"),
    versus=VERSUS,
    second=EntrantSlot("B"),
    kind=Choice({"regular": True, "quick": False}, "regular").optional(False),
    secret=SECRET,
)
def contest(
    first: Entrant, versus: str, second: Entrant, kind: bool, secret: RollsFor, line: Line
) -> Command:
    """A Quick or Regular Contest. A side is a number, or a name and a score, and then its modifiers."""
    shared = next((side.score for side in (first, second) if isinstance(side.score, str)), None)
    return HoldContest(
        _contender(first, shared, line), _contender(second, shared, line), kind, rolls_for=secret
    )


@verb(
    "react",
    "react orc to ada +2",
    npc=WHO.optional(),
    speaker=Keyed("to", WHO).optional(()),
    situations=Keyed("as", Text("SITUATION")).many(),
    modifiers=MODIFIERS,
)
def react(npc: Ids, speaker: Ids, situations: tuple[str, ...], modifiers: Modifiers) -> Command:
    """A reaction roll. A named NPC remembers it. `as` counts the speaker's modifiers that have those
    words."""
    return React(modifiers, one_if_any(npc), one_if_any(speaker), situations)


@verb(
    "influence",
    "influence diplomacy 13 vs orc +2",
    skill=Choice(lambda campaign: list(campaign.rules.influences), "SKILL"),
    speaker=EntrantSlot("WHO-or-LEVEL"),
    versus=VERSUS,
    listener=EntrantSlot("WHO-or-WILL").optional(),
    modifiers=MODIFIERS,
    secret=SECRET,
)
def influence(
    skill: str,
    speaker: Entrant,
    versus: str,
    listener: Entrant | None,
    modifiers: Modifiers,
    secret: RollsFor,
    line: Line,
) -> Command:
    """An Influence roll against Will. All modifiers are reaction modifiers, and go to the speaker. In the 3rd
    edition, with no listener it is a plain success roll."""
    if listener is None and "unopposed" in line.campaign.rules.lacks:
        raise Refusal("WHO-or-WILL is missing, such as 14, or ada st.")
    modifiers = (*speaker.modifiers, *(listener.modifiers if listener else ()), *modifiers)
    speaking = _contender(Entrant(speaker.who, speaker.score, modifiers), skill, line)
    listening = _contender(Entrant(listener.who, listener.score, ()), "will", line) if listener else None
    return Influence(skill, speaking, listening, rolls_for=secret)


@verb(
    "fright",
    "fright pcs monster 3 dark",
    who=WHO.optional(),
    will=count("WILL").optional(),
    factors=Factors("fright").many(),
    modifiers=MODIFIERS,
    secret=SECRET,
)
def fright(
    who: Ids, will: int | None, factors: Ticks, modifiers: Modifiers, secret: RollsFor, line: Line
) -> Command:
    """A Fright Check, whose result lands on each victim; or one for a bare Will."""
    if who and will is not None:
        raise Refusal(f"Give a victim or a Will, not both. For real dice, type ={will}.")
    found = ticked(line.campaign.rules.checklists["fright"], factors, "a Fright Check").values()
    if will is None:
        who = who or WHO.lacking(line)
    return FrightCheck(
        who, will, (*(factor.modifier(size) for factor, size in found), *modifiers), rolls_for=secret
    )


def _circumstances(campaign: Campaign) -> list[str]:
    return [asked.word for name in CRITICAL_TABLES for asked in campaign.rules.table(name).circumstances]


@verb(
    "crit",
    "crit miss orc sturdy 1d+2 cut",
    table=Choice(CRITICAL_TABLES),
    who=WHO.optional(),
    circumstances=Choice(_circumstances, "CIRCUMSTANCE").many(),
    amount=AMOUNT.optional(),
    damage_type=TYPE.optional(""),
    row=Keyed("row", count()).optional(),
    secret=SECRET,
)
def crit(
    table: str,
    who: Ids,
    circumstances: tuple[str, ...],
    amount: tuple[Damage, Particulars] | None,
    damage_type: str,
    row: int | None,
    secret: RollsFor,
) -> Command:
    """Roll on a critical table. A miss lands on WHO, if named; DAMAGE is for hitting themselves."""
    if amount and not (who and (damage_type or amount[1].type or amount[0].dice.count)):
        raise Refusal(
            "For real dice, type = and the total. Damage needs a fighter and a type, as in: orc 5 cut"
        )
    damage = typed_damage(amount, damage_type) if amount else None
    return RollCritical(table, who, tuple(dict.fromkeys(circumstances)), row, damage, rolls_for=secret)


@verb("location loc", "location =15 =2", body=BODY.optional("humanoid"), behind=flag("behind"))
def location(body: str, behind: bool) -> Command:
    """Roll a hit location."""
    return RollLocation(behind, body)


def _kinds(campaign: Campaign) -> list[str]:
    return [
        *(owed.kind for owed in campaign.owed),
        *campaign.rules.health_rolls,
        "stun",
        "fright",
        "damage",
        "defense",
        "attack",
    ]


KIND = Choice(_kinds, "KIND").optional("")


@verb(
    "answer a",
    "answer orc knockdown =13",
    who=WHO,
    kind=KIND,
    every=flag("every"),
    amount=AMOUNT.optional(),
    damage_type=TYPE.optional(""),
    location=LOCATION.optional(""),
)
def answer(
    who: Ids,
    kind: str,
    every: bool,
    amount: tuple[Damage, Particulars] | None,
    damage_type: str,
    location: str,
) -> Command:
    """Answer the oldest owed roll, or every one. With no =N the program rolls, even for a PC. DAMAGE is what
    a player announced, in place of the weapon's dice."""
    if amount is None:
        return Answer(Which(who, kind, every=every))
    damage = replace(typed_damage(amount, damage_type), type=damage_type or amount[1].type)
    return Answer(Which(who, kind, every=every), damage, location or amount[1].location)


@verb("skip", "skip orc knockdown", who=WHO, kind=KIND, every=flag("every"))
def skip(who: Ids, kind: str, every: bool) -> Command:
    """Dismiss the oldest owed roll, or every one."""
    return Skip(Which(who, kind, every=every))


@verb("owed")
def owed() -> Request:
    """List the rolls that are waiting."""
    return ShowOwed()


@verb("reroll luck", "reroll", number=count().optional())
def reroll(number: int | None) -> Request:
    """Roll the last roll again, with all that followed from it. N picks one of a step's several rolls."""
    return Retype(number)


@verb("retype", "retype =12", number=count().optional())
def retype(number: int | None) -> Request:
    """Correct the last roll's total, with all that followed from it. N is as for `reroll`."""
    return Retype(number, needs_total=True)
