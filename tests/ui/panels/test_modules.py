"""The optional modules' panels, by key and by mouse."""

import pytest
from PySide6.QtCore import Qt

from gmscreen.optional.mass_combat.records import battle_of
from gmscreen.ui.panels.register import PANELS

MODULES = [name for name, spec in PANELS.items() if spec.key and spec.needs != "lite"]


@pytest.fixture
def party(gm):
    gm.given("add Ada pc iq 12", "add Bo pc", "add Orc")
    gm.select("Ada")
    return gm


@pytest.fixture
def war(party):
    party.given(
        "option mass-combat on",
        "element Rifles x4 for Red ts 80 fire wt 1 tl 7",
        "element Pikes x4 for Blue ts 4 wt 1 tl 2",
        "battle pitched initiative Red day",
    )
    return party


def choose(gm, troops, *rows):
    for at in rows:
        held = Qt.KeyboardModifier.ControlModifier if at != rows[0] else Qt.KeyboardModifier.NoModifier
        gm.click(troops.viewport(), troops.visualItemRect(troops.topLevelItem(at)).center(), held)


def states(gm):
    return gm.game.run("troops").facts["elements"]


@pytest.mark.parametrize("name", MODULES)
def test_a_panel_comes_with_its_option_and_every_form_opens(party, name):
    spec = PANELS[name]
    party.press(spec.key)
    assert spec.needs in party.notice.text
    party.given(f"option {spec.needs} on")
    party.press(spec.key)
    forms = party.panel(name).forms
    for _ in forms.forms:
        party.press("PgDown")
        assert "does not fit" not in forms.view.working.toolTip()
    assert set(forms.views) == set(forms.forms)
    party.press("Esc")
    assert party.focus is party.tracker


def test_a_turn_of_battle_by_mouse(war):
    panel = war.panel("battle")
    choose(war, panel.own, 0)
    choose(war, panel.foe, 0, 1)
    assert "20:1" in panel.forms.view.answer.toolTip()
    war.fill(panel.forms.view.roll.field, "6 4")
    war.click(panel.forms.view.roll.button)
    assert [states(war)[f"Pikes {n}"] for n in (1, 2)] == ["eliminated", "pinned"]
    war.click(panel.next_phase)
    war.pick(panel.forms.view.fields["First"], "Woods")
    war.click(panel.forms.view.roll.button)
    assert states(war)["Rifles 1"] == "woods"
    war.click(panel.next_turn)
    assert panel.own.headerItem().text(0) == "Blue"
    assert panel.own.chosen == []


def test_a_turn_of_battle_by_keyboard(war):
    war.press("Shift+T", "Down", "Tab", "Down", "Down")
    war.type("4\n")
    assert states(war)["Pikes 3"] == "eliminated"
    war.type(">")
    assert battle_of(war.desk.campaign).turn == "Blue"


def test_raising_an_army_in_the_panel(party):
    party.given("option mass-combat on", "element Pikes for Blue ts 4 tl 2")
    party.press("Shift+T")
    party.type("Light horse\tRed\t2\t(3)\t2\n")
    assert list(states(party)) == ["Pikes", "Light horse 1", "Light horse 2"]
    party.turn_to("battle", "Set up")
    party.fill(party.panel("battle").forms.view.roll.field, "5\n")
    assert battle_of(party.desk.campaign).night


def test_buying(party):
    party.given("option abstract-wealth on", "option tl 9")
    panel = party.panel("wealth")
    party.click_row(panel.table, 1)
    party.fill(panel.forms.view.fields["Price"], "$1,000")
    assert "Wealth 8" in panel.forms.view.answer.toolTip()
    party.fill(panel.forms.view.roll.field, "7\n")
    assert party.show("Bo")["wealth"] == 9
    assert "60 days" in panel.table.item(1, 4).text()


def test_who_understands(party):
    party.given("option languages on")
    party.turn_to("languages", "Learn")
    view = party.panel("languages").forms.view
    party.pick(view.fields["Language"], "English")
    party.click(view.ticks["native"])
    party.click(view.roll.button)
    party.turn_to("languages", "Who?")
    view = party.panel("languages").forms.view
    party.pick(view.fields["Language"], "Dutch")
    assert view.answer.toolTip().count("Dutch: Ada 10") == 1


def test_ticking_a_niche(party):
    party.given("option niches on")
    party.press("Shift+N")
    party.type("Heart of Gold\n")
    party.click_row(party.panel("niches").table, 0)
    assert party.game.run("niches").facts["niches"] == [["Heart of Gold", "Ada 1", "had", ""]]


def test_converting_and_giving_a_gun(party):
    party.given("option survivable-guns on")
    party.press("Shift+V")
    party.type("5d+1")
    assert "3d-1(2)" in party.panel("guns").forms.view.answer.toolTip()
    party.press("PgDown")
    party.type("13\n")
    assert party.desk.chosen.sheet.weapons[0].skill == 13


def test_giving_and_rolling_a_knack(party):
    party.given("option knacks on")
    party.turn_to("knacks", "Give")
    party.click(party.panel("knacks").forms.view.roll.button)
    party.turn_to("knacks", "Roll")
    party.fill(party.panel("knacks").forms.view.roll.field, "10\n")
    assert "+2 to its reaction" in party.notice.text


def test_enter_in_a_field_gives_one_order(war):
    war.press("Shift+T", "Down", "PgDown")
    war.type("1\n")
    assert war.game.run("march Rifles2 clear").facts["left"] == 0


def test_a_default_is_looked_up_in_the_panel(party):
    party.given("option languages on")
    party.turn_to("languages", "Default")
    view = party.panel("languages").forms.view
    party.pick(view.fields["Known"], "English")
    party.pick(view.fields["Other"], "Danish")
    party.fill(view.fields["At"], "15")
    assert "Danish 9" in view.answer.toolTip()


def test_contact_and_cost_are_set_in_the_panel(war):
    panel = war.panel("battle")
    choose(war, panel.own, 0)
    choose(war, panel.foe, 0)
    war.turn_to("battle", "Orders")
    war.pick(panel.forms.view.fields["Order"], "Stand beside those on the right")
    war.click(panel.forms.view.roll.button)
    assert "engaged" in panel.foe.topLevelItem(0).text(4)
    war.turn_to("battle", "Add")
    war.fill(panel.forms.view.fields["Name"], "Pikes 1")
    war.fill(panel.forms.view.fields["Cost, for loot"], "$50k\n")
    war.given("deploy Pikes1 eliminated")
    assert war.game.run("battle end").facts["loot"] == 10_000
