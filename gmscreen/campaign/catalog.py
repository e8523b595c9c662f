"""Every kind of owed roll and command, for whatever must read them back."""

from gmscreen.campaign.step import Command
from gmscreen.campaign.steps import (  # noqa: F401 - each declares commands or effects
    answers,
    checks,
    clock,
    conditions,
    contests,
    fright,
    injury,
    options,
    pools,
    reactions,
    results,
    roster,
    sample,
    sheets,
    turns,
)

AnyOwed = (
    checks.CheckRoll | checks.HealthRoll | contests.ContestRoll | fright.FrightRoll | results.TableRoll
) | (conditions.DurationRoll | conditions.RecoveryRoll | injury.LossRoll | injury.OwnDamage)


def commands() -> dict[str, type[Command]]:
    return {command.__name__: command for command in Command.__subclasses__()}
