import subprocess
import sys

from gmscreen.ui import app
from gmscreen.ui.window import Window
from tests.ui.driver import GM

LOAD = """
import builtins, sys
before = builtins.compile, builtins.__import__
import gmscreen.ui
from PySide6.QtCore import QObject
print((builtins.compile, builtins.__import__) == before)
print("pyside_type_init" in vars(sys.modules["shibokensupport.signature.parser"]))
try:
    QObject().setObjectName(3)
except TypeError as error:
    print("setObjectName(int)" in str(error))
"""


def test_qt_loads_without_its_signatures_and_still_explains_a_wrong_argument():
    assert subprocess.check_output([sys.executable, "-c", LOAD], text=True).split() == [
        "True",
        "False",
        "True",
    ]


def test_keys_work_before_the_other_panels_are_built(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(app, "carry_on_after_faults", lambda desk: None)
    with monkeypatch.context() as patch:
        patch.setattr(Window, "_fill_next", lambda window: None)
        gm = GM(window := app.build_window(str(tmp_path / "test.gmscreen")))
        window.activateWindow()
        qtbot.waitUntil(lambda: window.painted and window.isActiveWindow())
    gm.given("add Orc hp 12")
    gm.type(" 5\n")
    assert (gm.show("Orc")["hp"], window.docks["log"].showing) == (7, False)
    window._fill_next()
    qtbot.waitUntil(lambda: window.filled)
    assert "Orc" in window.docks["log"].panel.view.toPlainText()
    gm.quit()
