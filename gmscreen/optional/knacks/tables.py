"""Skills as advantages in the reference."""

from collections.abc import Iterator

from gmscreen.optional.knacks.pricing import Knack, examples
from gmscreen.reference.topics import Topic
from gmscreen.rules.measures import DIFFICULTIES
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import signed

GROUP = "Skills to Advantages"
MODIFIERS = (
    ("Accessibility, Aspected, Environmental, Specific", "Barred: change the conditions instead."),
    (
        "Preparation Required, Takes Extra Time, Requires Concentrate or Ready",
        "Barred: change the conditions instead.",
    ),
    ("Reliable", "Barred: buy another level instead."),
    ("Attack modifiers", "Barred."),
    ("Based on another attribute", "Among DX, IQ, HT, Will and Per."),
    ("Cosmic", "+50%, for wider use within the conditions."),
    ("Duration, range, fatigue cost, time", "Only with great care."),
    ("Fickle, Unreliable, Requires a roll", "Allowed, but they add a second roll."),
    ("Power modifiers", "If they hold nothing that is barred."),
)


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    yield Topic(
        "knack-costs",
        "Skills as advantages",
        GROUP,
        "PY14",
        ("Difficulty", "At attribute level", "As a spell", "For 5 points"),
        tuple(
            (
                name.title(),
                str(Knack("", name).cost),
                str(Knack("", name, spell=True).cost) if at > 1 else "",
                f"Attribute{signed(2 - at) * (at != 2)}",
            )
            for at, name in enumerate(DIFFICULTIES)
        ),
        (
            "Each includes the Unusual Training that narrows it. "
            "A mundane skill’s minor trick is a 1-point One-Task Wonder."
        ),
        "knack",
    )
    rows = tuple(
        (each.name, str(each.cost), each.roll, f"{each.text} From {each.skill}.") for each in examples()
    )
    yield Topic("knacks", "Knacks", GROUP, "PY15", ("Advantage", "Points", "Roll", "Effect"), rows)
    yield Topic("knack-modifiers", "Modifiers on knacks", GROUP, "PY15", ("Kind", "Ruling"), MODIFIERS)
