"""The short ways through an attack and its defense."""

import pytest


@pytest.fixture
def range_day(fight):
    fight.given(
        "weapon ada Gun 14 2d pi acc 2 range 200/900 rof 10 shots 30 rcl 2",
        "set all hp 40",
    )
    fight.select("Orc")
    return fight


def test_letters_lead_from_the_dice_to_range_and_shots_and_back(range_day):
    range_day.press("Shift+A")
    range_day.type("r10=s5=9\n")
    assert range_day.show("Ada")["shots"] == {"Gun": 25}
    assert "9 against 11" in range_day.notice.text


@pytest.mark.parametrize(
    ("typed", "label"), [("lright l", "Right leg"), ("lne", "Neck"), ("msupp", "Suppression")]
)
def test_a_list_is_searched_past_a_space_and_by_any_word(range_day, typed, label):
    range_day.press("Shift+A")
    range_day.type(typed)
    assert label.lower() in range_day.focus.currentText().lower()


def test_a_letter_ticks_retreat(fight):
    fight.given("attack ada orc punch =9")
    fight.press("Shift+D")
    fight.type("r11\n")
    assert "retreat" in fight.notice.working


def test_the_owed_row_takes_the_defense_that_its_panel_shows(fight):
    fight.given("attack ada orc punch =9")
    fight.click(fight.panel("defense").checklist.ticks["retreat"])
    row = fight.panel("owed").rows[0]
    fight.fill(row.field, "11")
    fight.click(row.roll)
    assert ("retreat" in fight.notice.working, fight.owed("Ada")) == (True, [])


def test_totals_go_on_to_the_next_defender_of_a_burst(range_day):
    range_day.desk.run("attack ada orc,goblin range 2 shots 2 =8 =8")
    range_day.desk.go_home()
    range_day.type("4\n")
    assert range_day.selected == ["Goblin"]
    range_day.type("4\n")
    assert (range_day.desk.campaign.owed, range_day.show("Orc")["hp"]) == ((), 40)


def test_the_attack_panel_comes_back_from_behind_a_table_with_the_next_turn(fight):
    fight.panel("attack")
    fight.command("hit orc 1 random")
    assert fight.window.docks["location"].showing
    fight.command("next")
    assert fight.window.docks["attack"].showing


def test_the_equals_sign_comes_back_from_a_list(range_day):
    range_day.press("Shift+A")
    range_day.type("lneck=9\n")
    assert "9 against 9" in range_day.notice.text


def test_the_owed_row_shows_the_picked_defense(fight):
    fight.given("attack ada orc punch =9")
    fight.press("Shift+D")
    fight.type("r")
    assert "Dodge 12" in fight.panel("owed").rows[0].target.text()
