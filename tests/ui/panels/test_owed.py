from gmscreen.ui.panels.owed import MOST_SHOWN


def test_a_roll_waits_with_its_target_and_odds(fight):
    fight.given("hit orc 5 imp vitals")
    row = fight.panel("owed").rows[0]
    assert (row.title.text(), row.target.text()) == ("Orc · knockdown", "HT 7 (16.2%) · major wound")


def test_the_buttons_roll_and_skip(fight):
    fight.given("hit orc,goblin 9 burn")
    rows = fight.panel("owed").rows
    fight.click(rows[1].skip)
    assert (fight.owed("Goblin"), fight.show("Goblin")["posture"]) == ([], "standing")
    fight.click(rows[0].roll)
    assert (fight.owed("Orc"), fight.game.last_rolls()[0][0].label) == ([], "Orc: knockdown")


def test_totals_are_typed_one_after_another(fight):
    fight.given("add Bea pc", "fright pcs")
    fight.type("o9\n10\n")
    assert (fight.desk.campaign.owed, fight.focus) == ((), fight.tracker)


def test_an_impossible_total_changes_nothing(fight):
    fight.given("hit orc 9 burn")
    fight.type("19\n")
    assert ("3 to 18" in fight.notice.text, fight.owed("Orc")) == (True, [("knockdown", 12)])


def test_delete_skips_a_roll(fight):
    fight.given("hit orc 9 burn")
    fight.press("O", "Del")
    assert (fight.owed("Orc"), len(fight.order["order"])) == ([], 3)


def test_the_switch_hands_the_npcs_dice_to_the_program_but_never_a_pcs(fight):
    panel = fight.panel("owed")
    fight.click(panel.switch.buttons["app"])
    fight.given("hit ada,orc 9 burn")
    assert (fight.owed("Ada"), fight.owed("Orc")) == ([("knockdown", 10)], [])
    fight.press("Ctrl+Z", "Ctrl+Z")
    assert panel.switch.value == "table"


def test_one_click_rolls_all_that_the_npcs_owe(fight):
    fight.given("hit all 9 burn")
    fight.drop_down(fight.panel("owed").roll_all, "Roll all")
    assert [fight.owed(name) for name in ("Ada", "Orc", "Goblin")] == [[("knockdown", 10)], [], []]


def test_the_selections_roll_is_reached_however_many_are_owed(fight):
    fight.given("add Rat x12 speed 9", "hit all 9 burn")
    fight.desk.select((2,))
    assert len(fight.desk.campaign.owed) > MOST_SHOWN
    fight.type("5\n")
    assert fight.owed("Orc") == []


def test_a_closed_panel_comes_back_for_a_new_roll(fight):
    fight.window.docks["owed"].close()
    fight.type("9b\n")
    assert fight.window.docks["owed"].isVisible()


def test_a_blow_to_oneself_waits_for_the_weapons_damage(fight):
    fight.given("crit miss orc =5 =1")
    fight.type("6 cut\n")
    assert fight.show("Orc")["hp"] == 6
