"""Fire and close combat."""

from fractions import Fraction

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.optional.mass_combat import strength
from gmscreen.optional.mass_combat.charts import RESULTS, TWO_DICE, Results, charts
from gmscreen.optional.mass_combat.command import spend
from gmscreen.optional.mass_combat.field import Field, Order, named
from gmscreen.optional.mass_combat.records import STACK, Element
from gmscreen.optional.mass_combat.sequence import OVERRULE, act, why_idle
from gmscreen.optional.mass_combat.strength import Strength
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.wording import figure, signed


def resolve(step: Step, table: Results, what: str, attack: Strength, defense: Strength, bonus: int) -> str:
    odds = table.column(attack.total, defense.total)
    sums = " against ".join(
        figure(each.total) + f" ({each.working})" * (each.working != figure(each.total))
        for each in (attack, defense)
    )
    if not odds:
        step.say(f"{what}: worse than {table.odds[0]}, so no effect", sums)
        step.report(odds=f"under {table.odds[0]}", result="NE")
        return "NE"
    working = f"{table.chances(odds, bonus)}. TS {sums}"
    modified = f" {signed(bonus)}" * bool(bonus)
    roll = step.roller.throw(TWO_DICE, f"{what} at {odds}{modified}", working)
    result = table.result(odds, roll + bonus)
    step.say(f"{what}: {roll}{modified} at {odds} is {result}, {RESULTS[result]}", working)
    step.report(odds=odds, result=result, roll=roll, attack=float(attack.total), defense=float(defense.total))
    return result


class Odds(Command, frozen=True):
    """From strengths that the GM has worked out."""

    close: bool
    attack: float
    defense: float
    bonus: int = 0

    def apply(self, step: Step) -> None:
        within("The modifier", self.bonus, -10, 10)
        attack, defense = (
            Strength(Fraction(str(each)), figure(each)) for each in (self.attack, self.defense)
        )
        table, what = (charts().close, "Close combat") if self.close else (charts().fire, "Fire")
        resolve(step, table, what, attack, defense, self.bonus)


class Influence(Record, frozen=True):
    """Each commander's say: nothing, "near", or "far" for beyond 10 hexes."""

    attacker: str = ""
    defender: str = ""

    def paid(self, field: Field, attacker: Element, defender: Element) -> int:
        for reach, element in ((self.attacker, attacker), (self.defender, defender)):
            if reach:
                spend(field, element.force, far=reach == "far")
        return bool(self.attacker) - bool(self.defender)


def _check_able(
    field: Field, attackers: list[Element], defenders: list[Element], deed: str, *, force: bool
) -> None:
    if any(each.force == attackers[0].force for each in defenders):
        raise Refusal(f"{attackers[0].force} cannot attack its own elements.")
    for each in () if force else attackers:
        if reason := why_idle(field, each) or f"has {deed} already" * (deed in each.done):
            raise Refusal(f"{each.name} {reason}. {OVERRULE}")
    if not force and (player := _players_roll(field, attackers)):
        raise Refusal(f"{player} leads the attack, so give the player’s 2d. {OVERRULE}")
    if not force and not all(field.hostile(attackers[0], each) for each in defenders):
        raise Refusal(f"That is an ally. {OVERRULE}")


def _players_roll(field: Field, attackers: list[Element]) -> str:
    """The PC whose dice are wanted, if none have been typed."""
    roller, leaders = field.step.roller, filter(None, map(field.leading, attackers))
    waiting = roller.random is not None and not roller.typed and not roller.replaying
    return next((who.name for who, _ in leaders if who.side == "pc" and waiting), "")


