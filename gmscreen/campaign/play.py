"""A command, run as a pure step: (state, command, dice) -> (new state, log entries)."""

from gmscreen.campaign import catalog  # noqa: F401 - its imports teach the interpreter every effect
from gmscreen.campaign.records import Campaign, Entry
from gmscreen.campaign.roller import Roller, Unrolled
from gmscreen.campaign.step import Command, Facts, Step
from gmscreen.campaign.steps.conditions import run_timers
from gmscreen.rules.base import Record
from gmscreen.rules.wording import listed


class Played(Record, frozen=True):
    campaign: Campaign
    entries: tuple[Entry, ...]
    facts: Facts
    label: str
    unrolled: str = ""  # in a preview, the roll at which it stopped


def play(campaign: Campaign, command: Command, roller: Roller) -> Played:
    step = Step(campaign, roller, command.rolls_for)
    try:
        command.apply(step)
        facts = dict(step.facts)
        _settle(step)
    except Unrolled as roll:
        return Played(campaign, tuple(step.entries), {}, "", str(roll))
    after = step.campaign()
    for owed in after.owed:
        if owed.id > campaign.scene.last_serial:
            step.add(owed.subject, f"owes {owed.question(step.rules, step[owed.subject])}")
    if roller.typed:
        step.say(f"No roll needed {listed(f'={total}' for total in roller.typed)}.")
    label = step.label or step.entries[0].text.partition(" · ")[0]
    return Played(after, tuple(step.entries), facts, label)


def _settle(step: Step) -> None:
    """Let time do its work, and answer the rolls that need not wait, until neither has more to do."""
    with step.unasked():
        busy = True
        while busy:
            while step.newly_owed:
                owed = step.owed.get(step.newly_owed.popleft())
                if owed and step.matters(owed) and step.may_roll(owed):
                    step.answer(owed)
            busy = run_timers(step, tuple(step.combatants))
