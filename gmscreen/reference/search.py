"""Search as one types: whole words, beginnings, initials, slang, British spelling and slips of the finger."""

import heapq
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Literal

from gmscreen.reference.topics import Topic
from gmscreen.rules import tables
from gmscreen.rules.base import Record
from gmscreen.rules.wording import plain

MOST_WORDS = 8
LONGEST_WORD = 30
SHORTEST_SLIP = 4  # shorter words are too like each other to be corrected
# How much a word counts, by where it stands and by how it was matched.
TITLE, LABEL, ALIAS, CONTEXT, TEXT = 10, 8, 7, 3, 2
WHOLE, BEGUN, SLIPPED = 1.0, 0.8, 0.6

Kind = Literal["topic", "command", "panel", "combatant", "log"]


class Item(Record, frozen=True):
    kind: Kind
    id: str
    title: str
    text: str = ""
    row: int | None = None
    within: str = ""  # the title of a row's topic
    aliases: str = ""
    key: str = ""


@cache
def _vocabulary() -> tuple[dict[str, str], re.Pattern[str], dict[str, str]]:
    data = tables.load("search.toml", dict[str, dict[str, str]])
    return data["slang"], re.compile("|".join(data["spellings"])), data["spellings"]


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    _, british, american = _vocabulary()
    text = british.sub(lambda match: american[match[0]], plain(text)).replace("maneuvere", "maneuver")
    return tuple(re.findall(r"pi[+-]+(?!\w)|\w+", text))


def _initials(title: str) -> list[str]:
    """`aoa` and `aoad` for All-Out Attack (Determined)."""
    letters = "".join(word[0] for word in words_in(title.partition(":")[0]))
    return [letters[:count] for count in range(2, min(len(letters), 5) + 1)]


def _slips(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]


class Index:
    def __init__(self, items: Iterable[Item]) -> None:
        self.items = list(items)
        self._postings: dict[str, dict[int, float]] = {}
        self._initials: dict[str, dict[int, float]] = {}
        self._keys = {item.key: at for at, item in enumerate(self.items) if item.key}
        for at, item in enumerate(self.items):
            named = TITLE if item.row is None else LABEL - item.id.endswith("-modifiers") / 2
            # Of two titles that hold a word, the shorter is about it.
            brevity = 1 / (1 + len(words_in(item.title)))
            fields = (
                (item.text, TEXT),
                (item.within, CONTEXT),
                (item.aliases, ALIAS),
                (item.title, named + brevity),
            )
            for text, weight in fields:
                for word in words_in(text):
                    self._postings.setdefault(word, {})[at] = weight
            for initials in _initials(item.title):
                self._initials.setdefault(initials, {})[at] = (named + brevity) * (
                    WHOLE if len(initials) > 2 else SLIPPED
                ) - 1
        self._words = sorted(self._postings)

    def _begun(self, stem: str) -> list[str]:
        start = bisect_left(self._words, stem)
        return self._words[start : bisect_left(self._words, stem + "\uffff", start)]

    def _scores(self, word: str) -> dict[int, float]:
        found = [(other, WHOLE if other == word else BEGUN) for other in self._begun(word)]
        found += (
            [(word[:-1], BEGUN)]
            if word.endswith("s") and len(word) > 3 and word[:-1] in self._postings
            else []
        )
        slang = _vocabulary()[0].get(word)
        if not found and not slang and word not in self._initials and len(word) >= SHORTEST_SLIP:
            near = {slip for slip in _slips(word) if len(slip) >= SHORTEST_SLIP}
            found = [
                (other, SLIPPED if other == slip else SLIPPED * BEGUN)
                for slip in near
                for other in self._begun(slip)
            ]
        scores = dict(self._initials.get(word, ()))
        for other, quality in found:
            for at, weight in self._postings[other].items():
                if weight * quality > scores.get(at, 0):
                    scores[at] = weight * quality
        if slang:
            meant = words_in(slang)
            for at, score in _all_of([self._postings.get(each, {}) for each in meant]).items():
                scores[at] = max(
                    scores.get(at, 0), score / len(meant) * (1.1 if word in self._postings else 1)
                )
        return scores

    def find(self, query: str, most: int) -> list[tuple[float, Item]]:
        words = [word[:LONGEST_WORD] for word in words_in(query[:300])[:MOST_WORDS]]
        scores = _all_of([self._scores(word) for word in words]) if words else {}
        if len(words) == 1 and words[0] in self._keys:
            scores[self._keys[words[0]]] = 2 * TITLE
        best = heapq.nlargest(most, scores, key=lambda at: (scores[at], -at))
        return [(scores[at], self.items[at]) for at in best]


def _all_of(each: list[dict[int, float]]) -> dict[int, float]:
    first, *others = sorted(each, key=len)
    for other in others:
        first = {at: score + other[at] for at, score in first.items() if at in other}
    return first


def items_of(topics: Iterable[Topic]) -> Iterator[Item]:
    for topic in topics:
        text = topic.note or f"{topic.group}, {topic.page}"
        yield Item("topic", topic.id, topic.title, text, aliases=f"{topic.words} {topic.page}", key=topic.key)
        if topic.group == "Other bodies":  # or each one's rows would crowd out the humanoid's own
            continue
        for row, cells in enumerate(topic.rows):
            label, line = cells[0], topic.line(row)
            if topic.rollable:  # a total says nothing, so its result's first words stand for it
                gist = re.split("[:.;]", cells[1])[0]
                label, line = f"{cells[0]}, {gist}" if len(gist) < 40 else cells[0], cells[1]
            elif len(label) > 40 and ": " in label:
                label, _, rest = label.partition(": ")
                line = f"{rest} {line}"
            yield Item("topic", topic.id, label, line, row, topic.title)
