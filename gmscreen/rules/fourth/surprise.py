"""Total and partial surprise (B393)."""

from gmscreen.rules.character import Character
from gmscreen.rules.effects import Effects, Mark, Recovery
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers


def _alert(rules: Ruleset, who: Character) -> bool:
    return "Combat Reflexes" in rules.traits.levels(who.sheet)


def modifiers(
    rules: Ruleset, side: list[Character], leader: Character | None, rival: Character | None
) -> Modifiers:
    reflexes = 2 if leader and _alert(rules, leader) else int(any(_alert(rules, who) for who in side))
    if leader is None:
        animals = all(who.sheet.iq <= 5 for who in side)
        return Modifier(reflexes, "Combat Reflexes"), Modifier(0 if animals else -2, "no leader")
    tactics = leader.sheet.skill("Tactics")
    return (
        Modifier(reflexes, "Combat Reflexes"),
        Modifier(int(rival is not None and leader.sheet.iq > rival.sheet.iq), "smarter leader"),
        Modifier(1 + (tactics.level >= 20) if tactics else 0, "Tactics"),
    )


def surprised(rules: Ruleset, who: Character, seconds: int | None) -> Effects:
    if seconds and not _alert(rules, who):
        return (Mark("stunned", "total surprise", seconds=seconds, recovery=Recovery("iq", "stun")),)
    return (Mark("stunned", "surprised", recovery=Recovery("iq", "stun", easing=1)),)
