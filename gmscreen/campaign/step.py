"""One step in the making: a working copy of the campaign, its dice, and what it has to say."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec.structs import replace

from gmscreen.campaign.plugins import Deed, Plugin, plugins, ruleset
from gmscreen.campaign.records import NO_CAUSE, Campaign, Cause, Combatant, Entry, Ids, Owed
from gmscreen.campaign.roller import Roller
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.dice import THREE_DICE
from gmscreen.rules.effects import Effect, Effects, holds
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifiers, SuccessRoll, Target
from gmscreen.rules.time import Moment

Facts = dict[str, Any]
RollsFor = Literal["anyone", "npcs", "nobody"]
type Handler[E: Effect] = Callable[[Step, int, E, Cause], None]
_handlers: dict[type[Effect], Handler[Any]] = {}


class Command(Record, frozen=True, kw_only=True):
    """What a key, a click and a typed line all build."""

    rolls_for: RollsFor = "npcs"  # whose dice the program throws when none were typed; the rest are owed

    def carrying(self, modifiers: Modifiers) -> Command | None:
        """The same roll with these added; None for a command that is no success or reaction roll."""
        return None

    def apply(self, step: Step) -> None:
        raise NotImplementedError


def handles[E: Effect](kind: type[E]) -> Callable[[Handler[E]], Handler[E]]:
    """Teach the interpreter, `Step.apply`, one word of the effects vocabulary."""

    def register(handler: Handler[E]) -> Handler[E]:
        _handlers[kind] = handler
        return handler

    return register


class Step:
    def __init__(self, campaign: Campaign, roller: Roller, rolls_for: RollsFor = "npcs") -> None:
        self.scene, self.house = campaign.scene, campaign.house
        self.encounters = {each.id: each for each in campaign.encounters}
        self.ledgers = campaign.ledgers
        self.portraits = {each.id: each for each in campaign.portraits}
        self.combatants = {who.id: who for who in campaign.combatants}  # in turn order
        self.owed = {owed.id: owed for owed in campaign.owed}
        self.held = {who.id for who in campaign.combatants for each in who.conditions if each.by}  # grappled
        self.newly_owed: deque[int] = deque()
        self.owed_again: set[int] = set()  # older rolls, of which more have fallen due
        self.roller = roller
        self.rolls_for = rolls_for
        self.entries: list[Entry] = []
        self.facts: Facts = {}
        self.answering: Owed | None = None  # the roll that the GM has come to answer
        self.label = ""  # what undo calls the step; the first entry, unless this is set
        self._moment: Moment | None = None
        self._rules = campaign.scene.options, campaign.house, campaign.rules

    # State.

    @property
    def rules(self) -> Ruleset:
        options, house, rules = self._rules
        if options is not self.scene.options or house is not self.house:
            rules = ruleset(self.scene.options, self.house)
            self._rules = self.scene.options, self.house, rules
        return rules

    @property
    def plugins(self) -> tuple[Plugin, ...]:
        return plugins(self.scene.options.optional, self.scene.options.variants)

    @property
    def metric(self) -> bool:
        return self.scene.options.units == "metric"

    def did(self, who: int, deed: Deed) -> None:
        for plugin in self.plugins:
            plugin.did(self, who, deed)

    def __getitem__(self, who: int) -> Combatant:
        try:
            return self.combatants[who]
        except KeyError:
            raise Refusal("That combatant is no longer here.") from None

    def update(self, who: int, **changes: Any) -> Combatant:
        """One who is no different stays the same object, by which the views and the file know it."""
        if (changed := replace(before := self[who], **changes)) != before:
            self.combatants[who] = changed
        return self.combatants[who]

    def update_scene(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)

    def serial(self) -> int:
        self.update_scene(last_serial=self.scene.last_serial + 1)
        return self.scene.last_serial

    def take_carried(self) -> Modifiers:
        """What the GM has sent to the next roll. It is used once."""
        carried = self.scene.carried
        if carried:
            self.update_scene(carried=())
        return carried

    def fighting(self, who: int) -> bool:
        return self.scene.fight is not None and not self[who].sitting_out

    @property
    def now(self) -> Moment:
        return self._moment or Moment(self.scene.clock, self.scene.fight.turn if self.scene.fight else None)

    @contextmanager
    def at(self, moment: Moment | None) -> Iterator[None]:
        """Date what happens inside from `moment`, which the clock may have run past."""
        outer, self._moment = self._moment, moment
        try:
            yield
        finally:
            self._moment = outer

    def campaign(self) -> Campaign:
        owed = tuple(self.owed[key] for key in sorted(self.owed) if self.matters(self.owed[key]))
        encounters = tuple(self.encounters[key] for key in sorted(self.encounters))
        shown = {who.portrait for who in self.combatants.values()} if self.portraits else set()
        portraits = tuple(self.portraits[key] for key in sorted(shown & self.portraits.keys()))
        return Campaign(
            self.scene, tuple(self.combatants.values()), owed, self.house, encounters, portraits, self.ledgers
        )

    # The log, and the answer's JSON keys.

    def say(self, text: str, working: str = "", *, about: int | None = None, **more: Any) -> None:
        text = text if about is None else f"{self[about].name}: {text}"
        fight = self.scene.fight
        self.entries.append(
            Entry(text, working, self.scene.clock, fight.round if fight else 0, subject=about or 0, **more)
        )

    def add(self, who: int, phrase: str) -> None:
        """Carry on the last entry, if it is about the same combatant."""
        if self.entries and self.entries[-1].subject == who:
            self.entries[-1] = replace(self.entries[-1], text=f"{self.entries[-1].text} · {phrase}")
        else:
            self.say(phrase, about=who)

    def has_just_said(self, who: int, phrase: str) -> bool:
        last = self.entries[-1] if self.entries else None
        return bool(last and last.subject == who and last.text.endswith((f": {phrase}", f" · {phrase}")))

    def report(self, **facts: Any) -> None:
        """The first word stands: what follows from a roll does not replace its figures."""
        self.facts = facts | self.facts

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Nothing inside is reported."""
        facts = self.facts
        try:
            yield
        finally:
            self.facts = facts

    def each(self, ids: Ids) -> Iterator[int]:
        """Go through `ids`, keeping the facts of each apart."""
        if not ids:
            raise Refusal("Select a combatant first.")
        outer, results = self.facts, []
        for who in ids:
            name, self.facts = self[who].name, {}
            yield who
            results.append({"name": name} | self.facts)
        self.facts = results[0] | ({"results": results} if len(ids) > 1 else {}) | outer

    # Effects and rolls.

    def apply(self, who: int, effects: Effects, cause: Cause = NO_CAUSE) -> None:
        for effect in effects:
            if holds(effect.when, cause.circumstances):
                _handlers[type(effect)](self, who, effect, cause)

    def attempted(self, who: int, target: Target) -> Target:
        for plugin in self.plugins:
            target = plugin.attempting(self, who, target)
        return target

    def roll_against(self, target: Target, label: str) -> SuccessRoll:
        return target.rolled(self.roller.throw(THREE_DICE, label, target.odds))

    def report_roll(self, roll: SuccessRoll) -> None:
        self.report(target=roll.score, roll=roll.roll, margin=roll.margin, outcome=roll.outcome)

    def judge(self, owed: Owed, faces: int, name: str = "", table: str = "") -> SuccessRoll:
        """Log an owed success roll with its working."""
        target = owed.target(self.rules, self[owed.subject])
        assert target is not None
        if self.answering is owed:
            target = target.plus(*self.take_carried())
        roll = target.rolled(faces)
        cause = "" if owed.cause.text in name else owed.cause.text
        working = f"{cause}: {target.working}" if cause else target.working
        self.say(f"{name or owed.name}, {roll}", working, about=owed.subject, table=table)
        self.report_roll(roll)
        for plugin in self.plugins:
            plugin.judged(self, owed, roll)
        return roll

    def matters(self, owed: Owed) -> bool:
        others = all(who in self.combatants and owed.matters_to(self[who]) for who in owed.others)
        return others and owed.subject in self.combatants and owed.matters(self.rules, self[owed.subject])

    def owe(self, owed: Owed, *, next_up: bool = False) -> None:
        """A roll that follows from the step. It is settled, or left waiting, when the step ends."""
        owed = replace(owed, id=self.serial())
        self.owed[owed.id] = owed
        (self.newly_owed.appendleft if next_up else self.newly_owed.append)(owed.id)

    def keep_owing(self, owed: Owed) -> None:
        """The next of a roll that recurs keeps its place in the list."""
        if owed.id:
            self.owed[owed.id] = owed
            self.newly_owed.append(owed.id)
        else:
            self.owe(owed)

    def call_for(self, owed: Owed) -> None:
        """A roll that is part of the step: made now if it may be, and otherwise owed."""
        if self.may_roll(owed):
            self.answer(owed)
        else:
            self.owe(owed)

    def throw_label(self, owed: Owed) -> str:
        return f"{self[owed.subject].name}: {owed.name}"

    def may_roll(self, owed: Owed) -> bool:
        if owed.dice is None or (owed.waits and not owed.dice.count):
            return False
        if not owed.dice.count or self.roller.supplied(owed.dice, self.throw_label(owed)):
            return True
        players = self[owed.subject].side == "pc" and not owed.gms_roll
        return not owed.waits and (self.rolls_for == "anyone" or (self.rolls_for == "npcs" and not players))

    def answer(self, owed: Owed) -> None:
        assert owed.dice is not None
        label, hint = self.throw_label(owed), ""
        if self.roller.random is None and (target := owed.target(self.rules, self[owed.subject])):
            hint = target.odds
        faces = self.roller.throw(owed.dice, label, hint)
        self.owed.pop(owed.id, None)
        owed.resolve(self, faces)

    @contextmanager
    def unasked(self) -> Iterator[None]:
        """Inside, the GM has asked for no roll, so the campaign's dice option decides."""
        outer = self.rolls_for
        self.rolls_for = "npcs" if self.scene.options.dice == "app" and self.roller.random else "nobody"
        try:
            yield
        finally:
            self.rolls_for = outer
