"""Jumping and lifting, worked out for a combatant; and the tables of recovery and travel."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from gmscreen.campaign.records import Campaign, Combatant
from gmscreen.campaign.step import Facts
from gmscreen.campaign.steps.feats import lamed
from gmscreen.reference.topics import Topic
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Character
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.time import spoken
from gmscreen.rules.units import height, length, weight
from gmscreen.rules.wording import capital, figure

Told = tuple[str, str, Facts]  # the answer, its working and its keys
GROUP = "Recovery and travel"


def jump(campaign: Campaign, who: Combatant, run: int, *, hurried: bool) -> Told:
    within("The run-up in yards", run, 0, 1000)
    if wound := lamed(who):
        raise Refusal(f"{who.name} cannot jump with a {wound}.")
    feats, metric = campaign.rules.feats, campaign.scene.options.units == "metric"
    figures = feats.jump(who, run, hurried=hurried)
    high, broad = figures.values["high"], figures.values["broad"]
    text = f"{who.name} jumps {height(high, metric=metric)} high, or {height(broad, metric=metric)} across"
    return (
        text,
        f"{figures.working} ({feats.pages['jump']})",
        {"inches": float(36 * high), "feet": float(3 * broad)},
    )


def lift(campaign: Campaign, who: Combatant, pounds: Fraction | None) -> Told:
    feats, metric = campaign.rules.feats, campaign.scene.options.units == "metric"
    figures = feats.lift(who)
    ways = {name: most for name, most in figures.values.items() if not name.endswith("load")}
    loads = {name: most for name, most in figures.values.items() if name not in ways}

    def listing(limits: dict[str, Fraction]) -> str:
        return ", ".join(f"{name} {weight(most, metric=metric)}" for name, most in limits.items())

    facts: Facts = {"limits": {name: float(most) for name, most in figures.values.items()}}
    page = f"({feats.pages['lift']})"
    if pounds is None:
        return f"{who.name}: {listing(ways)}", f"{figures.working}: {listing(loads)} {page}", facts
    able = [name for name, most in ways.items() if pounds <= most]
    load = next((f"; carried, it is {name}" for name, most in loads.items() if pounds <= most), "")
    text = f"{who.name} and {weight(pounds, metric=metric)}: {', '.join(able) or 'too heavy to shift'}{load}"
    return text, f"{figures.working}: {listing(ways)} {page}", facts | {"ways": able}


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    recovery, feats = rules.recovery, rules.feats
    starts = [row[0] for row in recovery.tables.first_aid]
    spans = [f"TL{a}" + f"–{b - 1}" * (b - 1 > a) for a, b in pairwise(starts)]
    rows = tuple(
        (
            span if recovery.goes_by_tech_level else "Any",
            spoken(recovery.first_aid(tl)[0]),
            str(recovery.first_aid(tl)[1]),
        )
        for span, tl in zip((*spans, f"TL{starts[-1]}+"), starts, strict=True)
    )
    note = (
        f"At least 1 HP, the bandage’s included. Bandaging alone takes {recovery.tables.bandaging} min. "
        "A critical success restores the most, and a critical failure costs 2 HP."
    )
    yield Topic(
        "first-aid",
        "First Aid",
        GROUP,
        recovery.pages["aid"],
        ("Tech level", "Time", "HP"),
        rows,
        note,
        "bandage",
    )
    rows = tuple(
        (capital(w.name), f"{w.cost} FP for each {w.missed}", w.cure) for w in recovery.wants.values()
    )
    headings = ("Without", "Costs", "Comes back")
    words = "starvation dehydration hunger thirst"
    yield Topic(
        "wants", "Food, water and sleep", GROUP, recovery.pages["fatigue"], headings, rows, words=words
    )
    rows = tuple(
        (capital(g.name.replace("-", " ")), f"× {figure(Fraction(g.factor))}", g.text)
        for g in feats.terrain.values()
    )
    headings = ("Terrain", "Distance", "Such as")
    yield Topic(
        "hiking", "Hiking", GROUP, feats.pages["hike"], headings, rows, feats.tables.marching, "march travel"
    )
    falls = (
        (yards, feats.fall(Character(), Fraction(yards), Fraction(1), soft=False))
        for yards in (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200)
    )
    rows = tuple(
        (length(yards, metric=metric), str(blow.damage), working) for yards, (blow, working) in falls
    )
    note = "For an average human, onto hard ground. Acrobatics takes 5 yards off a controlled fall."
    yield Topic(
        "falling", "Falling", GROUP, feats.pages["fall"], ("Height", "Damage", "Working"), rows, note, "fall"
    )
