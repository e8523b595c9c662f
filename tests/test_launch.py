import importlib.util
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from gmscreen import __version__

LAUNCHER = Path(__file__).parent.parent / "packaging" / "launch.py"


class Machine:
    """Stands in for every program that the launcher runs."""

    def __init__(self, launch):
        self.launch = launch
        self.packages = f"{launch.OFFSCREEN} {launch.X11}".split()
        self.uid, self.debian, self.failing, self.calls = 1000, True, set(), {}
        self.interrupted = set()

    def start(self, *arguments):
        self.calls = {}
        return self.launch.main(list(arguments))

    def run(self, command, check=False, **options):
        words, python = list(map(str, command)), self.launch.PYTHON
        if command[0] == python and not python.exists():
            raise FileNotFoundError(python)
        flag = next((each for each in words[1:3] if each in ("-m", "-c")), None)
        name = words[words.index(flag) + 1] if flag else " ".join(words[:2])
        name = Path(words[1]).name if words[1].endswith(".py") else name
        self.calls[name] = words
        if name in self.interrupted:
            signal.raise_signal(signal.SIGINT)
        if check and name in self.failing:
            raise subprocess.CalledProcessError(1, command)
        if name == "venv":
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
            python.with_name(f"pip3.{self.launch.sys.version_info[1]}").touch()
        listing = "config-files libegl1\n" + "".join(f"installed {package}\n" for package in self.packages)
        return subprocess.CompletedProcess(command, 5 * (name in self.failing), listing)


@pytest.fixture
def machine(tmp_path):
    """A copy of the launcher in a project of its own, so that the real .venv is out of its reach."""
    folder = tmp_path / "my project" / "packaging"
    folder.mkdir(parents=True)
    (folder / "constraints.txt").touch()
    (folder.parent / "pyproject.toml").touch()
    spec = importlib.util.spec_from_file_location("launch", shutil.copy(LAUNCHER, folder))
    launch = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(launch)
    machine = Machine(launch)
    launch.subprocess = SimpleNamespace(**vars(subprocess) | {"run": machine.run})
    launch.shutil = SimpleNamespace(**vars(shutil) | {"which": lambda name: machine.debian})
    launch.os = SimpleNamespace(**vars(launch.os) | {"geteuid": lambda: machine.uid})
    return machine


@pytest.mark.parametrize(
    ("arguments", "project", "module", "passed"),
    [
        ([], ".", "gmscreen", []),
        (["my game"], ".", "gmscreen", ["my game"]),
        (["run", "help"], ".", "gmscreen", ["run", "help"]),
        (["test", "-k", "dice"], ".[test]", "pytest", ["-k", "dice"]),
    ],
)
def test_a_first_start_sets_up_and_hands_over(machine, arguments, project, module, passed):
    machine.failing = {module}
    assert machine.start(*arguments) == 5
    assert [name for name in machine.calls if name in ("venv", "pip", module)] == ["venv", "pip", module]
    assert machine.calls["pip"][-2:] == ["-e", project]
    python, *words = machine.calls[module]
    assert (python, words[words.index("-m") :]) == (str(machine.launch.PYTHON), ["-m", module, *passed])


def test_a_folder_named_gmscreen_does_not_hide_the_package(machine, tmp_path, monkeypatch):
    (tmp_path / "gmscreen").mkdir()
    monkeypatch.delenv("PYTHONPATH", raising=False)
    machine.start("--version")
    assert __version__ in subprocess.check_output([sys.executable, *machine.calls["gmscreen"][1:]], text=True)


def test_ctrl_c_is_left_to_the_program(machine):
    machine.interrupted, usual = {"gmscreen"}, signal.getsignal(signal.SIGINT)
    try:
        assert machine.start("run") == 0
    except KeyboardInterrupt:
        pytest.fail("The launcher was interrupted.")
    assert signal.getsignal(signal.SIGINT) == usual


def test_a_second_start_installs_nothing(machine):
    machine.start()
    machine.start()
    assert list(machine.calls) == ["dpkg-query -W", "gmscreen"]


@pytest.mark.parametrize("changed", ["pyproject.toml", "packaging/constraints.txt"])
def test_changed_requirements_are_installed(machine, changed):
    machine.start()
    (machine.launch.ROOT / changed).write_text("new")
    machine.start()
    assert "pip" in machine.calls
    assert "venv" not in machine.calls


def test_the_tests_get_their_own_requirements(machine):
    machine.start()
    machine.start("test")
    assert machine.calls["pip"][-1] == ".[test]"


def test_a_failed_install_is_named_and_tried_again(machine):
    machine.failing = {"pip"}
    with pytest.raises(SystemExit, match="pip install"):
        machine.start()
    assert "gmscreen" not in machine.calls
    machine.failing = set()
    assert machine.start() == 0
    assert "pip" in machine.calls


def test_a_venv_whose_python_has_gone_is_made_again(machine):
    """An upgrade of the system's Python leaves it so."""
    machine.start()
    machine.launch.PYTHON.unlink()
    assert machine.start() == 0
    assert "venv" in machine.calls


def test_a_venv_of_an_earlier_python_is_made_again(machine):
    machine.start()
    pip = next(machine.launch.PYTHON.parent.glob("pip3.*"))
    pip.rename(pip.with_name("pip3.11"))
    machine.start()
    assert {"venv", "pip"} <= machine.calls.keys()


@pytest.mark.parametrize(
    ("arguments", "installed"),
    [([], ["libegl1", "libxcb-cursor0"]), (["test"], ["libegl1"]), (["run"], [])],
)
def test_root_installs_just_what_is_missing(machine, arguments, installed):
    machine.uid = 0
    machine.packages = [name for name in machine.packages if name not in ("libegl1", "libxcb-cursor0")]
    machine.start(*arguments)
    assert machine.calls.get("apt-get install", [])[3:] == installed


def test_a_user_is_given_the_line_to_run(machine, capsys):
    machine.packages.remove("libegl1")
    machine.start()
    assert "sudo apt-get install libegl1\n" in "".join(capsys.readouterr())
    assert not any("apt-get" in name for name in machine.calls)


def test_a_t64_package_counts_as_installed(machine, capsys):
    machine.packages = [f"{name}t64" for name in machine.packages]
    machine.start()
    assert not any(capsys.readouterr())


def test_other_systems_are_left_alone(machine):
    machine.uid, machine.debian, machine.packages = 0, False, []
    assert machine.start() == 0
    assert not any(name.startswith(("apt", "dpkg")) for name in machine.calls)


def test_debians_separate_venv_package(machine):
    machine.uid, machine.failing = 0, {"import ensurepip"}
    machine.start()
    assert machine.calls["apt-get install"][-1].endswith("-venv")


def test_an_old_python_is_told_so(machine):
    machine.launch.sys = SimpleNamespace(**vars(machine.launch.sys) | {"version_info": (3, 14)})
    with pytest.raises(SystemExit, match=r"3\.15"):
        machine.start()
    assert not machine.calls


def test_a_bundle_is_built_with_pinned_tools(machine):
    assert machine.start("bundle") == 0
    assert any(word.endswith("bundle-constraints.txt") for word in machine.calls["pip"])
    assert list(machine.calls)[-2:] == ["app_icons.py", "bundle.py"]
    assert "gmscreen" not in machine.calls


def test_a_failed_bundle_is_named(machine):
    machine.failing = {"bundle.py"}
    with pytest.raises(SystemExit, match=r"bundle\.py"):
        machine.start("bundle")
