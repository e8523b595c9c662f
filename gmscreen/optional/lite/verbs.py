"""The 3rd edition's own commands."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.records import SIDES, Campaign, Combatant, Creature, Ids, Side
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.campaign.steps.checks import Score
from gmscreen.campaign.steps.roster import AddFighters
from gmscreen.campaign.steps.sheets import SetTrait
from gmscreen.commands.combat_slots import DISTANCE, WHOLE_DAMAGE
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.scores import SCORE
from gmscreen.commands.slots import (
    COPIES,
    MODIFIERS,
    MONEY,
    NUMBER,
    SECRET,
    TIME,
    Choice,
    Keyed,
    Line,
    Phrase,
    Text,
    count,
    flag,
)
from gmscreen.commands.verbs.arms import WEIGHT
from gmscreen.commands.verbs.feats import FORCE, PLAN, planned
from gmscreen.commands.who import WHO, Who, one
from gmscreen.optional.lite import artillery, careers, hazards, illness, outfitting
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Trait, Worn
from gmscreen.rules.damage import Damage
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifiers, total_of
from gmscreen.rules.third import points, social
from gmscreen.rules.third.artillery import Mission
from gmscreen.rules.third.gear import gear
from gmscreen.rules.third.hazards import CLIMBS, CONTACTS, FLAMES
from gmscreen.rules.wording import fold

OFF = flag("off")


def _about(
    who: Ids, line: Line, tell: Callable[[Ruleset, Combatant], tuple[str, str]], **facts: Any
) -> Reply:
    told = [tell(line.campaign.rules, each) for each in line.campaign.combatants if each.id in who]
    if len(told) == 1:
        return Reply(*told[0], facts)
    return Reply("\n".join(f"{text}\n  {working}" for text, working in told), facts=facts)


def _first(who: Ids, line: Line) -> Combatant:
    if found := line.campaign.find(who[0] if who else None):
        return found
    raise Refusal("Select a combatant first.")


# Characters.


@verb(
    "arm",
    "arm orc machete",
    who=WHO,
    name=Choice(
        lambda _: {name: arm.name for arm in gear().arms for name in (arm.name, *arm.aliases)}, "WEAPON"
    ),
    damage=WHOLE_DAMAGE.optional(),
    off=OFF,
)
def arm(who: Ids, name: str, damage: Damage | None, off: bool) -> Command:
    """Give a weapon from the tables, at the skill or its default, and add its weight. DAMAGE is a
    grenade's."""
    return outfitting.Arm(who, name, damage, off)


@verb(
    "wear",
    'wear orc "Flak jacket" pd 2 dr 4 12lb',
    who=WHO,
    name=Text("NAME"),
    pd=Keyed("pd", count()).optional(0),
    dr=Keyed("dr", count()).optional(0),
    pounds=WEIGHT.optional(0),
    partial=flag("partial"),
    off=OFF,
)
def wear(who: Ids, name: str, pd: int, dr: int, pounds: Fraction, partial: bool, off: bool) -> Command:
    """Put on armor, which adds to PD, DR and load, or take it off. A helmet, boots, gloves or a `partial`
    piece add only to load."""
    return outfitting.Wear(who, Worn(name, pd, dr, float(pounds), partial), off)


@verb(
    "beast",
    "beast saddle-horse x2 ally",
    name=Choice(lambda _: [each.name for each in gear().animals], "ANIMAL"),
    copies=COPIES,
    side=Choice(SIDES).optional("ally"),
)
def beast(name: str, copies: int, side: Side) -> Command:
    """Add a riding or draft animal. For any other beast, `add` it as a `quadruped` or `beast`."""
    animal = next(each for each in gear().animals if each.name == name)
    notes = f"{animal.pounds:,} lb, ${animal.cost}. {animal.note}".strip()
    return AddFighters(name, copies, side, creature=Creature(name, animal.sheet, notes))


def _templates(campaign: Campaign) -> list[str]:
    return [each.name for each in outfitting.TEMPLATES.all(campaign)]


