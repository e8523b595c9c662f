"""Forms whose fields make up the line that the GM could have typed, so that both give one answer."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gmscreen.campaign.records import Campaign
from gmscreen.commands.words import quoted
from gmscreen.game import Action
from gmscreen.rules.base import Record, Refusal
from gmscreen.ui.desk import Desk, for_a_form
from gmscreen.ui.widgets.buttons import Segments, Tick
from gmscreen.ui.widgets.fields import ENTER, Field
from gmscreen.ui.widgets.keys import PAGING
from gmscreen.ui.widgets.layout import GAP, STRETCH, captioned, column, row
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.text import Paragraph

WHO = "{who}"
FORCE = ("force", "Force")
ACROSS = 5
MOST_SEGMENTS = 52  # letters
Choices = Mapping[str, str]
Subjects = Mapping[str, Callable[[], str]]  # by the mark that stands for each; it refuses if there is none


class Ask(Record, frozen=True):
    """A field, or with `choices` a list. What is entered goes into `words`; left empty, it adds none."""

    label: str
    words: str = "{}"
    hint: str = ""
    choices: Choices | Callable[[Campaign], Choices] | None = None
    needed: bool = False
    name: bool = False  # it goes in quotes
    span: int = 1
    needs: str = ""  # a rule that an edition may lack


class Form(Record, frozen=True):
    """In `verb` or a choice, `{who}` stands for the selection. A panel can offer other such subjects."""

    title: str
    verb: str
    note: str
    asks: tuple[Ask, ...] = ()
    ticks: tuple[tuple[str, str], ...] = ()  # a word, and its label
    button: str = "Apply"  # with none, it only looks something up
    dice: bool | str = False  # a text names them, where they are not 3d
    forgets: bool = False  # nothing that was entered holds for the next time


def combatants(nobody: str = "") -> Callable[[Campaign], Choices]:
    def names(campaign: Campaign) -> Choices:
        return ({"": nobody} if nobody else {}) | {
            quoted(who.name, True): who.name for who in campaign.combatants
        }

    return names


class FormView(QWidget):
    applied = Signal()

    def __init__(self, desk: Desk, form: Form, lines: int, subjects: Subjects) -> None:
        super().__init__()
        self.subjects = {WHO: self._selected, **subjects}
        asks = tuple(ask for ask in form.asks if desk.has(ask.needs))
        form = replace(form, asks=asks, ticks=tuple(tick for tick in form.ticks if desk.has(tick[0])))
        self.desk, self.form, self._roomy = desk, form, lines > 2
        self.fields: dict[str, Field | Pick] = {}
        grid, at = QGridLayout(), 0
        grid.setSpacing(4)
        for ask in form.asks:
            at += -at % ACROSS if at % ACROSS + ask.span > ACROSS else 0
            grid.addLayout(captioned(ask.label, self._field(ask)), at // ACROSS, at % ACROSS, 1, ask.span)
            at += ask.span
        for x in range(ACROSS):
            grid.setColumnStretch(x, 1)
        self.ticks = {word: Tick(label) for word, label in form.ticks}
        self.answer, self.working = Paragraph(1 + self._roomy, muted=False), Paragraph(lines)
        self.answer.setProperty("strong", True)
        self.roll = RollBox(
            desk,
            form.title,
            self._action,
            form.dice if isinstance(form.dice, str) else "3d",
            "" if form.dice else form.button,
        )
        if not form.button:
            self.roll.hide()
        for tick in self.ticks.values():
            tick.toggled.connect(self.refresh)
        self.roll.rolled.connect(self._applied)
        controls = row(*self.ticks.values(), STRETCH, self.roll, gap=10)
        self.setLayout(column(grid, controls, self.answer, self.working, grow=self.working, gap=4))
        self.working.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)

    def _field(self, ask: Ask) -> QWidget:
        field = self.fields[ask.label] = (
            Field(ask.label, ask.hint) if ask.choices is None else Pick(ask.label)
        )
        if isinstance(field, Field):
            field.setMinimumWidth(40)
            field.textEdited.connect(self.refresh)
            field.returnPressed.connect(lambda: self.roll.roll() if self.form.button else None)
        else:
            field.narrow(4)
            field.activated.connect(self.refresh)
        return field

    def _typed(self) -> list[Field]:
        return [field for field in self.fields.values() if isinstance(field, Field)]

    def _values(self) -> list[str]:
        return [f.text().strip() if isinstance(f, Field) else f.value or "" for f in self.fields.values()]

    def _selected(self) -> str:
        chosen = set(self.desk.selection)
        if not chosen:
            raise Refusal("Select a combatant in the tracker.")
        return ",".join(quoted(who.name, True) for who in self.desk.campaign.combatants if who.id in chosen)

    def _filled(self, words: str) -> str:
        return " ".join(self.subjects[word]() if word in self.subjects else word for word in words.split(" "))

    def _action(self) -> Action:
        words = [self._filled(self.form.verb)]
        for ask, value in zip(self.form.asks, self._values(), strict=True):
            if ask.needed and not value:
                raise Refusal(f"{ask.label} is needed.")
            value = (
                quoted(value, True)
                if ask.name and value
                else value
                if ask.choices is None
                else self._filled(value)
            )
            words += [ask.words.format(value)] * bool(value)
        words += (self._filled(word) for word, tick in self.ticks.items() if tick.isChecked())
        return self.desk.reading(" ".join(words))[0]

    def refresh(self) -> None:
        for ask, field in zip(self.form.asks, self.fields.values(), strict=True):
            if isinstance(field, Pick) and ask.choices is not None:
                field.offer(ask.choices(self.desk.campaign) if callable(ask.choices) else ask.choices)
        pairs = zip(self.form.asks, self._values(), strict=True)
        if wanting := next((ask for ask, value in pairs if ask.needed and not value), None):
            self._show(
                "",
                f"There is no {wanting.label.lower()} to choose yet." if wanting.choices else self.form.note,
            )
            return
        notice = self.desk.foresee(lambda: (self._action(), ()))
        if notice.tone == "preview":
            self._show(notice.text, notice.working or self.form.note, "On Enter: " * bool(self.form.button))
        elif self.form.note and self._untouched():
            self._show("", self.form.note)
        else:
            why = for_a_form(notice.text)
            self._show("Not possible yet", why if self.fields else f"{why} {self.form.note}")

    def _untouched(self) -> bool:
        """Nothing has been entered, so a refusal would only scold."""
        picked = any(field.currentIndex() > 0 for field in self.fields.values() if isinstance(field, Pick))
        chosen = picked or any(ask.needed for ask in self.form.asks)
        return bool(self._typed()) and not chosen and not any(field.text() for field in self._typed())

    def _show(self, answer: str, working: str, lead: str = "") -> None:
        self.answer.say(lead + answer.replace("\n", " · ") or self.form.title, answer)
        self.working.say(working)
        if self._roomy:
            self.answer.grow(2, 5)

    def _applied(self) -> None:
        for word, tick in self.ticks.items():
            if word == "force" or self.form.forgets:
                tick.setChecked(False)
        for ask, field in zip(self.form.asks, self.fields.values(), strict=True):
            if isinstance(field, Field) and (ask.needed or self.form.forgets):
                field.clear()  # so that a second Enter does not do it twice
            elif isinstance(field, Pick) and self.form.forgets:
                field.setCurrentIndex(0)
        self.refresh()
        self.applied.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A text field acts on Enter by itself."""
        if event.key() in ENTER and self.form.button and isinstance(self.focusWidget(), Tick | Pick):
            self.roll.roll()
        else:
            super().keyPressEvent(event)

    def take_keys(self) -> None:
        if first := next(iter(self._typed()), self.roll.field if self.form.dice else None):
            first.take_keys()
        else:
            self.roll.button.setFocus()


