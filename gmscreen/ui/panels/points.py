"""The Action Points panel: the costs that the screen cannot see for itself."""

from gmscreen.optional.last_gasp.action_points.costs import EVENTS
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.forms import FormsPanel
from gmscreen.ui.widgets.line_form import FORCE, Ask, Form

PAUSES = {
    word: f"Altered Time Rate: also {word.replace('-', ' ').title()}"
    for word in ("do-nothing", "evaluate", "wait")
}
FORMS = (
    Form(
        "Move",
        "move {who}",
        "The first step and the first side of a hex are free.",
        (Ask("Yards", hint="0"), Ask("Sides turned", "facing {}", "0")),
        (FORCE,),
        "Pay",
    ),
    Form(
        "Spend",
        "ap {who}",
        "Attacks, defenses, postures and wounds are charged as they are entered.",
        (
            Ask(
                "For",
                choices={word: f"{label}: {cost}" for word, (label, cost) in EVENTS.items()} | PAUSES,
                span=4,
            ),
        ),
        (FORCE,),
        "Pay",
    ),
    Form("Second wind", "second-wind {who}", "", (), (("destiny", "With a Destiny point, not FP"),), "Burn"),
    Form(
        "Flurry",
        "flurry {who}",
        "Each 12 character points that bear on the weapon give 1 AP a flurry.",
        (Ask("Weapon", needed=True, name=True, span=2), Ask("Points", needed=True)),
        button="Set",
    ),
    Form(
        "Crowd",
        "crowd {who}",
        "Each turn a die says whether they act, tire or back off.",
        ticks=(("off", "Count their AP again"),),
    ),
)


class PointsPanel(FormsPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Action Points", FORMS)
