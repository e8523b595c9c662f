"""Where things live. GMSCREEN_HOME puts them all in one folder, such as on a USB stick."""

import os
from pathlib import Path

SUFFIX = ".gmscreen"


def data_folder() -> Path:
    if home := os.environ.get("GMSCREEN_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_data_path("gmscreen", appauthor=False)


def first_campaign() -> Path:
    return data_folder() / f"Campaign{SUFFIX}"


def error_log() -> Path:
    return data_folder() / "errors.log"


def located(typed: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(typed)))  # noqa: PTH111 - Path's raises on an unknown user


def new_campaign_path(typed: str) -> Path:
    path = located(typed)
    return path if path.suffix or path.exists() else path.with_suffix(SUFFIX)
