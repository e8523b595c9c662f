"""Conditions: how they begin and end."""

lazy from difflib import get_close_matches

from msgspec.structs import replace

from gmscreen.campaign import timing
from gmscreen.campaign.names import tidy
from gmscreen.campaign.records import NO_CAUSE, Cause, Combatant, Ids, Owed
from gmscreen.campaign.status import condition_label
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.postures import take_posture
from gmscreen.rules import time
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Condition, Shock
from gmscreen.rules.dice import Dice, parse_dice
from gmscreen.rules.effects import Clear, Drop, KnockOut, Mark, Span, Upkeep, of_kind
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.time import Moment
from gmscreen.rules.wording import fold, listed

MOST_CONDITIONS = 200


def ended(rules: Ruleset, name: str) -> str:
    """As the log tells of a condition's end. A name of the GM's own may be any part of speech."""
    if rule := rules.conditions.get(name):
        return rule.ended or f"no longer {name}"
    if name.endswith(" spell"):
        return f"{name} ends"
    state, _, part = name.partition(" ")
    if part and state in ("crippled", "destroyed"):
        return f"{part} no longer {state}"
    return f"no longer marked “{name}”"


class MarkCondition(Command, frozen=True):
    who: Ids
    name: str
    seconds: int | None = None
    own: bool = False  # the name is meant as it stands, however like a known one

    def apply(self, step: Step) -> None:
        known = [
            rule for rule in step.rules.conditions.values() if fold(rule.name).startswith(fold(self.name))
        ]
        begun = known[0] if len(known) == 1 and len(self.name) > 2 and not self.own else None
        if begun and fold(begun.name) == f"{fold(self.name)}less":  # which is its opposite
            begun = None
        rule = step.rules.condition_named(self.name) or begun
        name = rule.name if rule else tidy(self.name, "A condition’s name")
        if name.lower().startswith(("crippled ", "destroyed ")):
            name = name.lower().replace("-", " ")
        if (
            rule is None
            and not self.own
            and (near := get_close_matches(name.lower(), step.rules.conditions, 1, 0.82))
        ):
            raise Refusal(f"Did you mean “{near[0]}”? For a condition of your own, put its name in quotes.")
        if (rule and rule.derived) or fold(name) == "shock":
            raise Refusal(f"“{name}” follows from HP or FP, so change those instead.")
        if self.seconds is not None:
            within("A duration in seconds", self.seconds, 1, time.LONGEST)
        for who in step.each(self.who):
            within("A combatant’s conditions", len(step[who].conditions) + 1, 0, MOST_CONDITIONS)
            if graver := _overridden_by(step, who, name):
                step.add(who, f"already {graver}, so not {name}")
                continue
            if self.seconds:  # the GM's time replaces the last one
                label = (rule.kind_of or name, rule.note) if rule else (name, "")
                drop(step, who, [held for held in step[who].conditions if (held.name, held.note) == label])
            if name == "unconscious" and not self.seconds and step.rules.statistics(step[who]).hp <= 0:
                step.apply(who, (KnockOut(),))
            else:
                _begin(step, who, Mark(name), NO_CAUSE, self.seconds)
            if name.startswith("destroyed "):  # the rules know a lost part by its crippling
                step.apply(who, (Mark(name.replace("destroyed", "crippled", 1)),))
            elif rule is None and not name.startswith("crippled "):
                step.add(who, "no rule goes with it")
            if step[who].turn_shock is not None and step.rules.idle(step[who]):
                choose_to_do_nothing(step, who)


def choose_to_do_nothing(step: Step, who: int) -> None:
    """A turn spent doing nothing needs none of the rolls that acting would (B419, B426)."""
    spared = step.rules.spared_by_idling
    step.owed = {key: o for key, o in step.owed.items() if o.subject != who or o.kind not in spared}
    note_doing_nothing(step, who)


def note_doing_nothing(step: Step, who: int) -> None:
    if step.rules.rolls_to_defend(step[who]):
        step.update(who, did_nothing=True)
        step.add(who, "rolls to stay conscious only if defending")


