"""Declaring a maneuver, and those that are done as they are declared: Ready, Change Posture, Feint."""

from msgspec.structs import replace

from gmscreen.campaign.plugins import Deed
from gmscreen.campaign.records import Cause, Ids
from gmscreen.campaign.status import maneuver_label
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.arms import weapon_named
from gmscreen.campaign.steps.conditions import choose_to_do_nothing, finish
from gmscreen.campaign.steps.contests import Contest, Party, Stakes, hold
from gmscreen.campaign.steps.magazines import load
from gmscreen.campaign.steps.postures import take_posture
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Posture
from gmscreen.rules.effects import Spoil, WinEdge
from gmscreen.rules.maneuvers import Edge, Magazine, Maneuver, Stance
from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.rules.weapons import Weapon

JAMS = ("misfire", "stoppage")
READIED = ("weapon unready", "shield unready", "disarmed")


class Declare(Command, frozen=True):
    who: Ids
    maneuver: str
    foe: int | None = None
    weapon: str = ""
    posture: Posture | None = None
    modifiers: Modifiers = ()  # for a feint
    force: bool = False

    def apply(self, step: Step) -> None:
        if self.maneuver not in step.rules.maneuvers:
            raise Refusal(f"This campaign has no maneuver “{self.maneuver}”.")
        maneuver = step.rules.maneuvers[self.maneuver]
        for who in step.each(self.who):
            weapon = weapon_named(step.rules, step[who], self.weapon) if self.weapon else None
            if self.foe == who:
                raise Refusal(f"{step[who].name} cannot be their own target.")
            if not self.force and (reason := self._bar(step, who, maneuver)):
                raise Refusal(f"{step[who].name} {reason}. Add “force” to overrule that.")
            begin_action(step, who)
            declare(step, who, maneuver, self.foe, weapon.name if weapon and maneuver.builds == "aim" else "")
            against = f" at {step[self.foe].name}" if self.foe else ""
            step.say(
                maneuver_label(step.rules, step[who]) + against,
                f"{maneuver.text} ({maneuver.page})",
                about=who,
            )
            step.did(who, Deed("feint" if maneuver.feint else "maneuver", weapon, self.force))
            if self.posture:
                take_posture(step, who, self.posture, Deed("posture", force=self.force))
            if maneuver.word == "ready":
                step.did(who, Deed("ready", _ready(step, who, weapon), self.force))
            if maneuver.idle:
                choose_to_do_nothing(step, who)
            if maneuver.feint:
                self._feint(step, who, maneuver, weapon)

    def _bar(self, step: Step, who: int, maneuver: Maneuver) -> str:
        held = [step.rules.condition(condition.name) for condition in step[who].conditions]
        for rule in held:
            if (
                rule.fallen
                or (rule.idle and not maneuver.idle)
                or maneuver.builds in rule.stops
                or (maneuver.feint and "attack" in rule.stops)
            ):
                return f"is {rule.name}, so cannot take that maneuver"
        stance = step[who].stance
        if stance.attacks and step.fighting(who) and stance.maneuver != maneuver.word:
            return "has already attacked this turn"
        if maneuver.word == "ready" and "ready" in stance.used and step.fighting(who):
            return "has already taken a Ready this turn"
        if step[who].posture == "lying" and self.posture in ("standing", "crouching"):
            return f"must first rise to kneeling, sitting or crawling ({step.rules.pages['positions']})"
        return ""

    def _feint(self, step: Step, who: int, maneuver: Maneuver, weapon: Weapon | None) -> None:
        if self.foe is None:
            raise Refusal(f"A feint needs a foe, as in: maneuver orc {maneuver.word} at ada")
        rules, feinter, foe = step.rules, step[who], step[self.foe]
        melee = (each for each in rules.weapons(feinter) if not each.ranged)
        own = rules.fighting_skill(feinter, maneuver.feint[:1], weapon or next(melee))
        evaluated = Modifier(min(rules.built_up(feinter, "evaluate", foe.id), 3), "Evaluate")
        own = own.plus(evaluated, *self.modifiers, *step.take_carried())
        step.update(who, last_stance=replace(feinter.last_stance, turns=0))
        parties = (
            Party(feinter.name, own, who),
            Party(foe.name, rules.fighting_skill(foe, maneuver.feint[1:]), foe.id),
        )
        stakes = Stakes(
            maneuver.name, ((who, (WinEdge(foe.id, maneuver.hinders),)),), must_succeed=True, kind="feint"
        )
        hold(step, Contest(parties, stakes=stakes))


