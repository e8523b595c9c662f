import pytest


def test_the_preview_shows_the_working_and_changes_nothing(fight):
    before = fight.desk.campaign
    fight.press("Ctrl+K")
    fight.type("hit 9 cut neck")
    assert (fight.notice.tone, fight.desk.campaign) == ("preview", before)
    assert "= 14 injury" in fight.notice.working
    assert "owes knockdown" in fight.notice.text


def test_who_defaults_to_the_selection(fight):
    fight.command("hp -2")
    fight.type("hp gob -3\n")
    assert (fight.show("Orc")["hp"], fight.show("Goblin")["hp"]) == (10, 7)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("pos\t", "posture "),
        ("hit go\t", "hit Goblin "),
        ("hit orc 5 vi\t", "hit orc 5 vitals "),
        ("trait orc high\t", 'trait orc "High Pain Threshold" '),
        ("hp ada,go\t", "hp ada,Goblin "),
    ],
)
def test_tab_completes(fight, typed, line):
    fight.press("Ctrl+K")
    fight.type(typed)
    assert fight.window.command_bar.text() == line


def test_an_offer_is_picked_by_arrow_or_by_click(fight):
    bar = fight.window.command_bar
    fight.type("p")
    fight.click(bar.offers.viewport(), bar.offers.visualItemRect(bar.offers.item(1)).center())
    assert bar.text() == "posture Orc "
    fight.type("cr")
    fight.press("Down", "Return", "Return")
    assert fight.show("Orc")["posture"] == "crouching"


def test_history_and_an_unsent_line_outlive_a_restart(fight, open_screen):
    fight.command("hp orc -1")
    fight.type("fp orc -2\nnote orc half a th")
    fight.quit()
    gm = open_screen()
    assert gm.window.command_bar.text() == "note orc half a th"
    gm.press("Ctrl+K", "Up", "Up", "Return")
    assert gm.show("Orc")["hp"] == 10


def test_a_refused_line_stays_to_be_corrected(fight):
    fight.command("hit troll 5")
    assert (fight.notice.tone, fight.window.command_bar.text()) == ("refused", "hit troll 5")


def test_undo_reaches_the_campaign_from_an_empty_bar(fight):
    fight.command("hp orc -4")
    fight.press("Ctrl+Z")
    assert (fight.show("Orc")["hp"], fight.notice.text) == (12, "Undone: Orc: HP 12 → 8")


def test_a_long_answer_stays_until_escape(fight):
    fight.command("help hit")
    assert fight.window.banner.text.startswith("hit WHO DAMAGE")
    fight.press("Esc")
    assert (fight.window.banner.isVisible(), fight.focus) == (False, fight.tracker)


def test_a_line_that_a_menu_begins_is_finished_by_mouse(fight):
    fight.menu("Combatant", "Alias for")
    fight.type("Shadow")
    bar = fight.window.command_bar
    fight.click(next(each for each in bar.go.associatedObjects() if each is not bar))
    assert fight.desk.chosen.alias == "Shadow"


def test_a_bare_total_answers_the_roll_in_hand(fight):
    fight.command("hit orc 7 cut")
    fight.type("9\n")
    assert fight.owed("Orc") == []


def test_page_down_scrolls_a_long_answer(fight):
    fight.given("add Militia x30")
    fight.command("show all")
    fight.press("PgDown")
    assert fight.window.banner.view.verticalScrollBar().value() > 0


def test_escape_leaves_the_buttons_at_the_top(fight):
    fight.press("Ctrl+K", "Tab", "Esc")
    assert fight.focus is fight.tracker
