"""A campaign as keyed records, and the differences between two campaigns."""

from collections.abc import Iterable
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any

import msgspec

from gmscreen.campaign.records import Campaign, Combatant, Encounter, Ids, Ledger, Portrait, Scene
from gmscreen.campaign.roller import Throw
from gmscreen.campaign.step import Command
from gmscreen.rules.base import Record
from gmscreen.rules.tables import HouseTable
lazy from gmscreen.campaign.catalog import command_kind, command_name, owed_kind

Records = dict[str, Any]
Changes = dict[str, tuple[msgspec.Raw, msgspec.Raw]]  # before and after; null where there was no record
NULL = msgspec.Raw(b"null")
_SHAPES = {
    "scene": Scene,
    "order": Ids,
    "combatant": Combatant,
    "house": HouseTable,
    "ledger": Ledger,
    "encounter": Encounter,
    "portrait": Portrait,
}
_LISTS = {
    "combatant": "combatants",
    "owed": "owed",
    "ledger": "ledgers",
    "house": "house",
    "encounter": "encounters",
    "portrait": "portraits",
}


_encode = msgspec.json.Encoder().encode


class _Tagged(msgspec.Struct):
    type: str


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def decode(key: str, value: bytes | msgspec.Raw) -> Any:
    kind = key.partition("/")[0]
    shape = _SHAPES.get(kind)
    if kind == "owed":
        shape = owed_kind(_decoder(_Tagged).decode(value).type)
    if shape is None:
        raise msgspec.DecodeError(f"unknown record {key}")
    return _decoder(shape).decode(value)


def records_of(campaign: Campaign, unless_in: Campaign | None = None) -> Records:
    """It may leave out the very records that `unless_in` holds too, which spares a step work."""
    records = {"scene": campaign.scene, "order": tuple([who.id for who in campaign.combatants])}
    for kind, field in _LISTS.items():
        own, others = getattr(campaign, field), getattr(unless_in, field, ())
        if own is not others:
            records |= {f"{kind}/{each.id}": each for each in _unshared(own, others)}
    return records


def _unshared[R](own: tuple[R, ...], others: tuple[R, ...]) -> Iterable[R]:
    if len(own) == len(others):  # most steps leave each in its place
        return compress(own, map(is_not, own, others, strict=True))
    shared = set(map(id, others))
    return (each for each in own if id(each) not in shared)


def campaign_of(records: Records) -> Campaign:
    try:
        combatants = tuple(records[f"combatant/{who}"] for who in records["order"])
        owed = sorted((records[key] for key in records if key.startswith("owed/")), key=lambda owed: owed.id)
        if absent := {each.subject for each in owed} - set(records["order"]):
            raise KeyError(absent)
        house, encounters, portraits, ledgers = (
            tuple(records[key] for key in sorted(key for key in records if key.startswith(kind)))
            for kind in ("house/", "encounter/", "portrait/", "ledger/")
        )
        return Campaign(records["scene"], combatants, tuple(owed), house, encounters, portraits, ledgers)
    except KeyError as missing:
        raise msgspec.DecodeError(f"no record {missing}") from None


def changes_between(before: Campaign, after: Campaign) -> Changes:
    old, new = records_of(before, after), records_of(after, before)
    changes = {}
    for key in old.keys() | new.keys():
        was, now = old.get(key), new.get(key)
        if was is not now and was != now:
            changes[key] = (msgspec.Raw(_encode(was)), msgspec.Raw(_encode(now)))
            # Nothing validates a record as it is changed, so one that could not be read back stops here.
            if now is not None and decode(key, changes[key][1]) != now:
                raise ValueError(f"{key} would not be read back as it is")
    return changes


def applied(campaign: Campaign, changes: Changes, side: int) -> Campaign:
    """The campaign with each record as it was before (side 0) or after (side 1)."""
    records = records_of(campaign)
    for key, values in changes.items():
        if values[side] == NULL:
            records.pop(key, None)
        else:
            records[key] = decode(key, values[side])
    return campaign_of(records)


class Play(Record, frozen=True):
    """A command and its dice. Only retyping a roll plays one again; the state never depends on it."""

    kind: str
    arguments: msgspec.Raw
    seed: int
    throws: tuple[Throw, ...]

    @classmethod
    def of(cls, command: Command, seed: int, throws: list[Throw]) -> Play:
        return cls(command_name(command), msgspec.Raw(msgspec.json.encode(command)), seed, tuple(throws))

    def command(self) -> Command | None:
        """None if another version wrote it, in a form that this one lacks."""
        try:
            kind = command_kind(self.kind)
            return msgspec.json.decode(self.arguments, type=kind) if kind else None
        except msgspec.DecodeError:
            return None


class Script(Record, frozen=True):
    plays: tuple[Play, ...]
    focus: int = 0  # the throw that counts as the last roll

    @property
    def throws(self) -> list[Throw]:
        return [throw for play in self.plays for throw in play.throws]
