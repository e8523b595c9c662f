"""The kinds of word that a verb can take. Each knows its shape, its usage and its completions."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from enum import IntEnum
from fractions import Fraction
from typing import Any, Self
lazy from difflib import get_close_matches

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.commands.words import Word
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import POSTURES, Posture
from gmscreen.rules.success import Modifier
from gmscreen.rules.time import read_time
from gmscreen.rules.wording import fold, listed

Taken = tuple[Any, int] | None  # the value, and the words that it used
LONGEST_PHRASE = 7
WHOLE = r"\d{1,3}(?:,\d{3}){1,4}|\d{1,15}"


class Rank(IntEnum):
    """Who gets the first look at a word: a keyword beats the beginning of a name."""

    SHAPE = 0
    KEYWORD = 1
    NAME = 2
    TEXT = 3


class Line(Record, frozen=True):
    """A line being read, and what its names can refer to."""

    text: str
    words: list[Word]
    campaign: Campaign
    selection: Ids
    wanted: Callable[[int, Rank], bool]  # whether an open slot of that rank or a higher one takes that word
    joins_names: bool = False  # `rat 2` is read as Rat 2

    def phrases(self, at: int) -> Iterable[tuple[str, int]]:
        """Runs of unquoted words from `at`, the longest first."""
        keys: list[str] = []
        for word in self.words[at : at + LONGEST_PHRASE]:
            if not word.key:
                break
            keys.append(word.key)
        return ((" ".join(keys[:count]), count) for count in range(len(keys), 0, -1))


class Slot:
    rank = Rank.SHAPE
    required = True
    repeats = False
    default: Any = None
    example = ""

    def __init__(self, usage: str) -> None:
        self.usage = usage

    def take(self, line: Line, at: int) -> Taken:
        raise NotImplementedError

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return ()

    def lacking(self, line: Line) -> Any:
        """The value when the line gives none."""
        if self.required:
            raise Refusal(f"{self.usage} is missing{f', such as {self.example}' if self.example else ''}.")
        return self.default

    def complaint(self, line: Line, word: Word) -> str:
        """Why a word that nothing took was not this."""
        return ""

    def optional(self, default: Any = None) -> Self:
        slot = copy(self)
        slot.required, slot.default = False, default
        return slot

    def many(self) -> Self:
        slot = self.optional(())
        slot.repeats = True
        return slot


class Pattern(Slot):
    def __init__(self, usage: str, pattern: str, convert: Callable[[str], Any], example: str = "") -> None:
        super().__init__(usage)
        self.pattern, self.convert, self.example = pattern, convert, example

    def take(self, line: Line, at: int) -> Taken:
        key = line.words[at].key
        return (self.convert(key), 1) if re.fullmatch(self.pattern, key) else None


def whole(text: str) -> int:
    return int(text.replace(",", ""))


def money(text: str) -> Fraction:
    return Fraction(re.sub("[$,kmb]", "", text)) * {"k": 10**3, "m": 10**6, "b": 10**9}.get(text[-1], 1)


def count(usage: str = "N") -> Pattern:
    return Pattern(usage, WHOLE, whole)


def level_or_off(usage: str, example: str = "") -> Pattern:
    """`off` is None."""
    return Pattern(
        f"{usage}|off", r"\d{1,15}|off", lambda text: None if text == "off" else int(text), example
    )


def _modifier(text: str) -> Modifier:
    if abs(whole(text)) > 1_000_000:
        raise Refusal(f"A modifier can be at most 1,000,000, not {text}.")
    return Modifier(whole(text))


MODIFIERS = Pattern("+N", rf"[+-](?:{WHOLE})", _modifier, "+2 or -3").many()
TOTALS = Pattern("=N", r"=\d{1,9}", lambda text: int(text[1:])).many()
NUMBER = Pattern("N", rf"[+-]?(?:{WHOLE})", whole)
MONEY = Pattern(
    "$N", rf"[+-]?\$?(?:{WHOLE})(?:\.\d\d?)?[kmb]?", lambda text: float(money(text)), "120 or $1,500"
)
COPIES = Pattern("x6", r"x\d{1,15}", lambda text: int(text[1:])).optional(1)

Options = Mapping[str, Any] | Iterable[str]


class Choice(Slot):
    """One of some keywords, which may run to several words and may depend on the campaign.

    Quotes make a word a name, unless the keywords are `quotable` names themselves."""

    rank = Rank.KEYWORD

    def __init__(
        self, options: Options | Callable[[Campaign], Options], usage: str = "", *, quotable: bool = False
    ) -> None:
        self._options, self.quotable = options, quotable
        self._folded: tuple[Campaign | None, dict[str, Any]] | None = None  # and what they were read from
        super().__init__(usage or ("" if callable(options) else "|".join(options)))

    def options(self, campaign: Campaign) -> Mapping[str, Any]:
        options = self._options(campaign) if callable(self._options) else self._options
        return options if isinstance(options, Mapping) else {option: option for option in options}

    def take(self, line: Line, at: int) -> Taken:
        source = line.campaign if callable(self._options) else None
        if self._folded is None or self._folded[0] is not source:
            self._folded = source, {fold(name): value for name, value in self.options(line.campaign).items()}
        options = self._folded[1]
        if self.quotable and (whole := fold(line.words[at].text)) in options and not line.words[at].key:
            return options[whole], 1
        found = (
            (options[fold(phrase)], used)
            for phrase, used in line.phrases(at)
            if fold(phrase) in options and not phrase.startswith("-")
        )
        return next(found, None)

    def complaint(self, line: Line, word: Word) -> str:
        names = {fold(name): name for name in self.options(line.campaign)} if self.required else {}
        begun = [name for name in names if len(word.text) > 2 and name.startswith(fold(word.text))]
        if near := begun or get_close_matches(fold(word.text), names, 3, 0.7):
            return f"“{word.text}” is not known. Did you mean {listed(map(names.__getitem__, near), 'or')}?"
        return ""

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return (name.replace(" ", "-") for name in self.options(campaign))


class Begun(Choice):
    """A keyword that can also be given by its beginning, where that is no name's."""

    def take(self, line: Line, at: int) -> Taken:
        key, options = fold(line.words[at].key), self.options(line.campaign)
        begun = {value for name, value in options.items() if len(key) > 1 and fold(name).startswith(key)}
        named = any(fold(who.name).startswith(key) for who in line.campaign.combatants)
        return super().take(line, at) or ((begun.pop(), 1) if len(begun) == 1 and not named else None)


