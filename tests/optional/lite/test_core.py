"""Statistics, rolls and reactions in the 3rd edition."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules import editions
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character, Sheet
from tests.support import conditions, owed, picked, play, show, state

RULES = editions.plain(3)


@given(st.integers(1, 30), st.integers(1, 30), st.integers(1, 30), st.integers(0, 4))
def test_secondary_figures(strength, dx, ht, enc):
    now = RULES.statistics(Character(sheet=Sheet(st=strength, dx=dx, ht=ht, enc=enc, edition=3)))
    speed = (dx + ht) / 4
    assert (now.max_hp, now.max_fp, now.speed) == (ht, strength, speed)
    assert now.move == now.dodge == max(int(speed) - enc, min(int(speed), 1))


@pytest.mark.parametrize(
    ("load", "enc", "move"),
    [
        (20, 0, 5),
        (21, 1, 4),
        (40, 1, 4),
        (41, 2, 3),
        (60, 2, 3),
        (61, 3, 2),
        (120, 3, 2),
        (121, 4, 1),
        (300, 4, 1),
        (301, 4, 0),
    ],
)
def test_encumbrance(lite, load, enc, move):
    play(lite, f"add Orc load {load}")
    assert state(lite, like := {"enc": enc, "move": move}) == like


@pytest.mark.parametrize(
    ("load", "move"),
    [(70, 12), (71, 10), (210, 10), (211, 8), (350, 8), (525, 6), (526, 4), (700, 4), (701, 1), (1050, 1)],
)
def test_a_horse_has_its_own_encumbrance(lite, load, move):
    play(lite, f"beast saddle-horse; set saddle load {load}")
    assert show(lite, "saddle")["move"] == move


def test_running_helps_move_but_not_dodge(lite):
    play(lite, "add Orc dx 12; skill orc Running 12")
    assert state(lite, like := {"speed": 5.5, "move": 7, "dodge": 5}) == like


@pytest.mark.parametrize(("stats", "dodge"), [("dx 14 speed 9", 7), ("dx 9 speed 16", 8), ("dx 30", 10)])
def test_a_beast_dodges_and_senses(lite, stats, dodge):
    play(lite, f"add Orc quadruped iq 4 {stats}")
    assert state(lite, like := {"dodge": dodge, "per": 14}) == like


@pytest.mark.parametrize(
    ("strength", "thrust", "swing"),
    [
        (4, "0", "0"),
        (5, "1d-5", "1d-5"),
        (6, "1d-4", "1d-4"),
        (8, "1d-3", "1d-2"),
        (9, "1d-2", "1d-1"),
        (10, "1d-2", "1d"),
        (11, "1d-1", "1d+1"),
        (12, "1d-1", "1d+2"),
        (13, "1d", "2d-1"),
        (14, "1d", "2d"),
        (15, "1d+1", "2d+1"),
        (16, "1d+1", "2d+2"),
        (17, "1d+2", "3d-1"),
        (18, "1d+2", "3d"),
        (19, "2d-1", "3d+1"),
        (20, "2d-1", "3d+2"),
        (30, "3d", "5d+2"),
        (40, "4d+1", "7d-1"),
        (50, "5d+2", "8d-1"),
    ],
)
def test_damage_table(lite, strength, thrust, swing):
    assert (
        picked(play(lite, f"st {strength}"), like := {"thrust": thrust, "swing": swing, "basic_lift": None})
        == like
    )


YARDS = (
    1,
    1.5,
    2,
    3,
    4.5,
    7,
    10,
    15,
    20,
    30,
    45,
    70,
    100,
    150,
    200,
    300,
    450,
    700,
    1000,
    1500,
    2000,
    3000,
    4500,
)


@pytest.mark.parametrize(("step", "yards"), list(enumerate(YARDS, -2)))
def test_speed_range_and_size(lite, step, yards):
    assert play(lite, f"range {yards}")["modifier"] == -step
    assert play(lite, f"range {yards + 0.1}")["modifier"] == -step - 1
    assert play(lite, f"size {yards}")["modifier"] == step


@pytest.mark.parametrize(
    ("scores", "moved"), [((18, 15), (14, 11)), ((15, 20), (9, 14)), ((18, 14), (18, 14)), ((4, 5), (4, 5))]
)
def test_regular_contests(scores, moved):
    assert RULES.regular_scores(*scores) == moved


@pytest.mark.parametrize(
    ("iq", "trait", "will"),
    [(16, "Weak Will 3", 11), (12, "Weak Will 1", 11), (12, "Strong Will 3", 15), (16, "Fit", 16)],
)
def test_will(lite, iq, trait, will):
    play(lite, f"add Orc iq {iq}; trait orc {trait}")
    assert show(lite)["will"] == will
    assert play(lite, "check orc will =14")["outcome"] == "failure"


def test_will_has_no_ceiling_against_influence(lite):
    play(lite, "add Orc iq 16")
    assert (
        picked(play(lite, "influence fast-talk 12 vs orc =11 =14"), like := {"winner": 2, "result": "bad"})
        == like
    )


def test_senses(lite):
    play(lite, "add Orc iq 11; trait orc Alertness 2; trait orc Acute Vision 3; trait orc Hard of Hearing")
    assert [play(lite, f"check orc {sense} =10")["target"] for sense in ("vision", "hearing", "smell")] == [
        16,
        9,
        13,
    ]


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("fast-talk 12 =12", "good"),
        ("fast-talk 12 =13", "bad"),
        ("diplomacy 12 =13 =11", "neutral"),
        ("sex-appeal 12 =4", "good"),
    ],
)
def test_unopposed_influence(lite, line, result):
    assert play(lite, f"influence {line}")["result"] == result


@pytest.mark.parametrize(
    ("setup", "skill", "target"),
    [
        ("dx 13", "stealth", 8),
        ("st 15", "climbing", 10),
        ("iq 12", "guns", 8),
        ("iq 9", "guns", 6),
        ("ht 14", "sex-appeal", 11),
    ],
)
def test_a_lacking_skill_is_at_its_default(lite, setup, skill, target):
    play(lite, f"add Orc {setup}")
    assert play(lite, f"check orc {skill} =10")["target"] == target


def test_a_trait_helps_a_default_and_some_skills_have_none(lite):
    play(lite, "add Orc iq 12; trait orc Voice; add Ada; skill ada Karate 12")
    assert play(lite, "check orc diplomacy =10")["target"] == 8
    with pytest.raises(Refusal, match="no default"):
        play(lite, "check orc karate")


@pytest.mark.parametrize(
    ("setup", "total"),
    [
        ("trait ada Hideous", 6),
        ("trait ada Ugly", 8),
        ("trait ada Attractive", 11),
        ("trait ada Very Handsome", 12),
        ("trait ada Charisma 3", 13),
        ("trait ada Voice", 12),
        ("trait ada Minority Group", 8),
        ("status ada 3; status orc 1", 12),
        ("status ada 1; status orc 3", 10),
        ("status ada -2; status orc 5", 6),
        ("status ada -1", 9),
        ("trait ada Wealthy", 11),
        ("reputation ada -3 thief", 7),
        ("reputation ada 3 brave among soldiers", 10),
        ("trait ada Ugly; trait ada Attractive", 11),
    ],
)
def test_reaction_modifiers(lite, setup, total):
    play(lite, f"add Ada pc; add Orc; {setup}")
    assert play(lite, "react orc to ada =10")["total"] == total


@pytest.mark.parametrize(
    ("how", "roll", "total"),
    [("sometimes", 10, 12), ("sometimes", 11, 10), ("occasionally", 7, 12), ("occasionally", 8, 10)],
)
def test_recognition(lite, how, roll, total):
    play(lite, f"add Ada pc; add Orc; reputation ada 2 brave among soldiers {how}")
    assert play(lite, f"react orc to ada as soldiers =10 ={roll}")["total"] == total


@pytest.mark.parametrize(
    ("total", "more", "marked", "owing"),
    [
        (4, "", {"stunned"}, []),
        (7, "", {"stunned"}, []),
        (10, "=3", {"stunned"}, []),
        (13, "", set(), []),
        (17, "=2", {"unconscious"}, []),
        (18, "=2", {"unconscious"}, ["collapse 10"]),
        (21, "=2", {"panicking"}, []),
        (28, "", {"unconscious"}, []),
        (30, "=2", {"catatonic"}, []),
    ],
)
def test_fright_results_land(lite, total, more, marked, owing):
    margin = max(total - 18, 1)
    play(lite, f"add Orc; fright orc -{margin} =10 ={total - margin} {more}")
    assert (conditions(lite), owed(lite)) == (marked, owing)


def test_every_fright_total_has_one_row():
    rows = RULES.table("fright").rows
    assert [total for row in rows for total in range(row.rolls[0], row.rolls[1] + 1)] == list(range(4, 41))
    assert all(row.effects for row in rows)


@pytest.mark.parametrize(
    ("total", "seconds", "roll"), [(6, 1, "stun 14"), (8, 1, "stun 10"), (12, 15, "stun 11")]
)
def test_what_ends_a_fright(lite, total, seconds, roll):
    play(lite, f"add Orc iq 14 ht 11; fright orc -4 =11 ={total - 1}; wait {seconds}s")
    assert owed(lite) == [roll]


def test_fright_traits(lite):
    play(lite, "add Orc iq 8; trait orc Combat Reflexes; trait orc Fearlessness 2")
    assert play(lite, "fright orc =5")["target"] == 12
    assert play(lite, "fright orc combat =5")["target"] == 13


@pytest.mark.parametrize(
    ("setup", "total"),
    [
        ('trait ann "Social Stigma" 2', 8),
        ('trait ann "One Eye"', 9),
        ('trait ann "One Eye"; trait ann Charisma 1', 11),
        ('trait ann "Odious Personal Habit" 2', 8),
        ("trait bea Chummy", 12),
    ],
)
def test_what_the_sheets_say_counts_in_a_reaction(lite, setup, total):
    assert play(lite, "add Ann; add Bea", setup, "react bea to ann =10")["total"] == total
