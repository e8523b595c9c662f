import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.importers.starters import starters
from gmscreen.importers.statblock import Block
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.damage import parse_damage
from gmscreen.rules.editions import ruleset
from gmscreen.rules.wounds import Blow
from tests.support import FOURTH

GRID = """Fen Lurker
ST: 15 HP: 18 Speed: 6.25
DX: 13 Will: 11 Move: 7
IQ: 4 Per: 12
HT: 12 FP: N/A SM: -1
Dodge: 10 Parry: N/A DR: 3
Bite (14): 1d-1 cutting + follow-up 1d toxic. Reach C.
Tail Flick (12): 1d+2 crushing or 1d impaling. Reach 1, 2.
Traits: Combat Reflexes; High Pain Threshold; Enhanced Move 1.
Skills: Stealth-14.
Notes: An old one has ST 20."""
SOLDIER = "Joe\nST 10, DX 12, IQ 10, HT 10. PD 0\n"
THIRD = ruleset(3)


def read(text, rules=FOURTH):
    return Block(rules, text).creature()


def test_the_grid_layout():
    sheet = read(GRID).sheet
    assert (sheet.st, sheet.hp, sheet.fp, sheet.speed, sheet.move, sheet.sm, sheet.dr) == (
        15,
        18,
        0,
        6.25,
        7,
        -1,
        3,
    )
    assert FOURTH.sheet_value(sheet, "dodge") == 10
    assert [(w.name, w.skill, str(w.damage)) for w in sheet.weapons] == [
        ("Bite", 14, "1d-1 cut"),
        ("Tail Flick", 12, "1d+2 cr"),
        ("Tail Flick (imp)", 12, "1d imp"),
    ]
    assert str(sheet.weapons[0].follow_up) == "1d tox"


@pytest.mark.parametrize(
    "text",
    [
        GRID.replace("-1", "–1")
        .replace("Reflexes", "Reﬂ exes")
        .replace(" ", "\u00a0")
        .replace("ﬂ\u00a0", "ﬂ "),
        GRID.replace("crushing", "crush-\ning").replace("Threshold", "Thresh\u00ad\nold"),
        GRID.replace("High Pain", "High\n14 BEASTS OF THE FEN\nPain"),
        GRID.replace("Fen Lurker", "F E N  L U R K E R"),
        GRID.replace("\n", " "),
        GRID.replace("\n", "\r\n\r\n"),
        GRID.replace(": ", ":\n"),
        GRID.replace("ST: 15 HP: 18 Speed: 6.25", "ST:\nHP:\nSpeed:\n15\n18\n6,25"),
        "Fen Lurker\n"
        + textwrap.fill(GRID.partition("\n")[2].replace("Tail Flick", "Tail_Flick"), 24).replace("_", " "),
    ],
    ids=[
        "marks",
        "hyphens",
        "footer",
        "spaced",
        "one line",
        "blank lines",
        "split labels",
        "columns",
        "narrow",
    ],
)
def test_a_pdfs_blemishes_change_nothing(text):
    assert (read(text).name, read(text).sheet) == ("Fen Lurker", read(GRID).sheet)


def test_an_npc_sheet_has_costs_and_a_damage_line_that_is_no_attack():
    creature = read(
        "Ivo Marr (75 points)\nST 11 [10]; DX 12 [40]; IQ 10 [0]; HT 10 [0].\n"
        "Damage 1d-1/1d+1; Will 12 [10].\nBasic Speed 5.50 [0]; Dodge 8.\n"
        "Disadvantages\nGreed (9) [-22].\nSkills\nGuns/TL5 (Rifle) (E) DX+1 [2]-13."
    )
    assert (creature.name, creature.sheet.will, creature.sheet.weapons) == ("Ivo Marr", 12, ())
    assert (creature.sheet.traits[0].control, creature.sheet.skill("Guns").level) == (9, 13)


def test_a_third_edition_beast_is_converted_and_says_so():
    creature = read(
        "Scrub Ox\nST: 30-40 Move/Dodge: 8/4 Size: 3\nDX: 9 PD/DR: 1/2\nIQ: 3 Damage: 2d cr\nHT: 13/20-25"
    )
    sheet = creature.sheet
    assert (sheet.st, sheet.ht, sheet.hp, sheet.dodge, sheet.dr, sheet.sm, len(sheet.weapons)) == (
        30,
        13,
        20,
        7,
        2,
        0,
        1,
    )
    assert "Dodge 4 becomes 7" in creature.notes


