"""Troop Strength as terrain, light, class and leadership change it."""

from collections import Counter
from fractions import Fraction

from gmscreen.optional.mass_combat.field import Field
from gmscreen.optional.mass_combat.records import Element
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.wording import figure

HALF, TENTH = Fraction(1, 2), Fraction(1, 10)
Factors = dict[str, Fraction | int]  # by the reason; 1 where it does not hold


class Strength(Record, frozen=True):
    total: Fraction
    working: str


def strength(field: Field, elements: list[tuple[Element, Factors]]) -> Strength:
    total, terms = Fraction(0), Counter[str]()
    for element, factors in elements:
        value, term = Fraction(str(element.ts)), figure(element.ts)
        for reason, factor in (factors | _leading(field, element)).items():
            if factor != 1:
                value, term = value * factor, f"{term} × {figure(factor)} {reason}"
        total += value
        terms[term] += 1
    return Strength(total, " + ".join(f"{count} of " * (count > 1) + term for term, count in terms.items()))


def _leading(field: Field, element: Element) -> Factors:
    led = field.leading(element)
    return {f"for {led[0].name}": led[1]} if led else {}


def _when(holds: object, factor: Fraction | int) -> Fraction | int:
    return factor if holds else 1


def usable(shooter: Element, target: Element, hexes: int | None) -> dict[str, Fraction | int]:
    """The share of its TS that each of its classes can bring to bear."""
    if not shooter.weapons:
        raise Refusal(f"{shooter.name} has no class that fires.")
    if target.flying and target.wings == "fast-air" and not shooter.has("anti-air"):
        raise Refusal("Only an anti-air element can fire at Fast Air (PY25).")
    shares: dict[str, Fraction | int] = {
        "fire": 1,
        "anti-armor": _when(not target.has("armor"), TENTH),
        "anti-air": int(target.flying),
        "artillery": int(hexes is None or hexes >= 3),
        "air": HALF,
    }
    if not (found := {each: shares[each] for each in shooter.weapons if shares[each]}):
        why = "nothing nearer than 3 hexes" if shooter.has("artillery") else "only at aircraft"
        raise Refusal(f"{shooter.name} fires {why} (PY25).")
    return found


def firing(shooter: Element, target: Element, hexes: int | None, *, night: bool) -> Factors:
    shares = usable(shooter, target, hexes)
    best = max(shares, key=shares.__getitem__)
    dazzled = not shooter.has("night", "nocturnal") if night else shooter.has("nocturnal")
    return {
        f"as {best}": shares[best],
        "by night" if night else "by day": _when(dazzled, HALF),
        f"into {target.terrain}": _when(target.terrain in ("woods", "built-up") and not target.flying, HALF),
    }


def under_fire(target: Element) -> Factors:
    return {
        "built-up": _when(
            target.terrain == "built-up" and target.mobility == "foot" and not target.flying, 2
        ),
        "earthworks": _when(target.earthworks and target.digs_in, 2),
        "support": _when(target.support and not target.flying, HALF),
    }


def assaulting(attacker: Element, terrain: str, *, stream: bool) -> Factors:
    mobility = "" if attacker.flying else attacker.mobility
    uphill = terrain == "high-ground" and attacker.terrain != terrain
    return {
        f"into {terrain}": _when(
            mobility in ("mounted", "motorized", "mechanized") and terrain in ("built-up", "swamp"), HALF
        ),
        "uphill" if uphill else "over a stream": _when(
            mobility in ("foot", "mounted") and (uphill or stream), HALF
        ),
    }


def holding(defender: Element, *, earthworks: bool) -> Factors:
    return {
        defender.terrain: _when(
            defender.mobility == "foot", {"woods": 2, "built-up": 3}.get(defender.terrain, 1)
        ),
        "earthworks": _when(earthworks and defender.digs_in, 2),
        "support": _when(defender.support, TENTH),
    }
