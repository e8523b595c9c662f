"""A creature as it is being read. Every importer fills one in, and the limits are applied here alone."""

import re
from functools import lru_cache
from itertools import chain, count

from msgspec.structs import replace

from gmscreen.campaign.names import LONGEST_NAME, LONGEST_NOTES
from gmscreen.campaign.records import Creature
from gmscreen.campaign.steps.arms import LIMITS
from gmscreen.campaign.steps.encounters import entries
from gmscreen.campaign.steps.sheets import MOST_ENTRIES, with_values
from gmscreen.rules.base import within
from gmscreen.rules.character import SENSES, STATS, Armor, OwnBody, Sheet, Skill, Trait
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, total_of
from gmscreen.rules.traits import TraitBook
from gmscreen.rules.weapons import Spell, Weapon
from gmscreen.rules.wording import fold, number

LARGEST_PORTRAIT = 2_000_000
ROOM_FOR_A_NUMBER = 5
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


@lru_cache(maxsize=8192)
def tidied(name: str, longest: int = LONGEST_NAME) -> str:
    name = " ".join(_CONTROLS.sub(" ", name).split())
    if len(name) <= longest:
        return name
    cut = name[: longest - 4].rstrip()
    return f"{cut}…{')' * min(cut.count('(') - cut.count(')'), 3)}"


@lru_cache(maxsize=8192)
def _traits(book: TraitBook, name: str, level: int | None, control: int | None) -> tuple[Trait, ...]:
    """Injury Tolerance comes apart into its kinds, so that none is lost to the limit on a name."""
    head, *kinds = (part.strip() for part in re.split(r"[(),;]", name) if part.strip(" /"))
    if fold(head) != "injurytolerance" or not kinds:
        return (book.spelled(Trait(tidied(name), level, control)),)
    reduction = (level or 0) >= 2 and not re.search(r"\d", name)
    return tuple(
        Trait(tidied(f"{head} ({kind})"), level if reduction and "reduction" in kind.lower() else None)
        for kind in kinds
    )


