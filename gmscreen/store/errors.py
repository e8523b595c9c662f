"""Trouble with a file, put in words that name the cause."""

import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from gmscreen.rules.base import Refusal
from gmscreen.store.folders import error_log

Kind = Literal["campaign", "bestiary"]


class FileTrouble(Refusal):
    pass


class Damaged(FileTrouble):
    def __init__(self, path: Path | None, kind: Kind = "campaign", advice: str = "") -> None:
        text = f"{path} is damaged, or is not a gmscreen {kind}. It has been left as it is. {advice}"
        super().__init__(text.rstrip())


class Stale(FileTrouble):
    """Somebody else has written to the file since this program last read it."""


@contextmanager
def explained(path: Path | None, kind: Kind = "campaign") -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(path, kind) from error
    except OSError as error:
        raise FileTrouble(f"{path} cannot be used: {error.strerror or error}.") from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if_moved, if_read_only = (
            (
                "Save a Copy keeps the campaign as it is on screen; then open that",
                "Save a Copy elsewhere, and open that",
            )
            if kind == "campaign"
            else ("Put it back, or restart gmscreen for a new one", "Allow writing, and try again")
        )
        causes = {
            "SQLITE_FULL": "the disk is full. Free some space, and try again",
            "SQLITE_READONLY_DBMOVED": f"it was moved, deleted or replaced while open. {if_moved}",
            "SQLITE_READONLY": f"it or its folder is read-only. {if_read_only}",
            "SQLITE_BUSY": "another program has it locked. Close that, and try again",
            "SQLITE_CANTOPEN": "it is a folder, or its folder is missing or may not be written to",
            "SQLITE_IOERR": "the disk is full, failing or unplugged",
        }
        cause = next((cause for code, cause in causes.items() if name.startswith(code)), None)
        raise (FileTrouble(f"{path} cannot be used: {cause}.") if cause else Damaged(path, kind)) from error


def apology(error: BaseException, *, log: bool = True) -> str:
    """Log an exception that nobody expected, and say so."""
    where = ""
    with suppress(OSError):
        if log:
            error_log().parent.mkdir(parents=True, exist_ok=True)
            with error_log().open("a", encoding="utf-8", errors="replace") as file:
                print(datetime.now().isoformat(" ", "seconds"), *traceback.format_exception(error), file=file)
            where = f" The details are in {error_log()}."
    return f"gmscreen hit a fault of its own ({type(error).__name__}: {error}). The campaign is safe.{where}"
