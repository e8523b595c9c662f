"""What every layer shares: the immutable record, and the refusal of bad input."""

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out of the campaign file, so changing one changes the file format."""


class Refusal(Exception):
    """Input that cannot be acted on. The message is for the GM, and names the cause."""


def within(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
