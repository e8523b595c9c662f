"""The Defense panel: every defense with its odds, or why it is not allowed."""

from functools import partial

from PySide6.QtGui import QKeyEvent

from gmscreen.campaign.records import Combatant
from gmscreen.campaign.steps.answers import Skip, Which
from gmscreen.campaign.steps.defenses import Defend, DefenseRoll
from gmscreen.rules.base import Refusal
from gmscreen.rules.combat import Defense, Guard
from gmscreen.rules.success import Modifier, chance
from gmscreen.rules.wording import number, percent
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Tick
from gmscreen.ui.widgets.checklist import Checklist
from gmscreen.ui.widgets.keys import VERTICAL
from gmscreen.ui.widgets.layout import GAP, STRETCH, column, row, tab_through
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, Line, Paragraph


class DefensePanel(Panel):
    """For the defense that is owed, or else for the selection against an attack that a player has rolled."""

    waits = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.options: list[Defense] = []
        self._picked = ""  # by name; nothing follows the best
        self._about: object = None
        self.title = Line()
        self.title.setProperty("strong", True)
        self.table = ResultTable("Defenses", "*^>")
        self.table.setMinimumWidth(self.fontMetrics().horizontalAdvance("▶ Dodge 00 00.0%") + 50)
        self._barred = "not allowed" if desk.settings.zoom < 2 else "no"
        self.working = Paragraph(4 if desk.settings.zoom < 2 else 2)
        self.checklist: Checklist | None = None
        self._checklist_rules: object = None
        self.other = Pick("The attacker, or who steps into the blow")
        self.other.narrow(8)
        self.modifier = Spin("Other modifier")
        self.force = Tick("Force", "Overrule whatever forbids it")
        self.none = Button("None", self._make_none, hint="Make no defense, and take the hit")
        self.roll = RollBox(desk, "Defense", self._command)
        left = column(self.title, self.table, self.working, grow=self.table, gap=3)
        self._middle = row(left, grow=left)
        bottom = row(self.other, STRETCH, Label("Other"), self.modifier, self.force, self.none, self.roll)
        bottom.setStretch(0, 100)
        self.setLayout(column(self._middle, bottom, grow=self._middle, margin=GAP, gap=4))
        self.table.chosen.connect(self._pick)
        for signal in (self.other.activated, self.modifier.valueChanged):
            signal.connect(lambda: self.refresh())
        self.force.clicked.connect(lambda: self.refresh())
        self.modifier.entered.connect(self.roll.roll)
        self.roll.rolled.connect(self._rolled)
        letters = {
            word[0]: partial(self._toggle, word) for word in ("retreat", "drop", "acrobatic", "feverish")
        }
        self.roll.offer_letters(letters, "R: retreat · D: dodge and drop · A: acrobatic · F: feverish")

    def _toggle(self, word: str) -> None:
        if self.checklist and word in self.checklist.ticks:
            self.checklist.ticks[word].toggle()

    def _owed(self) -> DefenseRoll | None:
        waiting = [owed for owed in self.desk.campaign.owed if isinstance(owed, DefenseRoll)]
        return next(
            (owed for owed in waiting if owed.subject in self.desk.selection), next(iter(waiting), None)
        )

    def _defender(self) -> Combatant | None:
        owed, campaign = self._owed(), self.desk.campaign
        return campaign.find(self.other.value or owed.subject) if owed else self.desk.chosen

    def _guard(self) -> Guard:
        ticks = self.checklist.ticked() if self.checklist else ()
        return Guard(
            "dodge" if self._owed() and self.other.value else "",
            "",
            ticks,
            (Modifier(other),) if (other := self.modifier.value()) else (),
        )

    def _command(self) -> Defend:
        owed, who, lit = self._owed(), self._defender(), self.table.lit
        if who is None or lit is None:
            raise Refusal("Select the defender first.")
        foe = owed.strike.attacker if owed else self.other.value
        friend = owed.subject if owed and self.other.value else None
        return Defend((who.id,), self.options[lit].guard, foe, friend, force=self.force.isChecked())

    def _pick(self, at: int) -> None:
        self._picked = self.options[at].target.name
        self.refresh()

    def _make_none(self) -> None:
        if owed := self._owed():
            self.desk.do(Skip(Which((owed.subject,), owed.kind, owed.id)))

    def _rolled(self) -> None:
        self._start_afresh()
        self.outdate()
        self.desk.go_home()

    def _start_afresh(self) -> None:
        self._picked = ""
        self.force.setChecked(False)
        self.modifier.set_quietly(0)
        self.other.setCurrentIndex(0)
        if self.checklist:
            self.checklist.untick()

    def _keep_checklist(self) -> None:
        rules = self.desk.campaign.rules
        if self._checklist_rules is not rules:
            if self.checklist:
                self.checklist.hide()
                self.checklist.deleteLater()
            self._checklist_rules = rules
            self.checklist = Checklist(factor for factor in rules.checklists["defense"] if factor.listed)
            self.checklist.changed.connect(self.refresh)
            self._middle.addWidget(self.checklist)
            tab_through(self.table, *self.checklist.parts, self.other)

    def refresh(self) -> None:
        owed = self._owed()
        self._keep_checklist()
        subject = owed.subject if owed else next(iter(self.desk.selection), None)
        first, other = (
            ("No sacrificial dodge", "{} steps in") if owed else ("Against a new foe", "Against {}")
        )
        roster = self.desk.roster
        self.other.follow(
            (roster, subject, first),
            lambda: {None: first} | {who: other.format(name) for who, name, _ in roster if who != subject},
        )
        self.other.setVisible(not owed or self.desk.has("sacrifice"))
        if (about := (subject, owed and owed.id)) != self._about:
            self._about = about
            self._start_afresh()
        who = self._defender()
        self.none.setEnabled(owed is not None)
        self.options = self._options(who, owed) if who else []
        rows = (
            (
                d.target.name,
                number(d.target.score),
                self._barred if d.bars else percent(chance(d.target.score)),
            )
            for d in self.options
        )
        self.table.fill(list(rows))
        names = [defense.target.name for defense in self.options]
        self.table.light(names.index(self._picked) if self._picked in names else 0 if names else None)
        picked = self._picked or self._guard() != Guard() or self.force.isChecked()
        self.desk.pick_defense((owed.id, self._command()) if owed and who and names and picked else None)
        self.title.say(f"{who.name} {owed.cause.text if owed else ''}" if who else "No defender")
        if self.table.lit is None:
            self.working.say(
                "Select a combatant to see their defenses. One that is owed shows here by itself."
            )
        else:
            lit = self.options[self.table.lit]
            self.working.say(f"{lit.why} {lit.target.sum}".strip())

    def _options(self, who: Combatant, owed: DefenseRoll | None) -> list[Defense]:
        campaign, guard = self.desk.campaign, self._guard()
        roll = owed or DefenseRoll.standing_alone(who.id, self.other.value, campaign.scene)
        return roll.options(campaign.rules, who, guard)

    def take_keys(self, field: str) -> None:
        self.roll.field.take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and down pick the defense."""
        step = VERTICAL.get(event.key())
        if step and self.table.lit is not None:
            self._pick((self.table.lit + step) % len(self.options))
        else:
            super().keyPressEvent(event)
