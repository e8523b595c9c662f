"""Flying in, marching, and riding (PY26-27)."""

from math import ceil

from gmscreen.campaign.records import Ids
from gmscreen.optional.mass_combat.charts import charts
from gmscreen.optional.mass_combat.command import spend
from gmscreen.optional.mass_combat.field import Field, Order, named
from gmscreen.optional.mass_combat.records import Element
from gmscreen.optional.mass_combat.sequence import OVERRULE, act
from gmscreen.rules.base import Refusal
from gmscreen.rules.wording import figure

AT_HOME = {"high-ground": ("mountain",), "woods": ("woodlands", "jungle"), "swamp": ("swampland",)}
Path = tuple[str, ...]  # each hex entered; a "stream" is crossed on the way into the next


def costs(mobility: str, features: tuple[str, ...], path: Path) -> list[float]:
    if mobility not in charts().mobilities:
        raise Refusal("It does not move over land.")
    table, hovers, paid = charts().mobilities[mobility].costs, "hovercraft" in features, []
    if path[-1:] == ("stream",):
        raise Refusal("A stream lies between hexes. Name the hex beyond it.")
    for before, entered in zip(("", *path), path, strict=False):
        if entered == "stream":
            continue
        if entered == "water" and not hovers:
            raise Refusal("Only a hovercraft enters water. A bridge is a road.")
        easy = set(features) & set(AT_HOME.get(entered, ())) or (hovers and entered == "swamp")
        ground = "clear" if easy else "road" if entered == "water" else entered
        cost = table[ground] + (hovers and ground in ("high-ground", "woods"))
        cost += before == "stream" and not hovers and entered != "road"
        paid.append(min(cost, 2) if mobility == "foot" and not hovers else cost)
    return paid


def _left_after(element: Element, paid: list[float]) -> float:
    """With two moves in hand, no hex is paid for partly out of each."""
    left = element.points - element.spent
    for cost in paid:
        if 0 < left - element.points < cost:
            left = element.points
        left -= cost
    return left


def _free_to_move(field: Field, element: Element) -> None:
    reasons = {
        "is confused on its first turn": field.forces[element.force].confused,
        "is aboard a transport": element.aboard,
        "is not on the map": not element.on_map,
        "has had to stop beside an enemy": "halted" in element.done,
        "will not leave an enemy, being Impetuous or Fanatic": element.beside
        and element.has("impetuous", "fanatic"),
    }
    if reason := next((reason for reason, holds in reasons.items() if holds), ""):
        raise Refusal(f"{element.name} {reason}. {OVERRULE}")


def _setting_up(field: Field) -> bool:
    battle = field.battle
    return not battle.round or (battle.round, battle.turn, battle.phase) == (
        1,
        next(iter(field.forces)),
        "air",
    )


class Sortie(Order, frozen=True):
    elements: Ids
    force: bool = False

    def carry_out(self, field: Field) -> None:
        chosen = act(field, self.elements, "air", force=self.force)
        for each in chosen:
            if not each.wings:
                raise Refusal(f"{each.name} does not fly.")
            if field.forces[each.force].confused and not self.force:
                raise Refusal(f"{each.force} is confused on its first turn. {OVERRULE}")
            field.put(each, "clear")
            field.change(each, aloft=True, off_map=None)
        field.step.say(f"{named(chosen)}: aloft, anywhere over the map")


