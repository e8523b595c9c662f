"""The topics that only the 4th edition has, made from the rows that its rules work from."""

from collections.abc import Iterator
from fractions import Fraction

from gmscreen.reference import combat
from gmscreen.reference.from_rules import ROLL_FORM, Rows, damage_table
from gmscreen.reference.topics import Topic
from gmscreen.rules.body import Body, Part
from gmscreen.rules.character import Character, Sheet
from gmscreen.rules.damage import TYPES
from gmscreen.rules.house import shown_multiplier
from gmscreen.rules.maneuvers import Maneuver
from gmscreen.rules.measures import LIFTS, LOADS, tech_level_gap, yards_in
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.tables import Cells
from gmscreen.rules.units import length
from gmscreen.rules.wording import capital, figure, signed


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield _rapid_fire(rules)
    yield from (_locations(body, rules) for body in rules.bodies.values())
    yield from _injury(rules)
    yield from _distances(rules, metric=metric)
    yield from _strength(rules)
    yield from _skill_modifiers(rules)
    yield from _martial_arts(rules)


def _rapid_fire(rules: Ruleset) -> Topic:
    bursts = ((2, 4), (5, 8), (9, 12), (13, 16), (17, 24), (25, 49), (50, 99), (100, 199), (200, 399))
    rows = tuple((f"{low}–{high} shots", signed(rules.rapid_fire(low))) for low, high in bursts)
    note = "+1 for each further doubling. Each full Rcl in the margin is one more hit."
    return Topic("rapid-fire", "Rapid fire", "Combat", "B373", ("Burst", "Bonus"), rows, note)


def _part_row(part: Part, name: str, rolls: str) -> Cells:
    return capital(name), rolls, signed(part.penalty), part.text


def _locations(body: Body, rules: Ruleset) -> Topic:
    human, table = body.name == "humanoid", body.table
    rows = [_part_row(body.part(row.text), row.text, table.span(row)) for row in table.rows]
    rolled_parts = {body.part(row.text).name for row in table.rows}
    rows += [
        _part_row(part, part.name, "–")
        for part in body.parts
        if part.name not in rolled_parts and not part.within
    ]
    book = rules.book_body.table
    form = (
        (ROLL_FORM, *((book.span(row), row.text, f"as {row.rolls[0]}") for row in book.rows))
        if human
        else None
    )
    name, title = (
        ("location", "Hit location") if human else (f"{body.name}-location", f"{capital(body.name)} body")
    )
    headings = ("Location", "3d", "To hit", "Effects")
    group = "Injury" if human else "Other bodies"
    return Topic(
        name,
        title,
        group,
        table.page,
        headings,
        tuple(rows),
        table.note,
        "hit location" + " called shot" * human,
        form=form,
    )


def _injury(rules: Ruleset) -> Iterator[Topic]:
    kinds = [kind for kind in TYPES if kind != "fat"]
    rows: list[Cells] = [
        (
            capital(place),
            *(shown_multiplier(rules.wounding, place, kind) for kind in kinds),
        )
        for place in rules.wounding
    ]
    note = "Diffuse takes at most 1 from imp and pi, and 2 from the rest, unless they fill an area."
    yield Topic(
        "wounding",
        "Wounding multipliers",
        "Injury",
        "B379",
        ("Where", *kinds),
        tuple(rows),
        note,
        "injury tolerance",
        form=(("Where", *kinds), *rows),
    )
    rows = [(rule.name, f"{rule.text} ({rule.page})") for rule in rules.traits.rules.values()]
    yield Topic(
        "traits",
        "Traits that change rolls",
        "Injury",
        "B32",
        ("Trait", "Effect"),
        tuple(rows),
        words="advantages",
    )


