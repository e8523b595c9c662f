"""Fright Checks: the victims, the modifier checklist, and the table."""

from msgspec.structs import replace

from gmscreen.campaign.records import Ids
from gmscreen.campaign.steps.fright import FrightCheck
from gmscreen.rules.base import Refusal
from gmscreen.rules.factors import ticked
from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Segments, Tick
from gmscreen.ui.widgets.checklist import Checklist
from gmscreen.ui.widgets.layout import GAP, STRETCH, column, row
from gmscreen.ui.widgets.page_link import PageLink
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, Line

MOST_NAMED = 12


class FrightPanel(Panel):
    waits = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.victims = Segments("Victims", {"selection": "Selection", "party": "Party", "will": "Will"})
        self.will = Spin("Will", 0, 99, 10)
        self.modifier = Spin("Other modifier")
        self.secret = Tick("Roll for PCs", "Without this, each PC’s roll waits for its player")
        self.roll = RollBox(desk, "Fright Check", self._check)
        self.checklist = Checklist(desk.campaign.rules.checklists["fright"])
        self.table = ResultTable("Fright Check table", "^*")
        self.targets = Line()
        self._shown: object = None
        top = row(self.victims, self.will, self.secret, STRETCH, Label("Other"), self.modifier, self.roll)
        middle = row(self.checklist, self.table, grow=self.table)
        self.setLayout(
            column(
                top,
                row(
                    self.targets, PageLink(desk, desk.campaign.rules.table("fright").page), grow=self.targets
                ),
                middle,
                grow=middle,
                margin=GAP,
                gap=4,
            )
        )
        for signal in (
            self.victims.picked,
            self.will.valueChanged,
            self.modifier.valueChanged,
            self.checklist.changed,
        ):
            signal.connect(lambda: self.outdate())
        self.modifier.entered.connect(self.roll.roll)
        self.will.entered.connect(self.roll.roll)
        self.roll.rolled.connect(self.done)

    def _modifiers(self) -> Modifiers:
        found = ticked(self.checklist.factors, self.checklist.ticked(), "a Fright Check")
        return (*(factor.modifier(size) for factor, size in found.values()), Modifier(self.modifier.value()))

    def _who(self) -> Ids:
        return self.desk.campaign.side("pc") if self.victims.value == "party" else self.desk.selection

    def _check(self) -> FrightCheck:
        if self.victims.value == "will":
            return FrightCheck((), self.will.value(), self._modifiers())
        if not self._who():
            raise Refusal("There are no PCs." if self.victims.value == "party" else "Select a victim first.")
        return FrightCheck(
            self._who(), None, self._modifiers(), rolls_for="anyone" if self.secret.isChecked() else "npcs"
        )

    def refresh(self) -> None:
        campaign, bare = self.desk.campaign, self.victims.value == "will"
        rules, table = campaign.rules, campaign.rules.table("fright")
        self.will.setVisible(bare)
        self.secret.setVisible(not bare)
        if table is not self._shown:
            self._shown = table
            self.table.fill([(table.span(each), each.text) for each in table.rows])
        lit = self.desk.lit("fright")
        self.table.light(table.index(lit.total) if lit and lit.total else None)

        victims = [] if bare else [who for each in self._who()[:MOST_NAMED] if (who := campaign.find(each))]
        modifiers = self._modifiers()
        targets = {who.name: rules.fright_target(who, modifiers) for who in victims}
        if bare:
            targets = {"Roll": rules.fright_target(self.will.value(), modifiers)}
        workings = [
            f"{name}: {target.working if target else 'Unfazeable'}" for name, target in targets.items()
        ]
        briefs = (
            replace(each, name=name).brief if each else f"{name} is Unfazeable"
            for name, each in targets.items()
        )
        summary = workings[0] if len(workings) == 1 else "  ·  ".join(briefs)
        self.targets.say(summary or f"Select the victims. On a failure: {table.note}", "\n".join(workings))

    def take_keys(self, field: str) -> None:
        self.modifier.take_keys()
