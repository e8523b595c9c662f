"""Feats and hazards. With `plan`, one is only worked out."""

from fractions import Fraction
from typing import Any

from gmscreen.campaign.play import play
from gmscreen.campaign.records import Combatant, Ids
from gmscreen.campaign.roller import Roller
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.feats import Hike, Race, Stretch
from gmscreen.campaign.steps.hazards import Collide, Plummet
from gmscreen.commands.blows import LOCATION
from gmscreen.commands.combat_slots import DISTANCE
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.slots import SECRET, Choice, Keyed, Line, Pattern, Phrase, count, flag
from gmscreen.commands.verbs.arms import WEIGHT
from gmscreen.commands.verbs.lookups import SPEED
from gmscreen.commands.who import WHO, Who, one, one_if_any
from gmscreen.reference import feats
from gmscreen.rules.base import Refusal
from gmscreen.rules.distance import read_distance
from gmscreen.rules.time import read_time

PLAN, FORCE = flag("plan"), flag("force")


def _stretch(text: str) -> Stretch | None:
    if (yards := read_distance(text)) is not None:  # so 100m is metres
        return Stretch(yards=yards)
    return Stretch(seconds) if (seconds := read_time(text)) else None


STRETCH = Phrase("TIME-or-DISTANCE", _stretch, "2h, 3days or 12mi")


def planned(command: Command, line: Line) -> Command | Reply:
    """What is only worked out is no step."""
    if not getattr(command, "plan", False):
        return command
    played = play(line.campaign, command, Roller(None))
    first, *others = played.entries
    if others:
        return Reply("\n".join(map(str, played.entries)), facts=played.facts)
    return Reply(first.text, first.working, played.facts)


@verb(
    "hike",
    "hike pcs 3days bad wet",
    who=WHO,
    stretch=STRETCH,
    terrain=Choice(lambda campaign: list(campaign.rules.feats.terrain), "TERRAIN").optional("average"),
    wet=Choice({"wet": True, "rain": True, "snow": True}, "wet").optional(False),
    skilled=flag("skilled"),
    halts=flag("halts"),
    force=FORCE,
    plan=PLAN,
)
def hike(line: Line, **words: Any) -> Command | Reply:
    """March at the pace of the slowest, over `good`, `average`, `bad` or `very-bad` ground. `skilled` is a
    Hiking roll made. Each hour costs FP, until someone is spent; with `halts`, or over whole days, only the
    last does."""
    return planned(Hike(**words), line)


@verb("run", "run ada 400 sprint", who=WHO, stretch=STRETCH, fast=flag("sprint"), force=FORCE, plan=PLAN)
def run(line: Line, **words: Any) -> Command | Reply:
    """Run at a steady pace, or sprint, with the rolls against fatigue."""
    return planned(Race(**words), line)


@verb("swim", "swim ada 10min", who=WHO, stretch=STRETCH, fast=flag("fast"), fell_in=flag("fell"), plan=PLAN)
def swim(line: Line, **words: Any) -> Command | Reply:
    """Swim, with the rolls to stay afloat and against fatigue. `fell` is for going in unwillingly."""
    return planned(Race(swimming=True, **words), line)


def _chosen(who: Ids, line: Line) -> Combatant:
    if found := line.campaign.find(one(who)):
        return found
    raise Refusal("That combatant is no longer here.")


@verb("jump", "jump ada run 4", who=WHO, run=Keyed("run", DISTANCE).optional((0,)), hurried=flag("hurried"))
def jump(who: Ids, run: tuple[float], hurried: bool, line: Line) -> Reply:
    """How high and how far, after a run-up. `hurried` is unprepared, in a fight."""
    return Reply(*feats.jump(line.campaign, _chosen(who, line), int(run[0]), hurried=hurried))


@verb("lift", "lift ada 200lb", who=WHO, weight=WEIGHT.optional())
def lift(who: Ids, weight: Fraction | None, line: Line) -> Reply:
    """What they can lift, shove and carry; or what they can do with that weight."""
    return Reply(*feats.lift(line.campaign, _chosen(who, line), weight))


@verb(
    "fall",
    "fall orc 5 soft",
    who=WHO,
    gravity=Pattern("0.5G", r"\d{0,3}\.?\d{1,3}g", lambda text: float(text[:-1])).optional(1.0),
    yards=DISTANCE,
    soft=flag("soft"),
    controlled=flag("controlled"),
    location=LOCATION.optional("torso"),
    plan=PLAN,
    rolls_for=SECRET,
)
def fall(yards: tuple[float], line: Line, **words: Any) -> Command | Reply:
    """Land a fall, onto hard ground unless `soft`. `controlled` rolls Acrobatics to take 5 yards off."""
    return planned(Plummet(yards=yards[0], **words), line)


@verb(
    "collide",
    "collide ada orc speed 6 head-on 4",
    who=WHO,
    other=Who("STRUCK").optional(),
    hp=Keyed("object", count("HP")).optional(),
    speed=Keyed("speed", SPEED),
    meeting=Keyed(Choice(["head-on", "rear-end"]), SPEED).optional(("side-on", (0,))),
    soft=flag("soft"),
    plan=PLAN,
)
def collide(
    who: Ids, other: Ids, speed: tuple[float], meeting: tuple[Any, tuple[float]], line: Line, **words: Any
) -> Command | Reply:
    """WHO runs into another, or into something immovable, or is struck by an `object` of so many HP. The
    speed after `head-on` or `rear-end` is that of the one struck."""
    struck = one_if_any(other)
    return planned(
        Collide(one(who), speed[0], struck, angle=meeting[0], other_speed=meeting[1][0], **words), line
    )
