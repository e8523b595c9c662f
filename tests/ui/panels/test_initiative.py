import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT, PLAIN, settle


def test_a_first_start_offers_a_sample_fight(gm):
    panel = gm.panel("initiative")
    gm.click(panel.sample)
    assert gm.order["round"] == 1
    assert len(gm.rows) == 9
    assert not panel.welcome.isVisible()
    assert gm.selected == [gm.order["turn"]]


def test_the_button_starts_the_fight_and_then_passes_the_turn(gm):
    gm.given("add Ada speed 6", "add Bea")
    panel = gm.panel("initiative")
    for expected in ("Round 1 · Ada", "Round 1 · Bea", "Round 2 · Ada"):
        gm.click(panel.next)
        assert panel.round.text().strip() == expected


def test_a_row_shows_present_values_and_conditions(fight):
    fight.given("hit orc 9 cut neck =13")
    row = fight.row("Orc")
    assert [row[key] for key in ("side", "hp", "fp", "move", "dodge", "parry", "posture")] == [
        *("Foe", "−2/12", "12/12", "3", "5", "–", "lying")
    ]
    assert row["badges"] == ["stunned", "reeling", "shock −4", "defenses −7"]


@pytest.mark.parametrize(
    ("column", "typed", "key", "value"),
    [
        ("hp", "5", "hp", 5),
        ("hp", "-3", "hp", 9),
        ("hp", "=-3", "hp", -3),
        ("fp", "-2", "fp", 10),
        ("speed", "7,25", "speed", 7.25),
        ("move", "8", "move", 8),
        ("dodge", "11", "dodge", 11),
        ("parry", "9", "parry", 9),
        ("dr", "6", "dr", 6),
    ],
)
def test_a_cell_is_edited_in_place(fight, column, typed, key, value):
    fight.double_click(fight.cell("Orc", column))
    fight.type(f"{typed}\n")
    assert fight.show("Orc")[key] == value
    assert fight.focus is fight.tracker


def test_a_cell_is_edited_by_keyboard_and_a_bad_figure_changes_nothing(fight):
    fight.press("Return")
    fight.type("<b>Grak & co\n")
    assert fight.selected == ["<b>Grak & co"]
    before = fight.desk.campaign
    fight.press("Right", "Right", "F2")
    fight.type("fast\n")
    assert (fight.notice.tone, fight.desk.campaign) == ("refused", before)


def test_posture_and_side_are_picked_from_a_list(fight):
    fight.double_click(fight.cell("Orc", "posture"))
    fight.choose("Kneeling")
    fight.double_click(fight.cell("Orc", "side"))
    fight.choose("Ally")
    assert (fight.show("Orc")["posture"], fight.show("Orc")["side"]) == ("kneeling", "ally")


def test_an_editor_survives_a_change_of_order(fight):
    fight.double_click(fight.cell("Orc", "dr"))
    fight.type("4")
    fight.given("set goblin speed 9")
    fight.type("\n")
    assert (fight.show("Orc")["dr"], fight.show("Goblin")["dr"], fight.selected) == (4, 0, ["Orc"])


def test_dragging_overrules_the_order_and_repeats_no_turn(fight):
    fight.press("Space")
    viewport, below = fight.tracker.viewport(), fight.cell("Goblin") + QPoint(0, 14)
    QTest.mousePress(viewport, LEFT, PLAIN, fight.cell("Ada"))
    QTest.mouseMove(viewport, below)
    QTest.mouseRelease(viewport, LEFT, PLAIN, below)
    assert fight.order["order"] == [row.who.name for row in fight.rows] == ["Orc", "Goblin", "Ada"]
    fight.press("Space", "Space")
    assert (fight.order["round"], fight.order["turn"]) == (2, "Orc")


def test_the_keyboard_moves_a_row(fight):
    fight.press("Alt+Down")
    assert fight.order["order"] == ["Ada", "Goblin", "Orc"]
    fight.press("Alt+Up", "Alt+Up")
    assert (fight.order["order"], fight.selected) == (["Orc", "Ada", "Goblin"], ["Orc"])


