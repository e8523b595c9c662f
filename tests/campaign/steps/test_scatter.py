"""Grenades that miss or are dodged (B414)."""

import pytest

from tests.support import owed, picked, play, show


@pytest.fixture
def thrown(game):
    play(game, "option dice table; add Ada pc; add Orc hp 40; weapon ada Grenade 12 6d cr ex range 40 thrown")
    return game


@pytest.mark.parametrize(
    ("yards", "roll", "off"), [(2, 13, 1), (2, 16, 1), (7, 10, 1), (7, 12, 3), (7, 16, 4), (10, 16, 5)]
)
def test_a_miss_strays_by_its_margin_up_to_half_the_range(thrown, yards, roll, off):
    play(thrown, f"attack ada orc range {yards} ={roll}")
    assert owed(thrown, "ada") == ["scatter"]
    assert play(thrown, "answer ada =1")["scatter"] == off
    play(thrown, "answer ada =36")
    assert show(thrown)["hp"] == 40 - 36 // (3 * off)


@pytest.mark.parametrize(
    ("die", "way"),
    list(
        enumerate(
            ("long", "long and right", "short and right", "short", "short and left", "long and left"), 1
        )
    ),
)
def test_the_die_goes_round_clockwise(thrown, die, way):
    play(thrown, "attack ada orc range 10 =11")
    assert play(thrown, f"answer ada ={die}")["direction"] == way


@pytest.mark.parametrize(("roll", "off"), [(8, 1), (5, 3)])
def test_a_dodge_makes_it_stray_by_its_own_margin(thrown, roll, off):
    play(thrown, "attack ada orc range 10 =7", f"defend orc dodge ={roll}")
    assert picked(play(thrown, "answer ada =4"), like := {"scatter": off, "direction": "short"}) == like


def test_a_critical_miss_goes_by_its_table(thrown):
    play(thrown, "attack ada orc range 2 =18")
    assert owed(thrown, "ada") == ["miss-table"]


def test_the_blast_on_everyone_settles_what_was_owed_on_the_target(thrown):
    play(thrown, "attack ada orc range 10 =10; answer ada =4; blast 6d cr ex orc at 2 ada at 8 =24")
    assert (owed(thrown, "ada"), show(thrown)["hp"]) == ([], 36)


def test_an_arrow_that_misses_is_gone(game):
    play(game, "add Ada pc; add Orc; weapon ada Bow 12 1d imp range 100/150; attack ada orc range 10 =12")
    assert owed(game, "ada") == []


def test_an_npcs_grenade_waits_to_be_rolled_once_for_everyone(game):
    play(game, "option dice app; add Ada pc hp 40; add Orc; weapon orc Grenade 12 6d cr ex range 40 thrown")
    play(game, "attack orc ada range 2 =9; skip ada defense")
    assert (owed(game), show(game, "ada")["hp"]) == (["damage"], 40)


def test_a_late_grenade_is_timed(game):
    play(game, "add Ada pc; add Orc; weapon orc Grenade 12 6d cr ex range 40 grenade malf 16")
    play(game, "attack orc ada range 2 =16 =4 =3 =1; wait 2s")
    assert owed(game) == ["damage"]
    assert "the late grenade goes off" in game.run("wait 1s").text
