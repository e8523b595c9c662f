import pytest

from gmscreen.commands.words import LONGEST_LINE, quoted, split
from gmscreen.rules.base import Refusal


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        ("", []),
        (" hit\torc\u00a09 ", ["hit", "orc", "9"]),
        ('hit "Orc 2" 9', ["hit", "Orc 2", "9"]),
        ("hit “Orc 2” 9", ["hit", "Orc 2", "9"]),
        ('show "Orc 2', ["show", "Orc 2"]),
        ("2d=7=8", ["2d", "=7", "=8"]),
        ("12 - 2 = 11", ["12", "-2", "=11"]),
        ("a,b c", ["a,b", "c"]),
        ("1,500 pi++", ["1,500", "pi++"]),
    ],
)
def test_split(line, texts):
    assert [word.text for word in split(line)] == texts


@pytest.mark.parametrize(
    ("line", "key"), [("NECK", "neck"), ("−2", "-2"), ("3D–1", "3d-1"), ("6d×2", "6dx2"), ('"neck"', "")]
)
def test_key(line, key):
    assert split(line)[0].key == key


def test_a_list_knows_which_items_were_quoted():
    assert split('ada,"Orc, the 2nd"')[0].items == (("ada", False), ("Orc, the 2nd", True))


def test_the_longest_line_is_read():
    assert len(split("x" * LONGEST_LINE)) == 1


@pytest.mark.parametrize(
    ("line", "word"),
    [("x" * (LONGEST_LINE + 1), "10,000"), ("a\0", "control"), ("\x1b[1m", "control"), ("\udcff", "UTF-8")],
    ids=["long", "nul", "escape", "surrogate"],
)
def test_unreadable(line, word):
    with pytest.raises(Refusal, match=word):
        split(line)


@pytest.mark.parametrize("name", ["Ada", "Orc 2", "Rat, the Bold", "A=B", "Zoë <b>&", "O'Neil"])
def test_a_quoted_name_is_one_word(name):
    assert [word.items[0][0] for word in split(quoted(name))] == [name]
