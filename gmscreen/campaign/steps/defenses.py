"""Active defenses: the one that an attack leaves owed, and the GM's choice of it."""

from collections import deque
from typing import cast

from msgspec.structs import replace

from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Cause, Combatant, Ids, Owed, Scene
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.damage import DamageRoll, get_through
from gmscreen.campaign.steps.pools import lose_fp, note_fighting
from gmscreen.campaign.steps.results import fumble
from gmscreen.campaign.steps.scatter import go_astray
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Posture
from gmscreen.rules.combat import COST, PASSIVE, Defense, Guard, Reckoning, Strike, hits_avoided
from gmscreen.rules.effects import Burst, Fall, Lose, Mark
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, SuccessRoll, Target
from gmscreen.rules.wording import counted
from gmscreen.rules.wounds import Blow


def threaten(step: Step, foe: int, strike: Strike, *, offer_anyway: bool = False) -> None:
    """A hit owes its defense, if there can be one."""
    best = _defenses(step.rules, step[foe], Guard(), strike)[0]
    critical = f"A critical hit allows none ({step.rules.pages['critical-hits']})."
    if strike.critical or (best.bars.keys() - {COST} and not offer_anyway):
        step.say("no defense", critical if strike.critical else best.why, about=foe)
        get_through(step, foe, strike)
    else:
        step.owe(DefenseRoll(strike, subject=foe, cause=Cause(_against(step, strike))))


def _against(step: Step, strike: Strike) -> str:
    if strike.attacker not in step.combatants or strike.attacker is None:
        return "against fragments" if "fragments" in dict(strike.ticks) else ""
    hits = f", {counted(strike.hits, 'hit')}" if strike.hits > 1 else ""
    return f"against {step[strike.attacker].name}{f'’s {strike.weapon.name}' if strike.weapon else ''}{hits}"


def pending_strike(owed: tuple[Owed, ...], who: int) -> DefenseRoll | None:
    return next((each for each in owed if isinstance(each, DefenseRoll) and each.subject == who), None)


_worked_out: deque[tuple[Ruleset, Combatant, Guard, Strike, list[Defense]]] = deque(maxlen=16)


def _defenses(rules: Ruleset, who: Combatant, guard: Guard, strike: Strike) -> list[Defense]:
    """The step, the log and each panel all ask, so the latest answers are kept."""
    for known in _worked_out:
        if known[1] is who and known[:4] == (rules, who, guard, strike):
            return known[4]
    _worked_out.append((rules, who, guard, strike, found := rules.defenses(who, guard, strike)))
    return found


class Defend(Command, frozen=True):
    """It answers the oldest defense owed, or else stands alone."""

    who: Ids
    guard: Guard = Guard()
    foe: int | None = None
    shielding: int | None = None  # a sacrificial dodge, for this friend
    hits: int = 1  # of an attack that the screen knows nothing of
    force: bool = False

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, guard=replace(self.guard, modifiers=self.guard.modifiers + modifiers))

    def apply(self, step: Step) -> None:
        step.rules.require(*("sacrifice",) * bool(self.shielding), self.guard.kind)
        for who in step.each(self.who):
            if who in (self.foe, self.shielding):
                raise Refusal(f"{step[who].name} cannot be on both sides of that.")
            owed = self._owed(step, self.shielding or who)
            if self.shielding and owed is None:
                raise Refusal(f"{step[self.shielding].name} owes no defense.")
            roll = owed or DefenseRoll.standing_alone(who, self.foe, step.scene, self.hits)
            guard = replace(self.guard, kind="dodge") if self.shielding or roll.covering else self.guard
            try:
                defense = roll.options(step.rules, step[who], guard)[0]
                if step[who].has("dead"):
                    raise Refusal("No defense while dead.")
                if defense.bars and not self.force:
                    raise Refusal(f"{defense.why} Add “force” to overrule that.")
            except Refusal as refusal:
                if len(self.who) == 1:
                    raise Refusal(f"{step[who].name}: {refusal}") from None
                step.say(str(refusal), about=who)
                continue
            if owed and not self.shielding:
                del step.owed[owed.id]
            covering = owed.id if owed and self.shielding else roll.covering
            step.call_for(replace(roll, guard=defense.guard, covering=covering, subject=who, id=0))

    def _owed(self, step: Step, who: int) -> DefenseRoll | None:
        fitting = [each for each in step.owed.values() if self.foe in (None, _attacker_of(each))]
        if owed := pending_strike(tuple(fitting), who):
            return owed
        # An attack that allowed no defense has gone straight to its damage; forcing one calls it back.
        for each in fitting if self.force else ():
            if (
                isinstance(each, DamageRoll)
                and each.victim == who != each.strike.attacker
                and each.blow is None
            ):
                return DefenseRoll(
                    each.strike, subject=who, id=each.id, cause=Cause(_against(step, each.strike))
                )
        return None


