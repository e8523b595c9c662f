"""The roster: elements, forces, who rides with whom, and where each one stands."""

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import Ids
from gmscreen.optional.mass_combat.field import Field, Order, named
from gmscreen.optional.mass_combat.listing import statistics, whereabouts
from gmscreen.optional.mass_combat.records import DIGGABLE, MOST_ELEMENTS, MOST_FORCES, Element, Force
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.wording import counted, figure, fold, listed

LARGEST = 10**9
STATISTICS = (
    "ts",
    "tl",
    "mobility",
    "wings",
    "wt",
    "support",
    "classes",
    "features",
    "transport",
    "base_ts",
    "cost",
)


def checked(element: Element) -> Element:
    within("TS", element.ts, 0, LARGEST)
    within("TL", element.tl, 0, 12)
    for label, value in (
        ("WT", element.wt),
        ("Transport", element.transport),
        ("The base TS", element.base_ts or 0),
    ):
        within(label, value, 0, LARGEST)
    within("The cost", element.cost, 0, LARGEST**2)
    by_weight = [each for each in element.weapons if each != "artillery" or element.tl < 5]
    if by_weight and not element.wt and element.mobility not in ("foot", "mounted"):
        raise Refusal(f"{element.name} needs a WT, since its range follows from that.")
    return replace(
        element,
        name=names.tidy(element.name, "An element’s name"),
        force=names.tidy(element.force, "A force’s name"),
    )


class Muster(Order, frozen=True):
    """Each with its number. With `revise`, an element of that name is changed instead."""

    elements: tuple[tuple[Element, int], ...]
    revise: bool = False

    def carry_out(self, field: Field) -> None:
        within(
            "The number of elements",
            len(field.elements) + sum(count for _, count in self.elements),
            0,
            MOST_ELEMENTS + self.revise,
        )
        taken, added = {fold(each.name): each for each in field.elements.values()}, []
        for given, count in self.elements:
            within("The number of elements", count, 1, MOST_ELEMENTS)
            element = checked(given)
            element = replace(element, force=self._force(field, element.force))
            if self.revise and (old := taken.get(fold(element.name))):
                added.append(
                    field.change(
                        old, force=element.force, **{name: getattr(element, name) for name in STATISTICS}
                    )
                )
                continue
            for name in names.numbered(element.name, count, (*taken, *field.forces)):
                new = taken[fold(name)] = replace(element, name=name, id=field.step.serial())
                field.elements[new.id] = new
                added.append(new)
        if clash := [name for name in field.forces if fold(name) in taken]:
            raise Refusal(f"{clash[0]} cannot be both a force and an element.")
        _drop_empty_forces(field)
        forces = listed(dict.fromkeys(each.force for each in added))
        one_kind = len(self.elements) == 1
        field.step.say(
            f"{forces}: {named(added) if one_kind else counted(len(added), 'element')}",
            statistics(added[0]) * one_kind,
        )
        field.step.report(elements=[each.name for each in added])

    def _force(self, field: Field, name: str) -> str:
        name = next((each for each in field.forces if fold(each) == fold(name)), name)
        field.forces.setdefault(name, Force(name))
        within("The number of forces", len(field.forces), 1, MOST_FORCES)
        return name


def _drop_empty_forces(field: Field) -> None:
    manned = {name for name in field.forces if field.elements.count("any", name)}
    if field.battle.round and field.battle.turn not in manned:
        raise Refusal(f"It is {field.battle.turn}’s turn, so it must keep an element. End the battle first.")
    field.forces = {name: each for name, each in field.forces.items() if name in manned}
    for force in field.forces.values():
        post = force.commander and field.elements.get(force.commander.post)
        if force.commander and not (post and post.force == force.name):
            field.order(force.name, commander=None, cp=0)


def strike_off(field: Field, elements: list[Element]) -> None:
    for each in elements:
        field.part(each)
        for passenger in field.passengers(each):
            field.change(passenger, aboard=0)
    for each in elements:
        del field.elements[each.id]
    field.update(chain=(), advancing=(), vacated=None)
    _drop_empty_forces(field)


class Disband(Order, frozen=True):
    elements: Ids

    def carry_out(self, field: Field) -> None:
        gone = [field[key] for key in self.elements]
        field.step.say(f"Struck from the roster: {named(gone)}")
        strike_off(field, gone)


