"""Building characters, the campaign between adventures, and changing edition."""

import re
from fractions import Fraction

import pytest

from gmscreen.campaign.steps.house import SetHouseTable
from gmscreen.importers.statblock import Block
from gmscreen.reference.library import library
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.tables import HouseTable
from gmscreen.rules.third import index, points
from tests.support import conditions, loaded_by, play, show, state


@pytest.fixture
def orc(lite):
    play(lite, "add Orc pc")
    return lite


def test_attribute_costs():
    costs = [-80, -70, -60, -50, -40, -30, -20, -15, -10, 0, 10, 20, 30, 45, 60, 80, 100, 125, 150, 175]
    assert [points.attribute_cost(level) for level in range(1, 21)] == costs


@pytest.mark.parametrize(
    ("kind", "difficulty", "lowest", "costs"),
    [
        ("physical", "easy", -1, "1/2 1 2 4 8 16 24"),
        ("physical", "average", -2, "1/2 1 2 4 8 16 24 32"),
        ("physical", "hard", -3, "1/2 1 2 4 8 16 24 32 40"),
        ("mental", "easy", -1, "1/2 1 2 4 6 8 10"),
        ("mental", "average", -2, "1/2 1 2 4 6 8 10 12"),
        ("mental", "hard", -3, "1/2 1 2 4 6 8 10 12 14"),
        ("mental", "very hard", -4, "1/2 1 2 4 8 12 16 20 24 28"),
    ],
)
def test_skill_costs(kind, difficulty, lowest, costs):
    expected = [0, *map(Fraction, costs.split())]
    assert [points.skill_cost(kind, difficulty, lowest - 1 + at) for at in range(len(expected))] == expected


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("set orc st 14 dx 8", 30),
        ("skill orc Stealth 9", 1),
        ("skill orc Guns 12", 2),
        ("trait orc Voice; skill orc Diplomacy 12", 14),
        ("trait orc Toughness 2", 25),
        ("trait orc Weak Will 2", -16),
        ("trait orc Wealthy; status orc 2", 25),
        ("status orc -2", -10),
        ('priced orc "Code of Honor" -10', -10),
        ("trait orc Code of Honor", 0),
        ("reputation orc 3 brave among sailors small sometimes", 2),
        ("tie orc ally Bob worth 5 roll 6", 3),
        ("tie orc enemy Bob worth 20 roll 15", -60),
        ("tie orc duty Army roll 12", -10),
    ],
)
def test_point_totals(orc, line, total):
    assert play(orc, line, "points orc")["points"] == total


def test_a_template_modifies_what_was_bought(orc):
    play(
        orc,
        "set orc dx 13; skill orc Stealth 13",
        'template Alpha dx +2 with "Alertness 1, Extra Hit Points 3" cost 35; race orc alpha',
    )
    assert (
        state(orc, like := {"dx": 15, "max_hp": 13, "per": 11, "skills": {"Stealth": 15}, "points": 67})
        == like
    )
    play(orc, "race orc alpha off")
    assert state(orc, like := {"dx": 13, "max_hp": 10, "traits": [], "points": 32}) == like
    assert play(orc, 'template Beta st +2 iq -1 with "Fur"')["points"] == 14
    with pytest.raises(Refusal, match="no price for Wings"):
        play(orc, 'template Gamma with "Wings"')


def test_weapons_from_the_tables_follow_skill_and_add_weight(orc):
    play(orc, "arm orc machete; add Joe")
    assert play(orc, "attack orc joe =16")["target"] == 4
    assert play(orc, "skill orc Shortsword 14; attack orc joe =16")["target"] == 13
    play(orc, "wear orc Vest pd 2 dr 4 18lb; wear orc Helmet pd 1 2lb; trait orc Toughness 1")
    assert state(orc, like := {"pd": 2, "dr": 5, "enc": 1, "parry": 7}) == like
    play(orc, "wear orc vest off; arm orc machete off")
    assert state(orc, like := {"pd": 0, "dr": 1, "enc": 0, "attacks": []}) == like


@pytest.mark.parametrize(
    ("setup", "what", "cost", "like"),
    [
        ("", "st", 20, {"st": 11}),
        ("set orc dx 13; skill orc Stealth 12", "dx", 30, {"skills": {"Stealth": 13}}),
        ("skill orc Stealth 11", "stealth", 4, {"skills": {"Stealth": 12}}),
        ("", "stealth", 0.5, {"skills": {"Stealth": 8}}),
        ("", "combat reflexes", 15, {"dodge": 6}),
        ("trait orc Alertness 1", "alertness", 5, {"per": 12}),
        ("trait orc One Eye", "one eye", 15, {"traits": []}),
        ("trait orc Comfortable", "wealthy", 10, {"traits": ["Wealthy"]}),
    ],
)
def test_improvement(orc, setup, what, cost, like):
    play(orc, "award orc 30", setup, f"improve orc {what}")
    assert state(orc, like := like | {"unspent": 30 - cost}) == like