def _distances(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    measures, group = rules.measures, "Size and distance"
    larger = [step * 10**power for power in range(5) for step in (3, 5, 7, 10, 15, 20)][:28]
    sizes = [(pair[metric], yards_in(pair[0])) for pair in measures.sizes]
    sizes += [(length(yards, metric=metric), Fraction(yards)) for yards in larger]
    speeds = "1 m a second is 3.6 km/h." if metric else "1 yd a second is 2 mph."
    note = f"Between rows, take the larger. Each × 10 is six rows more. {speeds}"
    rows = tuple((text, signed(rules.range_modifier(float(yards)))) for text, yards in sizes if yards >= 2)
    yield Topic(
        "range",
        "Speed/range",
        group,
        "B550",
        ("Range plus speed", "Modifier"),
        rows,
        note,
        "distance",
        "range",
    )
    rows = tuple((text, signed(measures.size(yards))) for text, yards in sizes)
    yield Topic(
        "size", "Size modifier", group, "B550", ("Longest dimension", "SM"), rows, note, calculator="size"
    )
    far = [(text, yards_in(text)) for text in (*measures.long_distances, "10,000 mi", "100,000 mi")]
    rows = tuple(
        (length(y, metric=True) if metric else text, signed(measures.long_distance(y))) for text, y in far
    )
    note = "For Information spells and the like. Between rows, take the worse; each further × 10 is −2."
    yield Topic(
        "long-distance", "Long distance", group, "B241", ("Up to", "Modifier"), rows, note, "far", "far"
    )
    headings = ("Material", "DR per 25 mm" if metric else "DR an inch", "Notes")
    note = "Where it wears away, damage to one spot lowers its DR (B558)."
    form = (("Material", "DR an inch", "Notes"), *measures.cover)
    yield Topic(
        "cover", "Cover DR", "Combat", "B559", headings, measures.cover, note, "wall", "cover", form=form
    )


def _strength(rules: Ruleset) -> Iterator[Topic]:
    loaded = [
        rules.statistics(Character(sheet=Sheet(move=100, dodge=100, enc=at))) for at in range(len(LOADS))
    ]
    yield damage_table(rules, "B16")
    rows: Rows = tuple(
        (
            capital(name),
            f"Up to {times} × BL",
            f"Move × {figure(now.move / 100)}, Dodge {signed(now.dodge - 100)}",
        )
        for (name, times), now in zip(LOADS, loaded, strict=True)
    )
    rows += tuple((capital(name), f"{times} × BL", "") for name, times in LIFTS)
    note = "Basic Lift (BL) is ST × ST ÷ 5, in pounds. Lifting is on B353."
    yield Topic(
        "lifting",
        "Basic Lift and encumbrance",
        "Strength",
        "B17",
        ("Load", "Weight", "Effect"),
        rows,
        note,
        "lifting carry",
        "st",
    )
    rows = tuple((f"Up to {ratio} × BL", f"ST × {times}") for ratio, times in rules.measures.throwing)
    note = "Nothing over 8 × Basic Lift can be thrown."
    yield Topic(
        "throwing",
        "Throwing distance",
        "Strength",
        "B355",
        ("Weight", "Distance"),
        rows,
        note,
        "throw",
        "throw",
    )
    each = {"0": "Thrust", "-1/2": "Thrust, −1 for each two dice"}
    rows = tuple(
        (f"Up to {ratio} × BL", each.get(adds) or f"Thrust, {signed(int(adds))} a die")
        for ratio, adds in rules.measures.thrown_damage
    )
    note = "Crushing, unless it is sharp. A fragile object, or a thrown person, takes a like roll itself."
    yield Topic(
        "thrown",
        "Thrown objects’ damage",
        "Strength",
        "B355",
        ("Weight", "Damage"),
        rows,
        note,
        "throw",
        "throw",
    )


def _skill_modifiers(rules: Ruleset) -> Iterator[Topic]:
    measures = rules.measures
    shares = [
        *(Fraction(times) for times in reversed(measures.extra_time)),
        *(Fraction(n, 10) for n in range(9, -1, -1)),
    ]
    rows: Rows = tuple(
        (f"{s} × as long" if s > 1 else f"{s * 100}% of the time", signed(measures.time_spent(s)))
        for s in shares
    )
    note = (
        "Extra time helps only where the GM agrees. An instant attempt is for cinematic games. "
        "A skill’s own times come first."
    )
    yield Topic(
        "time",
        "Time spent",
        "Skill modifiers",
        "B346",
        ("Taking", "Modifier"),
        rows,
        note,
        "haste extra",
        "time",
    )

    def penalty(gap: int, *, iq_based: bool) -> str:
        value = tech_level_gap(0, gap, iq_based=iq_based)
        return "Impossible" if value is None else signed(value)

    rows = tuple(
        (
            f"{abs(gap)} TL {'above' if gap > 0 else 'below'} the skill" if gap else "The same TL",
            penalty(gap, iq_based=True),
            penalty(gap, iq_based=False),
        )
        for gap in range(4, -5, -1)
    )
    headings = ("Equipment", "IQ-based skill", "Other skill")
    note = "Each further TL down is −2, or −1 for other skills."
    yield Topic("tech-level", "Tech level", "Skill modifiers", "B168", headings, rows, note, "gap", "tl")


def _martial_arts(rules: Ruleset) -> Iterator[Topic]:
    """Listed whether or not the option is on, apart from the basic rules."""
    maneuvers = rules.added_by("martial-arts", "maneuvers", Maneuver)
    yield combat.maneuvers("martial-maneuvers", "Martial Arts maneuvers", "Martial Arts", "MA97", maneuvers)
    rows = tuple(
        (capital(p.name), signed(p.penalty), p.text) for p in rules.added_by("martial-arts", "humanoid", Part)
    )
    yield Topic(
        "martial-locations",
        "Martial Arts locations",
        "Martial Arts",
        "MA137",
        ("Location", "To hit", "Effects"),
        rows,
    )
