"""The Attack panel: who does what to whom, with the effective skill and the odds as it is set up."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gmscreen.campaign.records import Combatant, Ids
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.attacks import Again, Attack
from gmscreen.campaign.steps.grappling import MOVES, Wrestle
from gmscreen.campaign.steps.maneuvers import Declare
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import POSTURES
from gmscreen.rules.combat import Order
from gmscreen.rules.success import Modifier
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import capital
from gmscreen.ui.desk import Desk, for_a_form
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Tick
from gmscreen.ui.widgets.checklist import Checklist
from gmscreen.ui.widgets.fields import Field, distance_in, figure, whole_in
from gmscreen.ui.widgets.layout import GAP, STRETCH, boxed, column, row, tab_through
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, Line, Paragraph

NUMBERS = {"range": "Range", "speed": "Speed", "shots": "Shots", "aim": "Aim", "spacing": "Apart"}
LASTING = ("Situation", "Visibility", "Cover", "From a vehicle or mount")  # ticks that outlast one attack


class AttackPanel(Panel):
    """The attacker follows the turn, and the target the selection."""

    waits = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.attacker, self.weapon, self.target = Pick("Attacker"), Pick("Weapon"), Pick("Target")
        self.action, self.location = Pick("Maneuver"), Pick("Location")
        self.posture = Pick("New posture", {posture: capital(posture) for posture in POSTURES})
        for pick in (self.attacker, self.weapon, self.target, self.action, self.location):
            pick.narrow(8)
        self.modifier = Spin("Other modifier")
        self.numbers = {key: Field(label, digits=5) for key, label in NUMBERS.items()}
        self._captioned = {
            key: boxed(row(Label(NUMBERS[key]), field, gap=4)) for key, field in self.numbers.items()
        }
        self.checklists: dict[object, Checklist] = {}
        self._lists = column(STRETCH)
        self.odds, self.working = Line(), Paragraph(2)
        self.odds.setProperty("strong", True)
        self.margin = Field("The margin by which a player has hit", "hit by", 6)
        self.critical = Tick("Critical", "A player has rolled a critical hit")
        self.force = Tick("Force", "Overrule whatever forbids it")
        self.again = Button(
            "Again", lambda: desk.do(Again((self.attacker.value,))), "redo", hint="Repeat the last attack (G)"
        )
        self.roll = RollBox(desk, "Attack", self._command)
        self.declare = Button("Declare", self.roll.roll, role="primary")
        self._selection = desk.selection
        self._turn: object = None
        self._shot: object = None
        self._filled_for: int | None = None
        self.one_hand = Tick("One hand", "The hold is with one hand")
        self._above = (
            self.attacker,
            self.weapon,
            self.target,
            self.action,
            self.location,
            self.posture,
            self.modifier,
            *self.numbers.values(),
        )
        self._below = (
            self.again,
            self.force,
            self.one_hand,
            self.margin,
            self.critical,
            self.roll.field,
            self.roll.button,
            self.declare,
        )
        self._lay_out()
        for part in (*self._captioned.values(), self.posture, self.one_hand, self.declare):
            part.hide()  # until an attacker has a use for them
        self.attacker.activated.connect(lambda: self.refresh())
        self.target.activated.connect(lambda: desk.select((self.target.value,)))
        self.location.activated.connect(lambda: desk.aim(self.location.value))
        for signal in (
            self.weapon.activated,
            self.action.activated,
            self.modifier.valueChanged,
            self.force.toggled,
            self.one_hand.toggled,
        ):
            signal.connect(lambda: self.refresh())
        for field in (*self.numbers.values(), self.margin):
            field.textEdited.connect(partial(self._edited, field))
            field.returnPressed.connect(self.roll.roll)
        self.critical.toggled.connect(lambda: self._foresee())
        self.posture.activated.connect(lambda: self._foresee())
        self.modifier.entered.connect(self.roll.roll)
        self.roll.rolled.connect(self._rolled)
        self.roll.offer_letters(
            self._letters(),
            "R: range · S: shots · A: aim · W: weapon · M: maneuver · L: location · C: ticks · =: dice",
        )
        desk.blow_changed.connect(self.outdate)

    def _letters(self) -> dict[str, Callable[[], object]]:
        def checklist() -> None:
            for each in self.checklists.values():
                if each.isVisible():
                    each.take_keys()

        def go_to(part: Field | Pick) -> None:
            if part.isVisible():
                part.setFocus(Qt.FocusReason.TabFocusReason)

        numbers = {key[0]: self.numbers[key] for key in ("range", "shots", "aim")}
        parts: dict[str, Field | Pick] = {**numbers, "w": self.weapon, "m": self.action, "l": self.location}
        return {"c": checklist, **{letter: partial(go_to, part) for letter, part in parts.items()}}

    def _edited(self, field: Field, text: str) -> None:
        if text.endswith("="):
            field.backspace()
            self.take_keys("")
        self._foresee()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """As in a typed line, = comes before the dice."""
        if event.text() == "=":
            self.take_keys("")
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self._at = Label("at")
        who = row(self.attacker, self.weapon, self._at, self.target)
        what = row(self.action, self.location, self.posture, Label("Other"), self.modifier)
        for layout, shares in ((who, (1, 1, 0, 1)), (what, (2, 1, 1))):
            for at, share in enumerate(shares):
                layout.setStretch(at, share)
        numbers = row(*self._captioned.values(), STRETCH, gap=10)
        bottom = row(
            self.again,
            self.force,
            STRETCH,
            self.one_hand,
            self.margin,
            self.critical,
            self.roll,
            self.declare,
        )
        parts = (who, what, numbers, self._lists, self.odds, self.working, bottom)
        self.setLayout(column(*parts, grow=self._lists, margin=GAP, gap=3))

    # Reading the form.

    def _fighter(self) -> Combatant:
        if who := self.desk.campaign.find(self.attacker.value):
            return who
        raise Refusal("Add an attacker and a target first.")

    def _foes(self) -> Ids:
        selected = tuple(who for who in self.desk.selection if who != self.attacker.value)
        if self.target.value is None:
            raise Refusal("Add a target first.")
        return selected if len(selected) > 1 else (self.target.value,)

    def _weapon(self) -> Weapon | None:
        owned = self.desk.campaign.rules.weapons(self._fighter())
        return next((weapon for weapon in owned if weapon.name == self.weapon.value), None)

    def _attacking(self) -> bool:
        """All-Out Attack (Feint) is a feint first, and then an attack."""
        rules, who = self.desk.campaign.rules, self._fighter()
        maneuver = rules.maneuvers.get(self.action.value)
        return bool(
            maneuver and maneuver.to_hit and not (maneuver.feint and who.stance.maneuver != maneuver.word)
        )

    def _number(self, key: str) -> str:
        return "" if self._captioned[key].isHidden() else self.numbers[key].text()

    def _command(self) -> Command:
        who, action, force = self._fighter().id, self.action.value, self.force.isChecked()
        modifiers = (Modifier(self.modifier.value()),)
        if action in MOVES:
            return Wrestle(action, who, self._foes()[0], self.one_hand.isChecked(), modifiers, force)
        if not self._attacking():
            maneuver = self.desk.campaign.rules.maneuvers[action]
            foe = self._foes()[0] if maneuver.feint or maneuver.builds in ("aim", "evaluate") else None
            posture = self.posture.value if action == "change-posture" else None
            return Declare((who,), action, foe, self.weapon.value or "", posture, modifiers, force)
        shots, aim, spacing = (
            whole_in(self._number(key), NUMBERS[key]) for key in ("shots", "aim", "spacing")
        )
        yards, speed = (distance_in(self._number(key)) for key in ("range", "speed"))
        ticks = next((each.ticked() for each in self.checklists.values() if not each.isHidden()), ())
        location = "torso" if self.location.isHidden() else self.location.value
        order = Order(self.weapon.value, action, location, ticks, modifiers, yards, speed or 0, aim, shots)
        order = replace(order, spacing=1 if spacing is None else spacing)
        return Attack(
            who,
            self._foes(),
            order,
            whole_in(self.margin.text(), "The margin"),
            self.critical.isChecked(),
            force,
        )

    # Showing it.

    def refresh(self) -> None:
        campaign = self.desk.campaign
        fight, roster = campaign.scene.fight, self.desk.roster
        self.attacker.follow(roster, lambda: {at: name for at, name, _ in roster})
        if (turn := fight and (fight.round, fight.turn)) != self._turn:
            self._turn, self._filled_for = turn, None
            self.attacker.pick(fight and fight.turn)
        who = campaign.find(attacker := self.attacker.value)
        self.target.follow((roster, attacker), lambda: {at: name for at, name, _ in roster if at != attacker})
        if who:
            self._offer_choices(who)
        self._foresee()

    def _offer_choices(self, who: Combatant) -> None:
        campaign, rules = self.desk.campaign, self.desk.campaign.rules
        self.weapon.offer({weapon.name: f"{weapon.name} {weapon.skill}" for weapon in rules.weapons(who)})
        attacks_first = sorted(rules.maneuvers.values(), key=lambda each: not each.to_hit)
        moves = (each for each in MOVES.items() if self.desk.has(each[0]))
        self.action.offer(dict((*((each.word, each.name) for each in attacks_first), *moves)))
        if begun := self._filled_for != who.id:
            self._begin(who)
        shot = next((each.shot for each in campaign.scene.carried if each.shot), None)
        if shot and (shot, who.id) != self._shot:
            self.numbers["range"].setText(figure(round(shot[0], 3)))
            self.numbers["speed"].setText(figure(round(shot[1], 3) or None))
        self._shot = shot, who.id
        # A selection left over from an earlier turn makes a target only of an enemy.
        chosen, moved, self._selection = (
            self.desk.chosen,
            self.desk.selection != self._selection,
            self.desk.selection,
        )
        hostile = chosen and (chosen.side == "foe") != (who.side == "foe") and not rules.fallen(chosen)
        if chosen and (
            (moved and not begun) or (hostile and not (who.last_stance.turns and who.last_stance.foe))
        ):
            self.target.pick(chosen.id)
        holders = [held.by for held in who.conditions if held.by] if self.action.value == "break-free" else []
        if holders and self.target.value not in holders:
            self.target.pick(holders[0])
        foe = campaign.find(self.target.value)
        body = rules.body_of(foe or who)
        places = (*sorted(body.locations, key=lambda name: bool(body.part(name).within)), "random")
        self.location.offer({name: capital(name) for name in places})
        self.location.pick(self.desk.blow.location if self.desk.blow.location in places else "torso")

        weapon, attacking = self._weapon(), self._attacking()
        ranged = attacking and weapon is not None and weapon.ranged
        shown = {
            "range": ranged,
            "aim": ranged,
            "speed": ranged or (attacking and self.weapon.value == "Slam"),
        }
        shown |= {
            "shots": ranged and bool(weapon and weapon.rof > 1),
            "spacing": ranged and len(self.desk.selection) > 1,
        }
        for key, box in self._captioned.items():
            box.setVisible(shown[key])
        maneuver = rules.maneuvers.get(self.action.value)
        suppressing = bool(maneuver and maneuver.suppresses)
        counted = rules.built_up(who, "aim", self.target.value or 0, self.weapon.value)
        hints = {
            "range": "yd",
            "speed": 0 if ranged else rules.statistics(who).move,
            "shots": rules.default_shots(who, weapon, maneuver) if weapon and maneuver else 1,
            "aim": counted,
            "spacing": 1,
        }
        for key, field in self.numbers.items():
            field.setPlaceholderText(str(hints[key]))
        self._show_checklist(("ranged" if ranged else "melee") if attacking else "")
        rolls = attacking or maneuver is None or bool(maneuver.feint)
        for part, visible in (
            *((part, attacking) for part in (self.margin, self.critical)),
            (self.location, attacking and not suppressing and self.desk.has("location")),
            *(
                (part, rolls or bool(maneuver and maneuver.builds in ("aim", "evaluate")))
                for part in (self.target, self._at)
            ),
            (self.posture, self.action.value == "change-posture"),
            (self.one_hand, self.action.value == "break-free"),
            (self.roll, rolls),
            (self.declare, not rolls),
        ):
            part.setVisible(visible)
        self.again.setEnabled(who.last_attack is not None)

    def _begin(self, who: Combatant) -> None:
        """Start from this fighter's last weapon, target and range, and any maneuver already declared."""
        self._filled_for = who.id
        campaign = self.desk.campaign
        foes, order = who.last_attack or ((), Order())
        if (before := who.last_stance).turns:  # what has been aimed or evaluated is about to be used
            foes = (before.foe,) if before.foe else foes
            if before.weapon and before.weapon != order.weapon:
                order = Order(before.weapon)
        enemies = (
            e.id
            for e in sorted(campaign.combatants, key=lambda each: each.hidden)
            if (e.side == "foe") != (who.side == "foe") and not campaign.rules.fallen(e)
        )
        standing = (foe.id for foe in map(campaign.find, foes) if foe and not campaign.rules.fallen(foe))
        self.target.pick(next(standing, None) or next(enemies, None))
        self.posture.pick("kneeling" if who.posture == "lying" else "standing")
        self.roll.field.clear()
        self.weapon.setCurrentIndex(0)
        self.weapon.pick(order.weapon)
        self.action.pick(who.stance.maneuver if campaign.rules.maneuver(who.stance).to_hit else "attack")
        for key, field in self.numbers.items():
            field.setText(figure({"range": order.range, "shots": order.shots}.get(key)))
        for checklist in self.checklists.values():
            checklist.untick()
        self.modifier.set_quietly(0)

    def _show_checklist(self, name: str) -> None:
        rules = self.desk.campaign.rules
        if name and (name, rules) not in self.checklists:
            checklist = Checklist(
                (factor for factor in rules.checklists[name] if factor.listed),
                columns=1 + (self.desk.settings.zoom < 2),
            )
            checklist.changed.connect(self._foresee)
            self.checklists[name, rules] = checklist
            self._lists.insertWidget(0, checklist, 100)
            lists = (part for each in self.checklists.values() for part in each.parts)
            tab_through(*self._above, *lists, *self._below)
        for key, checklist in self.checklists.items():
            checklist.setVisible(key == (name, rules))

    def _foresee(self) -> None:
        try:
            entries = self.desk.game.preview(self._command()).entries
        except Refusal as refusal:
            self.odds.say("Not possible yet")
            self.working.say(for_a_form(str(refusal)))
            return
        rolls = [entry for entry in entries if "% to hit" in entry.text]
        entry = next((entry for entry in (*rolls, *reversed(entries)) if entry.working), entries[0])
        odds = entry.text.partition(" · ")[0].rpartition(": ")[2]
        self.odds.say(capital(f"roll 1 of {len(rolls)}: " * (len(rolls) > 1) + odds))
        self.working.say(entry.working)

    def _rolled(self) -> None:
        for checklist in self.checklists.values():
            checklist.untick(keeping=LASTING)
        self.margin.clear()
        self.numbers["aim"].clear()
        for tick in (self.critical, self.force):
            tick.setChecked(False)
        self.desk.set_blow(location="torso")
        self.outdate()
        self.desk.go_home()

    def take_keys(self, field: str) -> None:
        (self.action if self.roll.isHidden() else self.roll.field).setFocus()
