"""The menu bar, and the keys that its entries declare."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from gmscreen.commands import requests
from gmscreen.store.settings import Theme
from gmscreen.ui import combat_menus, fight_menus, theme
from gmscreen.ui.actions import Act, Item, Submenu, bind, keyed, live_menu
from gmscreen.ui.dock import Dock
from gmscreen.ui.files import ARRIVALS, file_items
from gmscreen.ui.panels.register import PANELS
from gmscreen.ui.widgets.text import shortened
lazy from gmscreen.campaign.steps.encounters import Deploy
lazy from gmscreen.ui import importing, paper
lazy from gmscreen.ui.help import show_about, show_commands, show_keys
lazy from gmscreen.ui.layouts import arrange, layout_items
lazy from gmscreen.ui.panels.reference import editor
lazy from gmscreen.ui.panels.reference.panel import topic_items
lazy from gmscreen.ui.players.display import PlayersDisplay
lazy from gmscreen.ui.window import Window

THEMES: dict[Theme, str] = {"system": "As the system", "light": "Light", "dark": "Dark"}


class Menus:
    def __init__(self, window: Window) -> None:
        self.window, self.desk = window, window.desk
        desk = window.desk
        self.display: PlayersDisplay | None = None
        menus = {
            "&File": file_items(desk, window),
            "&Edit": self._edit_items(),
            "F&ight": fight_menus.fight_items(desk),
            "&Combatant": fight_menus.selection_items(desk),
            "&Attack": combat_menus.combat_items(desk),
            "&Roll": fight_menus.roll_items(desk),
            "C&haracters": self._character_items(),
            "&Tables": self._table_items(),
            "&View": self._view_items(),
            "&Help": self._help_items(),
        }
        self.acts = [act for items in menus.values() for act in keyed(items)]
        for title, items in menus.items():
            window.menuBar().addMenu(live_menu(title, items.copy, window))
        desk.game.arrange = self._arrange
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            for changed in (application.screenAdded, application.screenRemoved):
                changed.connect(window.monitors_changed)
        desk.game.draw_pdf = lambda pages: paper.pdf(pages)
        desk.game.import_slowly = lambda request: importing.start(window, desk, request)
        window.keys_button.clicked.connect(self.show_keys)
        for act in self.acts:
            bind(act, window.initiative.tracker if act.in_tracker else window)

    def _arrange(self, request: requests.WindowRequest) -> str:
        if not isinstance(request, requests.Display):
            return arrange(self.window.docks, request)
        self.display = self.display or PlayersDisplay(self.window, self.desk)
        return self.display.answer(request)

    def _display_items(self) -> list[Item]:
        def showing() -> bool:
            return bool(self.display and self.display.view.isVisible())

        def blank() -> bool:
            return bool(self.display and self.display.blank)

        def ask(how: str, screen: int | None = None) -> None:
            self.desk.do(requests.Display(how, screen))

        def places() -> list[Item]:
            screens = enumerate(QGuiApplication.screens(), 1)
            filling = (
                Act(f"Fill screen {at}: {each.name()}", partial(ask, "on", at)) for at, each in screens
            )
            return [*filling, Act("In a window", partial(ask, "window"))]

        return [
            Act(
                "Players’ display",
                lambda: ask("off" if showing() else "on"),
                ("F11", "Ctrl+L"),
                checked=showing,
            ),
            Act(
                "Blank the display",
                lambda: ask("on" if blank() and showing() else "blank"),
                ("F12",),
                showing,
                blank,
            ),
            Submenu("Put the display", places),
        ]

    def _edit_items(self) -> list[Item]:
        desk, game = self.desk, self.desk.game

        def step(word: str, request: requests.Request, label: str, *keys: str) -> Act:
            named = partial(getattr, game, label)
            return Act(
                word, partial(desk.do, request), keys, named, title=lambda: f"{word} {shortened(named(), 50)}"
            )

        def rolled() -> bool:
            return bool(game.last_rolls()[0])

        return [
            step("Undo", requests.Undo(), "undo_label", "Ctrl+Z"),
            step("Redo", requests.Redo(), "redo_label", "Ctrl+Shift+Z", "Ctrl+Y"),
            None,
            Act("Reroll the last roll", partial(desk.do, requests.Retype()), ("Ctrl+R",), rolled),
            Act("Retype the last roll…", partial(desk.summoned.emit, "log", "retype"), ("Ctrl+T",), rolled),
            None,
            Act("Command bar", self._focus_command_bar, ("Ctrl+K",)),
            Act("Search the log", partial(desk.summoned.emit, "log", ""), ("Ctrl+F",)),
        ]

    def _character_items(self) -> list[Item]:
        desk = self.desk

        def sourced() -> bool:
            return any(who.source for who in desk.campaign.combatants if who.id in desk.selection)

        def encounters() -> list[Item]:
            return [Act(each.name, partial(desk.do, Deploy(each.name))) for each in desk.campaign.encounters]

        return [
            Act("Bestiary", partial(desk.summoned.emit, "bestiary", ""), ("J",)),
            Act("Encounters", partial(desk.summoned.emit, "encounters", ""), ("Shift+J",)),
            Submenu("Drop in an encounter", encounters, lambda: desk.campaign.encounters),
            Act("Party", partial(desk.summoned.emit, "party", ""), ("Shift+P",)),
            None,
            Submenu(
                "Import files",
                lambda: [
                    Act(f"{label}…", partial(importing.import_files, self.window, desk, side))
                    for side, label in ARRIVALS.items()
                ],
            ),
            Submenu(
                "Import a folder",
                lambda: [
                    Act(f"{label}…", partial(importing.import_folder, self.window, desk, side))
                    for side, label in ARRIVALS.items()
                ],
            ),
            Act("Paste a stat block…", lambda: importing.paste_block(self.window, desk), ("Ctrl+B",)),
            Act(
                "Refresh from file", lambda: desk.do(requests.RefreshSheets(desk.selection)), ("F5",), sourced
            ),
            None,
            Act(
                "Keep in the bestiary",
                lambda: desk.do(requests.Keep(desk.selection)),
                enabled=lambda: desk.selection,
            ),
            Act("Export the NPCs as CSV…", lambda: importing.export_roster(self.window, desk)),
        ]

    def _table_items(self) -> list[Item]:
        desk = self.desk

        return [
            Act("Find anything…", partial(desk.prompted.emit, "find "), ("/",)),
            Act("Range modifier…", partial(desk.prompted.emit, "range "), ("Y",)),
            Act("Modifier for the next roll…", partial(desk.prompted.emit, "mod "), ("U",)),
            Act("Reference", partial(desk.summoned.emit, "reference", ""), ("Q",)),
            Submenu("Show", lambda: topic_items(desk)),
            None,
            Act("New house table…", lambda: editor.new_table(self.window, desk)),
            Act("Import a CSV table…", lambda: editor.import_table(self.window, desk)),
            None,
            *(
                combat_menus.panel_act(desk, f"{spec.title}…", name, spec.key)
                for name, spec in PANELS.items()
                if spec.key
            ),
        ]

    def _view_items(self) -> list[Item]:
        settings = self.desk.settings

        docks = self.window.docks

        def each_panel(act: Callable[[Dock], None], ticked: Callable[[str], bool]) -> list[Item]:
            def run(name: str) -> None:
                act(docks[name])

            return [
                Act(spec.title, partial(run, name), checked=partial(ticked, name))
                for name, spec in docks.offered().items()
            ]

        def floats(name: str) -> bool:
            return docks.is_open(name) and docks[name].isFloating()

        def themes() -> list[Item]:
            return [
                Act(
                    label,
                    partial(self.window.restyle, theme=name),
                    checked=partial(bool, settings.theme == name),
                )
                for name, label in THEMES.items()
            ]

        def zoom(step: int) -> None:
            self.window.restyle(zoom=min(max(settings.zoom + step, theme.ZOOMS[0]), theme.ZOOMS[-1]))

        return [
            *self._display_items(),
            None,
            Submenu("Panels", partial(each_panel, Dock.toggle, docks.is_open)),
            Submenu("Float", partial(each_panel, Dock.toggle_floating, floats)),
            Submenu("Layout", lambda: layout_items(self.desk)),
            Act("Reset layout", self.window.docks.reset),
            None,
            Submenu("Theme", themes),
            Act("Larger text", partial(zoom, 1), ("Ctrl++", "Ctrl+=")),
            Act("Smaller text", partial(zoom, -1), ("Ctrl+-",)),
            Act("Normal text", partial(self.window.restyle, zoom=0), ("Ctrl+0",)),
        ]

    def _help_items(self) -> list[Item]:
        return [
            Act("Keys", self.show_keys, ("F1",)),
            Act("Commands", lambda: show_commands(self.window, self.desk.campaign)),
            Act("About gmscreen", lambda: show_about(self.window)),
        ]

    def show_keys(self) -> None:
        show_keys(self.window, self.acts, self.desk.campaign.rules)

    def _focus_command_bar(self) -> None:
        self.window.activateWindow()
        self.window.command_bar.take_keys()
