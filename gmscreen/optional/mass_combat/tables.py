"""Tactical Mass Combat in the reference."""

from collections.abc import Iterator

from gmscreen.optional.mass_combat.charts import Results, charts
from gmscreen.reference.topics import Topic
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.tables import Cells
from gmscreen.rules.wording import capital, figure

SEQUENCE = (
    ("1. Air", "Aircraft come on, anywhere."),
    (
        "2. Fire",
        "Each that can may fire once, at 2 hexes or more. Four of a kind within 2 hexes may combine.",
    ),
    ("3. Movement", "Stop beside an enemy. Four to a hex, besides aircraft and heroes."),
    ("4. Air exit", "Enemy aircraft leave, and on 1 to 3 for good."),
    ("5. Close combat", "Attack whole hexes. Impetuous and Fanatic elements must; support elements cannot."),
    ("6. Pin recovery", "Pins lift, except beside an enemy. The commander may plan."),
)
STRENGTH = (
    ("Firing", "At night without Night, or Nocturnal by day", "×1/2"),
    ("Firing", "Into woods or built-up, unless at aircraft", "×1/2"),
    ("Firing", "Air, without Fire", "×1/2"),
    ("Firing", "Anti-armor without Fire, at the unarmored", "×1/10"),
    ("Under fire", "Foot in built-up", "×2"),
    ("Under fire", "Support on land", "×1/2"),
    ("Any defense", "Foot or mechanized in earthworks", "×2"),
    ("Assaulting", "Mounted or vehicles into built-up or swamp", "×1/2"),
    ("Assaulting", "Foot or mounted uphill or over a stream", "×1/2"),
    ("Holding", "Foot in woods", "×2"),
    ("Holding", "Foot in built-up", "×3"),
    ("Holding", "Support", "×1/10"),
    ("Always", "Led by a PC", "× (Tactics + Leadership)/20"),
)


def _topic(name: str, title: str, page: int, headings: Cells, rows: tuple[Cells, ...], note: str) -> Topic:
    return Topic(name, title, "Tactical Mass Combat", f"PY{page}", headings, rows, note, "mass battle")


def _results(name: str, title: str, page: int, table: Results, note: str) -> Topic:
    rows = tuple((str(total), *row.split()) for total, row in enumerate(table.rows, 2))
    return _topic(name, title, page, ("2d", *table.odds), rows, note)


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    data = charts()
    yield _topic(
        "battle-phases",
        "Battle phases",
        25,
        ("Phase", "What happens"),
        SEQUENCE,
        "A round is five minutes, and a hex 100 yards.",
    )
    yield _results(
        "fire-results",
        "Fire combat results",
        27,
        data.fire,
        (
            "NE no effect. P pinned, or eliminated if already so. "
            "DE eliminated. DO eliminated, and fire again at half TS."
        ),
    )
    yield _results(
        "close-results",
        "Close combat results",
        28,
        data.close,
        (
            "Attackers (A) or defenders (D) are eliminated (E) or retreat a hex (R). "
            "Fanatics ignore DR, and take AR as AE."
        ),
    )
    yield _topic(
        "troop-strength",
        "Troop Strength modifiers",
        26,
        ("When", "Case", "TS"),
        STRENGTH,
        "They multiply together.",
    )
    yield _topic(
        "fire-range",
        "Fire range",
        26,
        ("Class", "TL0-4", "TL5", "TL6", "TL7+"),
        tuple(
            (capital(name), *[*(f"{each} × WT" for each in by_tl), *["TS/2"] * 3][:4])
            for name, by_tl in data.ranges.items()
        ),
        (
            "In hexes. Foot and mounted count as WT 2. Spotting reaches 10, "
            "+10 for C3I or Recon, +10 from the air or high ground."
        ),
    )
    terrains = tuple(data.mobilities["foot"].costs)
    yield _topic(
        "terrain-effects",
        "Terrain effects",
        27,
        ("Mobility", "MP", *map(capital, terrains)),
        tuple(
            (capital(name), str(each.points), *(figure(each.costs[one]) for one in terrains))
            for name, each in data.mobilities.items()
        ),
        "A stream adds 1, up to 2 in all on foot. Home terrain counts as clear. "
        "Hovercraft ignore streams, take water as "
        "road and swamp as clear, and pay 1 more for woods and high ground.",
    )
