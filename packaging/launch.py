"""Set up .venv if need be, then open the screen (`test` runs the tests, and `bundle` builds one)."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"

OFFSCREEN = """libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libfreetype6 libx11-6 libxkbcommon0
    fonts-dejavu-core"""
X11 = """libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1
    libxcb-randr0 libxcb-render0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1
    libxcb-xfixes0 libxcb-xkb1"""


def install_system_packages(wanted: list[str]) -> None:
    """On Debian and Ubuntu, install what is missing as root, or print the line that does."""
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return
    query = ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n"]
    listing = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    # Newer releases add "t64" to some names, and still answer to the old ones.
    present = {line.split()[1].removesuffix("t64") for line in listing if line.startswith("installed ")}
    missing = [name for name in wanted if name not in present]
    if missing and os.geteuid() == 0:
        subprocess.run(["apt-get", "update"])
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "install", "-y", *missing], env=quiet, check=True)
    elif missing:
        print(f"Some system packages are missing. Run:\n  sudo apt-get install {' '.join(missing)}")


def install_project(extra: str) -> None:
    stamp = VENV / f"installed-{extra or 'app'}"
    recipe = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    # Each version of Python has a pip of its own name, so one that an earlier Python made is made anew.
    pip = PYTHON.with_name(f"pip3.{sys.version_info[1]}{PYTHON.suffix}")
    usable = PYTHON.exists() and pip.exists()
    if usable and stamp.exists() and stamp.read_bytes() == recipe:
        return
    if not usable:
        if subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True).returncode:
            install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], check=True)
    project = f".[{extra}]" if extra else "."
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "-c", CONSTRAINTS, "-e", project],
        cwd=ROOT,
        check=True,
        stdout=sys.stderr,
    )
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "gmscreen"], check=True)
    stamp.write_bytes(recipe)


def build_bundle() -> None:
    here = ROOT / "packaging"
    pins: list[str | Path] = ["-c", CONSTRAINTS, "-c", here / "bundle-constraints.txt"]
    steps: list[list[str | Path]] = [
        ["-m", "pip", "install", "-q", *pins, "cx_Freeze", "pillow"],
        [here / "app_icons.py"],
        [here / "bundle.py"],
    ]
    for step in steps:
        subprocess.run([PYTHON, *step], cwd=ROOT, check=True)
    print(f"The bundle is in {ROOT / 'dist'}")


def hand_over(arguments: list[str], cwd: Path | None = None) -> int:
    """Ctrl+C reaches the program too, and is left to it. It would inherit SIG_IGN, but not a handler."""
    usual = signal.signal(signal.SIGINT, lambda number, frame: None)
    try:
        return subprocess.run([PYTHON, *arguments], cwd=cwd).returncode
    finally:
        signal.signal(signal.SIGINT, usual)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):
        sys.exit("gmscreen needs Python 3.15 or later.")
    testing = arguments[:1] == ["test"]
    try:
        if arguments[:1] != ["run"]:
            install_system_packages((OFFSCREEN if testing else f"{OFFSCREEN} {X11}").split())
        install_project("test" if testing else "")
        if arguments[:1] == ["bundle"]:
            build_bundle()
            return 0
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, error.cmd))}")
    if testing:
        return hand_over(["-m", "pytest", *arguments[1:]], ROOT)
    # Without -P, a folder named gmscreen in the working directory, such as the clone, would hide the package.
    return hand_over(["-P", "-m", "gmscreen", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
