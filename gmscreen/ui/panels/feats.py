"""The Feats panel: worked out for the selection as it is typed, and applied on request."""

from gmscreen.campaign.records import Campaign
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.forms import FormsPanel
from gmscreen.ui.widgets.line_form import FORCE, Ask, Choices, Form, combatants


def _terrain(campaign: Campaign) -> Choices:
    grounds = campaign.rules.feats.terrain.values()
    return {each.name: f"{each.name.replace('-', ' ').capitalize()}: {each.text.lower()}" for each in grounds}


def _stretch(hint: str) -> Ask:
    return Ask("Time or distance", hint=hint, needed=True, span=2)


FORMS = (
    Form(
        "Hike",
        "hike {who}",
        "Select the party. It goes at the pace of its slowest, and the clock runs on.",
        (_stretch("4h, 3days, 12mi"), Ask("Terrain", choices=_terrain, span=3)),
        (("wet", "Rain or snow"), ("skilled", "Hiking roll made"), ("halts", "With halts"), FORCE),
        "March",
    ),
    Form(
        "Run",
        "run {who}",
        "The rolls against fatigue follow.",
        (_stretch("2min, 400yd"),),
        (("sprint", "Sprint"), FORCE),
        "Run",
    ),
    Form(
        "Swim",
        "swim {who}",
        "The rolls to stay afloat, and against fatigue, follow.",
        (_stretch("10min, 100yd"),),
        (("fast", "A short dash"), ("fell", "Fell in")),
        "Swim",
    ),
    Form(
        "Jump",
        "jump {who}",
        "",
        (Ask("Run-up", "run {}", "yd"),),
        (("hurried", "Unprepared, in a fight"),),
        "",
    ),
    Form("Lift", "lift {who}", "", (Ask("Weight", hint="lb, kg"),), button=""),
    Form(
        "Fall",
        "fall {who}",
        "The damage lands on the selection.",
        (Ask("Height", hint="yd, ft", needed=True), Ask("Gravity", "{}g", "1", needs="gravity")),
        (("soft", "Soft ground"), ("controlled", "Acrobatics"), ("random", "Random location")),
        dice=True,
    ),
    Form(
        "Collide",
        "collide {who}",
        "The selection strikes another, or something immovable; or is struck by an object.",
        (
            Ask("Into", choices=combatants("An obstacle")),
            Ask("Speed", "speed {}", "yd/s, mph", needed=True),
            Ask("Angle", choices={"": "Side-on", "head-on": "Head-on", "rear-end": "Rear-end"}),
            Ask("Other’s speed", hint="yd/s"),
            Ask("Object’s HP", "object {}"),
        ),
        (("soft", "Soft obstacle"),),
        dice=True,
    ),
    Form("Fight", "fought {who}", "For those who fought with rolls that the screen did not see."),
)


class FeatsPanel(FormsPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Feat", FORMS)
