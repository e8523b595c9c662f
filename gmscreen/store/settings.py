"""The GM's preferences, which belong to no one campaign."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from gmscreen.store.folders import data_folder, keep

FILE = "settings.json"
MOST_RECENT = 10
MOST_HISTORY = 200
Theme = Literal["system", "light", "dark"]


class Layout(msgspec.Struct):
    docks: bytes
    pinned: dict[str, str]


class Settings(msgspec.Struct):
    recent: list[str] = []
    history: list[str] = []
    unsent_line: str = ""
    theme: Theme = "system"
    zoom: int = 0
    geometry: bytes = b""
    layout: bytes = b""
    pinned: dict[str, str] = {}  # titles by topic, so that the start need not read the reference
    layouts: dict[str, Layout] = {}
    display: str = ""  # the monitor that the players’ display last filled
    printed: list[str] = []  # the topics last chosen for paper

    @classmethod
    def load(cls) -> Settings:
        """Preferences are not worth an error: what cannot be read starts afresh."""
        try:
            return msgspec.json.decode((data_folder() / FILE).read_bytes(), type=cls)
        except OSError, ValueError, msgspec.DecodeError:
            return cls()

    def save(self) -> None:
        with suppress(OSError, UnicodeEncodeError):
            keep(FILE, msgspec.json.encode(self))

    def opened(self, path: Path) -> None:
        if self.recent[:1] != [str(path)] and str(path).isprintable():
            self.recent = list(dict.fromkeys((str(path), *self.recent)))[:MOST_RECENT]
            self.save()

    def typed(self, line: str) -> None:
        self.history = [*(old for old in self.history if old != line), line][-MOST_HISTORY:]
