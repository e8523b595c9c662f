"""Tactical Mass Combat's commands."""

import re
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Command
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import FromFile, Reply
from gmscreen.commands.slots import COPIES, MODIFIERS, MONEY, Choice, Keyed, Line, Pattern, count, flag
from gmscreen.commands.verbs.reference import OneWord
from gmscreen.commands.who import WHO, one
from gmscreen.optional.mass_combat import (
    combat,
    command,
    listing,
    movement,
    muster,
    records,
    sequence,
    setting_up,
)
from gmscreen.optional.mass_combat.charts import charts
from gmscreen.optional.mass_combat.reading import WORDS, described, read_elements, refuse_repeats
from gmscreen.optional.mass_combat.records import PHASES, Element
from gmscreen.optional.mass_combat.slots import (
    ARMY,
    BESIDE,
    ELEMENT,
    ELEMENTS,
    FORCE,
    HEXES,
    INFLUENCE,
    PATH,
    TERRAIN,
    NewName,
    amount,
    the_one,
)
from gmscreen.optional.mass_combat.troops import troops_of
from gmscreen.rules.base import Refusal
from gmscreen.rules.success import Modifiers, total_of
from gmscreen.rules.wording import figure

TS = Pattern(
    "TS",
    rf"\(?{amount().pattern}\)?",
    lambda text: (float(re.sub("[(),]", "", text)), "(" in text),
    "40 or (40)",
)
MAP = Pattern("20x30", r"\d{1,4}(?:x\d{1,4})?", lambda text: min(map(int, text.split("x"))), "20x30")


@verb(
    "element",
    "element Riflemen x4 for Red ts 40 fire foot wt 1 tl 7",
    name=NewName("NAME"),
    copies=COPIES,
    force=Keyed("for", OneWord("FORCE")).optional(""),
    strength=Keyed("ts", TS).optional(),
    tl=Keyed("tl", count()).optional(),
    words=Choice(WORDS, "CLASS|MOBILITY|FEATURE").many(),
    wt=Keyed("wt", amount()).optional(),
    transport=Keyed("transport", amount()).optional(),
    base_ts=Keyed("base", amount("TS")).optional(),
    cost=Keyed("cost", MONEY).optional(),
)
def element(
    name: str,
    copies: int,
    force: str,
    strength: tuple[float, bool] | None,
    words: tuple[str, ...],
    line: Line,
    **figures: Any,
) -> Command:
    """Add elements, or change the one of that name. A TS in brackets is a support element’s. `base` is the TS
    before quality, for artillery’s range, and `cost` is for loot."""
    old = records.ELEMENTS.get(line.campaign, name) if copies == 1 else None
    tl = line.campaign.scene.options.tl if figures["tl"] is None else figures["tl"]
    if not old and (not force or strength is None or tl is None):
        raise Refusal("A new element needs its force, TS and TL, as in: for Red ts 40 tl 7")
    changes = {key: value for key, value in figures.items() if value is not None}
    changes |= {"ts": strength[0], "support": strength[1]} if strength else {}
    start = replace(old, force=force or old.force) if old else Element(name, force, 0, tl or 0)
    return muster.Muster(((described(replace(start, **changes), words), copies),), bool(old))


@verb(
    "element-import",
    "element-import red.csv for Red",
    path=OneWord("FILE"),
    army=Keyed("for", OneWord("FORCE")).optional(""),
    force=FORCE,
)
def element_import(path: str, army: str, force: bool) -> FromFile:
    """Add elements from a CSV file. With no Force column or `for`, the force takes the file’s name."""

    def read(campaign: Campaign, stem: str, text: str) -> Command:
        listed = read_elements(text, army or stem, campaign.scene.options.tl)
        return listed if force else refuse_repeats(listed, troops_of(campaign))

    return FromFile(path, read)


@verb("disband", "disband Rifles2", elements=ELEMENTS)
def disband(elements: Ids) -> Command:
    """Strike elements from the roster."""
    return muster.Disband(elements)


@verb("troops")
def troops(line: Line) -> Reply:
    """List the forces and their elements."""
    states = {
        each.name: each.fate or "pinned" * each.pinned or each.terrain
        for each in troops_of(line.campaign).values()
    }
    return Reply(listing.roster(line.campaign), facts={"elements": states})


