"""A page reference that opens the GM's own PDF."""

from PySide6.QtCore import Qt

from gmscreen.commands.requests import OpenPage
from gmscreen.reference.topics import PAGE
from gmscreen.ui.desk import Desk
from gmscreen.ui.widgets.buttons import Button


class PageLink(Button):
    def __init__(self, desk: Desk, text: str = "") -> None:
        super().__init__(
            "", lambda: desk.do(OpenPage(self.text())), role="flat", hint="Open this page of your PDF"
        )
        self.setProperty("link", True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.cite(text)

    def cite(self, *texts: str) -> None:
        """The first page that any of them names."""
        page = PAGE.search(" ".join(texts))
        self.setText(page[0] if page else "")
        self.setEnabled(bool(page))
