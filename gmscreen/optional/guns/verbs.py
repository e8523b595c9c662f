"""Survivable Guns' commands."""

from msgspec.structs import replace

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.slots import Choice, Keyed, Phrase, Text, count, flag
from gmscreen.commands.who import WHO
from gmscreen.optional.guns import arsenal
from gmscreen.optional.guns.conversion import GAUSS, average, converted
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import Damage, read_damage, split_damage
from gmscreen.rules.wording import figure

AMMUNITION = {"hardcore": 2.0, "ap": 2.0, "hollow-point": 0.5, "gauss": float(GAUSS)}


def _damage(text: str) -> tuple[Damage, bool] | None:
    """With whether it names a type."""
    damage, parts = read_damage(text), split_damage(text)
    return (damage, bool(parts[1])) if damage and parts else None


@verb(
    "survivable",
    "survivable 5d+1",
    given=Phrase("DICE", _damage, "5d+1"),
    divisor=Choice(AMMUNITION, "hardcore|hollow-point|gauss").optional(),
)
def survivable(given: tuple[Damage, bool], divisor: float | None) -> Reply:
    """Convert a high-velocity gun’s damage. A (3) divisor marks a Gauss gun."""
    damage, typed = given
    if damage.base or not damage.dice.count or damage.divisor is None:
        raise Refusal("Only a gun’s dice are converted, such as 5d+1 or 6d+2(3).")
    if divisor and damage.divisor not in (1, divisor):
        raise Refusal("It has an armor divisor already. Give the gun’s plain damage.")
    new = converted(replace(damage, divisor=divisor or damage.divisor))
    written = str(new) if typed else str(new).removesuffix(" cr")
    working = (
        f"{damage.dice} averages {figure(average(damage.dice))}, "
        f"and {new.dice} {figure(average(new.dice))} (PY36)"
    )
    return Reply(f"{damage.dice} becomes {written}", working, {"damage": written})


@verb(
    "issue",
    "issue orc Battle Rifle skill 13",
    who=WHO,
    gun=Choice(lambda campaign: list(arsenal.guns()), "GUN"),
    skill=Keyed("skill", count()).optional(),
)
def issue(who: Ids, gun: str, skill: int | None) -> Command:
    """Give a gun from the revised table, at the sheet’s skill or its default."""
    return arsenal.Issue(who, gun, skill)


@verb("velocity", "velocity sniper Rifle", who=WHO, weapon=Text("WEAPON"), off=flag("off"))
def velocity(who: Ids, weapon: str, off: bool) -> Command:
    """Mark a gun as high-velocity, so that it does the converted damage while the option is on."""
    return arsenal.MarkFast(who, weapon, off)
