"""Owed rolls follow a combatant who is renamed."""

import pytest

from tests.support import play

CAST = "add Ada pc; add Orc pc; weapon ada,orc Sword 14 1d cut"


@pytest.mark.parametrize(
    "script",
    [
        "hp orc -5; physician orc by ada tl 9; rest 12h",
        "hp orc -5; option tl 8; aid orc by ada",
        "attack ada orc",
        "attack orc ada =9",
        "weapon orc Gun 14 2d pi range 100/1000 rof 5; attack orc ada gun shots 5 =8",
        "attack ada orc =9; answer orc =16",
        "attack ada orc slam =9; answer orc =16",
        "attack orc ada slam =9; answer ada =16; answer orc =6",
        "attack orc ada grapple =9; answer ada =16; posture ada lying; pin orc",
        "option niches on; niche orc Stealth; skill ada Stealth 12; check ada Stealth",
        "option niches on; niche orc Stealth; skill ada Stealth 12; contest ada Stealth 12",
        "option edition 3; rescue ada orc +9",
    ],
)
def test_the_old_name_is_gone(game, script):
    play(game, CAST, script)
    before = repr(game.campaign.owed)
    assert "Orc" in before
    play(game, "rename orc Grishnak")
    assert repr(game.campaign.owed) == before.replace("Orc", "Grishnak")


def test_later_rolls_join_those_of_the_physician(game):
    play(game, CAST, "hp orc -5; physician orc by ada tl 10; rest 8h; rename orc Grishnak; rest 8h")
    assert [(roll.name, roll.times) for roll in game.campaign.owed] == [("physician for Grishnak", 2)]


@pytest.mark.parametrize("other", ["Orc 2", "Orc’s Wolf", "Orc, the Elder"])
def test_a_longer_name_is_left_alone(game, other):
    play(game, CAST, f'add Wolf; rename wolf "{other}"; attack ada "{other}"; rename orc Grishnak')
    assert game.campaign.owed[0].cause.text == f"at {other}"
