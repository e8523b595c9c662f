"""What each character speaks, reads and makes of a message."""

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.plugins import Kept
from gmscreen.campaign.records import Combatant, Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.optional.languages.kinship import OWN_LANGUAGES, Atlas, Language, atlas, level_in, printed
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.character import Sheet
from gmscreen.rules.measures import skill_points
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, Target
from gmscreen.rules.wording import counted, fold, listed

BASE = 10  # in place of an attribute
MOST_KNOWN = 200
EASE = {"stressed": 0, "calm": 4, "helped": 8}


class Tongue(Record, frozen=True):
    name: str
    spoken: int | None = None
    written: int | None = None
    dialects: tuple[str, ...] = ()
    native: bool = False

    def __str__(self) -> str:
        levels = "/".join("–" if level is None else str(level) for level in (self.spoken, self.written))
        return f"{self.name} {levels}" + f" ({', '.join(self.dialects)})" * bool(self.dialects)


class Speech(Record, frozen=True):
    known: tuple[Tongue, ...] = ()
    scripts: tuple[str, ...] = ()

    def __str__(self) -> str:
        reads = f"reads {listed(self.scripts, most=50)}" * bool(self.scripts)
        return "; ".join(filter(None, (", ".join(map(str, self.known)), reads)))

    def levels(self, *, written: bool) -> dict[str, int]:
        held = ((each.name, each.written if written else each.spoken) for each in self.known)
        return {name: level for name, level in held if level is not None}


SPEECH = Kept("languages", Speech)


def _talent(rules: Ruleset, sheet: Sheet) -> int:
    levels = rules.traits.levels(sheet)
    return levels.get("Language Talent", 0) - levels.get("Language Anti-Talent", 0)


def points(talent: int, tongue: Tongue) -> int:
    """At full price, though a native's first IQ+2 are free."""
    held = (level for level in (tongue.spoken, tongue.written) if level is not None)
    return sum(max(skill_points("average", level - talent - BASE), 1) for level in held)


class Message(Record, frozen=True):
    language: str
    written: bool = False
    script: str = ""  # any of the language's, unless it is given
    ease: str = "stressed"
    pitched: int | None = None  # the level at which a recording or a text was composed
    dialect: str = ""
    new: bool = False  # it has not yet been heard for eight hours
    modifiers: Modifiers = ()

    def skill(self, languages: Atlas, who: Combatant) -> Target:
        """Refused, with the reason, for one who can make nothing of it."""
        speech, written = SPEECH.of(who), self.written or bool(self.script)
        level = level_in(languages, self.language, speech.levels(written=written), written=written)
        if level is None:
            raise Refusal(f"{'reads' if written else 'knows'} nothing akin to {self.language}")
        scripts = (self.script,) if self.script else languages[self.language].scripts
        if written and scripts and not set(map(fold, scripts)) & set(map(fold, speech.scripts)):
            raise Refusal(f"cannot read the {listed(scripts, 'or')} script")
        return level

    def hardships(self, who: Combatant, level: int) -> Modifiers:
        dialects = (
            fold(each)
            for tongue in SPEECH.of(who).known
            if tongue.name == self.language
            for each in tongue.dialects
        )
        return (
            Modifier(min(level - (self.pitched or level), 0), f"pitched at {self.pitched}"),
            Modifier(-(bool(self.dialect) and fold(self.dialect) not in dialects), "strange dialect"),
            Modifier(-2 * self.new, "never met before"),
            *self.modifiers,
        )

    def understanding(self, who: Combatant, skill: Target) -> Target:
        return skill.plus(Modifier(EASE[self.ease], self.ease), *self.hardships(who, skill.score))


