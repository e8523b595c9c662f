"""A campaign's options, and the conditions of the scene."""

from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.plugins import OPTIONAL_RULES
from gmscreen.campaign.records import Options
from gmscreen.campaign.status import scene_label
from gmscreen.campaign.step import Command, Step
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.factors import Ticks, ticked
from gmscreen.rules.wording import listed


class Option(Record, frozen=True):
    title: str
    text: str  # what it changes
    values: dict[str, tuple[Any, str]]  # by the word that is typed: what is stored, and its label


_SWITCH = {"off": (False, "Off"), "on": (True, "On")}
OPTIONS = {
    "dice": Option(
        "NPCs’ dice",
        "Who rolls what the NPCs owe. A PC’s roll and a choice of defense always wait",
        {"app": ("app", "The program"), "table": ("table", "Real dice")},
    ),
    "edition": Option("Edition", "Whose rules every panel follows", {"4": (4, "4th")}),
    "units": Option(
        "Units",
        "How the reference and calculators show lengths and weights. Either can be typed",
        {"imperial": ("imperial", "Imperial"), "metric": ("metric", "Metric")},
    ),
    "tl": Option(
        "Tech level",
        "From TL5, the malfunction table has no explosions",
        {"none": (None, "Not set")} | {str(tl): (tl, f"TL{tl}") for tl in range(13)},
    ),
} | {name: Option(name.replace("-", " ").title(), text, _SWITCH) for name, text in OPTIONAL_RULES.items()}


def option_word(options: Options, name: str) -> str:
    value = name in options.optional if name in OPTIONAL_RULES else getattr(options, name)
    return next(word for word, (stored, _) in OPTIONS[name].values.items() if stored == value)


class SetOption(Command, frozen=True):
    name: str
    value: str

    def apply(self, step: Step) -> None:
        if self.name not in OPTIONS:
            raise Refusal(f"There is no option “{self.name}”. The options are {listed(OPTIONS)}.")
        option, options = OPTIONS[self.name], step.scene.options
        if self.value not in option.values:
            values = listed(option.values, "or", 20)
            raise Refusal(f"The {self.name} option can be {values}, not “{self.value}”.")
        value, label = option.values[self.value]
        if self.name in OPTIONAL_RULES:
            if not value and self.name in options.optional and step.owed:
                raise Refusal("Rolls are owed that may depend on it. Answer or skip them first.")
            switched_on = {*options.optional, self.name} if value else set(options.optional) - {self.name}
            step.update_scene(options=replace(options, optional=tuple(sorted(switched_on))))
        else:
            step.update_scene(options=replace(options, **{self.name: value}))
        step.say(f"{option.title}: {label}", f"{option.text}.")


class SetScene(Command, frozen=True):
    """Conditions that count in every attack and defense. A size of 0 lifts one, and no ticks lift all."""

    ticks: Ticks = ()

    def apply(self, step: Step) -> None:
        merged = dict(step.scene.ticks) | dict(self.ticks) if self.ticks else {}
        ticks = tuple((word, size) for word, size in merged.items() if size)
        ticked(step.rules.checklists["scene"], ticks, "the scene")
        step.update_scene(ticks=ticks)
        step.say(f"The scene: {scene_label(step.scene) or 'clear'}")
