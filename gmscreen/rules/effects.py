"""The closed vocabulary in which tables and rulesets say what happens."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal

from msgspec.structs import replace

from gmscreen.rules.base import Record
from gmscreen.rules.damage import Damage
from gmscreen.rules.success import Modifiers
from gmscreen.rules.weapons import Spell


class Span(Record, frozen=True):
    """`amount` (dice or a number), of `unit`, `less` or `times` an attribute of the victim's."""

    amount: str
    unit: str = "s"
    less: str = ""
    least: int = 1
    times: str = ""


class Recovery(Record, frozen=True):
    """The roll that ends a condition once its time is up."""

    score: str
    kind: str = "recovery"
    every: Span | None = None  # None is each turn
    as_caused: bool = False  # takes the modifiers of the roll that brought the condition on
    modifiers: Modifiers = ()
    needs_critical: bool = False
    easing: int = 0  # a bonus that grows with each failure
    failure: Effects = ()
    critical_failure: Effects = ()  # on top of `failure`
    streak: int = 1  # the successes running that end it, short of a critical one; 0 if nothing does
    made: int = 0  # of that streak
    per_hp: int = 0  # it is at −1 for each so many HP lost


class Effect(Record, frozen=True, kw_only=True, tag_field="do"):
    when: tuple[str, ...] = ()  # circumstances that must all hold; "!x" must not


# Effects on a blow.


class Multiply(Effect, frozen=True, tag="multiply"):
    by: int


class HalveDR(Effect, frozen=True, tag="halve-dr"):
    rounding: Literal["down", "up"]


class Relocate(Effect, frozen=True, tag="relocate"):
    to: str


class Alter(Effect, frozen=True, tag="alter"):
    how: Literal["maximum", "ignore-dr", "major-wound", "double-shock", "numb-limb"]


# Effects on a fighter.


class Mark(Effect, frozen=True, tag="mark"):
    condition: str
    note: str = ""
    time: Span | None = None
    until: Literal["", "next turn", "after next turn", "rested", "as long again"] = ""
    recovery: Recovery | None = None
    then: Effects | None = None  # when it ends; None leaves it to the condition
    seconds: int | None = None  # a time that needs no working out
    by: int | None = None  # who holds the victim
    role: str = ""  # "spell" or "concentration", for a spell that is on


class Clear(Effect, frozen=True, tag="clear"):
    conditions: tuple[str, ...]
    by: int | None = None  # only those that this combatant caused


class Drop(Effect, frozen=True, tag="drop"):
    """Whatever is held."""


class Spoil(Effect, frozen=True, tag="spoil"):
    """Aim or concentration is lost."""


class WinEdge(Effect, frozen=True, tag="win-edge"):
    """A feint works, by the margin of its contest."""

    foe: int
    hinders: bool = False


class Burst(Effect, frozen=True, tag="burst"):
    """The fragments of an explosion come flying."""

    damage: Damage  # of the explosion
    distance: float = 0
    posture: str = ""  # before the blast, which may have changed it
    overhead: bool = False

    @property
    def fragments(self) -> Damage:
        assert self.damage.fragments
        return Damage(self.damage.fragments, "cut")


class Upkeep(Effect, frozen=True, tag="upkeep"):
    """A spell has run its time, and can be maintained."""

    spell: Spell
    note: str


class Lose(Effect, frozen=True, tag="lose"):
    """FP, or HP as an injury that no DR stops."""

    pool: Literal["hp", "fp"]
    amount: str
    location: str = ""
    how: Literal["", "quietly", "exertion", "exposure"] = ""  # with no shock; scaled by fitness; to weather
    skill: str = ""  # in use, for exertion
    want: str = ""
    least: int = 0


class Regain(Effect, frozen=True, tag="regain"):
    hp: int


class KnockOut(Effect, frozen=True, tag="knock-out"):
    """Unconscious from wounds, to wake as those allow."""

    note: str = ""
    sinking: bool = False


class Series(Effect, frozen=True, tag="series"):
    """The same roll, `times` over, against the best of `scores` at their modifiers."""

    kind: str
    scores: tuple[tuple[str, int], ...]
    times: int = 1
    modifiers: Modifiers = ()
    success: Effects = ()
    failure: Effects = ()
    retry: bool = False  # a failure is rolled again
    confirm: bool = False  # and the success that follows it, once more
    lasts: Literal["hurt", "fresh", "awake"] = "awake"  # while HP are lost; FP are left; or one is up


class Exhaust(Effect, frozen=True, tag="exhaust"):
    """FP drop to their floor, at no cost in HP."""


class Fall(Effect, frozen=True, tag="fall"):
    pass


class StrikeSelf(Effect, frozen=True, tag="strike-self"):
    locations: tuple[str, ...]  # one is picked by a die
    half: bool = False
    damage: str = ""  # in place of the weapon's


class Owe(Effect, frozen=True, tag="owe"):
    """One of the ruleset's own rolls, such as knockdown."""

    kind: str
    modifiers: Modifiers = ()
    cause: str = ""


class Test(Effect, frozen=True, tag="test"):
    """A roll against an attribute, with what failing it does."""

    score: str
    reason: str
    modifiers: Modifiers = ()
    failure: Effects = ()
    critical_failure: Effects = ()  # on top of `failure`
    success: Effects = ()
    minutes_of: str = ""  # a condition that failure brings, for a minute a point


class Reroll(Effect, frozen=True, tag="reroll"):
    """Roll the table again: a total in `confirms` stands, and any other becomes `otherwise`, if given."""

    confirms: tuple[int, ...]
    otherwise: int | None = None


class Acquire(Effect, frozen=True, tag="acquire"):
    """A lasting trait, which goes into the notes."""

    trait: str


class Lower(Effect, frozen=True, tag="lower"):
    attribute: Literal["st", "dx", "iq", "ht"]


class Tell(Effect, frozen=True, tag="tell"):
    """A line for the GM. Each `{}` takes one of `dice`."""

    text: str
    dice: tuple[str, ...] = ()


_OnABlow = Multiply | HalveDR | Relocate | Alter
_OnTheBody = Mark | Clear | Lose | Regain | KnockOut | Exhaust | Fall | StrikeSelf | Burst | Acquire | Lower
_OnTheFight = Drop | Spoil | WinEdge | Upkeep
AnyEffect = _OnABlow | _OnTheBody | _OnTheFight | Owe | Test | Series | Reroll | Tell
Effects = tuple[AnyEffect, ...]
BLOW_EFFECTS = (Multiply, HalveDR, Relocate, Alter)


def holds(when: Iterable[str], circumstances: Collection[str]) -> bool:
    return all((word.lstrip("!") in circumstances) != word.startswith("!") for word in when)


def of_kind[E: Effect](kind: type[E], effects: Effects) -> list[E]:
    return [effect for effect in effects if isinstance(effect, kind)]


def alters(effects: Effects, how: str) -> bool:
    return any(effect.how == how for effect in of_kind(Alter, effects))


def renoted(effects: Effects, change: Callable[[str], str]) -> Effects:
    """With the notes changed, on marks and on a spell's upkeep."""

    def changed(effect: AnyEffect) -> AnyEffect:
        if isinstance(effect, Upkeep):
            return replace(effect, note=change(effect.note))
        if isinstance(effect, Mark):
            return replace(
                effect, note=change(effect.note), then=effect.then and renoted(effect.then, change)
            )
        return effect

    return tuple(map(changed, effects))
