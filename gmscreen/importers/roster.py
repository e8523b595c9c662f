"""NPCs as a spreadsheet, one to a row, in and out."""

import csv
import io
import re

from msgspec.structs import replace

from gmscreen.campaign.records import Band, Campaign, Combatant, Side
from gmscreen.campaign.status import weapon_line
from gmscreen.campaign.steps.roster import MOST_COMBATANTS, MOST_COPIES
from gmscreen.importers.draft import Draft, tidied
from gmscreen.importers.lists import read_attack, read_skills, read_traits
from gmscreen.importers.spreadsheet import read_number, read_sheet
from gmscreen.importers.statblock import cleaned
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import STATS, Armor
from gmscreen.rules.damage import read_type
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import fold, plain

LISTS = ("body", "sex", "armor", "attacks", "traits", "skills", "spells", "notes")
COLUMNS = (
    {name: name for name in ("name", "count", "side", "tags", *STATS, *LISTS)}
    | {fold(stat.label): name for name, stat in STATS.items()}
    | {
        "npc": "name",
        "character": "name",
        "creature": "name",
        "number": "count",
        "qty": "count",
        "quantity": "count",
    }
    | {"strength": "st", "dexterity": "dx", "intelligence": "iq", "health": "ht", "perception": "per"}
    | {
        "hitpoints": "hp",
        "fatiguepoints": "fp",
        "basicspeed": "speed",
        "basicmove": "move",
        "sizemodifier": "sm",
    }
    | {"armour": "armor", "weapons": "attacks", "weapon": "attacks", "attack": "attacks", "note": "notes"}
    | {"advantages": "traits", "disadvantages": "traits", "gender": "sex"}
)
SIDE_WORDS: dict[str, Side] = {"pc": "pc", "ally": "ally", "foe": "foe", "enemy": "foe", "npc": "foe"}
FORMULA = ("=", "+", "-", "@")


def read_roster(text: str, rules: Ruleset, side: Side) -> list[Band]:
    """A file with any faulty row is refused whole."""
    return read_sheet(
        text,
        COLUMNS,
        lambda cells: _band(cells, rules, side),
        MOST_COMBATANTS,
        ("attacks", "traits", "skills", "notes"),
    )


def _number(cell: str, label: str, low: int, high: int, *, whole: bool = True) -> float:
    value = read_number(cell, label)
    within(label, value if value % 1 else int(value), low, high)
    if whole and value % 1:
        raise Refusal(f"{label} must be a whole number, not {cell}.")
    return value


def _band(cells: list[tuple[str, str]], rules: Ruleset, side: Side) -> Band:
    draft, count, tags, armor = Draft(rules, ""), 1, tuple[str, ...](), ""
    for heading, cell in cells:
        column, cell = (
            COLUMNS.get(fold(heading), ""),
            cell[1:] if cell[:1] == "'" and cell[1:2] in FORMULA else cell,
        )
        if not cell:
            continue
        if column in STATS and plain(cell) in ("n/a", "na", "none", "no", "-"):
            draft.stats |= {"fp": 0} if column == "fp" else {}
        elif column in STATS:
            stat = STATS[column]
            draft.stats[column] = _number(cell, stat.label, stat.low, stat.high, whole=column != "speed")
        elif column == "name":
            draft.name = cell
        elif column == "count":
            count = int(_number(cell, "The count", 1, MOST_COPIES))
        elif column == "side":
            if fold(cell) not in SIDE_WORDS:
                raise Refusal(f"The side is pc, ally or foe, not “{cell[:40]}”.")
            side = SIDE_WORDS[fold(cell)]
        elif column == "tags":
            tags = tuple(filter(None, (tidied(tag.lower()) for tag in re.split("[,;]", cell))))
        elif column == "armor":
            armor = cell
        else:
            _list(draft, column, heading, cell)
    if not fold(draft.name):
        raise Refusal("It has no name.")
    _armor(draft, armor)
    return Band(replace(draft.creature(), tags=tags), count, side)


def _list(draft: Draft, column: str, heading: str, cell: str) -> None:
    if column == "attacks":
        for attack in filter(None, map(str.strip, re.split(r"[;\n]", cleaned(cell)))):
            if match := re.fullmatch(r"(.+?)(?: ?\((\d{1,3})\):?|[- ](\d{1,3})[,:]) ?(.*)", attack):
                read_attack(draft, match[1], int(match[2] or match[3]), match[4], "")
            else:
                draft.notes.append(attack)
    elif column == "traits":
        read_traits(draft, cleaned(cell).replace("\n", "; "))
    elif column in ("skills", "spells"):
        draft.notes.append(read_skills(draft, cleaned(cell).replace("\n", "; "), spells=column == "spells"))
    elif column == "sex":
        draft.male = plain(cell).startswith("m")
    elif column == "body" and plain(cell) in draft.rules.bodies:
        draft.body = plain(cell)
    else:
        draft.notes.append(cell if column == "notes" or not heading else f"{heading}: {cell}")


def _armor(draft: Draft, cell: str) -> None:
    """`skull 4; torso vs cr 2`."""
    body = draft.rules.bodies[draft.body]
    for piece in filter(None, map(str.strip, cell.split(";"))):
        match = re.fullmatch(r"(.*?) ?(?:vs (\S+) )?(\d{1,6})(\*?)", plain(piece))
        if match and (not match[1] or match[1] in body.locations) and (not match[2] or read_type(match[2])):
            draft.armor.append(
                Armor(
                    int(match[3]), match[1], read_type(match[2] or "") or "", int(match[3]) * bool(match[4])
                )
            )
        else:
            draft.notes.append(f"Armor: {piece}")


def _cells(rules: Ruleset, who: Combatant) -> list[object]:
    sheet = who.sheet
    attacks = (
        weapon_line(rules, who, weapon).replace(
            f"{weapon.name} {weapon.skill},", f"{weapon.name} ({weapon.skill}):", 1
        )
        for weapon in rules.sheet(who).weapons
    )
    armor = (
        f"{a.location} {f'vs {a.type} ' * bool(a.type)}{a.dr}{'*' * bool(a.flexible)}".strip()
        for a in sheet.armor
    )
    lists = (
        sheet.body_name,
        "male" if sheet.male else "female",
        *("; ".join(map(str, each)) for each in (armor, attacks, sheet.traits)),
        *(
            "; ".join(f"{each.name}-{level}" for each, level in pairs)
            for pairs in (((s, s.level) for s in sheet.skills), ((s, s.skill) for s in sheet.spells))
        ),
        who.notes,
    )
    values = (rules.sheet_value(sheet, stat) for stat in rules.stats)
    figures = ("N/A" if value is None else int(value) if value % 1 == 0 else value for value in values)
    # Or a spreadsheet would run it as a formula.
    name, *texts = (f"'{text}" if text.lstrip().startswith(FORMULA) else text for text in (who.name, *lists))
    return [name, who.side, *figures, *texts]


def write_roster(campaign: Campaign) -> str:
    npcs = [who for who in campaign.combatants if who.side != "pc"]
    if not npcs:
        raise Refusal("There are no NPCs here to export.")
    output = io.StringIO()
    header = (
        "Name",
        "Side",
        *(STATS[stat].label for stat in campaign.rules.stats),
        *map(str.capitalize, LISTS),
    )
    csv.writer(output).writerows((header, *(_cells(campaign.rules, who) for who in npcs)))
    return output.getvalue()
