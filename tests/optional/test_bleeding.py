"""Bleeding (B420)."""

import pytest

from tests.support import conditions, owed, play, show


@pytest.mark.parametrize(
    ("script", "hp", "bleeds"),
    [
        ("answer orc =10", 3, True),
        ("answer orc =18", 1, True),
        ("answer orc =4", 4, False),
        ("answer orc =9 =9", 4, True),
        ("answer orc =9 =9 =9", 4, False),
        ("answer orc =9 =9 =11 =9 =9", 3, True),
        ("skip orc; aid orc 12 tl 0 =9 =1", 5, False),
        ("skip orc; aid orc 12 tl 0 =13", 4, True),
        ("skip orc; option bleeding off", 4, False),
    ],
)
def test_bleeding(game, script, hp, bleeds):
    play(game, "option bleeding on; add Orc; hit orc 4 cut; skip orc; wait 1h")
    assert owed(game) == ["bleeding 9"]
    play(game, script)
    assert (show(game)["hp"], "bleeding" in conditions(game), show(game)["shock"]) == (hp, bleeds, 0)


@pytest.mark.parametrize(
    "script", ["hit orc 4 cr", "hit orc 4 burn", "trait orc No Blood; hit orc 2 cut", "hit orc 2 cut dr 5"]
)
def test_what_does_not_bleed(game, script):
    play(game, "option bleeding on; add Orc", script)
    assert "bleeding" not in conditions(game)
