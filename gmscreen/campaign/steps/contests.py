"""Contests, which may wait on a player's roll, and Influence, which is one."""

from typing import Self

from msgspec.structs import replace

from gmscreen.campaign.names import Renaming
from gmscreen.campaign.records import Cause, Combatant, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import Score, attemptable, target_for
from gmscreen.campaign.steps.reactions import influenced
from gmscreen.rules import contests
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.dice import THREE_DICE
from gmscreen.rules.effects import Effects, renoted
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, Target
from gmscreen.rules.wording import number, percent


class Contender(Record, frozen=True):
    score: Score
    who: int | None = None
    modifiers: Modifiers = ()


class Party(Record, frozen=True):
    name: str
    target: Target
    who: int | None = None


class Stakes(Record, frozen=True):
    """What happens to whom, if the first party wins or loses."""

    title: str
    won: tuple[tuple[int, Effects], ...] = ()
    lost: tuple[tuple[int, Effects], ...] = ()
    must_succeed: bool = False  # a win counts only if the roll succeeded too
    kind: str = ""  # "feint" or "grapple", where resisting it is an effort


class Contest(Record, frozen=True):
    parties: tuple[Party, Party]
    regular: bool = False
    influence: str = ""  # the skill, for an Influence roll
    reaction_modifiers: Modifiers = ()
    rolls: tuple[int, ...] = ()  # so far, in this exchange
    stakes: Stakes | None = None

    @property
    def title(self) -> str:
        if self.stakes:
            return self.stakes.title
        return self.influence or ("Regular Contest" if self.regular else "Quick Contest")

    @property
    def odds(self) -> str:
        first, second = self.parties
        one, other = first.target.rolled(0), second.target.rolled(0)
        tie, win, loss = (
            contests.regular_odds(one.score, other.score)
            if self.regular
            else contests.quick_odds(one.score, other.score, (one.outshone, other.outshone))
        )
        shares = [
            f"{party.name} ({party.target.sum}) {percent(share)}"
            for party, share in ((first, win), (second, loss))
        ]
        return ", ".join(shares if self.regular else [*shares, f"a tie {percent(tie)}"])

    @property
    def cause(self) -> Cause:
        """Of the next roll."""
        rolled = f", who rolled {self.rolls[0]}" if self.rolls else ""
        return Cause(f"against {self.parties[1 - len(self.rolls)].name}{rolled}")


class HoldContest(Command, frozen=True):
    first: Contender
    second: Contender
    regular: bool = False

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, first=replace(self.first, modifiers=self.first.modifiers + modifiers))

    def apply(self, step: Step) -> None:
        first, second = _party(step, self.first, "Side 1"), _party(step, self.second, "Side 2")
        hold(step, Contest((first, second), self.regular))


class Influence(Command, frozen=True):
    """The speaker's modifiers are reaction modifiers (B359)."""

    skill: str
    speaker: Contender
    listener: Contender | None  # with none, a plain success roll

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, speaker=replace(self.speaker, modifiers=self.speaker.modifiers + modifiers))

    def apply(self, step: Step) -> None:
        way = step.rules.influences[self.skill]
        speaker = _party(step, self.speaker, "The speaker")
        speaker = replace(speaker, target=replace(speaker.target, name=self.skill))
        if self.listener is None:
            step.rules.require("unopposed")
            self._unopposed(step, speaker)
            return
        if self.listener.who is None or isinstance(self.listener.score, int):
            listener = _party(step, self.listener, "The listener")
            listener = replace(listener, target=replace(listener.target, name="Will"))
        else:
            who = step[self.listener.who]
            will = step.rules.resistance(who, "will", self.skill).plus(*self.listener.modifiers)
            listener = Party(who.name, will, who.id)
        if self.listener.who is not None:
            traits = step.rules.traits.levels(step[self.listener.who].sheet)
            if immune := [name for name in way.immune if name in traits]:
                raise Refusal(
                    f"{listener.name} is {immune[0]}, so {self.skill} cannot work. Roll a reaction."
                )
        _go_on(step, Contest((speaker, listener), False, self.skill, self.speaker.modifiers))

    def _unopposed(self, step: Step, speaker: Party) -> None:
        target = attemptable(step.rules, speaker.target)
        if speaker.who is not None:
            step.call_for(InfluenceRoll(target, self.speaker.modifiers, subject=speaker.who))
            return
        roll = step.roll_against(target, self.skill)
        step.say(f"{self.skill}, {roll}", target.working)
        step.report_roll(roll)
        influenced(step, self.skill, self.speaker.modifiers, None, None, won=roll.succeeded)


