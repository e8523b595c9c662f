"""What each named condition does. Any other name is the GM's own, and does nothing."""

from gmscreen.rules.base import Record
from gmscreen.rules.effects import Effects, Recovery, Span


class ConditionRule(Record, frozen=True):
    name: str
    text: str = ""
    page: str = ""
    group: str = ""
    ended: str = ""  # how the log tells of its end, where that is not "no longer" and its name
    aliases: tuple[str, ...] = ()
    worse_than: str = ""  # the milder condition that comes with it, and without which it ends
    kind_of: str = ""  # marked as that condition, with `note`
    note: str = ""
    derived: bool = False  # follows from the numbers, so is never marked
    fallen: bool = False  # takes no turn and makes no defense
    idle: bool = False  # must Do Nothing
    falls: bool = False
    fleeting: bool = False  # gone when the fight ends
    heals: bool = False  # gone when HP are full
    crippling: bool = False  # it lasts as one does
    treatable: bool = False  # First Aid ends it
    incapacitating: bool = False  # defenses as when stunned, however many such conditions there are
    defense: int = 0
    attack: int = 0
    stops: tuple[str, ...] = ()  # "attack", "weapon" (attacking or parrying with it), "block", "retreat", ...
    drain: int = 0  # seconds to each loss of FP
    drained: int = 1  # FP each time
    injury: int = 0  # HP each time, besides
    at_once: bool = False  # the first time is as it begins
    stepwise: bool = False  # a long wait stops at each time, since something may come of it
    cover: int = 0  # to be hit by shots and fragments
    want: str = ""  # what those FP are lost to, if only their own cure brings them back
    fatal_after: int = 0  # seconds of that drain
    relentless: bool = False  # the drain goes on once the victim has fallen
    instead: dict[str, str] = {}  # the condition that it becomes for one with a trait  # noqa: RUF012
    ends_when_hurt: bool = False
    dx: int = 0
    iq: int = 0
    all_skills: bool = False  # `iq` is for skills of every kind
    rolls: int = 0  # every attribute and skill roll
    actions: tuple[int, int] = (0, 0)  # whatever is attempted; the second, with High Pain Threshold
    pain: bool = False  # pain thresholds scale it
    replaces: tuple[str, ...] = ()
    time: Span | None = None
    recovery: Recovery | None = None
    begins: Effects = ()
    then: Effects = ()
