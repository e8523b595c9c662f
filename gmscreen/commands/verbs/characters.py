"""Imports, the bestiary, encounters and the party."""

from collections.abc import Iterable

from gmscreen.campaign.records import SIDES, Campaign, Ids, Mook, Side
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.encounters import Deploy, Discard, Prepare, summary
from gmscreen.campaign.steps.party import WatchSkill, for_the_party
from gmscreen.campaign.steps.sheets import SetReaction
from gmscreen.commands import requests
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply, Request
from gmscreen.commands.scores import OTHER_NAMES
from gmscreen.commands.slots import COPIES, MODIFIERS, MOOKS, NUMBER, Choice, Line, Rest, Text, flag
from gmscreen.commands.verbs.reference import OneWord
from gmscreen.commands.who import WHO
from gmscreen.reference.party import party, party_rows
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import ATTRIBUTES, SENSES
from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.rules.wording import fold


def _encounters(campaign: Campaign) -> Iterable[str]:
    return (each.name for each in campaign.encounters)


def _skills(campaign: Campaign) -> Iterable[str]:
    return dict.fromkeys(
        skill.name.partition(" (")[0] for who in party(campaign) for skill in who.sheet.skills
    )


@verb("import", 'import "Dai.gcs" pc', path=OneWord("PATH"), to=Choice([*SIDES, "bestiary"]).optional("foe"))
def import_characters(path: str, to: str) -> Request:
    """Read a GCS, GCA5, stat block or CSV file, or a folder of them, into the fight or the bestiary."""
    return requests.ImportCharacters((path,), next((side for side in SIDES if side == to), None))


@verb("refresh", "refresh pcs", who=WHO)
def refresh(who: Ids) -> Request:
    """Read their files again, keeping wounds, conditions and notes."""
    return requests.RefreshSheets(who)


@verb("export-roster", "export-roster npcs.csv", path=Rest("FILE"))
def export_roster(path: str) -> Request:
    """Write the NPCs as CSV, one to a row."""
    return requests.ExportRoster(path)


@verb("bestiary", "bestiary undead", words=Rest("WORDS").optional(""))
def bestiary(words: str) -> Request:
    """List the creatures whose names and tags hold these words."""
    return requests.ListBestiary(words)


@verb("bestiary-add", "bestiary-add orc", who=WHO)
def bestiary_add(who: Ids) -> Request:
    """Keep combatants in the bestiary, in place of any of the same name."""
    return requests.Keep(who)


@verb(
    "bestiary-tag",
    'bestiary-tag "Grey Wolf" animal, north',
    name=OneWord("NAME"),
    tags=Rest("TAGS").optional(""),
)
def bestiary_tag(name: str, tags: str) -> Request:
    """Set a creature's tags."""
    return requests.TagCreature(name, tuple(tags.split(",")))


@verb("bestiary-remove", "bestiary-remove Grey Wolf", name=Rest("NAME"))
def bestiary_remove(name: str) -> Request:
    """Take a creature out of the bestiary. Undo does not bring it back."""
    return requests.DropCreature(name)


@verb(
    "prepare",
    'prepare Ambush "Grey Wolf" x4',
    name=OneWord("ENCOUNTER"),
    creature=OneWord("CREATURE").optional(""),
    copies=COPIES,
    side=Choice(SIDES).optional("foe"),
    mook=MOOKS,
)
def prepare(name: str, creature: str, copies: int, side: Side, mook: Mook) -> Request | Command:
    """Make an encounter, or put in it a bestiary creature or a combatant's double. `x0` takes one out."""
    return requests.Enlist(name, creature, copies, side, mook) if creature else Prepare(name)


@verb(
    "encounter-note",
    "encounter-note Ambush They flee from fire",
    name=OneWord("ENCOUNTER"),
    text=Rest("TEXT").optional(""),
)
def encounter_note(name: str, text: str) -> Command:
    """Set an encounter's notes."""
    return Prepare(name, notes=text)


@verb(
    "encounter", "encounter Ambush", name=Text("ENCOUNTER", _encounters).optional(""), delete=flag("delete")
)
def encounter(name: str, delete: bool, line: Line) -> Request | Command:
    """Drop an encounter into the fight, delete it, or list them."""
    if name or delete:
        return Discard(name) if delete else Deploy(name)
    lines = (f"{each.name}: {summary(each.bands)}" for each in line.campaign.encounters)
    return Reply(
        "\n".join(lines) or "No encounters are prepared.", facts={"names": list(_encounters(line.campaign))}
    )


@verb(
    "party",
    "party hearing -2",
    score=Text("SCORE", lambda campaign: (*ATTRIBUTES, *SENSES, *_skills(campaign))).optional(""),
    modifiers=MODIFIERS,
)
def party_sheet(score: str, modifiers: Modifiers, line: Line) -> Request | Command:
    """Roll in secret for every PC, ranked by margin; or show the party sheet."""
    if score:
        known = OTHER_NAMES | {name: name for name in (*ATTRIBUTES, *SENSES)}
        return for_the_party(line.campaign, known.get(fold(score), score), modifiers)
    if not (pcs := party(line.campaign)):
        raise Refusal("There are no PCs here.")
    rows = party_rows(line.campaign)
    lines = (("", *(who.name for who in pcs)), *((row.label, *row.cells) for row in rows))
    return Reply(
        "\n".join(" | ".join(cells) for cells in lines),
        facts={"rows": {row.label: row.cells for row in rows}},
    )


@verb("party-skill", "party-skill Stealth", name=Text("SKILL", _skills), off=flag("off"))
def party_skill(name: str, off: bool) -> Command:
    """Show a skill on the party sheet, or take it off."""
    return WatchSkill(name, not off)


@verb("reaction-mod", "reaction-mod ada +2 from soldiers", who=WHO, value=NUMBER, situation=Rest("SITUATION"))
def reaction_mod(who: Ids, value: int, situation: str) -> Command:
    """Give someone a reaction modifier. 0 takes it away."""
    return SetReaction(who, Modifier(value, situation))
