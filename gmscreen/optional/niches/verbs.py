"""Niche Protection's commands."""

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.checks import Score
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.scores import SCORE
from gmscreen.commands.slots import MODIFIERS, Choice, Keyed, Line, Text, count, flag
from gmscreen.commands.who import WHO, WHO_BEFORE_TEXT, one
from gmscreen.optional.niches import holding
from gmscreen.optional.niches.holding import NICHES
from gmscreen.rules.base import Refusal
from gmscreen.rules.success import Modifiers


def _names(campaign: Campaign) -> list[str]:
    return [each.name for each in NICHES.all(campaign)]


NICHE = Text("NICHE", _names)


@verb(
    "niche",
    "niche ada Smuggling",
    who=WHO_BEFORE_TEXT.optional(),
    name=NICHE,
    level=count("LEVEL").optional(),
    how=Choice(["former", "moment", "due", "off"]).optional(""),
)
def niche(who: Ids, name: str, level: int | None, how: str, line: Line) -> Command:
    """Give a niche, or another season’s level of it. `former` lets it lapse, keeping the levels. `moment`
    ticks it for this adventure, `due` clears the tick, and `off` strikes it from the list."""
    if how not in ("", "former"):
        return holding.Mind(name, how)
    if not (who or line.selection):
        raise Refusal("Name the one who holds it.")
    return holding.Claim(one(who or line.selection), name, level, bool(how))


@verb("niches", "niches anew", anew=flag("anew"))
def niches(anew: bool, line: Line) -> Command | Reply:
    """List the niches, or with `anew` clear the ticks for a new adventure."""
    if anew:
        return holding.Mind()
    everyone = {who.id: who for who in line.campaign.combatants}
    rows = [each.row(everyone) for each in NICHES.all(line.campaign)]
    lines = (
        f"{name}: {holder}" + f", moment {moment}" * bool(moment) + f"; formerly {former}" * bool(former)
        for name, holder, moment, former in rows
    )
    return Reply("\n".join(lines) or "Nobody holds a niche.", facts={"niches": [list(row) for row in rows]})


@verb(
    "upstage",
    "upstage odo 14 in Smuggling",
    who=WHO,
    score=SCORE,
    name=Keyed("in", NICHE),
    modifiers=MODIFIERS,
)
def upstage(who: Ids, score: tuple[Score, Modifiers], name: str, modifiers: Modifiers) -> Command:
    """Any roll that treads on a niche. One against the skill of that very name needs only `check`."""
    return holding.Upstage(one(who), score[0], name, score[1] + modifiers)
