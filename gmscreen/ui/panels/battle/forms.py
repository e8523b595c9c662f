"""The Battle panel's forms. `{own}` is what is selected on the left, and `{foe}` on the right."""

from collections.abc import Callable
from functools import lru_cache

from gmscreen.campaign.records import Campaign
from gmscreen.commands.words import quoted
from gmscreen.optional.mass_combat.records import MOBILITIES, MOST_ELEMENTS, TERRAINS, WINGS, battle_of
from gmscreen.optional.mass_combat.troops import State, troops_of
from gmscreen.rules.wording import capital
from gmscreen.ui.widgets.line_form import Ask, Choices, Form, combatants

OWN, FOE, EITHER, BOTH = "{own}", "{foe}", "{either}", "{both}"


@lru_cache(maxsize=MOST_ELEMENTS)
def _quoted(name: str) -> str:
    """A whole force is offered as spotters, at each key."""
    return quoted(name, True)


def _forces(nobody: str = "") -> Callable[[Campaign], Choices]:
    def names(campaign: Campaign) -> Choices:
        return ({"": nobody} if nobody else {}) | {
            quoted(each.name, True): each.name for each in battle_of(campaign).forces
        }

    return names


def _elements(nobody: str, state: State) -> Callable[[Campaign], Choices]:
    def names(campaign: Campaign) -> Choices:
        fit = troops_of(campaign).having(state, battle_of(campaign).turn)
        return {"": nobody} | {_quoted(each.name): each.name for each in fit if each.on_map}

    return names


def _transports(campaign: Campaign) -> Choices:
    fit = troops_of(campaign).having("transport", *(each.name for each in battle_of(campaign).forces))
    return {f"board {EITHER} on {quoted(each.name, True)}": f"Board {each.name}" for each in fit}


def _orders(campaign: Campaign) -> Choices:
    return {
        **({f"advance {OWN}": "Advance into the cleared hex"} if battle_of(campaign).advancing else {}),
        f"sortie {OWN}": "Fly in",
        f"rally {OWN}": "Rally",
        f"rally far {OWN}": "Rally, from over 10 hexes",
        f"deploy {OWN} beside {FOE}": "Stand beside those on the right",
        f"dismount {EITHER}": "Dismount",
        **_transports(campaign),
        f"disband {EITHER}": "Strike from the roster",
    }


def _words(*words: str, nothing: str = "") -> Choices:
    return ({"": nothing} if nothing else {}) | {word: capital(word.replace("-", " ")) for word in words}


