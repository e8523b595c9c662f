"""A combatant's notes, committed as they are typed."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from gmscreen.campaign.records import Combatant
from gmscreen.campaign.steps.sheets import WriteNotes
from gmscreen.commands.requests import RefreshSheets
from gmscreen.store.campaign_file import Logged
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.details.page import Page
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import STRETCH, column, row
from gmscreen.ui.widgets.text import Label, Line

PAUSE = 400  # milliseconds between a key and its commit


class NotesPage(Page):
    """One sitting's typing is one undo step."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._who: int | None = None
        self._step: Logged | None = None  # the step that this sitting is adding to
        self._unsaved = False
        self._refused: dict[int, str] = {}  # notes that could not be saved, until theirs is selected again
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("Notes")
        self.text.setPlaceholderText("Notes are saved as you type.")
        self.text.setTabChangesFocus(True)
        self.portrait, self._portrait = Label(), ""
        self.portrait.setAccessibleName("Portrait")
        self.source, self.reacted = Line(muted=True), Label(wrap=True)
        self.refresh = Button(
            "Refresh", lambda: desk.do(RefreshSheets(desk.selection)), "redo", hint="Read the file again (F5)"
        )
        top = row(self.text, column(self.portrait, STRETCH), grow=self.text)
        self.setLayout(column(top, self.reacted, row(self.source, self.refresh, grow=self.source), grow=top))
        self._timer = QTimer(self, singleShot=True, interval=PAUSE)
        self._timer.timeout.connect(self._save)
        self.text.textChanged.connect(self._edited)
        desk.flushing.connect(self._save)

    def _edited(self) -> None:
        self._unsaved = True
        if not self._timer.isActive():
            self._timer.start()

    def _save(self) -> None:
        if not self._unsaved or self._who is None:
            return
        self._timer.stop()
        self._unsaved = False  # committing flushes, and must not come back here
        command, recent = WriteNotes((self._who,), self.text.toPlainText()), self.desk.game.recent
        amend = recent[-1:] == [self._step] and not self.desk.game.redo_label
        if self.desk.submit(lambda: (command, ()), amend=amend):
            self._step = self.desk.game.recent[-1]
        else:
            self._unsaved = True  # the text stays here, for the next attempt

    def show_combatant(self, who: Combatant) -> None:
        if who.portrait != self._portrait:
            self._portrait, picture = who.portrait, QPixmap()
            if picture.loadFromData(self.desk.campaign.portrait_of(who)):
                picture = picture.scaled(
                    150, 200, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                )
            self.portrait.setPixmap(picture)
        self.source.say(who.source)
        self.reacted.setText("; ".join(f"{how} towards {whom}" for whom, how in who.reacted))
        for part, shown in (
            (self.portrait, who.portrait),
            (self.source, who.source),
            (self.refresh, who.source),
            (self.reacted, who.reacted),
        ):
            part.setVisible(bool(shown))
        if who.id != self._who or (not self._unsaved and who.notes != self.text.toPlainText()):
            if self._unsaved and self._who is not None:
                self._refused[self._who] = self.text.toPlainText()
            self._who, self._step, draft = who.id, None, self._refused.pop(who.id, None)
            self.text.setPlainText(who.notes if draft is None else draft)
            self._timer.stop()
            self._unsaved = draft is not None

    def take_keys(self) -> None:
        self.text.setFocus()
        self.text.moveCursor(QTextCursor.MoveOperation.End)
