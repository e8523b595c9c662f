"""Requests that reach outside the campaign: rulebooks, imports, printing and export."""

import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from gmscreen.campaign.records import Campaign, Entry
from gmscreen.campaign.step import Command
from gmscreen.commands import requests
from gmscreen.commands.requests import Reply
from gmscreen.importers.tables import MOST_BYTES
from gmscreen.importers.text import read_text
from gmscreen.reference.documents import Printout, control_sheet, markdown_log, screen_pages
from gmscreen.reference.library import library
from gmscreen.rules.base import Refusal
from gmscreen.store import books
from gmscreen.store.campaign_file import claim
from gmscreen.store.errors import explained
from gmscreen.store.folders import located, with_suffix


def from_file(campaign: Campaign, request: requests.FromFile) -> Command:
    path = located(request.path)
    text = read_text(path, MOST_BYTES)
    try:
        return request.read(campaign, path.stem, text)
    except Refusal as fault:
        raise Refusal(f"{path.name}: {fault}") from None


def printout(campaign: Campaign, topics: tuple[str, ...]) -> Printout:
    """With no topics, the roster."""
    if not topics and not campaign.combatants:
        raise Refusal("Nobody is here to put on a control sheet.")
    return screen_pages(library(campaign)[topic] for topic in topics) if topics else control_sheet(campaign)


def pdf_by_child(pages: Printout) -> bytes:
    """The terminal never loads Qt, so another process draws the pages."""
    command = [sys.executable, "-m", "gmscreen.ui.paper"]  # packaging/entry.py knows this line
    done = subprocess.run(command, input=msgspec.json.encode(pages), capture_output=True)
    if done.returncode:
        raise Refusal(f"The PDF could not be drawn: {done.stderr.decode(errors='replace').strip()[-200:]}")
    return done.stdout


def write_new(typed: str, suffix: str, content: bytes) -> Reply:
    claim(path := with_suffix(typed, suffix))
    try:
        with explained(path):
            path.write_bytes(content)
    except Refusal:
        path.unlink(missing_ok=True)
        raise
    return Reply(f"Written to {path}", facts={"path": str(path)})


def run(
    request: requests.Errand,
    campaign: Campaign,
    title: str,
    log: Iterable[Entry],
    draw: Callable[[Printout], bytes] | None,
) -> Reply:
    match request:
        case requests.ExportPdf(path, topics):
            return write_new(path, ".pdf", (draw or pdf_by_child)(printout(campaign, topics)))
        case requests.ExportLog(path):
            return write_new(path, ".md", markdown_log(title, log).encode())
        case requests.OpenPage(reference):
            file, page = books.find_page(reference)
            books.open_page(file, page)
            return Reply(f"Opened {file.name} at its page {page}", facts={"path": str(file), "page": page})
        case requests.SetBook(name, path, offset) if name:
            books.shelve(name, located(path) if path else None, offset)
    lines = [f"{book.name}: {Path(book.path)}, offset {book.offset}" for book in books.shelf()]
    return Reply("\n".join(lines) or "No rulebooks are set.")
