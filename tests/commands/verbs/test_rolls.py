import pytest

KNOCKDOWN = {"kind": "knockdown", "target": 12}
DEATH = {"kind": "death", "target": 12}


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("roll =11", {"total": 11}),
        ("roll 4d6-2 =13", {"total": 11}),
        ("roll 2d +3 -1 =5", {"total": 7}),
        ("roll 5dx10 =20", {"total": 200}),
        ("roll d20 =20", {"total": 20}),
        ("roll 1000d =1000", {"total": 1000}),
        ("check 13 +1 -3 =9", {"target": 11, "roll": 9, "margin": 2, "outcome": "success"}),
        ("check 9 =13", {"margin": -4, "outcome": "failure"}),
        ("check 16 =6", {"outcome": "critical success"}),
        ("check 1000 =18", {"outcome": "critical failure"}),
        ("check ada dx =10", {"name": "Ada", "target": 13}),
        ("check ada stealth-2 -1 =10", {"target": 11}),
        ("check ada vision =10", {"target": 10}),
        ("check ada dodge =10", {"target": 10}),
        ("check ada 15 =10", {"target": 15}),
        ("check ada dx; show ada", {"owed": [{"kind": "check", "target": 13}]}),
        ("check ada dx secret; show ada", {"owed": []}),
        ("check orc1 dx; show orc1", {"owed": []}),
        ("contest 13 11 =8 =12", {"winner": 1, "margin": 6}),
        ("contest 13 -4 11 +1 =10 =10", {"winner": 2, "margin": 3}),
        ("contest 11 11 =7 =7", {"winner": 0, "margin": 0}),
        ("contest ada st ogre st =10 =10", {"winner": 2, "margin": 8}),
        ("contest ada ogre st =10 =10", {"winner": 2, "margin": 8}),
        ("contest 12 12 regular =5 =9 =15 =9", {"winner": 2}),
        ("contest ada st 10; answer ada =3 =18", {"winner": 1}),
        ("react =10", {"total": 10, "result": "neutral"}),
        ("react +4 -1 =14", {"total": 17, "result": "very good"}),
        ("influence intimidation 14 vs orc1 =5 =15", {"winner": 1, "result": "good"}),
        ("fright 12 -1 =11", {"target": 11, "outcome": "success"}),
        ("fright 10 =13 =8", {"outcome": "failure", "total": 11}),
        ("fright ada monster 3 =3", {"target": 8}),
        ("fright pcs -2; show ada", {"owed": [{"kind": "fright", "target": 9}]}),
        *((f"crit {table} =10", {"roll": 10}) for table in ("hit", "head", "miss", "unarmed", "spell")),
        ("location =5", {"location": "face", "penalty": -5}),
        ("location humanoid =15 =6", {"location": "left hand", "penalty": -4}),
        ("hit orc1 9; answer orc1 =14", {"target": 12, "roll": 14, "margin": -2, "outcome": "failure"}),
        ("hit orc1 9; answer orc1; show orc1", {"owed": []}),
        ("hit ada 7; answer ada; show ada", {"owed": []}),
        ("hit orc1 30 burn; answer orc1 death =3; show orc1", {"owed": [KNOCKDOWN]}),
        ("hit orc1 30 burn; answer orc1 every =3 =3; show orc1", {"owed": []}),
        ("hit orc1 30 burn; skip orc1 knockdown; show orc1", {"owed": [DEATH], "posture": "standing"}),
        ("hit orc1 30; skip all every; show orc1", {"owed": []}),
    ],
)
def test_facts(holds, lines, facts):
    holds(lines, facts)


def test_a_group_takes_the_totals_in_order(run):
    results = run("check orc2,ada dx =5 =17")["results"]
    assert [(each["name"], each["roll"]) for each in results] == [("Orc 2", 5), ("Ada", 17)]


def test_owed_lists_what_waits(party, run):
    run("hit orc1 9 burn; fright ada")
    assert [line.partition(",")[0] for line in party.run("owed").text.splitlines()] == [
        "Orc 1: knockdown",
        "Ada: fright",
    ]


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        ("roll 7", "not dice"),
        ("roll 0d", "dice"),
        ("roll 1001d", "1,000"),
        ("roll 1d101", "sides"),
        ("roll 1dx0", "multiplier"),
        ("roll 1d+1000001", "1,000,000"),
        ("roll 3d =2", "3 to 18"),
        ("roll 3d+5 =19", "3 to 18"),
        ("check", "SCORE"),
        ("check dx", "combatant"),
        ("check 5 -3", "below 3"),
        ("check 1001", "1,000"),
        ("check ada juggling", "juggling"),
        ("check bo stealth", "Stealth"),
        ("check ada block", "Block"),
        ("contest 12", "missing"),
        ("contest ada bo", "rolled against"),
        ("contest foes st 12", "one combatant"),
        ("contest 12 12 =10 =19", "19"),
        ("react =0", "cannot show"),
        ("fright", "combatant"),
        ("fright ada 12", "=12"),
        ("fright 1001", "1,000"),
        ("fright ada monster 99", "monster"),
        ("crit", "unarmed"),
        ("crit miss 12", "real dice"),
        ("crit hit orc1", "blow"),
        ("location =15 =7", "1 to 6"),
        ("location octopus", "octopus"),
        ("answer orc1", "owed"),
        ("skip orc1", "owed"),
        ("hit orc1 9; answer orc1 death", "death"),
        ("hit orc1 9; answer orc1 13", "="),
        ("hit orc1 9; answer orc1 =19", "19"),
    ],
)
def test_refusals(refused, lines, word):
    refused(lines, word)
