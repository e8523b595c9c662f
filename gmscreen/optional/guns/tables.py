"""Survivable Guns in the reference."""

from collections.abc import Iterator

from gmscreen.optional.guns.arsenal import guns
from gmscreen.optional.guns.conversion import converted
from gmscreen.reference.topics import Topic
from gmscreen.rules.damage import parse_damage
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import number

GROUP = "Survivable Guns"
SAMPLES = ("3d", "4d", "4d+2", "5d", "5d+1", "6d", "7d", "9d+1", "6dx2", "13d+1")


def _converted(text: str) -> str:
    return str(converted(parse_damage(text))).removesuffix(" cr")


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield Topic(
        "survivable-damage",
        "Survivable damage",
        GROUP,
        "PY36",
        ("Listed", "High-velocity", "Hardcore", "Hollow point", "Gauss"),
        tuple((dice, *(_converted(dice + each) for each in ("", "(2)", "(0.5)", "(3)"))) for dice in SAMPLES),
        (
            "For most TL5+ rifles, carbines and machine guns. "
            "Pistols, shotguns, muskets and submachine guns stay as listed."
        ),
        "rifle ammunition armor piercing",
    )
    rows = (
        (
            gun.name,
            gun.damage,
            f"TL{gun.tl}, {gun.skill}, Acc {gun.acc}{f'+{gun.scope}' * bool(gun.scope)}, "
            f"{gun.range[0]:,}/{gun.range[1]:,} yd, RoF {gun.rof}, shots {gun.shots}({gun.reload}), "
            f"ST {gun.st}, Bulk {number(gun.bulk)}, Rcl {gun.rcl}, {gun.pounds:g} lb, ${gun.cost:,}, "
            f"LC{gun.lc}. {gun.note}".strip(),
        )
        for gun in guns().values()
    )
    yield Topic("revised-guns", "Revised guns", GROUP, "PY37", ("Gun", "Damage", "Statistics"), tuple(rows))
