"""A calculator's fields. They make up the line that the GM could have typed, so both give one answer."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmscreen.commands.language import parse
from gmscreen.commands.requests import Reply
from gmscreen.rules.base import Refusal
from gmscreen.ui.desk import Desk
from gmscreen.ui.widgets.fields import Field, Pick
from gmscreen.ui.widgets.layout import STRETCH, column, row
from gmscreen.ui.widgets.text import Label

# For each verb, its fields: a label, an example or the choices, and the words that the value goes into.
FORMS: dict[str, tuple[tuple[str, str | dict[str, str], str], ...]] = {
    "range": (("Range", "17, 50ft", "{}"), ("Speed", "yd/s", "speed {}")),
    "size": (("Longest dimension", "2, 18in", "{}"),),
    "far": (("Distance", "50mi", "{}"),),
    "st": (("ST", "13", "{}"),),
    "throw": (("ST", "12", "st {}"), ("Weight", "20lb", "{}")),
    "cover": (("Material", {}, '"{}"'), ("Thickness", "4in", "{}")),
    "time": (("Taking", "x4, 5min", "{}"), ("Usually", "20min", "of {}")),
    "tl": (
        ("Skill TL", "8", "{}"),
        ("Gear TL", "10", "{}"),
        ("Skill", {"iq": "IQ-based", "other": "Other"}, "{}"),
    ),
    "odds": (("Effective skill", "12", "{}"),),
}


class Calculator(QWidget):
    answered = Signal(object)  # a Reply, or None
    entered = Signal()

    def __init__(self, desk: Desk, verb: str) -> None:
        super().__init__()
        self.desk, self.verb = desk, verb
        self.fields: list[Field | Pick] = []
        fields = row()
        for label, example, _ in FORMS[verb]:
            field = Field(label, example, 9) if isinstance(example, str) else Pick(label, example)
            if isinstance(field, Field):
                field.textChanged.connect(self.work_out)
                field.returnPressed.connect(self.entered)
            else:
                field.activated.connect(self.work_out)
            self.fields.append(field)
            fields.addWidget(Label(label))
            fields.addWidget(field)
        self.answer, self.working = Label(wrap=True), Label(muted=True, wrap=True)
        self.answer.setProperty("strong", True)
        self.setLayout(column(row(fields, STRETCH), self.answer, self.working, gap=3))
        self.refresh()

    def refresh(self) -> None:
        if self.verb == "cover" and isinstance(material := self.fields[0], Pick):
            material.offer(cells[0] for cells in self.desk.campaign.rules.measures.cover)
        self._say()

    def work_out(self) -> None:
        self.answered.emit(self._say())

    def _say(self) -> Reply | None:
        values = [each.text().strip() if isinstance(each, Field) else each.value for each in self.fields]
        words = (form[2].format(value) for form, value in zip(FORMS[self.verb], values, strict=True) if value)
        reply, trouble = None, ""
        if values[0]:
            try:
                action = parse(" ".join((self.verb, *words)), self.desk.campaign).action
                reply = action if isinstance(action, Reply) else None
            except Refusal as refusal:
                trouble = str(refusal)
        for label, text in (
            (self.answer, reply.text if reply else ""),
            (self.working, reply.working if reply else trouble),
        ):
            label.setText(text)
            label.setVisible(bool(text))
        return reply

    def take_keys(self) -> None:
        first = next(field for field in self.fields if isinstance(field, Field))
        first.take_keys()
