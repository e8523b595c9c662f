"""The bestiary that all campaigns share: one SQLite file, with each change committed at once."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from gmscreen.campaign.records import Creature
from gmscreen.rules.base import Record, within
from gmscreen.rules.wording import fold, plain
from gmscreen.store.campaign_file import cut_short, identity
from gmscreen.store.errors import Damaged, FileTrouble, explained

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
        self._troubled = False
        with explained(path, "bestiary"):
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = self._connect(starters)
        self._identity = identity(path)

    def _connect(self, starters: Callable[[], Iterable[Creature]] | None = None) -> sqlite3.Connection:
        """Only with `starters` is an empty file made into a bestiary."""
        db = sqlite3.connect(self.path or ":memory:")
        try:
            if starters and not db.execute("PRAGMA page_count").fetchone()[0]:
                creatures = starters()
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    if not _version(db):  # another program may have been first
                        db.execute(_SCHEMA)
                        db.execute(f"PRAGMA user_version = {FORMAT}")
                        _insert(db, creatures)
            if _version(db) > FORMAT:
                raise FileTrouble(f"{self.path} was saved by a newer version of gmscreen.")
            if not _version(db):
                raise Damaged(self.path, "bestiary")
        except BaseException:
            db.close()
            raise
        return db

    @contextmanager
    def _using(self) -> Iterator[None]:
        """A connection stays read-only, or tied to a replaced file, so a new one is made after trouble."""
        try:
            with explained(self.path, "bestiary"):
                if (now := identity(self.path)) and (self._troubled or now != self._identity):
                    fresh = self._connect()
                    self._db.close()
                    self._db, self._identity, self._troubled, self._listed = fresh, now, False, None
                if cut_short(self._db, self.path, self._identity):
                    raise Damaged(self.path, "bestiary")
                yield
        except FileTrouble:
            self._troubled = True
            raise

    def index(self) -> dict[str, Listed]:
        """By folded name, in order. It is read again if another program has changed the file."""
        with self._using():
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
        with self._using():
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
        with self._using(), self._db:
            _insert(self._db, creatures)
        self._changed()

    def drop(self, name: str) -> None:
        with self._using(), self._db:
            self._db.execute("DELETE FROM creatures WHERE key = ?", (fold(name),))
        self._changed()

    def _changed(self) -> None:
        self._listed = None
        for listener in tuple(self.listeners):
            listener()


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _insert(db: sqlite3.Connection, creatures: Iterable[Creature]) -> None:
    rows = ((fold(c.name), c.name, ", ".join(c.tags), c.source, msgspec.msgpack.encode(c)) for c in creatures)
    db.executemany("INSERT OR REPLACE INTO creatures VALUES (?, ?, ?, ?, ?)", rows)
