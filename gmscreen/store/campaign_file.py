"""The campaign in SQLite: its records, and every step's before and after, which is the undo history."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from gmscreen.campaign.records import Campaign, Entry
from gmscreen.rules.base import Record
from gmscreen.rules.wording import plain
from gmscreen.store import encoding
from gmscreen.store.encoding import NULL, Changes, Script
from gmscreen.store.errors import Damaged, FileTrouble, Stale, explained

APPLICATION_ID = 0x474D5343  # "GMSC"
FORMAT = 1
CHECKED_UP_TO = 4_000_000  # bytes; a larger file is checked when it is backed up, so that it opens as fast
SCHEMA = (
    "CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL)",
    """CREATE TABLE steps (id INTEGER PRIMARY KEY, base INTEGER NOT NULL, rolled INTEGER NOT NULL,
       label TEXT NOT NULL, words TEXT NOT NULL, entries BLOB NOT NULL, script BLOB NOT NULL,
       changes BLOB NOT NULL)""",
    "CREATE INDEX retyped ON steps (base) WHERE base < id",
    "CREATE TABLE position (head INTEGER NOT NULL, revision INTEGER NOT NULL)",
    "INSERT INTO position VALUES (0, 0)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class Logged(Record, frozen=True):
    """A step as the log shows it. A retyped roll's step stands in for those from `base` up to it."""

    id: int
    base: int
    label: str
    entries: tuple[Entry, ...]
    rolled: bool
    replaced: bool = False


