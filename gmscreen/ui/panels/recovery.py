"""The Recovery panel: when each combatant will be whole, and all that gets them there."""

import re

from msgspec.structs import replace

from gmscreen.campaign.outlook import outlook
from gmscreen.campaign.records import Campaign, Combatant, Ids
from gmscreen.rules.tables import Cells
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.forms import FormsPanel
from gmscreen.ui.widgets.line_form import FORCE, Ask, Choices, Form, combatants
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.text import shortened

MOST_SHOWN = 60


def _tech_levels(campaign: Campaign) -> Choices:
    tl = campaign.scene.options.tl
    return {"": "Not set" if tl is None else f"TL{tl}, as set"} | {
        str(each): f"TL{each}" for each in range(13)
    }


def _wants(campaign: Campaign) -> Choices:
    return {
        f"{want.name} {degree}".strip(): want.missed.capitalize()
        + f" ({degree.replace('-', ' ')})" * bool(degree)
        for want in campaign.rules.recovery.wants.values()
        for degree in ("", *want.degrees)
    }


TIME = Ask("For", hint="8h, 3days, until 06:00", needed=True, span=2)
TL = Ask("Tech level", "tl {}", choices=_tech_levels, needs="tl")
MEDIC = (Ask("Skill", hint="level"), Ask("Or by", "by {}", choices=combatants("Nobody here"), span=2))
OTHER = Ask("Modifier", hint="+0")
TIMED = ("timed", "Run the clock on")
FORMS = (
    Form(
        "Rest",
        "rest",
        "FP come back, and each unbroken day brings a healing roll. Tick what the resting have.",
        (
            TIME,
            Ask("Who rests", choices={"": "Everyone", "{who}": "The selection", "pcs": "The PCs"}, span=2),
        ),
        (("food", "Food"), ("water", "Water"), ("sleep", "Sleep")),
        "Rest",
    ),
    Form("Wait", "wait", "Time passes, and nobody rests.", (TIME,), button="Wait"),
    Form(
        "First Aid",
        "aid {who}",
        "For the selection. Give a skill or a medic.",
        (*MEDIC, OTHER, TL),
        (TIMED, FORCE),
        dice=True,
    ),
    Form("Bandage", "bandage {who}", "", (), (TIMED, FORCE), "Bandage"),
    Form(
        "Surgery",
        "surgery {who}",
        "For a mortal wound. Give a skill, or a surgeon.",
        (*MEDIC, OTHER),
        (TIMED,),
        dice=True,
    ),
    Form(
        "Physician",
        "physician {who}",
        "A physician speeds recovery. A skill, where it is asked for, adds rolls to cure.",
        (*(replace(each, needs="physician-roll") for each in MEDIC), TL),
    ),
    Form("Miss", "miss {who}", "", (Ask("Going without", choices=_wants, span=2), Ask("Times", hint="1"))),
    Form(
        "Remind",
        "remind",
        "It comes up when the game clock gets there. The clock’s menu lists those that are set.",
        (Ask("In", hint="2h", needed=True), Ask("Of what", needed=True, name=True, span=4)),
        button="Set",
    ),
)


def _cells(campaign: Campaign, who: Combatant) -> Cells:
    ahead = outlook(campaign, who)
    return shortened(who.name, 22), ahead.whole, re.sub(r"(?<=\d) ", "\u00a0", ahead.detail)


class RecoveryPanel(FormsPanel):
    def __init__(self, desk: Desk) -> None:
        self.table = ResultTable(
            "Recovery", "<<*", ("Name", "Whole", "With rest"), padding=2, empty="Nobody is here yet."
        )
        super().__init__(desk, "Recovery", FORMS, self.table)
        self.shown: Ids = ()
        self._rules: object = None
        self._rows: dict[int, tuple[object, Cells]] = {}
        self.table.chosen.connect(lambda at: desk.select((self.shown[at],)))

    def refresh(self) -> None:
        campaign, selected = self.desk.campaign, set(self.desk.selection[:1])
        ailing = sorted(
            campaign.combatants,
            key=lambda who: who.has("dead") or not (who.hp_lost or who.fp_lost or who.conditions),
        )
        listed = [who for at, who in enumerate(ailing) if at < MOST_SHOWN or who.id in selected]
        known = self._rows if self._rules is campaign.rules else {}
        self._rules, self._rows = campaign.rules, {}
        for who in listed:
            timed = who.conditions or (who.fp_lost and campaign.rules.regeneration(who))
            made_from = (who, timed and campaign.scene.clock, who.hp_lost and campaign.owed)
            old = known.get(who.id)
            self._rows[who.id] = old if old and old[0] == made_from else (made_from, _cells(campaign, who))
        self.shown = tuple(who.id for who in listed)
        self.table.fill([cells for _, cells in self._rows.values()])
        self.table.light(next((at for at, who in enumerate(self.shown) if who in selected), None))
        super().refresh()
