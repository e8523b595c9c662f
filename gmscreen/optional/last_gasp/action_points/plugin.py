"""Charging AP for what the screen sees, and owing the rolls that each turn brings."""

from collections.abc import Iterable
from math import floor

from msgspec.structs import replace

from gmscreen.campaign.plugins import Deed, Effort, Plugin
from gmscreen.campaign.records import Cause, Combatant
from gmscreen.campaign.status import Badge
from gmscreen.campaign.step import Facts, Step
from gmscreen.campaign.steps.conditions import drop
from gmscreen.optional.last_gasp.action_points import costs, pool, rolls, steps
from gmscreen.optional.last_gasp.action_points.pool import POINTS, Points, Turn
from gmscreen.rules.character import Character, Statistics
from gmscreen.rules.combat import COST, Defense, Strike
from gmscreen.rules.effects import Mark, Recovery, Span
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, SuccessRoll

UNDISTURBED = 4
EFFORTLESS = 10
COMING_ROUND = Mark(
    "unconscious",
    "strangled",
    recovery=Recovery("ht", "waking", Span("1"), modifiers=(Modifier(-4, "strangled"),)),
    then=(Mark("stunned"),),
)


class ActionPoints(Plugin):
    folder = "action-points"

    def statistics(self, rules: Ruleset, who: Character, so_far: Statistics) -> Statistics:
        points = POINTS.of(who)
        if points.crowd:
            return so_far
        full = who.sheet.ht + rules.traits.levels(who.sheet).get("Extra Action Points", 0)
        if so_far.fp is None and self.choices["ap-machines"] == "on":
            full = max(-(-full * so_far.hp // so_far.max_hp), 1)
        return replace(so_far, ap=max(full - points.spent, 0), max_ap=full)

    # Maneuvers and attacks.

    def did(self, step: Step, who: int, deed: Deed) -> None:
        fighter, weapon = step[who], deed.weapon
        if POINTS.of(fighter).crowd:
            if deed.kind in ("feint", "wrestle") or (
                deed.kind == "attack" and not (weapon and weapon.ranged)
            ):
                steps.reengage(step, who)
        elif deed.kind == "posture":
            pool.pay(step, who, costs.posture(deed.posture, fighter.posture), force=deed.force)
        elif deed.kind == "ready":
            drawn = weapon and weapon.ranged and not weapon.firearm and not weapon.has("thrown", "grenade")
            pool.pay(step, who, int(bool(drawn)), weapon.name if weapon else "", force=deed.force)
        else:
            self._act(step, who, deed)

    def _act(self, step: Step, who: int, deed: Deed) -> None:
        fighter, name = step[who], deed.weapon.name if deed.weapon else ""
        if not step.fighting(who) and len(fighter.stance.attacks) <= (deed.kind == "attack"):
            POINTS.change(step, who, turn=Turn())  # with no fight, each action is a turn of its own
        turn = pool.turn_of(step[who])
        if (
            deed.kind == "attack"
            and deed.weapon
            and (deed.weapon.ranged or pool.free(step.rules, fighter, name))
        ):
            pool.note(step, who, shots=turn.shots + 1)
        elif deed.kind != "maneuver":
            pool.note(step, who, blows=turn.blows + 1)
        elif step.rules.maneuver(fighter.stance).movement == "full" and not turn.yards:
            step.add(who, "its AP go by the yards, given with move")
        self._settle(step, who, name or _in_hand(fighter)[0], force=deed.force)

    def _bill(self, rules: Ruleset, who: Combatant, blows: int) -> int:
        maneuvers = 1 + rules.traits.levels(who.sheet).get("Altered Time Rate", 0)
        return costs.attacks(
            rules.maneuver(who.stance), blows, None if self.choices["ap-per"] == "action" else maneuvers
        )

    def _settle(self, step: Step, who: int, weapon: str, *, force: bool) -> None:
        """A declared attack is paid for at once, as players' own are often never entered."""
        fighter, turn = step[who], pool.turn_of(step[who])
        to_hit = step.rules.maneuver(fighter.stance).to_hit
        expected = "melee" in to_hit and not turn.shots and not ("ranged" in to_hit and _in_hand(fighter)[1])
        due = max(self._bill(step.rules, fighter, max(turn.blows, expected)) - turn.waived, 0) - turn.paid
        if due > 0:
            paid = min(due, pool.available(step.rules, fighter, weapon))
            flurried = pool.pay(step, who, due, weapon, force=force)
            waived = turn.waived + due - paid  # what was forced is not owed later
            pool.note(step, who, paid=turn.paid + paid, flurried=turn.flurried + flurried, waived=waived)
        elif due < 0:
            back = min(-due, turn.flurried)
            pool.use_flurry(step, who, weapon, -back)
            pool.change(step, who, -due - back)
            pool.note(step, who, paid=turn.paid + due, flurried=turn.flurried - back)

    def _effortless(self, roll: SuccessRoll) -> bool:
        easy = self.choices["ap-effortless"] == "on" and roll.margin >= EFFORTLESS
        return easy or roll.outcome == "critical success"

    def attacked(
        self, step: Step, foe: int, strike: Strike, ticks: dict[str, int], roll: SuccessRoll
    ) -> Strike:
        who, weapon = strike.attacker, strike.weapon
        if who is not None and who in step.combatants and weapon and not weapon.ranged:
            turn = pool.turn_of(step[who])
            if turn.blows and (strike.critical or self._effortless(roll)):
                bills = [self._bill(step.rules, step[who], blows) for blows in (turn.blows, turn.blows - 1)]
                two_blows = step.rules.maneuver(step[who].stance).attacks > 1 and turn.blows <= 2
                pool.note(step, who, waived=turn.waived + (1 if two_blows else bills[0] - bills[1]))
                self._settle(step, who, weapon.name, force=True)
        return strike

    # Defenses.

    def defense(self, rules: Ruleset, who: Character, strike: Strike, so_far: Defense) -> Defense:
        if POINTS.of(who).crowd:
            return so_far
        cost = _defense_cost(who, strike, so_far, who.posture)
        left = pool.available(rules, who, so_far.weapon.name if so_far.weapon else "", defending=True)
        return (
            replace(so_far, bars=so_far.bars | {COST: pool.shortfall(cost, left)}) if cost > left else so_far
        )

    def defended(self, step: Step, who: int, strike: Strike, defense: Defense, roll: SuccessRoll) -> None:
        if POINTS.of(step[who]).crowd:
            return
        cost = _defense_cost(step[who], strike, defense, defense.posture)
        if "retreat" in defense.ticks and step.fighting(who):
            pool.note(step, who, retreats=(*pool.turn_of(step[who]).retreats, strike.attacker or 0))
        if not self._effortless(roll):
            pool.pay(
                step, who, cost, defense.weapon.name if defense.weapon else "", force=True, defending=True
            )

    def resisted(self, step: Step, who: int, what: str, *, won: bool) -> None:
        if not (POINTS.of(step[who]).crowd or step.rules.fallen(step[who]) or (what == "feint" and won)):
            pool.pay(step, who, 1, force=True, defending=True)

    # Injury and fatigue.

    def injured(self, step: Step, who: int, amount: int) -> None:
        now, style = step.rules.statistics(step[who]), self.choices["ap-shock"]
        if now.ap is None or now.fp is None or step.rules.fallen(step[who]):
            return
        if step.fighting(who):
            pool.note(step, who, hurt=True)
        shock = step.rules.shock(step[who])[1]
        if style == "halved":
            rolls.ease_shock(step, who, amount - amount // 2)
        if now.ap or style == "resisted":
            step.owe(
                rolls.LossRoll(
                    amount, shock, style == "resisted", subject=who, cause=Cause(f"{amount} injury")
                )
            )

    def paying(self, step: Step, who: int, amount: int, effort: Effort) -> int:
        if effort.kind not in ("spell", "extra") or self.choices["ap-for-fp"] == "off":
            return amount
        rate = int(self.choices["ap-for-fp"])
        covered = min(amount, (step.rules.statistics(step[who]).ap or 0) // rate)
        pool.change(step, who, -covered * rate)
        return amount - covered

    def healed(self, step: Step, who: int) -> None:
        POINTS.put(step, who, Points(crowd=POINTS.of(step[who]).crowd))

    # Time.

    def turn_began(self, step: Step, who: int) -> None:
        rules, fighter, points = step.rules, step[who], POINTS.of(step[who])
        idle = (0 if fighter.has("stunned") else UNDISTURBED) if rules.idle(fighter) else None
        POINTS.change(step, who, turn=Turn(idle=idle))
        if rules.fallen(fighter) or fighter.sitting_out:
            return
        unanswered = any(owed.subject == who and owed.kind == "crowd" for owed in step.owed.values())
        if rules.statistics(fighter).fp is None:
            pool.recover(step, who, points.spent)
        elif not points.crowd:
            pausing = _owe_recoveries(step, who, points)
            _owe_pain(step, who, pausing=pausing)
        elif not (fighter.has("backing off") or unanswered or idle is not None):
            step.owe(rolls.CrowdRoll(subject=who))
        _strangle(step, who, 1)

    def turn_ended(self, step: Step, who: int) -> None:
        steps.end_movement(step, who, self.choices["ap-movement"])
        if level := step.rules.traits.levels(step[who].sheet).get("Regeneration (AP Recovery)"):
            rate = costs.REGENERATION[min(level, len(costs.REGENERATION)) - 1] * step[who].sheet.ht
            pool.recover(step, who, floor(rate * (step.scene.clock + 1)) - floor(rate * step.scene.clock))

    def fight_ended(self, step: Step) -> None:
        step.owed = {
            key: owed
            for key, owed in step.owed.items()
            if not isinstance(owed, rolls.PointsRoll | rolls.CrowdRoll)
        }
        for who in step.combatants:
            self.healed(step, who)

    def time_passed(self, step: Step, who: int, seconds: int) -> None:
        if step[who].has("strangled"):
            _strangle(step, who, seconds)
        elif (points := POINTS.of(step[who])) != POINTS.blank:
            POINTS.put(step, who, replace(points, speed=0, turn=Turn()))
            pool.recover(step, who, seconds)

    def settled(self, step: Step) -> None:
        """Someone strangled senseless begins to come round once let go."""
        for who in tuple(step.combatants.values()):
            if (out := [held for held in who.conditions if held.role == "strangled"]) and not who.has(
                "strangled"
            ):
                drop(step, who.id, out)
                step.apply(who.id, (COMING_ROUND,))

    def switched(self, step: Step, *, on: bool) -> None:
        for who in step.combatants:
            POINTS.change(step, who, turn=Turn(), speed=0)

    # Being shown.

    def badges(self, rules: Ruleset, who: Combatant) -> Iterable[Badge]:
        if rules.fallen(who) or POINTS.of(who).crowd:
            return
        if not rules.statistics(who).ap:
            yield Badge("out of AP", "Only free actions and pauses, short of a second wind.")
        if guard := pool.guard_left(rules, who):
            yield Badge(f"+{guard} AP to defend", "From All-Out Defense, until the next turn.", "plain")
        for name, (left, size) in pool.flurries(rules, who).items():
            yield Badge(f"{name} flurry {left}/{size}", "AP for that weapon, until fully recovered.", "plain")

    def facts(self, rules: Ruleset, who: Combatant) -> Facts:
        pools = {name: left for name, (left, _) in pool.flurries(rules, who).items()}
        return {"crowd": POINTS.of(who).crowd, "guard": pool.guard_left(rules, who), "flurry": pools}


def _in_hand(who: Combatant) -> tuple[str, bool]:
    """The weapon last used, or else the first, and whether it is ranged."""
    last = who.last_weapon
    weapon = min(who.sheet.weapons, key=lambda each: each.name != last, default=None)
    return (weapon.name, weapon.ranged) if weapon else ("", False)


def _defense_cost(who: Character, strike: Strike, defense: Defense, posture: str) -> int:
    """A retreat is free while the turn's step is unused."""
    turn = pool.turn_of(who)
    anew = "retreat" in defense.ticks and (strike.attacker or -1) not in turn.retreats
    return (
        1
        + (anew and bool(turn.yards or turn.retreats))
        + costs.posture(posture, "lying") * ("drop" in defense.ticks)
    )


def _owe_recoveries(step: Step, who: int, points: Points) -> bool:
    last, turn = step[who].last_stance, points.turn
    taken = "do-nothing" if turn.idle is not None and not last.maneuver else last.maneuver
    pauses = [word for word in (taken, *turn.pauses) if word in steps.PAUSES]
    if pauses and not points.spent:
        pool.recover(step, who, 0)
    for word in pauses if points.spent else ():
        still = word == "do-nothing" and not last.defenses and not turn.hurt
        bonus = (UNDISTURBED if turn.idle is None else turn.idle) * still
        step.owe(rolls.RecoveryRoll(bonus, subject=who, cause=Cause(step.rules.maneuvers[word].name)))
    return bool(pauses and points.spent)


def _owe_pain(step: Step, who: int, *, pausing: bool) -> None:
    fighter = step[who]
    pains = [(costs.PAIN[held.name], held.name) for held in fighter.conditions if held.name in costs.PAIN]
    if pains and (pausing or step.rules.statistics(fighter).ap):
        (amount, name), traits = max(pains), step.rules.traits.levels(fighter.sheet)
        amount = (
            amount // 2 if "High Pain Threshold" in traits else amount << ("Low Pain Threshold" in traits)
        )
        step.owe(rolls.LossRoll(amount, subject=who, cause=Cause(f"{name}, {amount} AP")))


def _strangle(step: Step, who: int, seconds: int) -> None:
    if step[who].has("strangled") and not step.rules.fallen(step[who]):
        breathless = seconds + pool.change(step, who, -seconds)
        if breathless > 0:
            step.owe(rolls.StrangleRoll(times=breathless, subject=who, cause=Cause("no breath left")))


PLUGIN = ActionPoints
