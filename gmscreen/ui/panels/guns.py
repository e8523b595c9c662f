"""The Survivable Guns panel."""

from gmscreen.optional.guns.arsenal import guns
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.forms import FormsPanel
from gmscreen.ui.widgets.line_form import Ask, Form

AMMUNITION = {"": "Ordinary", "hardcore": "Hardcore", "hollow-point": "Hollow point", "gauss": "Gauss"}
FORMS = (
    Form(
        "Convert",
        "survivable",
        "Half the damage, with an armor divisor.",
        (
            Ask("Listed damage", hint="5d+1", needed=True, span=2),
            Ask("Ammunition", choices=AMMUNITION, span=2),
        ),
        button="",
    ),
    Form(
        "Give a gun",
        "issue {who}",
        "",
        (
            Ask(
                "From the revised table",
                choices={name: f"{name}, TL{gun.tl}" for name, gun in guns().items()},
                span=3,
            ),
            Ask("Skill", "skill {}", "the sheet’s", span=2),
        ),
        button="Give",
    ),
    Form(
        "High-velocity",
        "velocity {who}",
        "Its listed damage stays on the sheet, and is converted while this rule is on.",
        (Ask("Gun", hint="its name, or how that begins", needed=True, name=True, span=3),),
        (("off", "Unmark it"),),
        "Mark",
    ),
)


class GunsPanel(FormsPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Survivable guns", FORMS)
