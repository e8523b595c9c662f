import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, play

ROUND = "next; next; next"
REFLEXES = '"Combat Reflexes"'


@pytest.fixture(autouse=True)
def cast(game):
    play(game, "add Orc speed 7 iq 9; add Ada pc speed 6 iq 9; add Bram ally")


def rolls_by_turn(game, turns):
    seen = []
    play(game, "start")
    for _ in range(turns):
        seen += owed(game) or [None]
        play(game, "answer orc =17" * bool(owed(game)), ROUND)
    return seen


@pytest.mark.parametrize(
    ("script", "rolls"),
    [
        ("surprise orc", ["stun 9", "stun 10", "stun 11"]),
        ("surprise orc total =1", [None, "stun 9", "stun 9"]),
        ("surprise orc total =3", [None, None, None, "stun 9"]),
        (f"trait orc {REFLEXES}; surprise orc partial", ["stun 15", "stun 16"]),
        (f"trait orc {REFLEXES}; surprise orc total =3", ["stun 15", "stun 16"]),
    ],
)
def test_recovery(game, script, rolls):
    play(game, script)
    assert rolls_by_turn(game, len(rolls)) == rolls


@pytest.mark.parametrize("who", ["orc", "ada", "bram"])
@pytest.mark.parametrize("when", ["surprise {} total =2; start", "start; surprise {} total =2"])
def test_total_surprise_costs_as_many_turns_wherever_they_fall(game, who, when):
    play(game, when.format(who))
    lost = 0
    while not owed(game, who) and lost < 6:
        lost += play(game, "order")["turn"].lower() == who
        play(game, "next")
    assert lost == 2


def test_the_turn_of_recovery_is_still_lost(game):
    play(game, "surprise orc; start; answer orc =9")
    assert play(game, "defend orc dodge =5")["target"] == 6
    with pytest.raises(Refusal):
        play(game, "attack orc ada punch")
    play(game, ROUND)
    assert conditions(game) == set()


@pytest.mark.parametrize(
    ("setup", "leaders", "edge"),
    [
        ("", "", 0),
        ("", "ada orc", 0),
        ("", "ada", 2),
        ("", "orc", -2),
        ("set orc iq 5", "", -2),
        ("set ada iq 10", "ada orc", 1),
        ("set orc iq 12", "ada orc", -1),
        (f"trait ada {REFLEXES}", "ada orc", 2),
        (f"trait bram {REFLEXES}", "ada orc", 1),
        (f"trait ada,bram {REFLEXES}", "ada orc", 2),
        (f"trait bram {REFLEXES}; mark bram unconscious", "ada orc", 0),
        ("skill ada Tactics 19", "ada orc", 1),
        ("skill ada Tactics 20", "ada orc", 2),
        ("skill bram Tactics 20", "ada orc", 0),
    ],
)
def test_initiative_modifiers(game, setup, leaders, edge):
    assert play(game, setup, f"initiative {leaders} =3 ={3 + edge}")["surprised"] == "nobody"


@pytest.mark.parametrize(
    ("rolls", "stunned"), [("=4 =3", ["orc"]), ("=3 =4", ["ada", "bram"]), ("=3 =3", [])]
)
def test_the_losing_side_is_stunned(game, rolls, stunned):
    play(game, f"initiative {rolls}")
    assert [who for who in ("orc", "ada", "bram") if conditions(game, who)] == stunned


def test_the_partys_die_is_a_players(game):
    play(game, "option dice app; initiative")
    assert owed(game, "ada") == ["initiative"]


@pytest.mark.parametrize(
    "script",
    ["initiative ada bram", "remove orc; initiative", "mark orc dead; surprise orc", "surprise orc total =7"],
)
def test_refusals(game, script):
    *setup, line = script.split("; ")
    play(game, *setup)
    with pytest.raises(Refusal):
        play(game, line)
