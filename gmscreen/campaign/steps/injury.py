"""A blow, from its dice to the rolls that it leaves owed."""

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Ids, Owed
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.pools import lose_fp, lose_hp
from gmscreen.campaign.steps.results import roll_location
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import STATS, Shock
from gmscreen.rules.damage import TYPES, Damage, family
from gmscreen.rules.dice import ONE_DIE, THREE_DICE, Dice, parse_dice
from gmscreen.rules.effects import BLOW_EFFECTS, Effects, Lose, Relocate, StrikeSelf, alters, of_kind
from gmscreen.rules.ruleset import Blow, Wound
from gmscreen.rules.wording import number


class Hit(Command, frozen=True):
    """Each target has its own rolls: location, critical table, damage, in that order."""

    who: Ids
    damage: Damage
    location: str = "torso"
    critical: bool = False
    critical_roll: int | None = None  # already made, in the Critical panel
    dr: int | None = None
    behind: bool = False

    def apply(self, step: Step) -> None:
        if self.location not in (*step.rules.body.locations, "random") or self.damage.type not in TYPES:
            raise Refusal(f"There is no such blow as {self.damage} to the {self.location}.")
        if self.dr is not None:
            within("DR", self.dr, 0, STATS["dr"].high)
        step.update_scene(last_damage_type=self.damage.type)
        for who in step.each(self.who):
            self._strike(step, who)
        victims = step[self.who[0]].name if len(self.who) == 1 else f"{len(self.who)} combatants"
        step.label = f"{self.damage} on {victims}"

    def _strike(self, step: Step, who: int) -> None:
        rules, name, damage = step.rules, step[who].name, self.damage
        circumstances = ("behind",) * self.behind
        location = self.location
        if location == "random":
            location = roll_location(step, circumstances, who)
        effects = self._critical(step, who, location, circumstances)
        for relocation in of_kind(Relocate, effects):
            location = location if location.endswith(relocation.to) else relocation.to

        critical = tuple(effect for effect in effects if isinstance(effect, BLOW_EFFECTS))
        blow = Blow(damage, damage.dice.total(damage.dice.highest_faces), location, self.dr, critical)
        if not alters(effects, "maximum"):
            hint = ""
            if step.roller.random is None and damage.dice.count:
                most, place = rules.wound(step[who], blow), rules.exposure(step[who], location, damage.type)
                hint = f"{damage} to the {location}, DR {most.dr}, {place.text}"
            faces = step.roller.throw(damage.dice, f"{name}: damage", hint)
            blow = replace(blow, rolled=damage.dice.total(faces))
        elif not damage.dice.count:
            step.add(who, f"{blow.rolled} is taken as the weapon’s maximum")

        wound = land(step, who, blow)
        known = (family(damage.type), *("injured",) * bool(wound.injury))
        rest = tuple(effect for effect in effects if not isinstance(effect, BLOW_EFFECTS))
        step.apply(who, rest, Cause("critical hit", known))
        if damage.type == "cut" and wound.location == "neck" and step[who].has("dead") and wound.injury:
            step.add(who, "beheaded, if the GM likes")

    def _critical(self, step: Step, who: int, location: str, circumstances: tuple[str, ...]) -> Effects:
        if not self.critical:
            return ()
        name = step.rules.critical_table(step[who], location, self.damage.type)
        table = step.rules.table(name)
        total = self.critical_roll
        if total is None:
            total = step.roller.throw(THREE_DICE, f"{step[who].name}: {table.title.lower()}")
        THREE_DICE.check(total)
        row = table.result(total, (*circumstances, *step.rules.traits.levels(step[who].sheet)))
        step.say(
            f"{table.title.lower()} {total}", f"{row.text} ({table.page})", about=who, table=name, total=total
        )
        step.report(critical=total)
        return row.effects


def land(step: Step, who: int, blow: Blow) -> Wound:
    wound = step.rules.wound(step[who], blow)
    working = wound.working
    if blow.damage.dice.count:
        working = f"{blow.damage.dice} gives {working}"
    if wound.pool == "fp":
        text = f"{wound.injury or 'no'} fatigue"
    else:
        text = f"{wound.injury or 'no'} injury to the {wound.location}"
    step.say(text, working, about=who)
    location = blow.location if wound.location.endswith(blow.location) else wound.location
    step.report(damage=wound.basic_damage, dr=wound.dr, injury=wound.injury, location=location)
    if wound.corroded is not None:
        step.update(who, sheet=replace(step[who].sheet, armor=wound.corroded))
        step.add(who, f"DR there is corroded to {step.rules.exposure(step[who], blow.location, 'cor').dr}")
    if wound.injury:
        _suffer(step, who, wound)
    return wound


def _suffer(step: Step, who: int, wound: Wound) -> None:
    if wound.pool == "fp":
        lose_fp(step, who, wound.injury)
        return
    felt = step[who].coming_shock
    doubled = wound.injury if wound.double_shock else 0
    step.update(who, coming_shock=Shock(felt.injury + wound.injury, felt.doubled + doubled))
    lose_hp(step, who, wound.injury)
    if not step.rules.fallen(step[who]):
        if wound.major:
            step.add(who, "major wound")
        if shock := step.rules.shock(step[who])[1]:
            step.add(who, f"shock {number(shock)}")
    step.apply(who, wound.effects)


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
        who, amount = self.subject, max(self.dice.total(faces), 0)
        if not amount:
            step.add(who, f"no {self.kind}")
        elif self.loss.pool == "fp":
            lose_fp(step, who, amount)
        else:
            wound = step.rules.injury(step[who], amount, self.loss.location)
            step.add(who, f"{wound.injury} injury")
            _suffer(step, who, wound)


@handles(StrikeSelf)
def _strike_self(step: Step, who: int, effect: StrikeSelf, cause: Cause) -> None:
    location = effect.locations[0]
    if len(effect.locations) > 1:
        die = step.roller.throw(ONE_DIE, f"{step[who].name}: {' or '.join(effect.locations)}")
        location = effect.locations[(die - 1) * len(effect.locations) // 6]
    damage = Damage(step.rules.thrust(step[who])) if effect.thrust else cause.damage
    why = Cause(f"{'half' if effect.half else 'full'} damage to their own {location}")
    step.call_for(OwnDamage(location, effect.half, damage, subject=who, cause=why))


class OwnDamage(Owed, frozen=True, tag="own-damage"):
    location: str
    half: bool
    damage: Damage | None  # None until the GM gives the weapon's

    @property
    def kind(self) -> str:
        return "damage"

    @property
    def dice(self) -> Dice | None:
        return self.damage.dice if self.damage else None

    def resolve(self, step: Step, faces: int) -> None:
        assert self.damage
        land(
            step,
            self.subject,
            Blow(self.damage, self.damage.dice.total(faces), self.location, half=self.half),
        )