def _attacker_of(owed: Owed) -> int | None:
    return owed.strike.attacker if isinstance(owed, DefenseRoll | DamageRoll) else None


class DefenseRoll(Owed, frozen=True, tag="defense"):
    strike: Strike
    guard: Guard = Guard()  # with no kind, it waits for the GM's choice and offers the best
    alone: bool = False
    covering: int | None = None  # the friend's owed defense, for a sacrificial dodge
    tumbled: bool = False  # Acrobatics has been rolled
    tried: str = ""  # the defense that has failed, under All-Out Defense (Double)

    @classmethod
    def standing_alone(cls, who: int, foe: int | None, scene: Scene, hits: int = 1) -> DefenseRoll:
        """A player has rolled the attack, and the screen knows nothing of it."""
        return cls(Strike(Blow(None), foe, hits=hits, scene=scene.ticks), alone=True, subject=who)

    @property
    def kind(self) -> str:
        return "defense"

    @property
    def waits(self) -> bool:
        return not self.guard.kind

    @property
    def name(self) -> str:
        return "acrobatics" if "acrobatic" in dict(self.guard.ticks) and not self.tumbled else "defense"

    def options(self, rules: Ruleset, who: Combatant, guard: Guard) -> list[Defense]:
        again = {"again": "The second defense must differ from the first."}
        if self.alone and "drop" in dict(guard.ticks):
            guard = replace(guard, ticks=tuple((dict(guard.ticks) | {"ranged": 1}).items()))
        found = _defenses(rules, who, guard, self.strike)
        repeats = (self.tried, "PD") if self.tried else ()
        found = [replace(d, bars=d.bars | again) if d.target.name in repeats else d for d in found]
        return sorted(found, key=lambda defense: len(defense.bars))

    def chosen(self, rules: Ruleset, who: Combatant) -> Defense:
        try:
            return self.options(rules, who, self.guard)[0]
        except Refusal:  # what was chosen has since left the sheet
            return self.options(rules, who, Guard())[0]

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        if self.name == "acrobatics":
            skill = who.sheet.skill("Acrobatics")
            return (
                rules.target(who, skill.name)
                if skill
                else rules.target(who, "dx").plus(Modifier(-6, "default"))
            )
        return self.chosen(rules, who).target

    def resolve(self, step: Step, faces: int) -> None:
        who = self.subject
        if self.name == "acrobatics":
            with step.quietly():
                bonus = Modifier(2 if step.judge(self, faces).succeeded else -2, "acrobatic")
            guard = replace(self.guard, modifiers=(*self.guard.modifiers, bonus))
            step.call_for(replace(self, guard=guard, tumbled=True))
            return
        defense = self.chosen(step.rules, step[who])
        if self.waits and defense.bars:
            step.say("no defense", defense.why, about=who)
            self.dismiss(step)
            return
        roll = step.judge(self, faces, defense.target.name)
        left = (
            0
            if self.covering
            else self.strike.hits
            - hits_avoided(self.strike.hits, defense.guard.kind, roll, as_one=self.strike.as_one)
        )
        step.report(hits=left, defense=defense.guard.kind)
        if "unseen" in defense.ticks and defense.guard.kind != "dodge":
            step.add(who, "this stands only with a Hearing−2 roll")
        if defense.guard.kind != PASSIVE:
            _spend(step, who, defense, self.strike)
        if "crit" not in step.rules.lacks:
            _criticals(step, who, defense, self.strike, roll)
        for plugin in step.plugins:
            plugin.defended(step, who, self.strike, defense, roll)
        if self.covering:
            if roll.succeeded and (friend := step.owed.pop(self.covering, None)):
                step.add(who, f"takes the blow meant for {step[friend.subject].name}")
                blow = self.strike.blow
                location = (
                    blow.location
                    if blow.location == "random"
                    else step.rules.body_of(step[who]).nearest(blow.location)
                )
                get_through(step, who, replace(self.strike, blow=replace(blow, location=location)))
        elif left:
            self._fail(step, defense, left)
        elif "dodged-scatter" not in step.rules.lacks:
            go_astray(step, who, self.strike, roll.margin, dodged=True)

    def _fail(self, step: Step, defense: Defense, left: int) -> None:
        who = self.subject
        again = replace(
            self, strike=replace(self.strike, hits=left), guard=Guard(), tried=defense.target.name
        )
        second = step.rules.maneuver(step[who].stance).second_defense and not self.tried
        if second and not again.chosen(step.rules, step[who]).bars:
            step.owe(replace(again, tumbled=False))
            return
        step.add(who, "the attack lands" if self.strike.hits == 1 else f"takes {counted(left, 'hit')}")
        again.dismiss(step)

    def dismiss(self, step: Step) -> None:
        """Skipping a defense is making none."""
        if not self.alone and not self.covering:
            get_through(step, self.subject, self.strike)


