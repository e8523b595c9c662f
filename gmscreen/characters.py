"""Requests about characters that need a file or the bestiary. Each becomes a command, or is answered here."""

from collections import Counter
from itertools import count

from msgspec.structs import replace

from gmscreen.campaign.names import tidy
from gmscreen.campaign.records import Band, Campaign, Creature, Ids
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.encounters import Arrive, Prepare, Refresh, summary
from gmscreen.campaign.steps.roster import AddFighters
from gmscreen.commands import requests
from gmscreen.commands.requests import Reply
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.wording import counted, fold, listed
from gmscreen.store.bestiary import Bestiary
from gmscreen.store.folders import data_folder, located
lazy from gmscreen.commands.who import ends_in
lazy from gmscreen.errands import write_new
lazy from gmscreen.importers.characters import Batch, read_file
lazy from gmscreen.importers.roster import write_roster
lazy from gmscreen.importers.starters import starters

MOST_TAGS = 30


def open_bestiary(*, scratch: bool) -> Bestiary:
    return Bestiary(None) if scratch else Bestiary(data_folder() / "bestiary.sqlite", lambda: starters())


def from_bestiary(adding: AddFighters, bestiary: Bestiary) -> AddFighters:
    """Whatever else the GM has said of it stands."""
    if (creature := bestiary.get(adding.name)) is None:
        return adding
    said, sheet = adding.sheet, creature.sheet
    traits = tuple(dict.fromkeys((*sheet.traits, *said.traits)))
    sheet = replace(
        sheet,
        male=sheet.male and said.male,
        traits=traits,
        body=sheet.body if said.body == "humanoid" else said.body,
    )
    return replace(adding, name=creature.name, creature=replace(creature, sheet=sheet), origin="the bestiary")


def _known(bestiary: Bestiary, name: str) -> Creature:
    if creature := bestiary.get(name):
        return creature
    near = listed((each.name for each in bestiary.search(name)), "or")
    raise Refusal(f"The bestiary has no “{name}”." + f" Did you mean {near}?" * bool(near))


def _shelved(request: requests.Admit, bestiary: Bestiary) -> Reply:
    """A file read again replaces its own creature, and keeps its tags. A namesake gets a number."""
    index, creatures = bestiary.index(), dict[str, Creature]()
    numbers: Counter[str] = Counter()
    for band in request.bands:
        creature = band.creature
        for _ in count():
            numbers[creature.name] += 1
            name = (
                creature.name
                if numbers[creature.name] == 1
                else f"{creature.name[:70]} ({numbers[creature.name]})"
            )
            old = index.get(fold(name))
            if fold(name) not in creatures and (
                old is None or (creature.source and old.source == creature.source)
            ):
                break
        tags = tuple(dict.fromkeys(filter(None, (*(old.tags.split(", ") if old else ()), *creature.tags))))
        creatures[fold(name)] = replace(creature, name=name, tags=tags, hp_lost=0, fp_lost=0)
    bestiary.put(list(creatures.values()))
    names = [each.name for each in creatures.values()]
    lines = (f"In the bestiary: {listed(names)}", *(f"Not read: {trouble}" for trouble in request.troubles))
    return Reply("\n".join(lines), facts={"names": names, "failed": list(request.troubles)})


def _refreshed(campaign: Campaign, ids: Ids) -> Command:
    everyone = [who for who in campaign.combatants if who.id in ids]
    if not (sourced := [who for who in everyone if who.source]):
        raise Refusal(
            f"{listed(who.name for who in everyone)} came from no file."
            if ids
            else "Select a combatant first."
        )
    files = {source: read_file(located(source), campaign.rules) for source in {who.source for who in sourced}}
    sheets = []
    for who in sourced:
        bands = files[who.source]
        fitting = (
            band for band in bands if len(bands) == 1 or fold(band.creature.name) == fold(who.source_name)
        )
        if (band := next(fitting, None)) is None:
            raise Refusal(f"{who.source} no longer holds {who.source_name}.")
        sheets.append((who.id, band.creature))
    return Refresh(tuple(sheets))


def _by_last_words(known: list[tuple[str, Band]], text: str) -> Band | None:
    """Numbered copies are one creature."""
    fitting = [band for name, band in known if ends_in(name, text) or ends_in(band.creature.name, text)]
    if len(kinds := sorted({band.creature.name for band in fitting})) > 1:
        raise Refusal(f"“{text}” could be {listed(kinds, 'or')}.")
    return next(iter(fitting), None)


