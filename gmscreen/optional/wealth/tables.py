"""Abstract Wealth in the reference."""

from collections.abc import Iterator

from gmscreen.optional.wealth.prices import TECH_LEVELS, dollars, levels, threshold
from gmscreen.reference.topics import Topic
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import number

GROUP = "Abstract Wealth"
PURCHASES = (
    ("Trivial", "Up to 1/10", "No roll. A pooled share counts as cheap."),
    ("Cheap", "Up to 1/2", "Success or critical failure: −1 for a week. Try again in a day."),
    ("Normal", "Up to all", "Success or critical failure: −1 for a month. Try again in a week."),
    (
        "Expensive",
        "More: −1, and −1 for each doubling",
        "Success lowers Wealth by 1, and either critical gives −1 to rolls, for a month for each −1. "
        "Failure at −3 or worse: −1 for a month. Try again in a month.",
    ),
)


def _short(cents: int) -> str:
    return f"${cents / 100_000:g}k" if cents >= 100_000 else dollars(cents)


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield Topic(
        "wealth-levels",
        "Wealth scores",
        GROUP,
        "PY30",
        ("Wealth", "Means", "Points"),
        tuple((str(score), level.name, number(level.cost)) for score, level in levels().items()),
        "Each month lived below one’s means saves +1 to a purchase for each point below.",
    )
    yield Topic(
        "threshold-values",
        "Threshold Values",
        GROUP,
        "PY32",
        ("Wealth", *(f"TL{tl}" for tl in TECH_LEVELS)),
        tuple(
            (str(score), *(_short(threshold(score, tl)) for tl in TECH_LEVELS))
            for score, level in levels().items()
            if level.thresholds
        ),
        "Each further point multiplies it by 10.",
        "wealth money",
    )
    yield Topic(
        "purchases",
        "Purchases",
        GROUP,
        "PY31",
        ("Class", "Of the threshold", "Result"),
        PURCHASES,
        "Penalties add up.",
        "buy wealth",
    )
