"""The campaign, its log and its file."""

from itertools import groupby

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.register import PACKAGES
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.options import OPTIONS, SetOption
from gmscreen.commands import requests
from gmscreen.commands.grammar import VERBS, Verb, load_verbs, verb, verb_named, verb_names, withheld
from gmscreen.commands.requests import Request
from gmscreen.commands.slots import Choice, Line, Pattern, Rank, Rest, Text, count
from gmscreen.rules.base import Refusal
from gmscreen.rules.wording import plain

TOPICS = {
    "rolls": "Rolls and tables",
    "attacks": "Maneuvers, attacks and defenses",
    "arms": "Weapons, spells and explosions",
    "wounds": "Injury, fatigue and conditions",
    "fight": "Turns",
    "recovery": "The clock, rest and medicine",
    "feats": "Feats and hazards",
    "roster": "Combatants",
    "players": "The players’ display",
    "characters": "Imports, the bestiary, encounters and the party",
    "lookups": "Search and calculators",
    "reference": "Tables, rulebooks and paper",
    "records": "The campaign",
} | {name: package.title for name, package in PACKAGES.items()}


@verb("undo u")
def undo() -> Request:
    """Take back the last step."""
    return requests.Undo()


@verb("redo")
def redo() -> Request:
    """Do it again, with the same dice."""
    return requests.Redo()


@verb("log", "log knockdown orc", words=Rest("WORDS").optional(""))
def log(words: str) -> Request:
    """Show the latest steps, or those in which all of WORDS appear."""
    return requests.ShowLog(words)


class OptionWord(Pattern):
    rank = Rank.NAME
    choices = Choice(
        lambda campaign: [*OPTIONS, *(value for each in OPTIONS.values() for value in each.values)]
    ).choices


@verb("option", "option dice table", name=OptionWord("NAME", ".+", str), value=OptionWord("VALUE", ".+", str))
def option(name: str, value: str) -> Command:
    """A campaign setting: `dice app|table` for who rolls the NPCs' dice, `edition 4|3`, `book wwii|ths`,
    `units imperial|metric`, `tl N`, `weather mild|hot`, or an optional rule `on|off`."""
    return SetOption(name, value)


@verb("new", "new ~/games/caravan.gmscreen", path=Rest("FILE"))
def new(path: str) -> Request:
    """Begin a campaign in a new file."""
    return requests.NewCampaign(path)


@verb("open", "open ~/games/caravan.gmscreen", path=Rest("FILE"))
def open_campaign(path: str) -> Request:
    """Open another campaign."""
    return requests.OpenCampaign(path)


@verb("save-copy", "save-copy ~/games/spare.gmscreen", path=Rest("FILE"))
def save_copy(path: str) -> Request:
    """Copy the campaign to a new file."""
    return requests.SaveCopy(path)


@verb("backups")
def backups() -> Request:
    """List this campaign's backups, newest first."""
    return requests.ListBackups()


@verb("restore", "restore 1", number=count())
def restore(number: int) -> Request:
    """Copy backup N to a new file beside the campaign, and open that."""
    return requests.RestoreBackup(number)


def by_topic(campaign: Campaign | None = None) -> list[tuple[str, list[Verb]]]:
    """With a campaign, only those that it can use."""
    load_verbs(PACKAGES)
    usable = (verb for verb in VERBS.values() if not (campaign and withheld(verb.name, campaign)))
    verbs = sorted(usable, key=lambda verb: list(TOPICS).index(verb.topic))
    return [(TOPICS[topic], list(group)) for topic, group in groupby(verbs, lambda verb: verb.topic)]


@verb("help ?", "help hit", name=Text("VERB", verb_names).optional(""))
def show_help(name: str, line: Line) -> Request:
    """List the commands, or explain one."""
    if not name:
        lines = [
            f"{title}: {', '.join(verb.name for verb in verbs)}" for title, verbs in by_topic(line.campaign)
        ]
        return requests.Reply(
            "\n".join([*lines, "=11 gives real dice; +2 and -3 are modifiers. Try: help hit"])
        )
    asked = verb_named(plain(name))
    if asked is None:
        raise Refusal(f"There is no command “{name}”. Type help for the list.")
    if why := withheld(asked.name, line.campaign):
        raise Refusal(why)
    short = f"Also: {', '.join(asked.short)}" if asked.short else ""
    example = f"Example: {asked.example_in(line.campaign)}" if asked.example else ""
    return requests.Reply("\n".join(filter(None, (asked.usage, asked.summary, example, short))))
