"""Niche Protection in the reference."""

from collections.abc import Iterator

from gmscreen.optional.niches.holding import PENALTY
from gmscreen.reference.topics import Topic
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import number


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield Topic(
        "niche-protection",
        "Niche Protection",
        "Niche Protection",
        "PY34",
        ("A rival’s former levels", "To the margin"),
        tuple(
            (f"{level}{' or more' * (level == PENALTY)}", number(level - PENALTY))
            for level in range(PENALTY + 1)
        ),
        "A success stays one, by 0 at worst. The perk costs 1 point, "
        "or 1 a season, and its holder is owed a moment "
        "in each adventure; in a large group, every other one.",
    )
