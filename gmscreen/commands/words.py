"""A typed line, cut into words."""

import re

from gmscreen.campaign.names import LONGEST_LINE, readable
from gmscreen.rules.base import Record
from gmscreen.rules.wording import plain

_QUOTED = r'["“”][^"“”]*["“”]?'
_ITEM = rf'{_QUOTED}|[^\s,="“”][^\s,=]*'
# A sign or "=" holds on to its number across a space.
_WORD = re.compile(rf"(?P<word>=\s*[^\s=]*|[-+−–]\s+\d+(?!\S)|(?:{_ITEM})(?:,(?:{_ITEM}))*)(?P<comma>,)?")


class Word(Record, frozen=True):
    text: str  # without its quotes
    key: str  # as keywords are compared; empty if it was quoted
    start: int
    items: tuple[tuple[str, bool], ...]  # what commas divide it into, and whether each was quoted
    comma: bool = False  # one follows it


def split(line: str) -> list[Word]:
    words = []
    for match in _WORD.finditer(readable(line, "A line", LONGEST_LINE)):
        raw = match["word"]
        items = tuple(
            (item.strip('"“”'), True) if item[0] in '"“”' else (item, False)
            for item in re.findall(_ITEM, raw)
        )
        quoted = any(was_quoted for _, was_quoted in items)
        text = ",".join(item for item, _ in items) if quoted else "".join(raw.split())
        words.append(Word(text, "" if quoted else plain(text), match.start(), items, bool(match["comma"])))
    return words


def quoted(name: str, always: bool = False) -> str:
    """The name as one word. One that holds a quotation mark cannot go in quotes, so it loses its spaces."""
    if re.search('["“”]', name):
        return "".join(name.split())
    return name if re.fullmatch(r"[^\s,=]+", name) and not always else f'"{name}"'
