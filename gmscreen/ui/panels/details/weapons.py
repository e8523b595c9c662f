"""A combatant's weapons. The form spells out the `weapon` command, so the two cannot differ."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.records import Combatant
from gmscreen.campaign.status import printed_rof, weapon_line
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.arms import RemoveWeapon, SetAmmunition, SetWeapon
from gmscreen.commands.language import parse
from gmscreen.rules.character import Character
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.time import spoken
from gmscreen.rules.weapons import QUALITIES, Weapon
from gmscreen.ui.actions import Act, Item, live_menu
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.details.lists import Listed, ListPage, needed
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.fields import Field, figure
from gmscreen.ui.widgets.layout import captioned, row

# The command's word for each figure, with its label, an example and its width.
FIGURES = {
    "parry": ("Parry", "0", 3),
    "st": ("ST", "", 3),
    "range": ("Range", "100/1500", 9),
    "ss": ("SS", "", 3),
    "acc": ("Acc", "", 4),
    "rof": ("RoF", "1", 4),
    "shots": ("Shots", "30(3)", 6),
    "rcl": ("Rcl", "", 3),
    "bulk": ("Bulk", "", 3),
    "malf": ("Malf", "", 3),
    "weight": ("Weight", "", 4),
}


class WeaponsPage(ListPage):
    empty = "With a range it is ranged; otherwise it gives a Parry."

    def __init__(self, desk: Desk) -> None:
        self.name, self.skill = Field("Weapon", "Weapon"), Field("The skill", "Skill", 5)
        self.damage = Field("Damage", "sw+1 cut", 16)
        super().__init__(desk, "Set", self.name, self.skill, self.damage)
        self.figures = {word: Field(*spec) for word, spec in FIGURES.items()}
        self.figures["follow-up"] = Field("Follow-up damage", "Follow-up: 1d tox")
        self.figures["afflicts"] = Field("Affliction", "Afflicts: HT-3 stunned")
        self.qualities = Field("Qualities", "Qualities")
        self.quality_menu = Button("", None, "more", "flat", "Pick qualities, such as fencing or thrown")
        self.quality_menu.setMenu(live_menu("", self._quality_items, self))
        self.form = (*self.form, *self.figures.values(), self.qualities)
        self.refill = Button(
            "Refill", lambda: desk.do(SetAmmunition(desk.selection)), hint="Reload everything at once"
        )
        self.rows.insertLayout(
            1,
            row(
                *(captioned(spec[0], self.figures[word]) for word, spec in FIGURES.items() if desk.has(word)),
                gap=4,
            ),
        )
        self.rows.insertLayout(
            2,
            row(
                self.figures["follow-up"], self.figures["afflicts"], self.qualities, self.quality_menu, gap=4
            ),
        )
        for word, field in self.figures.items():
            if not desk.has(word):
                field.setParent(self)
                field.hide()
        self.bottom.insertWidget(1, self.refill)
        self.order_tabs()

    def _quality_items(self) -> list[Item]:
        words = self.qualities.text().split()

        def toggle(word: str) -> None:
            self.qualities.setText(" ".join(each for each in QUALITIES if (each in words) != (each == word)))

        return [
            Act(text, partial(toggle, word), checked=partial(bool, word in words))
            for word, text in QUALITIES.items()
            if self.desk.has(word)
        ]

    def command(self) -> Command:
        given = " ".join(
            f"{word} {field.text()}"
            for word, field in self.figures.items()
            if field.text().strip() and self.desk.has(word)
        )
        line = f'weapon "?" {needed(self.skill)} {self.damage.text()} {given} {self.qualities.text()}'
        action = parse(line, replace(self.desk.campaign, combatants=()), self.desk.selection).action
        assert isinstance(action, SetWeapon)
        return SetWeapon(self.desk.selection, replace(action.weapon, name=self.name.text()))

    def listed(self, who: Combatant) -> Iterable[Listed]:
        rules = self.desk.campaign.rules
        for weapon in rules.sheet(Character(sheet=who.sheet)).weapons:  # unimpaired, as they are to be edited
            left = f" ({weapon.shots - who.magazine(weapon.name).spent} left)" if weapon.shots else ""
            text = weapon_line(rules, who, weapon) + left
            yield Listed(text, _typed(rules, weapon), RemoveWeapon(self.desk.selection, weapon.name))


def _typed(rules: Ruleset, weapon: Weapon) -> tuple[object, ...]:
    """What the form's fields would hold for it."""
    affliction = weapon.affliction
    return (
        *(
            weapon.name,
            weapon.skill + weapon.to_hit,
            weapon.damage or "",
            weapon.parry or "",
            weapon.st or "",
        ),
        "/".join(figure(yards) for yards in (weapon.half_range, weapon.max_range) if yards is not None),
        weapon.ss or "",
        f"{weapon.acc}+{weapon.scope}" if weapon.scope else weapon.acc or "",
        printed_rof(weapon) if weapon.ranged else "",
        f"{weapon.shots}({weapon.reload}{'i' * weapon.has('singly')})" if weapon.shots else "",
        *(rules.printed_recoil(weapon), weapon.bulk or "", rules.printed_malf(weapon)),
        *(figure(weapon.pounds or None), weapon.follow_up or ""),
        f"{affliction}{f' for {spoken(affliction.seconds)}' if affliction.seconds else ''}"
        if affliction
        else "",
        " ".join(weapon.qualities),
    )
