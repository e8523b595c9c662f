"""Elements as a typed line or a spreadsheet gives them, in full or in Mass Combat's abbreviations."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.campaign.names import unnumbered
from gmscreen.importers.spreadsheet import read_number, read_sheet
from gmscreen.optional.mass_combat.muster import Muster, checked
from gmscreen.optional.mass_combat.records import (
    CLASSES,
    DIGGABLE,
    FEATURES,
    MOBILITIES,
    MOST_ELEMENTS,
    TERRAINS,
    WINGS,
    Element,
)
from gmscreen.optional.mass_combat.troops import Troops
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.wording import fold, plain

WORDS = {word: word for word in (*CLASSES, *FEATURES, *MOBILITIES, *WINGS)} | {
    spelling: word
    for word, spellings in {
        "fire": "f",
        "artillery": "art",
        "armor": "arm armour",
        "cavalry": "cv",
        "engineering": "eng engineer",
        "naval": "nav",
        "recon": "rec",
        "anti-air": "(air) neutralize-air",
        "anti-armor": "(arm) (armor) (armour) neutralize-armor",
        "anti-cavalry": "(cv) (cavalry) neutralize-cavalry",
        "mounted": "mtd",
        "motorized": "motor",
        "mechanized": "mech",
        "slow-air": "sa",
        "fast-air": "fa",
        "swampland": "swamp",
        "woodlands": "woodland",
    }.items()
    for spelling in spellings.split()
}
GROUND = {name: name for name in TERRAINS} | {
    "swampland": "swamp",
    "hills": "high-ground",
    "forest": "woods",
    "town": "built-up",
    "open": "clear",
}
# Mass Combat's other features and grades of troops, which change nothing on this map.
IDLE = [
    "airborne",
    "allweather",
    "arctic",
    "desert",
    "disloyal",
    "flagship",
    "levy",
    "marine",
    "mercenary",
    "sealed",
    "supersoldier",
    "good",
    "average",
    "inferior",
]
COLUMNS = {
    fold(heading): column
    for column, headings in {
        "name": "name element unit",
        "force": "force side army",
        "count": "count number qty quantity",
        "ts": "ts troop-strength",
        "base": "base base-ts",
        "words": "class classes features feature mobility mob quality",
        "wt": "wt weight transport-weight",
        "tl": "tl tech-level",
        "transport": "transport capacity",
        "cost": "cost raise value",
        "terrain": "terrain",
        "earthworks": "earthworks",
    }.items()
    for heading in headings.split()
}
YES, NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")
_FOLDED = {fold(spelling): word for spelling, word in WORDS.items()} | {"0": "immobile"}


def described(element: Element, words: Iterable[str]) -> Element:
    """Classes, features and mobility are each replaced if any is given."""
    given = set(words)
    land, wings = ([each for each in kinds if each in given] for kinds in (MOBILITIES, WINGS))
    if len(land) > 1 or len(wings) > 1:
        raise Refusal("An element has one mobility on land, and one in the air.")
    if land or wings:
        element = replace(element, mobility="".join(land), wings="".join(wings))
    return replace(
        element,
        classes=tuple(each for each in CLASSES if each in given) or element.classes,
        features=tuple(each for each in FEATURES if each in given) or element.features,
    )


def _amount(text: str, label: str) -> float:
    """As in `1,500`, `$40K` or `2.5M`."""
    match = re.fullmatch(r"\$?\s*(.*?)\s*([kmb]?)", " ".join(plain(text).split()))
    digits = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", match[1]) if match else text
    return read_number(digits, label) * float(1000 ** " kmb".index(match[2] or " ") if match else 1)


def _words(cell: str) -> Iterable[str]:
    cell = re.sub(r"(?i)\bterrain\s*\(([^()]*)\)", r"\1", cell)
    for item in re.split(r"[,;/\n]", cell):
        yield from [item] if fold(item) in _FOLDED or fold(item) in IDLE else item.split()


def _row(cells: list[tuple[str, str]], force: str, tl: int | None) -> tuple[Element, int]:
    given: dict[str, str] = {}
    words = []
    for heading, cell in cells:
        if (column := COLUMNS.get(fold(heading))) and fold(cell) not in ("", "n/a", "none"):
            given[column] = cell
            for word in map(fold, _words(cell)) if column == "words" else ():
                if carries := re.fullmatch(r"t(\d{1,6}(?:\.\d)?)", word):
                    given["transport"] = carries[1]
                elif word in _FOLDED:
                    words.append(_FOLDED[word])
                elif word not in IDLE:
                    raise Refusal(f"“{word[:40]}” is no class, feature or land or air mobility.")
    given = {"tl": "" if tl is None else str(tl), "force": force} | given
    if missing := next((label for label in ("Name", "TS", "TL") if not given.get(label.lower())), ""):
        raise Refusal(f"It has no {missing}.")
    ts = plain(given["ts"])  # a spreadsheet makes (40) into -40
    numbers = {
        name: _amount(given.get(name, "0"), name.upper() if len(name) == 2 else name.title())
        for name in ("wt", "tl", "transport", "cost", "base")
    }
    count = _amount(given.get("count", "1"), "The count")
    if count % 1 or numbers["tl"] % 1:
        raise Refusal("The count and the TL must be whole numbers.")
    within("The count", int(count), 1, MOST_ELEMENTS)
    terrain = {fold(name): each for name, each in GROUND.items()}.get(fold(given.get("terrain", "clear")))
    works = fold(given.get("earthworks", "no"))
    if terrain is None or works not in YES + NO:
        raise Refusal(
            f"“{given['earthworks' if terrain else 'terrain'][:40]}” "
            f"is {'neither yes nor no' if terrain else 'no terrain'}."
        )
    element = Element(
        given["name"],
        given["force"],
        _amount(ts.strip("()-"), "TS"),
        int(numbers["tl"]),
        wt=numbers["wt"],
        support=ts.startswith(("(", "-")),
        transport=numbers["transport"],
        base_ts=numbers["base"] or None,
        cost=numbers["cost"],
        terrain=terrain,
        earthworks=works in YES and terrain in DIGGABLE,
    )
    return checked(described(element, words)), int(count)


def refuse_repeats(muster: Muster, troops: Troops) -> Muster:
    """A name that its force has already, with or without a number, is a sign of a second import."""
    here = {
        (fold(each.force), fold(name))
        for each in troops.values()
        for name in (each.name, unnumbered(each.name))
    }
    for element, _ in muster.elements:
        if (fold(element.force), fold(element.name)) in here:
            raise Refusal(
                f"{element.force} has {element.name} already. Disband them first, "
                "or add “force” to import these as well."
            )
    return muster


def read_elements(text: str, force: str, tl: int | None) -> Muster:
    """A file with any faulty row is refused whole."""
    if not (
        rows := read_sheet(text, COLUMNS, lambda cells: _row(cells, force, tl), MOST_ELEMENTS, ("words",))
    ):
        raise Refusal("It lists no elements.")
    return Muster(tuple(rows))