class Forms(QWidget):
    """One form at a time, each built when it is first turned to. Page Up and Page Down turn them."""

    applied = Signal()

    def __init__(
        self,
        desk: Desk,
        name: str,
        forms: Sequence[Form],
        lines: int = 2,
        subjects: Subjects | None = None,
        widest: int = MOST_SEGMENTS,
    ) -> None:
        super().__init__()
        self.subjects = subjects or {}
        self.desk, self.forms, self.lines = (
            desk,
            {form.title: form for form in forms if desk.has(form.verb.partition(" ")[0])},
            lines,
        )
        self.views: dict[str, FormView] = {}
        titles = {title: title for title in self.forms}
        self.which = (
            Segments(name, titles)
            if len("".join(titles)) <= widest - 5 * max(desk.settings.zoom, 0)
            else Pick(name, titles)
        )
        turned = self.which.picked if isinstance(self.which, Segments) else self.which.activated
        turned.connect(lambda: self.take_keys(""))
        self.column = column(row(self.which, STRETCH), gap=GAP)
        self.setLayout(self.column)

    @property
    def view(self) -> FormView:
        return self._built(self.which.value)

    def keep_height(self) -> None:
        """That of the fullest form, so that under a table their tabs stay beneath the pointer."""
        fullest = max(self.forms.values(), key=lambda form: sum(ask.span for ask in form.asks))
        self._built(fullest.title).show()
        self.setMinimumHeight(self.column.sizeHint().height())

    def _built(self, title: str) -> FormView:
        if title not in self.views:
            self.views[title] = FormView(self.desk, self.forms[title], self.lines, self.subjects)
            self.views[title].applied.connect(self.applied)
            self.column.addWidget(self.views[title], 1)
        return self.views[title]

    def refresh(self) -> None:
        shown = self.view
        for view in self.views.values():
            view.setVisible(view is shown)
        shown.refresh()

    def take_keys(self, title: str) -> None:
        self.which.pick(title or self.which.value)
        self.refresh()
        self.view.take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := PAGING.get(event.key()):
            titles = list(self.forms)
            self.take_keys(titles[(titles.index(self.which.value) + step) % len(titles)])
        else:
            super().keyPressEvent(event)
