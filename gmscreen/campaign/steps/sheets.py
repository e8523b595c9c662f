"""Changes to a combatant's sheet: statistics, armor, traits, skills and notes."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import Cause, Combatant, Ids
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.pools import reconsider_waking, wake_if_rested
from gmscreen.campaign.steps.turns import put_in_order
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.body import with_armor
from gmscreen.rules.character import ATTRIBUTES, DEFENSES, OWN_BODY, STATS, Armor, Sheet, Skill, Trait
from gmscreen.rules.damage import TYPES
from gmscreen.rules.effects import Acquire, Lower
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier
from gmscreen.rules.weapons import Spell, Weapon
from gmscreen.rules.wording import capital, fold, listed, number

MOST_ENTRIES = 1000  # in any one of a sheet's lists
type Named = Trait | Skill | Weapon | Spell


def with_values(rules: Ruleset, sheet: Sheet, values: Iterable[tuple[str, float | None]]) -> Sheet:
    for name, value in values:
        stat = STATS[name]
        if value is None and not stat.optional:
            raise Refusal(f"{stat.label} needs a number.")
        if value:
            rules.require(name)
        if value is not None:
            within(stat.label, value, stat.low, stat.high)
            if name != "speed" and value % 1:
                raise Refusal(f"{stat.label} must be a whole number, not {value:g}.")
            value = float(value) if name == "speed" else int(value)
        sheet = rules.with_value(sheet, name, value)
    return sheet


def _revise(step: Step, who: int, **changes: Any) -> Sheet:
    return step.update(who, sheet=replace(step[who].sheet, **changes)).sheet


def having(step: Step, ids: Ids, name: str, listing: Callable[[Sheet], Iterable[Named]]) -> Iterator[int]:
    """Those of `ids` with that entry on their sheets."""
    holders = tuple(
        who for who in ids if any(fold(each.name) == fold(name) for each in listing(step[who].sheet))
    )
    if ids and not holders:
        raise Refusal(
            f"None of them has {name}." if ids[1:] else f"{step[ids[0]].name} does not have {name}."
        )
    return step.each(holders)


def _figure(value: float | None) -> str:
    return "none" if value is None else number(value)


def _say_changes(
    step: Step, who: int, before: Sheet, stats: Iterable[str], always: Iterable[str] = ()
) -> None:
    for stat in stats:
        old, new = (step.rules.sheet_value(sheet, stat) for sheet in (before, step[who].sheet))
        if old != new or stat in always:
            label = f"max {stat.upper()}" if stat in ("hp", "fp") else STATS[stat].label
            step.add(who, f"{label} {_figure(old)} → {_figure(new)}")


class SetStats(Command, frozen=True):
    """Figures as a sheet prints them. Wounds and fatigue are kept."""

    who: Ids
    values: tuple[tuple[str, float | None], ...] = ()
    male: bool | None = None

    def apply(self, step: Step) -> None:
        reranked = []
        for who in step.each(self.who):
            before = step[who]
            after = step.update(who, sheet=with_values(step.rules, before.sheet, self.values))
            given = dict(self.values)
            _say_changes(step, who, before.sheet, dict.fromkeys((*given, *step.rules.stats)), given)
            if self.male is not None:
                _revise(step, who, male=self.male)
                step.add(who, "male" if self.male else "not male")
            if step.rules.rank(after) != step.rules.rank(before):
                reranked.append(who)
            check_thresholds(step, before)
        put_in_order(step, tuple(reranked))


def resheet(step: Step, who: int, sheet: Sheet) -> None:
    """Another sheet, with all that follows from its figures."""
    was = step[who]
    step.update(who, sheet=sheet)
    _say_changes(step, who, was.sheet, step.rules.stats)
    _follow(step, was)


def _follow(step: Step, was: Combatant) -> None:
    check_thresholds(step, was)
    if step.rules.rank(step[was.id]) != step.rules.rank(was):
        put_in_order(step, (was.id,))


def check_thresholds(step: Step, before: Combatant) -> None:
    """A smaller maximum calls for no rolls, but may put old wounds past bearing. A larger may wake them."""
    who = before.id
    was, now = step.rules.statistics(before), step.rules.statistics(step[who])
    if now.max_hp < was.max_hp:
        step.apply(who, step.rules.hp_thresholds(step[who], now.hp))
    if (now.max_fp or 0) < (was.max_fp or 0):
        step.apply(who, step.rules.fp_thresholds(step[who]))
    if now.max_hp != was.max_hp:
        reconsider_waking(step, who)
    wake_if_rested(step, who)


class SetArmor(Command, frozen=True):
    who: Ids
    dr: int | None  # None goes back to the more general figure
    locations: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    flexible: int = 0
    hardened: int = 0

    def apply(self, step: Step) -> None:
        if not self.locations and not self.types:
            SetStats(self.who, (("dr", self.dr or 0), *self._qualities(step))).apply(step)
            return
        if self.dr is not None:
            with_values(
                step.rules,
                Sheet(),
                (("dr", self.dr), ("flexible", self.flexible), ("hardened", self.hardened)),
            )
        where = f" on the {listed(self.locations)}" if self.locations else ""
        against = f" against {listed(TYPES[name] for name in self.types)}" if self.types else ""
        for who in step.each(self.who):
            armor = step[who].sheet.armor
            for location in self.locations or ("",):
                for damage_type in self.types or ("",):
                    piece = Armor(self.dr or 0, location, damage_type, self.flexible, self.hardened)
                    armor = with_armor(armor, piece, worn=self.dr is not None)
            _revise(step, who, armor=armor)
            step.add(who, f"{'the usual DR' if self.dr is None else f'DR {self.dr}'}{where}{against}")

    def _qualities(self, step: Step) -> list[tuple[str, int]]:
        """Those that are given, or that somebody has and now loses."""
        given = {"flexible": self.flexible, "hardened": self.hardened}
        return [(k, v) for k, v in given.items() if v or any(getattr(step[who].sheet, k) for who in self.who)]


class SetBody(Command, frozen=True):
    who: Ids
    body: str

    def apply(self, step: Step) -> None:
        if self.body not in step.rules.bodies and not (
            self.body == OWN_BODY and all(step[who].sheet.own_body for who in self.who)
        ):
            raise Refusal(f"The bodies are {listed(step.rules.bodies, most=20)}.")
        for who in step.each(self.who):
            step.add(who, f"the body is {self.body}")
            sheet = replace(step[who].sheet, body=self.body)
            resheet(step, who, step.rules.with_value(sheet, "load", sheet.load))


class SetTrait(Command, frozen=True):
    """Level 0 takes the trait away."""

    who: Ids
    trait: Trait

    def apply(self, step: Step) -> None:
        book = step.rules.traits
        trait = book.spelled(replace(self.trait, name=names.tidy(self.trait.name, "A trait’s name")))
        within("A trait’s level", abs(trait.level or 0), 0, book.highest_level(trait))
        groups = [[group] for group in book.groups(trait) if group]  # a trait that is only a rival gives way
        off = trait.level == 0
        for who in having(step, self.who, trait.name, attrgetter("traits")) if off else step.each(self.who):
            was, before = step[who], step[who].sheet
            others = tuple(held for held in before.traits if fold(held.name) != fold(trait.name))
            if off:
                _revise(step, who, traits=others)
                step.add(who, f"no longer has {trait.name}")
            else:
                rivals = [held for held in others if book.groups(held) in groups]
                kept = tuple(held for held in others if held not in rivals)
                within("The number of traits", len(kept) + 1, 0, MOST_ENTRIES)
                _revise(step, who, traits=(*kept, trait))
                instead = f", in place of {listed(map(str, rivals))}" if rivals else ""
                step.say(f"has {trait}{instead}", book.explain(trait), about=who)
            _say_changes(step, who, before, step.rules.stats)
            _follow(step, was)


class SetSkill(Command, frozen=True):
    who: Ids
    name: str
    level: int | None  # None takes the skill away
    attribute: str = ""

    def apply(self, step: Step) -> None:
        name = names.tidy(self.name, "A skill’s name")
        if fold(name) in (*ATTRIBUTES, *DEFENSES):
            raise Refusal(f"{name} is a statistic, not a skill.")
        usual = step.rules.skills.get(
            fold(name.partition("(")[0]), Skill(name, 0, step.rules.unlisted_skills)
        )
        usual = replace(usual, name=usual.name if fold(usual.name) == fold(name) else name)
        off = self.level is None
        for who in having(step, self.who, name, attrgetter("skills")) if off else step.each(self.who):
            skills = {fold(skill.name): skill for skill in step[who].sheet.skills}
            known = skills.get(fold(name)) or usual
            if self.level is None:
                del skills[fold(name)]
                step.add(who, f"no longer has {known.name}")
            else:
                within("A skill level", self.level, 0, 100)
                skill = skills[fold(name)] = Skill(known.name, self.level, self.attribute or known.attribute)
                within("The number of skills", len(skills), 0, MOST_ENTRIES)
                step.add(who, f"{skill.name} {skill.level}, based on {STATS[skill.attribute].label}")
            resheet(step, who, replace(step[who].sheet, skills=tuple(skills.values())))


class WriteNotes(Command, frozen=True):
    who: Ids
    text: str
    append: bool = False

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            _write(step, who, self.text, append=self.append)
            step.add(who, f"note: {self.text}" if self.append else "notes edited")


def _write(step: Step, who: int, text: str, *, append: bool) -> None:
    if append and step[who].notes:
        text = f"{step[who].notes}\n{text}"
    step.update(who, notes=names.readable(text, "Notes", names.LONGEST_NOTES))


@handles(Acquire)
def _acquire(step: Step, who: int, effect: Acquire, cause: Cause) -> None:
    _write(step, who, f"{capital(cause.text)}: {effect.trait}.", append=True)
    step.add(who, f"gains {effect.trait} (put in the notes)")


@handles(Lower)
def _lower(step: Step, who: int, effect: Lower, cause: Cause) -> None:
    """A permanent loss, which takes with it whatever is based on the attribute."""
    before, lost = step[who].sheet, effect.attribute
    based = {"iq": ("will", "per"), "ht": ("fp",), "st": ("hp",)}.get(lost, ())
    lowered = {stat: max(value - 1, 1) for stat in (lost, *based) if (value := getattr(before, stat))}
    skills = (
        replace(s, level=max(s.level - 1, 0)) if s.attribute in (lost, *based) else s for s in before.skills
    )
    _revise(step, who, skills=tuple(skills), **lowered)
    _say_changes(step, who, before, (lost,))
    _write(step, who, f"{capital(cause.text)}: 1 {STATS[lost].label} lost for good.", append=True)


class SetReaction(Command, frozen=True):
    """A value of 0 takes it away."""

    who: Ids
    modifier: Modifier

    def apply(self, step: Step) -> None:
        within("A reaction modifier", self.modifier.value, -99, 99)
        given = replace(
            self.modifier, reason=names.readable(self.modifier.reason.strip(), "A situation", 300)
        )
        for who in step.each(self.who):
            others = tuple(
                each for each in step[who].sheet.reactions if fold(each.reason) != fold(given.reason)
            )
            within("The number of reaction modifiers", len(others) + 1, 0, MOST_ENTRIES)
            _revise(step, who, reactions=(*others, given) if given.value else others)
            step.add(who, f"reactions {given}")
