"""The closed vocabulary in which tables and rulesets say what happens."""

from collections.abc import Collection, Iterable
from typing import Literal, TypeVar

from gmscreen.rules.base import Record
from gmscreen.rules.success import Modifiers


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
    failure: "Effects" = ()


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
    then: "Effects | None" = None  # when it ends; None leaves it to the condition


class Lose(Effect, frozen=True, tag="lose"):
    """FP, or HP as an injury that no DR stops."""

    pool: Literal["hp", "fp"]
    amount: str
    location: str = ""


class Exhaust(Effect, frozen=True, tag="exhaust"):
    """FP drop to their floor, at no cost in HP."""


class Fall(Effect, frozen=True, tag="fall"):
    pass


class StrikeSelf(Effect, frozen=True, tag="strike-self"):
    locations: tuple[str, ...]  # one is picked by a die
    half: bool = False
    thrust: bool = False  # the fighter's own thrust, crushing, in place of a weapon's damage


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
    failure: "Effects" = ()
    critical_failure: "Effects" = ()  # on top of `failure`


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


AnyEffect = (Multiply | HalveDR | Relocate | Alter) | (
    Mark | Lose | Exhaust | Fall | StrikeSelf | Owe | Test | Reroll | Acquire | Lower | Tell
)
Effects = tuple[AnyEffect, ...]
BLOW_EFFECTS = (Multiply, HalveDR, Relocate, Alter)
E = TypeVar("E", bound=Effect)


def holds(when: Iterable[str], circumstances: Collection[str]) -> bool:
    return all((word.lstrip("!") in circumstances) != word.startswith("!") for word in when)


def of_kind(kind: type[E], effects: Effects) -> list[E]:
    return [effect for effect in effects if isinstance(effect, kind)]


def alters(effects: Effects, how: str) -> bool:
    return any(effect.how == how for effect in of_kind(Alter, effects))