class CampaignFile:
    """With no path, a scratch campaign in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.head = self._revision = 0
        self.campaign = Campaign()
        self._troubled = False
        with explained(path):
            if path and path.is_file() and path.stat().st_size:
                check_header(path)
            self._db = sqlite3.connect(path or ":memory:", timeout=2, isolation_level=None)
        self._identity = identity(path)
        try:
            self._prepare()
            self.reload()
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _pragma(self, name: str) -> int | str:
        value: int | str = self._db.execute(f"PRAGMA {name}").fetchone()[0]
        return value

    def _prepare(self) -> None:
        with explained(self.path):
            # The rollback journal keeps the whole campaign in its one file, so any copy of that is complete.
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA cache_size = -200")  # in KB; play touches only the latest pages
            self._db.execute("PRAGMA cache_spill = OFF")  # or a large step would wait for the disk twice
            size = self.path.stat().st_size if self.path else 0
            if not self._pragma("page_count") and not size:
                with self._transaction():
                    if not self._pragma("application_id"):
                        for statement in SCHEMA:
                            self._db.execute(statement)
                        self._write(
                            {
                                key: msgspec.json.encode(r)
                                for key, r in encoding.records_of(Campaign()).items()
                            }
                        )
            if size <= CHECKED_UP_TO and self._pragma("quick_check") != "ok":
                raise Damaged(self.path)

    def reload(self) -> None:
        with self._transaction("DEFERRED"):
            if int(self._pragma("user_version")) > FORMAT:
                raise FileTrouble(f"{self.path} was saved by a newer gmscreen. Update this one to open it.")
            position = self._db.execute("SELECT head, revision FROM position").fetchone()
            rows = self._db.execute("SELECT CAST(key AS TEXT), CAST(value AS BLOB) FROM records").fetchall()
            if position is None or cut_short(self._db, self.path, self._identity):
                raise Damaged(self.path)
            self.campaign = encoding.campaign_of({key: encoding.decode(key, value) for key, value in rows})
            self.head, self._revision = position

    @contextmanager
    def _transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        with explained(self.path), self._db:
            self._db.execute(f"BEGIN {mode}")
            yield

    def _write(self, records: dict[str, bytes]) -> None:
        null = bytes(NULL)
        gone = [(key,) for key, value in records.items() if value == null]
        self._db.executemany("DELETE FROM records WHERE key = ?", gone)
        kept = [(key, value) for key, value in records.items() if value != null]
        # In place, since a REPLACE would also move the row and rewrite its index entry.
        upsert = "INSERT INTO records VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
        self._db.executemany(upsert, kept)

    @contextmanager
    def _moving(self, head: int, changes: Changes, side: int, campaign: Campaign) -> Iterator[None]:
        """One transaction. Memory changes only once it is on disk."""
        revision = int.from_bytes(os.urandom(7))  # not a count, which two copies of a file could share
        with self._watched(), self._transaction():
            self._check_fresh()
            self._db.execute("UPDATE position SET head = ?, revision = ?", (head, revision))
            self._write({key: bytes(values[side]) for key, values in changes.items()})
            yield
        self.head, self._revision, self.campaign = head, revision, campaign

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """A connection stays read-only, or tied to a replaced file, so a new one is tried after trouble."""
        if self.path and (self._troubled or identity(self.path) != self._identity):
            with suppress(FileTrouble):
                check_header(self.path)  # or a missing or empty file would be made anew
                with closing(CampaignFile(self.path)) as fresh:
                    # Another campaign in its place is not taken up, so that this one can still be copied.
                    if fresh._identity == self._identity or fresh._revision == self._revision:
                        self._db, fresh._db = fresh._db, self._db
                        self._identity, self._troubled = fresh._identity, False
        try:
            yield
        except FileTrouble as trouble:
            self._troubled |= not isinstance(trouble, Stale)
            if isinstance(trouble, Damaged):
                advice = "Save a Copy keeps the campaign as it is on screen, without its log; then open that."
                raise Damaged(self.path, advice=advice) from trouble
            raise

    def check_fresh(self) -> None:
        with self._watched():
            self._check_fresh()

    def _check_fresh(self) -> None:
        with explained(self.path):
            self._db.execute("PRAGMA shrink_memory")  # SQLite may not notice a copy written over the file
            if cut_short(self._db, self.path, self._identity):
                raise Damaged(self.path)
            if self._db.execute("SELECT revision FROM position").fetchone() != (self._revision,):
                raise Stale(
                    f"Another program has changed {self.path}. Its changes are now loaded, "
                    f"and this step was not taken: check it, and enter it again."
                )

    def commit(
        self,
        after: Campaign,
        label: str,
        entries: tuple[Entry, ...],
        script: Script,
        base: int = 0,
        amend: bool = False,
    ) -> Logged:
        """Add a step, dropping any that were undone. With `amend`, it swallows the last one."""
        step = self.head + (not amend)
        changes = encoding.changes_between(self.campaign, after)
        whole = encoding.changes_between(self.before(step), after) if amend else changes
        logged = Logged(step, base or step, label, entries, bool(script.throws))
        words = plain(" ".join(f"{entry.text} {entry.working}" for entry in entries))
        row = (
            step,
            logged.base,
            logged.rolled,
            label,
            words,
            *map(msgspec.json.encode, (entries, script, whole)),
        )
        with self._moving(step, changes, 1, after):
            self._db.execute("DELETE FROM steps WHERE id >= ?", (step,))
            self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        return logged

    def move(self, *, forward: bool) -> None:
        """Redo the next step, or undo the last."""
        changes = self._changes(self.head + forward)
        with explained(self.path):
            campaign = encoding.applied(self.campaign, changes, forward)
        with self._moving(self.head + (1 if forward else -1), changes, forward, campaign):
            pass

    def _column(self, column: str, step: int) -> bytes:
        row = self._db.execute(f"SELECT {column} FROM steps WHERE id = ?", (step,)).fetchone()
        if row is None:
            self.check_fresh()
            raise Damaged(self.path)
        return bytes(row[0])

    def _changes(self, step: int) -> Changes:
        with explained(self.path):
            return msgspec.json.decode(self._column("changes", step), type=Changes)

    def script(self, step: int) -> Script:
        with explained(self.path):
            return msgspec.json.decode(self._column("script", step), type=Script)

    def before(self, step: int) -> Campaign:
        """The campaign as it was before that step."""
        campaign = self.campaign
        with explained(self.path):
            for earlier in range(self.head, step - 1, -1):
                campaign = encoding.applied(campaign, self._changes(earlier), 0)
        return campaign

    def label(self, step: int) -> str:
        with explained(self.path):
            row = self._db.execute("SELECT label FROM steps WHERE id = ?", (step,)).fetchone()
        return row[0] if row else ""

    def log(self, most: int, words: str = "", ahead: int = 0, known: Iterable[Logged] = ()) -> list[Logged]:
        """The latest steps that hold all of `words`, oldest first, as if `ahead` more were redone.

        The entries of those that are `known` are not read again.
        """
        head, read = self.head + ahead, {step.id: step.entries for step in known}
        wanted = plain(words).split()[:20]
        query = f"""SELECT id, base, label, rolled FROM steps
                    WHERE id <= ? {"AND instr(words, ?) " * len(wanted)} ORDER BY id DESC LIMIT ?"""
        with explained(self.path):
            rows = self._db.execute(query, (head, *wanted, most)).fetchall()
            retyped = self._db.execute("SELECT base, id FROM steps WHERE base < id").fetchall()
            replaced = {step for base, end in retyped if end <= head for step in range(base, end)}
            decoder = msgspec.json.Decoder(tuple[Entry, ...])
            read |= {
                step: decoder.decode(self._column("entries", step)) for step, *_ in rows if step not in read
            }
            return [
                Logged(step, base, label, read[step], bool(rolled), step in replaced)
                for step, base, label, rolled in reversed(rows)
            ]

    def copy_to(self, path: Path) -> None:
        """If the file has been damaged, the copy is made from memory, and so has no log."""
        try:
            with suppress(Stale):
                self.check_fresh()
            copy_database(self._db, path)
        except Damaged:
            with closing(CampaignFile(None)) as rescue:
                changes = encoding.changes_between(rescue.campaign, self.campaign)
                with rescue._moving(0, changes, 1, self.campaign):
                    pass
                copy_database(rescue._db, path)


def identity(path: Path | None) -> tuple[int, int] | None:
    """Which file has that name now."""
    with suppress(OSError):
        if path:
            status = path.stat()
            return status.st_dev, status.st_ino
    return None


def cut_short(db: sqlite3.Connection, path: Path | None, opened: tuple[int, int] | None) -> bool:
    """SQLite reads the missing end of a last page as zeros, and may see nothing wrong."""
    if not path or identity(path) != opened:
        return False
    pages, page_size = (int(db.execute(f"PRAGMA page_{what}").fetchone()[0]) for what in ("count", "size"))
    return path.stat().st_size < pages * page_size


def check_header(path: Path) -> None:
    """Done by hand, since merely opening another program's database can change it.

    Never while a step may be under way: on POSIX, closing the file drops this process's locks on it.
    """
    with explained(path), path.open("rb") as file:
        if file.read(72)[68:] != APPLICATION_ID.to_bytes(4):
            raise Damaged(path)


def claim(path: Path) -> None:
    """Make an empty file, never in place of another."""
    if os.path.lexists(path):
        raise FileTrouble(f"{path} already exists, and no file is ever overwritten. Choose another name.")
    with explained(path):
        path.touch(exist_ok=False)


def copy_database(source: sqlite3.Connection, path: Path) -> None:
    """A copy that fails its check is not kept."""
    claim(path)
    try:
        with explained(path), closing(sqlite3.connect(path)) as target:
            source.backup(target, pages=256, sleep=0.01)  # in pieces, so that a step never waits long for it
            if target.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise Damaged(path)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
