"""Rulebooks, PDFs and the exported log."""

import re

import pytest

from gmscreen.reference.documents import control_sheet
from gmscreen.rules.base import Refusal
from gmscreen.store import books
from tests.support import play


@pytest.fixture
def viewed(monkeypatch):
    lines = []
    monkeypatch.setattr(books.shutil, "which", lambda name: name if name == "okular" else None)
    monkeypatch.setattr(books.subprocess, "Popen", lambda line, **_: lines.append(line))
    return lines


def test_a_reference_opens_the_right_volume_at_the_right_page(game, tmp_path, viewed):
    first, second = tmp_path / "one; &.pdf", tmp_path / "two.pdf"
    for path in (first, second):
        path.write_bytes(b"%PDF-1.4")
    play(game, f'book B337 "{second}" offset -334')
    game.run(f'book b "{first}" offset 2')
    play(game, "page B336", "page b337")
    assert viewed == [["okular", "--page", "338", str(first)], ["okular", "--page", "3", str(second)]]


def test_a_missing_or_wrong_book_says_so(game, tmp_path, viewed):
    (tmp_path / "notes.pdf").write_text("notes")
    for line, cause in (("page MA99", "No PDF is set"), (f'book B "{tmp_path}/notes.pdf"', "not a PDF")):
        with pytest.raises(Refusal, match=cause):
            game.run(line)
    assert viewed == []


def test_the_terminal_prints_landscape_pages_and_overwrites_nothing(game, tmp_path):
    line = f'print "{tmp_path}/screen" postures conditions'
    game.run(line)
    data = (tmp_path / "screen.pdf").read_bytes()
    width, height = map(float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", data).groups())
    assert width > height
    with pytest.raises(Refusal, match="already exists"):
        game.run(line)


def test_names_stay_text_in_markdown_and_on_paper(game, tmp_path):
    play(game, 'add "<b>*Orc*"', "start", f'export-log "{tmp_path}/log.md"')
    text = (tmp_path / "log.md").read_text(encoding="utf-8")
    assert r"- Added \<b\>\*Orc\*" in text
    assert "## The fight begins" in text
    assert "&lt;b&gt;*Orc*" in control_sheet(game.campaign).blocks[0].rows[0]


def test_with_no_viewer_or_browser_a_page_is_refused(tmp_path, home, monkeypatch):
    home.mkdir()
    monkeypatch.setattr(books.shutil, "which", lambda name: None)
    monkeypatch.setattr(books.webbrowser, "open", lambda address: False)
    with pytest.raises(Refusal, match="No PDF viewer"):
        books.open_page(tmp_path / "book.pdf", 1)
