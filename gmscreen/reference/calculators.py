"""The tables that are really functions, worked out and put in words."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.step import Facts
from gmscreen.reference.library import library
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.character import STATS, Character, Sheet
from gmscreen.rules.measures import dr_range, exact, tech_level_gap
from gmscreen.rules.success import LOWEST_ATTEMPT, Modifier, Target, chance
from gmscreen.rules.units import length, weight
from gmscreen.rules.wording import figure, fold, listed, number, percent, signed


class Worked(Record, frozen=True):
    text: str
    working: str
    facts: Facts
    topic: str
    row: int | None = None
    modifier: Modifier | None = None


def _metric(campaign: Campaign) -> bool:
    return campaign.scene.options.units == "metric"


def _modifier(campaign: Campaign, topic: str, what: str, value: int, working: str = "") -> Worked:
    table = library(campaign)[topic]
    row = next((at for at, cells in enumerate(table.rows) if cells[1] == signed(value)), None)
    working = f"{working or table.title} ({table.page})"
    return Worked(
        f"{what}: {signed(value)}", working, {"modifier": value}, topic, row, Modifier(value, what.lower())
    )


def speed_range(campaign: Campaign, yards: float, speed: float) -> Worked:
    far, fast, both = (
        length(exact(each), metric=_metric(campaign)) for each in (yards, speed, yards + speed)
    )
    working = f"{far} + {fast} a second = {both}" if speed else ""
    worked = _modifier(
        campaign, "range", f"Range {both}", campaign.rules.range_modifier(yards + speed), working
    )
    assert worked.modifier
    return replace(worked, modifier=replace(worked.modifier, shot=(yards, speed)))


def size(campaign: Campaign, yards: float) -> Worked:
    if yards <= 0:
        raise Refusal("A size must be more than nothing.")
    what = f"Size {length(exact(yards), metric=_metric(campaign))}"
    return _modifier(campaign, "size", what, campaign.rules.size_modifier(exact(yards)))


def long_distance(campaign: Campaign, yards: float) -> Worked:
    miles = yards >= 880 and not yards % 440 and not _metric(campaign)
    far = f"{figure(yards / 1760)} mi" if miles else length(exact(yards), metric=_metric(campaign))
    value = campaign.rules.measures.long_distance(exact(yards))
    return _modifier(campaign, "long-distance", f"Distance {far}", value)


def time_spent(campaign: Campaign, share: Fraction) -> Worked:
    what = f"{figure(share)} × the time" if share >= 1 else f"{figure(share * 100)}% of the time"
    return _modifier(campaign, "time", what, campaign.rules.measures.time_spent(share))


def tech_level(campaign: Campaign, skill: int, equipment: int, *, iq_based: bool) -> Worked:
    for level in (skill, equipment):
        within("A tech level", level, 0, 12)
    what, gap = f"TL{skill} skill on TL{equipment} gear", equipment - skill
    value, row = tech_level_gap(skill, equipment, iq_based=iq_based), max(4 - gap, 0) if gap >= -4 else None
    working = f"For {'an IQ-based skill' if iq_based else 'a skill not based on IQ'} (B168)"
    modifier = None if value is None else Modifier(value, "tech level")
    text = f"{what}: {'impossible' if value is None else signed(value)}"
    return Worked(text, working, {"modifier": value}, "tech-level", row, modifier)


def odds(campaign: Campaign, score: int) -> Worked:
    if score < LOWEST_ATTEMPT:
        defense = (
            f"Only a defense is rolled below 3, and succeeds {percent(chance(score))} "
            f"of the time ({campaign.rules.pages['success']})"
        )
        return Worked(f"Skill {number(score)}: no roll", defense, {"in_216": 0}, "probability")
    ways = int(216 * chance(score))
    text = f"Skill {score}: {percent(chance(score))}, or {ways} in 216"
    return Worked(text, Target("", score).odds, {"in_216": ways}, "probability", min(score, 16) - 3)


def strength(campaign: Campaign, st: int) -> Worked:
    within("ST", st, 1, STATS["st"].high)
    rules, metric = campaign.rules, _metric(campaign)
    thrust, swing = rules.thrust_and_swing(st)
    limits = rules.feats.lift(Character(sheet=Sheet(st=st, edition=rules.edition))).values
    loads, lifts = (
        ", ".join(
            f"{name.replace('no load', 'none').removesuffix(' load')} {weight(most, metric=metric)}"
            for name, most in limits.items()
            if name.endswith("load") == carried
        )
        for carried in (True, False)
    )
    text, pages = f"ST {st}: thrust {thrust}, swing {swing}", rules.feats.pages["strength"]
    facts: Facts = {"thrust": str(thrust), "swing": str(swing)}
    if "basic-lift" not in rules.lacks:
        lift = rules.basic_lift(st)
        text, facts["basic_lift"] = (
            f"{text}, Basic Lift {weight(lift, metric=metric)}",
            int(lift) if lift % 1 == 0 else float(lift),
        )
    row = sum(each <= st for each in rules.strength) - 1
    return Worked(text, f"Encumbrance: {loads}. Lifting: {lifts}. ({pages})", facts, "strength", row)


def throw(campaign: Campaign, st: int, pounds: Fraction, skill: int = 0) -> Worked:
    within("ST", st, 1, STATS["st"].high)
    within("Throwing", skill, 0, 100)
    campaign.rules.require(*("throwing-skill",) * bool(skill))
    toss, metric = campaign.rules.feats.throw(st, pounds, skill), _metric(campaign)
    far = length(toss.yards, metric=metric)
    text = f"ST {st} throws {weight(pounds, metric=metric)} as far as {far}, for {toss.damage or 'no damage'}"
    return Worked(
        text,
        toss.working,
        {"yards": float(toss.yards), "damage": str(toss.damage or 0)},
        "throwing",
        toss.row,
    )


def cover(campaign: Campaign, material: str, inches: Fraction) -> Worked:
    rows, key = list(enumerate(campaign.rules.measures.cover)), fold(material)
    found = [(at, row) for at, row in rows if key == fold(row[0])] or [
        (at, row) for at, row in rows if key in fold(row[0])
    ]
    if len(found) != 1:
        names = listed((row[0].lower() for _, row in found or rows), "or", 20)
        raise Refusal(f"“{material}” could be {names}." if found else f"The material can be {names}.")
    at, (name, per_inch, _) = found[0]
    low, high = (int(each * inches) for each in dr_range(per_inch))
    thick = f"{figure(inches * 25)} mm" if _metric(campaign) else f"{figure(inches)} in"
    text = f"{name}, {thick}: DR {low}{f'–{high}' if high != low else ''}"
    return Worked(
        text, f"{per_inch} for each inch, or 25 mm (B559)", {"dr": low, "dr_high": high}, "cover", at
    )
