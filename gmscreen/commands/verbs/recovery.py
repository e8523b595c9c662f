"""The clock, rest and medicine."""

from typing import Any

from gmscreen.campaign.outlook import outlook
from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.campaign.steps.clock import DropReminders, PassTime, Remind
from gmscreen.campaign.steps.pools import Fought
from gmscreen.campaign.steps.rest import GoWithout
from gmscreen.campaign.steps.treatment import Attend, Bandage, Treat
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply, Request
from gmscreen.commands.slots import (
    MODIFIERS,
    SECRET,
    TIME,
    Choice,
    Keyed,
    Line,
    Pattern,
    Rest,
    Slot,
    Taken,
    count,
    flag,
)
from gmscreen.commands.who import WHO, Who, one_if_any, two_roles
from gmscreen.rules.base import Refusal
from gmscreen.rules.time import DAY, HOUR, MINUTE, clock_face

WANTS = {"food": "food", "meal": "food", "meals": "food", "water": "water", "sleep": "sleep"}
TL = Keyed("tl", count()).optional()


def _hour(text: str) -> int:
    hour, minute = map(int, text.split(":"))
    if hour > 24 or minute > 59:
        raise Refusal(f"{text} is no time of day.")
    return hour * HOUR + minute * MINUTE


class TimeOrHour(Slot):
    """A length of time, or `until 06:00`, as the seconds from now."""

    example = TIME.example
    complaint = TIME.complaint
    hour = Keyed("until", Pattern("HH:MM", r"\d{1,2}:\d\d", _hour, "06:00"))

    def take(self, line: Line, at: int) -> Taken:
        if taken := self.hour.take(line, at):
            return (taken[0] - line.campaign.scene.clock - 1) % DAY + 1, taken[1]
        return TIME.take(line, at)


TIME_OR_HOUR = TimeOrHour("TIME")


def _everyone(campaign: Campaign) -> Ids:
    return tuple(who.id for who in campaign.combatants)


@verb("wait", "wait 10min", seconds=TIME_OR_HOUR)
def wait(seconds: int) -> Command:
    """Run the clock on, for a time or `until 06:00`, stopping at a reminder. Conditions run out, and rolls
    that fall due are owed."""
    return PassTime(seconds)


@verb(
    "rest",
    "rest 3days pcs food water sleep",
    seconds=TIME_OR_HOUR,
    who=WHO.optional(),
    provided=Choice(WANTS, "food|water|sleep").many(),
)
def rest(seconds: int, who: Ids, provided: tuple[str, ...], line: Line) -> Command:
    """As `wait`, while WHO, or else everyone, regains FP, and rolls to heal for each unbroken day. FP lost
    to going without come back only with `food`, `water` or `sleep`."""
    return PassTime(seconds, who or _everyone(line.campaign), tuple(dict.fromkeys(provided)))


def _degrees(campaign: Campaign) -> list[str]:
    return [degree for want in campaign.rules.recovery.wants.values() for degree in want.degrees]


@verb(
    "miss",
    "miss pcs meals 2",
    who=WHO,
    want=Choice(WANTS, "meal|water|sleep"),
    times=count().optional(1),
    degree=Choice(_degrees, "DEGREE").optional(""),
)
def miss(who: Ids, want: str, times: int, degree: str) -> Command:
    """Lose FP to going without. To have the clock do it, mark `starving`, `thirsty` or `sleepless`. The
    3rd edition's degrees are `half-night` and `under-half`."""
    return GoWithout(who, want, times, degree)


@verb("fought", "fought pcs", who=WHO)
def fought(who: Ids) -> Command:
    """Count them among those whom a long fight tires, or after the fight charge them for it."""
    return Fought(who)


@verb("recovery", "recovery pcs", who=WHO.optional())
def recovery(who: Ids, line: Line) -> Request:
    """Say when each will be whole, given rest, food, water and sleep."""
    campaign, wanted = line.campaign, set(who)
    asked = (fighter for fighter in campaign.combatants if not who or fighter.id in wanted)
    each = {fighter.name: outlook(campaign, fighter) for fighter in asked}
    lines = (f"{name}: {ahead.sentence}" for name, ahead in each.items())
    results = [{"name": name, "whole": o.whole, "seconds": o.seconds} for name, o in each.items()]
    return Reply("\n".join(lines) or "Nobody is here.", facts={**next(iter(results), {}), "results": results})


@verb("bandage", "bandage ada", who=WHO, timed=flag("timed"), force=flag("force"))
def bandage(who: Ids, timed: bool, force: bool) -> Command:
    """Restore 1 HP, with no roll. `timed` runs the clock on while it is done."""
    return Bandage(who, timed, force)


TREATING: dict[str, Slot] = {
    "who": WHO,
    "level": count("SKILL").optional(),
    "by": Choice(["by"]).optional(),
    "medic": Who("MEDIC").optional(),
    "modifiers": MODIFIERS,
    "timed": flag("timed"),
    "secret": SECRET,
}


def _treat(
    skill: str, who: Ids, by: str | None, medic: Ids, secret: RollsFor, line: Line, **words: Any
) -> Command:
    who, medic = two_roles(who, by, medic, line)
    rolls_for: RollsFor = secret if medic else "anyone"  # a bare skill is nobody's roll but the GM's
    return Treat(who, skill, medic=one_if_any(medic), rolls_for=rolls_for, **words)


@verb("aid", "aid orc 12 =10 =5", **TREATING, tl=TL, force=flag("force"))
def aid(line: Line, **words: Any) -> Command:
    """First Aid, at a skill or `by` someone here, for the campaign's tech level unless told. It works once on
    the same wounds, and stops bleeding."""
    return _treat("First Aid", line=line, **words)


@verb("surgery", "surgery orc by ada", **TREATING)
def surgery(line: Line, **words: Any) -> Command:
    """Stabilise a mortal wound, which takes an hour."""
    return _treat("Surgery", line=line, **words)


@verb(
    "physician",
    "physician ada tl 6",
    **{key: TREATING[key] for key in ("who", "level", "by", "medic")},
    tl=TL,
)
def physician(who: Ids, level: int | None, by: str | None, medic: Ids, tl: int | None, line: Line) -> Command:
    """A physician's care speeds healing, shortens a lasting crippling, and saves one who is sinking. With a
    skill, or `by` someone here, the physician also rolls to cure as the patient rests."""
    who, medic = two_roles(who, by, medic, line)
    return Attend(who, tl, level, one_if_any(medic))


@verb(
    "remind",
    "remind 2h The guard changes",
    seconds=TIME_OR_HOUR.optional(),
    drop=flag("drop"),
    text=Rest("TEXT").optional(""),
)
def remind(seconds: int | None, drop: bool, text: str, line: Line) -> Command | Request:
    """Set a reminder on the game clock, `drop` those that begin with TEXT, or list them."""
    if seconds:
        return Remind(seconds, f"drop {text}" if drop else text)
    if drop:
        return DropReminders(text)
    if text:
        raise Refusal(f"Say when first, such as {TIME.example}.")
    waiting = line.campaign.scene.reminders
    listing = "\n".join(f"{clock_face(each.due)}: {each.text}" for each in waiting)
    return Reply(listing or "No reminders are set.", facts={"due": [each.due for each in waiting]})