def end_shock(step: Step, who: int) -> None:
    """`turn_shock` stays set in their own turn, which it marks."""
    fighter = step[who]
    if fighter.coming_shock.injury or fighter.turn_shock:
        step.update(who, coming_shock=Shock(), turn_shock=fighter.turn_shock and Shock())


class ClearCondition(Command, frozen=True):
    who: Ids
    name: str

    def apply(self, step: Step) -> None:
        rule = step.rules.condition_named(self.name)
        key = fold((rule.kind_of or rule.name) if rule else self.name)
        for who in step.each(self.who):
            held = step[who].conditions
            names = {
                c.name for c in held if fold(c.name) == key or (rule and c.name in rule.instead.values())
            }
            names = names or {c.name for c in held if key and fold(c.name).startswith(key)}
            if key == "shock" and any(step.rules.shock(step[who])):
                end_shock(step, who)
                step.add(who, "no longer in shock")
            elif key == step[who].posture != "standing":
                take_posture(step, who, "standing")
            elif len(names) > 1:
                raise Refusal(f"“{self.name}” could be {listed(sorted(names), 'or')}.")
            elif names:
                gone = [c for c in held if names & {c.name, step.rules.condition(c.name).worse_than}]
                drop(step, who, gone)
                for name in dict.fromkeys(condition.name for condition in gone):
                    step.add(who, ended(step.rules, name))
        if not step.entries and rule and rule.derived:
            raise Refusal(f"“{rule.name}” follows from HP or FP, so change those instead.")
        if not step.entries:
            raise Refusal(f"{listed(step[who].name for who in self.who)}: not marked “{self.name}”.")


@handles(Mark)
def _mark(step: Step, who: int, effect: Mark, cause: Cause) -> None:
    if not _overridden_by(step, who, effect.condition):
        _begin(step, who, effect, cause, cause.lasted if effect.until == "as long again" else effect.seconds)


@handles(Clear)
def _clear(step: Step, who: int, effect: Clear, cause: Cause) -> None:
    fitting = (held for held in step[who].conditions if held.name in effect.conditions)
    gone = [held for held in fitting if effect.by is None or held.by in (None, effect.by)]
    drop(step, who, gone)
    for name in dict.fromkeys(held.name for held in gone):
        step.add(who, ended(step.rules, name))


@handles(Drop)
def _drop_held(step: Step, who: int, effect: Drop, cause: Cause) -> None:
    sheet = step[who].sheet
    if any(not weapon.has("unarmed") for weapon in sheet.weapons) or (sheet.parry and not sheet.weapons):
        step.apply(who, (Mark("disarmed"),))
    else:
        step.add(who, "drops whatever is held")


def let_go(step: Step, holders: set[int]) -> None:
    """Those who fall or leave hold nobody."""
    for who in step.held:
        if who in step.combatants:
            drop(step, who, [held for held in step[who].conditions if held.by in holders])


def _overridden_by(step: Step, who: int, name: str) -> str:
    name = step.rules.condition(name).kind_of or name
    held = (step.rules.condition(condition.name) for condition in step[who].conditions)
    return next((rule.name for rule in held if rule.fallen and name in rule.replaces), "")