FORCE = ("force", "Force it")
CP = Ask("Own CP", choices={"": "None", "cp": "+1", "far-cp": "+1, from afar"})
THEIR_CP = Ask("Their CP", choices={"": "None", "their-cp": "−1", "their-far-cp": "−1, from afar"})
FORMS = (
    Form(
        "Fire",
        f"fire {OWN} at {FOE}",
        "",
        (
            Ask("Range", "range {}", "hexes"),
            Ask("Spotter", "spotter {}", choices=_elements("None", "on map")),
            Ask("Its range", "seen {}", "hexes"),
            CP,
            THEIR_CP,
        ),
        (FORCE,),
        dice="2d",
        forgets=True,
    ),
    Form(
        "March",
        f"march {OWN}",
        "",
        (
            Ask("First", choices=_words("clear", "road", *TERRAINS[1:])),
            Ask("Hexes of it", "x{}", "1"),
            Ask("Then", hint="stream woods x2"),
            Ask("Under a road", "ending {}", choices=_words(*TERRAINS[1:], nothing="Clear")),
            Ask("Second move", choices={"": "No", "cp": "For CP", "far-cp": "For CP, from afar"}),
        ),
        ((f"beside {FOE}", "Ends beside those on the right"), ("off", "Leaves the map"), FORCE),
        "March",
        forgets=True,
    ),
    Form(
        "Assault",
        f"assault {OWN} at {FOE}",
        "",
        (
            Ask(
                "No way back for",
                "cornered {}",
                choices={"": "Nobody", FOE: "The defenders", OWN: "The attackers", BOTH: "Both"},
            ),
            Ask("Only these wade", "wading {}", "names", span=2),
            CP,
            THEIR_CP,
        ),
        (("stream", "Over a stream"), FORCE),
        dice="2d",
        forgets=True,
    ),
    Form("Orders", "", "", (Ask("Order", choices=_orders, span=3),), (FORCE,)),
    Form(
        "Place",
        f"deploy {EITHER}",
        "",
        (
            Ask("Terrain", choices=_words(*TERRAINS, nothing="As it is")),
            Ask(
                "State", choices=_words("pinned", "ready", "apart", "eliminated", "fled", nothing="As it is")
            ),
            Ask("Off the map", "off-map {}", "hexes"),
        ),
        (("earthworks", "Earthworks"),),
        forgets=True,
    ),
    Form(
        "Plan",
        "regroup",
        "",
        (Ask("In the commander’s hex", "with {}", choices=_elements("No other C3I", "c3i"), span=2),),
        dice=True,
    ),
    Form(
        "Leader",
        f"commander with {EITHER}",
        "",
        (
            Ask("Commander", choices=combatants("An officer"), span=2),
            Ask("Leadership", "leadership {}", "sheet, or 1d+8"),
            Ask("Strategy", "strategy {}", "sheet, or 1d+8"),
        ),
        button="Appoint",
    ),
    Form(
        "PCs",
        "attach",
        "",
        (
            Ask("Character", choices=combatants(), span=2),
            Ask(
                "In the selected element",
                choices={
                    f"to {EITHER} leading": "Leads it",
                    f"to {EITHER} along": "Goes along",
                    "off": "Leaves any",
                },
                span=2,
            ),
        ),
    ),
    Form(
        "Add",
        "element",
        "A support element’s TS goes in brackets. A name that is here already is changed.",
        (
            Ask("Name", needed=True, name=True),
            Ask("Force", "for {}", "Red", name=True),
            Ask("How many", "x{}", "1"),
            Ask("TS", "ts {}", "40 or (40)"),
            Ask("TL", "tl {}"),
            Ask("Mobility", choices=_words(*MOBILITIES, *WINGS, nothing="Foot, or as it is")),
            Ask("Classes and features", hint="fire armor anti-air elite", span=2),
            Ask("WT", "wt {}"),
            Ask("Transport", "transport {}"),
            Ask("Cost, for loot", "cost {}"),
            Ask("Base TS", "base {}", "for range"),
        ),
        button="Add",
    ),
    Form(
        "Forces",
        "army",
        "",
        (
            Ask("Force", choices=_forces()),
            Ask("Allied with", "ally {}", choices=_forces("As it is")),
            Ask("Arrives", choices={"": "As it is", "late": "Late", "now": "Now"}),
            Ask("In round", "round {}", "by dice"),
        ),
        (("divided", "One divided army"), ("alone", "No allies")),
        forgets=True,
    ),
    Form(
        "Set up",
        "battle",
        "",
        (
            Ask("Battle", choices={"pitched": "Pitched", "encounter": "Encounter"}),
            Ask("Map", "map {}", "20x30"),
            Ask("Light", choices=_words("day", "night", nothing="Roll 1d")),
            Ask("Initiative", "initiative {}", choices=_forces("A tie")),
            Ask("Ambushed", "ambushed {}", choices=_forces("Nobody")),
            Ask("Surprised", "surprised {}", choices=_forces("Nobody")),
            Ask("Encamped", "encamped {}", choices=_forces("Nobody")),
            Ask("Sets up first", "first {}", choices=_forces("By lot")),
        ),
        dice="1d",
    ),
)
BY_PHASE = {
    "air": "Fire",
    "fire": "Fire",
    "movement": "March",
    "close-combat": "Assault",
    "pin-recovery": "Plan",
}
