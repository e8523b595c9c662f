import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import parse_damage
from gmscreen.rules.wounds import Blow
from tests.support import FOURTH, character, owed, picked, play, show


@pytest.fixture(autouse=True)
def orc(game):
    play(game, "add Orc hp 200")


# B378.
@pytest.mark.parametrize(
    ("setup", "blow", "yards", "target"),
    [
        ("", "7 cr", 0, None),
        ("", "8 cr", 1, 10),
        ("", "15 cr", 1, 10),
        ("", "16 cr", 2, 9),
        ("", "24 cr dr 30", 3, 8),
        ("", "16 cr half", 1, 10),
        ("", "16 cut dr 15", 0, None),
        ("", "16 cut dr 16", 2, 9),
        ("", "16 imp dr 16", 0, None),
        ("", "16 burn", 0, None),
        ("set orc st 20", "35 cr", 1, 10),
        ("set orc st 3", "3 cr", 3, 8),
        ("set orc st 1", "3 cr", 3, 8),
        ("set orc st 0 hp 22", "40 cr dr 40", 2, 9),
        ("skill orc Acrobatics 14", "16 cr", 2, 13),
        ("skill orc Judo 13; skill orc Acrobatics 8", "8 cr", 1, 13),
        ("skill orc Judo 8", "8 cr", 1, 10),
        ("trait orc Perfect Balance", "16 cr", 2, 13),
        ("mark orc drunk", "8 cr", 1, 8),
        ("mark orc unconscious", "16 cr", 2, None),
    ],
)
def test_knockback(game, setup, blow, yards, target):
    assert play(game, setup, f"hit orc {blow}")["knockback"] == yards
    assert owed(game) == ([] if target is None else [f"knockback {target}"])


@pytest.mark.parametrize(("roll", "posture"), [(9, "standing"), (10, "lying")])
def test_knockback_may_floor(game, roll, posture):
    play(game, f"hit orc 16 cr; answer orc knockback ={roll}")
    assert show(game)["posture"] == posture


# B379.
@pytest.mark.parametrize(
    ("armor", "blow", "injury"),
    [
        ("20", "20 cr", 0),
        ("20 flexible", "4 cr", 0),
        ("20 flexible", "5 cr", 1),
        ("20 flexible", "19 cr", 3),
        ("20 flexible", "20 cr", 4),
        ("20 flexible", "21 cr", 1),
        ("20 flexible", "9 cut", 0),
        ("20 flexible", "10 cut", 1),
        ("20 flexible", "20 imp", 2),
        ("20 flexible", "20 pi-", 2),
        ("20 flexible", "20 pi vitals", 2),
        ("20 flexible", "20 cr neck", 4),
        ("20 flexible", "20 burn", 0),
        ("20 flexible", "10(2) cr", 2),
        ("20 rigid 8", "12 cr", 0),
        ("20 rigid 8", "18 cr", 2),
        ("20 torso flexible", "10 cr", 2),
    ],
)
def test_blunt_trauma(game, armor, blow, injury):
    assert play(game, f"armor orc {armor}; hit orc {blow}")["injury"] == injury
    assert show(game)["hp"] == 200 - injury


# B47, B378-379, B400.
@pytest.mark.parametrize(
    ("armor", "blow", "dr"),
    [
        ("300 hardened 1", "(inf) pi", 3),
        ("300 hardened 1", "(100) pi", 30),
        ("300 hardened 1", "(10) pi", 60),
        ("300 hardened 1", "(5) pi", 100),
        ("300 hardened 1", "(3) pi", 150),
        ("300 hardened 1", "(2) pi", 300),
        ("300 hardened 1", " pi", 300),
        ("300 hardened 1", "(0.5) pi", 600),
        ("300 hardened 2", "(10) pi", 100),
        ("300 hardened 6", "(inf) pi", 300),
        ("9", " imp chinks", 4),
        ("9", "(2) pi chinks", 2),
        ("0", "(0.2) pi", 1),
    ],
)
def test_effective_dr(game, armor, blow, dr):
    assert play(game, f"armor orc {armor}; hit orc 5{blow}")["dr"] == dr