@verb(
    "army",
    "army Blue late",
    name=ARMY,
    ally=Keyed("ally", ARMY).optional(""),
    divided=flag("divided"),
    alone=flag("alone"),
    late=flag("late"),
    round=Keyed("round", count()).optional(),
    now=flag("now"),
)
def army(
    name: str, ally: str, divided: bool, alone: bool, late: bool, round: int | None, now: bool
) -> Command:
    """Ally a force, or leave it `alone`. A `divided` army’s commanders share out their CP. A `late` force
    comes in the given round, or when the dice say, or `now`."""
    return muster.Align(name, ally, alone, divided, 0 if late and round is None else round, now)


@verb(
    "commander",
    "commander ada with Rifles1",
    who=WHO.optional(),
    post=Keyed("with", ELEMENT),
    leadership=Keyed("leadership", count()).optional(),
    strategy=Keyed("strategy", count()).optional(),
)
def commander(who: Ids, post: Ids, leadership: int | None, strategy: int | None) -> Command:
    """Appoint or move the commander of that element’s force. Skills come from the sheet, or are 1d+8."""
    return command.Appoint(the_one(post), one(who) if who else 0, leadership, strategy)


@verb(
    "attach",
    "attach ada to Rifles1",
    who=WHO,
    element=Keyed("to", ELEMENT).optional(()),
    leads=Choice({"leading": True, "along": False}).optional(),
    off=flag("off"),
)
def attach(who: Ids, element: Ids, leads: bool | None, off: bool) -> Command:
    """Put characters in an element, to share its fate. A leader’s Tactics and Leadership scale its TS."""
    if bool(element) == off:
        raise Refusal("Name an element, as in: to Rifles1. Or say off.")
    return muster.Attach(who, the_one(element), leads)


@verb(
    "deploy",
    "deploy Rifles1..2 woods earthworks",
    elements=ELEMENTS,
    terrain=TERRAIN.optional(""),
    earthworks=flag("earthworks"),
    off_map=Keyed("off-map", HEXES).optional(),
    beside=BESIDE,
    state=Choice(["apart", "pinned", "ready", "eliminated", "fled"]).optional(""),
)
def deploy(**given: Any) -> Command:
    """Say how elements stand on the map, at no cost. `apart` is beside no enemy, and `ready` undoes a pin or
    a loss."""
    return muster.Deploy(**given)


@verb(
    "battle",
    "battle pitched map 20x30 initiative Red",
    kind=Choice(["pitched", "encounter", "end"]),
    hexes=Keyed("map", MAP).optional(20),
    **{
        name: Keyed(name, ARMY).optional("")
        for name in ("initiative", "ambushed", "surprised", "encamped", "first")
    },
    light=Choice(["day", "night"]).optional(""),
)
def battle(kind: str, **given: Any) -> Command:
    """Begin a battle, with where each force sets up; or end it, with losses and loot. With no initiative,
    `first` or else a lot decides who sets up first."""
    return setting_up.End() if kind == "end" else setting_up.Begin(kind, **given)


@verb("phase", "phase turn", to=Choice([*PHASES, "turn"], "PHASE|turn").optional(""), force=FORCE)
def phase(to: str, force: bool) -> Command:
    """Go on to the next phase, a named one, or the next force’s turn. An order for a later phase goes there
    itself."""
    return sequence.NextPhase(to, force)


@verb("sortie", "sortie Jets", elements=ELEMENTS, force=FORCE)
def sortie(elements: Ids, force: bool) -> Command:
    """Bring aircraft over the map."""
    return movement.Sortie(elements, force)


def _odds(close: bool, strengths: tuple[float, ...], modifiers: Modifiers, *elements: Ids) -> Command | None:
    if strengths and (len(strengths) != 2 or any(elements)):
        raise Refusal(
            "Give two strengths, the attacker’s first; or name the elements, as in: Rifles1 at Pikes1"
        )
    if not strengths and (modifiers or not elements[1]):
        raise Refusal(
            "Only CP modify the roll."
            if modifiers
            else "Name the target, as in: Rifles1 at Pikes1. Or give two strengths."
        )
    return combat.Odds(close, strengths[0], strengths[1], total_of(modifiers)) if strengths else None


