"""The keys and menus of Linux, Windows and macOS, by simulation."""

import pytest
from PySide6.QtGui import QAction, QKeySequence

from gmscreen.ui import actions

# What each system keeps for itself, in Qt's names: on macOS Ctrl is Command, and Meta is Control.
RESERVED = {
    "linux": "Alt+F4 Alt+Tab Ctrl+Alt+T Ctrl+Alt+Del",
    "win32": "Alt+F4 Alt+Tab Alt+Space Ctrl+Esc Ctrl+Shift+Esc F10",
    "darwin": "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+W Ctrl+Tab Ctrl+Space Ctrl+` Ctrl+? Ctrl+Shift+Q Ctrl+Alt+D F11",
}


@pytest.fixture
def screen(system, monkeypatch, request):
    monkeypatch.setattr(actions, "PLATFORM", system)
    return request.getfixturevalue("fight")


@pytest.mark.parametrize("system", RESERVED)
def test_no_key_clashes(system, screen):
    keys = [
        QKeySequence(key).toString()
        for act in screen.window.menus.acts
        for key in actions.local_keys(*act.keys)
    ]
    assert all(keys)
    assert len(keys) == len(set(keys))
    assert not set(keys) & {QKeySequence(key).toString() for key in RESERVED[system].split()}


@pytest.mark.parametrize(
    ("system", "remove", "redo", "keys"),
    [
        ("linux", "Del", "Ctrl+Shift+Z", "F1"),
        ("win32", "Del", "Ctrl+Y", "F1"),
        ("darwin", "Ctrl+Backspace", "Ctrl+Shift+Z", "Ctrl+/"),
    ],
)
def test_each_systems_keys_are_shown_and_work(screen, remove, redo, keys):
    native = [QKeySequence(key).toString(QKeySequence.NativeText) for key in (remove, redo, keys)]
    assert [actions.key_text(key) for key in ("Del", "Ctrl+Shift+Z", "F1")] == native
    for key, left in ((remove, 2), ("Ctrl+Z", 3), (redo, 2)):
        screen.press(key)
        assert len(screen.tracker.rows.ids) == left
    screen.press("Ctrl+K", remove)  # in a field it is typing
    assert len(screen.tracker.rows.ids) == 2
    screen.press(keys)
    assert any(child.windowTitle() == "Keys" for child in screen.window.children() if child.isWidgetType())


@pytest.mark.parametrize("system", ["darwin"])
def test_the_menu_bar_of_macos_is_filled_and_has_its_roles(screen):
    menus = [action.menu().actions() for action in screen.window.menuBar().actions()]
    assert all(menus)
    roles = {each.text().split("\t")[0]: each.menuRole() for menu in menus for each in menu if each.text()}
    assert {text: role for text, role in roles.items() if role != QAction.MenuRole.NoRole} == actions.ROLES