def test_improvement_needs_the_points(orc):
    with pytest.raises(Refusal, match="costs 20, and Orc has 0"):
        play(orc, "improve orc ht")


@pytest.mark.parametrize(("wealth", "money"), [("Poor", 310), ("Very Wealthy", 620), ("Filthy Rich", 3100)])
def test_a_job(orc, wealth, money):
    play(
        orc, f"trait orc {wealth}; job orc Clerk roll iq-1 pay $100; payday orc x4; answer orc =15 =3 =18 =9"
    )
    assert show(orc)["money"] == money


@pytest.mark.parametrize(
    ("line", "starting"),
    [
        ("trait orc Poor", 300),
        ("trait orc Multimillionaire 1", 1_500_000),
        ("option book ths", 30_000),
        ("trait orc Dead Broke", 0),
    ],
)
def test_starting_wealth(orc, line, starting):
    assert play(orc, line, "means orc")["starting"] == starting


def test_who_appears(orc):
    play(
        orc,
        "tie orc ally Bob roll 12; tie orc enemy Eve; tie orc secret Spy; reputation orc 1 brave sometimes",
    )
    assert play(orc, "adventure =12 =10 =6")["appearing"] == ["Ally (Bob)", "Secret (Spy)"]


@pytest.mark.parametrize("book", ["wwii", "ths"])
def test_the_index_is_whole(book):
    for entry in index.each_once(index.traits(book)):
        assert (
            sum((entry.cost is not None, entry.per_level is not None, bool(entry.costs), bool(entry.varies)))
            == 1
        )
    assert {stat for each in index.skills(book).values() for stat, _ in each.defaults} <= {
        "st",
        "dx",
        "iq",
        "ht",
        "will",
    }


@pytest.mark.parametrize("book", ["wwii", "ths"])
def test_no_topic_cites_the_fourth_edition(lite, book):
    play(lite, "option book ths" * (book == "ths"))
    for topic in library(lite.campaign).values():
        text = " ".join((topic.page, topic.note, *(cell for row in topic.rows for cell in row)))
        assert re.fullmatch(r"[WT]\d{3}", topic.page)
        assert not re.search(r"\b(B|MA|PY)\d{2,3}\b|Basic Lift|\bpi\b|@", text), topic.id
    assert "Physical/Average" in lite.run("find stealth").text


@pytest.mark.parametrize(
    "line",
    [
        "crit miss",
        "location",
        "cast orc Sleep 12",
        "far 3mi",
        "option martial-arts on",
        "set orc db 2",
        "surgery orc 12",
    ],
)
def test_what_the_books_lack_is_refused(orc, line):
    with pytest.raises(Refusal, match="3rd edition"):
        play(orc, line)


def test_a_stat_block_comes_in_as_it_is(lite):
    rules = lite.campaign.rules
    block = "Marsh Cat\nST: 14 Move/Dodge: 9/7\nDX: 14 PD/DR: 1/2\nIQ: 4 Damage: 1d-1 cut\nHT: 13/16"
    sheet = Block(rules, block).creature().sheet
    now = rules.statistics(Character(sheet=sheet))
    assert (now.max_hp, now.max_fp, now.move, now.dodge, now.per, sheet.pd, sheet.dr) == (
        16,
        14,
        9,
        7,
        14,
        1,
        2,
    )
    block = (
        "Sergeant\nST 11, DX 12, IQ 10, HT 12.\nSpeed 6, Move 5.\nDodge 6, Parry 7.\nPD 2, DR 3.\n"
        "Advantages: Combat Reflexes; Strong Will +2; "
        "Toughness (DR 1); Charisma +1.\nDisadvantages: Status -1.\n"
        "Weapons: Rifle-14, 7d+1 cr, SS 14, Acc 11, 1/2D 1,000, Max 4,200, RoF 1/2, Rcl -3, Malf crit."
    )
    who = Character(sheet=Block(rules, block).creature().sheet)
    now, rifle = rules.statistics(who), who.sheet.weapons[0]
    assert (now.move, now.dodge, now.parry, now.will, rules.exposure(who, "torso", "cr").dr) == (
        5,
        6,
        7,
        12,
        3,
    )
    assert (rifle.ss, rifle.acc, rifle.slow, rifle.rcl, rifle.max_range) == (14, 11, 2, 3, 4200)
    assert ([each.value for each in rules.bearing(who, None)], rules.impressions(who)) == ([1, -1], ())


