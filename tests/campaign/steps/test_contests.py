import pytest

from gmscreen.rules.base import Refusal
from tests.support import owed, play


@pytest.mark.parametrize(
    ("words", "winner", "margin"),
    [
        ("13 11 =8 =10", 1, 4),
        ("13 11 =14 =11", 2, 1),
        ("9 11 =12 =16", 1, 2),
        ("13 11 =15 =13", 0, 0),
        ("10 18 =3 =10", 2, 1),  # criticals count for nothing
        ("20 5 =17 =5", 2, 1),
        ("10 +3 12 -1 =10 =10", 1, 2),
        ("orc st 10 =10 =10", 1, 4),
    ],
)
def test_quick_contests(game, words, winner, margin):
    facts = play(game, "add Orc st 14", f"contest {words}")
    assert (facts["winner"], facts["margin"]) == (winner, margin)


@pytest.mark.parametrize(
    ("words", "winner"),
    [
        ("12 10 =12 =11", 1),
        ("12 10 =5 =10 =13 =16 =13 =10", 2),
        ("4 6 =11 =12", 2),
        ("17 15 =12 =11", 1),
        ("30 45 =11 =15", 2),
    ],
)
def test_regular_contests(game, words, winner):
    assert play(game, f"contest {words} regular")["winner"] == winner


def test_a_contest_waits_for_each_player_in_turn(game):
    play(game, "add Ada pc st 12; add Bea pc st 11; contest ada st bea st")
    assert (owed(game, "ada"), owed(game, "bea")) == (["contest 12"], [])
    play(game, "answer ada =10")
    assert (owed(game, "ada"), owed(game, "bea")) == ([], ["contest 11"])
    facts = play(game, "answer bea =6")
    assert (facts["winner"], facts["margin"]) == (2, 3)


@pytest.mark.parametrize(
    ("skill", "won", "otherwise"),
    [
        ("diplomacy", "good", "bad"),
        ("fast-talk", "good", "bad"),
        ("savoir-faire", "good", "bad"),
        ("streetwise", "good", "bad"),
        ("intimidation", "good", "very bad"),
        ("sex-appeal", "very good", "bad"),
    ],
)
def test_influence_won_tied_and_lost(game, skill, won, otherwise):
    results = [play(game, f"influence {skill} 12 vs 10 ={roll} =10 =3")["result"] for roll in (11, 12, 13)]
    assert results == [won, otherwise, otherwise]


@pytest.mark.parametrize(
    ("script", "result"),
    [
        ("influence diplomacy 12 vs orc =15 =10 =11", "neutral"),
        ("influence diplomacy 12 vs orc +2 =9 =10 =17", "excellent"),
        ("influence fast-talk 12 vs orc +2 =13 =10", "good"),
        ("hit orc 3; influence fast-talk 12 vs orc =12 =10", "bad"),
        ("trait orc Fearlessness 2; influence intimidation 12 vs orc =10 =10", "very bad"),
        ("trait orc Fearlessness 2; influence fast-talk 12 vs orc =10 =10", "good"),
        ("add Ada pc; skill ada Streetwise 13; influence streetwise ada vs orc; answer ada =12 =10", "good"),
    ],
)
def test_influence_on_a_combatant(game, script, result):
    assert play(game, "add Orc", script)["result"] == result


@pytest.mark.parametrize(("trait", "skill"), [("Indomitable", "diplomacy"), ("Unfazeable", "intimidation")])
def test_those_whom_influence_cannot_move(game, trait, skill):
    play(game, f"add Orc; trait orc {trait}")
    with pytest.raises(Refusal, match=trait):
        play(game, f"influence {skill} 12 vs orc")


@pytest.mark.parametrize(
    ("script", "winner"),
    [
        ("mod +3; maneuver elf feint at dwarf =9 =9", 1),
        ("contest elf st dwarf st =10; mod +3; answer dwarf =12", 2),
    ],
)
def test_a_modifier_sent_ahead_goes_to_a_feint_or_an_answered_contest(game, script, winner):
    assert play(game, "add Elf; add Dwarf pc", script)["winner"] == winner
    assert game.campaign.scene.carried == ()