class March(Order, frozen=True):
    elements: Ids
    path: Path
    ending: str = ""  # what lies under the last hex of a road
    beside: Ids = ()
    leaves: bool = False  # the map
    second: bool = False  # a move that the commander pays for
    far: bool = False
    force: bool = False

    def carry_out(self, field: Field) -> None:
        chosen, enemies = act(field, self.elements, "movement", force=self.force), field.standing(self.beside)
        if not self.path and not self.leaves:
            raise Refusal("Name the hexes that it enters, as in: clear x2 woods")
        path = self.path or ("clear",)
        terrain = self.ending or ("clear" if path[-1] == "road" else path[-1])
        for each in chosen:
            each = self._ready(field, each, enemies)
            paid = costs("" if each.flying else each.mobility, each.features, path)
            left = _left_after(each, paid)
            if left < 0 and not self.force:
                raise Refusal(
                    f"That costs {figure(sum(paid))} MP, and {each.name} "
                    f"has {figure(each.points - each.spent)}. {OVERRULE}"
                )
            field.put(each, terrain)
            field.change(each, spent=each.points - max(left, 0.0))
            field.note(each, "moved")
            if enemies:
                field.note(each, "halted")
            homeward = ", and must head for home" * field.daunted(each)
            field.step.say(
                f"{each.name} moves into {terrain}, with {figure(max(left, 0))} MP left{homeward}",
                " + ".join(map(figure, paid)) + " MP",
            )
            field.step.report(cost=sum(paid), left=left)
        field.engage(chosen, enemies)
        field.remove(chosen * self.leaves, "fled")

    def _ready(self, field: Field, element: Element, enemies: list[Element]) -> Element:
        if not self.force:
            _free_to_move(field, element)
            if enemies and field.daunted(element):
                raise Refusal(
                    f"{element.name} is demoralized, and will not go near an enemy unless it is rallied."
                )
        if not self.second:
            return element
        if "hurried" in element.done or "dismounted" in element.done:
            raise Refusal(f"{element.name} cannot take another move this turn.")
        spend(field, element.force, far=self.far)
        field.note(element, "hurried")
        field.change(element, spent=element.spent - element.points)
        return field[element.id]


class Board(Order, frozen=True):
    """It is free until the battle's first phase is over."""

    elements: Ids
    transport: int
    force: bool = False

    def carry_out(self, field: Field) -> None:
        ids, fighting = (self.transport, *self.elements), not _setting_up(field)
        transport, *chosen = (
            act(field, ids, "movement", force=self.force) if fighting else field.standing(ids)
        )
        for each in chosen:
            if (
                each.id == transport.id
                or each.aboard
                or transport.aboard
                or field.passengers(each)
                or each.force != transport.force
            ):
                raise Refusal(f"{each.name} cannot board {transport.name}.")
            if not each.wt:
                raise Refusal(f"{each.name} has no WT to be carried by.")
        load = sum(each.wt for each in (*chosen, *field.passengers(transport)))
        if load > transport.transport:
            raise Refusal(f"{transport.name} carries WT {figure(transport.transport)}, not {figure(load)}.")
        for each in (transport, *chosen) if fighting and not self.force else ():
            _free_to_move(field, each)
            if {"moved", "dismounted"} & set(each.done):
                raise Refusal(f"{each.name} has moved already. {OVERRULE}")
        for each in chosen:
            field.put(each, transport.terrain, earthworks=transport.earthworks)
            field.change(each, aboard=transport.id, spent=float(each.points * fighting))
        field.change(transport, spent=max(transport.spent, float(ceil(transport.points / 2) * fighting)))
        field.step.say(
            f"{named(chosen)}: aboard {transport.name}", f"WT {figure(load)} of {figure(transport.transport)}"
        )


class Dismount(Order, frozen=True):
    elements: Ids
    force: bool = False

    def carry_out(self, field: Field) -> None:
        fighting = not _setting_up(field)
        chosen = (
            act(field, self.elements, "movement", force=self.force)
            if fighting
            else field.standing(self.elements)
        )
        if afoot := [each for each in chosen if not each.aboard]:
            raise Refusal(f"{named(afoot)} is aboard nothing.")
        for transport in (
            (field[key] for key in dict.fromkeys(each.aboard for each in chosen)) if fighting else ()
        ):
            if not transport.on_map:
                raise Refusal(f"{transport.name} is not on the map.")
            if transport.points and transport.spent + 1 > transport.points and not self.force:
                raise Refusal(f"That costs 1 MP, which {transport.name} has not got left. {OVERRULE}")
            field.change(transport, spent=min(transport.spent + 1, float(transport.points)))
        for each in chosen:
            field.meet([each], [field[key] for key in field[each.aboard].beside])
            field.change(
                each,
                aboard=0,
                spent=float(each.points * fighting),
                done=(*each.done, "dismounted") * fighting,
            )
        field.step.say(f"{named(chosen)}: dismounted")