def test_a_multiple_selection_is_acted_on_in_one_step(fight):
    fight.press("Shift+Down")
    fight.type("4r\n")
    assert [fight.show(name)["hp"] for name in ("Ada", "Orc", "Goblin")] == [10, 10, 6]
    fight.press("Ctrl+Z")
    assert [fight.show(name)["hp"] for name in ("Orc", "Goblin")] == [12, 10]
    fight.press("Del")
    assert fight.order["order"] == ["Ada"]


def test_a_blow_by_mouse(fight):
    bar = fight.panel("initiative").blow_bar
    fight.pick(bar.type, "Impaling")
    fight.pick(bar.location, "Vitals")
    fight.fill(bar.field, "5")
    assert "× 3 vitals = 9 injury" in fight.notice.working
    fight.click(bar.button)
    assert fight.show("Orc")["hp"] == 3
    assert (bar.type.value, bar.location.value) == ("imp", "torso")


@pytest.mark.parametrize(
    ("typed", "hp"), [("2d+1i =7", 0), ("4 cr crit =3", 2), ("9 c a", 5), ("6(2) pi", 7)]
)
def test_the_blow_field_takes_the_words_of_hit(fight, typed, hp):
    fight.type(f"{typed}\n")
    assert fight.show("Orc")["hp"] == hp


def test_a_refused_blow_stays_to_be_corrected_and_escape_drops_it(fight):
    bar = fight.panel("initiative").blow_bar
    fight.type("9cv\n")
    assert (fight.notice.tone, bar.field.text(), fight.show("Orc")["hp"]) == ("refused", "9cv", 12)
    fight.press("Esc")
    assert (bar.field.text(), fight.focus) == ("", fight.tracker)


def test_a_letter_makes_it_a_blow_although_a_roll_is_owed(fight):
    fight.given("hit orc 9 burn")
    fight.type("4c\n")
    assert (fight.show("Orc")["hp"], fight.owed("Orc")) == (2, [("knockdown", 12)])


def test_the_selection_goes_to_one_whose_turn_begins_with_a_roll(fight):
    fight.given("mark goblin stunned")
    fight.press("Space")
    assert fight.selected == ["Orc"]
    fight.press("Space")
    fight.type("8\n")
    assert (fight.selected, fight.owed("Goblin"), fight.show("Goblin")["hp"]) == (["Goblin"], [], 10)


def test_single_keys_mark_clear_sit_out_and_heal(fight):
    fight.type("mdrunk for 2h\npkneel\n-4\n+1\ne2\ns")
    assert fight.row("Orc")["badges"] == ["sitting out", "drunk, 2 h", "defenses −2"]
    assert (fight.show("Orc")["hp"], fight.show("Orc")["fp"]) == (9, 10)
    fight.type("xdrunk\ns")
    fight.press("Shift+H")
    assert (fight.row("Orc")["badges"], fight.show("Orc")["hp"]) == ([], 12)


def test_the_context_menu_marks_and_a_badge_clears(fight):
    point = fight.cell("Orc")
    QApplication.sendEvent(
        fight.tracker.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    )
    settle()
    fight.choose("Mark", "Combat", "Stunned")
    assert fight.show("Orc")["conditions"] == ["stunned"]
    fight.double_click(QPoint(fight.tracker.painter.indent + 8, point.y() + fight.tracker.painter.line))
    fight.choose("Clear stunned")
    assert fight.show("Orc")["conditions"] == []


def test_ending_the_fight_offers_to_clear_the_foes(fight):
    panel = fight.panel("initiative")
    fight.given("hp ada -4")
    fight.click(panel.end)
    assert (fight.order["round"], len(fight.order["order"])) == (0, 3)
    fight.click(panel.clear_foes)
    assert (fight.order["order"], fight.show("Ada")["hp"], panel.offer) == (["Ada"], 6, None)


