"""Languages in the reference."""

from collections.abc import Iterator

from gmscreen.optional.languages.kinship import Language, printed
from gmscreen.optional.languages.rolls import INTERPRETING
from gmscreen.optional.languages.speakers import EASE
from gmscreen.reference.topics import Topic
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import number, signed

GROUP = "Languages"
MODIFIERS = (
    ("No stress", EASE["calm"]),
    ("A patient speaker who can be asked", EASE["helped"]),
    ("An unfamiliar dialect", -1),
    ("Never met before, for eight hours", -2),
    ("Interpreting as it is spoken", INTERPRETING),
)


def _defaults(language: Language) -> str:
    return ", ".join(
        f"{other}{number(gap)}"
        + (f" ({number(language.written[other])} written)" if other in language.written else "")
        for other, gap in language.defaults.items()
    )


def topics(rules: Ruleset, *, metric: bool) -> Iterator[Topic]:
    languages = printed().values()
    yield Topic(
        "languages",
        "Languages",
        GROUP,
        "PY20",
        ("Language", "Family", "Scripts", "Defaults and notes"),
        tuple(
            (
                each.name,
                each.lineage,
                ", ".join(each.scripts),
                ". ".join(filter(None, (_defaults(each), each.note))),
            )
            for each in languages
            if not each.signed
        ),
        (
            "With no default listed: −6 in the subfamily, −8 in the family. "
            "Each two more relatives in the subfamily give +1."
        ),
    )
    yield Topic(
        "sign-languages",
        "Sign languages",
        GROUP,
        "PY23",
        ("Language", "Family"),
        tuple((each.name, each.lineage) for each in languages if each.signed),
        "They default at −4 in the subfamily and −6 in the family, and never to speech.",
    )
    yield Topic(
        "comprehension",
        "Comprehension",
        GROUP,
        "PY19",
        ("Circumstance", "Modifier"),
        tuple((label, signed(value)) for label, value in MODIFIERS),
        "A text or recording is at −1 for each level by which it "
        "is pitched above the listener. Speaking and writing "
        "are each Average from 10, a script is a perk, and Language Talent is 5 a level. "
        "Children learn twice as fast, up to IQ+2.",
        "language dialect translation",
    )