@verb(
    "template",
    'template Alpha dx +1 ht +1 with "Attractive; Alertness 1"',
    name=Text("NAME", _templates).optional(""),
    modifiers=Keyed(Choice(points.ATTRIBUTES, "STAT"), NUMBER).many(),
    traits=Keyed("with", Text('"TRAIT; TRAIT"')).optional(""),
    cost=Keyed("cost", NUMBER).optional(),
    off=OFF,
)
def template(
    name: str, modifiers: tuple[tuple[str, int], ...], traits: str, cost: int | None, off: bool, line: Line
) -> Command | Reply:
    """Define a racial template, which costs the sum of its parts unless told; show or delete one; or list
    them."""
    if off:
        return outfitting.DropTemplate(name)
    if modifiers or traits or cost is not None:
        listed = re.split(";" if ";" in traits else r",(?![^(]*\))", traits)
        return outfitting.DefineTemplate(
            name, modifiers, tuple(Trait(each.strip()) for each in listed if each.strip()), cost
        )
    shown = (
        [outfitting.TEMPLATES.named(line.campaign, name)] if name else outfitting.TEMPLATES.all(line.campaign)
    )
    return Reply("\n".join(map(outfitting.template_line, shown)) or "No racial templates are defined.")


@verb("race", "race ada Alpha", who=WHO, name=Text("TEMPLATE", _templates), off=OFF)
def race(who: Ids, name: str, off: bool) -> Command:
    """Give a racial template, with its attribute modifiers and traits, or take it off."""
    return outfitting.ApplyTemplate(who, name, off)


@verb("points", "points ada", who=WHO)
def point_total(who: Ids, line: Line) -> Reply:
    """Total the points of attributes, template, traits and skills."""
    return _about(
        who,
        line,
        careers.point_total,
        points=float(points.total(line.campaign.rules, _first(who, line).sheet)),
    )


@verb(
    "priced",
    'priced ada "Code of Honor" -10',
    who=WHO,
    name=Text("TRAIT", lambda campaign: campaign.rules.traits.names),
    cost=NUMBER,
)
def priced(who: Ids, name: str, cost: int, line: Line) -> Command:
    """Give a trait at a cost of your own, or price one that is on the sheet."""
    within("A trait’s cost", cost, -10_000, 10_000)
    held = (
        each for each in _first(who, line).sheet.traits if fold(name) in (fold(each.name), fold(str(each)))
    )
    return SetTrait(who, replace(next(held, Trait(name)), points=cost))


@verb("status", "status ada 2", who=WHO, level=NUMBER)
def status(who: Ids, level: int) -> Command:
    """Set Status, with any free levels included. The gap counts in reactions."""
    within("Status", level, -4, 8)
    return SetTrait(who, Trait("Status", level))


@verb(
    "reputation",
    'reputation ada +2 "war hero" among soldiers large sometimes',
    who=WHO,
    level=NUMBER,
    name=Text("FOR-WHAT"),
    among=Keyed("among", Text("CLASS")).optional(""),
    circle=Choice(["large", "small"]).optional(""),
    roll=Choice({"always": 0, "sometimes": 10, "occasionally": 7}).optional(0),
)
def reputation(who: Ids, level: int, name: str, among: str, circle: str, roll: int) -> Command:
    """Give a reputation, or with 0 take it off. A reaction rolls for recognition; one that only a class has
    heard of counts when it is picked."""
    within("A reputation", level, -4, 4)
    if circle and not among:
        raise Refusal("Say who has heard of it, as in: among soldiers")
    cost = points.reputation_cost(level, circle or "large" * bool(among), roll)
    return SetTrait(
        who,
        Trait(f"{social.REPUTATION} ({name}{social.AMONG * bool(among)}{among})", level, roll or None, cost),
    )


@verb(
    "tie",
    'tie ada patron "The Admiralty" worth 15 roll 12',
    who=WHO,
    kind=Choice(careers.TIES, "|".join(careers.TIES).lower()),
    name=Text("NAME"),
    worth=Keyed("worth", NUMBER).optional(),
    roll=Keyed("roll", Choice({str(each): each for each in points.FREQUENCIES})).optional(),
    off=OFF,
)
def tie(who: Ids, kind: str, name: str, worth: int | None, roll: int | None, off: bool) -> Command:
    """Give a friend, foe, Duty or Secret that comes up on that roll, 9 unless told. `worth` is its cost
    before frequency."""
    roll = points.SECRET_OUT if kind == "Secret" else roll or 9
    within("A cost", worth or 0, -1000, 1000)
    cost = None if worth is None else abs(worth) if kind in ("Ally", "Patron") else -abs(worth)
    if kind == "Duty":
        cost = points.DUTIES[roll] if cost is None else cost
    elif cost and kind != "Secret":
        cost = points.by_frequency(cost, roll)
    return SetTrait(who, Trait(f"{kind} ({name})", 0 if off else None, roll, cost))


# The campaign.


@verb("award", "award pcs 2", who=WHO, points=NUMBER)
def award(who: Ids, points: int) -> Command:
    """Give bonus character points."""
    return careers.Award(who, points)


def _improvable(campaign: Campaign) -> list[str]:
    rules = campaign.rules
    return [*points.ATTRIBUTES, *(each.name for each in rules.skills.values()), *rules.traits.names]


