"""The battle in words."""

from collections.abc import Mapping

from gmscreen.campaign.records import Campaign
from gmscreen.optional.mass_combat.records import Battle, Element, Force, battle_of
from gmscreen.optional.mass_combat.troops import Troops, troops_of
from gmscreen.rules.wording import figure


def statistics(element: Element) -> str:
    parts = (
        f"TS {element.strength}",
        *element.classes,
        element.mobility,
        element.wings,
        f"WT {figure(element.wt)}" * bool(element.wt),
        f"TL{element.tl}",
        f"carries {figure(element.transport)}" * bool(element.transport),
        *element.features,
        f"range {element.reach}" * bool(element.weapons),
        f"spots {element.sight}",
    )
    return ", ".join(filter(None, parts))


def whereabouts(element: Element, everyone: Mapping[int, Element]) -> str:
    if element.fate:
        return element.fate
    if element.aboard in everyone:
        place = f"on {everyone[element.aboard].name}"
    elif element.flying:
        place = "aloft" if element.aloft else "off the map"
    elif element.off_map is not None:
        place = f"{element.off_map} off the map"
    else:
        place = element.terrain * (element.terrain != "clear")
    parts = (
        "pinned" * element.pinned,
        place,
        "earthworks" * element.earthworks,
        "engaged" * bool(element.beside),
        *(deed for deed in element.done if deed in ("fired", "assaulted", "rallied")),
        f"{figure(element.points - element.spent)} MP" * bool(element.spent),
    )
    return ", ".join(filter(None, parts))


def standing(force: Force, troops: Troops) -> str:
    parts = (
        f"{troops.count('standing', force.name)} of {troops.count('any', force.name)}",
        f"{force.cp} CP" * bool(force.commander),
        "confused" * force.confused,
        "demoralized" * force.demoralized,
        "to come" * (force.late is not None),
    )
    return f"{force.name}: {', '.join(filter(None, parts))}"


def phase_name(phase: str) -> str:
    return phase.replace("-", " ")


def moment(battle: Battle) -> str:
    if not battle.round:
        return "No battle is under way"
    return (
        f"Round {battle.round}, {'night' if battle.night else 'day'}: "
        f"{battle.turn}’s {phase_name(battle.phase)} phase"
    )


def roster(campaign: Campaign) -> str:
    battle, troops = battle_of(campaign), troops_of(campaign)
    lines = [moment(battle)]
    for force in battle.forces:
        lines.append(standing(force, troops))
        for each in troops.having("any", force.name):
            riders = (who.name for key in each.riders if (who := campaign.find(key)))
            lines.append(
                "  "
                + " · ".join(
                    filter(None, (f"{each.name}: {statistics(each)}", whereabouts(each, troops), *riders))
                )
            )
    return "\n".join(lines)