class Learn(Command, frozen=True):
    """What is not given stays as it was. A level of 0 takes it away."""

    who: Ids
    tongue: Tongue | None = None
    scripts: tuple[str, ...] = ()
    off: bool = False

    def apply(self, step: Step) -> None:
        scripts = tuple(names.tidy(each, "A script’s name") for each in self.scripts)
        for who in step.each(self.who):
            speech, working = SPEECH.of(step[who]), ""
            known, read = (
                {each.name: each for each in speech.known},
                {fold(each): each for each in speech.scripts},
            )
            if self.tongue and self.off:
                known.pop(self.tongue.name, None)
            elif self.tongue:
                tongue = known[self.tongue.name] = self._merged(
                    step, who, self.tongue, known.get(self.tongue.name)
                )
                language = atlas(step)[tongue.name]
                literate = read.keys() & set(map(fold, language.scripts)) and not language.all_scripts
                if tongue.written and not scripts and not literate:
                    read |= {
                        fold(each): each for each in language.scripts[: None if language.all_scripts else 1]
                    }
                cost = counted(points(_talent(step.rules, step[who].sheet), tongue), "point")
                working = f"Spoken/written. {tongue.name} is worth {cost}, and each script 1 (PY18)"
            for script in scripts:
                read = {key: each for key, each in read.items() if key != fold(script)} | (
                    {} if self.off else {fold(script): script}
                )
            within("The number of languages and scripts", len(known) + len(read), 0, MOST_KNOWN)
            speech = SPEECH.put(step, who, Speech(tuple(known.values()), tuple(read.values())))
            step.say(str(speech) or "no languages", working, about=who)

    def _merged(self, step: Step, who: int, new: Tongue, old: Tongue | None) -> Tongue:
        sheet, language = step[who].sheet, atlas(step)[new.name]
        if not (old or new.native) and _talent(step.rules, sheet) < 0:
            raise Refusal(f"With Language Anti-Talent, {step[who].name} learns none but a native language.")
        native = sheet.iq + 2 + _talent(step.rules, sheet) if new.native else None
        old = old or Tongue(new.name)
        spoken, written = (
            next((level for level in levels if level is not None), 0)
            for levels in (
                (new.spoken, native, old.spoken),
                (new.written, native if language.scripts else None, old.written),
            )
        )
        within("A language’s level", max(spoken, written), 0, 102)
        if not spoken and not written:
            raise Refusal("Give its level, as in 12, written 10 or native.")
        dialects = {
            fold(each): names.tidy(each, "A dialect’s name") for each in (*old.dialects, *new.dialects)
        }
        within("The number of dialects", len(dialects), 0, MOST_KNOWN)
        return Tongue(
            new.name, spoken or None, written or None, tuple(dialects.values()), new.native or old.native
        )


class Invent(Command, frozen=True):
    """A language of the campaign's own."""

    language: Language
    off: bool = False

    def apply(self, step: Step) -> None:
        new, languages = self.language, atlas(step)
        name = names.tidy(new.name, "A language’s name")
        if any(fold(name) in map(fold, (each.name, *each.aliases)) for each in printed().values()):
            raise Refusal(f"{name} is in the table already.")
        name = old.name if (old := OWN_LANGUAGES.get(step, name)) else name
        if self.off:
            speakers = [
                who.name
                for who in step.combatants.values()
                if any(each.name == name for each in SPEECH.of(who).known)
            ]
            if speakers:
                raise Refusal(f"{name} is known to {listed(speakers)}.")
            OWN_LANGUAGES.drop(step, OWN_LANGUAGES.named(step, name).name)
            step.say(f"{name} is no longer a language here")
            return
        spellings = {
            fold(each): each for one in languages.values() for each in (one.family, one.branch, *one.scripts)
        }
        family, branch, *scripts = (
            each and spellings.get(fold(each), names.tidy(each, "A family’s or script’s name"))
            for each in (new.family, new.branch, *new.scripts)
        )
        for gap in new.defaults.values():
            within("A default", gap, -10, -1)
        new = OWN_LANGUAGES.put(
            step, replace(new, name=name, family=family, branch=branch, scripts=tuple(scripts)), name
        )
        defaults = (f"{other}{gap}" for other, gap in new.defaults.items())
        step.say(f"{name}: {', '.join(filter(None, (new.lineage or 'an isolate', *new.scripts, *defaults)))}")
