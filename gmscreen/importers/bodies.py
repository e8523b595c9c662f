"""A sheet's table of hit locations, as one of our bodies or as its own, and its DR."""

import re
from functools import lru_cache

from gmscreen.importers.draft import Draft, tidied
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.body import SIDES, Body, own_body, part_name
from gmscreen.rules.character import OWN_BODY, STATS, Armor, Character, OwnBody, OwnPart, Sheet
from gmscreen.rules.damage import read_type
from gmscreen.rules.dice import THREE_DICE, parse_dice
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import fold, plain

MOST_LOCATIONS = 200


class Place(Record, frozen=True):
    kind: str  # the sheet's id for it
    name: str
    penalty: int
    rolls: tuple[int, int] | None


@lru_cache(maxsize=1024)
def rolls_in(text: str) -> tuple[int, int] | None:
    totals = [int(each) for each in re.findall(r"\d{1,6}", text)]
    return (totals[0], totals[-1]) if totals else None


def _like(rules: Ruleset, place: Place) -> str:
    words = (
        part_name(plain(place.name)),
        plain(place.kind),
        *reversed(plain(f"{place.kind} {place.name}").replace("_", " ").split()),
    )
    parts = [part for part in rules.parts if not part.within]
    named = (
        part.name
        for word in words
        for part in parts
        if fold(word).removesuffix("s") == fold(part.name).removesuffix("s") or word in part.aliases
    )
    return next(named, "torso")


def _totals(dice: str) -> list[int]:
    """For each total of 3d, the one that stands at the same place among these dice's."""
    try:
        own = parse_dice(dice)
    except Refusal:
        own = THREE_DICE
    if own == THREE_DICE or not 0 < own.count <= 20:
        return list(range(3, 19))
    middles = (
        (THREE_DICE.chance_up_to(total - 1) + THREE_DICE.chance_up_to(total)) / 2 for total in range(3, 19)
    )
    faces = range(own.count, own.highest_faces + 1)
    return [own.total(next(face for face in faces if own.chance_up_to(face) >= middle)) for middle in middles]


@lru_cache(maxsize=256)
def _plan(
    rules: Ruleset, title: str, dice: str, places: tuple[Place, ...]
) -> tuple[Body, OwnBody | None, tuple[str, ...]]:
    """The body, and each place's name in it."""
    names, parts = [], dict[str, OwnPart]()
    for place in places:
        like, name = (
            _like(rules, place),
            tidied(plain(place.name or place.kind).replace("-", " "), 40) or "part",
        )
        book = next(part for part in rules.parts if part.name == like)
        side = name.removesuffix(part_name(name))
        same = fold(part_name(name)) in map(fold, (like, f"{like}s", *book.aliases)) and not (
            like == "torso" and "torso" in parts
        )
        name = side + like if same else name
        parts.setdefault(
            part_name(name),
            OwnPart(part_name(name), like, min(max(place.penalty, -99), 99), book.paired or bool(side)),
        )
        names.append(name)
    rollable = [(place.rolls, name) for place, name in zip(places, names, strict=True) if place.rolls]

    def nearest(total: int) -> str:
        return (
            min(rollable, key=lambda row: max(row[0][0] - total, total - row[0][1], 0))[1]
            if rollable
            else "torso"
        )

    rolls = tuple(map(nearest, _totals(dice)))
    for body in rules.bodies.values() if fold(title) != "humanoid" else (rules.body,):
        ours = {part.name: part.penalty for part in body.parts}
        same_parts = all(ours.get(part.name) == part.penalty for part in parts.values())
        table = rules.book_body.table if body.name == "humanoid" else body.table
        if same_parts and rolls == tuple(table.row(total).text for total in range(3, 19)):
            return body, None, tuple(names)
    limbs = next((body.limbs for name, body in rules.bodies.items() if fold(name) == fold(title)), {})
    own = OwnBody(tidied(title.lower(), 40) or "custom", rolls, tuple(parts.values()), tuple(limbs.items()))
    return own_body(own, rules.parts), own, tuple(names)


def set_body(draft: Draft, title: str, dice: str, places: tuple[Place, ...]) -> tuple[Body, tuple[str, ...]]:
    if len(places) > MOST_LOCATIONS:
        raise Refusal(f"A body can have at most {MOST_LOCATIONS} locations.")
    body, draft.own_body, names = _plan(draft.rules, title, dice, places)
    draft.body = OWN_BODY if draft.own_body else body.name
    if draft.own_body and _totals(dice) != list(range(3, 19)):
        draft.assumed.append(f"its hit locations, rolled on {dice}, are spread over 3d")
    return body, names


def set_armor(draft: Draft, body: Body, totals: dict[str, dict[str, int]], flexible: dict[str, int]) -> None:
    """`totals` has, for each location, the whole DR under "" and any that differ by damage type."""
    trunks = (name for name in totals if body.part(name).region == "torso")
    trunk = "torso" if "torso" in totals else next(trunks, "")
    torso = totals.get(trunk, {})
    usual, usual_soft = torso.get("", 0), flexible.get(trunk, 0)
    draft.stats |= {"dr": usual, "flexible": min(usual_soft, usual)}
    unknown = set()
    bare = Character(sheet=Sheet(body=draft.body, own_body=draft.own_body, traits=tuple(draft.traits)))
    for location, figures in (("", torso), *totals.items()):
        part, soft = body.part(location or "torso"), flexible.get(location or trunk, 0)
        natural = part.natural_dr and draft.rules.exposure(bare, location, "cut").dr  # none with No Brain
        worn = {kind: min(max(dr - natural, 0), STATS["dr"].high) for kind, dr in figures.items()}
        as_torso = worn == torso and min(soft, usual) == min(usual_soft, usual)
        if location and (worn == {"": 0} if part.region == "eye" else as_torso):
            continue
        for kind, dr in worn.items():
            if kind and not read_type(kind):
                unknown.add(f"DR {torso.get(kind, dr)} against {tidied(kind)}.")
            elif kind or location:
                draft.armor.append(Armor(dr, location, read_type(kind) or "", min(soft, dr)))
    draft.notes += sorted(unknown)


def sided(name: str) -> str:
    """`LeftArm` as `left arm`."""
    name = fold(name)
    side = next((side for side in SIDES if name.startswith(side)), "")
    return f"{side} {name.removeprefix(side)}".strip()


def split_dr(draft: Draft, higher: int, lower: int) -> dict[str, int]:
    """The lower figure, by the types that it is for. No file says which, but mail is 5/3 at best (B282)."""
    ballistic = higher > 5
    against = "all but cutting and piercing" if ballistic else "crushing"
    draft.assumed.append(f"DR {higher}/{lower} is {lower} against {against}")
    return dict.fromkeys(
        ("cr", "imp", "burn", "cor", "tox") if ballistic else ("cr",), min(lower, STATS["dr"].high)
    )
