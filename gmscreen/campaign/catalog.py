"""Every kind of owed roll and command, for whatever must read them back."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from gmscreen.campaign.records import Owed
from gmscreen.campaign.register import OPTIONAL_RULES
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
    cripplings,
    damage,
    defenses,
    encounters,
    feats,
    fright,
    grappling,
    hazards,
    house,
    injury,
    maneuvers,
    options,
    party,
    pools,
    reactions,
    rest,
    results,
    roster,
    sample,
    series,
    sheets,
    spells,
    surprise,
    treatment,
    turns,
)


def _kinds(kind: type[Owed]) -> Iterator[type[Owed]]:
    for each in kind.__subclasses__():
        yield each
        yield from _kinds(each)


@cache
def owed_kind(tag: str) -> type[Owed] | None:
    """An optional rule's tags begin with its name and a colon."""
    if (spec := OPTIONAL_RULES.get(tag.partition(":")[0])) and ":" in tag:
        import_module(f"gmscreen.optional.{spec.module}")
    return next((kind for kind in _kinds(Owed) if kind.__struct_config__.tag == tag), None)


def commands() -> dict[str, type[Command]]:
    return {command.__name__: command for command in Command.__subclasses__()}
