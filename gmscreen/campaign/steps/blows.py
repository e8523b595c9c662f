"""Blows and explosions that the GM enters as having landed."""

from msgspec.structs import replace

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.damage import DamageRoll
from gmscreen.campaign.steps.injury import by_the_die, dice_of, land, made_critical
from gmscreen.campaign.steps.pools import note_fighting
from gmscreen.campaign.steps.results import roll_location
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import STATS
from gmscreen.rules.damage import TYPES, Damage
from gmscreen.rules.dice import ONE_DIE, THREE_DICE
from gmscreen.rules.weapons import Affliction
from gmscreen.rules.wording import counted
from gmscreen.rules.wounds import Blow


class Hit(Command, frozen=True):
    """Each target has its own rolls: location, critical table, damage, in that order."""

    who: Ids
    damage: Damage
    location: str = "torso"
    critical: bool = False
    critical_roll: int | None = None  # already made, in the Critical panel
    dr: int | None = None
    behind: bool = False
    chinks: bool = False
    half: bool = False
    distance: float = 0  # from an explosion
    follow_up: Damage | None = None
    shotgun: bool = False

    def apply(self, step: Step) -> None:
        step.rules.require(*(word for word in ("chinks", "shotgun") if getattr(self, word)))
        if self.critical and "crit" in step.rules.lacks:
            raise Refusal(
                "A critical hit only rules out a defense, "
                "and on a 3 does its most. Enter the damage as it is."
            )
        _check(self.damage, self.distance)
        if self.dr is not None:
            within("DR", self.dr, 0, STATS["dr"].high)
        if self.distance and (self.location != "torso" or self.critical):
            raise Refusal("A blast at a distance takes no location, and is never critical.")
        step.update_scene(last_damage_type=self.damage.type)
        if (fight := step.scene.fight) and fight.turn and fight.turn not in self.who:
            note_fighting(step, fight.turn)  # whose blow it presumably is
        for who in step.each(self.who):
            self._strike(step, who)
        victims = step[self.who[0]].name if len(self.who) == 1 else f"{len(self.who)} combatants"
        step.label = f"{step.rules.wielded(step[self.who[0]], self.damage)} on {victims}"

    def _strike(self, step: Step, who: int) -> None:
        rules, name = step.rules, step[who].name
        blow = Blow(
            rules.wielded(step[who], self.damage),
            0,
            self.location,
            self.dr,
            (),
            self.half,
            self.chinks,
            behind=self.behind,
        )
        blow = replace(blow, distance=self.distance, follow_up=self.follow_up, each_die=self.shotgun)
        if by_the_die(rules, step[who], blow):
            shown = tuple(
                step.roller.throw(ONE_DIE, f"{name}: damage die") for _ in range(self.damage.dice.count)
            )
            land(step, who, replace(blow, dice_shown=shown), sum(shown))
            return
        if self.location == "random":
            rules.require("location")
            total = step.roller.throw(THREE_DICE, f"{name}: location")
            blow = replace(blow, location=roll_location(step, total, rules.body_of(step[who]), blow, who))
        if self.critical and self.critical_roll is None:
            table = rules.table(rules.critical_table(step[who], blow.location, self.damage.type))
            blow = made_critical(
                step, who, blow, step.roller.throw(THREE_DICE, f"{name}: {table.title.lower()}")
            )
        elif self.critical:
            blow = made_critical(step, who, blow, self.critical_roll or 0)
        label = "damage"
        coming: Blow | None = blow
        while coming and coming.damage and (dice := dice_of(coming)):
            hint = ""
            if step.roller.random is None and dice.count:
                place = rules.exposure(step[who], coming.location, coming.damage.type)
                dr = rules.wound(step[who], coming).dr
                hint = f"{coming.damage} to the {coming.location}, DR {dr}, {place.text}"
            coming, label = (
                land(step, who, coming, step.roller.throw(dice, f"{name}: {label}", hint)),
                "follow-up",
            )


class Blast(Command, frozen=True):
    """One explosion, rolled once, on targets at their own distances."""

    damage: Damage
    places: tuple[tuple[int, float], ...]
    airburst: bool = False

    def apply(self, step: Step) -> None:
        step.rules.require(*("airburst",) * self.airburst)
        damage, yards = replace(self.damage, explosive=True), dict(self.places)
        _check(damage, 0)
        if len(yards) < len(self.places):
            raise Refusal("Somebody is at two distances.")
        if not yards:
            raise Refusal("Give at least one combatant a distance; 0 is a direct hit.")
        faces = step.roller.throw(
            damage.dice, "The explosion", f"{damage} on {counted(len(yards), 'target')}"
        )
        step.say(f"Explosion, {damage}: {damage.dice.total(faces)}", heading=True)
        for owed in step.owed.values():  # an attack with this very weapon is now accounted for
            if isinstance(owed, DamageRoll) and owed.victim in yards and owed.in_hand.damage == damage:
                del step.owed[owed.id]
                break
        for who in step.each(tuple(yards)):
            land(step, who, Blow(damage, distance=yards[who], airburst=self.airburst), faces)
        step.label = f"the explosion of {damage}"


class Afflict(Command, frozen=True):
    who: Ids
    affliction: Affliction
    location: str = "torso"

    def apply(self, step: Step) -> None:
        step.rules.require("afflict")
        for who in step.each(self.who):
            step.say(f"afflicted, {self.affliction}", about=who)
            land(step, who, Blow(None, 0, self.location, affliction=self.affliction), 0)


def _check(damage: Damage, distance: float) -> None:
    if damage.type not in TYPES:
        raise Refusal(f"There is no damage type “{damage.type}”.")
    if damage.base:
        raise Refusal("Whose swing or thrust? Give the dice, or make it an attack with a weapon.")
    if distance and not damage.explosive:
        raise Refusal("Only an explosion has a distance. Mark it with ex, as in: 6d cr ex at 3")