def _begin(step: Step, who: int, mark: Mark, cause: Cause, seconds: int | None) -> None:
    named = step.rules.condition(mark.condition)
    traits = step.rules.traits.levels(step[who].sheet)
    named = next(
        (step.rules.condition(name) for trait, name in named.instead.items() if trait in traits), named
    )
    rule = step.rules.condition(named.kind_of or named.name)
    recovery = mark.recovery or (None if mark.time or mark.until or seconds else named.recovery)
    if recovery and recovery.as_caused:
        recovery = replace(recovery, modifiers=cause.modifiers)
    span = None if seconds else mark.time or rule.time or (recovery.every if recovery else None)
    ends = step.now.later(seconds) if seconds else None
    if mark.until in ("next turn", "after next turn"):
        ends = timing.next_turn(step, who, after=mark.until == "after next turn")
    elif span and not parse_dice(span.amount).count:
        ends, span = step.now.later(seconds_of(step[who], span, 0)), None
    then = rule.then if mark.then is None else mark.then
    note = mark.note or named.note or (cause.weapon if "weapon" in rule.stops else "")
    condition = Condition(
        step.serial(), rule.name, step.now, note, ends, bool(span), mark.until == "rested", recovery, then
    )
    drains = step.now.later(0 if rule.at_once else rule.drain) if rule.drain else None
    condition = replace(condition, drains=drains, by=mark.by, role=mark.role)

    drop(step, who, [held for held in step[who].conditions if held.name in rule.replaces])
    twins = [held for held in step[who].conditions if _same(held, condition)]
    if not twins or _end(condition) >= _end(twins[0]):
        drop(step, who, twins)
        condition = replace(condition, drains=twins[0].drains) if twins else condition
        step.update(who, conditions=(*step[who].conditions, condition))
    duration = DurationRoll(condition.id, span, subject=who, cause=Cause(rule.name)) if span else None
    # A duration that is rolled now says it all, and so does the loss of a crippled part.
    if not ((duration and step.may_roll(duration)) or step[who].has_lost(condition.name)):
        step.add(who, condition_label(condition, step.now.second))
    if rule.fallen:
        let_go(step, {who})
    if rule.falls:
        step.update(who, posture="lying")
    if mark.by is not None:
        step.held.add(who)
    if rule.worse_than:
        _begin(step, who, Mark(rule.worse_than), cause, seconds)
    step.apply(who, rule.begins, cause)
    if duration:
        step.call_for(duration)


def _same(one: Condition, other: Condition) -> bool:
    timeless = (replace(c, id=0, began=Moment(0), ends=None, drains=None) for c in (one, other))
    return not one.untimed and not one.role and len(set(timeless)) == 1


def _end(condition: Condition) -> float:
    if condition.ends:
        return condition.ends.second
    return -1 if condition.recovery else float("inf")


def seconds_of(who: Combatant, span: Span, faces: int) -> int:
    less: int = getattr(who.sheet, span.less) if span.less else 0
    times: int = getattr(who.sheet, span.times) if span.times else 1
    return max(parse_dice(span.amount).total(faces) * times - less, span.least) * time.UNITS[span.unit]


def held_by(who: Combatant, condition: int) -> Condition | None:
    return next((held for held in who.conditions if held.id == condition), None)


def drop(step: Step, who: int, gone: list[Condition]) -> None:
    if gone:
        step.update(who, conditions=tuple(held for held in step[who].conditions if held not in gone))


def revise(step: Step, who: int, revised: Condition) -> None:
    step.update(who, conditions=tuple(revised if c.id == revised.id else c for c in step[who].conditions))


def finish(step: Step, who: int, condition: Condition) -> None:
    """A condition runs its course, and whatever follows it begins."""
    drop(step, who, [condition])
    goes_on = any(mark.condition == condition.name for mark in of_kind(Mark, condition.then))
    if not (step[who].has(condition.name) or goes_on or of_kind(Upkeep, condition.then)):
        step.add(who, ended(step.rules, condition.name))
    step.apply(who, condition.then, Cause(condition.name, lasted=step.now.second - condition.began.second))


class DurationRoll(Owed, frozen=True, tag="duration"):
    """The condition has already begun; only its length is in doubt."""

    condition: int
    span: Span

    @property
    def kind(self) -> str:
        return "duration"

    @property
    def dice(self) -> Dice:
        return parse_dice(self.span.amount)

    def question(self, rules: Ruleset, who: Combatant) -> str:
        return f"duration, {self.dice} {self.span.unit}"

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return super().matters(rules, who) and held_by(who, self.condition) is not None

    def resolve(self, step: Step, faces: int) -> None:
        held = held_by(step[self.subject], self.condition)
        assert held
        seconds = seconds_of(step[self.subject], self.span, faces)
        revise(
            step, self.subject, replace(held, ends=(held.ends or held.began).later(seconds), untimed=False)
        )
        step.add(self.subject, f"{held.name} for {time.spoken(seconds)}{' more' if held.ends else ''}")

    def dismiss(self, step: Step) -> None:
        if held := held_by(step[self.subject], self.condition):
            revise(step, self.subject, replace(held, ends=None, began=step.now, untimed=False))