def test_a_fourth_edition_block_is_converted(lite, tmp_path):
    (tmp_path / "x.txt").write_text(
        "Orc\nST 13 DX 11 IQ 9 HT 12\nHP 13 Will 11 Per 9 FP 12\nSpeed 5.75 Move 5 Dodge 9"
    )
    play(lite, f"import {tmp_path / 'x.txt'}")
    assert state(lite, like := {"max_hp": 12, "max_fp": 13, "dodge": 6, "will": 11}) == like


def test_the_roster_goes_out_and_comes_back(lite, tmp_path):
    play(
        lite,
        (
            "add Orc pd 2 dr 3; trait orc Toughness 1; "
            "weapon orc MG 14 7d cr ss 12 range 9/99 rof 8 rcl -2 malf crit"
        ),
    )
    before = show(lite)
    play(lite, f"export-roster {tmp_path / 'r.csv'}; remove orc; import {tmp_path / 'r.csv'}")
    assert show(lite) | {"notes": ""} == before


def test_changing_edition_says_what_changes_and_can_be_undone(game):
    play(game, "option martial-arts on; add Orc st 13 ht 11 parry 10 db 2; add Elf speed 6 enc 2; hp orc -4")
    before = game.campaign
    text = game.run("option edition 3").text
    assert all(
        each in text
        for each in (
            "max HP 13 → 11",
            "Parry 10 → 7",
            "no rule: DB",
            "Martial Arts is switched off",
            "now Orc and Elf",
        )
    )
    assert state(game, like := {"hp": 7, "max_fp": 13}) == like
    play(game, "option edition 4")
    assert {who.id: who.sheet for who in game.campaign.combatants} == {
        who.id: who.sheet for who in before.combatants
    }
    play(game, "undo; undo")
    assert game.campaign == before


def test_owed_rolls_hold_up_a_change_of_edition(game):
    with pytest.raises(Refusal, match="owed"):
        play(game, "add Orc pc; hit orc 8; option edition 3")


def test_a_house_table_belongs_to_its_edition(game):
    game.do(SetHouseTable(HouseTable("strength", "Damage table", (("1", "9d", "9d"),))))
    assert play(game, "st 5")["thrust"] == "9d"
    assert play(game, "option edition 3; st 5")["thrust"] == "1d-5"
    assert play(game, "option edition 4; st 5")["thrust"] == "9d"


def test_it_all_reopens(tmp_path, opened):
    game = opened(tmp_path / "a.gmscreen")
    play(
        game,
        (
            "option edition 3; add Orc pc; template Alpha st +1; "
            "race orc alpha; mission Hill gunner 12 range 900"
        ),
    )
    play(game, "job orc Cook roll iq pay 5; payday orc; arm orc knife; wear orc Vest dr 1")
    kept = game.campaign
    game.close()
    assert opened(tmp_path / "a.gmscreen").campaign == kept


def test_a_fourth_edition_campaign_loads_none_of_it():
    loaded = loaded_by("sample", "hit orc1 9", "next", "find climbing", "show all", "wait 1day")
    assert [name for name in loaded if ".third" in name or ".lite" in name] == []


PASTED = """Corporal Vane (47 points)
ST 11 [10]; DX 12 [20]; IQ 11 [10]; HT 10 [0].
Advantages: Toughness (DR 1) [10]; Reputation +1 (sappers) [2].
Disadvantages: Social Stigma (Convict) [-5]; Secret Shame [-5].
Quirks: Whistles. [-1]
Weapons: Hatchet: 1d+1 cut, 1d-1 cr; Revolver: 2d cr, SS 10, Acc 2, 1/2D 120, Max 1,500, RoF 3~, Shots 6
Skills: Guns (Pistol)-13 [1]; Hatchet-11 [1].
Languages: Welsh (native)-12 [1]; French-11 [2]."""


def test_a_pasted_sheet_keeps_its_costs_languages_and_weapons(lite, tmp_path):
    (tmp_path / "vane.txt").write_text(PASTED)
    facts = play(lite, "import vane.txt; add Clerk; show corporal")
    assert facts["points"] == 47
    assert facts["dr"] == 1
    assert [each.skill for each in lite.campaign.find(1).sheet.weapons] == [11, 11, 13]
    assert play(lite, "react clerk to corporal =10")["total"] == 10 + 1 - 1
    play(lite, 'improve corporal "Guns (Pistol)" force')
    assert [each.skill for each in lite.campaign.find(1).sheet.weapons] == [11, 11, 14]


def test_a_change_of_edition_does_not_raise_the_dying(game):
    play(game, "add Orc; hp orc -6; mark orc mortally wounded; option edition 3")
    assert "unconscious" in conditions(game)
