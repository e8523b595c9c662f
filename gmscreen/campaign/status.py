"""How things stand, in words for the GM and in keys for `--json`."""

from collections.abc import Iterator
from typing import Literal, cast

from msgspec import structs

from gmscreen.campaign.plugins import Plugin
from gmscreen.campaign.records import Campaign, Combatant, Creature, Ids, Owed, Scene
from gmscreen.campaign.step import Facts
from gmscreen.rules.base import Record
from gmscreen.rules.character import ATTRIBUTES, DEFENSES, STATS, Condition
from gmscreen.rules.editions import adopted
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import total_of
from gmscreen.rules.time import clock_face, roughly
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import capital, number, signed

Gravity = Literal["plain", "hindered", "grave", "owed", "maneuver"]


class Badge(Record, frozen=True):
    """One thing worth knowing about a combatant, with the condition that clears it, if any does."""

    text: str
    detail: str = ""
    gravity: Gravity = "hindered"
    clears: str = ""


def condition_label(condition: Condition, clock: int) -> str:
    label = f"{condition.name} ({condition.note})" if condition.note else condition.name
    left = condition.ends.second - clock if condition.ends and not condition.untimed else 0
    if left <= 0 or condition.note == "recovering":
        return label
    return f"{label}, roll in {roughly(left)}" if condition.recovery else f"{label}, {roughly(left)}"


def maneuver_label(rules: Ruleset, who: Combatant) -> str:
    maneuver, stance = rules.maneuver(who.stance), who.stance
    return f"{maneuver.name} {stance.turns}" if maneuver.builds and stance.turns > 1 else maneuver.name


def _stance_badges(rules: Ruleset, who: Combatant) -> Iterator[Badge]:
    stance, last = who.stance, who.last_stance
    maneuver = rules.maneuver(stance)
    if maneuver.word:
        spoiled = " (lost)" if maneuver.builds == "aim" and not stance.turns else ""
        yards = f" · {rules.movement(who)} yd" if maneuver.movement in ("half", "full") else ""
        detail = f"{maneuver.text} May move {rules.movement(who)} yd. ({maneuver.page})"
        yield Badge(maneuver_label(rules, who) + spoiled + yards, detail, "maneuver")
    elif last.turns and rules.maneuver(last).word:
        yield Badge(f"after {rules.maneuver(last).name} {last.turns}", "It counts for this turn.", "maneuver")
    for edge in (
        *stance.edges,
        *(edge for edge in last.edges if who.turn_shock is not None and not edge.hinders),
    ):
        yield Badge(
            f"{'riposte' if edge.weapon else 'feint'} {max(size for _, size in edge.ticks)}", "", "maneuver"
        )
    if parries := [used for used in stance.defenses if used not in ("dodge", "block")]:
        yield Badge(
            f"parry used{f' ×{len(parries)}' * (len(parries) > 1)}",
            f"It counts against the next ({rules.pages['parrying']}).",
            "plain",
        )
    for text, done in (
        ("block used", "block" in stance.defenses),
        ("retreated", stance.retreated_from is not None),
    ):
        if done:
            yield Badge(text, "Once a turn.", "plain")
    for weapon in who.sheet.weapons:
        if weapon.shots and (magazine := who.magazine(weapon.name)).spent:
            left = max(weapon.shots - magazine.spent, 0)
            readies = f", {magazine.reloading} Ready so far" * bool(magazine.reloading)
            yield Badge(
                f"{weapon.name} {left}/{weapon.shots}{readies}",
                "Shots left.",
                "plain" if left else "hindered",
            )


def scene_label(scene: Scene) -> str:
    return ", ".join(f"{word} −{size}" for word, size in scene.ticks)


def printed_rof(weapon: Weapon) -> str:
    return (
        f"1/{weapon.slow}"
        if weapon.slow > 1
        else f"{weapon.rof}{f'x{weapon.pellets}' * (weapon.pellets > 1)}"
    )


def weapon_line(rules: Ruleset, who: Combatant, weapon: Weapon) -> str:
    reach = "/".join(f"{yards:g}" for yards in (weapon.half_range, weapon.max_range) if yards is not None)
    rof = printed_rof(weapon)
    figures = {
        "SS": weapon.ss,
        "Acc": weapon.acc and f"{weapon.acc}{f'+{weapon.scope}' * bool(weapon.scope)}",
        "range": reach,
        "RoF": rof != "1" and rof,
        "shots": weapon.shots and f"{weapon.shots}({weapon.reload})",
        "Rcl": weapon.ranged and rules.printed_recoil(weapon),
        "Bulk": weapon.bulk,
        "Malf": weapon.malf and rules.printed_malf(weapon),
        "to hit": weapon.to_hit and signed(weapon.to_hit),
        "ST": weapon.st,
        "Parry": weapon.parry and f"{weapon.parry:+}",
        "weight": weapon.pounds and f"{weapon.pounds:g}",
        "at most": weapon.damage and weapon.damage.most,
        "follow-up": weapon.follow_up,
        "afflicts": weapon.affliction,
    }
    figures = {name: value for name, value in figures.items() if name.lower() not in rules.lacks}
    damage = [str(rules.wielded(who, weapon.damage))] if weapon.damage else []
    parts = (
        *damage,
        *(f"{name} {value}" for name, value in figures.items() if value),
        *(each for each in weapon.qualities if each not in rules.lacks),
    )
    return ", ".join((f"{weapon.name} {weapon.skill}", *parts))


