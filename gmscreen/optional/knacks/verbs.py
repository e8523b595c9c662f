"""The commands for skills that have become advantages."""

from typing import Any

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command
from gmscreen.commands.blows import LOCATION
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.slots import MODIFIERS, Choice, Keyed, Pattern, Slot, Text, count, flag
from gmscreen.commands.who import WHO, one
from gmscreen.optional.knacks import using
from gmscreen.optional.knacks.pricing import WONDER, Knack, knacks
from gmscreen.rules.measures import DIFFICULTIES
from gmscreen.rules.success import Modifiers, total_of
from gmscreen.rules.wording import counted

KNACK = Choice(lambda campaign: list(knacks(campaign)), "KNACK", quotable=True)
BASES = ("dx", "iq", "ht", "will", "per")
RECIPE: dict[str, Slot] = {
    "difficulty": Choice([*DIFFICULTIES, WONDER], "DIFFICULTY"),
    "based": Choice(BASES, "ATTRIBUTE").optional("iq"),
    "level": MODIFIERS,
    "spell": flag("spell"),
    "generous": flag("generous"),
    "percents": Pattern("+N%", r"[+-]?\d{1,4}%%?", lambda text: int(text.rstrip("%"))).many(),
}


def _knack(name: str, level: Modifiers, percents: tuple[int, ...], **more: Any) -> Knack:
    return Knack(name, relative=total_of(level), percent=sum(percents), **more)


@verb("knack-cost", "knack-cost very hard -1", **RECIPE)
def knack_cost(**recipe: Any) -> Reply:
    """What a skill or a `spell` costs as an advantage, at attribute level unless modified. `generous`
    conditions cost 1 more, and `one-task` is a mundane skill’s perk."""
    knack = _knack("", **recipe)
    return Reply(
        f"{counted(knack.cost, 'point')}, rolled at {knack.roll}",
        f"{knack.working} (PY14)",
        {"cost": knack.cost},
    )


@verb(
    "knack-new",
    'knack-new "Iron Lungs" hard ht fp 1',
    name=Text("NAME"),
    **RECIPE,
    fp=Keyed("fp", count()).optional(0),
    resisted=Keyed("resisted", Choice(BASES, "ATTRIBUTE")).optional(""),
)
def knack_new(**recipe: Any) -> Command:
    """Add a knack of the campaign’s own, or change it."""
    return using.Devise(_knack(**recipe))


@verb("knack", "knack ada Hypnotic Gaze", who=WHO, name=KNACK, off=flag("off"))
def knack(who: Ids, name: str, off: bool) -> Command:
    """Give a knack, as a trait, or take it away."""
    return using.Give(who, name, off)


@verb(
    "knack-roll",
    "knack-roll ada Hypnotic Gaze at ogre",
    who=WHO,
    name=KNACK,
    subject=Keyed("at", WHO).optional(()),
    location=LOCATION.optional(""),
    modifiers=MODIFIERS,
)
def knack_roll(who: Ids, name: str, subject: Ids, location: str, modifiers: Modifiers) -> Command:
    """Use a knack, paying its FP. One that is resisted needs a subject."""
    return using.Use(one(who), name, one(subject) if subject else None, location, modifiers)
