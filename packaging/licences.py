"""Gather the licences of what a bundle holds, from the machine that builds it."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

COMMON = Path("/usr/share/common-licenses")


def gather(folder: Path, libraries: Iterable[str]) -> Path:
    """`libraries` are patterns for those that come from the system."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    needed = (each for each in metadata.requires("gmscreen") or () if "extra ==" not in each)
    for name in (
        *(re.split(r"[^\w.-]", each)[0] for each in needed),
        "shiboken6",
        "typing-extensions",
        "freeze-core",
    ):
        for package in metadata.distributions(name=name):
            terms = (
                package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
            )
            texts = [
                file.read_text() for file in package.files or () if file.name.upper().startswith("LICEN")
            ]
            (folder / f"{name}.txt").write_text(
                "\n\n".join((f"{name} {package.version}", *terms, *texts)), "utf-8"
            )
    # Qt's wheels name the LGPL, which extends the GPL, but hold the text of neither.
    sources = {name: COMMON / name for name in ("LGPL-3", "GPL-3")}
    homes = (Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("installed_base")))
    sources["Python"] = max((home / "LICENSE.txt" for home in homes), key=Path.exists)
    sources |= {name: Path("/usr/share/doc", name, "copyright") for name in _debian_packages(libraries)}
    for name, source in sources.items():
        if source.exists():
            shutil.copy(source, folder / f"{name}.txt")
    return folder


def _debian_packages(libraries: Iterable[str]) -> set[str]:
    if sys.platform != "linux" or not shutil.which("dpkg-query"):
        return set()
    patterns = [f"*/{each}.so.*" for each in libraries]
    listing = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True).stdout
    return {line.partition(":")[0] for line in listing.splitlines() if not line.startswith("diversion")}
