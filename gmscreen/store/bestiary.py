"""The bestiary that all campaigns share: one SQLite file, with each change committed at once."""

import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from gmscreen.campaign.records import Creature
from gmscreen.rules.base import Record, within
from gmscreen.rules.wording import fold, plain
from gmscreen.store.errors import FileTrouble, explained

FORMAT = 1
MOST_CREATURES = 50_000
_SCHEMA = "CREATE TABLE creatures (key TEXT PRIMARY KEY, name TEXT, tags TEXT, source TEXT, creature BLOB)"


class Listed(Record, frozen=True):
    name: str
    tags: str
    source: str
    sought: str  # name and tags, as a search reads them


class Bestiary:
    """With no path it lives in memory. `starters` fill a new one."""

    def __init__(self, path: Path | None, starters: Callable[[], Iterable[Creature]] = tuple) -> None:
        self.path = path
        self.listeners: list[Callable[[], None]] = []
        self._listed: dict[str, Listed] | None = None
        self._seen = 0
        with explained(path):
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path or ":memory:")
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise FileTrouble(f"{path} was saved by a newer version of gmscreen.")
            if not version:
                with self._db:
                    self._db.execute("BEGIN")
                    self._db.execute(_SCHEMA)
                    self._db.execute(f"PRAGMA user_version = {FORMAT}")
                    self._insert(starters())

    def index(self) -> dict[str, Listed]:
        """By folded name, in order. It is read again if another program has changed the file."""
        with explained(self.path):
            seen = self._db.execute("PRAGMA data_version").fetchone()[0]
            if self._listed is None or seen != self._seen:
                rows = self._db.execute("SELECT key, name, tags, source FROM creatures ORDER BY key")
                self._listed = {
                    key: Listed(name, tags, source, plain(f"{name} {tags}"))
                    for key, name, tags, source in rows
                }
                self._seen = seen
        return self._listed

    def search(self, words: str) -> list[Listed]:
        """Those with a word of the name that begins so come first."""
        found, sought = list(self.index().values()), plain(words).split()
        for word in sought:
            found = [each for each in found if word in each.sought]
        if sought:
            first = sought[0]
            found.sort(
                key=lambda each: (
                    0
                    if each.sought.startswith(first)
                    else 1
                    if f" {first}" in each.sought[: len(each.name)]
                    else 2
                )
            )
        return found

    def get(self, name: str) -> Creature | None:
        with explained(self.path):
            row = self._db.execute("SELECT creature FROM creatures WHERE key = ?", (fold(name),)).fetchone()
            return msgspec.msgpack.decode(row[0], type=Creature) if row else None

    def put(self, creatures: list[Creature]) -> None:
        """Each takes the place of any of its name."""
        within(
            "The bestiary’s size",
            len(self.index().keys() | {fold(each.name) for each in creatures}),
            0,
            MOST_CREATURES,
        )
        with explained(self.path), self._db:
            self._insert(creatures)
        self._changed()

    def drop(self, name: str) -> None:
        with explained(self.path), self._db:
            self._db.execute("DELETE FROM creatures WHERE key = ?", (fold(name),))
        self._changed()

    def _insert(self, creatures: Iterable[Creature]) -> None:
        rows = (
            (fold(c.name), c.name, ", ".join(c.tags), c.source, msgspec.msgpack.encode(c)) for c in creatures
        )
        self._db.executemany("INSERT OR REPLACE INTO creatures VALUES (?, ?, ?, ?, ?)", rows)

    def _changed(self) -> None:
        self._listed = None
        for listener in tuple(self.listeners):
            listener()
