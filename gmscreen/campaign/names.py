"""The GM's own text: tidied, held to its limits, and otherwise left alone."""

import re
from collections.abc import Iterable

from gmscreen.rules.base import Refusal
from gmscreen.rules.wording import fold

LONGEST_LINE = 10_000
LONGEST_NAME = 80
LONGEST_NOTES = 100_000
GROUPS = {
    "all": ("pc", "ally", "foe"),
    "pcs": ("pc",),
    "npcs": ("ally", "foe"),
    "allies": ("ally",),
    "foes": ("foe",),
}


def readable(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise Refusal(f"{what} can have at most {longest:,} characters, not {len(text):,}.")
    if re.search("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", text):
        raise Refusal(f"{what} holds a control character, or bytes that are not UTF-8 text.")
    return text


def tidy(name: str, what: str = "A name") -> str:
    name = readable(" ".join(name.split()), what, LONGEST_NAME)
    if not fold(name):
        raise Refusal(f"{what} is needed.")
    return name


def unnumbered(name: str) -> str:
    """Without the number that tells copies apart."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """`name` itself if it is free and single; otherwise numbers that carry on from those in use."""
    keys = set(map(fold, taken))
    if fold(name) in keys:
        name = unnumbered(name)
    pattern = re.compile(re.escape(fold(name)) + r"(\d*)")
    used = [int(match[1] or 1) for key in keys if (match := pattern.fullmatch(key))]
    if count == 1 and fold(name) not in keys and (not used or name[-1].isdigit()):
        return [name]
    first = max(used, default=0) + 1
    readable(f"{name} {first + count - 1}", "A name with its number", LONGEST_NAME)
    return [f"{name} {number}" for number in range(first, first + count)]


class Renaming:
    """Changes a combatant's name in the phrases that steps keep, such as `against Orc’s Axe, 2 hits`."""

    def __init__(self, old: str, new: str, everyone: Iterable[str]) -> None:
        self.old, self.new = old, new
        # The longest first, so that renaming Ada leaves Ada’s Wolf alone.
        alike = sorted((name for name in (old, *everyone) if name.startswith(old)), key=len, reverse=True)
        lead = r"\b(?:against|at|by|for|on|save) |^(?=.+’s )"
        self._named = re.compile(rf"({lead})({'|'.join(map(re.escape, alike))})(?=$|, |’s )")

    def __call__(self, text: str) -> str:
        return self._named.sub(lambda found: found[1] + self.new if found[2] == self.old else found[0], text)
