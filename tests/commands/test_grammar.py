from itertools import permutations

import pytest

from gmscreen.commands.language import parse


@pytest.mark.parametrize(
    ("verb", "words"),
    [
        ("hit", ["orc2", "2d+1", "cut", "left-arm", "=7"]),
        ("hit", ["orc2", "9(2)", "crit", "dr 4", "pi+"]),
        ("check", ["ada", "dx", "-2", "=11"]),
        ("check", ["12", "-2", "=11"]),
        ("roll", ["2d", "+1", "=7"]),
        ("fright", ["pcs", "-3", "dark", "=9"]),
        ("crit", ["miss", "orc1", "=9"]),
        ("add", ["Rat", "x6", "ally", "st 4"]),
        ("set", ["orc1", "hp 15", "female"]),
        ("hp", ["orc1", "-3"]),
        ("posture", ["orc1", "kneeling"]),
        ("mark", ["orc1", "stunned", "for 3s"]),
        ("clear", ["orc1", "stunned"]),
        ("trait", ["orc1", '"Hard to Kill" 2']),
        ("answer", ["orc1", "knockdown", "=13"]),
        ("rest", ["10min", "ada"]),
    ],
)
def test_words_come_in_any_order(party, verb, words):
    first, *others = (parse(" ".join((verb, *order)), party.campaign) for order in permutations(words))
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("HIT ORC2 2D+1 CUT LEFT-ARM CRIT DR 3", "hit orc2 2d+1 cut left-arm crit dr 3"),
        ("Check Ada STEALTH", "check ada stealth"),
        ("ADD Rat X3 PC ST 4", "add Rat x3 pc st 4"),
        ("OPTION Dice TABLE", "option dice table"),
        ("WAIT 10MIN", "wait 10min"),
        ("h orc2 9", "hit orc2 9"),
        ("c 12", "check 12"),
        ("n", "next"),
        ("u", "undo"),
        ("? HIT", "help hit"),
        ("check 12 − 2 = 11", "check 12 -2 =11"),
        ("check ada dx-2", "check ada dx -2"),
        ("add Rat ×3", "add Rat x3"),
        ("hp ogre -1,500", "hp ogre -1500"),
        ("hit orc2 9 cut, neck", "hit orc2 9 cut neck"),
    ],
)
def test_spellings(party, line, same):
    assert parse(line, party.campaign) == parse(same, party.campaign)


@pytest.mark.parametrize(
    ("time", "seconds"),
    [
        ("3s", 3),
        ("10min", 600),
        ("10 min", 600),
        ("8h", 28_800),
        ("1.5h", 5400),
        ("1h 30min", 5400),
        ("2days", 172_800),
        ("1,500s", 1500),
        ("100years", 3_153_600_000),
    ],
)
def test_times(run, time, seconds):
    assert run(f"wait {time}")["clock"] == seconds


def test_totals_keep_their_order(party):
    assert parse("hit =3 orc1 =4 2d =5", party.campaign).totals == (3, 4, 5)


@pytest.mark.parametrize("line", ["check 12 =10 =17", "hp ada -1 =17", "show ada =17", "undo =17"])
def test_an_unused_total_is_mentioned(party, line):
    assert "=17" in party.run(line).text


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("check 12 =", "total"),
        ("check 12 =x", "=x"),
        ("check 12 =-3", "=-3"),
        ("check 12 =10.5", "=10.5"),
        ("check 12 11", "11"),
        ("check 12 +1000001", "1,000,000"),
        ("hit orc1 9 dr", "number"),
        ("hit orc1 9 dr cut", "number"),
        ("hit orc1 9 sideways", "sideways"),
        ("hit orc1", "DAMAGE"),
        ("next please", "please"),
    ],
)
def test_refusals(refused, line, word):
    refused(line, word)