def _spend(step: Step, who: int, defense: Defense, strike: Strike) -> None:
    """What making the defense uses up, whether or not it works."""
    stance, ticks = step[who].stance, defense.ticks
    foe = strike.attacker or 0
    used = defense.weapon.name if defense.weapon else defense.guard.kind
    stance = replace(
        stance, defenses=(*stance.defenses, used), used=tuple(dict.fromkeys((*stance.used, *ticks)))
    )
    stance = replace(stance, retreated_from=foe) if "retreat" in ticks else stance
    step.update(who, stance=replace(stance, dropped_from=foe) if "drop" in ticks else stance)
    if "drop" in ticks:
        step.apply(who, (Fall(),))
    if defense.fp:
        lose_fp(step, who, defense.fp, Effort("extra", defense.weapon.name if defense.weapon else ""))
    note_fighting(step, who)
    step.apply(who, step.rules.disturbed(step[who], defending=True))
    if step[who].did_nothing:
        step.apply(who, step.rules.rolls_to_defend(step.update(who, did_nothing=False)))


def _criticals(step: Step, who: int, defense: Defense, strike: Strike, roll: SuccessRoll) -> None:
    """B381-382."""
    kind = defense.guard.kind
    if roll.outcome == "critical success" and "ranged" not in defense.ticks:
        if strike.attacker is not None and strike.attacker in step.combatants:
            fumble(step, strike.attacker, strike.weapon)
        else:
            step.add(who, "the attacker rolls a critical miss")
    elif roll.outcome == "critical failure":
        if defense.fp:  # B357
            step.apply(who, (Lose("hp", "1", "leg" if kind == "dodge" else "arm"),), Cause("extra effort"))
        if kind == "parry":
            fumble(step, who, defense.weapon, parrying=True)
        else:
            step.apply(who, (Fall() if kind == "dodge" else Mark("shield unready"),))


@handles(Burst)
def _burst(step: Step, who: int, effect: Burst, cause: Cause) -> None:
    caught = replace(step[who], posture=cast(Posture, effect.posture) or step[who].posture)
    reckoning = step.rules.fragment_attack(caught, effect)
    if reckoning and reckoning.sure:
        get_through(step, who, reckoning.strike)
    elif reckoning:
        step.owe(FragmentRoll(reckoning, not effect.distance, subject=who))


class FragmentRoll(Owed, frozen=True, tag="fragments"):
    reckoning: Reckoning
    direct: bool  # a direct hit always takes one (B414)

    @property
    def kind(self) -> str:
        return "fragments"

    @property
    def gms_roll(self) -> bool:
        return True

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.reckoning.target

    def resolve(self, step: Step, faces: int) -> None:
        hits = max(self.reckoning.hits(step.judge(self, faces)), int(self.direct))
        step.report(hits=hits)
        if hits:
            step.add(self.subject, counted(hits, "hit"))
            strike = replace(self.reckoning.strike, hits=hits)
            diving = "fragments" in dict(strike.ticks) and step[self.subject].posture != "lying"
            if self.direct or not diving:
                get_through(step, self.subject, strike)
            else:
                threaten(step, self.subject, strike)
