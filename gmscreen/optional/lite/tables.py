"""The 3rd edition's reference tables, made from what its rules work from."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from gmscreen.optional.lite.careers import amount, dollars
from gmscreen.reference.from_rules import damage_table
from gmscreen.reference.topics import Topic
from gmscreen.rules.character import STATS
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.tables import Cells
from gmscreen.rules.third import characteristics, fighting, gunfire, hazards, index, points, ranges, social
from gmscreen.rules.third.feats import LIFTS, ThirdFeats
from gmscreen.rules.third.gear import Arm, Use, gear
from gmscreen.rules.units import length
from gmscreen.rules.wording import capital, figure, listed, number, signed

PEOPLE, TRAVEL = "Characters", "Recovery and travel"


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield from _measures(rules, metric=metric)
    yield from _strength(rules)
    yield from _gear(rules)
    yield from _characters(rules)
    yield from _hazards(rules)


def _measures(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    page, group = rules.pages["range"], "Size and distance"
    rows = [(length(ranges.yards_at(step), metric=metric), step) for step in range(ranges.NEAREST, 27)]
    note = "Between rows, take the larger. Ignore a human target’s speed and size."
    ranged = tuple((text, signed(-step)) for text, step in rows)
    yield Topic(
        "range",
        "Speed/range",
        group,
        page,
        ("Range plus speed", "Modifier"),
        ranged,
        note,
        "distance",
        "range",
    )
    sized = tuple((text, signed(step)) for text, step in rows)
    yield Topic(
        "size", "Size modifier", group, page, ("Longest dimension", "SM"), sized, note, calculator="size"
    )
    groups = tuple((f"{size} in the group", *map(str, hits)) for size, hits in gunfire.GROUP_HITS.items())
    headings = ("Rounds", "Missed by 1", "Made by 0", "By 1", "By 2", "By 3", "By 4", "By 5+")
    note = (
        "A burst is rolled in groups of four. One dodge is for a whole group. "
        "A critical hits with all, one of them critically."
    )
    yield Topic(
        "rapid-fire",
        "Automatic fire",
        "Weapons",
        rules.pages["automatic"],
        headings,
        groups,
        note,
        "rapid burst",
    )


def _strength(rules: Ruleset) -> Iterator[Topic]:
    yield damage_table(rules, rules.pages["damage"])
    rows: tuple[Cells, ...] = tuple(
        (
            capital(name),
            f"Up to {times} × ST",
            signed(-at),
            f"Up to {characteristics.BEAST_LOADS[name]} × ST",
            signed(-2 * at),
        )
        for at, (name, times) in enumerate(characteristics.LOADS.items())
    )
    note = "Move is Speed, (DX + HT) ÷ 4, less this, rounded down. Nobody moves under more than 30 × ST."
    headings: Cells = ("Load", "Weight", "Move", "Four-footed", "Its Move")
    yield Topic(
        "encumbrance",
        "Encumbrance",
        "Strength",
        rules.pages["encumbrance"],
        headings,
        rows,
        note,
        "carry move speed",
        "st",
    )
    rows = tuple((capital(name), f"{times} × ST") for name, times in LIFTS.items())
    note = "In pounds. A good road doubles what goes on wheels."
    yield Topic(
        "lifting",
        "Lifting",
        "Strength",
        rules.pages["lifting"],
        ("How", "Weight"),
        rows,
        note,
        "drag shove",
        "st",
    )
    table, page = ThirdFeats(rules).throwing, rules.pages["throwing"]
    rows = tuple((f"{pounds} lb", f"ST × {times}") for pounds, times in table.distances)
    note = "Take the nearest weight. A sixth of Throwing adds to ST. Nothing over 25 × ST can be thrown."
    yield Topic(
        "throwing", "Throwing distance", "Strength", page, ("Weight", "Yards"), rows, note, "throw", "throw"
    )
    rows = tuple(
        (f"{5 + 2 * at}–{6 + 2 * at}", *(cell or "–" for cell in cells))
        for at, cells in enumerate(table.damage)
    )
    headings = ("ST", *(f"To {most} lb" for most in table.weights), "Heavier")
    yield Topic(
        "thrown",
        "Thrown objects’ damage",
        "Strength",
        page,
        headings,
        rows,
        "From half a pound up.",
        "throw",
        "throw",
    )


def _use(arm: Arm, use: Use) -> Cells:
    def reach(each: tuple[float, int] | None) -> str:
        return (
            "–" if each is None else "ST" + f"×{each[0]:g}" * (each[0] != 1) + signed(each[1]) * bool(each[1])
        )

    skill, default = use.skill or arm.skill
    notes = [
        *(() if use.most else arm.qualities),
        *use.qualities,
        *[f"{signed(use.to_hit)} to hit"] * bool(use.to_hit),
    ]
    notes += [f"SS {use.ss}, Acc {use.acc}, range {reach(use.half)}/{reach(use.most)}"] * bool(use.most)
    return (
        f"{arm.name} ({use.name})" if use.name else arm.name,
        f"{skill} (DX{signed(default) * bool(default)})",
        use.damage,
        str(arm.st or "–"),
        f"{figure(arm.pounds)} lb, ${arm.cost}" if arm.cost else "–",
        ", ".join(notes),
    )


def _gear(rules: Ruleset) -> Iterator[Topic]:
    rows = tuple(_use(arm, use) for arm in gear().arms for use in arm.uses)
    headings: Cells = ("Weapon", "Skill", "Damage", "ST", "Weight", "Notes")
    yield Topic(
        "hand-weapons",
        "Hand and thrown weapons",
        "Weapons",
        rules.pages["weapons"],
        headings,
        rows,
        words="melee",
    )
    rows = tuple(
        (
            each.name,
            *map(str, (each.st, each.dx, each.iq, each.ht, each.move)),
            f"{each.pounds:,} lb, ${each.cost}. {each.note}".strip(),
        )
        for each in gear().animals
    )
    headings = ("Animal", "ST", "DX", "IQ", "HT", "Move", "Notes")
    yield Topic(
        "animals", "Riding and draft animals", PEOPLE, rules.pages["beasts"], headings, rows, words="beasts"
    )
    lows = (1, 3, 6, 9, 12, *range(16, 62, 5))
    rows = tuple((f"{low}–{high - 1}", str(fighting.bite_dice(low))) for low, high in pairwise(lows))
    note = "A carnivore’s bite cuts. A herbivore’s crushes, at half its ST. Either can do no damage."
    yield Topic(
        "bites",
        "Animal damage",
        PEOPLE,
        rules.pages["beasts"],
        ("ST", "Damage"),
        rows,
        note,
        "bite claw beast",
    )


def _cost(entry: index.TraitEntry) -> str:
    if entry.per_level is not None:
        return f"{number(entry.per_level)} a level"
    return entry.varies or " / ".join(map(number, entry.costs or (entry.cost or 0,)))


def _characters(rules: Ruleset) -> Iterator[Topic]:
    book = rules.book
    rows: tuple[Cells, ...] = tuple(
        (
            each.name,
            f"{capital(each.kind)}/{each.difficulty.title()}"
            + f", on {STATS[each.base].label}" * bool(each.attribute),
            listed((f"{STATS[stat].label}{signed(value)}" for stat, value in each.defaults), "or") or "None",
            f"{each.text} ({each.page(book)})",
        )
        for each in index.each_once(index.skills(book))
    )
    yield Topic(
        "skills",
        "Skills",
        PEOPLE,
        rules.pages["skills"],
        ("Skill", "Difficulty", "Default", "Use"),
        rows,
        words="index",
    )
    rows = tuple(
        (each.name, _cost(each), f"{each.text} ({each.page(book)})")
        for each in index.each_once(index.traits(book))
    )
    rows += tuple(
        (each.name, "–", f"{each.text} ({each.page})") for each in rules.traits.rules.values() if each.text
    )
    yield Topic(
        "traits",
        "Traits",
        PEOPLE,
        rules.pages["traits"],
        ("Trait", "Cost", "Effect"),
        rows,
        words="advantages disadvantages index",
    )
    rows = tuple((str(level), number(points.attribute_cost(level))) for level in range(1, 21))
    note = f"{points.BEYOND_18} for each further level."
    yield Topic(
        "attribute-costs",
        "Attribute costs",
        PEOPLE,
        rules.pages["attributes"],
        ("Level", "Points"),
        rows,
        note,
    )
    kinds = [
        (kind, hard)
        for kind in ("physical", "mental")
        for hard in points.DIFFICULTIES
        if (kind, hard) != ("physical", "very hard")
    ]
    rows = tuple(
        (
            f"Attribute {signed(above)}" if above else "Attribute",
            *(amount(cost) if (cost := points.skill_cost(*kind, above)) else "–" for kind in kinds),
        )
        for above in range(-4, 7)
    )
    headings: Cells = (
        "Level",
        *(f"{kind[0]}/{''.join(word[0] for word in hard.split())}".upper() for kind, hard in kinds),
    )
    yield Topic(
        "skill-costs",
        "Skill costs",
        PEOPLE,
        rules.pages["skills"],
        headings,
        rows,
        "P is physical, and M mental.",
    )
    rows = tuple(
        (level, dollars(social.starting_wealth(rules, level)), str(social.working_hours(rules, level)))
        for level in social.WEALTH
    )
    note = (
        "Each level of Multimillionaire is ten times as much. "
        "The Very Wealthy earn twice a job’s pay, and the Filthy Rich ten times."
    )
    yield Topic(
        "wealth",
        "Wealth levels",
        PEOPLE,
        rules.pages["wealth"],
        ("Level", "Starts with", "Hours a week"),
        rows,
        note,
        "money",
    )
    rows = tuple(
        (f"{each.name}: {when}" if when else each.name, signed(value), "For each level." * each.levelled)
        for each in index.each_once(index.traits(book))
        for value, when in each.reaction
    )
    note = (
        "Higher Status adds the gap. Negative Status takes it off, "
        "down to −4. A reputation counts if it is recognized."
    )
    headings = ("For", "Value", "Notes")
    yield Topic(
        "reaction-modifiers",
        "Reaction modifiers",
        "Fright and reactions",
        rules.pages["standing"],
        headings,
        rows,
        note,
        "appearance",
    )


def _hazards(rules: Ruleset) -> Iterator[Topic]:
    def speed(rate: Fraction) -> str:
        return f"{figure(rate)} ft a second" if rate >= 1 else f"{figure(60 * rate)} ft a minute"

    rows: tuple[Cells, ...] = tuple(
        (
            each.label,
            "No roll" if each.modifier is None else signed(each.modifier),
            speed(each.short),
            speed(each.long),
        )
        for each in hazards.CLIMBS.values()
    )
    note = "Roll to start, and each five minutes, less encumbrance. A failure is a fall."
    yield Topic(
        "climbing",
        "Climbing",
        TRAVEL,
        rules.pages["climbing"],
        ("Climb", "Modifier", "Short", "Long"),
        rows,
        note,
    )
    rows = tuple((text, signed(value), word) for word, (value, text) in hazards.CONTACTS.items())
    note = "Roll HT in secret each day, for the worst contact. Diagnosis names the disease once it shows."
    yield Topic(
        "illness",
        "Illness and infection",
        "Injury",
        rules.pages["illness"],
        ("Contact", "Modifier", "Word"),
        rows,
        note,
        "disease contagion",
    )
