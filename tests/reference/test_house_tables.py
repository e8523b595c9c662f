import pytest
from msgspec.structs import replace

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.steps.house import SetHouseTable
from gmscreen.reference.library import library
from gmscreen.rules.base import Refusal
from gmscreen.rules.house import read_span
from gmscreen.rules.tables import OWN, HouseTable
from tests.support import conditions, play, show

EDITABLE = [topic for topic in library(Campaign()).values() if topic.form]


@pytest.mark.parametrize("topic", EDITABLE, ids=[topic.id for topic in EDITABLE])
def test_saving_a_book_table_unedited_changes_no_row(game, topic):
    game.do(SetHouseTable(HouseTable(topic.id, topic.title, topic.form[1:])))
    housed = library(game.campaign)[topic.id]
    assert housed.housed
    assert [row[1:] for row in housed.rows] == [row[1:] for row in topic.rows]


def test_the_rules_read_the_house_version_until_it_is_reset(game):
    play(game, "add Orc", "posture orc kneeling", 'house Postures "Kneeling|-2|-5|-2"')
    assert play(game, "defend orc dodge =3")["target"] == 3
    assert play(game, "house-reset postures", "defend orc dodge =3")["target"] == 6


def test_a_table_of_ones_own_is_kept_rolled_and_applied(tmp_path, opened):
    game = opened(tmp_path / "own.gmscreen")
    play(game, "add Orc", 'house Trap 1d "1-5|A click // 6|Darts|hp 2, stunned"')
    game.close()
    game = opened(tmp_path / "own.gmscreen")
    assert "Darts" in game.run("roll-table trap for orc =6").text
    assert (show(game)["hp"], conditions(game)) == (8, {"stunned"})


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('1d "1-2 A // 4-6 B"', "Row 2: nothing has 3"),
        ('1d "1-4 A // 4-6 B"', "Row 2: 4 is also in row 1"),
        ('2d "2-6 A // 7-11 B"', "Row 2: nothing has 12"),
        ('1d "1-6 A // 7 B"', "Row 2: 1d cannot roll 7"),
        ('1d "1-3 A // 4-9 B"', "Row 2: 1d rolls only 1 to 6"),
        ('2x "1-6 A"', "2x"),
        ('1d "3-1 A // 4-6 B"', "Row 1: .* runs backwards"),
        ('1d "1-5|A // 6|B|hp lots"', "Row 2"),
        ('"2-5 A // 6-8 B"', "which dice"),
    ],
)
def test_a_fault_is_named_by_row_and_changes_nothing(game, line, fault):
    with pytest.raises(Refusal, match=fault):
        game.run(f"house Weather {line}")
    assert game.campaign.house == ()


def test_a_stored_table_that_is_broken_stops_nothing():
    broken = (
        HouseTable("hit", "Critical hit", (("x", "y"),)),
        HouseTable(f"{OWN}w", "W", (("1", "A"),), "1d"),
    )
    campaign = replace(Campaign(), house=broken)
    topics = library(campaign)
    assert topics["hit"].rows == library(Campaign())["hit"].rows
    assert "nothing has 2 to 6" in topics[f"{OWN}w"].note


def test_a_house_multiplier_changes_the_wound(game):
    play(game, "add Orc hp 40", 'house "Wounding multipliers" "Torso|1|2.5"', "hit orc 4 cut")
    assert show(game)["hp"] == 30


@pytest.mark.parametrize(
    ("text", "span"), [("7.00", (7, 7)), ("7,00", (7, 7)), ("96-00", (96, 100)), ("99,00", (99, 100))]
)
def test_decimal_places_are_not_the_00_of_percentile_dice(text, span):
    assert read_span(text) == span


def edit_wounding(game, **changes):
    """Save the whole table as the editor does, with `changes` by row and then by type."""
    topic = library(game.campaign)["wounding"]
    rows = tuple(
        tuple(changes.get(row[0], {}).get(kind, cell) for kind, cell in zip(topic.headings, row, strict=True))
        for row in topic.form[1:]
    )
    game.do(SetHouseTable(HouseTable(topic.id, topic.title, rows)))
    assert library(game.campaign)["wounding"].rows == rows


@pytest.mark.parametrize(
    ("trait", "blow", "injury"),
    [
        ("Fit", "cut", 12),
        ("Fit", "cut arm", 6),
        ("Fit", "cut face", 6),
        ("Fit", "cut neck", 8),
        ("Fit", "tox", 8),
        ("Fit", "tox skull", 4),
        ("Homogenous", "cut", 6),
        ("Unliving", "cut", 6),
        ("Unliving", "cut neck", 8),
        ("Unliving", "imp neck", 4),
    ],
)
def test_a_multiplier_left_as_it_was_does_not_follow_the_torso(game, trait, blow, injury):
    edit_wounding(game, Torso={"cut": "3", "tox": "2", "imp": "3"})
    assert play(game, f"add Orc hp 40; trait orc {trait}; hit orc 4 {blow}")["injury"] == injury


def test_a_multiplier_that_is_not_given_follows_the_torso(game):
    assert (
        play(game, 'add Orc hp 40; house "Wounding multipliers" "Torso|1|3"; hit orc 4 cut arm')["injury"]
        == 12
    )


def test_a_multiplier_is_shown_as_it_is_used(game):
    edit_wounding(game, Skull={"tox": "13/2"})
    assert play(game, "add Orc hp 40; hit orc 4 tox skull")["injury"] == 26


@pytest.mark.parametrize(("before", "after"), [("on", "off"), ("off", "on")])
def test_a_house_wounding_table_outlasts_a_switch_of_martial_arts(game, before, after):
    game.run(f"option martial-arts {before}")
    edit_wounding(game, Vitals={"imp": "5"})
    assert play(game, f"option martial-arts {after}; add Orc hp 40; hit orc 4 imp vitals")["injury"] == 20


@pytest.mark.parametrize("name", ["melee", "defense"])
def test_house_modifiers_outlast_martial_arts(game, name):
    game.run("option martial-arts on")
    topic = library(game.campaign)[f"{name}-modifiers"]
    game.do(SetHouseTable(HouseTable(topic.id, topic.title, (*topic.form[1:], ("Drunk", "-3")))))
    game.run("option martial-arts off")
    assert [each.value for each in game.campaign.rules.checklists[name] if each.word == "drunk"] == [-3]
