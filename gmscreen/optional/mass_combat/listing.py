"""The battle in words."""

from collections.abc import Mapping

from gmscreen.campaign.records import Campaign
from gmscreen.optional.mass_combat.records import Battle, Element, Force, battle_of, elements_of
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


def standing(force: Force, troops: list[Element]) -> str:
    parts = (
        f"{sum(not each.fate for each in troops)} of {len(troops)}",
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
    battle, everyone = battle_of(campaign), {each.id: each for each in elements_of(campaign)}
    lines = [moment(battle)]
    for force in battle.forces:
        troops = [each for each in everyone.values() if each.force == force.name]
        lines.append(standing(force, troops))
        for each in troops:
            riders = (who.name for key in each.riders if (who := campaign.find(key)))
            lines.append(
                "  "
                + " · ".join(
                    filter(None, (f"{each.name}: {statistics(each)}", whereabouts(each, everyone), *riders))
                )
            )
    return "\n".join(lines)
