"""The players' display."""

from gmscreen.campaign.players import board
from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.appearances import Hide, SetAlias, SetPortrait
from gmscreen.commands import requests
from gmscreen.commands.grammar import verb
from gmscreen.commands.slots import Choice, Keyed, Line, Rest, count, flag
from gmscreen.commands.who import WHO, WHO_BEFORE_TEXT
from gmscreen.rules.base import Refusal


@verb(
    "display",
    "display on screen 2",
    how=Choice(["on", "off", "blank", "window"]).optional("on"),
    screen=Keyed("screen", count()).optional(),
)
def display(how: str, screen: int | None) -> requests.Request:
    """In the window, open the players’ display, full screen on another monitor if there is one."""
    return requests.Display(how, screen)


@verb("players")
def players(line: Line) -> requests.Reply:
    """What the players’ display shows."""
    shown = board(line.campaign)
    return requests.Reply(
        str(shown), facts={"round": shown.round, "names": [each.name for each in shown.figures]}
    )


@verb("hide", "hide sniper", who=WHO)
def hide(who: Ids) -> Command:
    """Keep them off the players’ display. They still take their turns."""
    return Hide(who)


@verb("reveal", "reveal sniper", who=WHO)
def reveal(who: Ids) -> Command:
    """Put them on the players’ display now."""
    return Hide(who, hidden=False)


@verb(
    "alias",
    "alias ogre as Hooded figure",
    who=WHO,
    name=Keyed("as", Rest("NAME")).optional(""),
    off=flag("off"),
)
def alias(who: Ids, name: str, off: bool) -> Command:
    """Show the players this name, and no portrait. `off` shows the true one."""
    if bool(name) == off:
        raise Refusal("Give the name that the players see, as in: as Hooded figure. Or say off.")
    return SetAlias(who, name)


@verb("portrait", "portrait ada ~/pictures/ada.png", who=WHO_BEFORE_TEXT, path=Rest("FILE|off"))
def portrait(who: Ids, path: str) -> Command | requests.Request:
    """Give a portrait from a PNG or JPEG file."""
    return (
        requests.FromImage(path, lambda image: SetPortrait(who, image))
        if path.lower() != "off"
        else SetPortrait(who)
    )
