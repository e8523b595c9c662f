import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.optional.wealth.prices import TECH_LEVELS, Price, levels, threshold
from gmscreen.rules.base import Refusal
from tests.support import owed, picked, play, show


@pytest.fixture
def shop(game):
    play(game, "option abstract-wealth on; option tl 9; add Ada pc; add Bo pc")
    return game


def means(game, who="ada"):
    return show(game, who)["wealth"], show(game, who)["wealth_penalty"]


@pytest.mark.parametrize(
    ("line", "like"),
    [
        ("10 $50 tl 9", {"class": "trivial", "target": None}),
        ("10 $50.01 tl 9", {"class": "cheap"}),
        ("10 $250 tl 9", {"class": "cheap"}),
        ("10 $251 tl 9", {"class": "normal"}),
        ("10 $500 tl 9", {"class": "normal", "target": 10}),
        ("7 $20 tl 8", {"class": "cheap", "threshold": 40}),
        *(
            (f"10 ${price} tl 10", {"target": target})
            for price, target in ((701, 9), (1399, 9), (1400, 8), (2799, 8), (2800, 7))
        ),
        ("12 $9k tl 10", {"threshold": 4500, "target": 10}),
        ("5 $0.05 tl 2", {"threshold": 0.1}),
        ("24 $1 tl 12", {"threshold": 3 * 10**14}),
    ],
)
def test_prices_need_no_switch(game, line, like):
    assert picked(play(game, f"buy {line}"), like) == like


def test_thresholds_rise_with_wealth_and_tech():
    grid = [[threshold(wealth, tl) for tl in TECH_LEVELS] for wealth in levels()]
    assert all(list(line) == sorted(set(line)) for line in (*grid, *zip(*grid, strict=True)))


@given(st.integers(1, 10**12), st.integers(10, 10**9))
def test_each_doubling_is_another_minus_one(cents, limit):
    penalty = Price(cents, limit).penalty
    assert limit * 2 ** (penalty - 1) <= cents < limit * 2**penalty if penalty else cents <= limit


@pytest.mark.parametrize(
    ("price", "roll", "after", "days"),
    [
        *((100, 3, (10, 0), 0), (100, 9, (10, -1), 7), (100, 12, (10, 0), 0), (100, 18, (10, -1), 7)),
        *((300, 3, (10, 0), 0), (300, 9, (10, -1), 30), (300, 12, (10, 0), 0), (300, 18, (10, -1), 30)),
        *((1000, 3, (10, -1), 60), (1000, 7, (9, 0), 60), (1000, 12, (10, 0), 0), (1000, 18, (10, -1), 60)),
        (2000, 12, (10, -1), 30),
    ],
)
def test_what_a_purchase_leaves_and_for_how_long(shop, price, roll, after, days):
    play(shop, f"buy ada ${price} ={roll}", f"wait {days * 86400 - 1}s" * bool(days))
    assert means(shop) == after
    play(shop, "wait 1s")
    assert means(shop) == (10, 0)


def test_penalties_add_up_and_a_lowered_score_lowers_the_threshold(shop):
    play(shop, *["buy ada $300 =5"] * 3, "buy ada $300")
    assert owed(shop, "ada") == ["purchase 7"]
    assert play(shop, "buy bo $600 =6; buy bo $200 =9")["threshold"] == 250


@pytest.mark.parametrize(("price", "days"), [(100, 1), (300, 7), (600, 30)])
def test_a_failure_must_wait(shop, price, days):
    play(shop, f"buy ada ${price} for a lamp =13; wait {days * 24 - 1}h")
    with pytest.raises(Refusal, match="again in 1 day"):
        play(shop, f"buy ada ${price} for A Lamp")
    assert play(shop, f"wait 1h; buy ada ${price} for a lamp =8")["outcome"] == "success"


def test_living_below_ones_means(shop):
    play(shop, "wealth ada 11 living 8; wait 45days; wait 15days")
    assert picked(show(shop, "ada"), like := {"wealth": 8, "saved": 6}) == like
    assert play(shop, "wealth ada living 11; buy ada $900 saved 4 =9")["target"] == 15
    with pytest.raises(Refusal, match="has saved 2"):
        play(shop, "buy ada $900 saved 3")


def test_a_pooled_share_is_never_trivial(shop):
    results = play(shop, "buy pcs $60 =9 =9")["results"]
    assert [each["class"] for each in results] == ["cheap", "cheap"]
    assert [each["class"] for each in play(shop, "buy ada,bo $600 $300 =9 =9")["results"]] == [
        "expensive",
        "normal",
    ]


def test_a_quirk_counts_for_its_kind(shop):
    play(shop, "wealth ada -1 for cars")
    assert [play(shop, f"buy ada $300 for {item} =3")["target"] for item in ("a used car", "a cardigan")] == [
        9,
        10,
    ]


def test_with_the_option_off_nothing_is_kept(game):
    play(game, "add Ada; buy ada $300 tl 9 =9")
    assert game.campaign.find(1).kept == ()


def test_an_owed_purchase_that_has_become_trivial_is_bought(shop):
    play(shop, "buy ada $300; wealth ada 15")
    assert "no roll" in shop.run("answer ada =18").text
    assert (owed(shop, "ada"), means(shop)) == ([], (15, 0))
