"""The Reaction, Critical, Fright, Hit location and Rolls panels."""

import pytest
from PySide6.QtCore import QPointF

from tests.ui.driver import lit


def test_a_reaction_lights_its_band_and_the_odds_follow_the_modifier(gm):
    panel = gm.panel("reaction")
    gm.type("r-3\t11\n")
    assert lit(panel.table)[:2] == ["7–9", "Poor"]
    assert lit(panel.table)[3] == "36.6%"
    gm.press("Ctrl+Z")
    assert lit(panel.table) is None


def test_influence_uses_the_sheets_of_speaker_and_listener(fight):
    fight.given("skill ada Intimidation 13", "trait orc Fearlessness 2")
    panel = fight.panel("reaction")
    fight.pick(panel.skill, "Intimidation")
    fight.pick(panel.speaker, "Ada")
    fight.pick(panel.listener, "Orc")
    fight.fill(panel.influence.field, "11 10")
    fight.click(panel.influence.button)
    assert lit(panel.table)[1] == "Very bad"  # a tie, thanks to Fearlessness


def test_influence_by_keyboard_with_bare_numbers(gm):
    gm.type("i")
    gm.press("Down")
    gm.type("\t14\t10\t9 12\n")
    assert lit(gm.panel("reaction").table)[1] == "Good"


def test_a_critical_hit_is_applied_to_the_blow(fight):
    panel = fight.panel("critical")
    fight.type("c3\n")
    assert lit(panel.table) == ["3", "Damage × 3."]
    fight.type("\n4r\n")
    assert (fight.show("Orc")["hp"], fight.desk.blow.critical) == (2, False)


def test_a_head_blow_aims_at_the_face(fight):
    panel = fight.panel("critical")
    fight.click(panel.which.buttons["head"])
    fight.click_row(panel.table, 0)
    fight.click(panel.apply)
    fight.type("1dr\n")
    assert (fight.show("Orc")["hp"], fight.owed("Orc")) == (6, [("knockdown", 12)])


def test_a_critical_miss_is_rerolled_for_a_sturdy_weapon_and_lands_once(fight):
    panel = fight.panel("critical")
    fight.click(panel.which.buttons["miss"])
    fight.pick(panel.asked["miss"].picks["Weapon"], "Sturdy weapon")
    fight.fill(panel.roll.field, "4 13\n")
    assert (lit(panel.table)[0], fight.show("Orc")["conditions"]) == ("9–11", [])
    fight.click(panel.apply)
    assert (fight.show("Orc")["conditions"], panel.apply.isEnabled()) == (["disarmed"], False)


def test_hitting_oneself_takes_the_weapons_damage(fight):
    panel = fight.panel("critical")
    fight.type("c")
    fight.press("Down", "Down")
    fight.type("6\n")
    fight.fill(panel.damage, "8 cut\n")
    assert fight.show("Orc")["hp"] == 9


def test_a_typed_roll_brings_its_table_forward(gm):
    gm.command("crit spell =13")
    dock = gm.window.docks["critical"]
    assert (dock.showing, dock.panel.which.value, lit(dock.panel.table)[0]) == (True, "spell", "13")


def test_the_fright_checklist_and_the_rule_of_14(fight):
    panel = fight.panel("fright")
    fight.click(panel.checklist.ticks["combat"])
    assert "= 15, held to 13 by the Rule of 14" in panel.targets.text()
    fight.pick(panel.checklist.sizes["monster"], "−6")
    for word in ("touched", "distant"):  # the second unticks the first
        fight.click(panel.checklist.ticks[word])
    fight.fill(panel.roll.field, "12 12 3 2\n")
    assert (lit(panel.table)[0], fight.show("Orc")["fp"]) == ("14–15", 9)


def test_real_dice_for_a_fright_check_leave_the_table_to_real_dice(fight):
    fight.type("t\t14\n")
    assert fight.owed("Orc") == [("fright-table", None)]
    fight.type("9\n")
    assert (lit(fight.panel("fright").table)[0], "quirk" in fight.show("Orc")["notes"]) == ("13", True)


def test_the_partys_fright_checks_wait_unless_the_gm_asks(fight):
    panel = fight.panel("fright")
    fight.click(panel.victims.buttons["party"])
    fight.click(panel.roll.button)
    assert (fight.owed("Ada"), fight.owed("Orc")) == ([("fright", 12)], [])
    fight.press("Ctrl+Z")
    fight.click(panel.secret)
    fight.click(panel.roll.button)
    assert fight.game.last_rolls()[0][0].label == "Ada: fright"


@pytest.mark.parametrize(
    ("x", "y", "location"),
    [
        (0, 8, "skull"),
        (0, 36, "face"),
        (-7, 24, "right eye"),
        (0, 49, "neck"),
        (0, 79, "vitals"),
        (0, 108, "torso"),
        (0, 130, "groin"),
        (36, 85, "left arm"),
        (-54, 137, "right hand"),
        (-14, 170, "right leg"),
        (15, 244, "left foot"),
    ],
)
def test_a_click_on_the_figure_aims_the_blow(fight, x, y, location):
    figure = fight.panel("location").figure
    fight.click(figure, figure.placement().map(QPointF(x, y)).toPoint())
    fight.type("3i\n")
    assert f"injury to the {location}" in fight.game.recent[-1].entries[0].text


@pytest.mark.parametrize("keys", ["", "Ctrl+K"])
def test_a_click_replaces_a_location_already_typed(fight, keys):
    if keys:
        fight.press(keys)
    fight.type(f"{'hit ' * bool(keys)}5 cut left-leg")
    fight.click_row(fight.panel("location").table, 10)
    fight.type("\n")
    assert fight.show("Orc")["hp"] == 6  # the neck


def test_the_location_table_is_the_selected_combatants(fight):
    fight.given("armor orc 5 skull cut", "set orc db 2", "hit goblin 1 cut")
    table = fight.panel("location").table
    rows = {table.item(at, 2).text(): [table.item(at, c).text() for c in (3, 4, 5)] for at in range(13)}
    assert rows["Skull"] == ["−7", "7", "×4, knockdown −10"]
    assert rows["Left arm"] == ["−4", "2", "×1.5, 7 cripples"]


def test_a_rolled_location_is_lit_and_aimed_at(fight):
    fight.type("l15 5\n")
    assert (lit(fight.panel("location").table)[1], fight.desk.blow.location) == ("Hand", "left hand")
    assert fight.focus is fight.panel("initiative").blow_bar.field


def test_the_rolls_panel_shows_exact_odds_and_rolls(fight):
    panel = fight.panel("rolls")
    fight.type("kht\t-2")
    assert "HT 12 − 2 = 10 (50.0%)" in panel.odds[panel.check].text()
    fight.fill(panel.check.field, "11\n")
    assert "11 against 10, failure by 1" in fight.notice.text

    fight.pick(panel.first, "Orc HT")
    fight.click(panel.kind.buttons["regular"])
    assert "74.1%" in panel.odds[panel.contest].text()
    fight.fill(panel.contest.field, "12 11\n")
    assert "Orc wins" in fight.notice.text

    fight.pick(panel.dice, "2d+1")
    fight.fill(panel.free.field, "12\n")
    assert (fight.notice.text, "or more 2.8%" in fight.notice.working) == ("2d+1: 13", True)
