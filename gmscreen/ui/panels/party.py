"""The Party panel: the PCs side by side. A click on a row rolls it in secret for all."""

from functools import partial

from gmscreen.campaign.steps.party import WatchSkill, for_the_party
from gmscreen.reference.party import PartyRow, party, party_rows
from gmscreen.rules.success import Modifier
from gmscreen.rules.wording import signed
from gmscreen.ui.actions import Act, Item, live_menu
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import GAP, column, row
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, Line, Paragraph, tip

MOST_SHOWN = 12
CRITICAL = {"critical success": ", critical", "critical failure": ", critical"}


class PartyPanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rows: list[PartyRow] = []
        self._names: list[str] | None = None
        self._rolled = ""
        self._basis: object = None
        self.modifier, self.table = Spin("Modifier"), ResultTable("The party", "*", padding=2)
        self.hint, self.ranking = Line(muted=True), Paragraph(2, muted=False)
        self.ranking.setProperty("strong", True)
        self.skills = Button("Skills", None, hint="Choose the skills to show")
        self.skills.setMenu(live_menu("", self._skill_items, self))
        self.reaction = Button(
            "Reaction modifier…",
            partial(desk.prompted.emit, "reaction-mod "),
            hint="Give a PC one, as in: ada +2 from soldiers",
        )
        top = row(Label("Modifier"), self.modifier, self.hint, self.reaction, self.skills, grow=self.hint)
        self.setLayout(column(top, self.table, self.ranking, grow=self.table, margin=GAP, gap=4))
        self.table.chosen.connect(self._roll)
        self.table.currentCellChanged.connect(lambda at: self.table.light(at if at >= 0 else None))
        self.modifier.entered.connect(self.table.setFocus)

    def refresh(self) -> None:
        campaign = self.desk.campaign
        pcs = party(campaign)[:MOST_SHOWN]
        if (names := [who.name for who in pcs]) != self._names:
            self._names = names
            self.table.reshape("<" + "*" * max(len(names), 1), ("", *(names or [""])))
            for at, who in enumerate(pcs, 2):
                if heading := self.table.horizontalHeaderItem(at):
                    heading.setToolTip(tip(who.name))
        if (basis := (pcs, campaign.rules, campaign.scene.party_skills)) != self._basis:
            self._basis, self.rows = basis, party_rows(campaign) if pcs else []
            self.table.fill([(each.label, *each.cells[:MOST_SHOWN]) for each in self.rows])
        self.hint.say("Click a row to roll in secret" if pcs else "There are no PCs here yet")
        step = next(
            (
                each
                for each in self.desk.game.recent[:-20:-1]
                if not each.replaced and any(e.table == "party" for e in each.entries)
            ),
            None,
        )
        named = {who.id: who.name for who in pcs}
        results = (
            f"{named[e.subject]} {signed(e.total)}{CRITICAL.get(e.result, '')}"
            for e in (step.entries if step else ())
            if e.table == "party" and e.subject in named
        )
        self.ranking.say(f"{step.label}:  {'  ›  '.join(results)}" if step else "")
        self.ranking.grow(2, 6)
        self.table.light(
            next(
                (
                    at
                    for at, each in enumerate(self.rows)
                    if step and each.score and each.score == self._rolled
                ),
                None,
            )
        )

    def _roll(self, at: int) -> None:
        if score := self.rows[at].score:
            self._rolled = score
            if self.desk.do(for_the_party(self.desk.campaign, score, (Modifier(self.modifier.value()),))):
                self.modifier.setValue(0)
                self.done()
        else:
            self.desk.noticed.emit(Notice("hint", f"{self.rows[at].label} is not rolled in secret."))

    def _skill_items(self) -> list[Item]:
        campaign = self.desk.campaign
        watched = campaign.scene.party_skills
        known = {skill.name.partition(" (")[0] for who in party(campaign) for skill in who.sheet.skills}
        return [
            Act(
                name,
                partial(self.desk.do, WatchSkill(name, name not in watched)),
                checked=partial(bool, name in watched),
            )
            for name in sorted({*known, *watched})
        ] or [Act("No PC has a skill yet", tuple, enabled=bool)]

    def take_keys(self, field: str) -> None:
        self.table.setFocus()
        self.table.setCurrentCell(self.table.lit or 0, 1)
