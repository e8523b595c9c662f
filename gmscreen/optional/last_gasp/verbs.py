"""The Last Gasp's commands."""

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.commands.combat_slots import DISTANCE
from gmscreen.commands.grammar import verb
from gmscreen.commands.slots import SECRET, Choice, Keyed, Text, count, flag
from gmscreen.commands.verbs.wounds import CHANGES, TOTAL, pool_change
from gmscreen.commands.who import WHO
from gmscreen.optional.last_gasp.action_points import costs, steps
from gmscreen.optional.last_gasp.slow_recovery import Breathe
from gmscreen.rules.base import Refusal


@verb(
    "ap",
    "ap ada -3",
    who=WHO,
    changes=CHANGES,
    total=TOTAL,
    event=Choice([*costs.EVENTS, *steps.PAUSES], "EVENT").optional(""),
    force=flag("force"),
)
def ap(who: Ids, changes: tuple[int, ...], total: int | None, event: str, force: bool) -> Command:
    """Change Action Points, or pay for `fast-draw`, `hard-ready`, `technique`, `all-out-technique` or
    `resist`. With Altered Time Rate, `do-nothing`, `evaluate` or `wait` adds a pause to the turn."""
    if event and (changes or total is not None):
        raise Refusal("Give a change or an event, not both.")
    return steps.Spend(who, event, force) if event else steps.ChangePoints(who, *pool_change(changes, total))


@verb("second-wind", "second-wind ada", who=WHO, destiny=flag("destiny"))
def second_wind(who: Ids, destiny: bool) -> Command:
    """Burn 1 FP, or a Destiny point, for half of HT in AP."""
    return steps.SecondWind(who, destiny)


@verb(
    "move",
    "move ada 4 facing 2",
    who=WHO,
    yards=DISTANCE.optional((0,)),
    sides=Keyed("facing", count("SIDES")).optional(0),
    force=flag("force"),
)
def move(who: Ids, yards: tuple[float], sides: int, force: bool) -> Command:
    """Pay AP for yards moved, and for the sides of a hex turned."""
    return steps.Move(who, yards[0], sides, force)


@verb("crowd", "crowd foes", who=WHO, off=flag("off"))
def crowd(who: Ids, off: bool) -> Command:
    """Roll a die each turn for these NPCs, in place of counting their AP."""
    return steps.JoinCrowd(who, not off)


@verb("flurry", "flurry ada Broadsword 40", who=WHO, weapon=Text("WEAPON"), points=count("POINTS"))
def flurry(who: Ids, weapon: str, points: int) -> Command:
    """Give a flurry pool: 1 AP for each 12 character points that bear on the weapon. 0 takes it away."""
    return steps.SetFlurry(who, weapon, points)


@verb("breathe", "breathe ada", who=WHO, secret=SECRET)
def breathe(who: Ids, secret: RollsFor) -> Command:
    """With slow recovery, roll Breath Control from the middle of an interval, to end it at once."""
    return Breathe(who, rolls_for=secret)
