"""Hiking, jumping, lifting, running, swimming and throwing (W195-196), and falls (W204)."""

from fractions import Fraction
from functools import cached_property
from math import ceil

from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice, parse_dice
from gmscreen.rules.effects import Effects, Lose, Series
from gmscreen.rules.feats import FeatRules, Figures, Pace, Toss
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.third import characteristics
from gmscreen.rules.time import MINUTE
from gmscreen.rules.wording import figure
from gmscreen.rules.wounds import Blow

# In multiples of ST.
LIFTS = {
    "one hand": 6,
    "two hands": 25,
    "on the back": 30,
    "shove": 25,
    "running shove": 50,
    "shift": 100,
    "drag": 30,
    "drag on the smooth": 60,
    "cart": 300,
    "wagon": 600,
}
TIRING_YARDS = 100
TERMINAL_FALL = 50  # yards
CATFALL = 5


class Throwing(Record, frozen=True):
    distances: tuple[tuple[str, str], ...]  # pounds, and yards for each point of ST
    weights: tuple[int, ...]  # the most in each column of `damage` but the last
    damage: tuple[tuple[str, ...], ...]  # for ST 5-6, 7-8 and so on


class ThirdFeats(FeatRules):
    @cached_property
    def throwing(self) -> Throwing:
        return self.rules.load("throwing", Throwing)

    def march(self, who: Character, terrain: str, *, wet: bool, skilled: bool) -> tuple[Fraction, str]:
        miles = 50 - 10 * self.rules.sheet(who).enc if self.rules.statistics(who).move else 0
        return self.over_ground(
            Fraction(miles), f"{miles} for the load", terrain, {"Hiking": Fraction(5 + skilled, 5)}
        )

    def running(self, who: Character, *, sprint: bool) -> Pace:
        """Any run of over a second has the sprint bonus, and Speed is not rounded."""
        rules, sheet = self.rules, self.rules.sheet(who)
        loaded = characteristics.burdened(sheet, characteristics.running_speed(rules, sheet))
        speed = characteristics.slowed(rules, who, loaded, len(rules.statistics(who).states))
        return Pace(Fraction(speed + bool(speed)), f"Speed {figure(speed)} as loaded, + 1 for sprinting")

    def swimming(self, who: Character, *, fast: bool) -> Pace:
        if "Amphibious" in self.rules.traits.levels(who.sheet):
            return Pace(Fraction(self.rules.statistics(who).move), "Amphibious, at full Move")
        target, enc = self.rules.target(who, "Swimming"), self.rules.sheet(who).enc
        skill = target.base + sum(
            each.value for each in target.modifiers if each.reason.startswith("default")
        )
        if fast:
            return Pace(Fraction(max(skill // 10, 1)), f"A short swim: Swimming {skill} ÷ 10, and at least 1")
        return Pace(Fraction(max(skill - 2 * enc, 0), 10), f"(Swimming {skill} − {2 * enc} for load) ÷ 10")

    def run_rolls(self, who: Character, seconds: int, yards: Fraction, *, sprint: bool) -> Effects:
        return self._tiring("running", yards)

    def _tiring(self, kind: str, yards: Fraction) -> Effects:
        cost, times = (Lose("fp", "1", how="exertion"),), int(yards // TIRING_YARDS)
        return (Series(kind, (("ht", 0),), times, failure=cost, lasts="fresh"),) if times else ()

    def swim_rolls(
        self, who: Character, seconds: int, yards: Fraction, *, fast: bool, fell_in: bool
    ) -> Effects:
        if "Amphibious" in self.rules.traits.levels(who.sheet):
            return self._tiring("endurance", yards)
        stout = self.rules.traits.modifiers(who.sheet, "afloat") if who.sheet.skill("Swimming") else ()
        modifiers = (
            Modifier(0 if fell_in else 3, "deliberate"),
            Modifier(-2 * self.rules.sheet(who).enc, "load"),
            *stout,
        )
        times, cost = 1 + seconds // (5 * MINUTE), (Lose("fp", "1"),)
        afloat = Series(
            "swimming", (("Swimming", 0),), times, modifiers, failure=cost, retry=True, confirm=True
        )
        return (afloat, *self._tiring("endurance", yards))

    def jump(self, who: Character, run: int, *, hurried: bool) -> Figures:
        self.rules.require(*("hurried",) * hurried)
        st, skill = self.rules.statistics(who).st, who.sheet.skill("Jumping")
        power = max(st, skill.level if skill else 0)
        inches, feet = max(3 * power - 10 + 24 * (run >= 4), 0), max(power - 3, 0)
        working = f"{'Jumping' if power > st else 'ST'} {power}" + f", with {run} yd of run" * bool(run)
        return Figures(
            {"high": Fraction(inches, 36), "broad": Fraction(min(feet + run, 2 * feet), 3)}, working
        )

    def lift(self, who: Character) -> Figures:
        """Fatigue lowers what can be lifted, but not the limits of encumbrance."""
        sheet, st = self.rules.sheet(who), self.rules.statistics(who).st
        power = Fraction(st, 4 if "Invertebrate" in self.rules.traits.levels(sheet) else 1)
        four_footed = characteristics.kind_of_body(sheet) == "quadruped"
        limits = characteristics.BEAST_LOADS if four_footed else characteristics.LOADS
        loads = {
            f"{name} load".replace("none", "no"): Fraction(sheet.st * times) for name, times in limits.items()
        }
        return Figures({name: power * times for name, times in LIFTS.items()} | loads, f"ST {figure(power)}")

    def throw(self, st: int, pounds: Fraction, skill: int) -> Toss:
        table, page = self.throwing, self.rules.pages["throwing"]
        if pounds > LIFTS["two hands"] * st:
            raise Refusal(f"That is over {LIFTS['two hands']} × ST: too heavy to throw ({page}).")
        rows = [(abs(Fraction(weight) - pounds), -at) for at, (weight, _) in enumerate(table.distances)]
        row = -min(rows)[1]  # the nearest weight, and of two the heavier
        weight, factor = table.distances[row]
        cells = (
            table.damage[min((st - 5) // 2, len(table.damage) - 1)] if st >= 5 and 2 * pounds >= 1 else None
        )
        dice = cells[sum(pounds > most for most in table.weights)] if cells else ""
        arm = f"(ST {st} + {skill // 6} for Throwing)" if skill >= 6 else f"ST {st}"
        working = f"As {weight} lb, so {arm} × {factor} ({page})"
        return Toss((st + skill // 6) * Fraction(factor), parse_dice(dice) if dice else None, working, row)

    def fall(self, who: Character, yards: Fraction, gravity: Fraction, *, soft: bool) -> tuple[Blow, str]:
        cat = "Catfall" in self.rules.traits.levels(who.sheet)
        fallen = min(ceil(yards - CATFALL * cat - Fraction(1, 2)), TERMINAL_FALL)
        if fallen <= 0:
            return Blow(Damage(Dice(0))), "Too short a fall to hurt" + ", with Catfall" * cat
        each = Dice(1, (-4 if fallen <= 2 else -3 if fallen <= 4 else -2) - soft)
        working = f"{each} for each of {fallen} yd" + ", with Catfall" * cat
        return Blow(Damage(Dice(fallen, fallen * each.adds)), soft_armor=True), working

    def soft_landing(self, who: Character) -> Target | None:
        return self.rules.target(who, "dx") if "Catfall" in self.rules.traits.levels(who.sheet) else None
