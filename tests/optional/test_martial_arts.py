import pytest

from gmscreen.commands.language import complete
from gmscreen.rules.base import Refusal
from tests.support import conditions, defense_scores, loaded_by, owed, play, show, state

ROUND = "next; next"
STRIKE = "attack knight orc sword =10"
MISS = "attack orc knight axe =15"
DIRK = "weapon orc Dirk 12 1d imp"
KARATE = "weapon orc Axe off; skill orc Karate 14"
WORDS = [
    *(
        f"maneuver knight {word} at orc"
        for word in (
            *("all-out-long", "committed-determined", "committed-strong", "defensive-parry"),
            *("defensive-block", "beat", "ruse", "defensive-feint", "defensive-beat", "defensive-ruse"),
        )
    ),
    *(f"attack knight orc spear {word}" for word in ("telegraphic", "tip-slash", "stop-hit", "jaw", "long")),
    *(f"defend orc parry {word}" for word in ("riposte", "supported", "telegraphic")),
    *(f"hit orc 1 cut {word}" for word in ("ear", "nose", "spine", "arm-joint", "leg-vein", "neck-vein")),
]


@pytest.fixture(autouse=True)
def cast(game):
    play(
        game,
        "option martial-arts on; add Knight speed 6; add Orc block 9",
        "weapon knight Sword 16 2d cut; weapon knight Spear 16 1d+2 imp; weapon orc Axe 14 2d cut; start",
    )


@pytest.mark.parametrize("line", WORDS)
def test_its_words_work_only_while_it_is_on(game, line):
    play(game, line, "undo; option martial-arts off")
    with pytest.raises(Refusal):
        play(game, line)


@pytest.mark.parametrize(
    "line", ["attack knight orc tele", "maneuver knight comm", "d orc rip", "hit orc spi"]
)
def test_its_words_are_offered_only_while_it_is_on(game, line):
    assert complete(line, game.campaign).options
    play(game, "option martial-arts off")
    assert not complete(line, game.campaign).options


def test_nothing_is_imported_while_it_is_off():
    lines = ("add Ada", "add Orc", "attack ada orc punch random =9", "defend orc =12", "help attack")
    loaded = loaded_by(*lines, refused="attack ada orc punch nonsense")
    assert [name for name in loaded if "martial_arts" in name] == []


def test_switching_it_off_leaves_nothing_behind(game):
    play(game, "attack orc knight axe committed =16 -2; defend orc block =6; option martial-arts off")
    assert defense_scores(game) == (8, 10, None)
    with pytest.raises(Refusal):
        play(game, "next; again orc")


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("committed-determined", 18),
        ("committed-determined two-steps", 16),
        ("committed-strong two-steps", 14),
        ("defensive-parry", 16),
        ("all-out-long", 16),
        ("telegraphic", 20),
        ("ear", 9),
        ("nose", 9),
        ("jaw", 10),
        ("spine behind", 8),
        ("arm-joint", 11),
        ("leg-joint", 11),
        ("hand-joint", 9),
        ("foot-joint", 9),
        ("arm-vein", 11),
        ("leg-vein", 11),
        ("neck-vein", 8),
        ("skull", 9),
        ("skull behind", 11),
        ("face behind", 9),
    ],
)
def test_effective_skill(game, words, target):
    assert play(game, f"attack knight orc sword {words} =10")["target"] == target


@pytest.mark.parametrize(
    "words",
    [
        "sword two-steps",
        "sword telegraphic deceptive 1",
        "sword tip-slash",
        "spear tip-slash vitals",
        "sword spine",
        "sword nose behind",
        "sword jaw behind",
        "spear arm-joint",
        "punch arm-vein",
        "sword defensive great-lunge",
        "sword committed mighty-blow",
        "sword committed giant-step",
    ],
)
def test_barred_attacks(game, words):
    with pytest.raises(Refusal):
        play(game, f"attack knight orc {words} =10")


