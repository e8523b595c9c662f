import pytest

from gmscreen.rules.character import POSTURES


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("hit orc1 5", {"damage": 5, "dr": 2, "injury": 3, "location": "torso"}),
        ("hit orc1 5 cut; hit orc2 6", {"injury": 4}),
        ("hit orc1 6 cutting neck", {"injury": 8, "location": "neck"}),
        ("hit orc1 2d+1 imp =4", {"damage": 5, "injury": 6}),
        ("hit orc1 5(2) pi+", {"dr": 1, "injury": 6}),
        ("hit orc1 5 dr 4", {"dr": 4, "injury": 1}),
        ("hit orc1 5 dr 0", {"dr": 0, "injury": 5}),
        ("hit orc1 5 left-arm", {"location": "left arm"}),
        ("hit ogre 2d random =5 =8", {"location": "face", "damage": 8}),
        ("hit ogre 2d crit =3 =4", {"damage": 12}),
        ("hit orc1 9 =13; show orc1", {"posture": "lying", "owed": []}),
        ("option dice app; hit orc1 9; show orc1", {"owed": []}),
        ("option dice app; hit ada 7; show ada", {"owed": [{"kind": "knockdown", "target": 10}]}),
        ("hp orc1 -9; show orc1", {"hp": 3, "shock": 0, "conditions": ["reeling"], "owed": []}),
        ("hp orc1 -5; hp orc1 +2", {"hp": 9}),
        ("hp orc1 -5 +1", {"hp": 8}),
        ("hp orc1 +50", {"hp": 12}),
        ("hp orc1 to -2", {"hp": -2}),
        ("fp orc1 -3", {"fp": 9, "hp": 12}),
        ("hit orc1 30; heal orc1; show orc1", {"hp": 12, "conditions": [], "owed": [], "shock": 0}),
        *((f"posture ada {posture}; show ada", {"posture": posture}) for posture in POSTURES),
        ("mark ada prone; show ada", {"posture": "lying", "conditions": []}),
        ("mark ada STUNNED; show ada", {"conditions": ["stunned"]}),
        ("mark ada Seeing Double; show ada", {"conditions": ["seeing double"]}),
        ('mark ada "cursed for good"; show ada', {"conditions": ["cursed for good"]}),
        ("mark ada drunk for 1h; wait 59min; show ada", {"conditions": ["drunk"]}),
        ("mark ada drunk for 1h; wait 60min; show ada", {"conditions": []}),
        ("mark ada stunned; clear ada stunned; show ada", {"conditions": []}),
        ("hit ada 2; clear ada shock; show ada", {"shock": 0}),
    ],
)
def test_facts(holds, lines, facts):
    holds(lines, facts)


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        ("hit orc1 2d =13", "13"),
        ("hit foes 2d =7 =7 =1", "cannot show 1"),
        ("hit orc1 9 =19", "19"),
        ("hit orc1 9 dr 1000001", "DR"),
        ("hit orc1 999999 +2", "1,000,000"),
        ("hp orc1", "sign"),
        ("hp orc1 3", "-3 or +3"),
        ("hp orc1 -3 to 5", "sign"),
        ("hp orc1 to 13", "at most"),
        ("hp orc1 -1000001", "1,000,000"),
        ("set orc1 fp none; fp orc1 -1", "no FP"),
        ("posture ada", "POSTURE"),
        ("posture ada flying", "flying"),
        ("mark ada", "CONDITION"),
        ("mark ada reeling", "HP"),
        ("mark ada drunk for", "time"),
        ("mark ada drunk for 0s", "second"),
        ("mark ada lying for 3s", "posture"),
        ("mark ada " + "x" * 81, "80"),
        ("clear ada stunned", "stunned"),
    ],
)
def test_refusals(refused, lines, word):
    refused(lines, word)


def test_the_most_conditions(run, refused):
    run("; ".join(f"mark ada hex{number}" for number in range(200)))
    refused("mark ada drunk", "200")
