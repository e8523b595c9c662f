"""The extra hit locations (MA137)."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.campaign.step import Step
from gmscreen.rules.body import part_name
from gmscreen.rules.character import Character
from gmscreen.rules.combat import Order, Reckoning
from gmscreen.rules.damage import family
from gmscreen.rules.dice import ONE_DIE
from gmscreen.rules.effects import Acquire, AnyEffect, Fall, Mark, Owe
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier
from gmscreen.rules.wounds import Wound

POINTED = ("imp", "pi", "tbb")
# What a die's 1 turns a random hit into, by part and damage type. "+" is from behind, "-" from the front.
SUB_ROLLS: dict[str, list[tuple[tuple[str, ...], str]]] = {
    "face": [(POINTED, "-skull"), (("cr", "cut", "burn", "cor", "tox"), "-nose")],
    "torso": [(("cr", *POINTED), "vitals"), (("cut",), "+spine")],
    "neck": [(("cut", *POINTED), "neck vein"), (("cr",), "+spine")],
    **{limb: [(("cut", *POINTED), f"{limb} vein"), (("cr",), f"{limb} joint")] for limb in ("arm", "leg")},
    **{end: [(("cr", "cut", "pi", "tbb"), f"{end} joint")] for end in ("hand", "foot")},
}


def sub_roll(step: Step, who: int, location: str, damage_type: str, *, behind: bool) -> str:
    part, kind = part_name(location), damage_type if damage_type == "tbb" else family(damage_type)
    found = next((to for types, to in SUB_ROLLS.get(part, ()) if kind in types), "")
    if not found or found[0] == ("-" if behind else "+"):
        return location
    if step.roller.throw(ONE_DIE, f"{step[who].name}: where in the {part}") > 1:
        return location
    location = location.removesuffix(part) + found.lstrip("+-")
    step.add(who, f"a 1 on the die makes it the {location}")
    return location


def from_behind(rules: Ruleset, who: Character, foe: Character, order: Order, so_far: Reckoning) -> Reckoning:
    """From behind, the skull and the face change places; and some parts can be reached from one side only."""
    part, behind = part_name(so_far.strike.blow.location), so_far.strike.blow.behind
    bars = dict(so_far.bars)
    if part in (("nose", "jaw") if behind else ("spine",)):
        bars["facing"] = f"The {part} can be struck only from {'the front' if behind else 'behind'} (MA137)."
    change = {"skull": 2, "face": -2}.get(part, 0) if behind and not so_far.strike.blow.chinks else 0
    return replace(so_far, target=so_far.target.plus(Modifier(change, "from behind")), bars=bars)


def injury(rules: Ruleset, who: Character, damage_type: str, so_far: Wound) -> Wound:
    part, hp = part_name(so_far.location), rules.statistics(who).max_hp
    if part.endswith(" joint"):
        return replace(so_far, effects=tuple(_on_the_limb(so_far)))
    if part == "jaw" and damage_type == "cr":
        jarred = (Modifier(-1, "jaw"),)
        effects = (
            replace(e, modifiers=e.modifiers + jarred) if isinstance(e, Owe) else e for e in so_far.effects
        )
        return replace(so_far, effects=tuple(effects))
    if part == "spine":
        return _spine(so_far, hp)
    enough = hp // 4 + 1
    severed = damage_type == "cut" and so_far.injury >= 2 * enough
    if part == "nose" and so_far.injury >= enough:
        lost: tuple[AnyEffect, ...] = (Acquire("the nose cut off, for two levels of appearance"),) * severed
        return _knockdown(so_far, 0 if severed else -5, Mark("broken nose"), *lost)
    if part == "ear" and damage_type == "cut" and so_far.injury >= enough:
        cut = replace(
            so_far, injury=enough, working=f", of which the ear can take {enough}" * (so_far.injury > enough)
        )
        if severed:
            return _knockdown(cut, 0, Acquire("an ear cut off, for one level of appearance"))
        return _knockdown(cut, None)
    return so_far


def _on_the_limb(wound: Wound) -> Iterator[AnyEffect]:
    """A joint is never destroyed, and what cripples it cripples its limb."""
    for effect in wound.effects:
        if not isinstance(effect, Mark) or not effect.condition.startswith(("crippled", "destroyed")):
            yield effect
        elif effect.condition.startswith("crippled"):
            limb = wound.location.removesuffix(" joint")
            yield replace(effect, condition=f"crippled {limb}", note=effect.note or "joint")


def _spine(so_far: Wound, hp: int) -> Wound:
    if so_far.injury > hp:
        others = (effect for effect in so_far.effects if not isinstance(effect, Owe))
        return replace(so_far, major=True, effects=(Mark("crippled spine"), Mark("stunned"), Fall(), *others))
    if so_far.major:
        return _knockdown(so_far, -5)
    return _knockdown(so_far, None) if so_far.injury >= hp // 10 else so_far


def _knockdown(so_far: Wound, penalty: int | None, *more: AnyEffect) -> Wound:
    """In place of the usual knockdown roll: a major wound's with `penalty`, or with None a minor one's."""
    part = part_name(so_far.location)
    cause = f"wound to the {part}" if penalty is None else "major wound"
    roll = Owe("knockdown", (Modifier(penalty, part),) if penalty else (), cause)
    others = (effect for effect in so_far.effects if not isinstance(effect, Owe))
    return replace(so_far, major=penalty is not None, effects=(*others, *more, roll))
