"""What a wheel and a bundle hold, and what differs between systems."""

import runpy
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from PySide6.QtGui import QAction, QKeySequence

from gmscreen import __version__
from gmscreen.rules.base import Refusal
from gmscreen.store import books
from gmscreen.ui import actions
from tests.ui.conftest import fight, gm, open_screen  # noqa: F401 - fixtures

ROOT = Path(__file__).resolve().parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUPTOOLS = PYPROJECT["tool"]["setuptools"]
RESOURCES = {path for path in (ROOT / "resources").rglob("*") if path.is_file() and path.suffix != ".pyc"}
PACKAGES = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "gmscreen").rglob("*.py")}
# What each system keeps for itself, in Qt's names: on macOS Ctrl is Command, and Meta is Control.
RESERVED = {
    "linux": "Alt+F4 Alt+Tab Ctrl+Alt+T Ctrl+Alt+Del",
    "win32": "Alt+F4 Alt+Tab Alt+Space Ctrl+Esc Ctrl+Shift+Esc F10",
    "darwin": "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+W Ctrl+Tab Ctrl+Space Ctrl+` Ctrl+? Ctrl+Shift+Q Ctrl+Alt+D F11",
}


def test_a_wheel_holds_every_package():
    assert set(SETUPTOOLS["packages"]) == PACKAGES | {"gmscreen_resources"}


def test_a_wheel_holds_every_resource():
    patterns = ["*.py", *SETUPTOOLS["package-data"]["gmscreen_resources"]]
    assert {path for pattern in patterns for path in (ROOT / "resources").glob(pattern)} == RESOURCES


def test_no_data_lies_among_the_code():
    assert {path.suffix for path in (ROOT / "gmscreen").rglob("*") if path.is_file()} <= {".py", ".pyc"}


@pytest.mark.parametrize(
    ("system", "icon", "command"),
    [("linux", "", "build_exe"), ("win32", ".ico", "build_exe"), ("darwin", ".icns", "bdist_mac")],
)
def test_the_recipe_on_each_system(system, icon, command, monkeypatch):
    asked = {}
    freezer = SimpleNamespace(Executable=lambda script, **options: options, setup=asked.update)
    monkeypatch.setitem(sys.modules, "cx_Freeze", freezer)
    monkeypatch.setitem(sys.modules, "licences", SimpleNamespace(gather=lambda folder, _: folder))
    recipe = runpy.run_path(str(ROOT / "packaging/bundle.py"))["build"]
    recipe.__globals__["sys"] = SimpleNamespace(platform=system, path=[])
    recipe()
    options = asked["options"]["build_exe"]
    assert set(options["includes"]) >= PACKAGES | {"gmscreen.ui.paper"}
    files = {target for _, target in options["include_files"]}
    assert files >= {"lib/gmscreen_resources", "licences"}
    assert ("gmscreen.desktop" in files) == (system == "linux")
    programs = [
        (each["target_name"], each["base"], Path(each["icon"] or "").suffix) for each in asked["executables"]
    ]
    assert programs == [("gmscreen", "gui", icon), ("gmscreen-console", "console", icon)]
    assert (asked["version"], asked["script_args"]) == (__version__, [command])


def test_a_bundle_has_the_licence_of_every_dependency(tmp_path):
    folder = runpy.run_path(str(ROOT / "packaging/licences.py"))["gather"](
        tmp_path / "licences", ["libxcb-*"]
    )
    needed = {f"{Requirement(each).name}.txt" for each in PYPROJECT["project"]["dependencies"]}
    assert needed <= {path.name for path in folder.iterdir()}
    assert "LGPL" in (folder / "PySide6-Essentials.txt").read_text(encoding="utf-8")


def test_with_no_viewer_or_browser_a_page_is_refused(tmp_path, home, monkeypatch):
    home.mkdir()
    monkeypatch.setattr(books.shutil, "which", lambda name: None)
    monkeypatch.setattr(books.webbrowser, "open", lambda address: False)
    with pytest.raises(Refusal, match="No PDF viewer"):
        books.open_page(tmp_path / "book.pdf", 1)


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
