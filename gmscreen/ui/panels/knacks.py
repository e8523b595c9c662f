"""The panel for skills that have become advantages."""

from gmscreen.campaign.records import Campaign
from gmscreen.commands.words import quoted
from gmscreen.optional.knacks.pricing import WONDER, knacks
from gmscreen.rules.character import STATS
from gmscreen.rules.measures import DIFFICULTIES
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.forms import FormsPanel
from gmscreen.ui.widgets.line_form import Ask, Choices, Form, combatants


def _knacks(campaign: Campaign) -> Choices:
    return {quoted(name, True): name for name in knacks(campaign)}


def _held(campaign: Campaign) -> Choices:
    known = knacks(campaign)
    held = (
        (who.name, trait.name)
        for who in campaign.combatants
        for trait in who.sheet.traits
        if trait.name in known
    )
    return {f"{quoted(who, True)} {quoted(name, True)}": f"{who}: {name}" for who, name in held}


BASES = {stat: STATS[stat].label for stat in ("iq", "dx", "ht", "will", "per")}
RECIPE = (
    Ask("Difficulty", choices={each: each.title() for each in (*DIFFICULTIES, WONDER)}),
    Ask("Based on", choices=BASES),
    Ask("Level", hint="+0"),
    Ask("Modifiers", "{}%", "+50%"),
)
KINDS = (("spell", "A spell"), ("generous", "Generous conditions"))
FORMS = (
    Form(
        "Roll",
        "knack-roll",
        "It lists the knacks that have been given. One that is resisted needs a subject.",
        (
            Ask("Knack", choices=_held, needed=True, span=2),
            Ask("Subject", "at {}", choices=combatants("Nobody")),
            Ask("Limb", hint="arm"),
            Ask("Modifier", hint="+0"),
        ),
        dice=True,
    ),
    Form(
        "Give",
        "knack {who}",
        "",
        (Ask("Knack", choices=_knacks, span=3),),
        (("off", "Take it away"),),
        "Give",
    ),
    Form("Cost", "knack-cost", "", RECIPE, KINDS, button=""),
    Form(
        "Invent",
        "knack-new",
        "A knack of the campaign’s own.",
        (
            Ask("Name", needed=True, name=True),
            *RECIPE,
            Ask("FP", "fp {}", "0"),
            Ask("Resisted by", "resisted {}", choices={"": "Nothing"} | BASES),
        ),
        KINDS,
    ),
)


class KnacksPanel(FormsPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Knacks", FORMS)
