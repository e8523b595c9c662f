import pytest
from msgspec.structs import replace

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.steps.house import SetHouseTable
from gmscreen.game import Game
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


def test_a_table_of_ones_own_is_kept_rolled_and_applied(tmp_path):
    game = Game(tmp_path / "own.gmscreen")
    play(game, "add Orc", 'house Trap 1d "1-5|A click // 6|Darts|hp 2, stunned"')
    game.close()
    game = Game(tmp_path / "own.gmscreen")
    assert "Darts" in game.run("roll-table trap for orc =6").text
    assert (show(game)["hp"], conditions(game)) == (8, {"stunned"})
    game.close()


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
