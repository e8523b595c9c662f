"""Where a step's dice come from: the GM's real ones first, then the program's."""

from collections import deque
from collections.abc import Iterable
from random import Random

from gmscreen.rules.base import Record
from gmscreen.rules.dice import Dice


class Throw(Record, frozen=True):
    label: str
    dice: Dice
    faces: int
    typed: bool = False


class Unrolled(Exception):
    """A preview has come to a roll that nobody has made."""

    def __init__(self, what: str, working: str) -> None:
        self.what, self.working = what, working


def thrown(dice: Dice, random: Random) -> int:
    return sum(random.randint(1, dice.sides) for _ in range(dice.count))


class Roller:
    """With no `random`, it is a preview's. `kept` are throws that a replayed step makes again."""

    def __init__(
        self, random: Random | None, typed: Iterable[int] = (), kept: Iterable[Throw] = (), seed: int = 0
    ) -> None:
        self.random = random
        self.typed = deque(typed)
        self.throws: list[Throw] = []
        self._kept: dict[tuple[str, Dice], deque[Throw]] = {}
        for throw in kept:
            self._kept.setdefault((throw.label, throw.dice), deque()).append(throw)
        self.replaying = bool(self._kept)
        self._lots = Random(seed)

    def supplied(self, dice: Dice, label: str) -> bool:
        return bool(self.typed or self._kept.get((label, dice.bare)))

    def real(self, dice: Dice, label: str) -> bool:
        kept = self._kept.get((label, dice.bare))
        return kept[0].typed if kept else bool(self.typed)

    def throw(self, dice: Dice, label: str, hint: str = "") -> int:
        """What the dice show, before adds and multipliers."""
        if not dice.count:
            return 0
        if kept := self._kept.get((label, dice.bare)):
            throw = kept.popleft()
        elif self.typed:
            throw = Throw(label, dice.bare, self.typed.popleft(), typed=True)
            dice.check(throw.faces)
        elif self.random is None:
            raise Unrolled(label if label == str(dice) else f"{dice} for {label}", hint)
        else:
            throw = Throw(label, dice.bare, thrown(dice, self.random))
        self.throws.append(throw)
        return throw.faces

    def lot(self) -> int:
        """A tie-break, fine enough never to need a second roll."""
        return self._lots.getrandbits(31)
