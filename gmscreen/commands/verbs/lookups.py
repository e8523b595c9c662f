"""Search and the calculators. None is a step, unless `use` sends its modifier to the next roll."""

import re
from fractions import Fraction

from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.house import Carry
from gmscreen.commands import finding
from gmscreen.commands.combat_slots import DISTANCE
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.slots import (
    MODIFIERS,
    NUMBER,
    TIME,
    Choice,
    Keyed,
    Line,
    Phrase,
    Rest,
    Text,
    count,
    flag,
)
from gmscreen.commands.verbs.arms import WEIGHT
from gmscreen.reference import calculators
from gmscreen.reference.calculators import Worked
from gmscreen.rules.base import Refusal
from gmscreen.rules.distance import AMOUNT, UNITS, read_distance
from gmscreen.rules.measures import exact
from gmscreen.rules.success import Modifier, Modifiers, total_of

USE = flag("use")


def _reply(worked: Worked, use: bool = False) -> Reply | Command:
    if use and worked.modifier is None:
        raise Refusal(f"{worked.text}. There is no modifier to send.")
    if use and worked.modifier:
        return Carry((worked.modifier,))
    return Reply(
        worked.text,
        worked.working,
        worked.facts | {"topic": worked.topic, "row": worked.row},
        worked.modifier,
    )


@verb("find f", "find fumble", words=Rest("WORDS"))
def find(words: str, line: Line) -> Reply:
    """Search every table, command and combatant. In the window, any line with no verb does this."""
    results = [
        {
            "title": f"{item.within}: {item.title}" if item.within else item.title,
            "text": item.text,
            "kind": item.kind,
        }
        for item in finding.find(line.campaign, words)
    ]
    text = "\n".join(f"{each['title']}. {each['text']}" for each in results)
    return Reply(text or f"Nothing matches “{words[:80]}”.", facts={"results": results})


def _speed(text: str) -> tuple[float] | None:
    """In yards a second. The table takes 2 mph, or 3.6 km/h, for one (B550)."""
    match = re.fullmatch(r"(.*?) ?(mph|kph|km/h)|(.*?)(?:/s)?", text)
    if match is None or (yards := read_distance(match[1] or match[3] or "")) is None:
        return None
    return (float(exact(yards) / (2 if match[2] == "mph" else Fraction(18, 5) if match[2] else 1)),)


SPEED = Phrase("SPEED", _speed, "30, or 60mph")


@verb(
    "range",
    "range 40 speed 30",
    yards=DISTANCE,
    speed=Keyed("speed", SPEED).optional((0,)),
    use=USE,
)
def speed_range(yards: tuple[float], speed: tuple[float], use: bool, line: Line) -> Reply | Command:
    """The speed/range modifier. `use` sends it to the next roll."""
    return _reply(calculators.speed_range(line.campaign, yards[0], speed[0]), use)


@verb("size", "size 1ft", yards=DISTANCE, use=USE)
def size(yards: tuple[float], use: bool, line: Line) -> Reply | Command:
    """The Size Modifier."""
    return _reply(calculators.size(line.campaign, yards[0]), use)


@verb("far", "far 50mi", yards=DISTANCE, use=USE)
def far(yards: tuple[float], use: bool, line: Line) -> Reply | Command:
    """The long-distance modifier."""
    return _reply(calculators.long_distance(line.campaign, yards[0]), use)


def _share(text: str) -> tuple[Fraction] | None:
    match = re.fullmatch(rf"x ?({AMOUNT})|({AMOUNT}) ?(x|%)", text)
    return match and (Fraction((match[1] or match[2]).replace(",", "")) / (100 if match[3] == "%" else 1),)


@verb(
    "time",
    "time 5min of 20min",
    share=Phrase("x4|70%", _share).optional(),
    taken=TIME.optional(),
    usual=Keyed("of", TIME).optional(),
    use=USE,
)
def time(
    share: tuple[Fraction] | None, taken: int | None, usual: int | None, use: bool, line: Line
) -> Reply | Command:
    """The modifier for extra time or haste."""
    if taken and usual and not share:
        share = (Fraction(taken, usual),)
    elif taken or usual or not share:
        raise Refusal("Give the time taken, as in x4, 70%, or: 5min of 20min")
    return _reply(calculators.time_spent(line.campaign, share[0]), use)


@verb(
    "tl",
    "tl 8 10",
    skill=count("SKILL-TL"),
    equipment=count("GEAR-TL"),
    iq_based=Choice({"iq": True, "dx": False, "other": False}, "iq|other").optional(True),
    use=USE,
)
def tl(skill: int, equipment: int, iq_based: bool, use: bool, line: Line) -> Reply | Command:
    """The penalty for a gap in tech level, for an IQ-based skill unless told."""
    return _reply(calculators.tech_level(line.campaign, skill, equipment, iq_based=iq_based), use)


@verb("st", "st 13", st=count())
def strength(st: int, line: Line) -> Reply | Command:
    """Damage, encumbrance and lifting."""
    return _reply(calculators.strength(line.campaign, st))


@verb("odds", "odds 12", score=NUMBER, modifiers=MODIFIERS)
def odds(score: int, modifiers: Modifiers, line: Line) -> Reply | Command:
    """The chance of a success roll."""
    return _reply(calculators.odds(line.campaign, score + total_of(modifiers)))


@verb(
    "throw",
    "throw st 12 20lb",
    st=Keyed("st", count()),
    weight=WEIGHT,
    skill=Keyed("skill", count()).optional(0),
)
def throw(st: int, weight: Fraction, skill: int, line: Line) -> Reply | Command:
    """How far an object can be thrown, and its damage. In the 3rd edition, Throwing `skill` adds to it."""
    return _reply(calculators.throw(line.campaign, st, weight, skill))


def _inches(text: str) -> tuple[Fraction, bool] | None:
    """And whether a unit was given. The table takes 25 mm for an inch."""
    match = re.fullmatch(rf"({AMOUNT}) ?([a-z]*|\")", text)
    per_unit: dict[str, Fraction | int] = {
        "": 1,
        '"': 1,
        "mm": Fraction(1, 25),
        "cm": Fraction(2, 5),
        "m": 40,
    }
    if match is None or match[2] not in (*per_unit, *UNITS):
        return None
    return Fraction(match[1].replace(",", "")) * (per_unit.get(match[2]) or UNITS[match[2]] * 36), bool(
        match[2]
    )


@verb(
    "cover",
    "cover brick 4in",
    material=Text("MATERIAL", lambda campaign: (row[0].lower() for row in campaign.rules.measures.cover)),
    thickness=Phrase("THICKNESS", _inches, "4in or 10cm").optional((Fraction(1), True)),
)
def cover(material: str, thickness: tuple[Fraction, bool], line: Line) -> Reply | Command:
    """The DR of cover. A bare thickness is in inches, or with metric units in centimetres."""
    inches, has_unit = thickness
    if not has_unit and line.campaign.scene.options.units == "metric":
        inches *= Fraction(2, 5)
    return _reply(calculators.cover(line.campaign, material.replace("aluminium", "aluminum"), inches))


@verb("mod", "mod -2 slippery", modifiers=MODIFIERS, clear=flag("clear"), reason=Text("REASON").optional(""))
def mod(modifiers: Modifiers, clear: bool, reason: str) -> Command:
    """Send a modifier to the next success roll or reaction that you ask for or answer."""
    if bool(modifiers) == clear:
        raise Refusal("Give a modifier, such as -2, or else say clear.")
    return Carry((Modifier(total_of(modifiers), reason),) if modifiers else ())
