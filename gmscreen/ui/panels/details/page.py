"""A page of the Details panel."""

from PySide6.QtWidgets import QWidget

from gmscreen.campaign.records import Combatant
from gmscreen.ui.desk import Desk


class Page(QWidget):
    """It shows the first of the selection, and its edits apply to all of it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def show_combatant(self, who: Combatant) -> None:
        raise NotImplementedError

    def take_keys(self) -> None:
        raise NotImplementedError
