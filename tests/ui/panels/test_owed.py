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


def test_the_keys_stay_with_a_player_whose_roll_leads_to_another(gm):
    gm.given("option dice table", "add Ann pc", "add Bea pc", "fright pcs")
    first = gm.desk.campaign.owed[0].subject
    gm.select(gm.desk.campaign.find(first).name)
    gm.type("o15\n")
    focused = next(row for row in gm.panel("owed").rows if row.field is gm.focus)
    assert (focused.owed.subject, focused.owed.id) == (first, gm.desk.campaign.owed[-1].id)


def test_a_partys_totals_go_to_each_in_turn(fight):
    fight.given("add Bea pc", "add Cy pc")
    fight.command("fright pcs")
    fight.press("Esc")
    fight.type("8\n7\n6\n")
    assert fight.desk.campaign.owed == ()
    assert not any(who.hp_lost for who in fight.desk.campaign.combatants)


def test_a_roll_left_from_an_earlier_turn_does_not_take_the_selection(fight):
    fight.command("fright ada")
    fight.command("next")
    fight.command("hit orc 9")
    fight.select("Orc")
    fight.type("8\n")
    assert fight.selected == ["Orc"]


def test_an_owed_purchase_leads_with_its_target(fight):
    fight.given("option abstract-wealth on", "buy ada $300 tl 3")
    row = fight.panel("owed").rows[0]
    assert row.title.text() == "Ada · purchase of $300"
    assert row.target.text().startswith("Wealth 7")
