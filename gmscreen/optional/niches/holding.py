"""Who holds each niche, and what that does to rivals."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.ledgers import Ledgers
from gmscreen.campaign.records import Combatant
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import CheckRoll, Score, attemptable, target_for
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.success import Modifier, Modifiers, Target
from gmscreen.rules.wording import counted

PENALTY = 5


class Niche(Record, frozen=True):
    name: str
    holder: int = 0
    levels: dict[int, int] = {}  # of the holder and of all who once were  # noqa: RUF012
    shone: bool = False  # in this adventure

    def held_by(self, everyone: Mapping[int, Combatant]) -> Combatant | None:
        holder = everyone.get(self.holder)
        return None if holder is None or holder.has("dead") else holder

    def against(self, step: Step, who: int, target: Target) -> Target:
        holder, penalty = self.held_by(step.combatants), PENALTY - self.levels.get(who, 0)
        if holder is None or holder.id == who or penalty <= 0:
            return target
        return replace(target, outshone=Modifier(-penalty, f"{holder.name}’s niche"))

    def row(self, everyone: Mapping[int, Combatant]) -> tuple[str, str, str, str]:
        """Its name, its holder, whether it has had its moment, and those who held it before."""
        holder = self.held_by(everyone)
        former = (
            f"{who.name} {level}"
            for key, level in self.levels.items()
            if (who := everyone.get(key)) and who is not holder
        )
        held = f"{holder.name} {self.levels[holder.id]}" if holder else "nobody"
        return self.name, held, ("had" if self.shone else "due") * bool(holder), ", ".join(former)


NICHES = Ledgers("niche", Niche, "niche")


class Claim(Command, frozen=True):
    """With no level, a holder buys it again for another season."""

    who: int
    name: str
    level: int | None = None
    former: bool = False

    def apply(self, step: Step) -> None:
        name = names.tidy(self.name, "A niche’s name")
        niche = NICHES.get(step, name) or Niche(name)
        holder, had = niche.held_by(step.combatants), niche.levels.get(self.who, 0)
        if self.former and not (had or self.level):
            raise Refusal(f"{step[self.who].name} never held {niche.name}. Give the levels that they had.")
        if holder and holder.id != self.who and not self.former:
            raise Refusal(
                f"{holder.name} holds {niche.name}, and a niche has one holder. Let theirs lapse first."
            )
        level = had + (not self.former) if self.level is None else self.level
        within("A niche’s level", level, 1, 100)
        holding = niche.holder * (niche.holder != self.who) if self.former else self.who
        shone = niche.shone and holding == niche.holder
        NICHES.put(step, Niche(niche.name, holding, niche.levels | {self.who: level}, shone), name)
        step.say(
            f"{'formerly held' if self.former else 'holds'} the niche {niche.name}, at level {level}",
            about=self.who,
        )


class Mind(Command, frozen=True):
    """Tick a niche's `moment`, make it `due` again, or strike it `off`. With no name, a new adventure
    begins."""

    name: str = ""
    how: str = "due"

    def apply(self, step: Step) -> None:
        if not self.name:
            niches = NICHES.all(step)
            for each in niches:
                NICHES.put(step, replace(each, shone=False), each.name)
            held = sum(bool(each.held_by(step.combatants)) for each in niches)
            step.say(f"A new adventure: a moment is due for {counted(held, 'niche')}")
            return
        niche = NICHES.named(step, self.name)
        if self.how == "off":
            NICHES.drop(step, niche.name)
        else:
            NICHES.put(step, replace(niche, shone=self.how == "moment"), niche.name)
        news = {"off": "is struck off", "moment": "has had its moment", "due": "is due its moment"}
        step.say(f"The niche {niche.name} {news[self.how]}")


class Upstage(Command, frozen=True):
    who: int
    score: Score
    niche: str
    modifiers: Modifiers = ()

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        target = attemptable(step.rules, target_for(step.rules, step[self.who], self.score, self.modifiers))
        step.call_for(
            CheckRoll(NICHES.named(step, self.niche).against(step, self.who, target), subject=self.who)
        )
