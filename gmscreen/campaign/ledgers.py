"""Records that an optional rule keeps for the whole campaign, each under a name."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from operator import attrgetter, is_not

import msgspec

from gmscreen.campaign.records import Campaign, Ledger
from gmscreen.campaign.step import Step
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.wording import fold, listed

_ID = attrgetter("id")


class Ledgers[R: Record]:
    """All of one kind. `what` names the kind to the GM. A campaign holds its ledgers in the order of ids."""

    def __init__(self, kind: str, shape: type[R], what: str, most: int = 500) -> None:
        self.kind, self.what, self.most = kind, what, most
        self._decode = lru_cache(maxsize=2 * most)(msgspec.json.Decoder(shape).decode)

    def all(self, source: Campaign | Step) -> list[R]:
        return self._read(self._own(source.ledgers))

    def get(self, source: Campaign | Step, name: str = "") -> R | None:
        return next(iter(self._read(source.ledgers[self._place(source, name)])), None)

    def named(self, source: Campaign | Step, name: str) -> R:
        if (record := self.get(source, name)) is None:
            known = listed((getattr(each, "name", "") for each in self.all(source)), most=12)
            raise Refusal(f"There is no {self.what} “{name}”." + f" There are: {known}." * bool(known))
        return record

    def put(self, step: Step, record: R, name: str = "") -> R:
        if record != self.get(step, name):
            self._splice(step, name, Ledger(self._id(name), msgspec.Raw(msgspec.json.encode(record))))
            within(f"The number of {self.what}s", len(self._own(step.ledgers)), 0, self.most)
        return record

    def drop(self, step: Step, name: str = "") -> None:
        self._splice(step, name)

    def between(self, before: tuple[Ledger, ...], after: tuple[Ledger, ...]) -> tuple[list[R], list[R]]:
        """The records to take out, and then those to put in, to get from `before` to `after`."""
        old, new = self._own(before), self._own(after)
        if len(old) != len(new):
            return self._read(old), self._read(new)
        differ = list(map(is_not, old, new, strict=True))
        return self._read(compress(old, differ)), self._read(compress(new, differ))

    def _id(self, name: str) -> str:
        return f"{self.kind}:{fold(name)}"

    def _read(self, ledgers: Iterable[Ledger]) -> list[R]:
        return [self._decode(bytes(each.contents)) for each in ledgers]

    def _own(self, ledgers: tuple[Ledger, ...]) -> tuple[Ledger, ...]:
        first, end = (bisect_left(ledgers, self.kind + mark, key=_ID) for mark in ":;")  # ";" follows ":"
        return ledgers[first:end]

    def _place(self, source: Campaign | Step, name: str) -> slice:
        """Where it stands; or an empty slice, where it would."""
        ledgers, key = source.ledgers, self._id(name)
        at = bisect_left(ledgers, key, key=_ID)
        return slice(at, at + (at < len(ledgers) and ledgers[at].id == key))

    def _splice(self, step: Step, name: str, *ledgers: Ledger) -> None:
        place = self._place(step, name)
        step.ledgers = step.ledgers[: place.start] + ledgers + step.ledgers[place.stop :]
