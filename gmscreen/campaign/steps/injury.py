"""A blow whose dice are known, from its wound to the rolls that it leaves owed."""

from msgspec.structs import replace

from gmscreen.campaign import timing
from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Cause, Owed
from gmscreen.campaign.step import Step, handles
from gmscreen.campaign.steps.pools import exert, lose_fp, lose_hp
from gmscreen.rules.character import Character, Shock
from gmscreen.rules.damage import family
from gmscreen.rules.dice import THREE_DICE, Dice, parse_dice
from gmscreen.rules.effects import BLOW_EFFECTS, Burst, Effect, Lose, Mark, Relocate, alters, of_kind
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import number
from gmscreen.rules.wounds import Blow, Wound

MOST_PELLETS = 50


def made_critical(step: Step, who: int, blow: Blow, total: int) -> Blow:
    """The blow as that total on its critical table leaves it."""
    THREE_DICE.check(total)
    name = step.rules.critical_table(step[who], blow.location, blow.damage.type if blow.damage else "cr")
    table = step.rules.table(name)
    row = table.result(total, (*("behind",) * blow.behind, *step.rules.traits.levels(step[who].sheet)))
    step.say(
        f"{table.title.lower()} {total}", f"{row.text} ({table.page})", about=who, table=name, total=total
    )
    step.report(critical=total)
    moves = (each.to for each in of_kind(Relocate, row.effects) if not blow.location.endswith(each.to))
    return replace(blow, critical=row.effects, location=next(moves, blow.location))


def by_the_die(rules: Ruleset, who: Character, blow: Blow) -> bool:
    """Whether its dice are rolled one at a time, because DR meets each."""
    dice = dice_of(blow)
    return (
        blow.each_die
        and dice is not None
        and 1 < dice.count <= MOST_PELLETS
        and rules.wound(who, blow).dr > 0
    )


def dice_of(blow: Blow) -> Dice | None:
    """What is left to roll; None if the damage is unknown."""
    if blow.damage is None:
        return Dice(0) if blow.affliction else None
    dice = blow.damage.dice
    return Dice(0, dice.total(dice.highest_faces)) if alters(blow.critical, "maximum") else dice


def land(step: Step, who: int, blow: Blow, faces: int) -> Blow | None:
    """Gives the follow-up, if one is now to be rolled."""
    dice = dice_of(blow)
    if blow.damage is None or dice is None:
        step.apply(who, step.rules.resisting(step[who], blow, inside=False))
        return None
    damage, blow = blow.damage, replace(blow, rolled=dice.total(faces))
    if alters(blow.critical, "maximum") and not damage.dice.count:
        step.add(who, f"{blow.rolled} is taken as the weapon’s maximum")
    posture = step[who].posture
    wound = _wound(step, who, blow)
    known = (family(damage.type), *("injured",) * bool(wound.injury))
    step.apply(
        who, tuple(e for e in blow.critical if not isinstance(e, BLOW_EFFECTS)), Cause("critical hit", known)
    )
    if damage.type == "cut" and wound.location == "neck" and step[who].has("dead") and wound.injury:
        step.add(who, "beheaded, if the GM likes")
    if damage.fragments:
        step.apply(who, (Burst(damage, blow.distance, posture, blow.airburst),))
    if blow.affliction:
        step.apply(who, step.rules.resisting(step[who], blow, inside=wound.penetrated))
    # Once its carrier is through, a follow-up meets no armor; outside, a poison does nothing (B381).
    if blow.follow_up is None or (not wound.penetrated and blow.follow_up.type in ("tox", "fat")):
        return None
    soft = step.rules.body_of(step[who]).part(wound.location).region != "vitals"
    return Blow(
        blow.follow_up,
        0,
        wound.location if soft else "torso",
        blow.dr,
        cover=blow.cover,
        inside=wound.penetrated,
    )


def _wound(step: Step, who: int, blow: Blow) -> Wound:
    assert blow.damage
    wound = step.rules.wound(step[who], blow)
    working = f"{blow.damage.dice} gives {wound.working}" if blow.damage.dice.count else wound.working
    text = "fatigue" if wound.pool == "fp" else f"injury to the {wound.location}"
    step.say(f"{wound.injury or 'no'} {text}", working, about=who)
    location = blow.location if wound.location.endswith(blow.location) else wound.location
    step.report(
        damage=wound.basic_damage,
        dr=wound.dr,
        injury=wound.injury,
        location=location,
        knockback=wound.knockback,
    )
    if wound.corroded is not None:
        step.update(who, sheet=replace(step[who].sheet, armor=wound.corroded))
        step.add(who, f"DR there is corroded to {step.rules.exposure(step[who], wound.location, 'cor').dr}")
    _suffer(step, who, wound)
    return wound


def _destroys(effect: Effect) -> bool:
    return isinstance(effect, Mark) and effect.condition.startswith("destroyed ")


def _suffer(step: Step, who: int, wound: Wound) -> None:
    if wound.injury and wound.pool == "fp":
        lose_fp(step, who, wound.injury)
    elif wound.injury:
        felt, doubled = step[who].coming_shock, wound.injury if wound.double_shock else 0
        step.update(who, coming_shock=Shock(felt.injury + wound.injury, felt.doubled + doubled))
        lose_hp(step, who, wound.injury)
        if not step.rules.fallen(step[who]):
            if wound.major:
                step.add(who, "major wound")
            if shock := step.rules.shock(step[who])[1]:
                step.add(who, f"shock {number(shock)}")
    # A part's loss comes first, so that its crippling goes unsaid.
    step.apply(who, tuple(sorted(wound.effects, key=lambda effect: not _destroys(effect))))
    for plugin in step.plugins if wound.injury and wound.pool == "hp" else ():
        plugin.injured(step, who, wound.injury)
    if wound.injury:
        step.apply(who, step.rules.disturbed(step[who], defending=False))
    if any(step.rules.condition(held.name).ends_when_hurt for held in step[who].conditions):
        ends = timing.next_turn(step, who)
        roused = (
            replace(c, ends=ends) if step.rules.condition(c.name).ends_when_hurt else c
            for c in step[who].conditions
        )
        step.update(who, conditions=tuple(roused))


@handles(Lose)
def _lose(step: Step, who: int, effect: Lose, cause: Cause) -> None:
    if effect.pool == "hp" or step.rules.statistics(step[who]).fp is not None:
        step.call_for(LossRoll(effect, subject=who, cause=Cause(cause.text)))


class LossRoll(Owed, frozen=True, tag="loss"):
    loss: Lose

    @property
    def kind(self) -> str:
        return "injury" if self.loss.pool == "hp" else "fatigue"

    @property
    def dice(self) -> Dice:
        return parse_dice(self.loss.amount)

    def resolve(self, step: Step, faces: int) -> None:
        who, amount = self.subject, max(self.dice.total(faces), self.loss.least)
        if not amount:
            step.add(who, f"no {self.kind}")
        elif self.loss.how == "exertion":
            exert(step, who, amount, Effort("exertion", self.loss.skill))
        elif self.loss.pool == "fp":
            if self.loss.want and not step.has_just_said(who, self.cause.text):
                step.add(who, self.cause.text)
            lose_fp(
                step,
                who,
                amount,
                Effort("exposure" if self.loss.how == "exposure" else "", want=self.loss.want),
            )
        elif self.loss.how == "quietly":
            lose_hp(step, who, amount)
        else:
            wound = step.rules.injury(step[who], amount, self.loss.location)
            step.add(who, f"{wound.injury} injury")
            _suffer(step, who, wound)
