"""The elements by id, indexed so that an order need not go through a whole army."""

from collections.abc import Callable, Iterator, MutableMapping
from typing import Literal

from gmscreen.campaign.records import Campaign, Ledger
from gmscreen.campaign.step import Step
from gmscreen.optional.mass_combat.records import ELEMENTS, Element
from gmscreen.rules.wording import fold

State = Literal[
    "any",
    "standing",
    "eliminated",
    "on map",
    "aloft",
    "pinned",
    "engaged",
    "acted",
    "c3i",
    "winged",
    "transport",
    "ridden",
]
STATES: dict[State, Callable[[Element], object]] = {
    "any": lambda each: True,
    "standing": lambda each: not each.fate,
    "eliminated": lambda each: each.fate == "eliminated",
    "on map": lambda each: each.on_map,
    "aloft": lambda each: each.aloft,
    "pinned": lambda each: each.pinned,
    "engaged": lambda each: each.beside,
    "acted": lambda each: each.spent or each.done,
    "c3i": lambda each: "c3i" in each.classes and not each.fate,
    "winged": lambda each: each.wings and not each.fate,
    "transport": lambda each: each.transport and not each.fate,
    "ridden": lambda each: each.riders,
}
Key = tuple[str, str | int]


def _keys(element: Element) -> list[Key]:
    keys: list[Key] = [(state, element.force) for state, holds in STATES.items() if holds(element)]
    keys += ("group", fold(element.force)), ("group", fold(element.name).rstrip("0123456789"))
    if element.aboard and not element.fate:
        keys.append(("aboard", element.aboard))
    return keys


class Troops(MutableMapping[int, Element]):
    """Whatever it lists is in the order of ids. `touched` are the ids set or deleted since it was copied."""

    def __init__(self) -> None:
        self._elements: dict[int, Element] = {}
        self._index: dict[Key, set[int]] = {}
        self._own: set[Key] = set()  # the index's other sets are shared with the original
        self.touched: set[int] = set()

    def copy(self) -> Troops:
        """The original must not change after this."""
        twin = Troops()
        twin._elements, twin._index = self._elements.copy(), self._index.copy()
        return twin

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(self._elements))

    def __getitem__(self, key: int) -> Element:
        return self._elements[key]

    def __setitem__(self, key: int, element: Element) -> None:
        old = self._elements.get(key)
        self._elements[key] = element
        self._refile(key, set(_keys(element)).symmetric_difference(_keys(old) if old else ()))

    def __delitem__(self, key: int) -> None:
        self._refile(key, set(_keys(self._elements.pop(key))))

    def _refile(self, element: int, keys: set[Key]) -> None:
        """Under each of `keys` where it is not, and out of each where it is."""
        self.touched.add(element)
        for key in keys:
            if key not in self._own:
                self._own.add(key)
                self._index[key] = set(self._index.get(key, ()))
            self._index[key] ^= {element}

    def _under(self, *keys: Key) -> list[Element]:
        return [
            self._elements[each] for each in sorted(each for key in keys for each in self._index.get(key, ()))
        ]

    def having(self, state: State, *forces: str) -> list[Element]:
        return self._under(*((state, force) for force in forces))

    def count(self, state: State, force: str) -> int:
        return len(self._index.get((state, force), ()))

    def group(self, name: str) -> list[Element]:
        """A force, or all that share a name but for its number."""
        return self._under(("group", fold(name)))

    def aboard(self, transport: int) -> list[Element]:
        return self._under(("aboard", transport))


_latest: tuple[tuple[Ledger, ...], Troops] = (), Troops()


def troops_of(source: Campaign | Step) -> Troops:
    """It is made from the last one asked for, and shared: change only a copy."""
    global _latest
    ledgers, troops = _latest
    if source.ledgers is not ledgers:
        gone, come = ELEMENTS.between(ledgers, source.ledgers)
        troops = troops.copy()
        for key in {each.id for each in gone} - {each.id for each in come}:
            del troops[key]
        troops.update((each.id, each) for each in come)
        _latest = source.ledgers, troops
    return troops
