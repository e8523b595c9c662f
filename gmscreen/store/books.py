"""The GM's own PDFs, and opening one at a page. They belong to no one campaign."""

import html
import re
import shutil
import subprocess
import webbrowser
from pathlib import Path

import msgspec

from gmscreen.rules.base import Record, Refusal, within
from gmscreen.store.errors import explained
from gmscreen.store.folders import data_folder, keep

FILE = "books.json"
# Viewers that can be told a page, and their arguments. With none of them, the web browser's own is used.
VIEWERS = {
    "evince": ("--page-index={page}", "{file}"),
    "okular": ("--page", "{page}", "{file}"),
    "atril": ("--page-index={page}", "{file}"),
    "xreader": ("--page-index={page}", "{file}"),
    "zathura": ("--page={page}", "{file}"),
    "mupdf": ("{file}", "{page}"),
    "SumatraPDF": ("-reuse-instance", "-page", "{page}", "{file}"),
}


class Book(Record, frozen=True):
    prefix: str
    first_page: int  # of this file, where a book comes as several
    path: str
    offset: int = 0  # the PDF's page, less the printed one

    @property
    def name(self) -> str:
        return f"{self.prefix}{self.first_page if self.first_page > 1 else ''}"


def read_reference(text: str) -> tuple[str, int]:
    """`B380`; with no number, page 1."""
    match = re.fullmatch(r"([A-Za-z]{1,6})\.?\s*(\d{0,4})(?:[-–]\d+)?", text.strip())
    if not match:
        raise Refusal(f"“{text}” is not a page reference, such as B380.")
    return match[1].upper(), int(match[2] or 1)


def shelf() -> list[Book]:
    try:
        return msgspec.json.decode((data_folder() / FILE).read_bytes(), type=list[Book])
    except OSError, msgspec.DecodeError, UnicodeDecodeError:
        return []


def shelve(name: str, path: Path | None, offset: int) -> None:
    """With no path, take it off the shelf."""
    prefix, first_page = read_reference(name)
    within("A page offset", offset, -9999, 9999)
    books = [book for book in shelf() if (book.prefix, book.first_page) != (prefix, first_page)]
    if path:
        _check(path)
        books.append(Book(prefix, first_page, str(path), offset))
    with explained(data_folder()):
        keep(FILE, msgspec.json.encode(sorted(books, key=lambda book: (book.prefix, book.first_page))))


def _check(path: Path) -> None:
    if not path.is_file() or not str(path).isprintable():
        raise Refusal(f"There is no file {path}.")
    with explained(path), path.open("rb") as file:
        if b"%PDF-" not in file.read(1024):
            raise Refusal(f"{path.name} is not a PDF.")


def find_page(reference: str) -> tuple[Path, int]:
    prefix, page = read_reference(reference)
    fitting = [book for book in shelf() if book.prefix == prefix and book.first_page <= page]
    if not fitting:
        raise Refusal(
            f"No PDF is set for {prefix}{page}. Choose one in File › Rulebooks, or type: book {prefix} FILE"
        )
    book = max(fitting, key=lambda book: book.first_page)
    _check(Path(book.path))
    if page + book.offset < 1:
        raise Refusal(f"With an offset of {book.offset}, {prefix}{page} would come before the first page.")
    return Path(book.path), page + book.offset


def open_page(path: Path, page: int) -> None:
    with explained(path):
        for viewer, arguments in VIEWERS.items():
            if program := shutil.which(viewer):
                line = [program, *(each.format(page=page, file=path) for each in arguments)]
                subprocess.Popen(
                    line, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
                )
                return
        # The system drops "#page" from a file's address, so a local page passes it on.
        relay = data_folder() / "page.html"
        address = html.escape(f"{path.as_uri()}#page={page}")
        relay.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">', encoding="utf-8"
        )
    if not webbrowser.open(relay.as_uri()):
        raise Refusal("No PDF viewer or web browser was found to open it in.")
