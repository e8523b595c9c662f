import pytest

from gmscreen.rules.base import Refusal
from tests.support import FOURTH, character, conditions, owed, play, show


@pytest.fixture(autouse=True)
def pair(game):
    play(game, "add Ada hp 20 st 20 dx 12; add Orc hp 20 st 20")


@pytest.mark.parametrize(
    ("weapon", "words", "totals", "injury"),
    [
        ("1d imp", "", "=6", 4),
        ("1d imp", "chinks", "=6", 8),
        ("1d imp follow-up 1d tox", "", "=5 =3", 5),
        ("1d imp follow-up 1d tox", "", "=4", 0),
        ("1d+4 pi range 10/50 follow-up 1d tox", "range 10", "=6 =4", 5),
        ("1d+4 pi range 10/50 rof 2 follow-up 1d tox", "shots 2", "=1 =2 =2 =3", 8),
    ],
)
def test_damage_from_a_weapon(game, weapon, words, totals, injury):
    play(
        game, f"set orc dr 4; weapon ada Dart 20 {weapon}; attack ada orc dart {words} =10; skip orc defense"
    )
    play(game, f"answer ada damage {totals}")
    assert (show(game)["hp"], owed(game, "ada")) == (20 - injury, [])


@pytest.mark.parametrize("damage", ["1d cr", "1d cut", "1d burn"])
def test_only_a_point_finds_a_chink(game, damage):
    play(game, f"weapon ada Club 20 {damage}")
    with pytest.raises(Refusal):
        play(game, "attack ada orc club chinks =10")


def test_a_shell_bursts_on_its_target(game):
    play(game, "weapon ada Mortar 12 2d cr ex [2d] range 500; attack ada orc mortar =10; skip orc defense")
    play(game, "answer ada damage =6")
    assert (show(game)["hp"], owed(game)) == (14, ["fragments 15"])


# B430.
@pytest.mark.parametrize(
    ("hp", "speed", "dice"),
    [
        (5, 5, "1d-3"),
        (13, 2, "1d-2"),
        (10, 5, "1d-2"),
        (17, 3, "1d-1"),
        (11, 9, "1d-1"),
        (20, 5, "1d"),
        (29, 5, "1d"),
        (30, 5, "2d"),
        (50, 5, "3d"),
        (60, 25, "15d"),
    ],
)
def test_slam_dice(hp, speed, dice):
    assert [str(each) for each in FOURTH.slam_dice(character(hp=hp), character(hp=hp), speed)] == [dice] * 2


@pytest.mark.parametrize(("hp", "dice"), [(10, "1d-2"), (200, "2d")])
def test_the_one_slammed_deals_no_more_dice(hp, dice):
    assert str(FOURTH.slam_dice(character(hp=40), character(hp=hp), 5)[1]) == dice


def test_a_slam_escapes_the_move_and_attack_penalty(game):
    assert play(game, "attack ada orc slam move-and-attack =10")["target"] == 12


# Each side rolls 1d (B371).
@pytest.mark.parametrize(
    ("dealt", "taken", "fallen", "rolls"),
    [
        (6, 3, ["orc"], 0),
        (5, 3, [], 1),
        (3, 3, [], 1),
        (3, 5, [], 0),
        (3, 6, ["ada"], 0),
    ],
)
def test_who_falls_in_a_slam(game, dealt, taken, fallen, rolls):
    play(game, f"attack ada orc slam speed 5 =10; skip orc defense; answer ada ={dealt}; answer orc ={taken}")
    assert (show(game)["hp"], show(game, "ada")["hp"]) == (20 - dealt, 20 - taken)
    assert [who for who in ("ada", "orc") if show(game, who)["posture"] == "lying"] == fallen
    assert (len(owed(game)), owed(game, "ada")) == (rolls, [])


def test_armor_does_not_change_who_falls(game):
    play(game, "set orc dr 9; attack ada orc slam speed 5 =10; skip orc; answer ada =6; answer orc =2")
    assert (show(game)["hp"], show(game)["posture"]) == (20, "lying")


def test_a_dodged_slam_hurts_nobody(game):
    play(game, "attack ada orc slam =10; defend orc dodge =8")
    assert (owed(game), owed(game, "ada"), conditions(game), show(game)["hp"]) == ([], [], set(), 20)