@verb("improve", "improve ada Stealth", who=WHO, what=Text("WHAT", _improvable), plan=PLAN, force=FORCE)
def improve(line: Line, **words: Any) -> Command | Reply:
    """Spend unspent points on a level of an attribute, skill or advantage, or on buying off a
    disadvantage."""
    return planned(careers.Improve(**words), line)


@verb(
    "job",
    "job ada Mechanic roll mechanic-1 pay 120",
    who=WHO,
    title=Text("TITLE").optional(""),
    score=Keyed("roll", SCORE).optional(),
    modifiers=MODIFIERS,
    pay=Keyed("pay", MONEY).optional(),
    off=OFF,
)
def job(
    who: Ids,
    title: str,
    score: tuple[Score, Modifiers] | None,
    modifiers: Modifiers,
    pay: float | None,
    off: bool,
) -> Command:
    """Give a job, with its monthly roll and pay, or take it away."""
    if off:
        return careers.Employ(who, None)
    if score is None or pay is None:
        raise Refusal("A job needs its roll and its pay, as in: roll iq-2 pay 120")
    return careers.Employ(who, careers.Job(title, score[0], total_of((*score[1], *modifiers)), pay))


@verb("payday", "payday pcs x3", who=WHO, months=COPIES, secret=SECRET)
def payday(who: Ids, months: int, secret: RollsFor) -> Command:
    """Make the monthly job rolls, and pay."""
    return careers.Payday(who, months, rolls_for=secret)


@verb("adventure", "adventure", who=WHO.optional())
def adventure(who: Ids, line: Line) -> Command:
    """Roll for the Allies, Patrons, Dependents, Enemies, Duties and Secrets of WHO, or of the PCs."""
    return careers.BeginAdventure(who or line.campaign.side("pc"))


@verb("means", "means ada -25", who=WHO, money=MONEY.optional())
def means(who: Ids, money: float | None, line: Line) -> Command | Reply:
    """Show wealth level, starting wealth, job and money; or add to the money, or take from it."""
    if money is not None:
        return careers.Pay(who, money)
    return _about(
        who, line, careers.means, starting=social.means(line.campaign.rules, _first(who, line).sheet)
    )


# Feats and hazards.


@verb(
    "climb",
    "climb ada wall 30ft",
    who=WHO,
    surface=Choice(list(CLIMBS), "SURFACE"),
    yards=DISTANCE,
    pace=Choice(["short", "long"]).optional(""),
    modifiers=MODIFIERS,
    plan=PLAN,
    rolls_for=SECRET,
)
def climb(yards: tuple[float], line: Line, **words: Any) -> Command | Reply:
    """Climb a `ladder`, `tree`, `mountain`, `wall`, `building` or `rope`; or down by `ladder-down`,
    `rope-down` or `rappel`. A failed roll is a fall."""
    return planned(hazards.Climb(yards=yards[0], **words), line)


@verb(
    "column",
    "column 60 hiking 11",
    marchers=count("MARCHERS"),
    hiking=Keyed("hiking", count()),
    leaders=Keyed("leaders", count()).optional(),
    modifiers=MODIFIERS,
)
def column(**words: Any) -> Command:
    """One Hiking roll for a trained unit of 20 or more, at their average skill."""
    return hazards.MarchInColumn(**words)


@verb("rescue", "rescue ada orc", who=WHO, victim=Who("VICTIM"), modifiers=MODIFIERS, secret=SECRET)
def rescue(who: Ids, victim: Ids, modifiers: Modifiers, secret: RollsFor) -> Command:
    """The Swimming roll to save someone from drowning."""
    return hazards.Rescue(one(who), one(victim), modifiers, rolls_for=secret)


@verb(
    "drop",
    "drop orc 20lb from 30",
    who=WHO,
    pounds=WEIGHT,
    yards=Keyed("from", DISTANCE),
    soft=flag("soft"),
    plan=PLAN,
)
def drop(pounds: Fraction, yards: tuple[float], line: Line, **words: Any) -> Command | Reply:
    """Land a falling object on WHO."""
    return planned(hazards.DropObject(pounds=float(pounds), yards=yards[0], **words), line)


@verb(
    "flame",
    "flame orc standing 3s",
    who=WHO,
    how=Choice(list(FLAMES)).optional("walking"),
    seconds=TIME.optional(1),
)
def flame(**words: Any) -> Command:
    """Time in ordinary fire: damage each second, or in armor the rolls against its heat."""
    return hazards.Burn(**words)


