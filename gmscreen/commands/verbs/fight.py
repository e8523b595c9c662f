"""Turns."""

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.roster import SitOut
from gmscreen.campaign.steps.sample import SampleFight
from gmscreen.campaign.steps.turns import EndFight, NextTurn, Place, SortOrder, StartFight
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Request, ShowOrder
from gmscreen.commands.slots import Choice, Keyed, Line, flag
from gmscreen.commands.who import WHO, one
from gmscreen.rules.base import Refusal


@verb("start")
def start() -> Command:
    """Begin a fight, with everyone in the tracker."""
    return StartFight()


@verb("next n")
def next_turn() -> Command:
    """Pass the turn to the next who is able to act."""
    return NextTurn()


@verb("end", "end clear", clear=flag("clear"))
def end(clear: bool) -> Command:
    """End the fight, keeping wounds and lasting conditions. `clear` removes the foes."""
    return EndFight(clear)


@verb("order")
def order() -> Request:
    """Show the round and the turn order."""
    return ShowOrder()


@verb(
    "place",
    "place ada after orc2",
    who=WHO,
    end=Choice(["first", "last"]).optional(),
    beside=Keyed(Choice(["before", "after"]), WHO).optional(),
)
def place(who: Ids, end: str | None, beside: tuple[str, Ids] | None, line: Line) -> Command:
    """Overrule the turn order."""
    ids: list[int | None] = [*(combatant.id for combatant in line.campaign.combatants), None]
    if beside and not end:
        return Place(who, ids[ids.index(one(beside[1])) + (beside[0] == "after")])
    if end and not beside:
        return Place(who, ids[0] if end == "first" else None)
    raise Refusal("Say where: first, last, before WHO or after WHO.")


@verb("sort")
def sort() -> Command:
    """Put the turn order back to the one that the rules give."""
    return SortOrder()


@verb("sit-out sitout", "sit-out ada", who=WHO)
def sit_out(who: Ids) -> Command:
    """Stay in the tracker, but take no turns."""
    return SitOut(who)


@verb("rejoin", "rejoin ada", who=WHO)
def rejoin(who: Ids) -> Command:
    """Take turns again."""
    return SitOut(who, out=False)


@verb("sample")
def sample() -> Command:
    """Fill an empty tracker with a fight to try things on."""
    return SampleFight()
