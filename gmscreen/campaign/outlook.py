"""When each combatant will be whole, given rest, food, water and sleep."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from gmscreen.campaign.records import Campaign, Combatant, Owed
from gmscreen.campaign.steps.care import hp_a_second, hp_owed
from gmscreen.campaign.steps.cripplings import is_crippling
from gmscreen.campaign.steps.pools import next_regenerated, regenerated
from gmscreen.campaign.steps.rest import weariness
from gmscreen.campaign.steps.series import SeriesRoll, series_target
from gmscreen.rules.base import Record
from gmscreen.rules.character import Condition
from gmscreen.rules.effects import Regain, of_kind
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import chance
from gmscreen.rules.time import DAY, roughly
from gmscreen.rules.wording import capital, counted

NEVER = 10**15


class Stage(Record, frozen=True):
    text: str
    seconds: int | None  # None where a roll or the GM has yet to say
    chancy: bool = False  # it is an average


class Outlook(Record, frozen=True):
    whole: str
    seconds: int | None
    stages: tuple[Stage, ...]

    @property
    def sentence(self) -> str:
        verdict = {"dead": "dead", "now": "whole", "never": "never whole", "in doubt": "in doubt"}
        return ". ".join(filter(None, (verdict.get(self.whole, f"whole {self.whole}"), self.detail)))

    @property
    def detail(self) -> str:
        return capital("; ".join(stage.text for stage in self.stages))


def outlook(campaign: Campaign, who: Combatant) -> Outlook:
    if who.has("dead"):
        return Outlook("dead", None, ())
    rules, clock = campaign.rules, campaign.scene.clock
    held = (_condition(rules, who, each, clock) for each in who.conditions)
    stages = (*filter(None, held), *_hp(rules, who, campaign.owed), *_fp(campaign, who))
    last = max(stages, key=lambda stage: stage.seconds or 0, default=Stage("", 0))
    if last.seconds == NEVER:
        return Outlook("never", None, stages)
    if any(stage.seconds is None for stage in stages):
        return Outlook("in doubt", None, stages)
    whole = f"in {'about ' * last.chancy}{roughly(last.seconds)}" if last.seconds else "now"
    return Outlook(whole, last.seconds, stages)


def _hp(rules: Ruleset, who: Combatant, owing: tuple[Owed, ...]) -> Iterator[Stage]:
    if who.hp_lost and (healing := rules.recovery.healing(who)):
        every, series = healing
        own = (owed for owed in owing if isinstance(owed, SeriesRoll) and owed.subject == who.id)
        waiting = sum(owed.times for owed in own if owed.kind == "healing")
        each = of_kind(Regain, series.success)[0].hp
        lasting = tuple(held for held in who.conditions if held.ends is None)
        odds = chance(series_target(rules, replace(who, fp_lost=0, conditions=lasting), series).score)
        rolls = -(-who.hp_lost // each)
        soonest, usual = (
            max((count - waiting) * every - who.mending, 1) for count in (rolls, ceil(rolls / odds))
        )
        rider = f"{roughly(soonest)} at best" if soonest > 1 else "or now if the rolls owed succeed"
        if (cured := hp_a_second(rules, who)) > 0:
            left = who.hp_lost - waiting * each * odds - hp_owed(rules, who, owing)
            days = ceil(left / (cured + each * odds / every) / DAY)
            usual, rider = min(usual, max(days * DAY, 1)), "with the physician’s rolls"
        text = (
            f"in about {roughly(usual)}, {rider}" if usual > 1 else "that the rolls now owed should restore"
        )
        yield Stage(f"{who.hp_lost} HP {text}", usual if usual > 1 else None, chancy=True)
    elif who.hp_lost:
        yield Stage(f"{who.hp_lost} HP that do not heal", NEVER)


def _fp(campaign: Campaign, who: Combatant) -> Iterator[Stage]:
    rules = campaign.rules
    if lacking := weariness(rules, who):
        rate = rules.regeneration(who)
        seconds = (
            _with_regeneration(rules, who, lacking, rate, campaign.scene.clock)
            if rate
            else max(rules.rest_for(who, lacking) - who.rested, 1)
        )
        yield Stage(f"{lacking} FP in {roughly(seconds)}", seconds)
    for want in who.wants:
        rule = rules.recovery.wants[want.name]
        seconds = rule.time_for(want.fp + rule.restored(want.cured, NEVER)) - want.cured
        yield Stage(f"{want.fp} FP in {roughly(seconds)} with {want.name}", seconds)


def _with_regeneration(rules: Ruleset, who: Combatant, lacking: int, rate: int, began: int) -> int:
    """Point by point, since each that comes by itself moves the rest on to a slower one."""
    now, rested = began, who.rested
    while lacking > 0:
        needed = rules.rest_for(who, 1)
        then = min(now + max(needed - rested, 1), next_regenerated(rate, now))
        by_rest, rested = divmod(rested + then - now, needed)
        gained = by_rest + regenerated(rate, now, then)
        who, lacking, now = replace(who, fp_lost=max(who.fp_lost - gained, 0)), lacking - gained, then
    return now - began


def _condition(rules: Ruleset, who: Combatant, held: Condition, clock: int) -> Stage | None:
    rule, left = rules.condition(held.name), max(held.ends.second - clock, 0) if held.ends else 0
    name = f"{held.name} ({held.note})" if held.note else held.name
    if who.has_lost(held.name):
        return None
    if held.name.startswith("destroyed ") or held.note == "permanent":
        return Stage(name, NEVER)
    if held.recovery:
        roll = f"a roll {f'in {roughly(left)}' if left else 'due'}"
        fatal = any(getattr(effect, "condition", "") == "dead" for effect in held.recovery.failure)
        settles = fatal or not (who.hp_lost and held.recovery.every)
        return Stage(f"{name}: {roll}", None if settles and held.recovery.every else left, chancy=True)
    if held.until_healed or held.until_rested:
        return Stage(f"{held.name} until {'HP are full' if held.until_healed else 'FP are above 0'}", 0)
    if held.ends and not held.untimed and (rule.text or is_crippling(rules, held)):
        days = counted(-(-left // DAY), "day") if left > 7 * DAY else roughly(left)
        return Stage(f"{name} for {days}", None if rule.name == "heart attack" else left)
    if rule.drain and not rule.want:
        return Stage(f"{name}, and losing FP", None)
    if is_crippling(rules, held) or rule.fallen:
        return Stage(f"{name}, for a time not yet known", None)
    return None
