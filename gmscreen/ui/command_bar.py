"""The command bar: completion, history, a live preview, and search."""

import re
from contextlib import suppress
from itertools import takewhile

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget
lazy from PySide6.QtWidgets import QListWidget

from gmscreen.commands.requests import Reply, Request
from gmscreen.game import Action, Totals
from gmscreen.rules.base import Refusal
from gmscreen.ui import theme
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.widgets.fields import ENTER, Field
from gmscreen.ui.widgets.keys import VERTICAL
from gmscreen.ui.widgets.text import with_local_keys
lazy from gmscreen.campaign.steps.house import Carry
lazy from gmscreen.commands.blows import reaimed
lazy from gmscreen.commands.language import complete, verb_of
lazy from gmscreen.commands.words import quoted
lazy from gmscreen.ui.results import Results

MOST_OFFERED = 12


class CommandBar(Field):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Command", with_local_keys("Search, or type a command  (Ctrl+K)"))
        self.desk = desk
        self.offers: QListWidget | None = None
        self._results: Results | None = None
        self._start = 0  # where the offers go in the line
        self._recalled: int | None = None
        self._visiting = False
        self._icon = self.addAction(
            theme.icon("prompt", theme.colours.accent), QLineEdit.ActionPosition.LeadingPosition
        )
        self.go: QAction | None = None
        self.textChanged.connect(self._show_go)
        self.setText(desk.settings.unsent_line)
        self.textEdited.connect(self._edited)
        desk.prompted.connect(self.begin)
        desk.aimed.connect(self._aim)
        desk.restyled.connect(lambda: self._icon.setIcon(theme.icon("prompt", theme.colours.accent)))

    def _show_go(self, text: str) -> None:
        """Enter, for the mouse. It is made when first needed, which keeps it out of the start."""
        if self.go is None:
            go = self.go = self.addAction(theme.icon("next"), QLineEdit.ActionPosition.TrailingPosition)
            go.setText("Do it (Enter)")
            go.triggered.connect(lambda: self._enter())
            self.desk.restyled.connect(lambda: go.setIcon(theme.icon("next")))
        self.go.setVisible(bool(text))

    def begin(self, text: str) -> None:
        """Start a line for the GM to finish; the focus then goes back to the tracker."""
        self.window().activateWindow()
        self.take_keys(text)
        self._visiting = True
        self._offer(always=text.endswith(" "))
        if self._query() is not None:
            self._preview()

    @property
    def results(self) -> Results:
        if self._results is None:
            self._results = Results(self.window(), self.desk)
            self._results.picked.connect(self._enter)
        return self._results

    def _query(self) -> str | None:
        """What the line searches for; None if it is a command."""
        verb, line = self._verb()[0], self.text().strip()
        if verb == "find":
            return line.partition(" ")[2]
        if verb and " " in line and not re.search(r"\d|[+-]$", line):
            try:
                self._plan()
            except Refusal:
                return line if self.results.instead_of(line) else None
        return None if verb else line

    def _line(self) -> str:
        """A bare total answers the roll that the selection owes, as it does in the tracker."""
        owed = self.desk.owed_in_hand() if self.text().strip().isdecimal() else None
        who = owed and self.desk.campaign.find(owed.subject)
        return (
            f"answer {quoted(who.name, True)} {owed.kind} ={self.text().strip()}"
            if owed and who
            else self.text()
        )

    def _plan(self) -> tuple[Action, Totals]:
        return self.desk.reading(self._line())

    def _verb(self) -> tuple[str, str]:
        """The line's verb and its usage; nothing for a search."""
        try:
            verb = verb_of(self._line(), self.desk.campaign)
        except Refusal:
            return "?", ""  # the preview says what is wrong with it
        return (verb.name, f"{verb.usage}   {verb.plain_summary}") if verb else ("", "")

    def _edited(self) -> None:
        self._recalled = None
        if self._query() is None:
            self._offer()
        else:
            self._close_offers()
        self._preview()

    def _preview(self) -> None:
        if (query := self._query()) is not None:
            self.results.search(query, listed=self._recalled is None)
            return
        self._close_results()
        usage = self._verb()[1]
        notice = self.desk.foresee(self._plan, usage)
        self.desk.noticed.emit(notice if notice.text else Notice("hint", usage))

    def _close_results(self) -> None:
        if self._results:
            self._results.hide()

    def _enter(self, *, send: bool = False) -> None:
        """With `send`, a modifier that was looked up goes to the next roll."""
        line, query = self.text().strip(), self._query()
        self._close_offers()
        if query == "":
            self.clear()
            self.desk.go_home()
            return
        self.desk.settings.typed(line)
        self._recalled = None
        if query:
            self.clear()
            self.results.open(query, send=send)
            return
        if self._verb()[0] == "log":
            self.clear()
            self.desk.typed_ahead.emit("log", line.partition(" ")[2])
            return
        asked: list[Action] = []

        def plan() -> tuple[Action, Totals]:
            action, totals = self._plan()
            if send and isinstance(action, Reply) and action.modifier:
                action = Carry((action.modifier,))
            asked.append(action)
            return action, totals

        if answer := self.desk.submit(plan):
            self.clear()
            if isinstance(asked[0], Request) and len(answer.entries) == 1 and "\n" in answer.entries[0].text:
                self.desk.noticed.emit(Notice("done", ""))
                if "topic" not in answer.facts and not answer.facts.get("failed"):
                    self.desk.announced.emit(answer.text, "answer")
            if self._visiting:
                self.desk.go_home()

    def _aim(self, location: str) -> None:
        if self.hasFocus() and self._verb()[0] == "hit":
            self.take_keys(reaimed(self.text(), location, self.desk.campaign))

    # History.

    def _recall(self, step: int) -> None:
        history = self.desk.settings.history
        self._recalled = min(
            max((len(history) if self._recalled is None else self._recalled) + step, 0), len(history)
        )
        self.setText(history[self._recalled] if self._recalled < len(history) else "")
        self._preview()

    # Completion.

    def _completions(self) -> tuple[str, ...]:
        with suppress(Refusal):
            completions = complete(self.text(), self.desk.campaign)
            self._start = completions.start
            return completions.options
        return ()

    def _offer(self, *, always: bool = False) -> None:
        options, stem = self._completions(), self.text()[self._start :]
        if not options or not (stem or always) or options == (stem,):
            self._close_offers()
            return
        if self.offers is None:
            # Shown or hidden as the window's own child, it would have every dock laid out again.
            self.offers = QListWidget(holder := QWidget(self.window()))
            holder.show()
            self.offers.setObjectName("offers")
            self.offers.setAccessibleName("Completions")
            self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.offers.itemClicked.connect(lambda item: self._accept(item.text()))
        self.offers.clear()
        self.offers.addItems(options[:200])
        indent = min(self.fontMetrics().horizontalAdvance(self.text()[: self._start]) + 22, self.width() - 80)
        height = self.offers.sizeHintForRow(0) * min(len(options), MOST_OFFERED) + 4
        self.offers.resize(min(max(self.offers.sizeHintForColumn(0) + 24, 140), 500), height)
        self.offers.show()
        self._hold(QRect(self.mapTo(self.window(), QPoint(indent, self.height() + 2)), self.offers.size()))

    def _hold(self, area: QRect) -> None:
        if self.offers and (holder := self.offers.parentWidget()):
            holder.setGeometry(area)
            holder.raise_()

    def _close_offers(self) -> None:
        if offers := self._offering():
            offers.hide()
            self._hold(QRect())

    def _offering(self) -> QListWidget | None:
        return self.offers if self.offers and self.offers.isVisible() else None

    def _accept(self, option: str) -> None:
        self.take_keys(f"{self.text()[: self._start]}{option} ")

    def _complete(self) -> None:
        offers, options = self._offering(), self._completions()
        alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*options, strict=False))
        shared = "".join(letters[0] for letters in alike)
        if offers and offers.currentRow() >= 0:
            self._accept(options[offers.currentRow()])
        elif len(options) > 1 and len(shared.strip()) > len(self.text()) - self._start and '"' not in shared:
            self.take_keys(self.text()[: self._start] + shared)
        elif len(options) == 1 or (offers and options):
            self._accept(options[0])
        else:
            self._offer(always=True)

    # Keys.

    def event(self, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab and self.text():
            self._complete()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, offers = event.key(), self._offering()
        if step := VERTICAL.get(key):
            if offers:
                offers.setCurrentRow(min(max(offers.currentRow() + step, 0), offers.count() - 1))
            elif self._results and self._results.isVisible():
                self._results.move_by(step)
            else:
                self._recall(step)
        elif key in ENTER and offers and offers.currentRow() >= 0:
            self._complete()
        elif key in ENTER:
            self._enter(send=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key == Qt.Key.Key_Escape:
            self.clear()
            self.desk.noticed.emit(Notice("hint", ""))
            self.desk.go_home()
            event.ignore()  # the window closes its banner
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._results is None:  # in the pause before the first key
            QTimer.singleShot(0, self, lambda: self.results)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._close_offers()
        self._close_results()
        self._visiting = False
        super().focusOutEvent(event)
