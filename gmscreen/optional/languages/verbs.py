"""The commands for languages."""

from typing import Any

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.campaign.steps.checks import Score
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.scores import SCORE
from gmscreen.commands.slots import MODIFIERS, NUMBER, SECRET, Choice, Keyed, Line, Slot, Text, count, flag
from gmscreen.commands.verbs.reference import OneWord
from gmscreen.commands.who import WHO, one
from gmscreen.optional.languages import rolls, speakers
from gmscreen.optional.languages.kinship import Language, atlas, level_in
from gmscreen.optional.languages.speakers import EASE, SPEECH, Message, Tongue
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.success import LOWEST_ATTEMPT, Modifiers
from gmscreen.rules.wording import number


def _names(campaign: Campaign) -> dict[str, str]:
    return {name: each.name for each in atlas(campaign).values() for name in (each.name, *each.aliases)}


LANGUAGE = Choice(_names, "LANGUAGE", quotable=True)
MESSAGE: dict[str, Slot] = {
    "language": LANGUAGE,
    "written": flag("written"),
    "script": Keyed("script", OneWord("SCRIPT")).optional(""),
    "pitched": Keyed("pitched", count()).optional(),
    "dialect": Keyed("dialect", OneWord("DIALECT")).optional(""),
    "new": flag("new"),
    "modifiers": MODIFIERS,
}
EASED = MESSAGE | {"ease": Choice(list(EASE)).optional("stressed")}


@verb(
    "language",
    "language English 15 Dutch",
    known=LANGUAGE,
    level=count("LEVEL"),
    other=LANGUAGE,
    written=flag("written"),
)
def language(known: str, level: int, other: str, written: bool, line: Line) -> Reply:
    """The default in the second language that a skill in the first gives."""
    within("A language’s level", level, 1, 100)
    default = level_in(atlas(line.campaign), other, {known: level}, written=written)
    if default is None:
        return Reply(
            f"{known} gives no default in {other}", "They are of different families (PY18)", {"level": None}
        )
    return Reply(f"{other} {number(default.score)}", f"{default.sum} (PY18)", {"level": default.score})


@verb(
    "speaks",
    "speaks ada Dutch 12 written 10",
    who=WHO,
    language=LANGUAGE.optional(""),
    spoken=count("LEVEL").optional(),
    written=Keyed("written", count()).optional(),
    native=flag("native"),
    scripts=Keyed("script", OneWord("SCRIPT")).many(),
    dialects=Keyed("dialect", OneWord("DIALECT")).many(),
    off=flag("off"),
)
def speaks(
    who: Ids,
    language: str,
    spoken: int | None,
    written: int | None,
    native: bool,
    scripts: tuple[str, ...],
    dialects: tuple[str, ...],
    off: bool,
    line: Line,
) -> Command | Reply:
    """Set a language’s spoken and written skills. `native` is IQ+2 in both, and writing brings its usual
    script."""
    if not language and (spoken or written or native or dialects or (off and not scripts)):
        raise Refusal("Name the language.")
    if not language and not scripts:
        held = (each for each in line.campaign.combatants if each.id in who)
        return Reply("\n".join(f"{each.name}: {str(SPEECH.of(each)) or 'no languages'}" for each in held))
    return speakers.Learn(
        who, Tongue(language, spoken, written, dialects, native) if language else None, scripts, off
    )


@verb(
    "tongue",
    "tongue Elvish family Fey/Sylvan script Runic",
    name=Text("NAME"),
    lineage=Keyed("family", OneWord("FAMILY/BRANCH")).optional(""),
    scripts=Keyed("script", OneWord("SCRIPT")).many(),
    kin=Keyed("from", LANGUAGE).many(),
    gaps=NUMBER.many(),
    signed=flag("signed"),
    off=flag("off"),
)
def tongue(
    name: str,
    lineage: str,
    scripts: tuple[str, ...],
    kin: tuple[str, ...],
    gaps: tuple[int, ...],
    signed: bool,
    off: bool,
) -> Command:
    """Add a language of the campaign’s own. `from Welsh -3` gives a default, which works both ways."""
    if len(kin) != len(gaps):
        raise Refusal("Give each default a language and a penalty, as in: from Welsh -3")
    family, _, branch = lineage.partition("/")
    defaults = {other: -abs(gap) for other, gap in zip(kin, gaps, strict=True)}
    return speakers.Invent(Language(name, family, branch, scripts, defaults, signed=signed), off)


@verb("understands", "understands Danish written calm", who=WHO.optional(), **EASED)
def understands(who: Ids, line: Line, **given: Any) -> Reply:
    """Who among the PCs and allies can follow this, and at what roll. `calm` is +4, `helped` +8, and `new`
    −2. `pitched` is the level of a text or a recording."""
    message, languages = Message(**given), atlas(line.campaign)
    targets, reasons = {}, []
    for each in line.campaign.combatants:
        if each.id in who if who else each.side != "foe":
            try:
                targets[each.name] = message.understanding(each, message.skill(languages, each))
            except Refusal as reason:
                reasons.append(f"{each.name} {reason}")
    ranked = sorted(targets.items(), key=lambda pair: -pair[1].score)
    able = [f"{name} {target.score}" for name, target in ranked if target.score >= LOWEST_ATTEMPT]
    working = "; ".join((*(f"{name}: {target.working}" for name, target in ranked), *reasons))
    facts = {"targets": {name: target.score for name, target in ranked}}
    return Reply(f"{message.language}: {', '.join(able) or 'nobody here can follow it'}", working, facts)


@verb("comprehend", "comprehend ada Danish written pitched 12", who=WHO, **EASED, secret=SECRET)
def comprehend(who: Ids, secret: RollsFor, **given: Any) -> Command:
    """Roll to understand a message."""
    return rolls.Comprehend(who, Message(**given), rolls_for=secret)


@verb(
    "translate",
    "translate ada Danish into English live",
    who=WHO,
    into=Keyed("into", LANGUAGE),
    live=flag("live"),
    **EASED,
)
def translate(who: Ids, into: str, live: bool, **given: Any) -> Command:
    """Roll to understand, and then to put it well. `live` interpreting is at −5."""
    return rolls.Comprehend(who, Message(**given), into, live)


@verb(
    "converse",
    "converse ada 14 Dutch art",
    who=WHO,
    score=SCORE,
    **MESSAGE,
    art=flag("art"),
    down_to=Keyed("down-to", count()).optional(),
)
def converse(
    who: Ids,
    score: tuple[Score, Modifiers],
    art: bool,
    down_to: int | None,
    modifiers: Modifiers,
    **given: Any,
) -> Command:
    """Roll a skill, held to the level in a language. For an `art`, roll both and take the worse. `down-to` is
    the level of an audience that it is made simpler for."""
    return rolls.Converse(one(who), score[0], Message(**given, modifiers=score[1] + modifiers), art, down_to)
