"""The topics on maneuvers, postures and modifiers, made from the rows that the rules work from."""

from collections.abc import Iterable, Iterator

from gmscreen.reference.topics import Topic
from gmscreen.rules.base import Record
from gmscreen.rules.factors import Factor
from gmscreen.rules.maneuvers import Maneuver
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.tables import Cells
from gmscreen.rules.wording import capital, listed, signed

CHECKLISTS = {
    "melee": ("Melee attack modifiers", "Combat"),
    "ranged": ("Ranged attack modifiers", "Combat"),
    "defense": ("Active defense modifiers", "Combat"),
    "fright": ("Fright Check modifiers", "Fright and reactions"),
}
MOVEMENT = {"none": "None", "step": "Step", "half": "Half", "full": "Full"}


class Extras(Record, frozen=True):
    ticks: dict[str, tuple[str, str]]
    rows: tuple[Cells, ...] = ()
    words: str = ""
    note: str = ""


def _value(factor: Factor) -> str:
    if factor.mounts:
        return signed(factor.mounts[-1])
    values = list(dict.fromkeys(factor.defenses.values())) or [factor.value]
    if factor.most and values[0]:
        top = f"to {signed(values[0] * factor.most)}" if factor.most <= 10 else "each"
        return f"{signed(values[0] * factor.least)} {top}"
    return " / ".join(signed(value) for value in values if value)


def _factor_row(factor: Factor, book: Factor | None, value: str, note: str) -> Cells:
    if book and book.value != factor.value:  # the book's words no longer fit the house's number
        value = note = ""
    notes = [f"To {listed(map(capital, factor.defenses))}."] * bool(factor.defenses)
    notes += [note] + ["Skill is held to 9."] * factor.caps
    notes += [f"{signed(value)} with {trait}." for trait, value in factor.traits.items()]
    if factor.mounts:
        notes.append("Handheld; {} stabilized, {} fixed, {} open mount.".format(*map(signed, factor.mounts)))
    heading = f"{factor.section}: " if factor.section in ("At a weapon", "Opportunity fire") else ""
    label = "Deceptive Attack" if factor.word == "deceptive" else factor.label
    return heading + label, value or _value(factor), " ".join(notes).strip()


def _grouped(values: Iterable[tuple[str, int]], before: str = "", note: str = "") -> Iterator[Cells]:
    """A row for each figure, naming all that share it."""
    names: dict[int, list[str]] = {}
    for name, value in values:
        names.setdefault(value, []).append(name)
    for value in sorted(filter(None, names), reverse=True):
        yield capital(before + listed(names[value], "or")), signed(value), note


def _counted(rules: Ruleset, name: str) -> Iterator[Cells]:
    for each in rules.maneuvers.values():
        if value := each.to_hit.get(name):
            yield each.name, signed(value), "Skill is held to 9." * (each.caps and name == "melee")
    postures = rules.postures.values()
    if name == "melee":
        yield from _grouped((each.name, each.attack) for each in postures)
        parts = (part for part in rules.book_body.parts if not part.within)
        yield from _grouped(((part.name, part.penalty) for part in parts), "At the ")
    elif name == "ranged":
        yield from _grouped(
            ((each.name, each.target) for each in postures),
            "Target ",
            rules.load("notes", dict[str, str])["low-target"],
        )
    elif name == "defense":
        yield from _grouped((each.name, each.defense) for each in postures)


def _modifiers(rules: Ruleset) -> Iterator[Topic]:
    for name, extras in rules.load("modifiers", dict[str, Extras]).items():
        factors = [factor for factor in rules.checklists[name] if factor.listed]
        book = {factor.word: factor for factor in rules.book_checklists[name]}
        form = ((f.label, signed(f.value) if f.value and not f.targeting else "") for f in factors)
        ticks = (_factor_row(f, book.get(f.word), *extras.ticks.get(f.word, ("", ""))) for f in factors)
        counted = {row[0]: row for row in (*_counted(rules, name), *extras.rows)}
        rows = (*counted.values(), *(row for row in ticks if row[1]))
        headings = ("Modifier", "Value", "Notes")
        yield Topic(
            f"{name}-modifiers",
            *CHECKLISTS[name],
            rules.pages[name],
            headings,
            rows,
            extras.note,
            extras.words,
            form=(headings[:2], *form),
        )


def _maneuver_row(maneuver: Maneuver) -> Cells:
    barred = [kind for kind in maneuver.bars if kind in ("dodge", "parry", "block")]
    allowed = "Special" if maneuver.commits else "Any"
    defense = "None" if len(barred) == 3 else f"No {barred[0]}" if barred else allowed
    move = "Varies" if maneuver.word == "wait" else MOVEMENT[maneuver.movement]
    return maneuver.name, f"{maneuver.text} ({maneuver.page})", defense, move


def maneuvers(name: str, title: str, group: str, page: str, each: Iterable[Maneuver]) -> Topic:
    return Topic(
        name, title, group, page, ("Maneuver", "Effect", "Defense", "Move"), tuple(map(_maneuver_row, each))
    )


def topics(rules: Ruleset) -> Iterator[Topic]:
    yield maneuvers("maneuvers", "Maneuvers", "Combat", rules.pages["maneuvers"], rules.maneuvers.values())
    yield from _modifiers(rules)
    postures = tuple(
        (capital(each.name), *map(signed, (each.attack, each.defense, each.target)), each.text)
        for each in rules.postures.values()
    )
    notes = rules.load("notes", dict[str, str])
    headings = ("Posture", "Attack", "Defense", "Target", notes["postures-column"])
    yield Topic(
        "postures",
        notes["postures-title"],
        "Combat",
        rules.pages["postures"],
        headings,
        postures,
        notes["postures"],
        form=(headings, *postures),
    )
