"""Which docks there are, where they stand, and which is in front."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.register import needing
from gmscreen.commands.requests import Reply
from gmscreen.game import Change
from gmscreen.ui.desk import PINNED, Desk, Notice
from gmscreen.ui.dock import Dock
from gmscreen.ui.panels.register import (
    LASTING,
    LOWER_RIGHT,
    PANELS,
    UPPER_LEFT,
    UPPER_RIGHT,
    PanelSpec,
    offered,
)


def _names(layout: bytes, name: str) -> bool:
    return name.encode("utf-16-be") in layout  # as Qt writes it


class Docks:
    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        self.window, self.desk = window, desk
        # One that is closed is made when it is first wanted, unless the saved layout has a place for it.
        self.docks = {
            name: Dock(name, spec, desk, window)
            for name, spec in PANELS.items()
            if not spec.closed or _names(desk.settings.layout, name)
        }
        for topic, title in desk.settings.pinned.items():
            self._add_pinned(topic, title)
        options = QMainWindow.DockOption
        window.setDockOptions(options.AllowNestedDocks | options.AllowTabbedDocks | options.GroupedDragging)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self._filling = False
        self._covering: Dock | None = None  # a table that has come in front of the Attack panel
        self._arrange()
        if desk.settings.layout:
            window.restoreState(desk.settings.layout)
        for dock in self.docks.values():
            self._watch(dock)
        self._follow_options(desk.campaign)
        self._dress_titles()
        desk.summoned.connect(self.summon)
        desk.typed_ahead.connect(self._pass_text)
        desk.looked_up.connect(self._look_up)
        desk.changed.connect(self._follow)

    def __getitem__(self, name: str) -> Dock:
        if name not in self.docks:
            self.docks[name] = dock = Dock(name, PANELS[name], self.desk, self.window)
            dock.hide()
            self._join(dock, next(group for group in (UPPER_LEFT, UPPER_RIGHT, LOWER_RIGHT) if name in group))
        return self.docks[name]

    def _join(self, dock: Dock, group: tuple[str, ...]) -> None:
        """Put a new dock among the tabs of the first of `group` that is in the window."""
        self._watch(dock)
        others = (self.docks[name] for name in (*group, *UPPER_RIGHT) if name in self.docks)
        if host := next((each for each in others if not each.isHidden() and not each.isFloating()), None):
            self.window.tabifyDockWidget(host, dock)
        else:
            self.window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)

    def is_open(self, name: str) -> bool:
        return name in self.docks and not self.docks[name].isHidden()

    def restore(self, layout: bytes) -> None:
        for name in PANELS:
            if _names(layout, name) or name in self.docks:
                self[name].hide()
        self.window.restoreState(layout)
        self._follow_options(self.desk.campaign)

    def _watch(self, dock: Dock) -> None:
        dock.visibilityChanged.connect(lambda: self._seen(dock))
        dock.topLevelChanged.connect(self._dress_titles)
        dock.dockLocationChanged.connect(self._dress_titles)
        for moved in (dock.dockLocationChanged, dock.topLevelChanged, dock.toggleViewAction().toggled):
            moved.connect(lambda: self._filling and QTimer.singleShot(0, self.window, self.remember))

    def _add_pinned(self, topic: str, title: str) -> Dock:
        spec = PanelSpec(title, "reference.panel", "PinnedPanel", topic=topic)
        self.docks[PINNED + topic] = Dock(PINNED + topic, spec, self.desk, self.window)
        return self[PINNED + topic]

    def set_pinned(self, pinned: dict[str, str]) -> None:
        """Exactly these tables have docks. A new one joins the tabs at the lower right."""
        settings = self.desk.settings
        for topic in settings.pinned.keys() - pinned.keys():
            dock = self.docks.pop(PINNED + topic)
            dock.blockSignals(True)
            self.window.removeDockWidget(dock)
            dock.setObjectName("")
            dock.deleteLater()
        for topic in (topic for topic in pinned if topic not in settings.pinned):
            self._join(dock := self._add_pinned(topic, pinned[topic]), LOWER_RIGHT)
            dock.bring_forward()
        settings.pinned = dict(pinned)
        settings.save()
        self._dress_titles()

    def reset(self) -> None:
        for dock in self.docks.values():
            dock.setFloating(False)
            self.window.removeDockWidget(dock)
        self._arrange()
        for dock in self.docks.values():
            dock.setHidden(dock.spec.closed)
        self._follow_options(Campaign())
        self._size()
        self._dress_titles()
        self.desk.go_home()

    def _arrange(self) -> None:
        window, area, along = self.window, Qt.DockWidgetArea.LeftDockWidgetArea, Qt.Orientation
        window.addDockWidget(area, self["initiative"])
        window.splitDockWidget(self["initiative"], self["location"], along.Horizontal)
        window.splitDockWidget(self["initiative"], self["owed"], along.Vertical)
        window.splitDockWidget(self["owed"], self["log"], along.Horizontal)
        window.splitDockWidget(self["location"], self["reaction"], along.Vertical)
        pinned = (name for name in self.docks if name.startswith(PINNED))
        for first, *others in (UPPER_LEFT, UPPER_RIGHT, (*LOWER_RIGHT, *pinned)):
            for name in (name for name in others if name in self.docks):
                window.tabifyDockWidget(self[first], self[name])
                if self[name].spec.closed:
                    self[name].hide()
        self._size()

    def _size(self) -> None:
        width, height = self.window.width(), self.window.height() - 70
        for shares, along, whole in (
            ({"initiative": 57, "location": 43, "owed": 26, "log": 31}, Qt.Orientation.Horizontal, width),
            ({"initiative": 68, "owed": 32, "location": 55, "reaction": 45}, Qt.Orientation.Vertical, height),
        ):
            self.window.resizeDocks(
                [self[name] for name in shares], [whole * s // 100 for s in shares.values()], along
            )
        for first, *_ in (UPPER_LEFT, UPPER_RIGHT, LOWER_RIGHT):
            self[first].raise_()

    def remember(self) -> None:
        settings, layout = self.desk.settings, bytes(self.window.saveState().data())
        if layout != settings.layout and self.window.isVisible():
            settings.layout = layout
            settings.save()

    def unfilled(self) -> Dock | None:
        return next((dock for dock in self.docks.values() if dock.in_view and not dock.showing), None)

    def fill(self) -> None:
        """From now on a panel is built as soon as it is seen."""
        self._filling = True
        for dock in self.docks.values():
            if dock.isFloating() and dock.isVisible():
                dock.hide()  # it was shown before the window, and so would not keep in front of it
                dock.show()
            dock.look()
        self._dress_titles()

    def stop(self) -> None:
        """As the window is taken apart, its docks still signal."""
        for dock in self.docks.values():
            dock.blockSignals(True)
            dock.toggleViewAction().blockSignals(True)

    def _seen(self, dock: Dock) -> None:
        if self._filling:
            dock.look()
            self._dress_titles()

    def _dress_titles(self) -> None:
        """A tab is title enough."""
        for dock in (dock for dock in self.docks.values() if not dock.isHidden() or not dock.spec.closed):
            fellows = self.window.tabifiedDockWidgets(dock)
            tabbed = not dock.isFloating() and any(not fellow.isHidden() for fellow in fellows)
            if tabbed != (dock.titleBarWidget() is not None):
                dock.setTitleBarWidget(QWidget() if tabbed else None)  # type: ignore[arg-type]

    def summon(self, name: str, field: str) -> None:
        if not offered(name, self.desk.campaign):
            spec = PANELS[name]
            why = needing(spec.needs) if spec.needs else str(self.desk.campaign.rules.lacking(spec.rule))
            self.desk.noticed.emit(Notice("refused", why))
            return
        dock = self[name]
        dock.bring_forward()
        if not dock.window().isActiveWindow():
            dock.activateWindow()
        if self.desk.previewing:
            self.desk.noticed.emit(Notice("hint", ""))
        dock.panel.visiting = name != "initiative"
        dock.panel.take_keys(field)

    def _pass_text(self, name: str, text: str) -> None:
        self.summon(name, "")
        self[name].panel.take_text(text)

    def _look_up(self, topic: str, row: int | Reply | None) -> None:
        dock = self.docks.get(PINNED + topic) or self["reference"]
        dock.panel.look_up(topic, row)
        dock.bring_forward()

    def offered(self) -> dict[str, PanelSpec]:
        """All but those of optional rules that are off, and those that the edition has no use for."""
        specs = PANELS | {name: dock.spec for name, dock in self.docks.items()}
        return {name: spec for name, spec in specs.items() if offered(name, self.desk.campaign)}

    def _follow_options(self, before: Campaign) -> None:
        now = self.offered()
        front = [dock for name, dock in self.docks.items() if name in now and dock.showing]
        for name in self.docks.keys() - now.keys():
            self[name].hide()
        for name, spec in now.items():
            if not offered(name, before) and (spec.unasked if spec.needs else not spec.closed):
                self[name].show()
        for dock in front:  # a new tab must not cover the Settings that called it up
            dock.raise_()

    def renew(self, sparing: str = "") -> None:
        """For another campaign, edition or size of text."""
        self.desk.clear_blow()
        for name, dock in self.docks.items():
            if name not in (*LASTING, sparing):
                dock.empty()
                dock.set_showing(dock.showing and offered(name, self.desk.campaign))

    def _follow(self, change: Change) -> None:
        """Bring forward the table that a step rolled on, and any roll that it left waiting."""
        before, now = change.before.scene.options, self.desk.campaign.scene.options
        if change.opened or (now.edition, now.book) != (before.edition, before.book):
            self.renew("settings")  # in which the edition may just have been picked
        if change.opened or before != now:
            self._follow_options(change.before)
        if change.log != "grew":
            return
        self._show_table(change.before)
        fresh = [owed for owed in self.desk.campaign.owed if owed.id > change.before.scene.last_serial]
        if fresh:
            self["owed"].bring_forward()
        if any(owed.kind == "defense" for owed in fresh) and not self["defense"].isHidden():
            self["defense"].bring_forward()

    def _show_table(self, before: Campaign) -> None:
        """One that comes in front of the Attack panel gives way again when the turn passes."""
        attack, covered = self["attack"], bool(self._covering and self._covering.showing)
        if covered and before.scene.fight != self.desk.campaign.scene.fight and not attack.isHidden():
            attack.bring_forward()
        attacking, self._covering = attack.showing or covered, self._covering if covered else None
        tables = [entry.table for entry in self.desk.game.recent[-1].entries if entry.table]
        for dock in self.docks.values():
            if tables and tables[-1] in dock.spec.tables and not dock.isHidden():
                dock.bring_forward()
                if attacking and dock in self.window.tabifiedDockWidgets(attack):
                    self._covering = dock
