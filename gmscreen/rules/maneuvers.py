"""Maneuvers (B363-366), and what a fighter has done since their turn began."""

from typing import Literal

from gmscreen.rules.base import Record
from gmscreen.rules.factors import Ticks


class Maneuver(Record, frozen=True):
    word: str
    name: str
    text: str
    page: str
    movement: Literal["none", "step", "half", "full"] = "step"
    aliases: tuple[str, ...] = ()
    # Attacking.
    to_hit: dict[str, int] = {}  # by "melee" and "ranged"; a kind left out is not allowed  # noqa: RUF012
    attacks: int = 1
    caps: bool = False  # melee skill is held to 9
    on_the_move: bool = False
    damage: tuple[int, float] = (0, 0)  # in melee: so much, or so much a die, whichever is the greater change
    swing_only: bool = False  # the damage change is for swings
    suppresses: bool = False
    # Defending.
    bars: tuple[str, ...] = ()  # defenses, and "retreat" and "feverish"
    defenses: dict[str, int] = {}  # noqa: RUF012
    commits: bool = False  # what attacked cannot defend
    recovers: bool = False  # an unbalanced weapon can parry, in place of the bonus
    second_defense: bool = False
    # The rest.
    builds: Literal["", "aim", "evaluate", "concentrate"] = ""
    idle: bool = False
    feint: tuple[str, ...] = ()  # the attribute that the skill is based on, then those that it is resisted by
    hinders: bool = False  # the feint lowers the foe's attack, not the defense


class Edge(Record, frozen=True):
    """What a feint or the like has won against one foe."""

    foe: int
    ticks: Ticks  # for the foe's defense, or with `hinders` the foe's attack
    weapon: str = ""  # if it holds only for attacks with this
    hinders: bool = False


class Stance(Record, frozen=True):
    maneuver: str = ""
    foe: int | None = None
    weapon: str = ""
    turns: int = 0  # of aiming, evaluating or concentrating
    attacks: tuple[str, ...] = ()  # the weapon of each
    defenses: tuple[str, ...] = ()  # "dodge", "block", or the weapon that parried
    used: tuple[str, ...] = ()  # options that come once a turn
    retreated_from: int | None = None  # 0 for a foe with no name
    dropped_from: int | None = None
    edges: tuple[Edge, ...] = ()
    recoils: int = 0  # shots or groups fired, on this turn and those running up to it
    suppressing: tuple[int, int] = (0, 0)  # shots fired into the zone, and those yet to hit anyone


class Magazine(Record, frozen=True):
    weapon: str
    spent: int = 0
    reloading: int = 0  # Ready maneuvers so far