class InfluenceRoll(Owed, frozen=True, tag="influence"):
    against: Target
    modifiers: Modifiers

    @property
    def kind(self) -> str:
        return "influence"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.against

    def resolve(self, step: Step, faces: int) -> None:
        won = step.judge(self, faces, self.against.name).succeeded
        influenced(step, self.against.name, self.modifiers, self.subject, None, won=won)


def _party(step: Step, contender: Contender, nameless: str) -> Party:
    who = None if contender.who is None else step[contender.who]
    target = target_for(step.rules, who, contender.score, contender.modifiers)
    return Party(who.name, step.attempted(who.id, target), who.id) if who else Party(nameless, target)


def hold(step: Step, contest: Contest) -> None:
    if contest.regular:
        moved = step.rules.regular_scores(*(party.target.score for party in contest.parties))
        first, second = (
            replace(party, target=party.target.plus(Modifier(score - party.target.score, "extreme scores")))
            for party, score in zip(contest.parties, moved, strict=True)
        )
        contest = replace(contest, parties=(first, second))
    _go_on(step, contest)


def _go_on(step: Step, contest: Contest) -> None:
    if len(contest.rolls) == 2:
        _decide(step, contest)
        return
    party = contest.parties[len(contest.rolls)]
    if party.who in step.combatants and party.who is not None and not step[party.who].has("dead"):
        owed = ContestRoll(contest, subject=party.who, cause=contest.cause)
        if not step.may_roll(owed):
            step.say(contest.title, contest.odds)
            step.owe(owed)
            return
    faces = step.roller.throw(THREE_DICE, f"{party.name}: contest", contest.odds)
    _go_on(step, replace(contest, rolls=(*contest.rolls, faces)))


def _decide(step: Step, contest: Contest) -> None:
    first, second = (p.target.rolled(roll) for p, roll in zip(contest.parties, contest.rolls, strict=True))
    winner = (contests.regular_winner if contest.regular else contests.quick_winner)(first, second)
    margin = abs(first.margin - second.margin)
    rolls = " and ".join(f"{roll.roll} against {number(roll.score)}" for roll in (first, second))
    if contest.regular and not winner:
        step.say(f"{contest.title}: {rolls}, so it goes on")
        _go_on(step, replace(contest, rolls=()))
        return
    verdict = f"{contest.parties[winner - 1].name} wins by {margin}" if winner else "a tie"
    if contest.stakes and contest.stakes.must_succeed and winner == 1 and not first.succeeded:
        winner, verdict = 0, "it fails"
    step.say(f"{contest.title}: {verdict}, with {rolls}", f"{contest.odds} ({step.rules.pages['contests']})")
    step.facts |= {"winner": winner, "margin": margin}
    if contest.stakes and contest.stakes.kind and (resister := contest.parties[1].who) in step.combatants:
        for plugin in step.plugins:
            plugin.resisted(step, resister or 0, contest.stakes.kind, won=second.margin > first.margin)
    if contest.stakes and winner:
        for who, effects in contest.stakes.won if winner == 1 else contest.stakes.lost:
            if who in step.combatants:
                step.apply(who, effects, Cause(contest.title, margin=margin))
    if contest.influence:
        speaker, listener = (party.who for party in contest.parties)
        influenced(step, contest.influence, contest.reaction_modifiers, speaker, listener, won=winner == 1)


class ContestRoll(Owed, frozen=True, tag="contest"):
    contest: Contest

    @property
    def kind(self) -> str:
        return "contest"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.contest.parties[len(self.contest.rolls)].target

    def renamed(self, rename: Renaming) -> Self:
        first, second = (
            Party(rename.new if p.who and p.name == rename.old else p.name, p.target.reworded(rename), p.who)
            for p in self.contest.parties
        )
        if stakes := self.contest.stakes:
            won = tuple((who, renoted(effects, rename)) for who, effects in stakes.won)
            stakes = replace(stakes, won=won)
        contest = replace(self.contest, parties=(first, second), stakes=stakes)
        return replace(self, contest=contest, cause=contest.cause)

    def resolve(self, step: Step, faces: int) -> None:
        contest, mine = self.contest, self.contest.parties[len(self.contest.rolls)]
        if step.answering is self:
            mine = replace(mine, target=mine.target.plus(*step.take_carried()))
        step.report_roll(mine.target.rolled(faces))
        parties = (contest.parties[0], mine) if contest.rolls else (mine, contest.parties[1])
        _go_on(step, replace(contest, parties=parties, rolls=(*contest.rolls, faces)))
