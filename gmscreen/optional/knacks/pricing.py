"""The knacks that there are, and what one costs."""

from functools import cache

from gmscreen.campaign.ledgers import Ledgers
from gmscreen.campaign.records import Campaign
from gmscreen.campaign.step import Step
from gmscreen.rules import tables
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.character import SENSES, STATS
from gmscreen.rules.effects import Effects
from gmscreen.rules.measures import DIFFICULTIES, skill_points
from gmscreen.rules.wording import signed

WONDER = "one-task"  # in place of a difficulty: a mundane skill's minor trick, as a perk
LEAST_PERCENT = -80  # B110


class Knack(Record, frozen=True):
    name: str
    difficulty: str
    based: str = "iq"
    relative: int = 0
    spell: bool = False
    generous: bool = False  # its conditions are loose enough to be worth 2 points
    percent: int = 0  # enhancements and limitations
    skill: str = ""
    text: str = ""
    fp: int = 0
    secret: bool = False
    helped: dict[str, int] = {}  # by traits  # noqa: RUF012
    resisted: str = ""
    in_combat: int = 0  # to resist it
    beasts: bool = False  # it works on nothing else
    won: Effects = ()
    cripples: str = ""  # for so many seconds
    charm: bool = False
    shoves: bool = False

    @property
    def roll(self) -> str:
        return (SENSES.get(self.based) or STATS[self.based].label) + signed(self.relative) * bool(
            self.relative
        )

    @property
    def parts(self) -> dict[str, int]:
        if self.difficulty == WONDER:
            if self.relative or self.spell or self.generous or self.percent:
                raise Refusal("A One-Task Wonder is a plain perk, with no level or modifiers (PY14).")
            return {"One-Task Wonder": 1}
        if self.spell and (self.difficulty not in DIFFICULTIES[2:] or self.generous):
            raise Refusal("A spell is Hard or Very Hard, and has no conditions to loosen.")
        within("The level, beside its attribute,", self.relative, -DIFFICULTIES.index(self.difficulty), 50)
        within("The total of the modifiers, in percent,", self.percent, -1000, 1000)
        perks = (
            {"Charm": 1, "Magery 0 for one spell": 1}
            if self.spell
            else {"Unusual Training": 1 + self.generous}
        )
        learned = f"{self.difficulty} {'spell' if self.spell else 'skill'}"
        return perks | {learned: skill_points(self.difficulty, self.relative)}

    @property
    def cost(self) -> int:
        return -(-sum(self.parts.values()) * (100 + max(self.percent, LEAST_PERCENT)) // 100)

    @property
    def working(self) -> str:
        modified = f", at {signed(max(self.percent, LEAST_PERCENT))}%" * bool(self.percent)
        return " + ".join(f"{name} [{cost}]" for name, cost in self.parts.items()) + modified


OWN_KNACKS = Ledgers("knack", Knack, "knack")


@cache
def examples() -> tuple[Knack, ...]:
    return tables.load("tables/4e/pyramid/knacks.toml", dict[str, tuple[Knack, ...]])["knacks"]


def knacks(source: Campaign | Step) -> dict[str, Knack]:
    return {each.name: each for each in (*examples(), *OWN_KNACKS.all(source))}
