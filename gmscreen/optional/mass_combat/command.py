"""Commanders and their Command Points (PY29)."""

from gmscreen.campaign.records import Ids
from gmscreen.optional.mass_combat.field import Field, Order, named, skill_of
from gmscreen.optional.mass_combat.muster import Attach
from gmscreen.optional.mass_combat.records import Commander, Element, Force
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.dice import ONE_DIE
from gmscreen.rules.success import Modifier, Target


def most_cp(field: Field, force: Force) -> int:
    if not force.commander:
        return 0
    # A divided army is the force that its team is named for, and those that have joined it as part of one.
    army = [each.name for each in field.team(force) if each.divided or each.team in ("", each.name)]
    sharing = len(army) if force.name in army else 1
    return (force.commander.leadership + force.commander.strategy) // 4 // sharing


def spend(field: Field, name: str, *, far: bool) -> None:
    """`far` is more than 10 hexes from the commander."""
    force = field.forces[name]
    if not force.commander:
        raise Refusal(f"{name} has no commander.")
    tl = field[force.commander.post].tl
    if far and tl < 6:
        raise Refusal("Before TL6, a commander reaches no further than 10 hexes (PY29).")
    cost = 1 if not far else 3 if tl == 6 else 2
    if cost > force.cp:
        raise Refusal(f"That costs {cost} CP, and {name} has {force.cp}.")
    field.order(name, cp=force.cp - cost, done=(*force.done, "commanded"))


def regain(field: Field, name: str, points: int) -> int:
    force = field.forces[name]
    return field.order(name, cp=max(min(force.cp + points, most_cp(field, force)), force.cp)).cp - force.cp


def superiority(field: Field, name: str) -> None:
    def c3i(*forces: Force) -> float:
        return sum(each.ts for each in field.elements.having("c3i", *(force.name for force in forces)))

    own = c3i(field.forces[name])
    if own and own >= 2 * c3i(*field.enemies(name)) and regain(field, name, 1):
        field.step.say(f"{name} regains 1 CP for C3I superiority, and has {field.forces[name].cp}")


class Appoint(Order, frozen=True):
    post: int
    who: int = 0
    leadership: int | None = None
    strategy: int | None = None

    def carry_out(self, field: Field) -> None:
        (post,) = field.standing((self.post,))
        old = field.forces[post.force].commander
        same = old if old and old.who == self.who else None
        leadership = self._skill(field, "Leadership", self.leadership, same.leadership if same else None)
        strategy = self._skill(field, "Strategy", self.strategy, same.strategy if same else None)
        force = field.order(post.force, commander=Commander(post.id, leadership, strategy, self.who))
        most = most_cp(field, force)
        cp = field.order(post.force, cp=min(force.cp * bool(same), most) if field.battle.round else most).cp
        name = field.step[self.who].name if self.who else "An officer"
        working = f"Leadership {leadership} and Strategy {strategy} give {most} CP at most (PY29)"
        field.step.say(f"{name} commands {post.force} from {post.name}, with {cp} CP", working)
        field.step.report(cp=cp)
        if self.who and self.who not in post.riders:
            Attach((self.who,), post.id).carry_out(field)

    def _skill(self, field: Field, name: str, given: int | None, before: int | None) -> int:
        if given is not None:
            within(name, given, 0, 100)
            return given
        if self.who:
            return skill_of(field.step[self.who].sheet, name)
        return before or 8 + field.step.roller.throw(ONE_DIE, name, "1d+8")


class Rally(Order, frozen=True):
    elements: Ids
    far: bool = False

    def carry_out(self, field: Field) -> None:
        chosen = field.standing(self.elements)
        for each in chosen:
            if each.force != field.battle.turn or not field.daunted(each):
                raise Refusal(
                    f"Only a demoralized element is rallied, in its own turn, and {each.name} is not one."
                )
            spend(field, each.force, far=self.far)
            field.note(each, "rallied")
        field.step.say(
            f"{named(chosen)}: rallied for this turn · {field.forces[field.battle.turn].cp} CP left"
        )


def plan(field: Field, staff: Element | None) -> None:
    force = field.forces[field.battle.turn]
    if not force.commander:
        raise Refusal(f"{force.name} has no commander.")
    post = field[force.commander.post]
    busy = {"fired", "assaulted", *["moved"] * (post.mobility in ("foot", "mounted"))}.intersection(post.done)
    if force.done or busy:
        raise Refusal(f"The commander cannot plan, having {min(force.done or busy)} this turn (PY29).")
    if force.cp >= most_cp(field, force):
        raise Refusal(f"{force.name} has all of its {force.cp} CP.")
    if staff and not (staff.has("c3i") and staff.force == force.name):
        raise Refusal(f"{staff.name} is no C3I element of {force.name}’s.")
    staff = staff or post
    target = Target("Strategy", force.commander.strategy).plus(
        Modifier(staff.tl // 2 * staff.has("c3i"), "C3I")
    )
    roll = field.step.roll_against(target, f"{force.name}: planning")
    gained = regain(
        field, force.name, roll.succeeded + (roll.margin >= 5 or roll.outcome == "critical success")
    )
    cp = field.order(force.name, done=("planned",)).cp
    field.step.say(f"{force.name} plans, {roll} · regains {gained} CP, and has {cp}", target.working)
    field.step.report_roll(roll)
    field.step.report(cp=cp)
