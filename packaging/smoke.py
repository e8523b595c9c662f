"""Play the Linux bundle, or an installed `gmscreen`, with no Python on its PATH. Needs Xvfb and xdotool."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gmscreen.campaign.register import OPTIONAL_RULES

BUNDLE = Path(__file__).resolve().parent.parent / "dist" / "gmscreen"
SWITCHES = [f"option {name} on" for name, spec in OPTIONAL_RULES.items() if not spec.built_in]
STARTS = 7


def check(passed: object, what: str) -> None:
    if not passed:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}")


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 20
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.005)


@contextmanager
def ended(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


class Trial:
    def __init__(self, window: Path, console: Path, folder: Path, display: str) -> None:
        self.console, self.folder, self.display = console, folder, display
        self.bin, self.campaign = folder / "bin", folder / "smoke.gmscreen"
        self.bin.mkdir()
        self.window = self.bin / "gmscreen"
        self.window.symlink_to(window)  # as the desktop entry finds it
        self.env = {"PATH": str(self.bin), "HOME": str(folder), "GMSCREEN_HOME": str(folder / "home")}

    def run(self, *arguments: str, **env: str) -> str:
        line: list[str | Path] = [self.console, "run", *arguments]
        done = subprocess.run(line, env=self.env | env, cwd=self.folder, capture_output=True, timeout=60)
        if done.returncode:
            sys.exit(f"FAILED: {arguments}\n{done.stderr.decode()}")
        return done.stdout.decode()

    def xdotool(self, *arguments: str) -> str:
        line = ["xdotool", *arguments]
        return subprocess.run(line, env={"DISPLAY": self.display}, capture_output=True, text=True).stdout

    def shown(self, title: str) -> list[str]:
        return self.xdotool("search", "--onlyvisible", "--name", title).split()

    def type(self, line: str) -> None:
        self.xdotool("key", "ctrl+k", "type", line)
        self.xdotool("key", "Return")

    def logged(self, words: str) -> None:
        what = f"the window logs “{words}”"
        wait_for(lambda: words in self.run("--campaign", str(self.campaign), "log"), what)
        check(True, what)

    @contextmanager
    def opened(self) -> Iterator[subprocess.Popen[bytes]]:
        env = self.env | {"DISPLAY": self.display, "LANG": "C.UTF-8"}
        with ended(subprocess.Popen([self.window, self.campaign], env=env, cwd=self.folder)) as process:
            wait_for(lambda: self.shown("^smoke"), "the window opens")
            yield process

    def terminal(self) -> None:
        check("Tamsin" in self.run("sample", "next", "find posture"), "the sample fight plays")
        check(self.run("sample", *SWITCHES, "next", "find wealth"), f"{len(SWITCHES)} optional rules load")
        check("3rd" in self.run("sample", "option edition 3", "next", "find job"), "the 3rd edition loads")
        (self.folder / "food.csv").write_text("1-3,Café crème\n4-6,Crêpe brûlée\n", encoding="cp1252")
        check(self.run("house-import food.csv 1d"), "a file that is not UTF-8 is imported")
        self.run("print screen.pdf postures maneuvers")
        pdf = (self.folder / "screen.pdf").read_bytes()
        check(pdf.startswith(b"%PDF-") and b"/FontFile" in pdf, "the console prints a PDF with text")

    def rulebook(self, name: str, **env: str) -> None:
        """A stand-in for the viewer notes the environment that it is given."""
        viewer, seen = self.bin / name, self.folder / f"{name}.env"
        viewer.write_text(f"#!/bin/sh\n{{ export -p; echo end; }} > '{seen}'\n")
        viewer.chmod(0o755)
        self.run("book B screen.pdf", "page B1", LD_LIBRARY_PATH="/own/lib", **env)
        wait_for(lambda: seen.exists() and seen.read_text().endswith("end\n"), f"{name} is started")
        paths = [line for line in seen.read_text().splitlines() if "PATH=" in line]
        clean = not any(
            str(self.window.resolve().parent / "lib") in line for line in paths
        ) and "/own/lib" in "".join(paths)
        check(clean, f"{name} gets the user’s library path, and not the bundle’s")
        viewer.unlink()

    def play(self) -> None:
        with self.opened() as process:
            time.sleep(2)  # the keys are bound after the first paint
            self.xdotool("windowfocus", "--sync", self.shown("^smoke")[0])
            self.type("sample")
            self.logged("The fight begins")
            self.xdotool("key", "Escape", "space")
            self.logged("Ysolde: to act")
            for line in SWITCHES:
                self.type(line)
            self.logged(OPTIONAL_RULES[SWITCHES[-1].split()[1]].title)
            for key in "jJPTYLVKN":  # panels, which are imported by name
                self.xdotool("key", "Escape", key)
            self.type("option edition 3")
            self.logged("Edition: 3rd")
            for key in "BCZG":
                self.xdotool("key", "Escape", key)
            self.type("print window.pdf postures")
            wait_for((self.folder / "window.pdf").exists, "the window prints a PDF")
            self.xdotool("key", "ctrl+p")
            wait_for(lambda: self.shown("^Print"), "the print dialog opens")
            if (inside := self.window.resolve().with_name("lib")).exists():
                lines = Path(f"/proc/{process.pid}/maps").read_text().splitlines()
                ours = [line for line in lines if "python" in line or "libQt" in line]
                check(
                    ours and all(str(inside) in line for line in ours), "Python and Qt are the bundle’s own"
                )
            self.xdotool("key", "Escape", "windowfocus", "--sync", self.shown("^smoke")[0])
            time.sleep(0.5)
            self.xdotool("key", "ctrl+q")
            check(process.wait(20) == 0, "the window quits")
        faults = self.folder / "home" / "errors.log"
        check(not faults.exists(), faults.read_text() if faults.exists() else "no fault is logged")

    def time_starts(self) -> None:
        window, console = [], []
        for _ in range(STARTS):
            wait_for(lambda: not self.shown("^smoke"), "the window closes")
            began = time.perf_counter()
            with self.opened():
                window.append(time.perf_counter() - began)
            began = time.perf_counter()
            self.run("roll 3d")
            console.append(time.perf_counter() - began)
        for what, times in (("window shown", window), ("one command run", console)):
            print(f"{what}: {statistics.median(times) * 1000:.0f} ms, the median of {STARTS}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("window", nargs="?", type=Path, default=BUNDLE / "gmscreen")
    window = parser.parse_args().window.resolve()
    console = next(window.parent.glob("gmscreen-console"), window)
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]  # it picks a free display
    with (
        tempfile.TemporaryDirectory() as folder,
        ended(subprocess.Popen(xvfb, stdout=subprocess.PIPE)) as server,
    ):
        number = server.stdout.readline().decode().strip() if server.stdout else ""
        check(number, "Xvfb starts")
        trial = Trial(window, console, Path(folder), f":{number}")
        trial.terminal()
        trial.rulebook("okular")
        trial.rulebook("browser", BROWSER="browser")
        trial.play()
        trial.time_starts()


if __name__ == "__main__":
    main()
