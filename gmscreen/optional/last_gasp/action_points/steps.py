"""What the GM enters for Action Points: movement, other costs, a second wind, and who is of the crowd."""

from fractions import Fraction

from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.options import option_word, require
from gmscreen.campaign.steps.pools import lose_fp
from gmscreen.campaign.steps.sheets import SetTrait
from gmscreen.optional.last_gasp.action_points import costs, pool
from gmscreen.optional.last_gasp.action_points.pool import POINTS, Points, Turn
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Trait
from gmscreen.rules.effects import Clear
from gmscreen.rules.measures import exact
from gmscreen.rules.units import length
from gmscreen.rules.wording import counted, listed

RULE = "action-points"
PAUSES = ("do-nothing", "evaluate", "wait")


def _counted(step: Step, who: int) -> tuple[int, int]:
    """AP, and their maximum."""
    require(step, RULE)
    now = step.rules.statistics(step[who])
    if now.ap is None or now.max_ap is None:
        raise Refusal(f"{step[who].name} is one of the crowd, whose AP are not counted.")
    return now.ap, now.max_ap


def _report(step: Step, who: int) -> None:
    now = step.rules.statistics(step[who])
    step.report(ap=now.ap, fp=now.fp)


class ChangePoints(Command, frozen=True):
    who: Ids
    amount: int
    absolute: bool = False

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            left, full = _counted(step, who)
            if self.absolute:
                within(f"{step[who].name}’s AP", self.amount, 0, full)
            change = self.amount - left if self.absolute else self.amount
            (pool.recover if change > 0 else pool.change)(step, who, change)
            if step.rules.statistics(step[who]).ap == left:
                step.add(who, f"AP stay at {left}")
            _report(step, who)


class Spend(Command, frozen=True):
    """One of `costs.EVENTS`, or with Altered Time Rate one of the pauses."""

    who: Ids
    event: str
    force: bool = False

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            _counted(step, who)
            if self.event in PAUSES:
                self._pause(step, who)
            else:
                step.say(self.event.replace("-", " "), about=who)
                pool.pay(
                    step, who, costs.EVENTS[self.event][1], force=self.force, defending=self.event == "resist"
                )
            _report(step, who)

    def _pause(self, step: Step, who: int) -> None:
        pauses = (*pool.turn_of(step[who]).pauses, self.event)
        if (
            len(pauses) > step.rules.traits.levels(step[who].sheet).get("Altered Time Rate", 0)
            and not self.force
        ):
            raise Refusal(
                "A pause beside the maneuver needs a level of Altered Time Rate. Take it as the maneuver."
            )
        pool.note(step, who, pauses=pauses)
        step.add(who, f"also takes {step.rules.maneuvers[self.event].name}, and recovers next turn")


class SecondWind(Command, frozen=True):
    who: Ids
    destiny: bool = False  # a bonus point is burnt, not FP

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            (left, full), fighter = _counted(step, who), step[who]
            if step.rules.statistics(fighter).fp is None:
                raise Refusal(f"{fighter.name} has no FP to burn, and needs none: AP refill each turn.")
            if step.rules.fallen(fighter) or left == full:
                raise Refusal(
                    f"{fighter.name} {'has all their AP' if left == full else 'is out of the fight'}."
                )
            level = step.rules.traits.levels(fighter.sheet).get("Second Wind", 0)
            step.say("a second wind", f"{50 + 10 * level}% of HT {fighter.sheet.ht}, rounded up", about=who)
            pool.change(step, who, costs.second_wind(fighter.sheet.ht, level))
            if not self.destiny:
                lose_fp(step, who, 1, Effort("exertion"))
            _report(step, who)


