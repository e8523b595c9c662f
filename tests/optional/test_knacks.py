import pytest

from gmscreen.optional.knacks.pricing import examples
from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, play, show

NINE_POINTS = {
    "Beast-Charmer",
    "Crypto Kid",
    "Echolocation",
    "Eye for the Arcane",
    "Feign Death",
    "Outside the Box",
    "Somebody Else's Problem",
    "Taste for the Uncanny",
}


@pytest.fixture
def gifted(game):
    play(game, "option knacks on; add Ada pc iq 12 dx 13; add Orc; add Wolf iq 4")
    return game


@pytest.mark.parametrize(
    ("words", "cost"),
    [
        *(
            ("easy", 2),
            ("average", 3),
            ("hard", 5),
            ("very hard", 9),
            ("hard spell", 6),
            ("very hard spell", 10),
        ),
        *(
            ("easy +2", 5),
            ("average +1", 5),
            ("very hard -1", 5),
            ("very hard generous", 10),
            ("one-task", 1),
        ),
        *(("hard +50%", 8), ("very hard -10%", 9), ("very hard -95%", 2), ("hard +3", 17)),
    ],
)
def test_costs(gifted, words, cost):
    assert play(gifted, f"knack-cost {words}") == {"cost": cost}


@pytest.mark.parametrize("words", ["easy -1", "easy spell", "one-task +50%"])
def test_what_cannot_be_built(gifted, words):
    with pytest.raises(Refusal):
        play(gifted, f"knack-cost {words}")


@pytest.mark.parametrize("knack", examples(), ids=lambda each: each.name)
def test_every_example_is_priced_given_and_rolled(gifted, knack):
    assert knack.cost == (9 if knack.name in NINE_POINTS else 5)
    play(gifted, f"knack ada {knack.name}")
    assert show(gifted, "ada")["traits"] == [knack.name]
    facts = play(gifted, f"knack-roll ada {knack.name} at wolf =6 =15")
    assert facts.get("winner") == 1 if knack.resisted else facts["outcome"] == "success"
    assert show(gifted, "ada")["fp"] == 10 - knack.fp


@pytest.mark.parametrize(("roll", "bonus"), [(11, 1), (6, 3), (4, 4)])
def test_charming_a_beast(gifted, roll, bonus):
    assert play(gifted, f"knack ada beast-charmer; knack-roll ada beast-charmer ={roll}")["bonus"] == bonus


def test_a_gaze_is_resisted_at_five_more_in_a_fight(gifted):
    play(gifted, "knack ada Hypnotic Gaze; knack-roll ada Hypnotic Gaze at orc =10 =10 =2")
    assert "unconscious" in conditions(gifted)
    play(gifted, "wait 2h")
    assert "unconscious" not in conditions(gifted)
    assert play(gifted, "start; knack-roll ada Hypnotic Gaze at orc =10 =10")["winner"] == 2


def test_a_grip_cripples_for_seconds(gifted):
    play(gifted, "knack ada Painful Grip; knack-roll ada Painful Grip at orc left leg =8 =12 =20")
    assert "crippled left leg" in conditions(gifted)
    play(gifted, "wait 20s")
    assert "crippled left leg" not in conditions(gifted)


def test_a_campaigns_own_knack(gifted):
    assert play(gifted, 'knack-new "Iron Lungs" hard ht +1 fp 2')["cost"] == 9
    with pytest.raises(Refusal, match="does not have"):
        play(gifted, "knack-roll ada iron lungs")
    play(gifted, "knack ada iron lungs; knack-roll ada iron lungs")
    assert (owed(gifted, "ada"), show(gifted, "ada")["fp"]) == (["knack 11"], 8)
