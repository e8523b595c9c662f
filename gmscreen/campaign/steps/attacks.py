"""An attack, from its declaration to the defense that it leaves owed."""

from msgspec.structs import replace

from gmscreen.campaign.plugins import Deed, Effort
from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.arms import weapon_named
from gmscreen.campaign.steps.defenses import threaten
from gmscreen.campaign.steps.magazines import load
from gmscreen.campaign.steps.maneuvers import begin_action, declare
from gmscreen.campaign.steps.pools import lose_fp, note_fighting
from gmscreen.campaign.steps.results import TableRoll, fumble
from gmscreen.campaign.steps.scatter import go_astray
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.combat import Guard, Order, Reckoning, chance_through, missed_by_one
from gmscreen.rules.common import stopped
from gmscreen.rules.effects import Lose, Mark, of_kind
from gmscreen.rules.maneuvers import Magazine
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import LOWEST_ATTEMPT, SuccessRoll, Target
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import counted, listed, number, percent


class Attack(Command, frozen=True):
    """Several foes are spraying fire. With a `margin`, a player has rolled it, and hit by that much."""

    who: int
    foes: Ids
    order: Order = Order()
    margin: int | None = None
    critical: bool = False
    force: bool = False

    def apply(self, step: Step) -> None:
        who, order = self.who, self.order
        if who in self.foes:
            raise Refusal(f"{step[who].name} cannot be their own target.")
        carried = () if self._rolled else step.take_carried()
        shot = next((each.shot for each in carried if each.shot), None)
        weapon = self._weapon(step, range_sent=shot is not None)
        # A range that was looked up counts once, as the range.
        if shot and weapon.ranged and order.range is None:
            order = replace(order, range=shot[0], speed=order.speed or shot[1])
        modified = replace(order, modifiers=(*order.modifiers, *(each for each in carried if not each.shot)))
        if len(self.foes) > 1 and not weapon.ranged:
            raise Refusal("A melee attack has one target. For several attacks in a turn, enter each.")
        waiting = step.rules.maneuver(step[who].stance).word == "wait"
        begin_action(step, who, attacking=True)
        if waiting and (fight := step.scene.fight) and fight.turn not in (None, who):
            step.say(f"the Wait is triggered, and interrupts {step[fight.turn or who].name}", about=who)
        before, serial = step[who], step.scene.last_serial
        for sweep, foe in enumerate(step.each(self.foes)):
            if any(isinstance(owed, MalfunctionRoll) and owed.id > serial for owed in step.owed.values()):
                continue  # the burst has stopped
            fired = replace(before.stance, recoils=step[who].stance.recoils)
            shooter = replace(before, magazines=step[who].magazines, stance=fired)
            first = step.rules.attack(shooter, step[foe], weapon, modified, step.scene.ticks, sweep)
            bars = [why for key, why in first.bars.items() if not (self._rolled and key == "skill")]
            if bars and not self.force:
                reached = f", when the burst reaches {step[foe].name}" * bool(sweep)
                raise Refusal(f"{step[who].name}{reached}: {bars[0]} Add “force” to overrule that.")
            if self._rolled and first.further:
                raise Refusal("That is several rolls. Enter each by itself, with its own shots.")
            hits = 0
            for reckoning in (first, *first.further):
                if reckoning is not first and stopped(step.rules, step[who], "weapon", weapon.name):
                    break
                self._fire(step, foe, weapon, order, reckoning)
                hits += step.facts.pop("hits", 0) if first.further else 0
            step.report(**({"hits": hits} if first.further else {}))
        step.update(
            who, last_attack=(self.foes, replace(order, weapon=order.weapon and weapon.name, aim=None))
        )
        step.label = f"{step[who].name}’s attack on {listed(step[foe].name for foe in self.foes)}"

    def _fire(self, step: Step, foe: int, weapon: Weapon, order: Order, reckoning: Reckoning) -> None:
        who = self.who
        _commit(step, who, foe, weapon, reckoning)
        step.did(who, Deed("attack", weapon, self.force))
        cause = Cause(f"at {step[foe].name}")
        roll = AttackRoll(
            foe, replace(reckoning, bars={}, further=()), order, self.force, subject=who, cause=cause
        )
        if self._rolled:
            roll.announce(step, self.margin or 0, critical=self.critical)
        elif step.roller.random is None and not step.roller.typed:
            step.say(f"{weapon.name} at {step[foe].name}: {roll.odds(step)}", reckoning.target.sum, about=who)
        elif reckoning.target.score < LOWEST_ATTEMPT and not self.force:
            step.say(f"{counted(reckoning.ammunition, 'shot')} go wild", reckoning.target.sum, about=who)
        else:
            step.call_for(roll)

    @property
    def _rolled(self) -> bool:
        return self.margin is not None or self.critical

    def _weapon(self, step: Step, *, range_sent: bool) -> Weapon:
        fighter, order = step[self.who], self.order
        if self.margin is not None:
            within("The margin", self.margin, 0, 1000)
        shooting = order.range is not None or bool(order.shots or order.aim)
        owned = step.rules.sheet(fighter).weapons
        fitting = [weapon for weapon in owned if weapon.ranged == (shooting or range_sent)] or owned
        in_hand = [each for each in fitting if each.name == fighter.last_weapon and each.firearm]
        fitting = in_hand or fitting
        if order.weapon:
            weapon = weapon_named(step.rules, fighter, order.weapon)
        elif fitting and (fitting[0].ranged or not shooting):
            weapon = fitting[0]
        elif not shooting and order.skill is None and (bite := _bite(step, fighter)):
            weapon = bite
        elif self._rolled or order.skill is not None:
            weapon = Weapon("Attack", 10, max_range=1e12 if shooting else None, rof=order.shots or 1)
        else:
            raise Refusal(f"{fighter.name} has no such weapon. Give one, or say punch, kick or skill 12.")
        return weapon if order.skill is None else replace(weapon, skill=order.skill)


