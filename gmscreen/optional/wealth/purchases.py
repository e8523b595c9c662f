"""Wealth rolls."""

import re

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import attemptable
from gmscreen.optional.wealth import prices
from gmscreen.optional.wealth.prices import Price, dollars
from gmscreen.optional.wealth.purse import PURSE, Purse, Strain
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, SuccessRoll, Target
from gmscreen.rules.time import DAY
from gmscreen.rules.wording import counted, fold, plain

RULE = "abstract-wealth"
TRIVIAL = "no roll, and 10 to 30 minutes to get"


class Purchase(Record, frozen=True):
    cents: int
    tl: int
    item: str = ""
    pooled: bool = False
    saved: int = 0  # the part of what has been saved up that goes into it
    modifiers: Modifiers = ()

    @property
    def what(self) -> str:
        return self.item or dollars(self.cents)

    def is_for(self, what: str) -> bool:
        return len({fold(re.sub(r"(?i)^(an?|the|some) ", "", each)) for each in (what, self.what)}) == 1

    def price(self, purse: Purse) -> Price:
        return Price(self.cents, prices.threshold(purse.wealth, self.tl), self.pooled)

    def target(self, purse: Purse) -> Target:
        quirks = (Modifier(bonus, kind) for kind, bonus in purse.quirks if _mentions(self.item, kind))
        return Target("Wealth", purse.wealth).plus(
            Modifier(-self.price(purse).penalty, "price"),
            Modifier(purse.penalty, "earlier purchases"),
            Modifier(min(self.saved, purse.saved), "saved"),
            *quirks,
            *self.modifiers,
        )

    def label(self, purse: Purse) -> str:
        price = self.price(purse)
        named = f"{self.item} at " * bool(self.item) + "a share of " * self.pooled + dollars(self.cents)
        return f"{named}, {price.kind} against {dollars(price.threshold)}"

    def report(self, step: Step, purse: Purse) -> None:
        price = self.price(purse)
        whole, part = divmod(price.threshold, 100)
        step.report(threshold=price.threshold / 100 if part else whole, **{"class": price.kind})


def _mentions(item: str, kind: str) -> bool:
    """A quirk for cars holds for a used car, but not for a cardigan."""
    return bool(re.search(rf"\b{re.escape(plain(kind).removesuffix('s'))}s?\b", plain(item)))


def _outcome(price: Price, roll: SuccessRoll) -> str:
    seconds, lowers = price.strain(roll.outcome)
    bought = "pays the share" if price.pooled else "bought"
    result = (
        bought
        if roll.succeeded
        else f"cannot be afforded for {counted(prices.RETRY[price.kind] // DAY, 'day')}"
    )
    strain = f"; −1 {'Wealth' if lowers else 'to Wealth rolls'} for {counted(seconds // DAY, 'day')}"
    return result + strain * bool(seconds)


class PurchaseRoll(Owed, frozen=True, tag="abstract-wealth:purchase"):
    purchase: Purchase

    @property
    def kind(self) -> str:
        return "purchase"

    @property
    def name(self) -> str:
        return f"purchase of {self.purchase.what}"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.purchase.target(PURSE.of(who))

    def resolve(self, step: Step, faces: int) -> None:
        who, purchase, clock = self.subject, self.purchase, step.scene.clock
        purse = PURSE.put(step, who, PURSE.of(step[who]).at(clock))
        if (price := purchase.price(purse)).kind == "trivial":  # Wealth has risen since it was owed
            step.say(f"{purchase.label(purse)}: {TRIVIAL}", about=who)
            return
        roll = step.judge(self, faces, purchase.label(purse))
        step.add(who, _outcome(price, roll))
        seconds, lowers = price.strain(roll.outcome)
        strain, refusal = (
            Strain(purchase.what, clock + seconds, lowers),
            Strain(purchase.what, clock + prices.RETRY[price.kind]),
        )
        refusals = tuple(each for each in purse.refusals if not purchase.is_for(each.what))
        PURSE.change(
            step,
            who,
            strains=purse.strains + (strain,) * bool(seconds),
            refusals=refusals + (refusal,) * (not roll.succeeded),
            saved=max(purse.saved - purchase.saved, 0),
        )


class Buy(Command, frozen=True):
    """Several buyers share one price equally, or each has a price of their own."""

    buyers: Ids | int  # or a Wealth score
    prices: tuple[int, ...]
    tl: int | None = None
    item: str = ""
    pooled: bool = False
    saved: int = 0
    modifiers: Modifiers = ()
    force: bool = False

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        tl = step.scene.options.tl if self.tl is None else self.tl
        if tl is None:
            raise Refusal("Give the tech level, as in tl 8, or set the campaign’s.")
        within("The tech level", tl, 0, prices.TECH_LEVELS[-1])
        count = 1 if isinstance(self.buyers, int) else len(self.buyers)
        if len(self.prices) not in (1, count):
            raise Refusal("Give one price, or a share for each buyer.")
        shares = self.prices if len(self.prices) == count else (-(-self.prices[0] // count),) * count
        item = self.item and names.tidy(self.item, "An item’s name")
        purchases = [
            Purchase(each, tl, item, self.pooled or count > 1, self.saved, self.modifiers) for each in shares
        ]
        if isinstance(self.buyers, int):
            within("Wealth", self.buyers, prices.POOREST, prices.RICHEST)
            self._look_up(step, purchases[0], Purse(self.buyers), None)
            return
        for who, purchase in zip(step.each(self.buyers), purchases, strict=True):
            self._buy(step, who, purchase)

    def _look_up(self, step: Step, purchase: Purchase, purse: Purse, who: int | None) -> None:
        """It leaves no mark on anyone."""
        purchase.report(step, purse)
        if purchase.price(purse).kind == "trivial":
            step.say(f"{purchase.label(purse)}: {TRIVIAL}", about=who)
            return
        target = attemptable(step.rules, purchase.target(purse))
        roll = step.roll_against(target, purchase.label(purse))
        step.say(
            f"{purchase.label(purse)}: {roll} · {_outcome(purchase.price(purse), roll)}",
            target.odds,
            about=who,
        )
        step.report_roll(roll)

    def _buy(self, step: Step, who: int, purchase: Purchase) -> None:
        purse, name = PURSE.of(step[who]).at(step.scene.clock), step[who].name
        if RULE not in step.scene.options.optional or purchase.price(purse).kind == "trivial":
            self._look_up(step, purchase, purse, who)
            return
        if self.saved > purse.saved:
            raise Refusal(f"{name} has saved {purse.saved}, not {self.saved}.")
        refusal = next((each for each in purse.refusals if purchase.is_for(each.what)), None)
        if refusal and not self.force:
            raise Refusal(
                f"{name} can try for {refusal.what} again in {refusal.left(step.scene.clock)}. "
                "Add “force” to overrule that."
            )
        PURSE.put(step, who, purse)
        purchase.report(step, purse)
        attemptable(step.rules, purchase.target(purse))
        step.call_for(PurchaseRoll(purchase, subject=who, cause=Cause(purchase.label(purse))))
