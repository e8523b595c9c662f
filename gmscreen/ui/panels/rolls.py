"""Success rolls, contests and free dice, each with its exact odds."""

from collections.abc import Callable

from gmscreen.commands.words import quoted
from gmscreen.game import Action
from gmscreen.rules.character import ATTRIBUTES, DEFENSES, STATS
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Segments, Tick
from gmscreen.ui.widgets.layout import GAP, STRETCH, column, row
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, Line

NUMBERS = tuple(map(str, range(8, 19)))


class RollsPanel(Panel):
    """The lists take the command language's words, so `ada st +2` is a side of a contest."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.score = Pick("A number, or the selection’s statistic or skill", editable=True)
        self.modifier = Spin("Modifier")
        self.secret = Tick("Roll for PCs", "Without this, each PC’s roll waits for its player")
        self.first = Pick("One side: a number, or a name and a score", editable=True)
        self.second = Pick("The other side", editable=True)
        self.kind = Segments("Kind of contest", {"quick": "Quick", "regular": "Regular"})
        self.dice = Pick("Dice", ("1d", "2d", "3d", "1d+2", "2d+1", "6dx2"), editable=True)
        self.check = self._box("Success roll", self._check_line, "3d", self.score)
        self.contest = self._box("Contest", self._contest_line, "3d 3d", self.first, self.second)
        self.free = self._box("Free dice", lambda: f"roll {self.dice.currentText()}", "total", self.dice)
        self.odds = {box: Line(muted=True) for box in (self.check, self.contest, self.free)}
        contest = row(self.first, Label("vs"), self.second, self.kind, self.contest)
        contest.setStretch(0, 1)
        contest.setStretch(2, 1)
        forms = {
            "Success roll": row(
                self.score, Label("Modifier"), self.modifier, self.secret, self.check, grow=self.score
            ),
            "Contest": contest,
            "Dice": row(self.dice, self.free, grow=self.dice),
        }
        parts = (
            column(Label(title), form, odds, gap=2)
            for (title, form), odds in zip(forms.items(), self.odds.values(), strict=True)
        )
        self.setLayout(column(*parts, STRETCH, margin=GAP, gap=10))
        for pick, text in ((self.score, "12"), (self.first, "12"), (self.second, "10"), (self.dice, "3d")):
            pick.setEditText(text)
        self.modifier.valueChanged.connect(self._show_odds)
        self.modifier.entered.connect(self.check.roll)
        self.kind.picked.connect(self._show_odds)

    def _box(self, name: str, line: Callable[[], str], dice: str, *picks: Pick) -> RollBox:
        def build() -> Action:
            return self.desk.reading(line())[0]

        box = RollBox(self.desk, name, build, dice)
        box.rolled.connect(self.done)
        for pick in picks:
            assert pick.field
            pick.field.returnPressed.connect(box.roll)
            pick.editTextChanged.connect(self._show_odds)
        return box

    def _check_line(self) -> str:
        return (
            f"check {self.score.currentText()} {self.modifier.value():+}{' secret' * self.secret.isChecked()}"
        )

    def _contest_line(self) -> str:
        return f"contest {self.first.currentText()} vs {self.second.currentText()} {self.kind.value}"

    def refresh(self) -> None:
        campaign, chosen = self.desk.campaign, self.desk.chosen
        stats = [STATS[stat].label for stat in (*ATTRIBUTES, *DEFENSES)]
        self.score.offer(
            [*stats, *(quoted(skill.name) for skill in chosen.sheet.skills), *NUMBERS] if chosen else NUMBERS
        )
        selected = (who for each in self.desk.selection[:4] if (who := campaign.find(each)))
        sides = [f"{quoted(who.name)} {stat}" for who in selected for stat in stats[: len(ATTRIBUTES)]]
        self.first.offer([*sides, *NUMBERS])
        self.second.offer([*sides, *NUMBERS])
        self._show_odds()

    def _show_odds(self) -> None:
        for box, line in self.odds.items():
            notice = self.desk.foresee(lambda box=box: (box.build(), ()))  # type: ignore[misc]
            line.say(notice.working or notice.text)

    def take_keys(self, field: str) -> None:
        assert self.score.field
        self.score.field.take_keys()