class Draft:
    """`stats` are as a sheet prints them, with the bonuses of traits included."""

    def __init__(self, rules: Ruleset, name: str) -> None:
        self.rules, self.name = rules, name
        self.third = "pd" not in rules.lacks  # it is read as a 3rd edition sheet
        self.stats: dict[str, float] = {}
        self.totals: dict[str, int] = {}  # of each sense, and of "fright"
        self.traits: dict[Trait, None] = {}
        self.skills: dict[str, Skill] = {}
        self.weapons: list[tuple[Weapon, int | None]] = []  # each with its printed Parry, if any
        self.spells: list[Spell] = []
        self.armor: list[Armor] = []
        self.reactions: dict[str, int] = {}
        self.body, self.male = "humanoid", True
        self.own_body: OwnBody | None = None
        self.notes: list[str] = []
        self.assumed: list[str] = []
        self.portrait = b""
        self.hp_lost = self.fp_lost = 0

    def add_trait(
        self, name: str, level: int | None = None, control: int | None = None, points: int | None = None
    ) -> None:
        if name.strip(" /(),;"):
            level = None if level is None else min(max(level, 0), 1000)
            found = _traits(self.rules.traits, name, level, control)
            self.traits |= dict.fromkeys(
                found if points is None else [replace(found[0], points=points), *found[1:]]
            )

    def add_skill(self, name: str, level: int, attribute: str = "") -> None:
        if name := tidied(name):
            usual = self.rules.skills.get(fold(name.partition("(")[0]))
            known = (
                attribute if attribute in STATS else usual.attribute if usual else self.rules.unlisted_skills
            )
            self.skills[fold(name)] = Skill(name, min(max(level, 0), 100), known)

    def add_reaction(self, situation: str, amount: int) -> None:
        situation = tidied(situation, 200) or "from others"
        self.reactions[situation] = min(max(self.reactions.get(situation, 0) + amount, -99), 99)

    def _values(self) -> list[tuple[str, float]]:
        values = []
        for name, value in self.stats.items():
            stat = STATS[name]
            if value and name in self.rules.lacks:
                self.assumed.append(
                    f"{stat.label} {number(value)} is left out, since the {self.rules.name} has none"
                )
                continue
            kept = min(max(value if name == "speed" else int(value), stat.low), stat.high)
            if abs(kept - value) >= 1:
                self.assumed.append(f"{stat.label} {number(value)} is taken as {number(kept)}")
            values.append((name, kept))
        return values

    def _armed(self, sheet: Sheet, bonus: int) -> tuple[Weapon, ...]:
        weapons: dict[str, Weapon] = {}
        for weapon, parry in dict.fromkeys(self.weapons):
            if parry is not None:
                weapon = replace(
                    weapon, parry=parry - self.rules.parry_with(sheet, replace(weapon, parry=0)) - bonus
                )
            for field, (label, low, high) in LIMITS.items():
                if (value := getattr(weapon, field)) is not None and not low <= value <= high:
                    weapon = replace(weapon, **{field: min(max(value, low), high)})
                    self.assumed.append(
                        f"{weapon.name}: {label} {value} is taken as {getattr(weapon, field)}"
                    )
            name = base = tidied(weapon.name, LONGEST_NAME - ROOM_FOR_A_NUMBER) or "Attack"
            twin = weapons.get(fold(name))
            if twin and twin.damage and weapon.damage and twin.damage.type != weapon.damage.type:
                name = tidied(f"{base} ({weapon.damage.type})")
            name = next(
                each
                for each in chain([name], (f"{base} #{n}" for n in count(2)))
                if fold(each) not in weapons
            )
            weapons[fold(name)] = replace(weapon, name=name)
        return tuple(weapons.values())

    def creature(self) -> Creature:
        for what in ("traits", "skills", "weapons", "spells", "armor", "reactions"):
            within(f"The number of {what}", len(getattr(self, what)), 0, MOST_ENTRIES)
        book = self.rules.traits
        sheet = Sheet(
            edition=self.rules.edition,
            body=self.body,
            own_body=self.own_body,
            male=self.male,
            armor=tuple(self.armor),
            traits=tuple(self.traits),
            skills=tuple(self.skills.values()),
            spells=tuple(self.spells),
            reactions=tuple(Modifier(value, reason) for reason, value in self.reactions.items() if value),
        )
        sheet = with_values(self.rules, sheet, self._values())
        edges = []
        for name, total in self.totals.items():
            base = self.rules.sheet_value(sheet, "per" if name in SENSES else "will") or 0
            # A sheet leaves Cowardice out of its Fright Check.
            counted = (each for each in book.modifiers(sheet, name) if each.reason != "Cowardice")
            edges.append((name, total - int(base) - total_of(counted)))
        weapons = self._armed(sheet, total_of(book.modifiers(sheet, "parry")))
        sheet = replace(sheet, weapons=weapons, edges=tuple(edge for edge in edges if edge[1]))
        if len(self.portrait) > LARGEST_PORTRAIT:
            self.portrait = b""
            self.assumed.append("the portrait is too large, and is left out")
        lines = (*self.notes, *(f"Assumed: {each}." for each in self.assumed))
        notes = _CONTROLS.sub("", "\n".join(dict.fromkeys(filter(None, map(str.strip, lines)))))
        within("The length of the notes", len(notes), 0, LONGEST_NOTES)
        name = tidied(self.name, LONGEST_NAME - ROOM_FOR_A_NUMBER)
        name = name if fold(name) else "Unnamed"
        hp_lost, fp_lost = (min(max(each, 0), STATS["hp"].high) for each in (self.hp_lost, self.fp_lost))
        return Creature(
            name, sheet, notes, (), "", self.portrait, hp_lost, fp_lost, name, tuple(entries(sheet))
        )
