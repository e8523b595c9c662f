import pytest


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("add Rat", {"names": ["Rat"]}),
        ("add Giant Rat x2", {"names": ["Giant Rat 1", "Giant Rat 2"]}),
        ("add Orc x2", {"names": ["Orc 3", "Orc 4"]}),
        ("add Ada", {"names": ["Ada 2"]}),
        ('add "Will" pc', {"names": ["Will"]}),
        ("add Rat, the Bold", {"names": ["Rat, the Bold"]}),
        ("add " + "x" * 80, {"names": ["x" * 80]}),
        ("add Rat ally; show rat", {"side": "ally"}),
        *(
            (f"add Rat {stat} 7; show rat", {stat: 7})
            for stat in ("st", "dx", "iq", "ht", "will", "per", "speed", "move", "dodge", "parry", "block")
        ),
        ("add Rat hp 7 fp 6 dr 5 sm -4; show rat", {"max_hp": 7, "max_fp": 6, "dr": 5, "sm": -4}),
        ("add Rat enc 2; show rat", {"move": 3, "dodge": 6}),
        ("add Rat db 2; show rat", {"dodge": 8}),
        ("add Rat db 2; check rat dodge =10", {"target": 10}),
        ("add Rat fp none; show rat", {"fp": None, "max_fp": None}),
        ("add Rat dr 3; hit rat 1 imp eye", {"dr": 0}),
        ("add Rat mook; hit rat 1; show rat", {"conditions": ["down"]}),
        ("mook orc1 zero; hp orc1 -12; show orc1", {"owed": [], "hp": 0}),
        ("hp orc1 -3; duplicate orc1; show orc3", {"hp": 12, "dr": 2}),
        ("duplicate orc1 x2", {"names": ["Orc 3", "Orc 4"]}),
        ("hp orc1 -3; set orc1 hp 20; show orc1", {"hp": 17, "max_hp": 20}),
        ("set orc1 hp auto; show orc1", {"max_hp": 10}),
        ("remove foes; order", {"order": ["Ada", "Bo"]}),
        ("rename orc2 Grishnak the Bold; show grish", {"name": "Grishnak the Bold"}),
        ("side ogre pc; show ogre", {"side": "pc"}),
        ("armor ada 6 face neck; hit ada 1 neck", {"dr": 6}),
        ("armor ada 6 cut; hit ada 1", {"dr": 0}),
        ("armor ada 6 cut; show ada", {"dr": 6}),
        ("armor orc1 6 neck; armor orc1 auto neck; hit orc1 1 neck", {"dr": 2}),
        ('trait bo "hard to kill" 2; show bo', {"traits": ["Hard to Kill 2"]}),
        ("trait bo Hard to Kill 2; show bo", {"traits": ["Hard to Kill 2"]}),
        ('trait bo "Vulnerability (Cutting)" 2; hit bo 2 cut', {"injury": 6}),
        ("trait bo Unliving; trait bo unliving off; show bo", {"traits": []}),
        ("skill bo Guns (Pistol) 12; show bo", {"skills": {"Guns (Pistol)": 12}}),
        ("skill ada stealth off; show ada", {"skills": {}}),
        ('note bo Owes 1,500 = "a lot"; note bo <b>; show bo', {"notes": 'Owes 1,500 = "a lot"\n<b>'}),
    ],
)
def test_facts(holds, lines, facts):
    holds(lines, facts)


def test_show_gives_a_plain_foe(holds):
    tens = dict.fromkeys(("st", "dx", "iq", "ht", "will", "per", "hp", "max_hp", "fp", "max_fp"), 10)
    lacking = dict.fromkeys(("ap", "parry", "block")) | {"conditions": [], "owed": [], "attacks": []}
    others = {"side": "foe", "speed": 5, "move": 5, "dodge": 8, "sm": 0, "dr": 0, "shock": 0}
    holds("add Rat; show rat", tens | lacking | others | {"name": "Rat", "posture": "standing"})


def test_show_lists_several(run):
    assert [who["name"] for who in run("show ada,bo")["combatants"]] == ["Ada", "Bo"]


def test_the_most_copies_and_combatants(party, run, refused):
    assert run("add Rat x999")["names"][-1] == "Rat 999"
    run("add Bat x999; add Cat x997")
    assert len(party.campaign.combatants) == 3000
    refused("add Straw", "3,000")


def test_a_copy_of_the_longest_name_can_be_copied(run):
    run(f"add {'z' * 78} x2")
    assert len(run(f"duplicate {'z' * 78}2")["names"]) == 1


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        ("add", "NAME"),
        ('add ""', "name"),
        ("add " + "x" * 81, "80"),
        ("add Rat x0", "copies"),
        ("add Rat x1000", "999"),
        ("add Rat str 12", "str"),
        ("add Rat st12 dx11", "st12"),
        ("add Rat st", "number"),
        ("add Rat st 10.5", "whole"),
        ("add Rat st none", "ST"),
        ("add Rat speed 5,25", "speed"),
        ("add Rat hp 0", "HP"),
        ("add Rat dx 101", "DX"),
        ("add Rat dr -1", "DR"),
        ("add Rat enc 5", "Encumbrance"),
        ("add Rat pc foe", "foe"),
        ("set orc1", "what to set"),
        ("set orc1 luck 3", "luck"),
        ("rename bo ADA", "already"),
        ("rename bo", "NAME"),
        ("side bo", "ally"),
        ("armor bo 1000001 neck", "DR"),
        ("trait bo", "NAME"),
        ("trait bo Luck 1001", "1,000"),
        ("trait bo Luck off", "Luck"),
        ("skill bo Climbing", "LEVEL"),
        ("skill bo Climbing 101", "100"),
        ("note bo", "TEXT"),
    ],
)
def test_refusals(refused, lines, word):
    refused(lines, word)


def test_the_longest_notes(run, refused):
    line = "note bo " + "x" * 9990
    run("; ".join([line] * 10))
    refused(line, "100,000")
