"""Where the window answers: two lines beside the command bar, and a banner for what must stay."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar, QWidget

from gmscreen.ui import theme
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import GAP, STRETCH, boxed, column, row
from gmscreen.ui.widgets.text import tip

WELCOME = Notice("hint", "Select a row and type a blow, or press / to find any table. F1 shows the keys.")
BANNER_LINES = 8


class NoticeBoard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("Preview and result")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.post(WELCOME)
        desk.noticed.connect(self.post)

    def post(self, notice: Notice) -> None:
        self.notice = notice
        self.setToolTip(tip(f"{notice.text}\n{notice.working}".strip()))
        self.setAccessibleDescription(notice.text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, 2 * self.fontMetrics().height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        notice, colours, metrics = self.notice, theme.colours, self.fontMetrics()
        ink = {"hint": colours.muted, "preview": colours.accent, "done": colours.text, "refused": colours.bad}
        sign = {"preview": "On Enter:  ", "refused": "✕  "}.get(notice.tone, "") if notice.text else ""
        text = sign + notice.text[:600].replace("\n", "  ")
        painter = QPainter(self)
        painter.setPen(theme.colour(ink[notice.tone]))
        middle = Qt.AlignmentFlag.AlignVCenter
        if not notice.working:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(self.width() * 1.85))
            painter.drawText(self.rect(), middle | Qt.TextFlag.TextWordWrap, text)
            return
        for line, words in enumerate((text, notice.working[:600])):
            place = QRect(0, line * self.height() // 2, self.width(), self.height() // 2)
            painter.drawText(
                place, middle, metrics.elidedText(words, Qt.TextElideMode.ElideRight, self.width())
            )
            painter.setPen(theme.colour(colours.muted))


def fixed_bar(name: str, content: QWidget) -> QToolBar:
    bar = QToolBar(name)
    bar.setObjectName(name)
    bar.setMovable(False)
    bar.toggleViewAction().setVisible(False)
    bar.addWidget(content)
    return bar


class Banner:
    """A long answer, or trouble with the file. It blocks nothing."""

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        self.window = window
        self.text = ""
        self._bar: QToolBar | None = None
        desk.announced.connect(self.show)
        desk.changed.connect(lambda change: self.close() if change.opened else None)

    def show(self, text: str, bad: bool) -> None:
        from PySide6.QtWidgets import QPlainTextEdit

        self.close()
        self.text = text
        view = QPlainTextEdit(text, readOnly=True)
        view.setObjectName("clear")
        view.setAccessibleName("Message")
        view.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        metrics = view.fontMetrics()
        needed = metrics.boundingRect(
            0, 0, self.window.width() - 110, 0, Qt.TextFlag.TextWordWrap, text[:4000]
        )
        view.setFixedHeight(min(needed.height(), BANNER_LINES * metrics.height()) + 18)
        close = Button("", self.close, "close", "flat", "Close this message (Esc)")
        inner = boxed(row(view, column(close, STRETCH), grow=view, margin=2), "alarm" if bad else "news")
        outer = row(inner)
        outer.setContentsMargins(GAP, 0, GAP, GAP)
        self._bar = fixed_bar("banner", boxed(outer))
        self.window.addToolBarBreak()
        self.window.addToolBar(self._bar)

    def close(self) -> None:
        if self._bar:
            self.window.removeToolBarBreak(self._bar)
            self.window.removeToolBar(self._bar)
            self._bar.deleteLater()
        self._bar, self.text = None, ""
