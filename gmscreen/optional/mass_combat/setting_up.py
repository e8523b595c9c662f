"""Before the battle, and after it."""

from collections.abc import Iterator
from math import ceil

from gmscreen.optional.mass_combat.command import most_cp
from gmscreen.optional.mass_combat.field import Field, Order, named
from gmscreen.optional.mass_combat.listing import moment
from gmscreen.optional.mass_combat.muster import strike_off
from gmscreen.optional.mass_combat.records import Battle, Element, Force
from gmscreen.optional.mass_combat.sequence import begin_turn
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.dice import ONE_DIE
from gmscreen.rules.wording import counted, figure, listed

LOOT = 5  # one part in so many of what was eliminated


def earthworks(troops: list[Element]) -> int:
    diggers = (
        each
        for each in troops
        if each.digs_in and (each.has("engineering") or not each.has("impetuous", "fanatic"))
    )
    return ceil(len(list(diggers)) / 4) + sum(each.has("engineering") for each in troops)


class Begin(Order, frozen=True):
    """The Reconnaissance Contest has been rolled, and this is what came of it."""

    kind: str = "pitched"
    hexes: int = 20  # the map's shortest side
    initiative: str = ""
    ambushed: str = ""
    surprised: str = ""
    encamped: str = ""
    first: str = ""  # to set up, where a roll must decide it
    light: str = ""

    def carry_out(self, field: Field) -> None:
        if field.battle.round:
            raise Refusal("A battle is under way. End it first.")
        within("The map’s shortest side", self.hexes, 4, 1000)
        present = field.present()
        if not any(one.opposes(other) for one in present for other in field.forces.values()):
            raise Refusal("A battle needs the elements of two forces that are not allies.")
        ambushed, surprised = self._team(field, self.ambushed), self._team(field, self.surprised)
        ahead = self._team(field, self.initiative) or [
            each.name for each in present if ambushed and each.name not in ambushed
        ]
        if set(ahead) & set(ambushed):
            raise Refusal("The side that is ambushed cannot have the initiative.")
        setup = self._setup_order(field, ahead)
        order = sorted(
            field.forces, key=lambda name: (name not in setup, name not in ahead, (*setup, name).index(name))
        )
        field.forces = {name: field.forces[name] for name in order}
        field.battle = Battle(round=1, night=self._night(field))
        for name, force in field.forces.items():
            field.order(
                name,
                cp=most_cp(field, force),
                ambushed=name in ambushed,
                confused=name in ambushed + surprised,
            )
        begin_turn(field, order[0])
        for name in setup:
            field.step.say(
                f"{name} sets up {'; '.join(self._terms(field, field.forces[name], ahead, ambushed))}"
            )
        field.step.say(moment(field.battle))
        field.step.report(
            order=[name for name in order if name in setup], setup=setup, night=field.battle.night
        )

    def _team(self, field: Field, name: str) -> list[str]:
        return [each.name for each in field.team(field.force(name))] if name else []

    def _setup_order(self, field: Field, ahead: list[str]) -> list[str]:
        """Allies go one after another. Where nothing else decides, lots do."""
        first = field.force(self.first).name if self.first else ""
        drawn = sorted(field.present(), key=lambda each: (each.name != first, field.step.roller.lot()))
        places = {
            each.name: next(at for at, other in enumerate(drawn) if not other.opposes(each)) for each in drawn
        }
        return sorted(places, key=lambda name: (name in ahead, places[name]))

    def _night(self, field: Field) -> bool:
        light, working = self.light, ""
        if not light:
            modern = any(each.tl >= 7 for each in field.elements.values())
            roll = field.step.roller.throw(ONE_DIE, "Light", f"Night on {5 - modern} or more")
            light, working = (
                "night" if roll + modern >= 5 else "day",
                f"{roll}{' + 1 for TL7+' * modern}; 5 or more is night (PY24)",
            )
        field.step.say(
            f"{'An encounter' if self.kind == 'encounter' else 'A pitched battle'} begins, by {light}",
            working,
            heading=True,
        )
        return light == "night"

    def _terms(self, field: Field, force: Force, ahead: list[str], ambushed: list[str]) -> Iterator[str]:
        quarter, pitched = ceil(self.hexes / 4), self.kind == "pitched"
        if not ambushed:
            yield f"within {quarter if pitched else ceil(self.hexes / 10)} hexes of its home edge"
        elif force.ambushed:
            yield (
                f"within {quarter} hexes of the center"
                if pitched
                else f"{quarter} to {ceil(self.hexes / 2)} hexes from its home edge"
            )
        else:
            yield (
                f"at least {quarter} hexes from all enemies"
                if pitched
                else f"within {quarter} hexes of any edge but the enemy’s"
            )
        entitled = (
            (not ahead or force.name in ahead) if pitched else force.name in self._team(field, self.encamped)
        )
        if entitled and (works := earthworks(field.troops(force.name))):
            yield f"it may have {counted(works, 'earthwork')}"
        if force.confused:
            yield "it is confused for its first turn"
        if force.ambushed and (
            guns := [each for each in field.troops(force.name) if each.off_map is not None]
        ):
            yield f"{named(guns)} must be on the map"
            for each in guns:
                field.change(each, off_map=None)


class End(Order, frozen=True):
    """The eliminated are struck off, and the rest are ready for another day."""

    def carry_out(self, field: Field) -> None:
        if not field.battle.round:
            raise Refusal("No battle is under way.")
        step, holding = field.step, field.present()
        won = holding and not any(one.opposes(other) for one in holding for other in holding)
        victors = [each.name for each in holding] if won else []
        step.say(
            f"The battle ends in round {field.battle.round}" + f", won by {listed(victors)}" * bool(won),
            heading=True,
        )
        for name in field.forces:
            troops, lost = field.troops(name), field.lost(name)
            fled = sum(each.fate == "fled" for each in troops)
            step.say(
                f"{name} loses {lost} of {counted(len(troops), 'element')}"
                + ", and its logistic force" * (lost == len(troops))
                + f"; {fled} that fled can fight again" * bool(fled)
            )
        wrecks = [each for each in field.elements.values() if each.fate == "eliminated"]
        if loot := sum(each.cost for each in wrecks) / LOOT:
            step.say(
                f"The field yields ${figure(loot)} in loot",
                "A fifth of what the eliminated cost to raise (PY29)",
            )
        step.report(victors=victors, loot=loot)
        field.battle = Battle()
        strike_off(field, wrecks)
        for each in field.elements.values():
            field.change(
                each,
                terrain="clear",
                earthworks=False,
                off_map=None,
                aloft=False,
                aboard=0,
                beside=(),
                pinned=False,
                fate="",
                spent=0.0,
                done=(),
            )
        for name, force in field.forces.items():
            field.forces[name] = Force(
                name, force.team, force.divided, commander=force.commander, cp=most_cp(field, force)
            )