def badges(rules: Ruleset, who: Combatant, clock: int) -> list[Badge]:
    def explained(text: str, name: str, clears: str) -> Badge:
        rule = rules.condition(name)
        detail = f"{rule.text} ({rule.page})" if rule.text else ""
        return Badge(text, detail, "grave" if rule.fallen else "hindered", clears)

    marked = (held for held in who.conditions if not who.has_lost(held.name))
    shown = [explained(condition_label(held, clock), held.name, held.name) for held in marked]
    secrets = [Badge("hidden", "Not on the players’ display.", "plain")] if who.hidden else []
    secrets += [Badge(f"as “{who.alias}”", "The name that the players see.", "plain")] if who.alias else []
    if who.has("dead"):
        return [badge for badge in shown if badge.clears == "dead"] + secrets
    shown.sort(key=lambda badge: badge.gravity != "grave")
    shown += secrets
    if who.sitting_out:
        shown.insert(0, Badge("sitting out", "Takes no turns until rejoining.", "plain"))
    if not rules.fallen(who):
        shown += [explained(state, state, "") for state in rules.statistics(who).states]
        shown[:0] = _stance_badges(rules, who)
        shock, coming = rules.shock(who)
        if shock:
            shown.append(
                Badge(
                    f"shock {number(shock)}",
                    f"To DX, IQ and their skills ({rules.pages['shock']}).",
                    clears="shock",
                )
            )
        if coming and who.turn_shock is not None:
            shown.append(Badge(f"shock {number(coming)} next turn", clears="shock"))
        if who.posture != "standing":
            shown.append(Badge(who.posture, gravity="plain", clears=who.posture))
        if modifiers := rules.defense_modifiers(who):
            detail = "On top of the defenses shown: " + " ".join(map(str, modifiers))
            shown.append(Badge(f"defenses {signed(total_of(modifiers))}", detail, "plain"))
    for want in who.wants:
        shown.append(
            Badge(f"{want.fp} FP for want of {want.name}", rules.recovery.wants[want.name].cure, "plain")
        )
    shown += (badge for plugin in _plugins(rules) for badge in plugin.badges(rules, who))
    return list(dict.fromkeys(shown))


def spells_on(campaign: Campaign) -> dict[str, tuple[Badge, ...]]:
    """By their subjects' names. A spell is kept as its caster's condition, so it ends for both at once."""
    found: dict[str, tuple[Badge, ...]] = {}
    for caster in campaign.combatants:
        for held in caster.conditions:
            if held.role in ("spell", "concentration") and held.note.startswith("on "):
                badge = Badge(
                    f"under {held.name.removesuffix(' spell')}", f"{caster.name}’s {held.name}.", "plain"
                )
                found[held.note[3:]] = (*found.get(held.note[3:], ()), badge)
    return found


def _plugins(rules: Ruleset) -> tuple[Plugin, ...]:
    return cast(tuple[Plugin, ...], rules.optional)


def each_alone(campaign: Campaign, ids: Ids) -> list[tuple[Campaign, Combatant]]:
    """Each of them, with a campaign cut down to them and their owed rolls."""
    owed: dict[int, list[Owed]] = {who: [] for who in ids}
    for each in campaign.owed:
        owed.get(each.subject, []).append(each)
    shown = (who for who in campaign.combatants if who.id in owed)
    return [(Campaign(campaign.scene, (who,), tuple(owed[who.id]), campaign.house), who) for who in shown]


