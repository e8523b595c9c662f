"""A command, run as a pure step: (state, command, dice) -> (new state, log entries)."""

from collections import Counter
from collections.abc import Iterable

from gmscreen.campaign.records import Campaign, Entry
from gmscreen.campaign.roller import Roller, Unrolled
from gmscreen.campaign.step import Command, Facts, Step
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.wording import listed
lazy from gmscreen.campaign.steps.clock import ring_reminders
lazy from gmscreen.campaign.steps.timers import settle


class Played(Record, frozen=True):
    campaign: Campaign
    entries: tuple[Entry, ...]
    facts: Facts
    label: str


def play(campaign: Campaign, command: Command, roller: Roller) -> Played:
    # Not a lazy import, since no name of it is used here.
    from gmscreen.campaign import catalog  # noqa: F401 - it teaches the interpreter every effect

    step = Step(campaign, roller, command.rolls_for)
    try:
        if campaign.scene.carried and (modified := command.carrying(campaign.scene.carried)):
            step.take_carried()
            command = modified
        command.apply(step)
        facts = dict(step.facts)
        settle(step)
        for plugin in step.plugins:
            plugin.settled(step)
        if step.newly_owed:
            settle(step)
        facts |= ring_reminders(step)
    except Unrolled as roll:
        step.say(f"Rolls {roll.what}", roll.working)
        return Played(campaign, tuple(step.entries), {}, "")
    after = step.campaign()
    fresh = (
        owed for owed in after.owed if owed.id > campaign.scene.last_serial or owed.id in step.owed_again
    )
    asked = Counter((owed.subject, owed.question(step.rules, step[owed.subject])) for owed in fresh)
    for (who, question), times in asked.items():
        step.add(who, f"owes {question}" + f", {times} times" * (times > 1))
    if roller.typed:
        step.say(unneeded(roller.typed))
    if not step.entries:
        raise Refusal("That would change nothing.")
    label = step.label or step.entries[0].text.partition(" · ")[0]
    return Played(after, tuple(step.entries), facts, label)


def unneeded(totals: Iterable[int]) -> str:
    return f"No roll needed {listed(f'={total}' for total in totals)}."
