import pytest

ORDER = ["Ada", "Bo", "Orc 1", "Orc 2", "Ogre Chief"]


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("order", {"round": 0, "turn": None, "order": ORDER}),
        ("start", {"round": 1, "turn": "Ada", "order": ORDER}),
        ("start; next", {"round": 1, "turn": "Bo", "order": ORDER}),
        ("start; n; n; n; n; n; order", {"round": 2, "turn": "Ada", "clock": 1}),
        ("start; end", {"round": 0, "turn": None, "order": ORDER}),
        ("start; end clear", {"order": ["Ada", "Bo"]}),
        ("start; sit-out bo; next", {"turn": "Orc 1"}),
        ("start; sit-out bo; rejoin bo; next", {"turn": "Bo"}),
        ("place ogre first", {"order": ["Ogre Chief", "Ada", "Bo", "Orc 1", "Orc 2"]}),
        ("place ada,bo last", {"order": ["Orc 1", "Orc 2", "Ogre Chief", "Ada", "Bo"]}),
        ("place ada before orc2", {"order": ["Bo", "Orc 1", "Ada", "Orc 2", "Ogre Chief"]}),
        ("place ada after ogre", {"order": [*ORDER[1:], "Ada"]}),
        ("place ada last; sort", {"order": ORDER}),
        ("fp all -3; wait 20min; show ada", {"fp": 7}),
        ("fp all -3; rest 20min; show ada", {"fp": 9}),
        ("fp all -3; rest 20min bo; show ada", {"fp": 7}),
        ("remove all; sample", {"round": 1}),
    ],
)
def test_facts(holds, lines, facts):
    holds(lines, facts)


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        ("next", "No fight"),
        ("end", "No fight"),
        ("start; start", "already"),
        ("remove all; start", "Nobody"),
        ("place ada", "where"),
        ("place ada first after bo", "where"),
        ("place ada after foes", "one combatant"),
        ("wait", "TIME"),
        ("wait 10", "unit"),
        ("wait 0.5s", "whole seconds"),
        ("wait 101years", "100 years"),
        ("rest 1h zed", "zed"),
        ("sample", "empty"),
    ],
)
def test_refusals(refused, lines, word):
    refused(lines, word)