@pytest.mark.parametrize(
    ("trait", "blow", "injury"),
    [
        ('"Vulnerability (Burning)" 3', "5 burn", 15),
        ('"Vulnerability (Burning)" 3', "5 tbb", 15),
        ('"Vulnerability (Burning)" 3', "5 cr", 5),
        ('"Vulnerability (Burning)" 3', "5 burn dr 5", 0),
        ('"Vulnerability (Cutting)" 2', "5 cut", 15),
        ('"Vulnerability (Cutting)" 2', "5 cut neck dr 2", 12),
        ('"Vulnerability (Piercing)" 4', "5 pi-", 10),
        ('"Damage Reduction" 2', "9 cr", 4),
        ('"Damage Reduction" 2', "9 imp dr 4", 5),
        ('"Damage Reduction" 3', "5 cut", 2),
        ('"Damage Reduction" 4', "1 cr", 1),
        ('"Damage Reduction" 4', "1 cr dr 1", 0),
        ("Diffuse", "30 cr", 2),
        ("Diffuse", "30 cr ex", 30),
        ("Diffuse", "30 cr ex at 2", 5),
    ],
)
def test_traits_that_scale_injury(game, trait, blow, injury):
    assert play(game, f"trait orc {trait}; hit orc {blow}")["injury"] == injury


# B381.
@pytest.mark.parametrize(
    ("armor", "blow", "injury"),
    [
        ("3", "4 pi follow-up 1d tox =5", 6),
        ("3", "3 pi follow-up 1d tox =5", 0),
        ("3", "4 pi follow-up 1d burn =5", 6),
        ("3", "3 pi follow-up 1d burn =5", 2),
        ("3", "4 pi vitals follow-up 1d tox =5", 8),
        ("10 flexible", "10 pi follow-up 1d tox =5", 1),
        ("300 hardened 1", "301 pi follow-up 1d tox =5", 6),
    ],
)
def test_follow_ups(game, armor, blow, injury):
    play(game, f"armor orc {armor}; hit orc {blow}")
    assert show(game)["hp"] == 200 - injury


# B414.
@pytest.mark.parametrize(
    ("setup", "blow", "expected"),
    [
        ("", "6d cr ex =30", {"damage": 30, "knockback": 3}),
        ("", "6d cr ex at 0 =30", {"damage": 30}),
        ("", "6d cr ex at 1 =30", {"damage": 10, "knockback": 1}),
        ("", "6d cr ex at 3 =30", {"damage": 3, "knockback": 0}),
        ("", "6d cr ex at 6ft =30", {"damage": 5}),
        ("", "6d cr ex at 11 =30", {"damage": 0}),
        ("", "6d burn ex at 11 =30", {"damage": 0, "injury": 0}),
        ("", "6d+90 cr ex at 12 =30", {"damage": 3}),
        ("", "6d+90 cr ex at 13 =30", {"damage": 0}),
        ("", "6dx4 cr ex at 40 =30", {"damage": 1}),
        ("set orc dr 8", "6d(2) cr ex =30", {"dr": 4}),
        ("set orc dr 8", "6d(2) cr ex at 1 =30", {"dr": 8, "injury": 2}),
        ("set orc dr 8", "6d(inf) cr ex at 1 =30", {"dr": 8}),
        ("armor orc 7 torso", "6d cr ex at 1 =30", {"dr": 4, "location": "torso"}),
        ("set orc dr 8; armor orc 2 hand", "6d cr ex at 1 =30", {"dr": 5}),
        ("set orc dr 8; armor orc 2 torso", "6d cr ex at 1 =30", {"dr": 2}),
    ],
)
def test_explosions(game, setup, blow, expected):
    assert picked(play(game, setup, f"hit orc {blow}"), expected) == expected