def begin_action(step: Step, who: int, *, attacking: bool = False) -> None:
    """With no fight to pass the turns, each action stands for a turn of its own."""
    stance = step[who].stance
    maneuver = step.rules.maneuver(stance)
    unfinished = attacking and maneuver.to_hit and len(stance.attacks) < maneuver.attacks
    if not step.fighting(who) and not unfinished:
        step.update(who, last_stance=stance, stance=Stance())


def declare(step: Step, who: int, maneuver: Maneuver, foe: int | None = None, weapon: str = "") -> None:
    """It replaces any declared earlier in the turn."""
    fighter = step[who]
    turns = 0
    if maneuver.builds:
        last = fighter.last_stance
        if step.rules.maneuver(last) is maneuver:  # carrying on needs no naming again
            foe, weapon = foe or last.foe, weapon or last.weapon
        turns = 1 + step.rules.built_up(fighter, maneuver.builds, foe or 0, weapon)
    step.update(
        who, stance=replace(fighter.stance, maneuver=maneuver.word, foe=foe, weapon=weapon, turns=turns)
    )
    if fighter.did_nothing and not maneuver.idle:
        step.apply(who, step.rules.rolls_to_act(step.update(who, did_nothing=False)))


def _ready(step: Step, who: int, weapon: Weapon | None) -> Weapon | None:
    """Gives the weapon that was worked on, if it is known."""
    step.update(who, stance=replace(step[who].stance, used=(*step[who].stance.used, "ready")))
    unready = [
        held
        for held in step[who].conditions
        if held.name in READIED
        and (not weapon or step.rules.in_hand(held.note) in ("", step.rules.in_hand(weapon.name)))
    ]
    if unready:
        finish(step, who, unready[0])
        return weapon
    fighter = step[who]
    jam = next((held for held in fighter.conditions if held.name in JAMS), None)
    latest_first = sorted(fighter.sheet.weapons, key=lambda each: each.name != fighter.last_weapon)
    jammed = (each for each in latest_first if jam and jam.note in ("", each.name))
    spent = (each for each in latest_first if fighter.magazine(each.name).spent)
    weapon = weapon or next(jammed, None) or next(spent, None)
    if weapon is None:
        return None
    magazine = fighter.magazine(weapon.name)
    done, clearing = magazine.reloading + 1, step.rules.clearing
    if jam and jam.note in ("", weapon.name):
        load(step, who, replace(magazine, reloading=done % clearing))
        step.add(
            who, f"working on the {weapon.name}’s {jam.name}" + f", {done} of {clearing}" * (clearing > 1)
        )
        step.apply(
            who,
            step.rules.unjamming(fighter, weapon_named(step.rules, fighter, weapon.name), jam.name)
            if done >= clearing
            else (),
            Cause(weapon=weapon.name),
        )
    elif magazine.spent and done < weapon.reload:
        load(step, who, replace(magazine, reloading=done))
        step.add(who, f"reloading {weapon.name}, {done} of {weapon.reload}")
    elif magazine.spent:
        load(step, who, Magazine(weapon.name, magazine.spent - 1 if weapon.has("singly") else 0))
        step.add(
            who, f"one shot loaded into {weapon.name}" if weapon.has("singly") else f"{weapon.name} reloaded"
        )
    return weapon


@handles(Spoil)
def _spoil(step: Step, who: int, effect: Spoil, cause: Cause) -> None:
    for field in ("stance", "last_stance"):
        stance: Stance = getattr(step[who], field)
        building = step.rules.maneuver(stance).builds
        if stance.turns and building in ("aim", "concentrate"):
            step.update(who, **{field: replace(stance, turns=0)})
            if field == "stance" or not step[who].stance.maneuver:
                step.add(who, "aim lost" if building == "aim" else "concentration lost")


@handles(WinEdge)
def _win_edge(step: Step, who: int, effect: WinEdge, cause: Cause) -> None:
    edge = Edge(
        effect.foe, (("outfeinted" if effect.hinders else "feint", cause.margin),), hinders=effect.hinders
    )
    step.update(who, stance=replace(step[who].stance, edges=(*step[who].stance.edges, edge)))
    if effect.foe in step.combatants:
        step.add(
            who,
            f"{step[effect.foe].name} is at −{cause.margin} to {'attack' if effect.hinders else 'defend'}",
        )
