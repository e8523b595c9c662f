"""What can be done to the fight and to the selection, for the menu bar, the tracker and its keys."""

from collections.abc import Callable
from functools import partial

from gmscreen.campaign.records import MOOKS, SIDE_LABELS, Combatant, Ids, Reminder
from gmscreen.campaign.status import badges
from gmscreen.campaign.step import Command
from gmscreen.commands.requests import FromImage
from gmscreen.rules.character import POSTURES
from gmscreen.rules.time import DAY, HOUR, MINUTE, clock_face, spoken
from gmscreen.rules.wording import capital
from gmscreen.ui.actions import Act, Item, Submenu
from gmscreen.ui.combat_menus import maneuver_items, panel_act
from gmscreen.ui.desk import Desk
from gmscreen.ui.widgets.text import shortened
lazy from gmscreen.campaign.steps.appearances import SetPortrait
lazy from gmscreen.campaign.steps.clock import DropReminders, PassTime
lazy from gmscreen.campaign.steps.conditions import ClearCondition, MarkCondition
lazy from gmscreen.campaign.steps.options import SetOption
lazy from gmscreen.campaign.steps.pools import Heal
lazy from gmscreen.campaign.steps.postures import TakePosture
lazy from gmscreen.campaign.steps.roster import ChangeSide, Duplicate, MakeMook, Remove, SitOut
lazy from gmscreen.campaign.steps.sample import SampleFight
lazy from gmscreen.campaign.steps.turns import EndFight, NextTurn, Place, SortOrder, StartFight
lazy from gmscreen.ui.files import choose_file

SPANS = (MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, 8 * HOUR, DAY)


def advance(desk: Desk) -> None:
    desk.do(NextTurn() if desk.campaign.scene.fight else StartFight())


def remove_foes(desk: Desk) -> None:
    desk.do(Remove(desk.campaign.side("foe")))


def fight_items(desk: Desk) -> list[Item]:
    def fighting() -> bool:
        return desk.campaign.scene.fight is not None

    def anyone() -> bool:
        return bool(desk.campaign.combatants)

    def next_title() -> str:
        return "Next turn" if fighting() else "Start the fight"

    return [
        Act("Start, or next turn", partial(advance, desk), ("Space",), anyone, title=next_title),
        Act("End the fight", lambda: desk.do(EndFight()), ("Ctrl+E",), fighting),
        None,
        Act("Add fighters…", partial(desk.summoned.emit, "initiative", "add"), ("A",)),
        Act("Remove all foes", partial(remove_foes, desk), enabled=lambda: desk.campaign.side("foe")),
        Act("Sort by speed", lambda: desk.do(SortOrder()), enabled=anyone),
        Act("Sample fight", lambda: desk.do(SampleFight()), enabled=lambda: not anyone()),
        None,
        *time_items(desk),
    ]


def _pass_time(desk: Desk, seconds: int, resting: Ids) -> None:
    desk.do(PassTime(seconds, resting))


def _drop_reminder(desk: Desk, reminder: Reminder) -> None:
    desk.do(DropReminders(reminder.text, reminder.due))


def _set_weather(desk: Desk, *, hot: bool) -> None:
    desk.do(SetOption("weather", "hot" if hot else "mild"))


def time_items(desk: Desk) -> list[Item]:
    def spans(resting: Callable[[], Ids]) -> list[Item]:
        return [Act(spoken(seconds), partial(_pass_time, desk, seconds, resting())) for seconds in SPANS]

    def everyone() -> Ids:
        return tuple(who.id for who in desk.campaign.combatants)

    def hot() -> bool:
        return desk.campaign.scene.options.weather == "hot"

    def reminders() -> list[Item]:
        return [
            Act(f"{clock_face(each.due)}: {shortened(each.text, 60)}", partial(_drop_reminder, desk, each))
            for each in desk.campaign.scene.reminders[:30]
        ]

    return [
        Submenu("Wait", partial(spans, tuple)),
        Submenu("Everyone rests", partial(spans, everyone), everyone),
        Submenu("The selection rests", partial(spans, lambda: desk.selection), lambda: desk.selection),
        Act("Wait for…", partial(desk.prompted.emit, "wait "), ("W",)),
        Act("Rest for…", partial(desk.prompted.emit, "rest "), ("Shift+W",)),
        None,
        Act("Recovery and First Aid", partial(desk.summoned.emit, "recovery", ""), ("Shift+R",)),
        Act("Feats and hazards", partial(desk.summoned.emit, "feats", ""), ("Shift+E",)),
        Act("Hot weather", lambda: _set_weather(desk, hot=not hot()), checked=hot),
        Act("Set a reminder…", partial(desk.summoned.emit, "recovery", "Remind")),
        Submenu("Drop a reminder", reminders, reminders),
    ]


def _on_selection(desk: Desk, command: Callable[[Ids], Command]) -> Callable[[], object]:
    return lambda: desk.do(command(desk.selection))


def _choices(desk: Desk, field: str, labels: dict[str, str], command: Callable[..., Command]) -> list[Item]:
    who = desk.chosen
    return [
        Act(
            label,
            partial(desk.do, command(desk.selection, value)),
            checked=partial(bool, who and getattr(who, field) == value),
        )
        for value, label in labels.items()
    ]


def posture_items(desk: Desk) -> list[Item]:
    return _choices(desk, "posture", {posture: capital(posture) for posture in POSTURES}, TakePosture)


def side_items(desk: Desk) -> list[Item]:
    return _choices(desk, "side", SIDE_LABELS, ChangeSide)