def flag(word: str) -> Choice:
    return Choice({word: True}).optional(False)


class Keyed(Slot):
    """A keyword and its value: `dr 4`."""

    rank = Rank.KEYWORD

    def __init__(self, keys: Choice | str, value: Slot) -> None:
        self.paired = isinstance(keys, Choice)
        self.keys = keys if isinstance(keys, Choice) else Choice([keys])
        self.value = value
        super().__init__(f"{self.keys.usage} {value.usage}")

    def take(self, line: Line, at: int) -> Taken:
        key = self.keys.take(line, at)
        if key is None:
            return None
        value = self.value.take(line, at + key[1]) if at + key[1] < len(line.words) else None
        if value is None:
            if at + key[1] < len(line.words) and (
                complaint := self.value.complaint(line, line.words[at + key[1]])
            ):
                raise Refusal(complaint)
            such_as = f", such as {self.value.example}" if self.value.example else ""
            wanted = "a number" if self.value.usage == "N" else self.value.usage
            raise Refusal(f"“{line.words[at].text}” needs {wanted} after it{such_as}.")
        return (key[0], value[0]) if self.paired else value[0], key[1] + value[1]

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return self.keys.choices(campaign)


class Phrase(Slot):
    """The longest run of words that `read` makes something of."""

    def __init__(self, usage: str, read: Callable[[str], Any], example: str = "") -> None:
        super().__init__(usage)
        self.read, self.example = read, example

    def take(self, line: Line, at: int) -> Taken:
        return next(((value, used) for text, used in line.phrases(at) if (value := self.read(text))), None)


class Time(Phrase):
    def complaint(self, line: Line, word: Word) -> str:
        return f"Give {word.text} a unit, as in {self.example}." if word.key.isdigit() else ""


TIME = Time("TIME", read_time, "3s, 10min, 8h or 2days")


class Text(Slot):
    """The GM's own words: one quoted run, or all up to the next keyword or whole name."""

    rank = Rank.TEXT

    def __init__(self, usage: str, known: Callable[[Campaign], Iterable[str]] = lambda campaign: ()) -> None:
        super().__init__(usage)
        self.known = known

    def take_known(self, line: Line, at: int) -> Taken:
        """Words that the rules know count as a keyword, unless they run on into others."""
        known = set(map(fold, self.known(line.campaign)))
        for phrase, used in line.phrases(at):
            if fold(phrase) in known and (at + used == len(line.words) or line.wanted(at + used, Rank.NAME)):
                return " ".join(word.text for word in line.words[at : at + used]), used
        return None

    def take(self, line: Line, at: int) -> Taken:
        words, end = line.words, at + 1
        if not words[at].key:
            return words[at].text, 1
        names = {fold(who.name) for who in line.campaign.combatants}
        while end < len(words) and words[end].key:
            if line.wanted(end, Rank.NAME if fold(words[end].key) in names else Rank.KEYWORD):
                break
            end += 1
        # A mistyped name must not become part of something for whoever is selected.
        if at == 0 and end > 1 and (rest := self.take_known(line, 1)) and rest[1] == end - 1:
            raise Refusal(f"Nobody here is called “{words[0].text}”.")
        return " ".join(word.text + "," * word.comma for word in words[at:end]).rstrip(","), end - at

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return self.known(campaign)


class Rest(Slot):
    """The rest of the line, just as it was typed."""

    rank = Rank.TEXT

    def take(self, line: Line, at: int) -> Taken:
        words = line.words[at:]
        alone_in_quotes = len(words) == 1 and not words[0].key
        return words[0].text if alone_in_quotes else line.text[words[0].start :].strip(), len(words)


POSTURE_WORDS: dict[str, Posture] = {
    **{posture: posture for posture in POSTURES},
    "lying down": "lying",
    "prone": "lying",
    "stand": "standing",
    "crouch": "crouching",
    "kneel": "kneeling",
    "crawl": "crawling",
    "sit": "sitting",
}
POSTURE = Begun(POSTURE_WORDS, "POSTURE")
SECRET = Choice({"secret": "anyone"}).optional("npcs")


MOOKS = Choice({"mook": "injury", "mook injury": "injury", "mook zero": "zero"}, "mook [zero]").optional(
    "off"
)
