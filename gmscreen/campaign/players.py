"""All that the players may see. Their display is given a `Board` and nothing else."""

import re

from gmscreen.campaign.names import unnumbered
from gmscreen.campaign.records import Campaign, Combatant
from gmscreen.rules.base import Record
from gmscreen.rules.ruleset import Ruleset

# How each condition looks from across the room. Any other, and every note, stays with the GM.
VISIBLE = {
    name: name
    for name in (
        *("stunned", "staggered", "off balance", "floundering", "back turned", "disarmed", "weapon broken"),
        *("fleeing", "panicking", "grappled", "held", "pinned", "bleeding", "broken nose", "blinded"),
        *("coughing", "retching", "choking", "dazed", "raving", "backing off", "entrenched"),
    )
} | {"strangled": "choking", "agony": "in agony", "doubled agony": "in agony", "seizure": "convulsing"}
MAIMED = re.compile(r"(?:crippled|destroyed) (?:left |right |weapon )?(?:arm|leg|hand|foot|eye|wing|tail)")
HEALTH = ("unhurt", "scratched", "hurt", "badly hurt", "near collapse", "down")


class Figure(Record, frozen=True):
    name: str
    friendly: bool | None  # None for an NPC behind an alias
    health: str
    signs: tuple[str, ...] = ()
    portrait: bytes = b""

    def __str__(self) -> str:
        return f"{self.name}: {', '.join((self.health, *self.signs))}"


class Board(Record, frozen=True):
    round: int = 0  # 0 outside a fight
    figures: tuple[Figure, ...] = ()  # in turn order
    acting: int | None = None  # a place among them
    following: int | None = None

    def __str__(self) -> str:
        marks = {self.following: "next  ", self.acting: "now   "}
        lines = (f"{marks.get(at, '      ')}{each}" for at, each in enumerate(self.figures))
        return "\n".join((f"Round {self.round}" if self.round else "No fight", *lines))


def in_view(who: Combatant) -> bool:
    """An NPC comes into view when a fight starts or its turn comes, so that it can be hidden first."""
    return not who.hidden and (who.side == "pc" or (who.seen and not who.sitting_out))


def _health(rules: Ruleset, who: Combatant) -> str:
    if rules.fallen(who):  # the dead look like the unconscious
        return HEALTH[-1]
    if not who.hp_lost:
        return HEALTH[0]
    now = rules.statistics(who)
    return HEALTH[1 + (3 * now.hp <= 2 * now.max_hp) + (3 * now.hp < now.max_hp) + (now.hp <= 0)]


def _names(shown: list[Combatant]) -> dict[int, str]:
    """A number tells apart only those in view, and so gives away no others."""
    alike: dict[str, list[Combatant]] = {}
    for who in sorted(shown, key=lambda who: who.id):
        alike.setdefault(who.alias or unnumbered(who.name), []).append(who)
    return {
        who.id: stem if len(group) == 1 else f"{stem} {number}" if who.alias else who.name
        for stem, group in alike.items()
        for number, who in enumerate(group, 1)
    }


def _figure(rules: Ruleset, who: Combatant, known_as: str, portraits: dict[str, bytes]) -> Figure:
    health = _health(rules, who)
    portrait = b"" if who.alias else portraits.get(who.portrait, b"")  # a face gives a name away
    friendly = None if who.alias and who.side != "pc" else who.side != "foe"
    return Figure(known_as, friendly, health, () if health == "down" else _signs(who), portrait)


def _signs(who: Combatant) -> tuple[str, ...]:
    posture = (who.posture,) * (who.posture != "standing")
    if not who.conditions:
        return posture
    names = (held.name for held in who.conditions)
    signs = (
        VISIBLE.get(name) or name.replace("destroyed", "crippled") * bool(MAIMED.fullmatch(name))
        for name in names
    )
    passing_first = sorted(signs, key=lambda sign: sign.startswith("crippled"))  # since the line may be cut
    return tuple(dict.fromkeys(filter(None, (*posture, *passing_first))))


def board(campaign: Campaign) -> Board:
    """In the turn of one who is out of view, it is as if that turn were over."""
    rules, fight, portraits = (
        campaign.rules,
        campaign.scene.fight,
        {each.id: each.image for each in campaign.portraits},
    )
    shown = [who for who in campaign.combatants if in_view(who)]
    names = _names(shown)
    figures = tuple(_figure(rules, who, names[who.id], portraits) for who in shown)
    if fight is None:
        return Board(0, figures)
    able = [at for at, who in enumerate(shown) if figures[at].health != "down" and not who.sitting_out]
    waiting = set(fight.waiting)
    now = [at for at, who in enumerate(shown) if who.id == fight.turn]
    this_round = [*now, *(at for at in able if shown[at].id in waiting)]
    acting, following, *_ = (*this_round, *able, *able, None, None)
    return Board(fight.round + bool(able and not this_round), figures, acting, following)
