"""The rolls to lose fewer AP, to get them back, to stay awake when strangled, and for one of a crowd."""

from msgspec.structs import replace

from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Combatant, Owed
from gmscreen.campaign.step import Step
from gmscreen.campaign.steps.pools import lose_fp
from gmscreen.campaign.steps.series import Recurring
from gmscreen.optional.last_gasp.action_points import costs, pool
from gmscreen.rules.dice import ONE_DIE, Dice
from gmscreen.rules.effects import Mark, Span
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import TOTALS, Modifier, SuccessRoll, Target, ways

THRESHOLDS = {"High Pain Threshold": 3, "Low Pain Threshold": -4}


class PointsRoll(Owed, frozen=True):
    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not rules.fallen(who) and rules.statistics(who).ap is not None


class LossRoll(PointsRoll, frozen=True, tag="action-points:loss"):
    amount: int
    shock: int = 0
    eases_shock: bool = False

    @property
    def kind(self) -> str:
        return "ap-loss"

    @property
    def name(self) -> str:
        return "AP loss"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        traits = rules.traits.levels(who.sheet)
        pain = (Modifier(value, name) for name, value in THRESHOLDS.items() if name in traits)
        return rules.resistance(who, "ht", self.kind).plus(Modifier(self.shock, "shock"), *pain)

    def resolve(self, step: Step, faces: int) -> None:
        who, roll = self.subject, step.judge(self, faces)
        saved = self.amount if roll.outcome == "critical success" else min(max(roll.margin, 0), self.amount)
        step.report(lost=-pool.change(step, who, saved - self.amount))
        if self.eases_shock and saved:
            ease_shock(step, who, saved)

    def dismiss(self, step: Step) -> None:
        """With no roll, nothing is saved."""
        pool.change(step, self.subject, -self.amount)


def ease_shock(step: Step, who: int, injury: int) -> None:
    felt, before = step[who].coming_shock, step.rules.shock(step[who])[1]
    eased = replace(felt, injury=max(felt.injury - injury, 0), doubled=max(felt.doubled - injury, 0))
    if (shock := step.rules.shock(step.update(who, coming_shock=eased))[1]) != before:
        step.add(who, f"shock eased to −{-shock}" if shock else "no shock after all")


class RecoveryRoll(PointsRoll, frozen=True, tag="action-points:recovery"):
    bonus: int = 0

    @property
    def kind(self) -> str:
        return "ap-recovery"

    @property
    def name(self) -> str:
        return "AP recovery"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        """HT or Breath Control, whichever gives more on average."""
        undisturbed = Modifier(self.bonus, "undisturbed")
        usual = rules.resistance(who, "ht", self.kind).plus(undisturbed)
        if not (skill := rules.sheet(who).skill("Breath Control")):
            return usual
        others = rules.traits.modifiers(who.sheet, "ht", self.kind)
        trained = Target(skill.name, skill.level).plus(*others, undisturbed)
        return max(
            usual, trained, key=lambda target: sum(ways(n) * _gain(target, target.rolled(n)) for n in TOTALS)
        )

    def resolve(self, step: Step, faces: int) -> None:
        target = self.target(step.rules, step[self.subject])
        gain = _gain(target, step.judge(self, faces))
        step.report(regained=gain)
        pool.recover(step, self.subject, gain)


def _gain(target: Target, roll: SuccessRoll) -> int:
    return costs.recovered(roll.margin, breath_control=target.name != "HT") if roll.succeeded else 0


class StrangleRoll(Recurring, frozen=True, tag="action-points:strangled"):
    @property
    def kind(self) -> str:
        return "strangulation"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return rules.resistance(who, "ht", self.kind)

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not rules.fallen(who)

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        if not roll.succeeded:
            step.apply(self.subject, (Mark("unconscious", "strangled", role="strangled"),))
        return replace(self, times=self.times - 1)


class CrowdRoll(Owed, frozen=True, tag="action-points:crowd"):
    second: bool = False

    @property
    def kind(self) -> str:
        return "crowd"

    @property
    def name(self) -> str:
        return "second crowd die" if self.second else "crowd die"

    @property
    def dice(self) -> Dice:
        return ONE_DIE

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not rules.fallen(who) and pool.POINTS.of(who).crowd

    def resolve(self, step: Step, faces: int) -> None:
        who = self.subject
        step.add(who, f"{self.name} {faces}")
        if not self.second and faces == 6:
            step.call_for(replace(self, second=True))
        elif self.second and faces >= 5:
            step.apply(who, (Mark("backing off", time=Span("3d")),))
        elif self.second and faces >= 3:
            lose_fp(step, who, 1, Effort("exertion"))
