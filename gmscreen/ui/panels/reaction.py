"""Reaction rolls with the odds of each band, and Influence rolls."""

from gmscreen.game import Action
from gmscreen.rules.base import Refusal
from gmscreen.rules.success import Modifier, Modifiers, total_of
from gmscreen.rules.wording import fold, percent, signed
from gmscreen.ui.desk import Desk, Roster
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Tick
from gmscreen.ui.widgets.layout import GAP, column, row, tab_through
from gmscreen.ui.widgets.page_link import PageLink
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, Line, caption, shortened
lazy from gmscreen.campaign.steps.reactions import React
lazy from gmscreen.commands.language import parse


def _named(roster: Roster, *, pcs: bool) -> dict[int | None, str]:
    return {who: name for who, name, side in roster if (side == "pc") == pcs}


class ReactionPanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        rules = desk.campaign.rules
        self.modifier = Spin("Reaction modifier")
        self.roll = RollBox(
            desk, "Reaction roll", lambda: React(self._modifiers(), self.npc.value, self.pc.value)
        )
        self.npc, self.pc = Pick("Who reacts, and remembers it"), Pick("The PC who speaks")
        self.npc.narrow(7)
        self.pc.narrow(7)
        self.ticks: dict[Modifier, Tick] = {}
        self._ticks = column(gap=1)
        self._shown: object = None
        self.remembered, self.counted = Line(muted=True), Line(muted=True)
        self.table = ResultTable("Reaction table", "^<*>")
        self.skill = Pick("Influence skill", list(rules.influences))
        self.speaker = Pick("The speaker, or a skill level", editable=True)
        self.listener = Pick("The listener, or a Will", editable=True)
        self.influence = RollBox(desk, "Influence roll", self._influence, "3d 3d")
        self.page = PageLink(desk, rules.table("reaction").page)
        top = row(self.npc, Label("to"), self.pc, Label("Modifier"), self.modifier, self.roll, self.page)
        top.setStretch(0, 1)
        top.setStretch(2, 1)
        bottom = row(self.skill, self.speaker, Label("vs"), self.listener, self.influence)
        bottom.setStretch(1, 1)
        bottom.setStretch(3, 1)
        self.setLayout(
            column(
                top,
                self.counted,
                self._ticks,
                self.remembered,
                self.table,
                bottom,
                grow=self.table,
                margin=GAP,
                gap=4,
            )
        )
        self.modifier.valueChanged.connect(self.outdate)
        self.modifier.entered.connect(self.roll.roll)
        for each in (self.skill, self.npc, self.pc):
            each.activated.connect(self.outdate)
        for pick, placeholder in ((self.speaker, "Skill level"), (self.listener, "Will")):
            assert pick.field
            pick.field.setPlaceholderText(placeholder)
            pick.field.returnPressed.connect(self.influence.roll)
            pick.editTextChanged.connect(self.influence.preview)
        self.roll.rolled.connect(self.done)
        self.influence.rolled.connect(self.done)

    def _modifiers(self) -> Modifiers:
        return (
            *(each for each, tick in self.ticks.items() if tick.isChecked()),
            Modifier(self.modifier.value()),
        )

    def _offer_people(self) -> None:
        campaign = self.desk.campaign
        roster = self.desk.roster
        self.npc.follow(roster, lambda: {None: "Anyone"} | _named(roster, pcs=False))
        self.pc.follow(roster, lambda: {None: "The party"} | _named(roster, pcs=True))
        self.listener.follow(roster, lambda: sorted(_named(roster, pcs=False).values()))
        npc, pc = campaign.find(self.npc.value), campaign.find(self.pc.value)
        self.remembered.say(
            "Remembered: " + "; ".join(f"{how} towards {whom}" for whom, how in (npc.reacted if npc else ()))
        )
        self.remembered.setVisible(bool(npc and npc.reacted))
        if (offered := campaign.rules.impressions(pc) if pc else ()) != tuple(self.ticks):
            for old in self.ticks.values():
                old.hide()
                old.deleteLater()
            self.ticks = {
                each: Tick(caption(shortened(f"{signed(each.value)} {each.reason}", 70)), each.reason)
                for each in offered
            }
            for each, tick in self.ticks.items():
                tick.setChecked(each.reason == "from others")  # which always holds
                tick.toggled.connect(self.outdate)
                self._ticks.addWidget(tick)
            tab_through(self.pc, *self.ticks.values(), self.modifier)

    def _influence(self) -> Action:
        sides = [pick.currentText().strip() for pick in (self.speaker, self.listener)]
        if not sides[0] or not (sides[1] or self.desk.has("unopposed")):
            raise Refusal("Influence needs a speaker or a skill level, and a listener or a Will.")
        named = " vs ".join(side if side.isdigit() else f'"{side}"' for side in sides if side)
        line = f"influence {self.skill.value} {named} {total_of(self._modifiers()):+}"
        return parse(line, self.desk.campaign).action

    def refresh(self) -> None:
        campaign = self.desk.campaign
        self._offer_people()
        pc = campaign.find(self.pc.value)
        bearing = campaign.rules.bearing(pc, campaign.find(self.npc.value)) if pc else ()
        self.counted.say("Counted: " + ", ".join(f"{signed(each.value)} {each.reason}" for each in bearing))
        self.counted.setVisible(bool(bearing))
        certain = (each for each in (*bearing, *self._modifiers()) if not each.known_on)
        modifier = total_of((*certain, *campaign.scene.carried))
        table = campaign.rules.table("reaction")
        if (table, modifier) != self._shown:
            self._shown = table, modifier
            self.table.fill(
                [(table.span(r), r.title, r.text, percent(table.chance(r, modifier))) for r in table.rows]
            )
        lit = self.desk.lit("reaction")
        self.table.light(table.index(lit.total) if lit else None)
        skill, anyone = fold(self.skill.value), self.skill.value in campaign.rules.defaulting
        self.speaker.offer(
            who.name
            for who in campaign.combatants
            if anyone or (who.sheet.skills and any(fold(each.name) == skill for each in who.sheet.skills))
        )

    def take_keys(self, field: str) -> None:
        if field == "influence":
            self.skill.setFocus()
        else:
            self.modifier.take_keys()