class Align(Order, frozen=True):
    name: str
    ally: str = ""
    alone: bool = False
    divided: bool = False
    late: int | None = None
    now: bool = False

    def carry_out(self, field: Field) -> None:
        force = field.force(self.name)
        if self.ally or self.alone:
            friends = [each for each in field.team(force) if each.name != force.name]
            for each in friends:
                field.order(each.name, team=friends[0].name)
            ally = field.force(self.ally) if self.ally else None
            if ally and ally.name == force.name:
                raise Refusal(f"{force.name} cannot be its own ally.")
            force = field.order(
                force.name, team=ally.team or ally.name if ally else "", divided=self.divided and bool(ally)
            )
        if self.late is not None:
            within("The round", self.late, field.battle.round + 1 if self.late else 0, 1000)
            if force.name == field.battle.turn:
                raise Refusal(f"{force.name} is on the field already.")
            force = field.order(force.name, late=self.late)
        if self.now and force.late is not None:
            force = arrive(field, force)
        allies = [each.name for each in field.team(force) if each.name != force.name]
        bond = (
            f"{'one army with' if force.divided else 'allied with'} {listed(allies)}"
            if allies
            else "on its own"
        )
        coming = (
            ""
            if force.late is None
            else f", arriving {f'in round {force.late}' if force.late else 'when the dice say'}"
        )
        field.step.say(f"{force.name}: {bond}{coming}")


def arrive(field: Field, force: Force) -> Force:
    """It takes its turns last."""
    field.forces[force.name] = replace(field.forces.pop(force.name), late=None)
    if field.battle.round:
        field.step.say(
            f"{force.name} arrives",
            "All but its artillery and aircraft enter from one edge in its first turn (PY35)",
        )
    return field.forces[force.name]


class Attach(Order, frozen=True):
    """With no element, they leave the battle. A PC leads unless told."""

    who: Ids
    element: int = 0
    leads: bool | None = None

    def carry_out(self, field: Field) -> None:
        for who in self.who:
            for each in field.elements.values():
                if who in each.riders:
                    field.change(
                        each,
                        riders=tuple(key for key in each.riders if key != who),
                        leader=each.leader * (each.leader != who),
                    )
            if not self.element:
                field.step.say("is with no element", about=who)
                continue
            (element,) = field.standing((self.element,))
            vacant = element.leader not in field.step.combatants
            leads = (
                field.step[who].side == "pc" and vacant if self.leads is None else self.leads
            ) and not element.has("hero")
            field.change(element, riders=(*element.riders, who), leader=who if leads else element.leader)
            led = field.leading(field[element.id]) if leads else None
            text = f"leads {element.name}, at TS × {figure(led[1])}" if led else f"is with {element.name}"
            field.step.say(text, "(Tactics + Leadership)/20 (PY29)" * bool(led), about=who)
            if (commander := field.forces[element.force].commander) and commander.who == who:
                field.order(element.force, commander=replace(commander, post=element.id))


class Deploy(Order, frozen=True):
    """What the map shows, set by hand."""

    elements: Ids
    terrain: str = ""
    earthworks: bool = False
    off_map: int | None = None
    beside: Ids = ()
    state: str = ""

    def carry_out(self, field: Field) -> None:
        chosen = [field[key] for key in self.elements]
        if self.state in ("eliminated", "fled"):
            field.remove(field.standing(self.elements), "fled" if self.state == "fled" else "eliminated")
            return
        for each in chosen:
            if self.state == "apart":
                field.part(each)
            elif self.state:
                field.change(
                    each, pinned=self.state == "pinned", fate="", aboard=each.aboard * (not each.fate)
                )
            self._place(field, each)
        if self.beside:
            field.engage(field.standing(self.elements), field.standing(self.beside))
        field.step.say(
            f"{named(chosen)}: {whereabouts(field[chosen[0].id], field.elements) or 'in the clear'}"
        )

    def _place(self, field: Field, element: Element) -> None:
        terrain = self.terrain or element.terrain
        if self.earthworks and terrain not in DIGGABLE:
            raise Refusal(f"Earthworks cannot be dug in {terrain} terrain (PY25).")
        if self.off_map is not None:
            if not element.has("artillery") or element.tl < 6 or field.forces[element.force].ambushed:
                raise Refusal("Only TL6+ artillery stands off the map, and not when ambushed (PY25).")
            within(f"{element.name}’s distance off the map", self.off_map, 0, element.reach // 2)
            field.part(element)
            field.change(element, off_map=self.off_map)
        for each in (element, *field.passengers(element)) if self.terrain or self.earthworks else ():
            field.change(
                each,
                terrain=terrain,
                earthworks=self.earthworks,
                off_map=self.off_map,
                aloft=each.aloft and not each.mobility,
            )