def _enlisted(request: requests.Enlist, campaign: Campaign, bestiary: Bestiary) -> Prepare:
    key = fold(request.name)
    prepared = (each for each in campaign.encounters if each.id == fold(request.encounter))
    held = ((band.creature.name, band) for each in prepared for band in each.bands)
    kept = [(creature.name, Band(creature)) for creature in map(bestiary.get, [key]) if creature]
    doubles = ((who.name, Band(campaign.creature(who), mook=who.mook)) for who in campaign.combatants)
    known = [*held, *kept, *doubles]
    band = (
        next((band for name, band in known if key in (fold(name), fold(band.creature.name))), None)
        or _by_last_words(known, request.name)
        or Band(_known(bestiary, request.name))
    )
    mook = band.mook if request.mook == "off" else request.mook
    return Prepare(request.encounter, (Band(band.creature, request.count, request.side, mook),))


def _kept(campaign: Campaign, ids: Ids, bestiary: Bestiary) -> list[Creature]:
    if not ids:
        raise Refusal("Select a combatant first.")
    creatures = {
        fold(each.name): each
        for each in (campaign.creature(who) for who in campaign.combatants if who.id in ids)
    }
    return [replace(each, tags=(bestiary.get(each.name) or each).tags) for each in creatures.values()]


def foresee(request: requests.CharacterRequest, campaign: Campaign, bestiary: Bestiary) -> str:
    match request:
        case requests.Keep(who):
            names = (
                each.name + ", in place of the one there" * (fold(each.name) in bestiary.index())
                for each in _kept(campaign, who, bestiary)
            )
            return f"Keep in the bestiary: {listed(names)}"
        case requests.DropCreature(name):
            return f"Remove {_known(bestiary, name).name} from the bestiary, for good"
        case requests.TagCreature(name):
            return f"Tag {_known(bestiary, name).name}"
        case requests.Enlist(encounter):
            return f"{encounter}: {summary(_enlisted(request, campaign, bestiary).bands)}"
        case requests.ListBestiary(words):
            return listed(each.name for each in bestiary.search(words)) or "No creature matches."
    return ""


def answer(request: requests.CharacterRequest, campaign: Campaign, bestiary: Bestiary) -> Command | Reply:
    match request:
        case requests.ImportCharacters(paths, side):
            batch = Batch([located(path) for path in paths], campaign.rules, side)
            while batch.read_next():
                pass
            return answer(
                requests.Admit(tuple(batch.bands), tuple(batch.troubles), side is None), campaign, bestiary
            )
        case requests.Admit(bands, troubles, to_bestiary):
            if not bands:
                raise Refusal("\n".join(troubles[:20]))
            return _shelved(request, bestiary) if to_bestiary else Arrive(bands, troubles)
        case requests.RefreshSheets(who):
            return _refreshed(campaign, who)
        case requests.ExportRoster(path):
            return write_new(path, ".csv", write_roster(campaign).encode("utf-8-sig"))
        case requests.Enlist():
            return _enlisted(request, campaign, bestiary)
        case requests.Keep(who):
            text = foresee(request, campaign, bestiary).replace("Keep", "Kept", 1)
            bestiary.put(kept := _kept(campaign, who, bestiary))
            return Reply(text, facts={"names": [each.name for each in kept]})
        case requests.TagCreature(name, typed):
            tags = tuple(dict.fromkeys(tidy(tag, "A tag").lower() for tag in typed if tag.strip()))
            within("The number of tags", len(tags), 0, MOST_TAGS)
            bestiary.put([creature := replace(_known(bestiary, name), tags=tags)])
            return Reply(f"{creature.name}: {', '.join(tags) or 'no tags'}")
        case requests.DropCreature(name):
            bestiary.drop(name := _known(bestiary, name).name)
            return Reply(f"{name} is out of the bestiary")
    assert isinstance(request, requests.ListBestiary)
    found = bestiary.search(request.words)
    lines = (
        counted(len(found), "creature"),
        *(f"{each.name} ({each.tags})" if each.tags else each.name for each in found[:200]),
    )
    return Reply("\n".join(lines), facts={"names": [each.name for each in found]})
