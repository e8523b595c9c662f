"""What a wheel and a bundle hold."""

import runpy
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from gmscreen import __version__

ROOT = Path(__file__).resolve().parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUPTOOLS = PYPROJECT["tool"]["setuptools"]
RESOURCES = {path for path in (ROOT / "resources").rglob("*") if path.is_file() and path.suffix != ".pyc"}
PACKAGES = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "gmscreen").rglob("*.py")}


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
