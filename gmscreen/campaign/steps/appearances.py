"""What the players are shown of a combatant."""

from gmscreen.campaign import names
from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.roster import hang_portrait
from gmscreen.rules.base import Refusal

IMAGES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


class Hide(Command, frozen=True):
    who: Ids
    hidden: bool = True

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            step.update(who, hidden=self.hidden, seen=not self.hidden)
            step.add(who, "hidden from the players" if self.hidden else "shown to the players")


class SetAlias(Command, frozen=True):
    """With no alias, their own names show."""

    who: Ids
    alias: str = ""

    def apply(self, step: Step) -> None:
        alias = self.alias and names.tidy(self.alias, "An alias")
        for who in step.each(self.who):
            step.update(who, alias=alias)
            step.add(who, f"known to the players as {alias}" if alias else "known to the players by name")


class SetPortrait(Command, frozen=True):
    who: Ids
    image: bytes = b""

    def apply(self, step: Step) -> None:
        if self.image and not self.image.startswith(IMAGES):
            raise Refusal("A portrait must be a PNG or JPEG image.")
        portrait = hang_portrait(step, self.image)
        for who in step.each(self.who):
            step.update(who, portrait=portrait)
            step.add(who, "has a new portrait" if portrait else "has no portrait")
