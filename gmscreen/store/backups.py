"""Rotating copies of a campaign, kept in the data folder."""

import os
import sqlite3
import threading
import zlib
from contextlib import closing, suppress
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from gmscreen.rules.base import Record
from gmscreen.store.campaign_file import APPLICATION_ID, copy_database, cut_short, identity
from gmscreen.store.errors import Damaged, FileTrouble, explained
from gmscreen.store.folders import SUFFIX, data_folder

INTERVAL = timedelta(minutes=10)
LATEST_KEPT = 10
DAYS_KEPT = 10  # besides those, the last of each of this many days of play
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


class Backup(Record, frozen=True):
    made: datetime
    path: Path

    def __str__(self) -> str:
        return f"{self.made:%Y-%m-%d %H:%M:%S}"


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=10))


def _checked_copy(original: Path, path: Path) -> None:
    # Only SQLite opens the file here, since closing it by hand would drop the lock of a step under way.
    with explained(original):
        original.stat()  # for a plainer message than SQLite's if it is missing
    with explained(original), _reading(original) as source:
        ours = source.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
        if not ours or cut_short(source, original, identity(original)):
            raise Damaged(original)
        try:
            copy_database(source, path)
        except Damaged as damage:
            raise Damaged(original) from damage


class Backups:
    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self.folder = (
            data_folder() / "backups" / f"{campaign.stem[:60]}-{zlib.crc32(os.fsencode(campaign)):08x}"
        )
        self.trouble = ""  # from the last attempt, until somebody has been told
        self._last: datetime | None = None
        self._thread: threading.Thread | None = None

    def listed(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            with suppress(ValueError):
                found.append(Backup(_made(path), path))
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def make_if_due(self) -> None:
        """In the background, so that play never waits."""
        if self._last is None:
            self._last = next((backup.made for backup in self.listed()), datetime.min)
        if abs(datetime.now() - self._last) >= INTERVAL:
            self._last = datetime.now()
            self._thread = threading.Thread(target=self.make)
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def make(self) -> None:
        """A copy that fails its check is thrown away, so that damage never rotates the good ones out."""
        partial = self.folder / f"{datetime.now():{_STAMP}}.partial"
        try:
            with explained(self.folder):
                self.folder.mkdir(parents=True, exist_ok=True)
                _checked_copy(self.campaign, partial)
                partial.rename(partial.with_suffix(SUFFIX))
                self._rotate()
        except FileTrouble as trouble:
            self.trouble = f"No backup was made. {trouble}"

    def _rotate(self) -> None:
        backups = self.listed()
        last_of_day = {backup.made.date(): backup for backup in reversed(backups)}
        kept = {*backups[:LATEST_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
        for backup in backups:
            if backup not in kept:
                backup.path.unlink(missing_ok=True)
        for path in self.folder.glob("*.partial*"):  # left by a crash, with their journals
            with suppress(ValueError):
                if datetime.now() - _made(path) > INTERVAL:
                    path.unlink(missing_ok=True)

    def restore(self, backup: Backup) -> Path:
        """Copy it to a new file beside the campaign, which is left as it is."""
        folder = self.campaign.parent if self.campaign.parent.is_dir() else data_folder()
        stem = f"{self.campaign.stem} (restored from {backup.made:%Y-%m-%d %H.%M})"
        names = (folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
        path = next(name for name in names if not name.exists())
        _checked_copy(backup.path, path)
        return path


def _made(path: Path) -> datetime:
    return datetime.fromisoformat(path.stem.replace(".", ":", 2))