def test_what_is_not_understood_is_in_the_notes():
    notes = read(
        GRID.replace("Traits:", "Stare (Resisted by Will): Dread.\nSpit (11): 1d goo.\nTraits:")
    ).notes
    assert all(
        text in notes for text in ("Stare (Resisted by Will): Dread.", "1d goo", "An old one has ST 20")
    )


@given(st.integers(0, len(GRID)), st.integers(0, 30), st.text("0123456789d+-/()*:;.\n STx", max_size=12))
def test_any_damage_to_a_block_is_read_or_refused(at, cut, inserted):
    try:
        assert read(GRID[:at] + inserted + GRID[at + cut :]).name
    except Refusal as refusal:
        assert "stat block" in str(refusal)


def test_every_starter_is_read_whole():
    creatures = starters()
    assert len({each.name for each in creatures}) == 31
    assert [each.name for each in creatures if not each.sheet.weapons or "\n" in each.notes] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Traits: DR 3 (Skull only).", [0, 0, 5, 0]),
        ("Traits: DR 9 (Silver only).", [0, 0, 2, 0]),
        ("DR: 4 (torso), 2 (limbs)", [4, 2, 2, 0]),
        ("DR: 5 (2 on eyes; Tough Skin)", [5, 5, 7, 2]),
    ],
)
def test_dr_goes_only_where_the_block_puts_it(text, expected):
    who = Character(sheet=read(f"Ram\nST 12; DX 10.\n{text}").sheet)
    assert [FOURTH.exposure(who, place, "imp").dr for place in ("torso", "arm", "skull", "eye")] == expected


def test_paired_labels_and_lists_that_come_first():
    sheet = read("Ivo\nTraits: Fit.\nST 11; DX 13.\nParry/Block: 11").sheet
    assert (sheet.st, sheet.parry, sheet.block, len(sheet.traits)) == (11, 11, 11, 1)


def test_a_weapons_parry_modifier_is_not_the_fighters_parry():
    wizard = next(each for each in starters() if each.name == "Hedge Wizard")
    assert FOURTH.sheet_value(wizard.sheet, "parry") == 10


def test_damage_reduction_0_leaves_blunt_trauma_alone():
    who = Character(sheet=read("Ram\nST 12; DX 10.\nDR: 12*\nTraits: Damage Reduction 0.").sheet)
    assert FOURTH.wound(who, Blow(parse_damage("10 cr"), 10)).injury == 2


def test_a_cap_on_damage_is_no_range():
    (dagger,) = read(f"{SOLDIER}Weapons: Dagger (12): thr imp max 1d+2. Reach C.", THIRD).sheet.weapons
    assert (str(dagger.damage), dagger.ranged) == ("thr imp max 1d+2", False)


@pytest.mark.parametrize("heading", ["Weapons", "WEAPONS", "Attacks"])
def test_a_weapon_takes_a_skill_that_is_listed_after_it(heading):
    assert read(f"{SOLDIER}{heading}: Knife: 1d cut.\nSkills: Knife-15.", THIRD).sheet.weapons[0].skill == 15


@pytest.mark.parametrize(("name", "natural"), [("Butt", True), ("Head Butt", True), ("Rifle Butt", False)])
def test_a_rifles_butt_is_no_natural_weapon(name, natural):
    assert read(f"{SOLDIER}{name} (12): 1d+2 cr.").sheet.weapons[0].has("unarmed", "biting") == natural


def test_every_defense_of_a_third_edition_block_moves_to_the_new_scale():
    creature = read(f"{SOLDIER}Dodge 5, Parry 7, Block 6.\nAxe (14): 1d+2 cut. Parry 7.")
    assert [FOURTH.sheet_value(creature.sheet, stat) for stat in ("dodge", "parry", "block")] == [8, 10, 9]
    assert creature.sheet.weapons[0].parry == 0
    assert "Parry 7 becomes 10 and Block 6 becomes 9" in creature.notes


def test_a_third_edition_rate_of_fire_needs_no_snap_shot_beside_it():
    guns = "Rifle (12): 7d cr, Range 900, RoF 1/2.\nCarbine (12): 3d cr, Range 900, RoF 12*."
    rifle, carbine = read(SOLDIER + guns, THIRD).sheet.weapons
    assert (rifle.slow, carbine.has("selective")) == (2, True)