def _mark_items(desk: Desk) -> list[Item]:
    rules = [rule for rule in desk.campaign.rules.conditions.values() if rule.group]

    def group(name: str) -> list[Item]:
        names = (rule.name for rule in rules if rule.group == name)
        return [Act(capital(each), partial(desk.do, MarkCondition(desk.selection, each))) for each in names]

    groups = (Submenu(name, partial(group, name)) for name in dict.fromkeys(rule.group for rule in rules))
    return [
        *groups,
        None,
        Act("For a time, or your own…", partial(desk.summoned.emit, "details", "conditions")),
    ]


def _clear_items(desk: Desk) -> list[Item]:
    campaign, chosen = desk.campaign, set(desk.selection)
    selected: list[Combatant] = [who for who in campaign.combatants if who.id in chosen]
    names = dict.fromkeys(badge.clears for who in selected for badge in badges(campaign.rules, who, 0))
    return [
        Act(capital(name), partial(desk.do, ClearCondition(desk.selection, name))) for name in names if name
    ]


def _shifted(desk: Desk, step: int) -> Command:
    order: list[int | None] = [who.id for who in desk.campaign.combatants]
    places = [at for at, who in enumerate(order) if who in desk.selection] or [0]
    order += [None, None]
    return Place(desk.selection, order[max(places[0] - 1, 0) if step < 0 else places[-1] + 2])


def _choose_portrait(desk: Desk) -> None:
    if path := choose_file(None, "Choose a portrait", "Images (*.png *.jpg *.jpeg)"):
        desk.do(FromImage(path, partial(SetPortrait, desk.selection)))


def _select_items(desk: Desk) -> list[Item]:
    campaign = desk.campaign
    groups = {
        "Everyone": tuple(who.id for who in campaign.combatants),
        "The PCs": campaign.side("pc"),
        "The foes": campaign.side("foe"),
    }
    groups["The foes who are up"] = tuple(
        who.id for who in campaign.combatants if who.side == "foe" and not campaign.rules.fallen(who)
    )
    return [
        Act(label, partial(desk.select, ids), enabled=partial(bool, ids)) for label, ids in groups.items()
    ]


def selection_items(desk: Desk) -> list[Item]:
    def some() -> Ids:
        return desk.selection

    def sitting_out() -> bool:
        return bool(desk.chosen and desk.chosen.sitting_out)

    def hidden() -> bool:
        return bool(desk.chosen and desk.chosen.hidden)

    def act(text: str, command: Callable[[Ids], Command], *keys: str) -> Act:
        """`command` is a lambda, so that no step is loaded at the start."""
        return Act(text, _on_selection(desk, command), keys, some)

    def prompt(text: str, line: str, *keys: str) -> Act:
        return Act(text, partial(desk.prompted.emit, line), keys, some)

    mooks: dict[str, str] = {mook: capital(text) for mook, text in MOOKS.items()}
    return [
        Act("Enter a blow…", partial(desk.summoned.emit, "initiative", "blow"), ("H",), some),
        prompt("Lose HP…", "hp -", "-"),
        prompt("Regain HP…", "hp +", "+", "="),
        prompt("Lose FP…", "fp -", "F"),
        prompt("Regain FP…", "fp +", "Shift+F"),
        prompt("Lose FP to exertion…", "exert ", "E"),
        act("Heal fully", lambda ids: Heal(ids), "Shift+H"),
        None,
        Submenu("Maneuver", partial(maneuver_items, desk), some),
        Submenu("Posture", partial(posture_items, desk), some),
        Submenu("Mark", partial(_mark_items, desk), some),
        Submenu("Clear", partial(_clear_items, desk), partial(_clear_items, desk)),
        prompt("Type a posture…", "posture ", "P"),
        prompt("Type a condition to mark…", "mark ", "M"),
        prompt("Type a condition to clear…", "clear ", "X"),
        None,
        Submenu("Select", partial(_select_items, desk), lambda: desk.campaign.combatants),
        Act("Details", partial(desk.summoned.emit, "details", ""), ("D",), some),
        Act("Notes", partial(desk.summoned.emit, "details", "notes"), ("N",), some),
        Submenu("Side", partial(side_items, desk), some),
        Submenu("Mook", lambda: _choices(desk, "mook", mooks, MakeMook), some),
        Act(
            "Sit out",
            _on_selection(desk, lambda ids: SitOut(ids, not sitting_out())),
            ("S",),
            some,
            sitting_out,
        ),
        Act(
            "Hide from the players",
            lambda: desk.run("reveal" if hidden() else "hide"),
            ("Shift+I",),
            some,
            hidden,
        ),
        prompt("Alias for the players…", "alias as ", "Shift+U"),
        Act(
            "Drop the alias", lambda: desk.run("alias off"), enabled=lambda: desk.chosen and desk.chosen.alias
        ),
        Act("Portrait…", partial(_choose_portrait, desk), enabled=some),
        Act(
            "Drop the portrait",
            lambda: desk.run("portrait off"),
            enabled=lambda: desk.chosen and desk.chosen.portrait,
        ),
        act("Move up", lambda _: _shifted(desk, -1), "Alt+Up"),
        act("Move down", lambda _: _shifted(desk, 1), "Alt+Down"),
        None,
        act("Duplicate", lambda ids: Duplicate(ids), "Ctrl+D"),
        act("Remove", lambda ids: Remove(ids), "Del"),
    ]


def roll_items(desk: Desk) -> list[Item]:
    panel = partial(panel_act, desk)
    return [
        panel("Answer an owed roll", "owed", "O"),
        None,
        panel("Success roll, contest or dice", "rolls", "K"),
        panel("Reaction", "reaction", "R"),
        panel("Influence", "reaction", "I", "influence"),
        panel("Critical", "critical", "C"),
        panel("Fright Check", "fright", "T"),
        panel("Hit location", "location", "L"),
    ]