@pytest.mark.parametrize(
    ("damage", "words", "dealt", "injury"),
    [
        ("1d cr", "committed-strong", 7, 7),
        ("3d cr", "committed-strong", 7, 7),
        ("4d cr", "committed-strong", 8, 8),
        ("1d cr", "defensive-parry", 4, 4),
        ("3d cr", "defensive-block", 3, 3),
        ("3d cr", "all-out-long", 3, 3),
        ("3d imp", "all-out-long", 6, 12),
        ("1d imp", "tip-slash", 4, 6),
    ],
)
def test_damage(game, damage, words, dealt, injury):
    play(game, f"weapon knight Tool 14 {damage}; attack knight orc tool {words} =10; skip orc")
    facts = play(game, "answer knight =6")
    assert (facts["damage"], facts["injury"]) == (dealt, injury)


def test_a_telegraphic_attack_gains_no_critical_and_no_evaluate(game):
    play(game, f"maneuver knight evaluate at orc; {ROUND}")
    facts = play(game, "attack knight orc sword telegraphic -2 =5")
    assert (facts["target"], facts["outcome"]) == (18, "success")


@pytest.mark.parametrize(
    ("setup", "words", "expected"),
    [
        (f"{MISS} all-out-long", "", (None, None, None)),
        (f"{MISS} committed-strong", "thrust", (6, 6, 7)),
        (f"{MISS} committed-strong", "axe", (None, None, None)),
        (f"{MISS} committed-strong", "retreat", (None, None, None)),
        (f"{MISS} committed-strong", "feverish", (None, None, None)),
        ("attack orc knight kick committed =12 =9", "", (None, 8, 7)),
        (f"{MISS} defensive-parry", "", (8, 11, 9)),
        (f"{MISS} defensive-block", "", (8, 10, 10)),
        (f"weapon orc Axe 14 2d cut unbalanced; {MISS} defensive-parry", "", (8, 10, 9)),
        (f"{STRIKE} telegraphic", "", (10, 12, 11)),
        (f"maneuver knight feint at orc =8 =12; {ROUND}; {STRIKE} telegraphic", "", (10, 12, 11)),
        ("attack knight orc grapple defensive =9", "", (9, 11, 10)),  # MA100
        ("defend orc block =7", "", (8, 10, 4)),
        ("defend orc block =7; defend orc block =7", "", (8, 10, -1)),
        (f"maneuver orc evaluate at knight; {STRIKE} deceptive 2", "", (7, 9, 8)),
        (f"maneuver orc evaluate at knight; {STRIKE}", "", (8, 10, 9)),
        ("", "supported", (None, 11, None)),
        ("", "cross", (None, None, None)),
        (DIRK, "cross", (None, 12, None)),
        (f"{DIRK}; defend orc cross =7", "", (8, None, 9)),
        ("defend orc supported =7", "", (8, None, 9)),
        ("", "riposte 2", (None, 8, None)),
        ("", "riposte 3", (None, None, None)),
        ("", "riposte 2 flank", (None, 6, None)),
        ("", "leg-parry", (None, None, None)),
        (f"{KARATE}; {STRIKE} leg", "leg-parry", (None, 10, None)),
        (f"{KARATE}; {STRIKE} leg", "leg-parry retreat", (None, None, None)),
        (f"{KARATE}; {STRIKE} arm", "leg-parry", (None, None, None)),
        (f"{KARATE}; defend orc leg-parry =7", "leg-parry", (None, None, None)),
        (f"{KARATE}; defend orc leg-parry =7", "", (8, 10, 9)),  # the hands have yet to parry
        (
            "weapon knight Gun 14 2d pi range 9/99; attack knight orc gun range 2 deceptive 1 =9",
            "",
            (7, None, None),
        ),
    ],
)
def test_defenses(game, setup, words, expected):
    play(game, setup)
    assert defense_scores(game, words) == expected