def _fahrenheit(text: str) -> tuple[int] | None:
    match = re.fullmatch(r"([+-]?\d{1,4}) ?°? ?([fc])", text)
    return match and (int(match[1]) if match[2] == "f" else round(int(match[1]) * 9 / 5 + 32),)


@verb(
    "weather",
    "weather pcs -10F clothing -2",
    who=WHO,
    degrees=Phrase("105F|40C", _fahrenheit, "105F or 40C").optional(),
    clothing=Keyed("clothing", NUMBER).optional(0),
    off=OFF,
)
def weather(who: Ids, degrees: tuple[int] | None, clothing: int, off: bool) -> Command:
    """Put WHO out in the heat or cold, with a roll for each half hour on the clock, or bring them in."""
    if (degrees is None) != off:
        raise Refusal("Give a temperature with its scale, such as 105F or 40C; or else say off.")
    return hazards.Weather(who, degrees[0] if degrees else 70, clothing)


@verb(
    "contagion",
    "contagion pcs spoke -1",
    who=WHO,
    contact=Choice(list(CONTACTS), "CONTACT"),
    modifiers=MODIFIERS,
    severity=Keyed("daily", NUMBER).optional(0),
)
def contagion(**words: Any) -> Command:
    """A secret roll against disease or infection, for the worst contact that day; `find illness` lists them.
    It shows after a day. `daily` modifies the rolls to get over it."""
    return illness.Expose(**words)


# Indirect fire.


def _missions(campaign: Campaign) -> list[str]:
    return [each.name for each in artillery.MISSIONS.all(campaign)]


MISSION = Text("MISSION", _missions)


def _named(name: str, line: Line) -> str:
    """With one mission, it needs no naming."""
    known = _missions(line.campaign)
    if not name and len(known) != 1:
        raise Refusal("Name the fire mission." if known else "Set up a fire mission first.")
    return name or known[0]


@verb(
    "mission",
    "mission Ridge gunner 13 range 2000 observer 12 at 600 sited",
    name=MISSION.optional(""),
    gunner=Keyed("gunner", count()).optional(),
    yards=Keyed("range", DISTANCE).optional(),
    observer=Keyed("observer", count()).optional(),
    observer_yards=Keyed("at", DISTANCE).optional(),
    correction=Keyed("registered", NUMBER).optional(),
    ticks=Choice(["no-binoculars", "no-map", "center", "sited", "machine-gun"]).many(),
    off=OFF,
)
def mission(name: str, ticks: tuple[str, ...], off: bool, line: Line, **words: Any) -> Command | Reply:
    """Set up indirect fire afresh; end it; or show it. `center` is a fire direction center. A mission keeps
    its correction, so one that is fired in beforehand is pre-planned; `registered` gives that margin
    outright."""
    if off:
        return artillery.EndMission(_named(name, line))
    if not ticks and all(value is None for value in words.values()):
        shown = (
            [artillery.MISSIONS.named(line.campaign, name)] if name else artillery.MISSIONS.all(line.campaign)
        )
        return Reply(
            "\n".join("\n  ".join(artillery.describe(each)) for each in shown)
            or "There are no fire missions."
        )
    if words["gunner"] is None or words["yards"] is None:
        raise Refusal("A mission needs the gunner’s skill and the range, as in: gunner 12 range 2000")
    distances: dict[str, Any] = {key: (words.pop(key) or (0,))[0] for key in ("yards", "observer_yards")}
    has = {"binoculars": "no-binoculars" not in ticks, "map": "no-map" not in ticks}
    has |= {word.replace("-", "_"): word in ticks for word in ("center", "sited", "machine-gun")}
    return artillery.PlanMission(Mission(name, **words, **distances, **has))


@verb("shell", "shell Ridge x4", name=MISSION.optional(""), guns=COPIES, modifiers=MODIFIERS)
def shell(name: str, guns: int, modifiers: Modifiers, line: Line) -> Command:
    """Fire one gun, or a battery, and say where each round lands. Then `blast` or `beaten` does the
    damage."""
    return artillery.Shell(_named(name, line), guns, modifiers)


@verb("correct", "correct Ridge", name=MISSION.optional(""), modifiers=MODIFIERS)
def correct(name: str, modifiers: Modifiers, line: Line) -> Command:
    """The forward observer's roll, whose margin goes to the gunner."""
    return artillery.Correct(_named(name, line), modifiers)


@verb("beaten", "beaten foes 7d", who=WHO, damage=WHOLE_DAMAGE)
def beaten(who: Ids, damage: Damage) -> Command:
    """Those in a machine gun's beaten zone are each struck on 9 or less, for half damage."""
    return artillery.Beat(who, damage)