class Move(Command, frozen=True):
    """More yards, and more sides of a hex turned, in this turn."""

    who: Ids
    yards: float = 0
    sides: int = 0
    force: bool = False

    def apply(self, step: Step) -> None:
        require(step, RULE)
        within("The sides turned", self.sides, 0, 60)
        within("The yards moved", self.yards, 0, 1_000_000)
        if not self.yards and not self.sides:
            raise Refusal("Give the yards moved, or the sides turned, as in: move ada 4 facing 2")
        for who in step.each(self.who):
            moved = [f"moves {length(exact(self.yards), metric=step.metric)}"] * bool(self.yards)
            step.say(
                ", ".join(moved + [f"turns {counted(self.sides, 'side')}"] * bool(self.sides)), about=who
            )
            if not POINTS.of(step[who]).crowd:
                self._pay(step, who)
            elif self.yards > costs.step_of(step.rules.statistics(step[who]).move):
                reengage(step, who)
            _report(step, who)

    def _pay(self, step: Step, who: int) -> None:
        if not step.fighting(who):
            POINTS.change(step, who, turn=Turn(), speed=0)
        rules, fighter, points = step.rules, step[who], POINTS.of(step[who])
        yards, sides = exact(points.turn.yards + self.yards), points.turn.sides + self.sides
        move, maneuver = rules.statistics(fighter).move, rules.maneuver(fighter.stance)
        if yards and (not move or rules.fallen(fighter)) and not self.force:
            raise Refusal(f"{fighter.name} cannot move. Add “force” to overrule that.")
        cost, move = costs.facing(sides), max(move, 1)
        if maneuver.word and maneuver.movement in ("step", "none"):
            cost += costs.steps(yards, move)
        elif yards:
            style = option_word(step.scene.options, "ap-movement")
            cruising = move << min(rules.traits.levels(fighter.sheet).get("Enhanced Move", 0), 30)
            if yards > cruising + max(Fraction(cruising, 5), Fraction(1)) and not self.force:
                raise Refusal(
                    f"{fighter.name} has Move {move}, so cannot go that far. Add “force” to overrule that."
                )
            cost += costs.running(yards, exact(points.speed), move, style) + (yards > cruising)
        due = 0 if pool.free(rules, fighter, "move") else max(cost - points.turn.moving, 0)
        step.report(cost=due)
        pool.pay(step, who, due, force=self.force)
        pool.note(step, who, yards=float(yards), sides=sides, moving=points.turn.moving + due)


def end_movement(step: Step, who: int, style: str) -> None:
    """A Move with no yards given keeps its speed. Any other turn with none is a stop."""
    points, fighter = POINTS.of(step[who]), step[who]
    maneuver, move = step.rules.maneuver(fighter.stance), max(step.rules.statistics(fighter).move, 1)
    running = not maneuver.word or maneuver.movement in ("half", "full")
    if points.turn.yards and running:
        POINTS.change(step, who, speed=points.turn.yards)
    elif points.speed and maneuver.movement != "full":
        if not pool.free(step.rules, fighter, "move"):
            pool.change(step, who, -costs.running(Fraction(0), exact(points.speed), move, style))
        POINTS.change(step, who, speed=0)


def reengage(step: Step, who: int) -> None:
    if step[who].has("backing off"):
        step.apply(who, (Clear(("backing off",)),))
        lose_fp(step, who, 1, Effort("exertion"))


class JoinCrowd(Command, frozen=True):
    who: Ids
    crowd: bool = True

    def apply(self, step: Step) -> None:
        require(step, RULE)
        for who in step.each(self.who):
            if self.crowd and step[who].side == "pc":
                raise Refusal(f"{step[who].name} is a PC, and the crowd’s die is for NPCs.")
            if POINTS.of(step[who]).crowd != self.crowd:
                POINTS.put(step, who, Points(crowd=self.crowd))
            step.add(who, "one of the crowd: a die each turn, and no AP" if self.crowd else "AP are counted")


class SetFlurry(Command, frozen=True):
    who: Ids
    weapon: str
    points: int

    def apply(self, step: Step) -> None:
        require(step, RULE)
        for who in step.each(self.who):
            owned = [weapon.name for weapon in step.rules.weapons(step[who])]
            if self.points and not any(pool.serves(self.weapon, name) for name in owned):
                raise Refusal(f"{step[who].name} has no “{self.weapon}”, only {listed(owned)}.")
            SetTrait((who,), Trait(f"Flurry ({self.weapon})", self.points)).apply(step)
            if self.points:
                step.add(who, f"{self.points // costs.POINTS_TO_A_FLURRY} AP a flurry")