def combatant_facts(campaign: Campaign, who: Combatant) -> Facts:
    rules = campaign.rules
    facts = structs.asdict(rules.statistics(who))
    conditions = dict.fromkeys((*facts.pop("states"), *(held.name.lower() for held in who.conditions)))
    targets = ((owed.kind, owed.target(rules, who)) for owed in campaign.owed if owed.subject == who.id)
    for plugin in _plugins(rules):
        facts |= plugin.facts(rules, who)
    return facts | {
        "name": who.name,
        "side": who.side,
        "enc": rules.sheet(who).enc,
        "wants": {want.name: want.fp for want in who.wants},
        "dr": rules.exposure(who, "torso", "cut").dr,
        "pd": None if "pd" in rules.lacks else rules.sheet_value(who.sheet, "pd"),
        "shock": min(rules.shock(who)),
        "posture": who.posture,
        "conditions": list(conditions),
        "owed": [{"kind": kind, "target": target and target.score} for kind, target in targets],
        "attacks": [
            {
                "name": each.name,
                "skill": each.skill,
                "damage": str((each.damage and rules.wielded(who, each.damage)) or each.affliction or ""),
            }
            for each in rules.sheet(who).weapons
        ],
        "maneuver": who.stance.maneuver or None,
        "shots": {w.name: w.shots - who.magazine(w.name).spent for w in who.sheet.weapons if w.shots},
        "body": who.sheet.body,
        "traits": list(map(str, who.sheet.traits)),
        "skills": {skill.name: skill.level for skill in rules.sheet(who).skills},
        "notes": who.notes,
    }


def pools(rules: Ruleset, who: Combatant) -> str:
    now = rules.statistics(who)
    fp = "" if now.fp is None else f", FP {number(now.fp)}/{now.max_fp}"
    ap = "" if now.ap is None else f", AP {now.ap}/{now.max_ap}"
    return f"HP {number(now.hp)}/{now.max_hp}{fp}{ap}"


def describe(campaign: Campaign, who: Combatant) -> str:
    rules, facts = campaign.rules, combatant_facts(campaign, who)

    def figures(*stats: str) -> str:
        return ", ".join(f"{STATS[s].label} {number(facts[s])}" for s in stats if facts[s] is not None)

    lines = (
        f"{who.name} ({who.side}): {pools(rules, who)}, {figures('speed', 'move', *DEFENSES, 'pd', 'dr')}",
        " · ".join(badge.text for badge in badges(rules, who, campaign.scene.clock)),
        figures(*ATTRIBUTES, "sm"),
        ", ".join([*facts["traits"], *(f"{skill.name} {skill.level}" for skill in rules.sheet(who).skills)]),
        *(weapon_line(rules, who, weapon) for weapon in rules.sheet(who).weapons),
        ", ".join(map(str, who.sheet.worn)),
        *(f"Owes {owed.question(rules, who)}" for owed in campaign.owed if owed.subject == who.id),
        *who.notes.splitlines(),
    )
    return "\n  ".join(filter(None, lines))


def order_facts(scene: Scene, combatants: tuple[Combatant, ...]) -> Facts:
    fight = scene.fight
    turn = next((who.name for who in combatants if fight and who.id == fight.turn), None)
    order = [who.name for who in combatants]
    return {"round": fight.round if fight else 0, "turn": turn, "order": order, "clock": scene.clock}


def describe_order(campaign: Campaign) -> str:
    scene, rules = campaign.scene, campaign.rules
    lines = [
        f"{f'Round {scene.fight.round}' if scene.fight else 'No fight is on'}. {clock_face(scene.clock)}."
    ]
    for who in campaign.combatants:
        mark = ">" if scene.fight and scene.fight.turn == who.id else " "
        shown = (badge.text for badge in badges(rules, who, scene.clock))
        lines.append(" · ".join((f"{mark} {who.name}: {pools(rules, who)}", *shown)))
    return "\n".join(lines)


def describe_owed(campaign: Campaign) -> str:
    subjects = {who.id: who for who in campaign.combatants}
    lines = (
        f"{subjects[owed.subject].name}: {owed.question(campaign.rules, subjects[owed.subject])}"
        + (f". {capital(owed.cause.text)}." if owed.cause.text else "")
        for owed in campaign.owed
    )
    return "\n".join(lines) or "No rolls are owed."


def sheet_lines(rules: Ruleset, creature: Creature) -> list[str]:
    """Everything on a creature's sheet, as a stat block."""
    sheet = adopted(creature.sheet, rules)
    who = Combatant(name=creature.name, sheet=sheet)
    values = (
        (STATS[stat].label, rules.sheet_value(sheet, stat)) for stat in rules.stats if stat != "flexible"
    )
    figures = (
        f"{label} {number(value)}" for label, value in values if value or (value == 0 and label == "DR")
    )
    armor = (f"{each.dr} {each.location} {each.type}".replace("  ", " ").strip() for each in sheet.armor)
    lists = {
        "Other DR": armor,
        "Body": [sheet.body_name] * (sheet.body != "humanoid"),
        "Traits": map(str, sheet.traits),
        "Skills": (f"{each.name}-{each.level}" for each in sheet.skills),
        "Spells": (f"{each.name}-{each.skill}" for each in sheet.spells if "cast" not in rules.lacks),
    }
    listings = (f"{title}: {text}" for title, each in lists.items() if (text := "; ".join(each)))
    attacks = (f"• {weapon_line(rules, who, weapon)}" for weapon in rules.sheet(who).weapons)
    return [", ".join(each.replace(" ", "\u00a0") for each in figures), *attacks, *listings]