def _bite(step: Step, who: Combatant) -> Weapon | None:
    return next((weapon for weapon in step.rules.weapons(who) if weapon.has("biting")), None)


class Again(Command, frozen=True):
    """Each one's last attack, as it was declared."""

    who: Ids

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            if (last := step[who].last_attack) is None:
                raise Refusal(f"{step[who].name} has made no attack to repeat.")
            if any(foe not in step.combatants or step.rules.fallen(step[foe]) for foe in last[0]):
                raise Refusal(f"{step[who].name}’s last target is out of the fight. Choose another.")
            chosen = step.fighting(who) and step.rules.maneuver(step[who].stance).to_hit
            Attack(who, last[0], replace(last[1], maneuver="") if chosen else last[1]).apply(step)


def _commit(step: Step, who: int, foe: int, weapon: Weapon, reckoning: Reckoning) -> None:
    """What declaring the attack uses up, hit or miss."""
    maneuver = step.rules.maneuvers[reckoning.maneuver]
    declare(step, who, maneuver, foe)
    stance = replace(
        step[who].stance, attacks=(*step[who].stance.attacks, weapon.name), recoils=reckoning.recoils
    )
    if maneuver.suppresses and reckoning.ammunition:
        stance = replace(stance, suppressing=(reckoning.ammunition, reckoning.projectiles))
    step.update(who, stance=stance)
    if not maneuver.suppresses:  # that one burst has its aim against all who enter the zone
        step.update(who, last_stance=replace(step[who].last_stance, turns=0))
    if weapon.shots:
        spent = min(step[who].magazine(weapon.name).spent + reckoning.ammunition, weapon.shots)
        load(step, who, Magazine(weapon.name, spent))
    if reckoning.fp:
        lose_fp(step, who, reckoning.fp, Effort("extra", weapon.name))
    note_fighting(step, who)


