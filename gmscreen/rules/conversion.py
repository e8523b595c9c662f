"""A sheet made for one edition, as another is to read it."""

from msgspec.structs import replace

from gmscreen.rules.character import DEFENSES, STATS, Sheet
from gmscreen.rules.ruleset import Ruleset


def converted(sheet: Sheet, old: Ruleset, new: Ruleset) -> Sheet:
    """What was derived is derived anew. What the GM set is kept, a defense being moved to the new scale."""
    result = replace(sheet, edition=new.edition)

    def given(stat: str, value: float | None) -> Sheet:
        return new.with_value(result, stat, None if value is None else max(value, STATS[stat].low))

    for stat in ("hp", "fp", "speed", "move", *DEFENSES):
        printed = old.sheet_value(sheet, stat)
        if printed == old.sheet_value(replace(sheet, **{stat: None}), stat):
            result = given(stat, None)
        elif printed is not None and stat in DEFENSES:
            result = given(stat, printed + new.defense_base - old.defense_base)
    for stat in ("will", "per"):
        printed, result = old.sheet_value(sheet, stat), given(stat, None)
        if printed not in (sheet.iq, new.sheet_value(result, stat)):
            result = given(stat, printed)
    result = given("dr", old.sheet_value(sheet, "dr"))
    natural = result.dr - sheet.dr  # which one edition counts from the traits, and the other does not
    result = replace(result, armor=tuple(replace(each, dr=max(each.dr + natural, 0)) for each in sheet.armor))
    return result if sheet.load is None else given("load", sheet.load)
