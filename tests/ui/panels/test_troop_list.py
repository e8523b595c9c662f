from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip


def test_an_elements_tooltip_gives_its_present_state(gm):
    gm.given(
        "option mass-combat on",
        "element Rifles x2 for Red ts 80 fire wt 1 tl 7",
        "element Pikes for Blue ts 4 tl 2",
        "battle pitched initiative Red day",
    )
    troops = gm.panel("battle").own
    gm.given("march Rifles2 woods")
    for at, in_the_woods in enumerate((False, True)):
        point = troops.visualItemRect(troops.topLevelItem(at)).center()
        QApplication.sendEvent(
            troops.viewport(), QHelpEvent(QHelpEvent.Type.ToolTip, point, troops.mapToGlobal(point))
        )
        assert "80" in QToolTip.text()
        assert ("woods" in QToolTip.text()) == in_the_woods
    QToolTip.hideText()
