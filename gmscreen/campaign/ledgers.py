"""Records that an optional rule keeps for the whole campaign, each under a name."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, TypeVar

import msgspec

from gmscreen.campaign.records import Campaign, Ledger
from gmscreen.campaign.step import Step
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.wording import fold, listed

R = TypeVar("R", bound=Record)


class Ledgers(Generic[R]):
    """All of one kind. `what` names the kind to the GM."""

    def __init__(self, kind: str, shape: type[R], what: str, most: int = 500) -> None:
        self.prefix, self.what, self.most = f"{kind}:", what, most
        self._read = lru_cache(maxsize=2 * most)(msgspec.json.Decoder(shape).decode)

    def all(self, source: Campaign | Step) -> list[R]:
        return [
            self._read(bytes(each.contents)) for each in source.ledgers if each.id.startswith(self.prefix)
        ]

    def get(self, source: Campaign | Step, name: str = "") -> R | None:
        key = self.prefix + fold(name)
        return next((self._read(bytes(each.contents)) for each in source.ledgers if each.id == key), None)

    def named(self, source: Campaign | Step, name: str) -> R:
        if (record := self.get(source, name)) is None:
            known = listed((getattr(each, "name", "") for each in self.all(source)), most=12)
            raise Refusal(f"There is no {self.what} “{name}”." + f" There are: {known}." * bool(known))
        return record

    def put(self, step: Step, record: R, name: str = "") -> R:
        self.drop(step, name)
        self._add(step, {name: record})
        return record

    def put_all(self, step: Step, records: Mapping[str, R]) -> None:
        """By name, in place of all that there are."""
        step.ledgers = tuple(each for each in step.ledgers if not each.id.startswith(self.prefix))
        self._add(step, records)

    def _add(self, step: Step, records: Mapping[str, R]) -> None:
        held = sum(each.id.startswith(self.prefix) for each in step.ledgers)
        within(f"The number of {self.what}s", held + len(records), 0, self.most)
        new = (
            Ledger(self.prefix + fold(name), msgspec.Raw(msgspec.json.encode(each)))
            for name, each in records.items()
        )
        step.ledgers = tuple(sorted((*step.ledgers, *new), key=lambda each: each.id))

    def drop(self, step: Step, name: str = "") -> None:
        step.ledgers = tuple(each for each in step.ledgers if each.id != self.prefix + fold(name))
