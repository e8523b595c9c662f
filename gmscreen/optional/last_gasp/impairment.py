"""Gradual impairment: the sheet as fatigue leaves it. Every rule then works from that."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.campaign.plugins import Plugin
from gmscreen.campaign.records import Combatant
from gmscreen.campaign.status import Badge
from gmscreen.optional.last_gasp.formulas import PAGE, impairment, strength_left
from gmscreen.rules.character import DEFENSES, Character, Sheet
from gmscreen.rules.measures import LOADS
from gmscreen.rules.ruleset import Ruleset


class Impairment(Plugin):
    lifts = ("tired",)

    def _lost(self, rules: Ruleset, who: Character) -> tuple[int, int]:
        full = int(rules.sheet_value(who.sheet, "fp") or 0) if who.fp_lost else 0
        return min(who.fp_lost, full * (1 if self.choices["stop-at-zero"] == "on" else 2)), full

    def sheet(self, rules: Ruleset, who: Character, so_far: Sheet) -> Sheet:
        lost, full = self._lost(rules, who)
        if not lost:
            return so_far
        st = strength_left(so_far.st, lost, full, fine=self.choices["fine-st"] == "on")
        return _lowered(rules, so_far, impairment(lost, full), st)

    def badges(self, rules: Ruleset, who: Combatant) -> Iterable[Badge]:
        lost, full = self._lost(rules, who)
        now, steps = rules.sheet(who), impairment(lost, full) if lost else 0
        if (steps or now.st != who.sheet.st) and not rules.fallen(who):
            text = f"impaired −{steps}, ST {now.st}" if steps else f"impaired, ST {now.st}"
            load = f" The load is now {LOADS[now.enc][0]}." * (now.enc != who.sheet.enc)
            yield Badge(text, f"Off DX, IQ, HT and all that follows from them.{load} ({PAGE}4)")


@lru_cache(maxsize=1024)
def _lowered(rules: Ruleset, sheet: Sheet, steps: int, st: int) -> Sheet:
    def less(value: int, by: int = steps) -> int:
        return max(value - by, 0)

    def figure(of: Sheet, stat: str) -> int | None:
        value = rules.sheet_value(of, stat)
        return None if value is None else int(value)

    dx, ht, weaker = less(sheet.dx), less(sheet.ht), sheet.st - st
    slower = (sheet.dx - dx + sheet.ht - ht) / 4
    lowered = replace(
        sheet,
        st=st,
        dx=dx,
        iq=less(sheet.iq),
        ht=ht,
        hp=figure(sheet, "hp"),
        fp=figure(sheet, "fp"),
        will=sheet.will and less(sheet.will),
        per=sheet.per and less(sheet.per),
        speed=sheet.speed and max(sheet.speed - slower, 0.0),
        enc=max(sheet.enc, _encumbrance(rules, sheet, st)),
        skills=tuple(
            replace(s, level=less(s.level, weaker if s.attribute == "st" else steps)) for s in sheet.skills
        ),
        weapons=tuple(replace(weapon, skill=less(weapon.skill)) for weapon in sheet.weapons),
    )
    # A figure that was typed in falls as far as the derived one does.
    typed = [stat for stat in ("move", *DEFENSES) if getattr(sheet, stat) is not None]
    was, now = (replace(each, **dict.fromkeys(typed)) for each in (sheet, lowered))
    for stat in typed:
        before, after = figure(was, stat), figure(now, stat)
        fall = -(-steps // 2) if before is None or after is None else before - after
        lowered = replace(lowered, **{stat: less(getattr(sheet, stat), fall)})
    return lowered


def _encumbrance(rules: Ruleset, sheet: Sheet, st: int) -> int:
    """Where only the level is known, the load is the least that gives it."""
    if sheet.load is None and not sheet.enc:
        return 0
    least = rules.basic_lift(sheet.st) * LOADS[sheet.enc - 1][1] + 1
    return rules.encumbrance(replace(sheet, st=st), least if sheet.load is None else sheet.load)


PLUGIN = Impairment