@given(st.integers(0, 500), st.integers(1, 40), st.integers(0, 30))
def test_a_blast_is_divided_before_dr(rolled, yards, dr):
    wound = FOURTH.wound(character(dr=dr), Blow(parse_damage("20d cr ex"), rolled, distance=yards))
    assert wound.injury == max(rolled // (3 * yards) - dr, 0)


@pytest.mark.parametrize(
    "line",
    [
        "hit orc 9 cr at 2",
        "hit orc 9 cr ex neck at 2",
        "hit orc 9 cr ex crit at 2",
        "blast 6d cr ex",
        "blast 6d cr ex orc",
        "blast 6d cr ex orc at 1 orc at 2",
        "blast sw cr orc at 1",
    ],
)
def test_refusals(game, line):
    with pytest.raises(Refusal):
        play(game, line)


@pytest.mark.parametrize(
    ("setup", "yards", "target"),
    [
        ("", 2, 15),
        ("", 5, 13),
        ("", 10, 11),
        ("", 11, None),
        ("posture orc kneeling", 5, 11),
        ("set orc sm 2", 5, 15),
        ("scene darkness 5", 5, 13),
    ],
)
def test_fragments_attack_at_15(game, setup, yards, target):
    play(game, setup, f"hit orc 1d cr ex [2d] at {yards} =1")
    assert owed(game) == ([] if target is None else [f"fragments {target}"])


@pytest.mark.parametrize(
    ("yards", "roll", "hits"),
    [(2, 16, 0), (2, 15, 1), (2, 13, 1), (2, 12, 2), (2, 6, 4), (0, 16, 1), (0, 9, 3)],
)
def test_fragment_hits(game, yards, roll, hits):
    assert play(game, f"hit orc 1d cr ex [2d] at {yards} =1; answer orc fragments ={roll}")["hits"] == hits


@pytest.mark.parametrize(
    ("setup", "yards", "kind"), [("", 2, "defense"), ("", 0, "damage"), ("posture orc lying", 2, "damage")]
)
def test_who_may_dive_from_fragments(game, setup, yards, kind):
    play(game, setup, f"hit orc 1d cr ex [2d] at {yards} =1; answer orc fragments =13")
    assert [roll["kind"] for roll in show(game)["owed"]] == [kind]


@pytest.mark.parametrize("words", ["", "dodge", "dodge drop"])
def test_the_only_defense_against_fragments_is_to_drop(game, words):
    facts = play(game, f"hit orc 1d cr ex [2d] at 2 =1; answer orc =13; defend orc {words} =11")
    assert (facts["target"], facts["hits"], show(game)["posture"]) == (11, 0, "lying")


def test_fragments_cut_at_random_without_the_divisor(game):
    play(game, "set orc dr 4; hit orc 1d(2) cr ex [2d] =1; answer orc fragments =12")
    play(game, "answer orc damage =10 =8 =17 =7")
    assert (show(game)["hp"], owed(game)) == (200 - 6 - 6, [])


def test_fragments_find_a_fighter_as_they_stood_before_the_blast(game):
    play(game, "option dice app; add Goblin")
    text = game.run("blast 4d cr ex [2d] goblin at 1 =24 =18").text
    assert show(game, "goblin")["posture"] == "lying"
    assert "fragments" in text.lower()
    assert "− 2 lying" not in text


def test_a_blast_is_rolled_once(game):
    play(game, "add Elf x3 hp 200; blast 6d cr ex orc at 0 elf1,elf2 at 2 elf3 at 13 =24")
    assert [show(game, who)["hp"] for who in ("orc", "elf1", "elf2", "elf3")] == [176, 196, 196, 200]


def test_a_blast_on_30_is_one_step(game):
    before = play(game, "option dice app; add Elf x29; show all")
    after = play(game, "blast 6dx2 cr ex [2d] all at 2 =30; show all")
    assert all(who["hp"] <= who["max_hp"] - 10 for who in after["combatants"])
    assert play(game, "undo; show all") == before
    assert play(game, "redo; show all") == after
