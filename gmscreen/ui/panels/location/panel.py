"""The hit location table as it stands for the selected combatant and the blow being entered."""

from PySide6.QtWidgets import QApplication

from gmscreen.game import Answer
from gmscreen.rules.body import Body, part_name
from gmscreen.rules.character import Character
from gmscreen.rules.damage import TYPES
from gmscreen.rules.wording import capital, number
from gmscreen.ui.command_bar import CommandBar
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.location.figure import Figure
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Tick
from gmscreen.ui.widgets.layout import GAP, column, row
from gmscreen.ui.widgets.page_link import PageLink
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.text import Line, Paragraph
lazy from gmscreen.campaign.steps.results import RollLocation


class LocationPanel(Panel):
    waits = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rows: dict[str, str] = {}  # each location, and the totals that roll it
        self._shown: object = None
        self._latest: object = None
        self._rolled = ""  # the latest step's random location, which stays lit until something is aimed at
        self.figure = Figure()
        self.table = ResultTable("Hit locations", "^<^^*", ("Roll", "Location", "To hit", "DR", "Effects"), 2)
        self.table.setWordWrap(False)
        self.subject, self.explanation, self.page = Line(), Paragraph(2), PageLink(desk)
        self.behind = Tick("From behind", desk.campaign.rules.body.table.note)
        self.roll = RollBox(desk, "Random location", self._command)
        top = row(self.subject, self.behind, self.roll, grow=self.subject)
        middle = row(self.figure, self.table)
        middle.setStretch(0, 1)
        middle.setStretch(1, 3)
        self.setLayout(
            column(
                top,
                middle,
                row(self.explanation, self.page, grow=self.explanation),
                grow=middle,
                margin=GAP,
                gap=3,
            )
        )
        self.figure.aimed.connect(self._aim)
        self.figure.hovered.connect(self._explain)
        self.table.chosen.connect(lambda at: self._aim(list(self.rows)[at]))
        self.behind.clicked.connect(lambda ticked: desk.set_blow(behind=ticked))
        self.roll.rolled.connect(self._aim_as_rolled)
        desk.blow_changed.connect(self.outdate)

    def _command(self) -> RollLocation:
        sheet = (self.desk.chosen or Character()).sheet
        return RollLocation(self.behind.isChecked(), sheet.body, sheet.own_body)

    def _body(self) -> Body:
        return self.desk.campaign.rules.body_of(self.desk.chosen or Character())

    def _list_rows(self, body: Body) -> None:
        self.rows = {}
        for each in body.table.rows:
            self.rows[each.text] = ", ".join(filter(None, (self.rows.get(each.text), body.table.span(each))))
        rolled = set(map(part_name, self.rows))
        self.rows |= {part.name: "–" for part in body.parts if part.name not in rolled}
        # Under large text the table, which aims too, needs the room.
        self.figure.setVisible(body is self.desk.campaign.rules.body and self.desk.settings.zoom <= 2)

    def _aim(self, location: str) -> None:
        self._rolled = ""
        self.desk.aim(location)
        self.outdate()
        if self.desk.selection and not isinstance(QApplication.focusWidget(), CommandBar):
            self.desk.summoned.emit("initiative", "blow")

    def _aim_as_rolled(self, answer: Answer) -> None:
        self._aim(answer.facts["location"])

    def restyle(self) -> None:
        self.table.fit()
        self.figure.update()
        super().restyle()

    def _lit(self) -> str:
        aim = self.desk.blow.shown_location
        lit = self._rolled if aim in ("torso", "random") and self._rolled else aim
        return lit if lit == "random" else self._body().nearest(lit)

    def refresh(self) -> None:
        desk, blow = self.desk, self.desk.blow
        rules, chosen = desk.campaign.rules, desk.chosen
        who = chosen or Character()
        if (shown := (who.sheet, who.conditions, blow.shown_type, rules)) != self._shown:
            self._shown = shown
            self._list_rows(self._body())
            found = {name: rules.exposure(who, name, blow.shown_type) for name in self.rows}
            self.table.fill(
                [(self.rows[n], capital(n), number(e.penalty), str(e.dr), e.text) for n, e in found.items()]
            )
        if (latest := desk.game.recent[-1:]) != self._latest:
            self._latest = latest
            rolls = (
                entry for step in latest for entry in reversed(step.entries) if entry.table == "location"
            )
            self._rolled = next((entry.result for entry in rolls), "")
        lit, names = self._lit(), list(self.rows)
        self.table.light(
            next((names.index(n) for n in (lit, part_name(lit), f"right {lit}") if n in names), None)
        )
        self.figure.show_state(
            lit, frozenset(name for name in self.figure.shapes if who.has(f"crippled {name}"))
        )
        self.subject.say(
            f"{capital(TYPES[blow.shown_type])} on {chosen.name if chosen else 'an unarmored human'}"
        )
        self.behind.setChecked(blow.behind)
        self._explain("")

    def _explain(self, hovered: str) -> None:
        body, location = self._body(), hovered or self._lit()
        text = body.table.note if location == "random" else body.part(location).text
        self.explanation.say(f"{capital(location)}: {text}")
        self.page.cite(body.table.page)

    def take_keys(self, field: str) -> None:
        self.roll.field.take_keys()