class Fire(Order, frozen=True):
    """Each target after the first is fired on only if the one before is obliterated."""

    shooters: Ids  # none for those who have just obliterated one
    targets: Ids
    hexes: int | None = None  # on the map; any distance off it is added
    spotter: int = 0
    spotted_at: int | None = None
    influence: Influence = Influence()
    force: bool = False

    def carry_out(self, field: Field) -> None:
        if not (ids := self.shooters or field.battle.chain):
            raise Refusal("Name the elements that fire.")
        chained = set(ids) == set(field.battle.chain)
        shooters, halvings = act(field, ids, "fire", force=self.force), field.battle.halvings * chained
        targets, influence = field.standing(self.targets), self.influence
        _check_able(field, shooters, targets, "" if chained else "fired", force=self.force)
        if not self.force and (
            len(shooters) > STACK or len({(each.kind, each.off_map is None) for each in shooters}) > 1
        ):
            raise Refusal(
                f"Up to four identical elements, close together, can combine their fire. {OVERRULE}"
            )
        for target in targets:
            self._check_sight(field, shooters[0], target)
        for each in shooters:
            field.note(each, "fired")
        field.update(chain=())
        for target in targets:
            if target is not targets[0] and not self.force and _players_roll(field, shooters):
                break
            if not field[target.id].fate:
                if not self._volley(
                    field, shooters, target, halvings, influence.paid(field, shooters[0], target)
                ):
                    return
                halvings, influence = halvings + 1, Influence()
        field.update(chain=ids, halvings=halvings)
        field.step.say(f"{named(shooters)} may fire again, at half that TS, into the same hex or the next")

    def _distance(self, shooter: Element, target: Element) -> int | None:
        beyond = (shooter.off_map or 0) + (target.off_map or 0)
        return None if self.hexes is None else self.hexes + beyond

    def _check_sight(self, field: Field, shooter: Element, target: Element) -> None:
        hexes = self._distance(shooter, target)
        if target.aboard:
            raise Refusal(f"{target.name} is aboard {field[target.aboard].name}. Fire at that.")
        if target.flying and not target.aloft:
            raise Refusal(f"{target.name} is not over the map.")
        classes = strength.usable(shooter, target, hexes)
        if self.force:
            return
        if target.off_map is not None and not (shooter.has("artillery") and "fired" in target.done):
            raise Refusal(f"Only artillery answers guns off the map, after they have fired. {OVERRULE}")
        if shooter.reach < 2 or (hexes is not None and not 2 <= hexes <= shooter.reach):
            whole = f"With the distance off the map, that is {hexes} hexes. " * (hexes != self.hexes)
            raise Refusal(
                f"{whole}Fire is at 2 hexes or more, and {shooter.name} reaches {shooter.reach}. {OVERRULE}"
            )
        direct = max((shooter.reach_as(each) for each in classes if each != "artillery"), default=0)
        if (
            "artillery" in classes
            and not target.flying
            and target.on_map
            and (not shooter.on_map or (hexes or 0) > direct)
        ):
            self._check_spotting(field, shooter, hexes)

    def _check_spotting(self, field: Field, gun: Element, hexes: int | None) -> None:
        (spotter,) = field.standing((self.spotter,)) if self.spotter else (gun,)
        seen_at = self.spotted_at if self.spotter else hexes
        if field.hostile(spotter, gun):
            raise Refusal(f"{spotter.name} is an enemy, and will not spot.")
        if not spotter.on_map or (seen_at or 0) > spotter.sight:
            sees = f"spots to {spotter.sight} hexes" if spotter.on_map else "is off the map"
            raise Refusal(f"{spotter.name} {sees}. Name a spotter that can see the target (PY26).")

    def _volley(
        self, field: Field, shooters: list[Element], target: Element, halvings: int, bonus: int
    ) -> bool:
        """Whether they can go on."""
        hexes, night = self._distance(shooters[0], target), field.battle.night
        attack = strength.strength(
            field, [(each, strength.firing(each, target, hexes, night=night)) for each in shooters]
        )
        if halvings:
            attack = Strength(Fraction(attack.total // 2**halvings), f"{attack.working}, ÷ {2**halvings}")
        defense = strength.strength(field, [(target, strength.under_fire(target))])
        result = resolve(
            field.step, charts().fire, f"{named(shooters)} on {target.name}", attack, defense, bonus
        )
        if result == "P" and not target.pinned:
            field.change(target, pinned=True)
        elif result != "NE":
            field.remove([target], "eliminated")
        return result == "DO" and attack.total >= 2


class Assault(Order, frozen=True):
    attackers: Ids
    defenders: Ids  # all in one hex
    wading: Ids = ()  # the attackers who cross a stream
    cornered: Ids = ()  # those with nowhere to retreat to
    influence: Influence = Influence()
    force: bool = False

    def carry_out(self, field: Field) -> None:
        attackers = act(field, self.attackers, "close-combat", force=self.force)
        defenders = [each for each in field.standing(self.defenders) if not each.aboard]
        self._check(field, attackers, defenders)
        terrain, dug_in = defenders[0].terrain, any(each.earthworks for each in defenders)
        attack = strength.strength(
            field,
            [(each, strength.assaulting(each, terrain, stream=each.id in self.wading)) for each in attackers],
        )
        defense = strength.strength(
            field, [(each, strength.holding(each, earthworks=dug_in)) for each in defenders]
        )
        bonus = self.influence.paid(field, attackers[0], defenders[0])
        result = resolve(
            field.step, charts().close, f"{named(attackers)} on {named(defenders)}", attack, defense, bonus
        )
        field.update(advancing=(), vacated=None)
        field.meet(attackers, defenders)
        for each in attackers:
            field.note(each, "assaulted")
        if result in ("AE", "DE"):
            field.remove(attackers if result == "AE" else defenders, "eliminated")
        elif result == "AR":
            self._retreat(field, attackers, [each for each in attackers if each.has("fanatic")])
        elif result == "DR":
            self._retreat(field, [each for each in defenders if not each.has("fanatic")], [])
        if holding := [each for each in defenders if result == "DR" and each.has("fanatic")]:
            field.step.say(f"{named(holding)}: Fanatic, and not giving ground")
        elif result in ("DR", "DE"):
            self._vacate(field, attackers, max(defenders, key=lambda each: each.earthworks))

    def _check(self, field: Field, attackers: list[Element], defenders: list[Element]) -> None:
        if not defenders:
            raise Refusal("Passengers do not defend. Assault their transport.")
        if absent := [each for each in (*attackers, *defenders) if not each.on_map]:
            raise Refusal(f"{named(absent)}: not on the map.")
        _check_able(field, attackers, defenders, "assaulted", force=self.force)
        if len({each.terrain for each in defenders}) > 1:
            raise Refusal("The defenders share one hex, but their terrain differs. Set it first.")
        if self.force:
            return
        if support := [each for each in attackers if each.support]:
            raise Refusal(f"{named(support)}: support elements do not attack in close combat. {OVERRULE}")
        if sum(each.stacks for each in defenders) > STACK:
            raise Refusal(f"A hex holds four elements at most. {OVERRULE}")

    def _retreat(self, field: Field, elements: list[Element], doomed: list[Element]) -> None:
        trapped = [
            each
            for each in elements
            if each in doomed or each.id in self.cornered or not (each.points or each.flying)
        ]
        if leaving := [each for each in elements if each not in trapped]:
            note = (
                "They count as in the clear until you set their terrain. "
                "One with no hex away from all enemies is eliminated"
            )
            field.step.say(f"{named(leaving)}: back one hex", note)
        for each in leaving:
            field.put(each, "clear")
        field.remove(trapped, "eliminated")

    def _vacate(self, field: Field, attackers: list[Element], last: Element) -> None:
        mobile = [each for each in attackers if each.points]
        field.update(vacated=last, advancing=tuple(each.id for each in mobile), room=STACK)
        rash = [each for each in mobile if each.has("impetuous", "fanatic")]
        if bound := [each for each in rash if each.stacks][:STACK] + [
            each for each in rash if not each.stacks
        ]:
            Advance(tuple(each.id for each in bound)).carry_out(field)
        if field.battle.advancing and field.battle.room:
            field.step.say(f"Up to {field.battle.room} {'more ' * bool(bound)}may advance into the hex")


class Advance(Order, frozen=True):
    elements: Ids

    def carry_out(self, field: Field) -> None:
        battle, chosen = field.battle, field.standing(self.elements)
        if battle.vacated is None or not set(self.elements) <= set(battle.advancing):
            raise Refusal("Only those who have just cleared a hex can advance into it.")
        if (room := battle.room - sum(each.stacks for each in chosen)) < 0:
            raise Refusal(f"The hex has room for {battle.room} more.")
        for each in chosen:
            field.put(each, battle.vacated.terrain, earthworks=battle.vacated.earthworks)
        field.update(room=room, advancing=tuple(key for key in battle.advancing if key not in self.elements))
        field.step.say(f"{named(chosen)}: advanced into the hex")
