"""Maneuvers, attacks and defenses."""

from collections.abc import Callable
from typing import Any

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.campaign.steps.attacks import Again, Attack
from gmscreen.campaign.steps.defenses import Defend
from gmscreen.campaign.steps.grappling import MOVES, Move, Wrestle
from gmscreen.campaign.steps.maneuvers import Declare
from gmscreen.campaign.steps.options import SetScene
from gmscreen.campaign.steps.surprise import RollInitiative, Surprise
from gmscreen.commands.blows import LOCATION
from gmscreen.commands.combat_slots import DISTANCE, MANEUVER, WEAPON, Factors
from gmscreen.commands.grammar import verb
from gmscreen.commands.slots import MODIFIERS, POSTURE, SECRET, Choice, Keyed, Line, count, flag
from gmscreen.commands.who import WHO, Who, one, one_if_any, two_roles
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import DEFENSES, Posture
from gmscreen.rules.combat import PASSIVE, Guard, Order
from gmscreen.rules.factors import Ticks
from gmscreen.rules.success import Modifiers

FORCE = flag("force")
AT = Choice(["at", "on", "vs"], "at").optional()
FOE = Who("TARGET").optional()


def _acting(line: Line) -> Ids:
    """The one whose turn it is, or else the selection."""
    fight = line.campaign.scene.fight
    return (fight.turn,) if fight and fight.turn else WHO.lacking(line)


@verb(
    "maneuver man",
    "maneuver sniper aim at orc2",
    who=WHO,
    maneuver=MANEUVER,
    at=AT,
    foe=FOE,
    **WEAPON,
    posture=POSTURE.optional(),
    modifiers=MODIFIERS,
    force=FORCE,
    secret=SECRET,
)
def maneuver(
    who: Ids,
    maneuver: str,
    at: str | None,
    foe: Ids,
    weapon: str,
    weapon_begun: str,
    posture: Posture | None,
    modifiers: Modifiers,
    force: bool,
    secret: RollsFor,
    line: Line,
) -> Command:
    """Declare a maneuver, which holds until that fighter's next turn. `ready` readies or reloads."""
    who, foe = two_roles(who, at, foe, line)
    target = one_if_any(foe)
    return Declare(who, maneuver, target, weapon or weapon_begun, posture, modifiers, force, rolls_for=secret)


@verb(
    "attack at",
    "attack orc ada axe all-out-strong neck deceptive 1",
    who=WHO.optional(),
    at=AT,
    foes=FOE,
    **WEAPON,
    aim=Keyed("aim", count()).optional(),
    maneuver=MANEUVER.optional(""),
    location=LOCATION.optional("torso"),
    ticks=Factors("melee", "ranged").many(),
    modifiers=MODIFIERS,
    yards=Keyed("range", DISTANCE).optional(),
    speed=Keyed("speed", DISTANCE).optional((0,)),
    shots=Keyed("shots", count()).optional(),
    spacing=Keyed("spacing", count()).optional(1),
    skill=Keyed("skill", count()).optional(),
    margin=Keyed("by", count()).optional(),
    crit=flag("crit"),
    force=FORCE,
    secret=SECRET,
)
def attack(
    who: Ids, foes: Ids, yards: tuple[float] | None, speed: tuple[float], line: Line, **words: Any
) -> Command:
    """Attack; with one name, the attacker is whoever's turn it is. `by 3` or `crit` enters a hit that a
    player has rolled. Several targets are spraying fire, with `shots` for each."""
    if not foes:
        who, foes = _acting(line), who or WHO.lacking(line)
    order = Order(
        words["weapon"] or words["weapon_begun"],
        range=yards[0] if yards else None,
        speed=speed[0],
        **{
            name: words[name]
            for name in ("maneuver", "location", "ticks", "modifiers", "aim", "shots", "spacing", "skill")
        },
    )
    return Attack(
        one(who), foes, order, words["margin"], words["crit"], words["force"], rolls_for=words["secret"]
    )


@verb("again", "again orc2", who=WHO.optional(), secret=SECRET)
def again(who: Ids, secret: RollsFor, line: Line) -> Command:
    """Repeat the last attack of WHO, or of whoever's turn it is."""
    return Again(who or _acting(line), rolls_for=secret)


@verb(
    "defend d",
    "defend orc parry retreat =9",
    who=WHO,
    kind=Choice((*DEFENSES, PASSIVE)).optional(""),
    **WEAPON,
    ticks=Factors("defense").many(),
    modifiers=MODIFIERS,
    versus=Choice(["vs", "against"], "vs").optional(),
    foe=Who("ATTACKER").optional(),
    friend=Keyed("for", Who("FRIEND")).optional(),
    hits=Keyed("hits", count()).optional(1),
    force=FORCE,
    secret=SECRET,
)
def defend(who: Ids, ticks: Ticks, foe: Ids, friend: Ids | None, line: Line, **words: Any) -> Command:
    """Answer an owed defense, or defend against an attack that a player has rolled. With no kind it is the
    best allowed. `for` is a sacrificial dodge, and `pd` is armor alone."""
    who, foe = two_roles(who, words["versus"], foe, line)
    weapon = words["weapon"] or words["weapon_begun"]
    guard = Guard(words["kind"] or "parry" * bool(weapon), weapon, ticks, words["modifiers"])
    hits, force = max(words["hits"], 1), words["force"]
    return Defend(who, guard, one_if_any(foe), one_if_any(friend), hits, force, rolls_for=words["secret"])


def _wrestling(move: Move, text: str) -> Callable[..., Command]:
    def build(
        who: Ids, foe: Ids, one_hand: bool, modifiers: Modifiers, force: bool, secret: RollsFor
    ) -> Command:
        return Wrestle(move, one(who), one_if_any(foe), one_hand, modifiers, force, rolls_for=secret)

    build.__doc__ = text
    return build


_WRESTLING: dict[Move, str] = {
    "break-free": "A Quick Contest of ST. The holder has +5 with two hands, and +5 more for a pin.",
    "takedown": "A Quick Contest of ST, DX or grappling skill against a held foe. The loser falls.",
    "pin": "A Regular Contest of ST against a held foe who is on the ground.",
}
for _move in MOVES:
    _declare = verb(
        _move,
        f"{_move} ada",
        who=WHO,
        foe=FOE,
        one_hand=flag("one-hand"),
        modifiers=MODIFIERS,
        force=FORCE,
        secret=SECRET,
    )
    _declare(_wrestling(_move, _WRESTLING[_move]))


@verb("surprise", "surprise foes total", who=WHO, kind=Choice(["total", "partial"]).optional("partial"))
def surprise(who: Ids, kind: str) -> Command:
    """Stun with surprise: partly, or totally for 1d seconds."""
    return Surprise(who, kind == "total")


@verb("initiative", "initiative ada ogre", leaders=Who("LEADER").many(), secret=SECRET)
def initiative(leaders: tuple[Ids, ...], secret: RollsFor) -> Command:
    """Roll a die for each side, the party's first, under any leaders named. The loser is partly surprised."""
    return RollInitiative(tuple(who for named in leaders for who in named), rolls_for=secret)


@verb("scene", "scene darkness 3 footing", ticks=Factors("scene").many(), clear=flag("clear"))
def scene(ticks: Ticks, clear: bool) -> Command:
    """Set `darkness N`, `fog N` or `footing` for every attack and defense. A size of 0 lifts one."""
    if bool(ticks) == clear:
        raise Refusal("Name a condition, such as darkness 3; or else say clear.")
    return SetScene(ticks)
