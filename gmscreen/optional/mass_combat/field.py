"""The battlefield within one step: a working copy, and the losses that every phase can cause."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.options import require
from gmscreen.campaign.steps.pools import lose_hp
from gmscreen.optional.mass_combat.charts import TWO_DICE
from gmscreen.optional.mass_combat.records import BATTLE, ELEMENTS, Element, Fate, Force, battle_of
from gmscreen.optional.mass_combat.troops import troops_of
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Sheet
from gmscreen.rules.dice import Dice
from gmscreen.rules.effects import KnockOut, Lose
from gmscreen.rules.wording import fold, listed

DEFAULTS = {"Leadership": (5, ""), "Strategy": (6, "Tactics"), "Tactics": (6, "Strategy")}  # B204, B222, B224


def skill_of(sheet: Sheet, name: str) -> int:
    gap, other = DEFAULTS[name]
    own, related = sheet.skill(name), sheet.skill(other)
    return own.level if own else max(sheet.iq - gap, related.level - gap if related else 0, 0)


def named(elements: Iterable[Element]) -> str:
    return listed((each.name for each in elements), most=5)


class Field:
    def __init__(self, step: Step) -> None:
        require(step, "mass-combat")
        self.step, self.battle = step, battle_of(step)
        self._before = troops_of(step)
        self.elements = self._before.copy()
        self.forces = {each.name: each for each in self.battle.forces}
        self.wrecks: list[tuple[Element, str]] = []  # with the phase in which each was eliminated

    def save(self) -> None:
        for key in self.elements.touched:
            if element := self.elements.get(key):
                ELEMENTS.put(self.step, element, element.name)
            else:
                ELEMENTS.drop(self.step, self._before[key].name)
        BATTLE.put(self.step, replace(self.battle, forces=tuple(self.forces.values())))

    def __getitem__(self, key: int) -> Element:
        if key not in self.elements:
            raise Refusal("That element is no longer here.")
        return self.elements[key]

    def standing(self, ids: Ids) -> list[Element]:
        """Those of `ids`, who must all be in the battle."""
        for each in map(self.__getitem__, ids):
            if each.fate:
                raise Refusal(f"{each.name} is out of the battle: {each.fate}.")
            if self.battle.round and self.forces[each.force].late is not None:
                raise Refusal(f"{each.force} has not arrived.")
        return [self[key] for key in ids]

    def change(self, element: Element, **changes: Any) -> Element:
        self.elements[element.id] = replace(self[element.id], **changes)
        return self[element.id]

    def note(self, element: Element, deed: str) -> None:
        self.change(element, done=tuple(dict.fromkeys((*self[element.id].done, deed))))

    def order(self, force: str, **changes: Any) -> Force:
        self.forces[force] = replace(self.forces[force], **changes)
        return self.forces[force]

    def update(self, **changes: Any) -> None:
        self.battle = replace(self.battle, **changes)

    def force(self, name: str) -> Force:
        if not (
            found := next((each for each in self.forces.values() if fold(each.name) == fold(name)), None)
        ):
            raise Refusal(f"There is no force “{name}”.")
        return found

    def troops(self, force: str) -> list[Element]:
        return self.elements.having("any", force)

    def passengers(self, transport: Element) -> list[Element]:
        return self.elements.aboard(transport.id)

    def present(self) -> list[Force]:
        """Those that have arrived and have not lost."""
        return [
            each
            for each in self.forces.values()
            if each.late is None and self.elements.count("standing", each.name)
        ]

    def enemies(self, force: str) -> list[Force]:
        return [
            each for each in self.forces.values() if each.late is None and each.opposes(self.forces[force])
        ]

    def team(self, force: Force) -> list[Force]:
        """It and its allies, whether or not they have arrived."""
        return [each for each in self.forces.values() if not each.opposes(force)]

    def hostile(self, one: Element, other: Element) -> bool:
        return self.forces[one.force].opposes(self.forces[other.force])

    def lost(self, force: str) -> int:
        return self.elements.count("eliminated", force)

    def leading(self, element: Element) -> tuple[Combatant, Fraction] | None:
        """Its leader, and what that makes of its TS."""
        leader = self.step.combatants.get(element.leader)
        if leader is None or self.step.rules.fallen(leader) or element.has("hero"):
            return None
        tactics, leadership = (skill_of(leader.sheet, name) for name in ("Tactics", "Leadership"))
        if (commander := self.forces[element.force].commander) and commander.who == leader.id:
            tactics, leadership = (
                max(tactics, commander.strategy - DEFAULTS["Tactics"][0]),
                commander.leadership,
            )
        return leader, Fraction(tactics + leadership, 20)

    def daunted(self, element: Element) -> bool:
        led = any(who.side == "pc" for key in element.riders if (who := self.step.combatants.get(key)))
        steady = led or element.has("elite", "fanatic", "hero") or "rallied" in element.done
        return self.forces[element.force].demoralized and not steady

    # Changes of place.

    def put(self, element: Element, terrain: str, *, earthworks: bool = False) -> None:
        """In another hex, along with whatever it carries."""
        for each in (element, *self.passengers(element)):
            self.part(each)
            self.change(each, terrain=terrain, earthworks=earthworks)

    def part(self, element: Element) -> None:
        for other in filter(None, map(self.elements.get, self[element.id].beside)):
            self.change(other, beside=tuple(key for key in other.beside if key != element.id))
        self.change(element, beside=())

    def meet(self, these: list[Element], those: list[Element]) -> None:
        for near, far in ((these, those), (those, these)):
            for each in near:
                self.change(
                    each, beside=tuple(dict.fromkeys((*self[each.id].beside, *(other.id for other in far))))
                )

    def engage(self, these: list[Element], enemies: list[Element]) -> None:
        """As `meet`, for those whom the GM says are side by side."""
        if not all(self.hostile(one, other) for one in these for other in enemies):
            raise Refusal("Only being beside an enemy matters.")
        self.meet(these, enemies)

    def remove(self, elements: list[Element], fate: Fate) -> None:
        """They leave the battle, with their passengers."""
        leaving = list({each.id: each for one in elements for each in (one, *self.passengers(one))}.values())
        if not leaving:
            return
        self.step.say(f"{named(leaving)}: {fate}")
        for each in leaving:
            self.part(each)
            self.change(each, fate=fate, pinned=False, aloft=False)
            if (
                (commander := self.forces[each.force].commander)
                and commander.post == each.id
                and self.battle.round
            ):
                self.order(each.force, commander=None, cp=0)
                self.step.say(f"{each.force} has lost its commander, and can appoint another")
        self.wrecks += [(each, self.battle.phase) for each in leaving if fate == "eliminated"]

    def hurt_riders(self, element: Element, phase: str) -> None:
        step, cause = self.step, Cause(f"{element.name} eliminated")
        for who in (key for key in element.riders if key in step.combatants and not step[key].has("dead")):
            if element.has("hero"):
                step.call_for(HeroFalls(subject=who, cause=cause))
            else:
                step.apply(
                    who,
                    (Lose("hp", "4d-4" if phase == "close-combat" else "6d-6", least=0),),
                    cause,
                )

    def take_stock(self, before: list[Force]) -> None:
        """Demoralization, defeat and victory."""
        for force in self.present():
            lost, enemies = self.lost(force.name), self.enemies(force.name)
            worst = 2 * lost > self.elements.count("any", force.name) and lost > sum(
                self.lost(each.name) for each in enemies
            )
            if worst and not force.demoralized and not all(each.demoralized for each in enemies):
                self.order(force.name, demoralized=True)
                self.step.say(
                    f"{force.name} is demoralized",
                    (
                        "Elements must fall back and cannot attack, unless Elite, "
                        "Fanatic, Hero, with a PC, or rallied (PY29)"
                    ),
                )
        left = self.present()
        beaten = [
            each.name for each in before if each.late is None and each.name not in {one.name for one in left}
        ]
        if beaten:
            waiting = [each for each in self.forces.values() if each.late is not None]
            won = left and not any(one.opposes(other) for one in left for other in (*left, *waiting))
            victors = f", and the field is held by {listed(each.name for each in left)}" * bool(won)
            self.step.say(f"No element of {listed(beaten)} is left{victors}", heading=True)


class Order(Command, frozen=True):
    """A command on the battlefield."""

    def apply(self, step: Step) -> None:
        field = Field(step)
        before = field.present() if field.battle.round else []
        self.carry_out(field)
        for wreck in field.wrecks:  # last, so that typed dice go to the attacks first
            field.hurt_riders(*wreck)
        if before and field.battle.round:
            field.take_stock([each for each in before if each.name in field.forces])
        field.save()

    def carry_out(self, field: Field) -> None:
        raise NotImplementedError


class HeroFalls(Owed, frozen=True, tag="mass-combat:hero"):
    @property
    def kind(self) -> str:
        return "HP below zero"

    @property
    def dice(self) -> Dice:
        return TWO_DICE

    def resolve(self, step: Step, faces: int) -> None:
        if (loss := step.rules.statistics(step[self.subject]).hp + faces) > 0:
            lose_hp(step, self.subject, loss)
        step.apply(self.subject, (KnockOut(),), self.cause)
