"""What each named condition does. Any other name is the GM's own, and does nothing."""

from gmscreen.rules.base import Record
from gmscreen.rules.effects import Effects, Recovery


class ConditionRule(Record, frozen=True):
    name: str
    text: str = ""
    page: str = ""
    group: str = ""
    aliases: tuple[str, ...] = ()
    kind_of: str = ""  # marked as that condition, with `note`
    note: str = ""
    derived: bool = False  # follows from the numbers, so is never marked
    fallen: bool = False  # takes no turn and makes no defense
    idle: bool = False  # must Do Nothing
    falls: bool = False
    fleeting: bool = False  # gone when the fight ends
    defense: int = 0
    dx: int = 0
    iq: int = 0
    per: int = 0
    rolls: int = 0  # every attribute and skill roll
    pain: bool = False  # pain thresholds scale it
    replaces: tuple[str, ...] = ()
    recovery: Recovery | None = None
    begins: Effects = ()
    then: Effects = ()
