"""Campaign Settings: each option, with a line on what it changes."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.campaign.steps.options import OPTIONS, SetOption, offered, option_word
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.fields import Pick
from gmscreen.ui.widgets.layout import GAP, STRETCH, column
from gmscreen.ui.widgets.text import Label


class SettingsPanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.picks: dict[str, Pick] = {}
        self._parts: dict[str, tuple[QWidget, ...]] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(2 * GAP)
        grid.setVerticalSpacing(GAP)
        grid.setColumnStretch(2, 1)
        for at, (name, option) in enumerate(OPTIONS.items()):
            self.picks[name] = Pick(option.title, {word: label for word, (_, label) in option.values.items()})
            self.picks[name].activated.connect(partial(self._set, name))
            title = Label(option.title)
            title.setIndent(3 * GAP * bool(option.within))
            self._parts[name] = title, self.picks[name], Label(f"{option.text}.", muted=True, wrap=True)
            for x, part in enumerate(self._parts[name]):
                grid.addWidget(part, at, x)
        note = Label("These belong to the campaign, and Undo takes a change back.", muted=True, wrap=True)
        self.setLayout(column(grid, STRETCH, note, margin=2 * GAP))

    def _set(self, name: str, index: int) -> None:
        if self.picks[name].value != option_word(self.desk.campaign.scene.options, name):
            self.desk.do(SetOption(name, self.picks[name].value))
            self.refresh()

    def refresh(self) -> None:
        options = self.desk.campaign.scene.options
        for name, pick in self.picks.items():
            pick.pick(option_word(options, name))
            for part in self._parts[name]:
                part.setVisible(offered(options, name))

    def take_keys(self, field: str) -> None:
        self.picks["dice"].setFocus()
