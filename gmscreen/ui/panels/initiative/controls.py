"""What the Initiative panel's buttons, cells and menus do."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QMenu

from gmscreen.campaign.status import Badge
from gmscreen.ui import combat_menus, fight_menus
from gmscreen.ui.actions import Act, Item, fill, live_menu
from gmscreen.ui.panels.initiative.rows import COLUMNS
lazy from gmscreen.campaign.steps.conditions import ClearCondition
lazy from gmscreen.campaign.steps.turns import EndFight, Place
lazy from gmscreen.ui.panels.initiative.editing import CellEditor
lazy from gmscreen.ui.panels.initiative.panel import InitiativePanel


class Controls:
    def __init__(self, panel: InitiativePanel) -> None:
        self.desk = desk = panel.desk
        self.tracker = tracker = panel.tracker
        self._editor: CellEditor | None = None
        panel.next.clicked.connect(lambda: fight_menus.advance(desk))
        panel.end.clicked.connect(lambda: desk.do(EndFight()))
        panel.clock.setMenu(live_menu("", partial(fight_menus.time_items, desk), panel))
        panel.scene.setMenu(live_menu("", partial(combat_menus.scene_items, desk), panel))
        panel.blow_bar.stepped.connect(tracker.step_selection)
        panel.more.setMenu(live_menu("", partial(fight_menus.selection_items, desk), panel))
        tracker.cell_chosen.connect(self._edit_cell)
        tracker.badge_chosen.connect(self._offer_to_clear)
        tracker.menu_wanted.connect(self._context_menu)
        tracker.dropped.connect(lambda before: desk.do(Place(desk.selection, before)))

    def _edit_cell(self, index: QModelIndex) -> None:
        if not index.isValid() or self.tracker.state() == QAbstractItemView.State.EditingState:
            return
        lists = {"side": fight_menus.side_items, "posture": fight_menus.posture_items}
        if items := lists.get(COLUMNS[index.column()].key):
            self._pop_up(items(self.desk), self.tracker.visualRect(index).bottomLeft())
            return
        if not self._editor:  # which is kept out of the start
            self._editor = CellEditor(self.desk, self.tracker.rows, self.tracker)
            self.tracker.setItemDelegate(self._editor)
        self.tracker.edit(index)

    def _offer_to_clear(self, badge: Badge, point: QPoint) -> None:
        if badge.clears:
            clear = partial(self.desk.do, ClearCondition(self.desk.selection, badge.clears))
            self._pop_up([Act(f"Clear {badge.clears}", clear)], point)

    def _context_menu(self, point: QPoint) -> None:
        items = fight_menus.selection_items if self.desk.selection else fight_menus.fight_items
        self._pop_up(items(self.desk), point)

    def _pop_up(self, items: list[Item], point: QPoint) -> None:
        menu = fill(QMenu(self.tracker), items)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.tracker.viewport().mapToGlobal(point))
