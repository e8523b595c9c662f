"""A campaign's options."""

from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.step import Command, Step
from gmscreen.rules.base import Refusal
from gmscreen.rules.wording import listed

# For each option, its values and what each means.
OPTIONS: dict[str, dict[str, tuple[Any, str]]] = {
    "dice": {
        "app": ("app", "The program rolls the NPCs’ dice"),
        "table": ("table", "The NPCs’ rolls wait for real dice"),
    },
    "edition": {"4": (4, "The rules are the 4th edition’s")},
}


class SetOption(Command, frozen=True):
    name: str
    value: str

    def apply(self, step: Step) -> None:
        if self.name not in OPTIONS:
            raise Refusal(f"There is no option “{self.name}”. The options are {listed(OPTIONS)}.")
        values = OPTIONS[self.name]
        if self.value not in values:
            raise Refusal(f"The {self.name} option can be {listed(values, 'or')}, not “{self.value}”.")
        value, meaning = values[self.value]
        step.update_scene(options=replace(step.scene.options, **{self.name: value}))
        step.say(meaning)
