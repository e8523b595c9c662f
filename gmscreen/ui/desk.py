"""What the widgets share: the game, the selection, the blow being entered, and one way to act."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gmscreen.campaign.records import Campaign, Combatant, Entry, Ids, Owed, Side
from gmscreen.campaign.step import Command
from gmscreen.commands.requests import Reply
from gmscreen.game import Action, Answer, Change, Game, Totals
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.success import Modifier
from gmscreen.rules.wording import counted
from gmscreen.store.errors import FileTrouble
from gmscreen.store.settings import Settings
lazy from gmscreen.campaign.steps.house import Carry
lazy from gmscreen.commands.language import parse

PINNED = "pinned:"  # begins the name of a pinned table's dock
Roster = list[tuple[int, str, Side]]  # each id with its name, in turn order
Tone = Literal["hint", "preview", "done", "refused"]
News = Literal["answer", "reminder", "trouble"]  # an answer goes when play goes on; the others stay
Plan = Callable[[], tuple[Action, Totals]]  # reads a form, and may refuse what is in it


class Notice(Record, frozen=True):
    tone: Tone
    text: str
    working: str = ""

    @classmethod
    def of(cls, tone: Tone, entries: tuple[Entry, ...]) -> Notice:
        working = next((entry.working for entry in entries if entry.working), "")
        return cls(tone, "   ›   ".join(entry.text for entry in entries[:8]), working)


class BlowForm(Record, frozen=True):
    """What has been picked for the next blow, by whichever panel."""

    type: str = "cr"
    location: str = "torso"
    critical: bool = False
    critical_roll: int | None = None
    behind: bool = False
    typed: tuple[str, str] | None = None  # the type and location, as the letters typed so far leave them

    @property
    def shown_type(self) -> str:
        return self.typed[0] if self.typed else self.type

    @property
    def shown_location(self) -> str:
        return self.typed[1] if self.typed else self.location


def for_a_form(refusal: str) -> str:
    """Where a typed line takes a word, a form has a tick."""
    return refusal.replace("Add “force”", "Tick Force").replace("add “force”", "tick Force")


def _urgency(owed: Owed) -> int:
    """An attack under way comes before older rolls."""
    return {"scatter": 0, "defense": 1, "damage": 1}.get(owed.kind, 2)


def _roster(campaign: Campaign) -> Roster:
    return [(who.id, who.name, who.side) for who in campaign.combatants]


class Desk(QObject):
    changed = Signal(object)  # a Change
    selected = Signal()
    blow_changed = Signal()
    aimed = Signal(str)
    restyled = Signal()
    defense_picked = Signal()
    noticed = Signal(object)  # a Notice
    announced = Signal(str, str)  # a text for the banner, and what News it is
    flushing = Signal()  # whatever is half typed into the campaign is committed now
    prompted = Signal(str)  # the beginning of a line, for the command bar
    summoned = Signal(str, str)  # a panel to bring forward, and which of its fields takes the keys
    # A topic of the reference, and a row of it, a calculator's Reply, or None.
    looked_up = Signal(str, object)
    typed_ahead = Signal(str, str)  # a panel, and text that was meant for it

    def __init__(self, game: Game, settings: Settings) -> None:
        super().__init__()
        self.game, self.settings = game, settings
        self.selection: Ids = ()
        self.roster = _roster(game.campaign)  # the same object until it differs, so it is quick to compare
        self.blow = BlowForm(game.campaign.scene.last_damage_type)
        self.defense: tuple[int, Command] | None = None  # an owed one's id, and what has been picked for it
        self.topic = ""  # the Reference's, which outlasts its panel
        self.previewing = False
        self._before_turn = 0  # owed rolls up to this id are left over from earlier turns
        self._read: tuple[object, tuple[Action, Totals]] | None = None
        self._deferred: dict[Callable[[], None], None] | None = None
        self.noticed.connect(lambda notice: setattr(self, "previewing", notice.tone == "preview"))
        game.listeners.append(self._game_changed)

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    @property
    def chosen(self) -> Combatant | None:
        """The first of the selection."""
        return self.campaign.find(self.selection[0]) if self.selection else None

    def has(self, word: str) -> bool:
        """Whether the campaign's edition has a rule for it."""
        return word not in self.campaign.rules.lacks

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """A step, a new selection and a cleared form each outdate a panel, which is then refreshed only
        once."""
        if self._deferred is not None:
            yield
            return
        self._deferred = {}
        try:
            yield
        finally:
            deferred, self._deferred = self._deferred, None
            for refresh in deferred:
                refresh()

    def defer(self, refresh: Callable[[], None]) -> bool:
        if self._deferred is not None:
            self._deferred[refresh] = None
        return self._deferred is not None

    def select(self, ids: Ids) -> None:
        if ids != self.selection:
            self.flushing.emit()
            self.selection = ids
            self.selected.emit()

    def set_blow(self, **changes: Any) -> None:
        if (blow := replace(self.blow, **changes)) != self.blow:
            self.blow = blow
            self.blow_changed.emit()

    def clear_blow(self) -> None:
        self.set_blow(location="torso", critical=False, critical_roll=None, behind=False)

    def concerns_selection(self, owed: Owed) -> bool:
        return any(who in self.selection for who in (owed.subject, *owed.others))

    def owed_in_hand(self) -> Owed | None:
        """The roll that a total typed in the tracker answers."""
        owing = (owed for owed in self.campaign.owed if self.concerns_selection(owed))
        return min(owing, key=_urgency, default=None)

    def _follow_owed(self, before: Campaign) -> None:
        """The next total typed is for the roll just called for, so it must not land as a blow on another."""
        owing, scene = self.campaign.owed, self.campaign.scene
        if (before.scene.fight, before.scene.clock) != (scene.fight, scene.clock):
            self._before_turn = before.scene.last_serial
            return
        due = [owed for owed in owing if owed.id > before.scene.last_serial]
        answered = {owed.id for owed in before.owed} - {owed.id for owed in owing}
        if (
            answered and not due and not self.owed_in_hand()
        ):  # the rest of a burst, a blast or a party's rolls
            due = sorted((owed for owed in owing if owed.id > self._before_turn), key=_urgency)
        if due and not any(map(self.concerns_selection, due)):
            self.select(due[0].others if due[0].kind == "damage" else (due[0].subject,))

    def pick_defense(self, picked: tuple[int, Command] | None) -> None:
        if picked != self.defense:
            self.defense = picked
            self.defense_picked.emit()

    def aim(self, location: str) -> None:
        self.set_blow(location=location)
        self.aimed.emit(location)

    def carry(self, *modifiers: Modifier) -> Answer | None:
        """Send them to the next roll; with none, drop what waits."""
        return self.do(Carry(modifiers))

    def visit(self, topic: str, row: int | None, *, typing: bool) -> None:
        """With `typing`, the keys go to its calculator or its dice."""
        self.looked_up.emit(topic, row)
        if typing:
            self.summoned.emit(PINNED + topic if topic in self.settings.pinned else "reference", "")

    def go_home(self) -> None:
        self.summoned.emit("initiative", "")

    def do(self, action: Action, totals: Totals = ()) -> Answer | None:
        return self.submit(lambda: (action, totals))

    def reading(self, line: str, selection: Ids = ()) -> tuple[Action, Totals]:
        """A line is read for its preview, so Enter finds it read already."""
        asked = line, selection or self.selection
        if not self._read or self._read[0] != asked:
            parsed = parse(line, self.campaign, asked[1])
            self._read = asked, (parsed.action, parsed.totals)
        return self._read[1]

    def run(self, line: str) -> Answer | None:
        return self.submit(lambda: self.reading(line))

    def submit(self, plan: Plan, *, amend: bool = False, worded: Callable[[str], str] = str) -> Answer | None:
        """None if it was refused, and the GM has been told why."""
        with self.at_once():
            return self._submit(plan, worded, amend=amend)

    def _submit(self, plan: Plan, worded: Callable[[str], str], *, amend: bool) -> Answer | None:
        self.flushing.emit()
        before = self.campaign
        try:
            action, totals = plan()
            answer = self.game.do(action, totals, amend=amend)
        except FileTrouble as trouble:
            self.noticed.emit(Notice("refused", "That was not done."))
            self.announced.emit(str(trouble), "trouble")
            return None
        except Refusal as refusal:
            self.noticed.emit(Notice("refused", worded(str(refusal))))
            if str(refusal).count("\n") > 1:  # a table's faults, row by row
                self.announced.emit(str(refusal), "trouble")
            return None
        self.noticed.emit(Notice.of("done", answer.entries))
        if isinstance(action, Command):
            self._follow_owed(before)
        if failed := answer.facts.get("failed"):
            self.announced.emit(
                "\n".join((f"{counted(len(failed), 'file')} could not be read:", *failed)), "trouble"
            )
        if answer.facts.get("reminders"):
            rung = (entry for entry in answer.entries if entry.text.startswith("Reminder: "))
            self.announced.emit("\n".join(map(str, rung)), "reminder")
        if "topic" in answer.facts:
            self.looked_up.emit(
                answer.facts["topic"], action if isinstance(action, Reply) and "row" in answer.facts else None
            )
        if (backups := self.game.backups) and backups.trouble:
            self.announced.emit(backups.trouble, "trouble")
            backups.trouble = ""
        return answer

    def foresee(self, plan: Plan, usage: str = "") -> Notice:
        try:
            return Notice.of("preview", self.game.preview(*plan()).entries)
        except Refusal as refusal:
            return Notice("hint", str(refusal), usage)

    def preview(self, plan: Plan, usage: str = "") -> None:
        self.noticed.emit(self.foresee(plan, usage))

    def lit(self, *tables: str) -> Entry | None:
        """The latest result on any of these tables."""
        entries = (
            e for step in reversed(self.game.recent) if not step.replaced for e in reversed(step.entries)
        )
        return next((entry for entry in entries if entry.table in tables), None)

    def _game_changed(self, change: Change) -> None:
        scene, self._read = self.campaign.scene, None
        if (roster := _roster(self.campaign)) != self.roster:
            self.roster = roster
        here = {who for who, _, _ in roster}
        self.selection = () if change.opened else tuple(who for who in self.selection if who in here)
        self._before_turn = 0 if change.opened else min(self._before_turn, scene.last_serial)
        self.defense = None if change.opened or change.log != "grew" else self.defense
        if scene.last_damage_type != change.before.scene.last_damage_type:
            self.set_blow(type=scene.last_damage_type)
        self.changed.emit(change)
