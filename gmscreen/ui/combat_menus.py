"""Maneuvers, attacks and the scene, for the menu bar, the tracker and its keys."""

from functools import partial

from gmscreen.campaign.records import Ids
from gmscreen.rules.factors import Factor
from gmscreen.ui.actions import Act, Item, Submenu
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.register import offered
lazy from gmscreen.campaign.steps.attacks import Again
lazy from gmscreen.campaign.steps.maneuvers import Declare
lazy from gmscreen.campaign.steps.options import SetScene
lazy from gmscreen.campaign.steps.surprise import RollInitiative, Surprise
lazy from gmscreen.commands.words import quoted


def panel_act(desk: Desk, text: str, name: str, key: str, field: str = "") -> Act:
    go = partial(desk.summoned.emit, name, field)
    return Act(text, go, (key,), shown=lambda: offered(name, desk.campaign))


def _acting(desk: Desk) -> Ids:
    fight = desk.campaign.scene.fight
    return (fight.turn,) if fight and fight.turn else desk.selection


def _declaring(desk: Desk) -> Ids:
    """One selected row is usually the target, but several are a group to order about."""
    return desk.selection if len(desk.selection) > 1 else _acting(desk)


def _type_maneuver(desk: Desk) -> None:
    who = _declaring(desk)
    named = desk.campaign.find(who[0]) if who and who != desk.selection else None
    desk.prompted.emit(f"maneuver {quoted(named.name)} " if named else "maneuver ")


def _cast(desk: Desk) -> None:
    desk.select(_acting(desk))
    desk.summoned.emit("spells", "")


def _again(desk: Desk) -> None:
    desk.do(Again(_acting(desk)))


def maneuver_items(desk: Desk, who: Ids = ()) -> list[Item]:
    """Those that need a roll or a posture are set up in the Attack panel."""
    who = who or desk.selection
    current = first.stance.maneuver if who and (first := desk.campaign.find(who[0])) else ""
    simple = (m for m in desk.campaign.rules.maneuvers.values() if not m.feint and m.word != "change-posture")
    return [
        *(
            Act(
                m.name,
                partial(desk.do, Declare(who, m.word)),
                checked=partial(bool, m.word == current),
            )
            for m in simple
        ),
        None,
        Act("Others, in the Attack panel…", partial(desk.summoned.emit, "attack", "")),
    ]


def scene_items(desk: Desk) -> list[Item]:
    present = dict(desk.campaign.scene.ticks)

    def sizes(factor: Factor) -> list[Item]:
        return [
            Act(
                f"−{size}" if size else "None",
                partial(desk.do, SetScene(((factor.word, size),))),
                checked=partial(bool, present.get(factor.word, 0) == size),
            )
            for size in (0, *range(factor.least, factor.most + 1))
        ]

    factors = (
        Submenu(factor.label, partial(sizes, factor)) for factor in desk.campaign.rules.checklists["scene"]
    )
    return [*factors, None, Act("Clear the scene", partial(desk.do, SetScene()), enabled=lambda: present)]


def _surprise_items(desk: Desk) -> list[Item]:
    if not desk.has("initiative"):
        return [Act("The selection", partial(desk.do, Surprise(desk.selection, total=False)))]
    return [
        Act("The selection, totally", partial(desk.do, Surprise(desk.selection, total=True))),
        Act("The selection, partly", partial(desk.do, Surprise(desk.selection, total=False))),
        None,
        Act(
            "Roll initiative, with the selection as leaders", partial(desk.do, RollInitiative(desk.selection))
        ),
        Act("Roll initiative, with no leaders", partial(desk.do, RollInitiative())),
    ]


def combat_items(desk: Desk) -> list[Item]:
    panel = partial(panel_act, desk)

    def some() -> Ids:
        return desk.selection

    def counting() -> bool:
        return bool(desk.chosen and desk.campaign.rules.statistics(desk.chosen).ap is not None)

    return [
        panel("Attack…", "attack", "Shift+A"),
        Act("Attack again", partial(_again, desk), ("G",), partial(_acting, desk)),
        panel("Defend…", "defense", "Shift+D"),
        Submenu("Maneuver", lambda: maneuver_items(desk, _declaring(desk)), partial(_declaring, desk)),
        Act("Type a maneuver…", partial(_type_maneuver, desk), ("V",), partial(_declaring, desk)),
        None,
        panel("Explosion…", "blast", "B"),
        Act("Cast a spell…", partial(_cast, desk), ("Z",), shown=partial(desk.has, "cast")),
        Act(
            "Type an affliction…",
            partial(desk.prompted.emit, "afflict ht"),
            enabled=some,
            shown=partial(desk.has, "afflict"),
        ),
        None,
        panel("Action Points…", "points", "Shift+M"),
        Act(
            "Second wind",
            lambda: desk.run("second-wind"),
            ("Shift+S",),
            counting,
            shown=lambda: offered("points", desk.campaign),
        ),
        None,
        Submenu("Scene", partial(scene_items, desk)),
        Submenu("Surprise", partial(_surprise_items, desk)),
    ]