@pytest.mark.parametrize(
    ("setup", "word", "margin"),
    [
        ("set knight st 13", "beat", 5),
        ("set knight st 13; set orc st 12", "beat", 3),
        ("set orc st 7", "beat", 2),
        ("set knight iq 13", "ruse", 5),
        ("set knight iq 13; set orc per 12", "ruse", 3),
        ("skill orc Tactics 15", "ruse", 1),
    ],
)
def test_beats_and_ruses(game, setup, word, margin):
    play(game, setup, f"maneuver knight {word} at orc =10 =10; {ROUND}; {STRIKE}")
    assert play(game, "defend orc parry =7")["target"] == 10 - margin


@pytest.mark.parametrize("word", ["defensive-feint", "defensive-beat", "defensive-ruse"])
def test_a_defensive_feint_hinders_one_turns_attack(game, word):
    assert play(game, f"maneuver knight {word} at orc =10 =10; next; {MISS}")["target"] == 12
    play(game, "next", STRIKE)
    assert defense_scores(game) == (8, 10, 9)
    assert play(game, "next", MISS)["target"] == 14


@pytest.mark.parametrize(
    ("attack", "roll", "reply", "expected"),
    [
        ("sword", 7, "axe", (8, 9, 8)),
        ("kick +2", 7, "axe", (7, 10, 8)),
        ("sword", 9, "axe", (9, 11, 9)),
        ("sword", 7, "dirk", (9, 11, 9)),
        ("sword", 7, "axe telegraphic", (11, 13, 11)),
    ],
)
def test_a_riposte(game, attack, roll, reply, expected):
    play(game, DIRK, f"set knight block 9; attack knight orc {attack} =10")
    play(game, f"defend orc parry axe riposte 2 ={roll}; next; attack orc knight {reply} =10")
    assert defense_scores(game, who="knight") == expected


def test_a_bare_handed_riposte_is_followed_by_a_punch(game):
    play(game, KARATE, STRIKE, "defend orc parry riposte 2 =7; next; attack orc knight punch =10")
    assert defense_scores(game, who="knight") == (8, 9, None)


@pytest.mark.parametrize(
    ("orcs", "knights", "dodges"),
    [(10, 10, (9, 7)), (8, 12, (8, 8)), (10, 12, (8, 7)), (15, 10, (9, 7)), (10, 17, (8, 8))],
)
def test_whoever_does_worse_in_a_stop_hit_defends_at_minus_1(game, orcs, knights, dodges):
    play(game, "maneuver knight wait; next")
    play(game, f"attack orc knight axe ={orcs}; attack knight orc sword stop-hit ={knights}")
    assert (defense_scores(game, who="knight")[0], defense_scores(game)[0]) == dodges


def test_a_stop_hit_is_parried_at_minus_3_by_the_weapon_that_attacked(game):
    play(game, f"maneuver knight wait; next; {MISS}; {STRIKE} stop-hit")
    assert defense_scores(game) == (7, 7, 8)


@pytest.mark.parametrize(
    ("words", "location"),
    [
        ("left-arm-joint =12", "left arm"),
        ("right-leg-vein =12", "right leg"),
        ("neck-vein =9", "neck"),
        ("left-hand-joint =10", "left hand"),
        ("jaw =11", "torso"),
        ("left-ear =10", "torso"),
    ],
)
def test_a_miss_by_one(game, words, location):
    facts = play(game, f"attack knight orc sword {words}")
    assert (facts["hits"], facts["location"]) == (1, location)


