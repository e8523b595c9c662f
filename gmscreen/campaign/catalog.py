"""Every kind of owed roll and command, for whatever must read them back."""

from gmscreen.campaign.step import Command
from gmscreen.campaign.steps import (  # noqa: F401 - each declares commands or effects
    answers,
    arms,
    attacks,
    blows,
    checks,
    clock,
    conditions,
    contests,
    damage,
    defenses,
    encounters,
    fright,
    grappling,
    house,
    injury,
    maneuvers,
    options,
    party,
    pools,
    reactions,
    results,
    roster,
    sample,
    sheets,
    spells,
    surprise,
    turns,
)

AnyOwed = (
    (checks.CheckRoll | checks.HealthRoll | contests.ContestRoll | fright.FrightRoll | results.TableRoll)
    | (conditions.DurationRoll | conditions.RecoveryRoll | injury.LossRoll | surprise.InitiativeRoll)
    | (attacks.AttackRoll | attacks.MalfunctionRoll | defenses.DefenseRoll | defenses.FragmentRoll)
    | (damage.DamageRoll | damage.SlamRoll | spells.CastRoll | spells.UpkeepChoice)
)


def commands() -> dict[str, type[Command]]:
    return {command.__name__: command for command in Command.__subclasses__()}
