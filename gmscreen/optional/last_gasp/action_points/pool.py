"""A fighter's AP, and paying with them."""

import re

from msgspec.structs import replace

from gmscreen.campaign.plugins import Kept
from gmscreen.campaign.step import Step
from gmscreen.campaign.steps.pools import say_change
from gmscreen.optional.last_gasp.action_points import costs
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import fold

UNARMED: dict[str, tuple[str, ...]] = {
    "karate": ("Punch", "Kick"),
    "brawling": ("Punch", "Kick"),
    "boxing": ("Punch",),
}
UNARMED |= dict.fromkeys(("judo", "wrestling"), ("Grapple",))


class Turn(Record, frozen=True):
    """Since the fighter's turn began."""

    blows: int = 0  # melee attacks, feints and grappling moves
    shots: int = 0
    paid: int = 0  # for those, and the maneuver
    waived: int = 0  # of their cost, for critical successes
    flurried: int = 0  # of what was paid
    guarded: int = 0  # of All-Out Defense's two
    yards: float = 0
    sides: int = 0
    moving: int = 0  # paid for those
    retreats: tuple[int, ...] = ()  # from whom
    hurt: bool = False
    idle: int | None = None  # the bonus to recover, on a turn of enforced Do Nothing
    pauses: tuple[str, ...] = ()  # taken beside the maneuver, with Altered Time Rate


class Points(Record, frozen=True):
    spent: int = 0
    flurry: tuple[tuple[str, int], ...] = ()  # what has been used of each pool
    speed: float = 0  # yards, last turn
    crowd: bool = False  # a die stands in for the count
    turn: Turn = Turn()


POINTS = Kept("action-points", Points)


def turn_of(who: Character) -> Turn:
    return POINTS.of(who).turn


def note(step: Step, who: int, **changes: object) -> Turn:
    return POINTS.change(step, who, turn=replace(turn_of(step[who]), **changes)).turn


def bracketed(rules: Ruleset, who: Character, trait: str) -> dict[str, int]:
    """The level of each `Flurry (Broadsword)` and the like, by what is in its brackets."""
    found = (
        (re.search(r"\((.+)\)", held.name), held.level)
        for held in who.sheet.traits
        if "(" in held.name and [rule.name for rule in rules.traits.rules_of(held)] == [trait]
    )
    return {match[1]: level or costs.POINTS_TO_A_FLURRY for match, level in found if match}


def flurries(rules: Ruleset, who: Character) -> dict[str, tuple[int, int]]:
    """What is left of each pool, and its size."""
    used = dict(POINTS.of(who).flurry)
    sizes = {
        name: points // costs.POINTS_TO_A_FLURRY for name, points in bracketed(rules, who, "Flurry").items()
    }
    return {name: (max(size - used.get(name, 0), 0), size) for name, size in sizes.items() if size}


def serves(name: str, weapon: str) -> bool:
    """A pool is named for a weapon, or for an unarmed skill."""
    return fold(name) in fold(weapon) or weapon in UNARMED.get(fold(name), ())


def _flurry_for(rules: Ruleset, who: Character, weapon: str) -> tuple[str, int]:
    fitting = ((name, left) for name, (left, _) in flurries(rules, who).items() if serves(name, weapon))
    return max(fitting, key=lambda pool: pool[1], default=("", 0))


def free(rules: Ruleset, who: Character, what: str) -> bool:
    return any(fold(name) in fold(what) for name in bracketed(rules, who, "No AP Cost"))


def guard_left(rules: Ruleset, who: Character) -> int:
    return max(costs.GUARD - turn_of(who).guarded, 0) * costs.all_out_defense(rules.maneuver(who.stance))


def available(rules: Ruleset, who: Character, weapon: str = "", *, defending: bool = False) -> int:
    return (
        (rules.statistics(who).ap or 0)
        + _flurry_for(rules, who, weapon)[1]
        + guard_left(rules, who) * defending
    )


def shortfall(cost: int, left: int) -> str:
    return f"That takes {cost} AP, with {left} left. Pause to recover, or take a second wind."


def change(step: Step, who: int, amount: int) -> int:
    """Up to the maximum and down to 0. Gives the change that was made."""
    now = step.rules.statistics(step[who])
    if now.ap is None or now.max_ap is None:
        return 0
    new = min(max(now.ap + amount, 0), now.max_ap)
    if new != now.ap:
        POINTS.change(step, who, spent=now.max_ap - new)
        say_change(step, who, "AP", now.ap, new)
    return new - now.ap


def recover(step: Step, who: int, amount: int) -> None:
    """A flurry ends once the fighter has recovered in full."""
    change(step, who, amount)
    if not POINTS.of(step[who]).spent:
        POINTS.change(step, who, flurry=())


def pay(step: Step, who: int, cost: int, weapon: str = "", *, force: bool, defending: bool = False) -> int:
    """All-Out Defense's points go first, and then a flurry's. Gives what the flurry paid."""
    rules, fighter = step.rules, step[who]
    if cost > (left := available(rules, fighter, weapon, defending=defending)) and not force:
        raise Refusal(f"{fighter.name}: {shortfall(cost, left)} Add “force” to overrule that.")
    if guarded := min(cost, guard_left(rules, fighter)) * defending:
        note(step, who, guarded=turn_of(fighter).guarded + guarded)
        step.add(who, f"{guarded} AP from All-Out Defense")
    pool, in_pool = _flurry_for(rules, fighter, weapon)
    if flurried := min(cost - guarded, in_pool):
        use_flurry(step, who, weapon, flurried)
        step.add(who, f"{flurried} AP from the {pool} flurry")
    change(step, who, guarded + flurried - cost)
    return flurried


def use_flurry(step: Step, who: int, weapon: str, amount: int) -> None:
    used, pool = dict(POINTS.of(step[who]).flurry), _flurry_for(step.rules, step[who], weapon)[0]
    used[pool] = max(used.get(pool, 0) + amount, 0)
    POINTS.change(step, who, flurry=tuple(pair for pair in used.items() if pair[1]))
