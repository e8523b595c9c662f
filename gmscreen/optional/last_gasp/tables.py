"""The Last Gasp in the reference, from the formulas that the rules use."""

from collections.abc import Iterator
from fractions import Fraction

from gmscreen.optional.last_gasp import formulas
from gmscreen.optional.last_gasp.action_points import costs
from gmscreen.reference.topics import Topic
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.tables import Cells
from gmscreen.rules.time import HOUR
from gmscreen.rules.wording import capital, figure, number, signed

STARTING = range(8, 21)


def _topic(name: str, title: str, page: int, headings: Cells, rows: tuple[Cells, ...], note: str) -> Topic:
    return Topic(name, title, "The Last Gasp", f"{formulas.PAGE}{page}", headings, rows, note, "fatigue")


def _threshold(steps: int, full: int) -> str:
    return number(
        full - next(lost for lost in range(2 * full + 1) if formulas.impairment(lost, full) >= steps)
    )


def _hours(depth: str, full: int) -> str:
    points = formulas.points_of(full)
    before = sum(list(points.values())[: list(points).index(depth)])
    seconds = formulas.time_to_recover(before + points[depth], full) - formulas.time_to_recover(before, full)
    return figure(Fraction(seconds, HOUR * points[depth]))


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield _topic(
        "fp-thresholds",
        "FP penalty thresholds",
        5,
        ("FP", *(signed(-steps) for steps in range(1, 11))),
        tuple((str(full), *(_threshold(steps, full) for steps in range(1, 11))) for full in STARTING),
        "The FP left at which each penalty to DX, IQ and HT begins. Each point is also −10% ST.",
    )
    yield _topic(
        "training-bonus",
        "Training bonus",
        5,
        ("Relative skill", "Bonus"),
        tuple(
            (f"{signed(least)} or more", signed(formulas.training_bonus(least)))
            for least in formulas.TRAINING
        ),
        "For the skill in use. It adds to Will+3 to keep going, with +5 for survival; and to HT+5 against "
        "injury, which is HT+1 without slow recovery.",
    )
    yield _topic(
        "recovery-rates",
        "FP recovery rates",
        6,
        ("FP", *map(capital, formulas.DEPTHS)),
        tuple((str(full), *(_hours(depth, full) for depth in formulas.DEPTHS)) for full in STARTING),
        "Hours for each FP, by starting FP. Mild fatigue is down to half, severe down to 0, and deep below "
        "that. The mildest comes back first. Rest allows a fifth of Move; spending FP loses the interval.",
    )
    pain = "; ".join(f"{name.removesuffix(' pain')} {cost}" for name, cost in list(costs.PAIN.items())[:5])
    rows = (
        ("Melee attack, feint, grappling move or defense", "1", "A critical success is free."),
        ("All-Out or Committed Attack in melee", "2", ""),
        ("Ranged attack, Aim, Concentrate, drawing a weapon", "0", ""),
        ("Losing to a feint", "1", ""),
        *((label, str(cost), "") for label, cost in costs.EVENTS.values()),
        ("Step or retreat", "0", "Each one after the turn’s first is 1."),
        ("Move", "1", "For each tenth of Move past the step, or past last turn’s speed."),
        ("Acceleration, in place of that", "1", "For each fifth of Move gained, or third lost."),
        ("Sprinting", "1", "Each turn."),
        ("Facing", "1", "For each side of a hex after the first."),
        (
            "Posture",
            "1",
            "For each level up: lying, sitting, kneeling, standing. Down is half, rounded down.",
        ),
        ("Injury", "1", "For each HP, less the margin of a HT roll at the shock penalty."),
        ("Pain", "2–20", f"Each turn, less the margin of a HT roll: {pain}."),
        ("Being strangled", "1", "Each second."),
        ("All-Out Defense", "+2", "To spend on defenses before the next turn."),
        (
            "Evaluate, or a Wait not triggered",
            "+1",
            "On a HT roll next turn, and 1 more for each 4 of margin.",
        ),
        ("Do Nothing", "+1", "The same, at +4 if undisturbed."),
        ("Second wind", "+HT/2", "For 1 FP."),
    )
    yield _topic(
        "ap-costs", "Action Point costs", 8, ("Event", "AP", "Notes"), rows, "AP start at HT, and stop at 0."
    )
    prices = (
        ("FP an hour", "1: 25; 2: 30; 5: 35; 15: 40; 30: 45", ""),
        ("FP a minute", "1: 50; 2: 60; 5: 70; 15: 80; 30: 90", "15: 115; 30: 145"),
        ("FP a second", "1: 100; 2: 110; 3: 120; 4: 130; 6: 140", "1: 180; 2: 210; 3: 235; 4: 255; 6: 275"),
        ("AP a second", "", "; ".join(f"{r} × HT: {25 * n}" for n, r in enumerate(costs.REGENERATION, 1))),
    )
    note = "Each rate, and then its cost in points. Extra AP are 2 points each, and Second Wind 5 a level."
    yield _topic("regeneration", "Fatigue regeneration", 12, ("Regains", "Cost", "With AP"), prices, note)
