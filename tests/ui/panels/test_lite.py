import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTableWidget, QWidget

from gmscreen.ui.panels.register import PANELS, offered


@pytest.fixture
def third(gm):
    gm.given("option edition 3", "add Ada pc dx 12", "add Orc")
    gm.select("Ada")
    return gm


def words_on(panel):
    for part in panel.findChildren(QWidget):
        if part.isVisibleTo(panel):
            yield part.toolTip()
            if isinstance(part, QLabel | QAbstractButton):
                yield part.text()
            elif isinstance(part, QComboBox):
                yield from map(part.itemText, range(part.count()))
            elif isinstance(part, QTableWidget):
                cells = (part.item(y, x) for y in range(part.rowCount()) for x in range(part.columnCount()))
                yield from (cell.text() for cell in cells if cell)


def test_settings_say_what_will_change_before_it_does(gm):
    gm.given("add Orc st 13")
    settings = gm.panel("settings")
    gm.pick(settings.picks["edition"], "3rd")
    assert "max HP 13 → 10" in settings.changes.text()
    gm.click(settings.cancel)
    assert (gm.show("Orc")["max_hp"], settings.picks["edition"].value) == (13, "4")
    gm.pick(settings.picks["edition"], "3rd")
    gm.click(settings.confirm)
    assert (gm.show("Orc")["max_hp"], settings.picks["book"].isVisible()) == (10, True)
    gm.press("Ctrl+Z")
    assert gm.show("Orc")["max_hp"] == 13


def test_panels_that_were_open_show_nothing_of_the_fourth_edition(gm):
    gm.given("sample")
    gm.select("Orc 1")
    for name in (name for name in PANELS if offered(name, gm.window.desk.campaign)):
        gm.panel(name)
    gm.given("option edition 3")
    names = [name for name in PANELS if offered(name, gm.window.desk.campaign) and name != "log"]
    assert "build" in names and gm.window.docks["location"].isHidden()
    for name in names:
        text = " ".join(words_on(gm.panel(name)))
        assert not re.search(r"\bB\d{3}\b|[Pp]iercing|Deceptive|Retreat|Slam|Skull|Hardened|Bulk", text), name
    gm.given("option edition 4")
    assert gm.window.docks["build"].isHidden() and not gm.window.docks["location"].isHidden()


def test_building_by_mouse(third):
    form = third.turn_to("build", "Weapon")
    third.pick(form.fields["From the tables"], "Saber")
    third.click(form.roll.button)
    form = third.turn_to("build", "Armor")
    for label, text in {"Piece": "Flak jacket", "PD": "2", "DR": "4", "Weight": "22"}.items():
        third.fill(form.fields[label], text)
    third.click(form.roll.button)
    ada = third.show("Ada")
    assert (ada["pd"], ada["enc"], ada["attacks"][0]["name"]) == (2, 1, "Saber")
    assert third.panel("build").table.item(0, 2).text() == "20"


def test_a_template_by_mouse(third):
    form = third.turn_to("build", "Template")
    for label, text in {"Name": "Alpha", "ST": "+2", "Traits": "Fur; Alertness 2"}.items():
        third.fill(form.fields[label], text)
    third.click(form.roll.button)
    third.click(third.turn_to("build", "Race").roll.button)
    assert (third.show("Ada")["st"], third.show("Ada")["points"]) == (12, 54)


def test_career_and_hazards_by_keyboard(third):
    third.press("Shift+C")
    third.type("3\n")
    assert third.show("Ada")["unspent"] == 3
    third.press("Shift+Z")
    third.type("20ft\n")
    assert third.window.desk.campaign.scene.clock == 7


def test_indirect_fire_by_keyboard(third):
    third.press("Shift+G")
    third.type("Hill\t14\t1000\t12\n")
    form = third.turn_to("artillery", "Fire")
    third.fill(form.roll.field, "10 6")
    third.click(form.roll.button)
    assert "100 yd short" in third.notice.text
    assert "1 shot fired" in third.panel("artillery").table.item(0, 1).text()


def test_a_blow_typed_in_the_tracker(third):
    third.select("Orc")
    third.type("3i\n")
    assert third.show("Orc")["hp"] == 4
