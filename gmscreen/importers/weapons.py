"""A weapon from its printed figures, which every format gives as text."""

import re
from contextlib import suppress
from functools import lru_cache

from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.damage import Damage, read_damage
from gmscreen.rules.distance import read_distance
from gmscreen.rules.weapons import MALF_CRIT, Weapon

_BUTT = r"(^|head[ -]?)butt(?! ?stroke)"  # not that of a rifle or a spear
# What a weapon's name or skill says about it.
QUALITIES_BY_WORD = {
    "biting": rf"\b(bite|beak|fangs?|teeth|{_BUTT}|gore)\b",
    "kicking": r"\b(kick|hoof|hooves)\b",
    "unarmed": r"\b(punch|kick|bite|beak|fangs?|teeth|claws?|talons?|fist"
    rf"|hooves|{_BUTT}|gore|horns?|tail|sting|striker|natural attacks?|unarmed)\b",
    "flail": r"\b(flail|morningstar)\b",
    "nunchaku": r"\bnunchaku\b",
    "swung": r"\b(swung|swing)\b",
    "thrusting": r"\bthrust\b",
}
RANGED_QUALITIES = {
    "bow": r"bow\b|\b(sling|blowpipe)\b",
    "thrown": r"\bthrown?\b",
    "beam": r"\b(laser|blaster|beam)\b",
    "revolver": r"\brevolver\b",
    "grenade": r"\bgrenade\b",
}


class Printed(Record, frozen=True):
    name: str
    skill: int
    damage: str = ""
    ranged: bool = False
    reach: str = ""
    parry: str = ""  # the score, as in 11U; nothing if it cannot parry
    range: str = ""
    acc: str = ""
    rof: str = ""
    shots: str = ""
    rcl: str = ""
    bulk: str = ""
    st: str = ""
    malf: str = ""
    ss: str = ""
    weight: str = ""
    hints: str = ""  # more words that say what it is


def whole(text: str) -> int | None:
    match = re.search(r"[+-]?\d{1,9}", text.replace(",", ""))
    return int(match[0]) if match else None


@lru_cache(maxsize=4096)
def damage_in(text: str) -> tuple[Damage | None, str]:
    """The damage that begins `text`, and the rest. Dice with a type that the rules lack are no damage."""
    words = text.split()
    for used in range(min(len(words), 8), 0, -1):
        head = " ".join(words[:used]).rstrip(".,;")
        tried = re.sub(
            r"\[([^\[\]]*?) cut\w*\]",
            r"[\1]",
            re.sub(r"\bexplosi(on|ve)\b|/point", " ex" * ("explosi" in head), head),
        )
        with suppress(Refusal):
            if (damage := read_damage(tried)) and (
                used == len(words)
                or re.search(r"[a-z]{2}", head.lower().removeprefix("sw").removeprefix("thr"))
            ):
                return damage, " ".join(words[used:] + ["per point"] * ("/point" in head))
    return None, text


def _ranges(text: str) -> tuple[float | None, float | None]:
    with suppress(Refusal):
        *half, most = (read_distance(part.strip()) for part in text.split("/", 1))
        return (half[0] if half and half[0] and most and half[0] <= most else None), most
    return None, None


@lru_cache(maxsize=4096)
def weapon_from(printed: Printed, *, third: bool = False) -> tuple[Weapon, int | None, str]:
    """With its Parry score, and whatever was not understood. The 3rd edition has more ways to write RoF."""
    damage, rest = damage_in(printed.damage)
    follow_up = None
    if damage and (
        linked := re.match(r"(?:\+|plus|and)?\s*follow-? ?up:?\s*(.*)", rest, re.IGNORECASE | re.DOTALL)
    ):
        follow_up, after = damage_in(linked[1])
        rest = after if follow_up else rest
    words = f"{printed.name} {printed.hints}".lower()
    patterns = RANGED_QUALITIES if printed.ranged else QUALITIES_BY_WORD
    has = {quality: bool(re.search(pattern, words)) for quality, pattern in patterns.items()}
    has["unwieldy"] = "‡" in printed.st
    figures: dict[str, float | None] = {"st": whole(printed.st) or 0, "pounds": float(printed.weight or 0)}
    parry = None if printed.ranged else whole(printed.parry)
    if printed.ranged:
        half, most = _ranges(printed.range)
        rest += f" (range {printed.range or 'not given'}; any is allowed)" * (most is None)
        acc, rof = (
            [*map(int, re.findall(r"\d{1,9}", text.partition("/")[0])), 0, 0]
            for text in (printed.acc, printed.rof)
        )
        shots = re.match(r"(\d{1,9})(\+1)?[^(]*(?:\((\d{1,9})(i?)\))?", printed.shots.replace(",", ""))
        has |= {
            "thrown": has["thrown"] or printed.shots.startswith("T"),
            "full-auto": "!" in printed.rof,
            "selective": "*" in printed.rof and third,
            "singly": bool(shots and shots[4]),
            "bipod": "B" in printed.st,
        }
        figures |= {
            "half_range": half,
            "max_range": most or 100_000.0,
            "acc": acc[0],
            "scope": acc[1],
            "rof": rof[0] or 1,
            "pellets": rof[1] or 1,
            "rcl": abs(whole(printed.rcl) or 1),
            "bulk": -abs(whole(printed.bulk) or 0),
            "shots": int(shots[1]) + bool(shots[2]) if shots else 0,
            "reload": int(shots[3] or 1) or 1 if shots else 1,
            "malf": MALF_CRIT if printed.malf.lower() == "crit" else whole(printed.malf),
            "ss": whole(printed.ss),
            "slow": int(slow[1]) if (slow := re.fullmatch(r"1/([2-9])", printed.rof)) and third else 1,
        }
    else:
        has |= {
            "close": "c" in printed.reach.lower(),
            "no-parry": not printed.parry.strip() or printed.parry.lower() == "no",
            "unbalanced": "U" in printed.parry,
            "fencing": "F" in printed.parry,
        }
    qualities = tuple(quality for quality, held in has.items() if held)
    weapon = Weapon(printed.name, printed.skill, damage, qualities, follow_up=follow_up, **figures)  # type: ignore[arg-type]
    return weapon, parry, rest.strip(" .,;-")
