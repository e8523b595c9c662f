"""Steps of the log, as text that can be selected and copied."""

from functools import cache
from itertools import takewhile

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFont, QMouseEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gmscreen.reference.topics import PAGE
from gmscreen.rules.time import clock_face
from gmscreen.rules.wording import plain
from gmscreen.store.campaign_file import Logged
from gmscreen.ui import theme

MOST_ENTRIES = 40  # of one step; a search finds the rest


@cache
def _formats(
    font: QFont, colours: theme.Colours, kind: str, struck: bool, first: bool
) -> tuple[QTextBlockFormat, QTextCharFormat, QTextCharFormat]:
    """For a line, for its letters, and for a page reference among them."""
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(5 if first else 0)
    block.setLeftMargin(10 if kind == "working" else 0)
    letters.setFont({"heading": theme.bold, "working": theme.small}.get(kind, QFont)(font))
    letters.setForeground(theme.colour(colours.muted if struck or kind == "working" else colours.text))
    letters.setFontStrikeOut(struck)
    link = QTextCharFormat(letters)
    link.setAnchor(True)
    link.setForeground(theme.colour(colours.accent))
    return block, letters, link


class LogView(QTextEdit):
    """Text goes in through a cursor, so none of it is ever taken for markup."""

    topped = Signal()  # it has been scrolled to its beginning

    page_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setMouseTracking(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Log")
        self.setMinimumHeight(30)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.document().setDocumentMargin(2)
        self.starts: list[int] = []  # where each step's text begins
        self.steps: list[Logged] = []
        self._pinned = True
        self.verticalScrollBar().rangeChanged.connect(self._stay_at_end)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._pinned = bar.sliderPosition() >= bar.maximum()
        if bar.sliderPosition() <= 0:
            QTimer.singleShot(0, self, self.topped.emit)

    def _stay_at_end(self) -> None:
        if self._pinned:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def show_steps(self, steps: list[Logged], words: str = "") -> None:
        self.clear()
        self.starts, self.steps = [], []
        self.add(steps, words)

    def revise(self, latest: list[Logged]) -> None:
        """Write again only from the first of them that differs."""
        at = self.steps.index(latest[0]) if latest and latest[0] in self.steps else len(self.steps)
        pairs = zip(self.steps[at:], latest, strict=False)
        if not (same := sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))):
            self.show_steps(latest)
            return
        while len(self.steps) > at + same:
            self.drop_last()
        self.add(latest[same:])

    def add(self, steps: list[Logged], words: str = "") -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        sought = plain(words).split()
        for step in steps:
            self.starts.append(cursor.position())
            self.steps.append(step)
            entries = step.entries
            if sought:
                matching = (entry for entry in entries if all(word in plain(str(entry)) for word in sought))
                entries = tuple(matching) or entries  # the words may lie in different lines of the step
            for at, entry in enumerate(entries[:MOST_ENTRIES]):
                when = f"{clock_face(entry.clock)} · " if words and not at else ""
                self._write(
                    cursor,
                    when + entry.text,
                    "heading" if entry.heading else "text",
                    step.replaced,
                    first=not at,
                )
                if entry.working:
                    self._write(cursor, entry.working, "working", step.replaced)
            if len(entries) > MOST_ENTRIES:
                self._write(
                    cursor,
                    f"And {len(entries) - MOST_ENTRIES} more lines, which a search finds.",
                    "working",
                    False,
                )
        cursor.endEditBlock()
        self._pinned = True
        self._stay_at_end()

    def _write(self, cursor: QTextCursor, text: str, kind: str, struck: bool, first: bool = False) -> None:
        block, letters, link = _formats(QFont(self.font()), theme.colours, kind, struck, first)
        if cursor.position():
            cursor.insertBlock(block)
        else:
            cursor.setBlockFormat(block)
        at = 0
        for page in PAGE.finditer(text):
            link.setAnchorHref(page[0])
            cursor.insertText(text[at : page.start()], letters)
            cursor.insertText(page[0], link)
            at = page.end()
        cursor.insertText(text[at:], letters)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        on_page = self.anchorAt(event.position().toPoint())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if on_page else Qt.CursorShape.ArrowCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        page = self.anchorAt(event.position().toPoint())
        if page and event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.page_chosen.emit(page)

    def look_at(self, step: int) -> None:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self.starts[min(step, len(self.starts) - 1)])
        self._pinned = False
        self.setTextCursor(cursor)

    def drop_last(self) -> None:
        cursor = QTextCursor(self.document())
        self.steps.pop()
        cursor.setPosition(self.starts.pop())
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
