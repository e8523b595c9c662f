"""Names, tab order and contrast."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from gmscreen.campaign.register import OPTIONAL_RULES
from gmscreen.ui import theme
from gmscreen.ui.panels.details.panel import PAGES
from gmscreen.ui.panels.register import PANELS, offered
from tests.ui.driver import settle

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
)
GROUNDS = ("window", "base", "raised", "soft", "glow")
PAIRS = [
    *((ink, ground) for ink in ("text", "muted", "accent", "warn", "bad") for ground in GROUNDS),
    *(("text", ground) for ground in ("line", "pill", "hp", "fp", "warn_bar", "warn_soft", "bad_soft")),
    *(("on_accent", "accent"), ("warn", "warn_soft"), ("bad", "bad_soft")),
]


def luminance(code):
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(code).getRgbF()[:3])
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa(colours):
    def contrast(*names):
        dark, light = sorted(luminance(getattr(colours, name)) for name in names)
        return (light + 0.05) / (dark + 0.05)

    assert [pair for pair in PAIRS if contrast(*pair) < 4.5] == []


def pages(gm):
    """Every panel that is on offer, and each of its pages."""
    for name in (name for name in PANELS if offered(name, gm.desk.campaign)):
        panel = gm.panel(name)
        count = len(panel.forms.forms) if hasattr(panel, "forms") else len(PAGES) if name == "details" else 1
        for at in range(count):
            yield f"{name} {at}", panel
            if count > 1:
                gm.desk.summoned.emit(name, "")
                gm.press("PgDown")
        gm.window.docks[name].setHidden(PANELS[name].closed)
        settle()


def controls(panel):
    inner = (QComboBox, QAbstractSpinBox)
    return [
        each
        for each in panel.findChildren(QWidget)
        if isinstance(each, CONTROLS)
        and each.isVisible()
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parent(), inner)
    ]


def backward_steps(panel):
    """Tab goes on to the right or down, or up only to a further column."""
    stops, at = [], panel.nextInFocusChain()
    mine = {
        each
        for each in controls(panel)
        if each.isEnabled()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not each.visibleRegion().isEmpty()
    }
    while at is not panel:
        stops += [at] * (at in mine)
        at = at.nextInFocusChain()
    boxes = [each.rect().translated(each.mapTo(panel, QPoint())) for each in stops]
    for at, (this, following) in enumerate(pairwise(boxes)):
        if following.left() <= this.left() and following.top() < this.center().y():
            yield tuple(each.accessibleName() or each.text() for each in stops[at : at + 2])


@pytest.mark.parametrize("edition", [4, 3])
def test_every_control_has_a_name_and_a_place_in_the_tab_order(gm, edition):
    switches = (
        name for name, spec in OPTIONAL_RULES.items() if edition in spec.editions and not spec.built_in
    )
    gm.given(f"option edition {edition}", "option dice table", *(f"option {name} on" for name in switches))
    gm.given(
        "sample", "weapon orc1 Gun 12 2d pi range 100/1000 rof 3", "hit orc1 12 cut", "attack tamsin orc2 =9"
    )
    gm.select("Orc 1")
    nameless, backward = [], []
    for title, panel in pages(gm):
        named = (
            QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name) or each.accessibleName()
            for each in controls(panel)
        )
        nameless += [(title, each) for each, name in zip(controls(panel), named, strict=True) if not name]
        backward += [(title, *step) for step in backward_steps(panel)]
    assert not nameless
    assert not backward, "\n".join(map(str, backward))


def test_a_checklist_is_one_stop_and_takes_arrows_and_letters(fight):
    fight.given("weapon ada Sword 12 sw cut")
    fight.press("Shift+A")
    panel = fight.panel("attack")
    (checklist,) = panel.checklists.values()
    stops = []
    while panel.roll.field not in stops and len(stops) < 30:
        fight.press("Tab")
        stops.append(fight.focus)
    assert all(map(panel.isAncestorOf, stops))
    assert sum(map(checklist.isAncestorOf, stops)) == 1
    checklist.parts[0].setFocus()
    for _ in checklist.factors:
        if not fight.focus.text().startswith("Dark"):
            fight.type("d")
    fight.press("Right", "Right")
    assert checklist.ticked() == (("darkness", 3),)


def test_large_text_folds_rows_in_place_of_scrolling(fight):
    fight.press(*["Ctrl+="] * 4)
    for name in (
        "reaction",
        "critical",
        "fright",
        "rolls",
        "defense",
        "recovery",
        "spells",
        "feats",
    ):
        fight.panel(name)
        settle()
        assert fight.window.docks[name].widget().horizontalScrollBar().maximum() == 0, name
