"""Modifier checklists: what the GM ticks because the screen cannot know it."""

from collections.abc import Collection, Iterable

from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.success import Modifier
from gmscreen.rules.wording import listed

Ticks = tuple[tuple[str, int], ...]  # a factor's word, and its size


class Factor(Record, frozen=True):
    """Its modifier is `value` × size. With `most`, the GM picks the size."""

    word: str
    label: str
    value: int = 0
    most: int = 0
    least: int = 1
    section: str = ""  # a heading in the panel; with none in a list that has them, it is never ticked by hand
    group: str = ""  # one of a group holds at a time
    lists: tuple[str, ...] = ()
    hidden: bool = False  # left out by a house table
    traits: dict[str, int] = {}  # the value for one who has the trait  # noqa: RUF012
    implies: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # circumstances, as for an effect's `when`
    why: str = ""  # what to say when they do not hold
    fp: int = 0
    once: bool = False  # a turn
    # In an attack.
    caps: bool = False  # skill is held to 9
    visibility: bool = False
    targeting: bool = False
    mounts: tuple[int, ...] = ()  # the value for a stabilized, fixed, open and handheld weapon
    defense: str = ""  # the factor, of the same size, that the foe's defense gets
    damage: tuple[int, float] = (0, 0)  # as for a maneuver
    damage_type: str = ""
    plain_to_see: bool = False  # no better chance of a critical, and no help from Evaluate or a feint
    # In a defense.
    defenses: dict[str, int] = {}  # the value for each, in place of `value`  # noqa: RUF012
    bars: tuple[str, ...] = ()
    lifted_by: tuple[str, ...] = ()  # traits that lift `bars`

    @property
    def listed(self) -> bool:
        """Whether the GM ticks it; the rest are set by the rules alone."""
        return not self.hidden and (bool(self.section) or "fright" in self.lists)

    def modifier(self, size: int, traits: Collection[str] = (), defense: str = "") -> Modifier:
        value = self.defenses.get(defense, 0) if self.defenses else self.value
        value = max((self.traits[name] for name in self.traits if name in traits), default=value)
        return Modifier(value * size, self.word.replace("-", " "))


Found = dict[str, tuple[Factor, int]]  # by its word, each factor that holds and its size


def ticked(factors: Iterable[Factor], ticks: Ticks, what: str) -> Found:
    """The factors of `ticks` and those that they imply, checked against their limits and each other."""
    known = {factor.word: factor for factor in factors}
    found: Found = {}
    for word, size in ticks:
        if word not in known:
            raise Refusal(f"“{word}” has no bearing on {what}.")
        factor = known[word]
        within(f"The size of “{word}”", size, factor.least, factor.most or 1)
        found[word] = factor, size
    groups = [factor.group or word for word, (factor, _) in found.items()]
    if clash := [word for word, group in zip(found, groups, strict=True) if groups.count(group) > 1]:
        raise Refusal(f"Choose one of {listed(clash)}.")
    return {word: (known[word], 1) for factor, _ in found.values() for word in factor.implies} | found
