"""Climbing (W195), falling objects, flame, illness (W204) and weather (W205)."""

from fractions import Fraction

from gmscreen.rules.base import Record
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.effects import Lose, Mark, Recovery, Span
from gmscreen.rules.success import Modifier
from gmscreen.rules.wounds import Blow


class Climb(Record, frozen=True):
    label: str
    modifier: int | None  # None needs no roll
    short: Fraction  # feet a second; a rung is taken for a foot
    long: Fraction


CLIMBS = {
    "ladder": Climb("Up a ladder", None, Fraction(3), Fraction(1)),
    "ladder-down": Climb("Down a ladder", None, Fraction(2), Fraction(1)),
    "tree": Climb("A tree", 5, Fraction(1), Fraction(1, 3)),
    "mountain": Climb("A mountain or cliff", 0, Fraction(1, 2), Fraction(10, 60)),
    "wall": Climb("A sheer stone wall", -3, Fraction(1, 5), Fraction(4, 60)),
    "building": Climb("A modern building", -3, Fraction(1, 10), Fraction(2, 60)),
    "rope": Climb("Up a rope", -2, Fraction(1), Fraction(20, 60)),
    "rope-down": Climb("Down a rope", -1, Fraction(2), Fraction(30, 60)),
    "rappel": Climb("Down a rope, with gear", -1, Fraction(12), Fraction(12)),
}
SHORT_CLIMB = 60  # seconds
CLIMBING_ROLL = 300
FLAMES = {"walking": Dice(1, -3), "standing": Dice(1, -1)}
FLAMEPROOF = 3  # turns for each point of DR
TERMINAL_DROP = 200
# The modifier to HT, and what was done.
CONTACTS = {
    "avoided": (4, "Kept away from the sick"),
    "entered": (3, "Entered a victim’s home or shop"),
    "spoke": (2, "Talked with a victim up close"),
    "touched": (1, "Touched a victim briefly"),
    "belongings": (0, "Used a victim’s clothes or bedding"),
    "cooked": (0, "Ate its cooked flesh"),
    "raw": (-1, "Ate its raw flesh"),
    "prolonged": (-2, "Long contact with the living sick"),
    "intimate": (-3, "Intimate contact"),
    "dirt": (3, "Dirt in a wound"),
    "foul-dirt": (0, "Dirt in a wound, in a foul region"),
    "spike": (1, "A dung-smeared spike"),
    "foul-spike": (-2, "A dung-smeared spike, in a foul region"),
}
HOT, SCORCHING, FREEZING = 80, 90, 32  # °F


def falling_object(pounds: Fraction, yards: Fraction, *, soft: bool) -> tuple[Blow, str]:
    """Each is rounded to tens. One too small to round up still counts as 10, and 2 or less halves the
    damage."""
    measures = (pounds, min(yards, Fraction(TERMINAL_DROP)))
    weight, height = (max(int(each / 10 + Fraction(1, 2)), 1) for each in measures)
    share, count = 2 ** (sum(each <= 2 for each in measures) + soft), weight * height
    dice = Dice(count) if count <= 100 else Dice(height, multiplier=weight)
    working = f"{weight} tens of pounds × {height} tens of yards" + f", ÷ {share}" * (share > 1)
    return Blow(Damage(dice), divided=share), working


def weather(fahrenheit: int, clothing: int) -> Mark | None:
    """None where it is mild."""
    if FREEZING <= fahrenheit <= HOT:
        return None
    kind, beyond = ("heat", fahrenheit - SCORCHING) if fahrenheit > HOT else ("cold", -fahrenheit)
    modifiers = (Modifier(-(max(beyond, 0) // 5), f"at {fahrenheit}°F"), Modifier(clothing, "clothing"))
    toll = (Lose("fp", "1", how="exposure"),)
    roll = Recovery("ht", kind, Span("30", "min"), modifiers=modifiers, failure=toll, streak=0)
    return Mark(f"in the {kind}", f"{fahrenheit}°F".replace("-", "−"), recovery=roll)
