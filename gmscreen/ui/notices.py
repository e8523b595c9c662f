"""Where the window answers: two lines beside the command bar."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.ui import theme
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.widgets.ruler import ruler
from gmscreen.ui.widgets.text import tip

WELCOME = Notice("hint", "Select a row and type a blow, or press / to find any table. F1 shows the keys.")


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
        notice, colours, rule = self.notice, theme.colours, ruler(self)
        ink = {"hint": colours.muted, "preview": colours.accent, "done": colours.text, "refused": colours.bad}
        sign = {"preview": "On Enter:  ", "refused": "✕  "}.get(notice.tone, "") if notice.text else ""
        text = sign + notice.text[:600].replace("\n", "  ")
        painter = QPainter(self)
        painter.setPen(theme.colour(ink[notice.tone]))
        middle = Qt.AlignmentFlag.AlignVCenter
        if not notice.working:
            text = rule.cut(text, int(self.width() * 1.85))
            painter.drawText(self.rect(), middle | Qt.TextFlag.TextWordWrap, text)
            return
        for line, words in enumerate((text, notice.working[:600])):
            place = QRect(0, line * self.height() // 2, self.width(), self.height() // 2)
            painter.drawText(place, middle, rule.cut(words, self.width()))
            painter.setPen(theme.colour(colours.muted))
