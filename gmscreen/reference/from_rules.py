"""The topics that are made from the very rows that the rules work from."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from gmscreen.reference.topics import Topic
from gmscreen.reference.units import length
from gmscreen.rules.body import Body, Part
from gmscreen.rules.damage import TYPES
from gmscreen.rules.factors import Factor
from gmscreen.rules.maneuvers import Maneuver
from gmscreen.rules.measures import tech_level_gap, yards_in
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import CRITICALS, Target, chance
from gmscreen.rules.tables import Cells, Row, Table
from gmscreen.rules.wording import capital, listed, percent, signed

ROLLED = {
    "hit": "Criticals",
    "head": "Criticals",
    "miss": "Criticals",
    "unarmed": "Criticals",
    "spell": "Criticals",
    "malfunction": "Weapons",
    "fright": "Fright and reactions",
    "reaction": "Fright and reactions",
}
Rows = tuple[Cells, ...]
ROLL_FORM = ("Roll", "Result", "Effect")
CHECKLISTS = {
    "melee": ("Melee attack modifiers", "Combat", "B547"),
    "ranged": ("Ranged attack modifiers", "Combat", "B548"),
    "defense": ("Active defense modifiers", "Combat", "B548"),
    "fright": ("Fright Check modifiers", "Fright and reactions", "B360"),
}
MOVEMENT = {"none": "None", "step": "Step", "half": "Half", "full": "Full"}


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield from _combat(rules)
    yield from (
        rolled(name, group, rules.table(name), rules.book_table(name)) for name, group in ROLLED.items()
    )
    yield _influence(rules)
    yield from (_locations(body, rules) for body in rules.bodies.values())
    yield from _injury(rules)
    yield from _distances(rules, metric=metric)
    yield from _strength(rules)
    yield from _success(rules)
    yield from _martial_arts(rules)


def _result(table: Table, row: Row) -> str:
    row = table.row(row.rolls[0])
    titled = f"{row.title}: {row.text}".strip(": ") if row.title[:1].isupper() else row.text
    return f"{titled} {row.exception}".strip()


def rolled(name: str, group: str, table: Table, book: Table | None = None) -> Topic:
    rows: Rows = tuple(
        (table.span(row), _result(table, row), percent(table.chance(row))) for row in table.rows
    )
    if name == "fright":  # its odds depend on the margin
        rows = tuple(row[:2] for row in rows)
    form = (
        tuple((book.span(row), _result(book, row), f"as {row.rolls[0]}") for row in book.rows) if book else ()
    )
    headings = (table.dice, "Result", "Chance")[: len(rows[0])]
    return Topic(
        name,
        table.title,
        group,
        table.page,
        headings,
        rows,
        table.note,
        "table",
        "",
        True,
        (ROLL_FORM, *form),
    )


def _factor_value(factor: Factor) -> str:
    if factor.mounts:
        return signed(factor.mounts[-1])
    values = list(dict.fromkeys(factor.defenses.values())) or [factor.value]
    if factor.most and values[0]:
        top = f"to {signed(values[0] * factor.most)}" if factor.most <= 10 else "each"
        return f"{signed(values[0] * factor.least)} {top}"
    return " / ".join(signed(value) for value in values if value)


def _factor_row(factor: Factor) -> Cells:
    notes = [f"To {listed(map(capital, factor.defenses))}."] * bool(factor.defenses)
    notes += ["Skill is held to 9."] * factor.caps + [f"Costs {factor.fp} FP."] * bool(factor.fp)
    notes += [f"{signed(value)} with {trait}." for trait, value in factor.traits.items()]
    if factor.mounts:
        notes.append("Handheld; {} stabilized, {} fixed, {} open mount.".format(*map(signed, factor.mounts)))
    heading = f"{factor.section}: " if factor.section in ("At a weapon", "Opportunity fire") else ""
    return heading + factor.label, _factor_value(factor), " ".join([*notes, factor.why]).strip()


def _maneuver_row(maneuver: Maneuver) -> Cells:
    barred = [kind for kind in maneuver.bars if kind in ("dodge", "parry", "block")]
    defense = (
        "None"
        if len(barred) == 3
        else f"No {barred[0]}"
        if barred
        else "Special"
        if maneuver.commits
        else "Any"
    )
    text = f"{maneuver.name}: {maneuver.text} ({maneuver.page})"
    return text, defense, "Varies" if maneuver.word == "wait" else MOVEMENT[maneuver.movement]


def _maneuvers(name: str, title: str, group: str, page: str, maneuvers: Iterable[Maneuver]) -> Topic:
    return Topic(
        name, title, group, page, ("Maneuver", "Defense", "Move"), tuple(map(_maneuver_row, maneuvers))
    )


def _combat(rules: Ruleset) -> Iterator[Topic]:
    yield _maneuvers("maneuvers", "Maneuvers", "Combat", "B363", rules.maneuvers.values())
    for name, (title, group, page) in CHECKLISTS.items():
        factors = [factor for factor in rules.checklists[name] if factor.listed]
        plain = (bool(f.value) and not f.targeting for f in factors)
        form: Rows = tuple(
            (f.label, signed(f.value) if simple else "") for f, simple in zip(factors, plain, strict=True)
        )
        rows = tuple(map(_factor_row, factors))
        headings: Cells = ("Modifier", "Value", "Notes")
        yield Topic(f"{name}-modifiers", title, group, page, headings, rows, form=(headings[:2], *form))
    postures = tuple(
        (capital(each.name), *map(signed, (each.attack, each.defense, each.target)), each.text)
        for each in rules.postures.values()
    )
    note = (
        "Attack is for melee, and Target for shots at the torso, groin and legs. Someone crawling or "
        "lying shows a distant foe no higher than them only half the torso, and no groin, legs or feet; "
        "head down, no neck or face."
    )
    headings = ("Posture", "Attack", "Defense", "Target", "Movement")
    form = tuple(row[:4] for row in (headings, *postures))
    yield Topic("postures", "Postures", "Combat", "B551", headings, postures, note, form=form)
    bursts = ((2, 4), (5, 8), (9, 12), (13, 16), (17, 24), (25, 49), (50, 99), (100, 199), (200, 399))
    rows = tuple((f"{low}–{high} shots", signed(rules.rapid_fire(low))) for low, high in bursts)
    note = "+1 for each further doubling. Each full Rcl in the margin is one more hit."
    yield Topic("rapid-fire", "Rapid fire", "Combat", "B373", ("Burst", "Bonus"), rows, note)


def _influence(rules: Ruleset) -> Topic:
    table = rules.table("reaction")
    rows = tuple(
        (
            way.skill,
            table.row(way.won).title,
            table.row(way.lost).title + ", or a better reaction roll" * way.also_reacts,
        )
        for way in rules.influences.values()
    )
    note = "A Quick Contest of the skill, with reaction modifiers, against Will."
    return Topic(
        "influence",
        "Influence rolls",
        "Fright and reactions",
        "B359",
        ("Skill", "Won", "Otherwise"),
        rows,
        note,
    )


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
    return Topic(name, title, group, table.page, headings, tuple(rows), table.note, "hit location", form=form)


def _injury(rules: Ruleset) -> Iterator[Topic]:
    multipliers = rules.load("wounding", dict[str, dict[str, str]])
    kinds = [kind for kind in TYPES if kind != "fat"]
    rows = []
    for place, row in multipliers.items():
        usual = {} if place == "vitals" else multipliers["torso"]
        rows.append((capital(place), *((usual | row).get(kind, "–").replace("3/2", "1.5") for kind in kinds)))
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
    )
    rows = [(capital(rule.name), f"{rule.text} ({rule.page})") for rule in rules.conditions.values()]
    yield Topic(
        "conditions",
        "Conditions",
        "Injury",
        "B428",
        ("Condition", "Effect"),
        tuple(rows),
        words="afflictions",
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
    rows: Rows = tuple((str(st), str(thrust), str(swing)) for st, (thrust, swing) in rules.strength.items())
    headings, note = (
        ("ST", "Thrust", "Swing"),
        "Between rows, take the lower. Past the last, +1d for each full 10 ST.",
    )
    words = "strength basic lift encumbrance lifting"
    yield Topic(
        "strength",
        "Damage table",
        "Strength",
        "B16",
        headings,
        rows,
        note,
        words,
        "st",
        form=(headings, *rows),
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


def _success(rules: Ruleset) -> Iterator[Topic]:
    rows = tuple(
        (
            f"{score}{'+' * (score == 16)}",
            percent(chance(score)),
            *(percent(Target("", score).chance_of(o)) for o in CRITICALS),
        )
        for score in range(3, 17)
    )
    headings: Cells = ("Skill", "Success", "Critical success", "Critical failure")
    yield Topic(
        "probability", "Probability of success", "Success rolls", "B343", headings, rows, calculator="odds"
    )
    measures = rules.measures
    shares = [
        *(Fraction(times) for times in reversed(measures.extra_time)),
        *(Fraction(n, 10) for n in range(9, -1, -1)),
    ]
    rows = tuple(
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
    yield _maneuvers("martial-maneuvers", "Martial Arts maneuvers", "Martial Arts", "MA97", maneuvers)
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