def test_the_quick_form_needs_only_a_name(gm):
    panel = gm.panel("initiative")
    gm.click(panel.add)
    gm.click(panel.form.button)
    assert (gm.notice.tone, gm.order["order"]) == ("refused", [])
    gm.type("Guard")
    gm.fill(panel.form.stats["dx"], "14")
    assert panel.form.stats["speed"].placeholderText() == "6"
    gm.pick(panel.form.side, "Ally")
    gm.pick(panel.form.mook, "Drops at 0 HP")
    gm.click(panel.form.button)
    assert (gm.show("Guard")["side"], gm.desk.chosen.mook, gm.focus) == ("ally", "zero", panel.form.name)


def test_time_passes_from_the_menu_and_the_keys(fight):
    fight.given("fp orc -5")
    fight.menu("Fight", "Everyone rests", "30 min")
    fight.type("w90s\n")
    assert (fight.show("Orc")["fp"], fight.panel("initiative").clock.text()) == (10, "Day 1, 00:31:30")


def test_the_arrows_still_select_when_large_text_hides_the_cursors_column(fight):
    fight.click(fight.tracker.viewport(), fight.cell("Orc", "side"))
    fight.press(*["Ctrl+="] * 4)
    assert fight.tracker.isColumnHidden(1)
    fight.press("Down")
    assert fight.desk.chosen.name == "Goblin"


def test_an_open_menu_takes_the_keys_from_the_tracker(fight):
    fight.double_click(fight.cell("Orc", "posture"))
    assert QApplication.focusWidget() is QApplication.activePopupWidget() is not None
    QApplication.activePopupWidget().close()


def test_clicks_in_the_margin_select_several(fight):
    for name, selected in (("Goblin", ["Orc", "Goblin"]), ("Orc", ["Goblin"])):
        fight.click(fight.tracker.viewport(), QPoint(8, fight.cell(name).y()))
        assert fight.selected == selected
    fight.menu("Combatant", "Select", "The foes")
    assert fight.selected == ["Orc", "Goblin"]


def test_the_next_to_act_is_in_view(fight):
    fight.given("add Militia x30")
    tracker = fight.tracker
    for _ in range(20):
        fight.press("Space")
        at = tracker.rows.ids.index(fight.desk.campaign.scene.fight.turn)
        assert tracker.viewport().rect().contains(tracker.visualRect(tracker.rows.index(at + 1, 0)))


def test_a_row_held_at_the_edge_keeps_the_tracker_scrolling(fight, qtbot):
    fight.given("add Militia x30")
    view, bar = fight.tracker.viewport(), fight.tracker.verticalScrollBar()
    QTest.mousePress(view, LEFT, PLAIN, fight.cell("Orc"))
    QTest.mouseMove(view, edge := QPoint(60, view.height() - 1))
    qtbot.waitUntil(lambda: bar.value() == bar.maximum())
    QTest.mouseRelease(view, LEFT, PLAIN, edge)
    assert fight.order["order"][-1] == "Orc"


def test_escape_calls_off_a_drag(fight):
    view, order = fight.tracker.viewport(), fight.order["order"]
    QTest.mousePress(view, LEFT, PLAIN, fight.cell("Orc"))
    QTest.mouseMove(view, below := fight.cell("Goblin") + QPoint(0, 8))
    fight.press("Escape")
    QTest.mouseRelease(view, LEFT, PLAIN, below)
    assert fight.order["order"] == order


def test_a_spell_shows_on_its_subject_while_it_lasts(fight):
    fight.given("cast ada Haste 14 cost 1 for 1min on orc =9")
    assert "under Haste" in fight.row("Orc")["badges"]
    fight.given("clear ada Haste")
    assert "under Haste" not in fight.row("Orc")["badges"]


def test_a_destroyed_limb_has_one_badge(fight):
    fight.given("hit orc 20 left-arm")
    assert [badge for badge in fight.row("Orc")["badges"] if "arm" in badge] == ["destroyed left arm"]
