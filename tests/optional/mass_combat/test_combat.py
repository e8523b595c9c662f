from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.optional.mass_combat.charts import charts
from gmscreen.optional.mass_combat.troops import troops_of
from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, picked, play, show


def states(game, *names):
    return [play(game, "troops")["elements"][name] for name in names]


def test_every_cell_follows_its_diagonal():
    fire, close = charts().fire, charts().close
    for total in range(2, 13):
        for at, odds in enumerate(fire.odds):
            assert fire.result(odds, total) == ["NE", "P", "DE", "DO"][min(max((total + at - 10) // 2, 0), 3)]
        for at, odds in enumerate(close.odds):
            step = total + at
            assert close.result(odds, total) == (
                "AE"
                if step < 9
                else "AR"
                if step < 12
                else "NE"
                if step == 12
                else "DR"
                if step < 16
                else "DE"
            )


@given(st.integers(1, 5000), st.integers(1, 5000))
def test_odds_round_for_the_defender(attack, defense):
    ratios = {odds: Fraction(odds.replace(":", "/")) for odds in charts().fire.odds}
    column = charts().fire.column(Fraction(attack), Fraction(defense))
    assert ratios.get(column, 0) == max(
        (each for each in ratios.values() if each <= Fraction(attack, defense)), default=0
    )


@pytest.mark.parametrize(
    ("line", "odds", "result"),
    [
        *(("fire 40 4 =8", "10:1", "DO"), ("fire 1 10 =12", "1:10", "P"), ("fire 1 11", "under 1:10", "NE")),
        *(("fire 5 0 =2", "20:1", "P"), ("fire 4 4 =7 +1", "1:1", "P"), ("fire 900 1 =2 -1", "20:1", "P")),
        *(("assault 1 900 =12", "1:20", "NE"), ("assault 2.5 1.25 =10", "2:1", "DE")),
    ],
)
def test_strengths_need_no_switch(game, line, odds, result):
    assert picked(play(game, line), like := {"odds": odds, "result": result}) == like


@pytest.mark.parametrize(
    "line", ["at Pikes1..4 =6 =8 =7", "at Pikes1 =6; fire at Pikes2 =8; fire Rifles1 at Pikes3 =7"]
)
def test_the_obliteration_example(battle, line):
    play(battle, f"fire Rifles1 {line}")
    assert states(battle, "Pikes 1", "Pikes 2", "Pikes 3", "Pikes 4") == [*["eliminated"] * 3, "clear"]
    assert "7 at 5:1 is DE" in battle.run("log").text
    with pytest.raises(Refusal, match="has fired already"):
        play(battle, "fire Rifles1 at Pikes4")


def test_the_close_combat_example(war):
    play(
        war,
        (
            "element Knights x2 for Blue ts 5 mounted impetuous tl 2; "
            "element Post for Red ts (100) c3i immobile tl 7"
        ),
    )
    play(war, "deploy Rifles1,Post high-ground; battle pitched initiative Blue day")
    facts = play(war, "assault Pikes,Knights at Rifles1,Post =11")
    assert picked(facts, like := {"attack": 25, "defense": 90, "odds": "1:5", "result": "DR"}) == like
    assert states(war, "Post", "Rifles 1", "Knights 1", "Knights 2") == [
        "eliminated",
        "clear",
        "high-ground",
        "high-ground",
    ]
    with pytest.raises(Refusal, match="room for 2"):
        play(war, "advance Pikes1..3")
    play(war, "advance Pikes1..2")
    assert states(war, "Pikes 2", "Pikes 3") == ["high-ground", "clear"]


@pytest.mark.parametrize(
    ("words", "reach"),
    [
        *(
            ("ts 500 fire mech wt 8 tl 7", 32),
            ("ts (60) art motor wt 2 tl 6", 30),
            ("ts 20 fire wt 0.5 tl 6", 6),
        ),
        *(("ts 2 fire tl 2", 2), ("ts 3 fire mounted tl 5", 4), ("ts (3) art immobile wt 4 tl 3", 8)),
        *(
            ("ts 9 air fa wt 8 tl 7", 80),
            ("ts 9 anti-armor fire motor wt 2 tl 8", 10),
            ("ts 9 anti-air tl 6", 6),
        ),
        ("ts (120) base 60 art tl 6", 30),
    ],
)
def test_range(war, words, reach):
    play(war, f"element X for Red {words}")
    assert troops_of(war.campaign).group("X")[0].reach == reach


@pytest.mark.parametrize(
    ("shooter", "target", "setup", "attack", "defense"),
    [
        ("fire", "", "day", 40, 10),
        ("fire", "", "night", 20, 10),
        ("fire night", "", "night", 40, 10),
        ("fire nocturnal", "", "day", 20, 10),
        ("fire nocturnal", "", "night", 40, 10),
        ("fire", "", "day; deploy T woods earthworks", 20, 20),
        ("fire", "", "night; deploy T built-up", 10, 20),
        ("fire", "mounted", "day; deploy T clear earthworks", 40, 10),
        ("fire", "mech", "day; deploy T built-up", 20, 10),
        ("fire", "ts (10)", "day", 40, 5),
        ("anti-armor", "", "day", 4, 10),
        ("anti-armor", "armor", "day", 40, 10),
        ("anti-armor air", "", "day", 20, 10),
        ("anti-armor artillery", "", "day", 40, 10),
        ("anti-air", "fa ts (10)", "day; phase turn; sortie T; phase turn", 40, 10),
        (
            "fire",
            "",
            "day; add Ada pc; skill ada Tactics 14; skill ada Leadership 16; attach ada to S",
            60,
            10,
        ),
        ("fire", "", "day; add Ada pc; attach ada to S along", 40, 10),
        ("fire hero", "", "day; add Ada pc; attach ada to S", 40, 10),
    ],
)
def test_fire_modifiers(war, shooter, target, setup, attack, defense):
    play(
        war,
        (
            f"element S for Red ts 40 tl 7 {shooter}; "
            f"element T for Blue tl 7 {target} {'' if 'ts' in target else 'ts 10'}"
        ),
    )
    facts = play(war, f"battle pitched initiative Red {setup}; fire S at T =2")
    assert (facts["attack"], facts["defense"]) == (attack, defense)


@pytest.mark.parametrize(
    ("attacker", "ground", "words", "attack", "defense"),
    [
        *(("foot", "woods", "", 40, 20), ("foot", "built-up", "", 40, 30), ("mech", "built-up", "", 20, 30)),
        *(("mounted", "swamp", "stream", 10, 10), ("foot", "high-ground", "stream", 20, 10)),
        *(("motor", "high-ground", "stream", 40, 10), ("foot", "woods earthworks", "wading S", 20, 40)),
        ("foot", "high-ground; deploy S high-ground", "", 40, 10),
    ],
)
def test_close_combat_modifiers(battle, attacker, ground, words, attack, defense):
    play(battle, f"element S for Red ts 40 tl 7 {attacker}; element T for Blue ts 10 tl 7; deploy T {ground}")
    facts = play(battle, f"assault S at T {words} =7")
    assert (facts["attack"], facts["defense"]) == (attack, defense)


@pytest.mark.parametrize(
    ("own", "other", "words", "after"),
    [
        ("", "", "=2", ["eliminated", "woods"]),
        ("", "", "=5", ["clear", "woods"]),
        ("fanatic", "", "=5", ["eliminated", "woods"]),
        ("", "", "=7", ["swamp", "woods"]),
        ("", "fanatic", "=8", ["swamp", "woods"]),
        ("", "", "cornered T =8", ["swamp", "eliminated"]),
        ("fanatic", "", "=12", ["woods", "eliminated"]),
    ],
)
def test_close_combat_results(battle, own, other, words, after):
    play(
        battle,
        (
            f"element S for Red ts 20 tl 7 {own}; "
            f"element T for Blue ts 10 tl 7 {other}; deploy S swamp; deploy T woods"
        ),
    )
    play(battle, f"assault S at T {words}")
    assert states(battle, "S", "T") == after


def test_a_second_pin_eliminates_and_pins_lift_away_from_the_enemy(battle):
    play(
        battle,
        (
            "fire Rifles1 at Pikes1 =2; fire Rifles2 at Pikes1 =2; "
            "fire Rifles3 at Pikes2 =2; fire Rifles4 at Pikes3 =2"
        ),
    )
    play(battle, "march Rifles1 clear beside Pikes3; phase turn")
    with pytest.raises(Refusal, match="is pinned"):
        play(battle, "assault Pikes3 at Rifles1")
    play(battle, "phase turn")
    assert states(battle, "Pikes 1", "Pikes 2", "Pikes 3") == ["eliminated", "clear", "pinned"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fire Rifles1 at Pikes1 range 9", "reaches 8"),
        ("fire Rifles1 at Pikes1 range 1", "2 hexes or more"),
        ("fire Rifles1,Gun at Pikes1", "four identical"),
        ("fire Gun at Pikes1 range 2", "nearer than 3"),
        ("fire Gun at Pikes1 range 11", "spots to 10"),
        ("fire Gun at Pikes1 range 20 spotter Rifles1 seen 11", "Rifles 1 spots to 10"),
        ("deploy Gun off-map 16", "from 0 to 15"),
        ("deploy Gun off-map 15; fire Gun at Pikes1", "is off the map"),
        ("deploy Gun off-map 15; fire Gun at Pikes1 range 16 spotter Rifles1", "reaches 30"),
        (
            "element Gun2 for Blue ts (60) art tl 6; deploy Gun2 off-map 2; fire Gun at Gun2",
            "after they have fired",
        ),
        (
            "element Jet for Blue ts 9 fa tl 7; phase turn; sortie Jet; phase turn; fire Rifles1 at Jet",
            "anti-air",
        ),
        ("element Flak for Red ts 9 anti-air tl 7; fire Flak at Pikes1", "only at aircraft"),
        ("assault Gun at Pikes1", "support elements"),
        ("assault Rifles1 at Pikes1..5", "four elements at most"),
        ("assault Pikes1 at Rifles1", "It is Red’s turn"),
        ("fire Rifles1 at Rifles2", "its own"),
        ("march Rifles1 clear; fire Rifles2 at Pikes1", "fire phase is over"),
        ("deploy Pikes1 swamp earthworks", "cannot be dug"),
        ("fire Rifles1 at Pikes1 cp", "no commander"),
    ],
)
def test_the_umpire_refuses(battle, line, message):
    *setup, last = line.split("; ")
    play(battle, "element Gun for Red ts (60) art motor wt 2 tl 6", *setup)
    before = battle.campaign
    with pytest.raises(Refusal, match=message):
        play(battle, last)
    assert battle.campaign == before


@pytest.mark.parametrize(
    ("attack", "faces", "hp"),
    [
        ("fire Rifles1 at Pikes1 =4", 9, 7),
        ("assault Rifles1 at Pikes1 =9", 9, 5),
        ("fire Rifles1 at Pikes1 =4", 6, 10),
    ],
)
def test_a_pc_shares_an_elements_fate(battle, attack, faces, hp):
    play(battle, f"add Ada pc; attach ada to Pikes1 along; {attack}")
    assert owed(battle, "ada") == ["injury"]
    play(battle, f"answer ada ={faces}")
    assert show(battle, "ada")["hp"] == hp


def test_a_hero_is_left_below_zero(battle):
    play(
        battle,
        (
            "add Ada pc hp 14; element Band for Blue ts 4 hero tl 2; "
            "attach ada to Band; fire Rifles1 at Band =4 =7"
        ),
    )
    assert show(battle, "ada")["hp"] == -7
    assert "unconscious" in conditions(battle, "ada")
