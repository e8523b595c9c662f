"""Abstract Wealth's commands."""

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply
from gmscreen.commands.slots import MODIFIERS, SECRET, Keyed, Line, Pattern, Text, count, flag, money
from gmscreen.commands.who import WHO
from gmscreen.optional.wealth.purchases import Buy
from gmscreen.optional.wealth.purse import PURSE, SetWealth
from gmscreen.rules.base import Refusal
from gmscreen.rules.success import Modifiers, total_of


def _cents(text: str) -> int:
    return round(100 * money(text))


PRICE = Pattern("$PRICE", r"\$\$?(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d\d?)?[kmb]?", _cents, "$300")


@verb(
    "buy",
    "buy ada $300 tl 9 for a used car",
    who=WHO.optional(),
    wealth=count("WEALTH").optional(),
    price=PRICE,
    shares=Pattern("", PRICE.pattern, _cents).many(),
    tl=Keyed("tl", count()).optional(),
    item=Keyed("for", Text("ITEM")).optional(""),
    saved=Keyed("saved", count()).optional(0),
    share=flag("share"),
    modifiers=MODIFIERS,
    force=flag("force"),
    secret=SECRET,
)
def buy(
    who: Ids,
    wealth: int | None,
    price: int,
    shares: tuple[int, ...],
    tl: int | None,
    item: str,
    saved: int,
    share: bool,
    modifiers: Modifiers,
    force: bool,
    secret: RollsFor,
    line: Line,
) -> Command:
    """Roll Wealth for a purchase. Several buyers pool it, in equal shares or with a price for each.
    `saved` spends that much of the bonus from living cheaply."""
    if who and wealth is not None:
        raise Refusal("Give a buyer or a Wealth score, not both. A price begins with $.")
    if not (who or line.selection) and wealth is None:
        raise Refusal("Name the buyer, or give a Wealth score.")
    buyers = who or line.selection if wealth is None else wealth
    return Buy(buyers, (price, *shares), tl, item, share, saved, modifiers, force, rolls_for=secret)


@verb(
    "wealth",
    "wealth ada 11 living 8",
    who=WHO,
    score=count("SCORE").optional(),
    living=Keyed("living", count()).optional(),
    kind=Keyed("for", Text("KIND")).optional(""),
    bonus=MODIFIERS,
    forgive=flag("forgive"),
)
def wealth(
    who: Ids, score: int | None, living: int | None, kind: str, bonus: Modifiers, forgive: bool, line: Line
) -> Command | Reply:
    """Show or set Wealth, and the lower level that is lived at. `-1 for cars` is a quirk, and `forgive` lifts
    all penalties and waits."""
    if bool(kind) != bool(bonus):
        raise Refusal("A quirk or a perk needs a modifier and a kind of purchase, as in: -1 for cars")
    if score is None and living is None and not kind and not forgive:
        clock, buyers = (
            line.campaign.scene.clock,
            (each for each in line.campaign.combatants if each.id in who),
        )
        return Reply("\n".join(f"{each.name}: {PURSE.of(each).at(clock).describe(clock)}" for each in buyers))
    return SetWealth(who, score, living, (kind, total_of(bonus)) if kind else None, forgive)
