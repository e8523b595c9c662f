import pytest

from gmscreen.rules.base import Refusal
from tests.support import play


@pytest.fixture
def crew(game):
    play(game, "option niches on; add Hank; add Dee; skill all Smuggling 16; niche hank Smuggling")
    return game


@pytest.mark.parametrize(
    ("who", "roll", "margin"), [("hank", 8, 8), ("dee", 8, 3), ("dee", 13, 0), ("dee", 17, -1)]
)
def test_a_rivals_success_is_by_five_less(crew, who, roll, margin):
    assert play(crew, f"check {who} smuggling ={roll}")["margin"] == margin


def test_the_holder_wins_head_to_head(crew):
    facts = play(crew, "contest dee smuggling vs hank smuggling =8 =10")
    assert (facts["winner"], facts["margin"]) == (2, 3)


@pytest.mark.parametrize(("levels", "margin"), [(2, 5), (5, 8), (9, 8)])
def test_former_levels_ease_it_and_never_trump(crew, levels, margin):
    assert play(crew, f"niche dee Smuggling {levels} former; check dee smuggling =8")["margin"] == margin
    assert play(crew, "check hank smuggling =8")["margin"] == 8


@pytest.mark.parametrize("how", ["niche hank Smuggling former", "mark hank dead", "remove hank"])
def test_one_holder_until_it_is_given_up(crew, how):
    with pytest.raises(Refusal, match="Hank holds Smuggling"):
        play(crew, "niche dee smuggling")
    assert play(crew, how, "check dee smuggling =8")["margin"] == 8
    assert play(crew, "niche dee smuggling; niches")["niches"][0][1] == "Dee 1"


def test_a_broad_niche_tells_only_when_the_gm_says(crew):
    play(crew, "niche hank DX")
    assert play(crew, "check dee dx =5")["margin"] == 5
    assert play(crew, "upstage dee dx in DX =5")["margin"] == 0


def test_moments_and_seasons(crew):
    assert play(crew, "niche hank Smuggling; niche Smuggling moment; niches")["niches"] == [
        ["Smuggling", "Hank 2", "had", ""]
    ]
    assert play(crew, "niches anew; niches")["niches"][0][2] == "due"
    assert play(crew, "undo; niches")["niches"][0][2] == "had"
