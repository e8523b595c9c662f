"""The pages that are lists: armor, traits, skills and conditions."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget

from gmscreen.campaign.records import Combatant
from gmscreen.campaign.status import badges
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.conditions import ClearCondition, MarkCondition
from gmscreen.campaign.steps.sheets import SetArmor, SetSkill, SetTrait
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import ATTRIBUTES, STATS, Armor, Trait
from gmscreen.rules.damage import TYPES
from gmscreen.rules.time import parse_time
from gmscreen.rules.wording import capital
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.details.page import Page
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.fields import ENTER, Field, figure, whole_in
from gmscreen.ui.widgets.layout import column, row, tab_through
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.text import Line

EVERYWHERE = "Everywhere but the eyes"


class Listed(Record, frozen=True):
    text: str
    values: tuple[object, ...]  # what it puts in the form, to be changed
    removal: Command


class ListPage(Page):
    """A form that adds or changes an entry, above the entries."""

    empty = ""

    def __init__(self, desk: Desk, verb: str, *form: Field | Pick) -> None:
        super().__init__(desk)
        self.form, self.entries = form, list[Listed]()
        self.list = QListWidget()
        self.list.setAccessibleName("Entries")
        self.list.setObjectName("entries")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(40)
        self.hint = Line(self.empty, muted=True)
        self.add = Button(verb, self._add, "plus", hint="Enter")
        self.remove = Button("Remove", self._remove, "minus", hint="Remove the chosen entry (Delete)")
        self.bottom = row(self.hint, self.remove, grow=self.hint)
        self.rows = column(row(*form, self.add, grow=form[0]), self.list, self.bottom, grow=self.list, gap=4)
        self.setLayout(self.rows)
        self.list.currentRowChanged.connect(self._chosen)

    def order_tabs(self) -> None:
        tab_through(*self.form, self.add, self.list, self.remove)

    def command(self) -> Command:
        raise NotImplementedError

    def listed(self, who: Combatant) -> Iterable[Listed]:
        raise NotImplementedError

    def show_combatant(self, who: Combatant) -> None:
        if (entries := list(self.listed(who))) != self.entries:
            self.list.clear()
            self.entries = entries
            self.list.addItems([entry.text for entry in entries])
        self.remove.setEnabled(self.list.currentRow() >= 0)

    def _chosen(self, at: int) -> None:
        self.remove.setEnabled(at >= 0)
        if self.list.hasFocus() and 0 <= at < len(self.entries):
            self._fill(self.entries[at].values)

    def _fill(self, values: Iterable[object]) -> None:
        for part, value in zip(self.form, values, strict=True):
            if isinstance(part, Field):
                part.setText(str(value))
            elif part.field:
                part.setEditText(str(value))
            else:
                part.pick(value)

    def _add(self) -> None:
        if self.desk.submit(lambda: (self.command(), ())):
            self._fill("" for _ in self.form)
            self.take_keys()

    def _remove(self) -> None:
        if self.list.currentRow() >= 0:
            self.desk.do(self.entries[self.list.currentRow()].removal)

    def take_keys(self) -> None:
        self.form[0].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._add()
        elif event.key() == Qt.Key.Key_Delete and self.list.hasFocus():
            self._remove()
        else:
            super().keyPressEvent(event)


def needed(field: Field) -> int:
    value = whole_in(field.text(), field.accessibleName())
    if value is None:
        raise Refusal(f"{field.accessibleName()} needs a number.")
    return value


def _named(name: str, options: Iterable[str]) -> Pick:
    pick = Pick(name, options, editable=True)
    assert pick.field
    pick.field.setPlaceholderText(name)
    return pick


class ArmorPage(ListPage):
    empty = "The most particular entry counts. The skull’s own DR 2 is added."

    def __init__(self, desk: Desk) -> None:
        types = {"": "Against everything"} | {
            short: f"Against {name}" for short, name in desk.campaign.rules.damage_types.items()
        }
        self.place, self.type, self.dr = Pick("Location"), Pick("Damage type", types), Field("DR", "DR", 4)
        self.flexible = Field("The flexible part of it", "Flexible", 7)
        self.hardened = Field("Levels of Hardened", "Hardened", 8)
        self.place.narrow(8)
        self.type.narrow(12)
        super().__init__(desk, "Set", self.place, self.type, self.dr, self.flexible, self.hardened)
        if not desk.has("flexible"):
            self.flexible.hide()
            self.hardened.hide()
            self.hint.say("The most particular entry counts. For armor by the piece, see Build.")

    def _set(self, dr: int | None, place: str, against: str, *qualities: int) -> Command:
        return SetArmor(
            self.desk.selection, dr, (place,) * bool(place), (against,) * bool(against), *qualities
        )

    def command(self) -> Command:
        qualities = (
            whole_in(field.text(), field.accessibleName()) or 0 for field in (self.flexible, self.hardened)
        )
        return self._set(needed(self.dr), self.place.value, self.type.value, *qualities)

    def listed(self, who: Combatant) -> Iterable[Listed]:
        sheet, body = who.sheet, self.desk.campaign.rules.body_of(who)
        self.place.offer({"": "Everywhere"} | {name: capital(name) for name in body.locations})
        for worn in (Armor(sheet.dr, flexible=sheet.flexible, hardened=sheet.hardened), *sheet.armor):
            if not self.desk.has("flexible"):
                worn = replace(worn, flexible=0, hardened=0)
            everywhere = EVERYWHERE if "eye" in body.locations else "Everywhere"
            kind = self.desk.campaign.rules.damage_types.get(worn.type) or TYPES.get(worn.type)
            where = (capital(worn.location) or everywhere) + f", against {kind}" * bool(kind)
            qualities = f", {worn.flexible} of it flexible" * bool(
                worn.flexible
            ) + f", Hardened {worn.hardened}" * bool(worn.hardened)
            values = (worn.location, worn.type, worn.dr, worn.flexible or "", worn.hardened or "")
            yield Listed(
                f"{where}: DR {worn.dr}{qualities}", values, self._set(None, worn.location, worn.type)
            )


class TraitsPage(ListPage):
    empty = "A trait that is not in the list can be typed."

    def __init__(self, desk: Desk) -> None:
        self.name, self.level = (
            _named("Trait", sorted(desk.campaign.rules.traits.names)),
            Field("Level", "Level", 5),
        )
        super().__init__(desk, "Add", self.name, self.level)

    def command(self) -> Command:
        return SetTrait(
            self.desk.selection, Trait(self.name.currentText(), whole_in(self.level.text(), "The level"))
        )

    def listed(self, who: Combatant) -> Iterable[Listed]:
        for trait in who.sheet.traits:
            text = f"{trait}: {self.desk.campaign.rules.traits.explain(trait)}"
            yield Listed(
                text, (trait.name, figure(trait.level)), SetTrait(self.desk.selection, Trait(trait.name, 0))
            )


class SkillsPage(ListPage):
    empty = "Shock and afflictions reach a skill through its attribute."

    def __init__(self, desk: Desk) -> None:
        self.name, self.level = (
            _named("Skill", sorted({skill.name for skill in desk.campaign.rules.skills.values()})),
            Field("The level", "Level", 5),
        )
        based = {"": "Usual base"} | {name: f"Based on {STATS[name].label}" for name in ATTRIBUTES}
        self.attribute = Pick("Attribute", based)
        super().__init__(desk, "Add", self.name, self.level, self.attribute)

    def command(self) -> Command:
        return SetSkill(
            self.desk.selection, self.name.currentText(), needed(self.level), self.attribute.value
        )

    def listed(self, who: Combatant) -> Iterable[Listed]:
        for skill in who.sheet.skills:
            text = f"{skill.name} {skill.level} ({STATS[skill.attribute].label})"
            yield Listed(
                text,
                (skill.name, skill.level, skill.attribute),
                SetSkill(self.desk.selection, skill.name, None),
            )


class ConditionsPage(ListPage):
    empty = "A time runs from this moment. With none, it lasts until removed."

    def __init__(self, desk: Desk) -> None:
        rules = desk.campaign.rules
        parts = [f"crippled {name}" for name in rules.body.locations if " " in name]
        self.name = _named(
            "Condition", sorted([*(r.name for r in rules.conditions.values() if r.group), *parts])
        )
        self.time = _named(
            "For how long", ("1 s", "2 s", "3 s", "5 s", "10 s", "1 min", "10 min", "1 h", "1 day")
        )
        self.time.narrow(11)
        super().__init__(desk, "Mark", self.name, self.time)

    def command(self) -> Command:
        name, time = self.name.currentText(), self.time.currentText().strip()
        return MarkCondition(
            self.desk.selection, name.strip('"'), parse_time(time) if time else None, '"' in name
        )

    def listed(self, who: Combatant) -> Iterable[Listed]:
        campaign = self.desk.campaign
        for badge in badges(campaign.rules, who, campaign.scene.clock):
            if badge.clears:
                text = capital(f"{badge.text}: {badge.detail}" if badge.detail else badge.text)
                yield Listed(text, (badge.clears, ""), ClearCondition(self.desk.selection, badge.clears))
