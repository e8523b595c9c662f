"""The tracker's rows as a Qt model, updated by id so that the selection and any editor survive."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from gmscreen.campaign.records import SIDE_LABELS, Campaign, Combatant, Ids
from gmscreen.campaign.status import Badge, badges, spells_on
from gmscreen.rules.base import Record
from gmscreen.rules.character import Statistics
from gmscreen.rules.wording import number

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_FLAGS |= Qt.ItemFlag.ItemIsDragEnabled
_DISPLAY = Qt.ItemDataRole.DisplayRole
_READ_OUT = (_DISPLAY, Qt.ItemDataRole.AccessibleTextRole)


class Column(Record, frozen=True):
    key: str
    title: str
    digits: float  # its width; the name takes what is left
    beside_ap: float = 0  # its width while AP are counted, if that differs

    def width(self, *, with_ap: bool) -> float:
        return (with_ap and self.beside_ap) or self.digits


COLUMNS = (
    Column("name", "     Name", 0),
    Column("side", "Side", 5),
    Column("speed", "Speed", 6),
    Column("hp", "HP", 12, 9.5),
    Column("fp", "FP", 9, 8),
    Column("ap", "AP", 0, 7.5),
    Column("move", "Move", 5.6),
    Column("dodge", "Dodge", 6.2),
    Column("parry", "Parry", 5.4),
    Column("block", "Block", 5.4),
    Column("dr", "DR", 4.4),
    Column("posture", "Posture", 9.4),
)


class Row(Record, frozen=True):
    who: Combatant
    now: Statistics
    cells: tuple[str, ...]
    lowered: tuple[str, ...]  # the columns that wounds, fatigue or load have brought down
    badges: tuple[Badge, ...]
    acting: bool
    inactive: bool
    made_from: tuple[object, ...]  # whatever else it depends on
    listed: tuple[float | None, ...]  # the sheet's own figures, and its DR


def _row(
    campaign: Campaign, who: Combatant, owes: tuple[str, ...], under: tuple[Badge, ...], old: Row | None
) -> Row:
    scene, rules = campaign.scene, campaign.rules
    acting = scene.fight is not None and scene.fight.turn == who.id
    made_from = (owes, acting, rules, who.conditions and scene.clock, under)
    if old and old.who is who and old.made_from == made_from:
        return old
    now = rules.statistics(who)
    alike = old if old and old.who.sheet is who.sheet and old.made_from[2] is rules else None
    listed = (
        alike.listed
        if alike
        else (
            *(rules.sheet_value(who.sheet, name) for name in _FIGURES),
            rules.exposure(who, "torso", "cut").dr,
        )
    )
    figures = {name: "–" if (value := getattr(now, name)) is None else number(value) for name in _FIGURES}
    cells = figures | {
        "name": who.name,
        "side": SIDE_LABELS[who.side],
        "speed": f"{now.speed:.2f}",
        "hp": f"{number(now.hp)}/{now.max_hp}",
        "fp": "–" if now.fp is None else f"{number(now.fp)}/{now.max_fp}",
        "ap": "–" if now.ap is None else f"{now.ap}/{now.max_ap}",
        "dr": str(listed[-1]),
        "posture": who.posture,
    }
    lowered = tuple(name for name, full in zip(_FIGURES, listed, strict=False) if getattr(now, name) != full)
    shown = [badge for badge in badges(rules, who, scene.clock) if badge.clears != who.posture]
    shown += under
    shown += [Badge(f"owes {kind}", "Type the total and Enter.", "owed") for kind in dict.fromkeys(owes)]
    inactive = who.sitting_out or rules.fallen(who)
    return Row(
        who,
        now,
        tuple(cells[c.key] for c in COLUMNS),
        lowered,
        tuple(shown),
        acting,
        inactive,
        made_from,
        listed,
    )


_FIGURES = ("move", "dodge", "parry", "block")


class Rows(QAbstractTableModel):
    """A row is worked out when it is asked for, so those out of sight cost nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.ids: Ids = ()
        self._campaign = Campaign()
        self._owes: dict[int, tuple[str, ...]] = {}
        self._under: dict[str, tuple[Badge, ...]] = {}
        self._made: dict[int, Row] = {}

    def row(self, at: int) -> Row:
        who = self._campaign.combatants[at]
        self._made[who.id] = _row(
            self._campaign,
            who,
            self._owes.get(who.id, ()),
            self._under.get(who.name, ()),
            self._made.get(who.id),
        )
        return self._made[who.id]

    def follow(self, campaign: Campaign) -> bool:
        """Catch up with the campaign. True if rows have come, gone or moved."""
        if campaign is self._campaign:
            return False
        self._campaign, self._owes, self._under = campaign, {}, spells_on(campaign)
        for owed in campaign.owed:
            self._owes[owed.subject] = (*self._owes.get(owed.subject, ()), owed.name)
        ids = tuple([who.id for who in campaign.combatants])
        if rearranged := ids != self.ids:
            self._rearrange(ids)
        return rearranged

    def _rearrange(self, fresh: Ids) -> None:
        """Grow or shrink at the end, and move the rows in between, taking Qt's indexes along."""
        known, kept = set(self.ids), set(fresh)
        self._made = {who: row for who, row in self._made.items() if who in kept}
        if arrivals := tuple(who for who in fresh if who not in known):
            self.beginInsertRows(ROOT, len(self.ids), len(self.ids) + len(arrivals) - 1)
            self.ids += arrivals
            self.endInsertRows()
        self.layoutAboutToBeChanged.emit()
        before, self.ids = self.ids, fresh + tuple(who for who in self.ids if who not in kept)
        places = {who: at for at, who in enumerate(self.ids)}
        held = self.persistentIndexList()
        self.changePersistentIndexList(held, [self.index(places[before[i.row()]], i.column()) for i in held])
        self.layoutChanged.emit()
        if len(self.ids) > len(fresh):
            self.beginRemoveRows(ROOT, len(fresh), len(self.ids) - 1)
            self.ids = fresh
            self.endRemoveRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(COLUMNS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in _READ_OUT and index.row() < len(self._campaign.combatants):  # not one that is leaving
            return self.row(index.row()).cells[index.column()]
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        """For a screen reader."""
        return (
            COLUMNS[section].title if orientation == Qt.Orientation.Horizontal and role == _DISPLAY else None
        )