@verb(
    "fire",
    "fire Rifles1,Rifles2 at Pikes1 range 4 =7",
    strengths=amount("TS").many(),
    shooters=ELEMENTS.optional(),
    targets=Keyed("at", ELEMENTS).optional(()),
    hexes=Keyed("range", HEXES).optional(),
    spotter=Keyed("spotter", ELEMENT).optional(()),
    seen=Keyed("seen", HEXES).optional(),
    **INFLUENCE,
    modifiers=MODIFIERS,
    force=FORCE,
)
def fire(
    strengths: tuple[float, ...],
    shooters: Ids,
    targets: Ids,
    hexes: int | None,
    spotter: Ids,
    seen: int | None,
    cp: str,
    their_cp: str,
    modifiers: Modifiers,
    force: bool,
) -> Command:
    """Fire combat, between elements or two modified strengths. Further targets follow each one that is
    obliterated. `seen` is the spotter’s distance, and `far` CP are spent from beyond 10 hexes."""
    order = combat.Fire(
        shooters, targets, hexes, the_one(spotter), seen, combat.Influence(cp, their_cp), force
    )
    return _odds(False, strengths, modifiers, shooters, targets) or order


@verb(
    "march",
    "march Rifles1 clear woods",
    elements=ELEMENTS.optional(),
    words=Keyed("as", Choice(WORDS, "MOBILITY|FEATURE")).many(),
    path=PATH,
    ending=Keyed("ending", TERRAIN).optional(""),
    beside=BESIDE,
    leaves=flag("off"),
    cp=INFLUENCE["cp"],
    force=FORCE,
)
def march(
    elements: Ids,
    words: tuple[str, ...],
    path: tuple[tuple[str, ...], ...],
    ending: str,
    beside: Ids,
    leaves: bool,
    cp: str,
    force: bool,
) -> Command | Reply:
    """Pay for each hex entered: `road x3 stream woods`. `ending` is the terrain under a road, `off` leaves
    the map, and `cp` buys a second move. `as mounted`, with no elements, only adds it up."""
    hexes = tuple(each for run in path for each in run)
    if elements:
        return movement.March(elements, hexes, ending, beside, leaves, bool(cp), cp == "far", force)
    if not words or not hexes:
        raise Refusal("Name the elements and the hexes, as in: Rifles1 clear x2")
    kind = described(Element("", "", 0, 0), words)
    paid = movement.costs(kind.mobility, kind.features, hexes)
    text = f"{figure(sum(paid))} MP, of {charts().mobilities[kind.mobility].points} a turn"
    return Reply(text, f"{' + '.join(map(figure, paid))} (PY27)", {"cost": sum(paid)})


@verb("board", "board Rifles1 on Truck", elements=ELEMENTS, transport=Keyed("on", ELEMENT), force=FORCE)
def board(elements: Ids, transport: Ids, force: bool) -> Command:
    """Load a transport in the same hex."""
    return movement.Board(elements, the_one(transport), force)


@verb("dismount", "dismount Rifles1", elements=ELEMENTS, force=FORCE)
def dismount(elements: Ids, force: bool) -> Command:
    """Unload passengers, for 1 of the transport’s MP."""
    return movement.Dismount(elements, force)


@verb(
    "assault",
    "assault Pikes at Rifles1 stream =11",
    strengths=amount("TS").many(),
    attackers=ELEMENTS.optional(),
    defenders=Keyed("at", ELEMENTS).optional(()),
    stream=flag("stream"),
    wading=Keyed("wading", ELEMENTS).optional(()),
    cornered=Keyed("cornered", ELEMENTS).optional(()),
    **INFLUENCE,
    modifiers=MODIFIERS,
    force=FORCE,
)
def assault(
    strengths: tuple[float, ...],
    attackers: Ids,
    defenders: Ids,
    stream: bool,
    wading: Ids,
    cornered: Ids,
    cp: str,
    their_cp: str,
    modifiers: Modifiers,
    force: bool,
) -> Command:
    """Close combat against all in one hex, or between two modified strengths. All cross a `stream`, or only
    those `wading`. The `cornered` have nowhere to retreat to."""
    if defenders and not attackers:
        raise Refusal("Name the elements that attack.")
    order = combat.Assault(
        attackers, defenders, attackers if stream else wading, cornered, combat.Influence(cp, their_cp), force
    )
    return _odds(True, strengths, modifiers, attackers, defenders) or order


@verb("advance", "advance Pikes1", elements=ELEMENTS)
def advance(elements: Ids) -> Command:
    """Take the hex that an assault has just cleared."""
    return combat.Advance(elements)


@verb("rally", "rally Pikes1", elements=ELEMENTS, far=flag("far"))
def rally(elements: Ids, far: bool) -> Command:
    """Spend a CP on each, so that demoralized elements act freely this turn."""
    return command.Rally(elements, far)


@verb("regroup", "regroup =9", staff=Keyed("with", ELEMENT).optional(()))
def regroup(staff: Ids) -> Command:
    """The commander plans, to regain CP, `with` a C3I element in the same hex."""
    return sequence.Regroup(the_one(staff))
