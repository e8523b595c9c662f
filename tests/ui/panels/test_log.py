def logged(gm):
    return gm.panel("log").view.toPlainText()


def test_the_log_shows_the_working_and_follows_undo_and_redo(fight):
    before = logged(fight)
    fight.type("9cn\n")
    after = logged(fight)
    assert "9 cut − DR 2 = 7, × 2 neck = 14 injury" in after
    fight.press("Ctrl+Z")
    assert logged(fight) == before
    fight.press("Ctrl+Shift+Z")
    assert logged(fight) == after


def test_a_search_reaches_steps_that_have_scrolled_away(fight):
    fight.given("hit goblin 1 cut left-hand", *["next"] * 70)
    fight.press("Ctrl+F")
    fight.type("LEFT goblin")
    assert "left hand" in logged(fight)
    assert "to act" not in logged(fight)
    fight.press("Esc")
    assert "to act" in logged(fight)


def test_the_last_result_of_a_search_looks_in_the_log(fight):
    fight.type("/goblin")
    fight.press("Up", "Return")
    assert fight.panel("log").search.text() == "goblin"
    assert "Added Orc" not in logged(fight)


def test_scrolling_to_the_top_brings_earlier_steps(open_screen):
    gm = open_screen()
    gm.given("add Ada", "start", *["next"] * 40)
    gm.quit()
    gm = open_screen()
    assert "Added Ada" not in logged(gm)
    gm.press("Ctrl+F", *["PgUp"] * 20)
    assert "Added Ada" in logged(gm)


def test_a_retyped_roll_takes_its_consequences_with_it(fight):
    fight.type("9b\n17\n")
    assert "unconscious" in fight.show("Orc")["conditions"]
    fight.press("Ctrl+T")
    fight.type("7\n")
    assert (fight.show("Orc")["conditions"], fight.show("Orc")["posture"]) == ([], "standing")
    assert fight.focus is fight.tracker


def test_any_of_a_steps_rolls_can_be_picked_and_rerolled(fight):
    fight.given("hit orc 2d cut random =9 =12")
    panel = fight.panel("log")
    fight.pick(panel.rolls, "Orc: location, 9")
    fight.click(panel.reroll)
    location, *_, damage = fight.game.last_rolls()[0]
    assert (location.typed, damage.faces) == (False, 12)


def test_markup_in_a_name_stays_text(fight):
    fight.given('add "<b>Bold</b> &amp; co"')
    assert "Added <b>Bold</b> &amp; co" in logged(fight)
