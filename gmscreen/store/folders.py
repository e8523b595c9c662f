"""Where things live. GMSCREEN_HOME puts them all in one folder, such as on a USB stick."""

import os
from pathlib import Path

lazy import platformdirs

from gmscreen.rules.base import Refusal

SUFFIX = ".gmscreen"
LONGEST_PART = 200  # which leaves room for the suffixes of journals and restored copies


def data_folder() -> Path:
    if home := os.environ.get("GMSCREEN_HOME"):
        return Path(home)
    return platformdirs.user_data_path("gmscreen", appauthor=False)


def first_campaign() -> Path:
    return data_folder() / f"Campaign{SUFFIX}"


def error_log() -> Path:
    return data_folder() / "errors.log"


def located(typed: str) -> Path:
    if not typed.strip() or "\0" in typed:
        raise Refusal("The file’s name is empty, or holds a NUL character.")
    path = Path(os.path.realpath(os.path.expanduser(typed)))  # noqa: PTH111 - Path's raises on an unknown user
    if max(len(os.fsencode(part)) for part in path.parts) > LONGEST_PART:
        raise Refusal(f"The file name “{path.name[:40]}…” is too long: {LONGEST_PART} bytes at most.")
    return path


def with_suffix(typed: str, suffix: str = SUFFIX) -> Path:
    """A name typed bare takes the suffix, unless there is a file of just that name."""
    path = located(typed)
    return path if path.suffix or os.path.lexists(path) else path.with_suffix(suffix)


def keep(name: str, content: bytes) -> None:
    """Write a file of the data folder whole, or not at all."""
    path = data_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    (partial := path.with_suffix(".partial")).write_bytes(content)
    partial.replace(path)