@pytest.mark.parametrize(
    ("blow", "hp", "rolls", "marks"),
    [
        ("3 cr left-arm-joint", 7, [], set()),
        ("4 cr left-arm-joint", 6, ["knockdown 10"], {"crippled left arm"}),
        ("7 cr left-arm-joint", 6, ["knockdown 10"], {"crippled left arm"}),
        ("2 cr left-hand-joint", 8, [], set()),
        ("5 cr left-hand-joint", 7, ["knockdown 10"], {"crippled left hand"}),
        ("3 cut left-arm-vein", 4, ["knockdown 10"], set()),
        ("2 imp left-leg-vein", 7, [], set()),
        ("2 cut neck-vein", 5, [], set()),
        ("2 cr jaw", 8, ["knockdown 9"], set()),
        ("2 cut jaw", 7, ["knockdown 10"], set()),
        ("6 cr jaw", 4, ["knockdown 4"], set()),
        ("2 cr nose", 8, ["knockdown 10"], set()),
        ("3 cr nose", 7, ["knockdown 5"], {"broken nose"}),
        ("4 cut nose", 4, ["knockdown 10"], {"broken nose"}),
        ("3 cut ear", 7, ["knockdown 10"], set()),
        ("6 cut ear", 7, ["knockdown 10"], set()),
        ("6 cr ear", 4, ["knockdown 5"], set()),
        ("3 cr spine", 10, [], set()),
        ("4 cr spine", 9, ["knockdown 10"], set()),
        ("7 cut spine", 4, ["knockdown 5"], set()),
        ("8 imp spine", 0, ["knockdown 5"], {"reeling"}),
        ("11 cut spine", -2, [], {"reeling", "crippled spine", "stunned"}),
        ("2 cr vitals", 8, ["knockdown 10"], set()),
    ],
)
def test_wounds(game, blow, hp, rolls, marks):
    play(game, f"weapon orc Axe off; hit orc {blow}")
    expected = {"hp": hp, "owed": rolls, "conditions": marks}
    assert state(game, expected) == expected


def test_a_blow_that_the_spine_stops_calls_for_no_roll(game):
    play(game, "set orc hp 8; hit orc 3 cr spine")
    assert owed(game) == []


def test_a_crippled_leg_joint_is_a_fall(game):
    play(game, "hit orc 4 cr left-leg-joint")
    assert (show(game)["posture"], conditions(game)) == ("lying", {"crippled left leg"})


@pytest.mark.parametrize(
    ("setup", "blow", "location"),
    [
        ("", "imp =5 =1", "skull"),
        ("", "cut =5 =1", "nose"),
        ("", "cut =5 =2", "face"),
        ("", "cr =10 =1", "vitals"),
        ("", "pi+ =10 =1", "vitals"),
        ("", "tbb =10 =1", "vitals"),
        ("", "burn =10 =1", "torso"),
        ("", "cut =10 =1", "torso"),
        ("", "cut behind =10 =1", "spine"),
        ("", "cut behind =10 =2", "torso"),
        ("", "cut =8 =1", "right arm vein"),
        ("", "cr =13 =1", "left leg joint"),
        ("", "cut =15 =4 =1", "left hand joint"),
        ("", "imp =15 =4 =1", "left hand"),
        ("", "imp =17 =1", "neck vein"),
        ("", "cr =17 =1", "neck"),
        ("", "cr behind =17 =1", "spine"),
        ('trait orc "No Blood"', "cut =8 =1", "right arm"),
        ("trait orc Homogenous", "cr =13 =1", "left leg"),
        ("body orc quadruped", "cr =10 =1", "vitals"),
        ("body orc quadruped", "cut =6 =2", "neck"),
        ("option martial-arts off", "cr =10 =1", "torso"),
    ],
)
def test_sub_rolls(game, setup, blow, location):
    assert play(game, setup, f"hit orc 2 random {blow}")["location"] == location


@pytest.mark.parametrize(
    ("blow", "marks"),
    [
        ("1 cut left-arm-joint", {"bleeding"}),
        ("3 cut left-arm-joint", {"bleeding", "crippled left arm"}),
        ("11 cut spine", {"bleeding", "reeling", "crippled spine", "stunned"}),
    ],
)
def test_joints_and_the_spine_bleed_like_any_other_part(game, blow, marks):
    play(game, f"option bleeding on; hit orc {blow}")
    assert conditions(game) == marks
