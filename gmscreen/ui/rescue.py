"""When the campaign cannot be opened at the start: say why, and offer a way on."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from gmscreen.rules.base import Refusal
from gmscreen.store.backups import Backups
from gmscreen.store.campaign_file import claim
from gmscreen.store.folders import located, with_suffix
from gmscreen.ui.files import choose_existing, choose_new


def another_path(path: Path, trouble: str) -> Path | None:
    """None to give up."""
    backups = Backups(path)
    while True:
        box = QMessageBox(QMessageBox.Icon.Warning, "gmscreen", "The campaign could not be opened.")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setInformativeText(trouble)
        act = QMessageBox.ButtonRole.ActionRole
        newest = backups.listed()[:1]
        restore = box.addButton(f"Restore the backup of {newest[0]}", act) if newest else None
        other, new = box.addButton("Open another…", act), box.addButton("New campaign…", act)
        box.addButton("Quit", QMessageBox.ButtonRole.RejectRole)
        box.exec()
        clicked = box.clickedButton()
        try:
            if restore and clicked is restore:
                return backups.restore(newest[0])
            if clicked is other and (chosen := choose_existing(None, path)):
                return located(chosen)
            if clicked is new and (chosen := choose_new(None, "New campaign", path, "New campaign")):
                claim(fresh := with_suffix(chosen))
                return fresh
        except Refusal as refusal:
            trouble = str(refusal)
        if clicked not in (restore, other, new):
            return None
