"""A physician's own rolls (B424)."""

import pytest

from gmscreen.campaign.outlook import outlook
from gmscreen.rules.base import Refusal
from gmscreen.rules.time import DAY
from tests.support import conditions, owed, play, show

HOUR = 3600


@pytest.fixture
def ward(game):
    play(game, "option dice table; add Orc; add Doc pc iq 12; skill doc Physician 14; hp orc -6")
    return game


@pytest.mark.parametrize(
    ("tl", "hours"),
    [(1, 168), (3, 168), (4, 72), (5, 48), (6, 24), (8, 24), (9, 12), (10, 8), (11, 6), (12, 4.8)],
)
def test_the_tech_level_says_how_often(ward, tl, hours):
    play(ward, f"physician orc by doc tl {tl}; rest {int(hours * HOUR) - 1}s")
    assert owed(ward, "doc") == []
    play(ward, "rest 1s")
    assert owed(ward, "doc") == ["physician 14"]


@pytest.mark.parametrize(("roll", "hp"), [(4, 6), (5, 5), (14, 5), (15, 4), (17, 3)])
def test_what_a_roll_restores(ward, roll, hp):
    play(ward, "physician orc by doc tl 9; rest 12h", f"answer doc ={roll}")
    assert show(ward)["hp"] == hp


def test_it_scales_with_hp(ward):
    play(ward, "set orc hp 30; physician orc 12 tl 9; rest 12h; answer orc physician =10")
    assert show(ward)["hp"] == 27


def test_rolls_pile_up_as_one_and_stop_at_full_hp(ward):
    play(ward, "physician orc by doc tl 12; rest 20h; rest 2days")
    assert owed(ward, "doc") == ["physician 14"]
    assert play(ward, "answer doc =4 =4 =4 =4")["rolls"] == 3
    assert (show(ward)["hp"], conditions(ward), owed(ward, "doc")) == (10, set(), [])


@pytest.mark.parametrize(("skill", "target"), [(11, 10), (12, 11)])
def test_natural_healing_is_helped_from_skill_12(ward, skill, target):
    play(ward, f"physician orc {skill} tl 3; rest 1day")
    assert owed(ward) == [f"healing {target}"]


@pytest.mark.parametrize(
    "line", ["clear orc in care", "heal orc; hp orc -6; mark orc in care", "mark doc dead"]
)
def test_the_rolls_end_with_the_care(ward, line):
    play(ward, "physician orc by doc tl 9", line, "rest 12h")
    assert ward.campaign.owed == ()


def test_care_ends_with_a_word_when_the_physician_falls(ward):
    play(ward, "physician orc by doc tl 8; mark doc unconscious")
    assert "no longer in care" in ward.run("rest 1day").text
    assert owed(ward) == ["healing 10"]


def test_a_patient_in_care_does_not_sink(ward):
    play(ward, "hp orc to -12; skip orc every; mark orc unconscious; physician orc; wait 12h; answer orc =14")
    play(ward, "wait 12h")
    assert owed(ward) == ["waking 10"]


@pytest.mark.parametrize("surgery", ["surgery orc 12 timed =9", "surgery orc by doc timed; answer doc =4"])
@pytest.mark.parametrize(("rolls", "lives"), [("=9 =9", True), ("=4", True), ("=9 =11", False)])
def test_the_patient_must_live_through_an_operation(ward, surgery, rolls, lives):
    play(ward, "hp orc to -12; skip orc every; mark orc mortally wounded", surgery)
    assert owed(ward) == ["mortal-wound 10"]
    play(ward, f"answer orc {rolls}")
    assert (owed(ward), "dead" in conditions(ward), "mortally wounded" in conditions(ward)) == (
        [],
        not lives,
        False,
    )


def test_the_outlook_counts_owed_rolls_and_no_passing_penalty(ward):
    assert play(ward, "mark orc weakened for 6h; recovery orc")["seconds"] == 12 * 24 * HOUR
    assert play(ward, "rest 3days; recovery orc")["seconds"] == 9 * 24 * HOUR


def test_only_rest_counts(ward):
    play(ward, "physician orc by doc tl 9; wait 2days")
    assert ward.campaign.owed == ()


def test_the_outlook_counts_them(ward):
    alone = play(ward, "physician orc; recovery orc")["seconds"]
    assert (alone, play(ward, "physician orc by doc tl 8; recovery orc")["seconds"]) == (
        240 * HOUR,
        96 * HOUR,
    )


@pytest.mark.parametrize(
    ("before", "line", "why"),
    [
        ("option tl 0", "physician orc 12", "no physicians at TL0"),
        ("", "physician orc 12", "tech level"),
        ("option edition 3", "physician orc 12", "physician’s own"),
    ],
)
def test_refusals(ward, before, line, why):
    play(ward, before)
    with pytest.raises(Refusal, match=why):
        play(ward, line)


@pytest.mark.parametrize("place", ["first", "last"])
def test_the_turn_order_does_not_decide_whether_care_goes_on(ward, place):
    play(ward, f"place doc {place}; physician orc by doc tl 8; mark doc unconscious for 1min; rest 1day")
    assert (conditions(ward), owed(ward, "doc")) == (set(), [])


@pytest.mark.parametrize("place", ["first", "last"])
@pytest.mark.parametrize("rests", [["rest 3days"], ["rest 6h"] * 12], ids=["whole", "pieces"])
def test_care_ends_when_the_physician_falls_part_way(ward, place, rests):
    play(ward, f"place doc {place}; physician orc by doc tl 9; set doc hp 40; fp doc -16")
    play(ward, "mark doc starving", *(f"{rest} orc" for rest in rests))
    assert conditions(ward) == set()
    assert [(roll.kind, roll.times) for roll in ward.campaign.owed if roll.kind == "physician"] == [
        ("physician", 2)
    ]
    assert owed(ward) == ["healing 11", "healing 10"]


def test_a_roll_that_fell_due_before_the_physician_died_is_still_owed(ward):
    play(ward, "physician orc by doc tl 9; set doc fp 200; rest 719min; mark doc choking; rest 2days orc")
    assert ("dead" in conditions(ward, "doc"), owed(ward, "doc")) == (True, ["physician 14"])


def test_two_physicians_can_tend_each_other(ward):
    play(ward, "hp doc -3; skill orc Physician 12; physician orc by doc tl 9; physician doc by orc tl 9")
    play(ward, "mark orc choking; rest 1day")
    assert "in care" not in conditions(ward, "doc")


@pytest.mark.parametrize("skill", [7, 15])
def test_the_outlook_counts_the_rolls_that_are_owed(game, skill):
    def days():
        return outlook(game.campaign, game.campaign.combatants[0]).seconds // DAY

    play(game, f"option tl 7; option dice table; add Tam pc ht 13 hp 15; hp tam -13; physician tam {skill}")
    before = days()
    play(game, "rest 3days")
    assert days() == before - 3
