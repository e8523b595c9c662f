"""Hiking, running, swimming, jumping and lifting (B351-354); falls and collisions (B430-432)."""

from fractions import Fraction
from math import sqrt

from gmscreen.rules.character import Character
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.effects import Effects, Lose, Series
from gmscreen.rules.feats import FeatRules, Figures, Pace, Toss
from gmscreen.rules.fourth.characteristics import basic_move
from gmscreen.rules.fourth.fighting import collision_dice
from gmscreen.rules.measures import LIFTS, LOADS
from gmscreen.rules.success import Modifier
from gmscreen.rules.time import MINUTE
from gmscreen.rules.wording import figure
from gmscreen.rules.wounds import Blow

TERMINAL_VELOCITY = 60  # a spread-eagled human's, at 1G


def _tiring(kind: str, skill: str, times: int) -> Effects:
    cost = (Lose("fp", "1", how="exertion", skill=skill),)
    return (Series(kind, (("ht", 0), (skill, 0)), times, failure=cost, lasts="fresh"),) if times else ()


class FourthFeats(FeatRules):
    def march(self, who: Character, terrain: str, *, wet: bool, skilled: bool) -> tuple[Fraction, str]:
        move = self.rules.statistics(who).move
        factors = {"rain or snow": Fraction(1, 1 + wet), "Hiking": Fraction(5 + skilled, 5)}
        return self.over_ground(Fraction(10 * move), f"10 × Move {move}", terrain, factors)

    def running(self, who: Character, *, sprint: bool) -> Pace:
        move = self.rules.statistics(who).move
        top = move + max(Fraction(move, 5), Fraction(bool(move)))
        if sprint:
            return Pace(top, f"Move {move}, and a fifth more from the second second", Fraction(move))
        return Pace(top / 2, f"Half of a sprint at Move {move}")

    def swimming(self, who: Character, *, fast: bool) -> Pace:
        move = basic_move(self.rules.sheet(who))
        return Pace(Fraction(max(move // 5, 1)), f"Basic Move {move} ÷ 5, and at least 1")

    def run_rolls(self, who: Character, seconds: int, yards: Fraction, *, sprint: bool) -> Effects:
        return _tiring("running", "Running", seconds // (15 if sprint else MINUTE))

    def swim_rolls(
        self, who: Character, seconds: int, yards: Fraction, *, fast: bool, fell_in: bool
    ) -> Effects:
        modifiers = (
            Modifier(0 if fell_in else 3, "deliberate"),
            Modifier(-2 * self.rules.sheet(who).enc, "load"),
        )
        scores = (("Swimming", 0), ("ht", -4))
        afloat = Series(
            "swimming", scores, 1 + seconds // (5 * MINUTE), modifiers, failure=(Lose("fp", "1"),), retry=True
        )
        return (afloat, *_tiring("endurance", "Swimming", seconds // (MINUTE if fast else 30 * MINUTE)))

    def jump(self, who: Character, run: int, *, hurried: bool) -> Figures:
        sheet = self.rules.sheet(who)
        skill = sheet.skill("Jumping")
        move = max(basic_move(sheet), skill.level // 2 if skill else 0)
        share = Fraction(5 - sheet.enc, 5) / (2 if hurried else 1)

        def cleared(each: int, less: int) -> Fraction:
            return max(min(each * (move + run) - less, 2 * (each * move - less)), 0) * share

        working = f"{'Half Jumping' if move > basic_move(sheet) else 'Basic Move'} {move}"
        working += f" + {run} of run, at most doubling it" * bool(run)
        working += f", × {figure(share)} for load or haste" * (share != 1)
        return Figures({"high": cleared(6, 10) / 36, "broad": cleared(2, 3) / 3}, working)

    def lift(self, who: Character) -> Figures:
        st = self.rules.sheet(who).st  # being tired does not lower Basic Lift
        lift = self.rules.basic_lift(st)
        loads = {f"{name} load".replace("none", "no"): lift * times for name, times in LOADS}
        return Figures({name: lift * times for name, times in LIFTS} | loads, f"ST {st}")

    def fall(self, who: Character, yards: Fraction, gravity: Fraction, *, soft: bool) -> tuple[Blow, str]:
        speed = int(min(sqrt(Fraction("21.4") * gravity * yards), TERMINAL_VELOCITY * sqrt(gravity)) + 0.5)
        hp = self.rules.statistics(who).max_hp
        dice = self.collision(hp * (1 if soft else 2), speed)
        working = f"{hp} HP{'' if soft else ' × 2 for hard ground'} × {speed} yd a second ÷ 100"
        return Blow(Damage(dice), soft_armor=True, shoves=False), working

    def throw(self, st: int, pounds: Fraction, skill: int) -> Toss:
        rules, ratio = self.rules, pounds / self.rules.basic_lift(st)
        yards, damage = rules.measures.throw(st, ratio, rules.thrust_and_swing(st)[0])
        row = sum(ratio > Fraction(most) for most, _ in rules.measures.throwing)
        return Toss(yards, damage, f"{figure(ratio)} × Basic Lift, so ST × {figure(yards / st)} (B355)", row)

    def collision(self, hp: int, speed: float) -> Dice:
        return collision_dice(hp, speed)
