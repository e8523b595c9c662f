"""Numbers and names as the screen writes and compares them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | {"×": "x", "’": "'"})


def number(value: float) -> str:
    return (f"{value:g}" if isinstance(value, float) else str(value)).replace("-", "−")


def figure(value: Fraction | float) -> str:
    return f"{float(round(Fraction(value), 2)):,.2f}".rstrip("0").rstrip(".")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def percent(chance: Fraction) -> str:
    """To a tenth, without ever rounding a possibility to never or always."""
    ways, of = chance.as_integer_ratio()
    if ways in (0, of):
        return "100%" if ways else "0%"
    if 1000 * ways < of:
        return "under 0.1%"
    if 1000 * ways > 999 * of:
        return "over 99.9%"
    return f"{ways / of:.1%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[str], last: str = "and", most: int = 8) -> str:
    names = list(names)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plain(text: str) -> str:
    """Lower case, with no accents, and the keyboard's own dash and times sign."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_DASHES).casefold()))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: `Fast-Talk` is `fasttalk`."""
    return "".join(plain(name).replace("-", " ").split())