class AttackRoll(Owed, frozen=True, tag="attack"):
    foe: int
    reckoning: Reckoning
    order: Order
    forced: bool = False  # a defense is offered even if none is allowed

    @property
    def kind(self) -> str:
        return "attack"

    @property
    def others(self) -> Ids:
        return (self.foe,)

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.reckoning.target

    def odds(self, step: Step) -> str:
        reckoning = self.reckoning
        defense = step.rules.defenses(step[self.foe], Guard(), reckoning.strike)[0]
        to_hit = f"skill {reckoning.target.score}, {percent(chance_through(reckoning, None))} to hit"
        if defense.bars:
            return f"{to_hit}, with no defense"
        past = f"{defense.target.name} {number(defense.target.score)}"
        return f"{to_hit}, {percent(chance_through(reckoning, defense))} to get past {past}"

    def announce(self, step: Step, margin: int, *, critical: bool) -> None:
        outcome = "critical success" if critical else "success"
        step.say(
            f"hits {step[self.foe].name} {'critically' if critical else f'by {margin}'}", about=self.subject
        )
        step.report(margin=margin, outcome=outcome)
        self.follow(step, SuccessRoll(10 + margin, 10), critical=critical)

    def resolve(self, step: Step, faces: int) -> None:
        who, reckoning = self.subject, self.reckoning
        weapon = reckoning.strike.weapon
        assert weapon
        roll = step.judge(self, faces, f"{weapon.name} at {step[self.foe].name}")
        if step.rules.malfunctions(weapon, roll):
            self._malfunction(step, weapon, faces)
            return
        self.follow(step, roll, critical=roll.outcome == "critical success")
        if roll.outcome == "critical failure":
            if reckoning.fp:  # B357
                step.apply(
                    who, (Lose("hp", "1", "leg" if weapon.has("kicking") else "arm"),), Cause("extra effort")
                )
            fumble(step, who, weapon)
        elif weapon.has("kicking") and not roll.succeeded and step[who].posture == "standing":
            step.apply(who, step.rules.missed_kick(step[who], weapon), Cause("a missed kick"))

    def _malfunction(self, step: Step, weapon: Weapon, faces: int) -> None:
        who = self.subject
        step.add(who, "malfunction")
        unfired = [
            owed for owed in step.owed.values() if isinstance(owed, AttackRoll) and owed.subject == who
        ]
        step.owed = {key: owed for key, owed in step.owed.items() if owed not in unfired}
        step.report(hits=0, location=self.reckoning.strike.blow.location)
        if "malfunction" in step.rules.lacks:  # with no table, it is a jam and nothing is fired
            kept = sum(each.reckoning.ammunition for each in (self, *unfired))
            load(step, who, Magazine(weapon.name, max(step[who].magazine(weapon.name).spent - kept, 0)))
            step.apply(who, (Mark("stoppage"),), Cause(weapon=weapon.name))
            return
        kinds = (quality for quality in ("revolver", "beam", "grenade") if weapon.has(quality))
        circumstances = (*kinds, *("modern",) * (not weapon.has("primitive")))
        cause = Cause(
            "malfunction", circumstances, damage=self.reckoning.strike.blow.damage, weapon=weapon.name
        )
        step.owe(MalfunctionRoll("malfunction", shot=self, rolled=faces, subject=who, cause=cause))

    def follow(self, step: Step, roll: SuccessRoll, *, critical: bool) -> None:
        who, reckoning = self.subject, self.reckoning
        strike, hits = reckoning.strike, reckoning.hits(roll, critical=critical)
        if reckoning.near_miss and missed_by_one(roll):
            strike, hits = replace(strike, blow=replace(strike.blow, location=reckoning.near_miss)), 1
            step.add(who, f"a miss by 1 hits the {reckoning.near_miss}")
        elif hits > 1 or (hits and not roll.succeeded):
            step.add(who, counted(hits, "hit"))
        step.report(hits=hits, location=strike.blow.location)
        strike = replace(strike, hits=hits, margin=roll.margin, critical=critical)
        fired, unspent = step[who].stance.suppressing
        if fired:
            step.update(who, stance=replace(step[who].stance, suppressing=(fired, max(unspent - hits, 0))))
        if strike.weapon and strike.weapon.has("unwieldy"):
            step.apply(who, (Mark("weapon unready"),), Cause(weapon=strike.weapon.name))
        for plugin in step.plugins:
            strike = plugin.attacked(step, self.foe, strike, dict(self.order.ticks), roll)
        if strike.hits:
            threaten(step, self.foe, strike, offer_anyway=self.forced)
        elif not hits and (roll.outcome != "critical failure" or "crit" in step.rules.lacks):
            go_astray(step, self.foe, strike, -roll.margin)


class MalfunctionRoll(TableRoll, frozen=True, kw_only=True, tag="malfunction"):
    shot: AttackRoll
    rolled: int

    @property
    def kind(self) -> str:
        return "malfunction"

    def resolve(self, step: Step, faces: int) -> None:
        super().resolve(step, faces)
        who, reckoning = self.subject, self.shot.reckoning
        result = step.rules.table(self.table).result(faces, self.cause.circumstances)
        stoppage = result.title == "stoppage"
        late = any(mark.condition == "late fuse" for mark in of_kind(Mark, result.effects))  # it is thrown
        # A stoppage fires one shot, and a dud is one gone; otherwise the rounds are still there.
        gone = stoppage or bool({"grenade", "revolver"} & set(self.cause.circumstances))
        if (magazine := step[who].magazine(self.cause.weapon)).spent:
            load(step, who, replace(magazine, spent=max(magazine.spent - reckoning.ammunition + gone, 0)))
        if (stoppage or late) and self.shot.foe in step.combatants:
            weapon = reckoning.strike.weapon
            one = replace(reckoning, projectiles=min(weapon.pellets if weapon else 1, reckoning.projectiles))
            replace(self.shot, reckoning=one).follow(
                step, reckoning.target.rolled(self.rolled), critical=False
            )
