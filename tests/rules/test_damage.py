import pytest

from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import TYPES, Damage, parse_damage
from gmscreen.rules.dice import Dice


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("8", Damage(Dice(0, 8), "cr")),
        ("1d+2 cut", Damage(Dice(1, 2), "cut")),
        ("4d(3) pi-", Damage(Dice(4), "pi-", 3)),
        ("5 (0.2) pi++", Damage(Dice(0, 5), "pi++", 0.2)),
        ("5dx2(10) Burning", Damage(Dice(5, 0, 2), "burn", 10)),
        ("2d(inf) tox", Damage(Dice(2), "tox", None)),
    ],
)
def test_spellings_read_and_write(text, damage):
    assert parse_damage(text) == parse_damage(str(damage)) == damage


@pytest.mark.parametrize(("short", "name"), TYPES.items())
def test_a_type_may_be_spelled_out(short, name):
    assert parse_damage(f"2d {name}").type == parse_damage(f"2d {short}").type == short


@pytest.mark.parametrize("text", ["", "cut", "2d sharp", "2d(0) cut", "2d(1001) cut"])
def test_what_is_not_damage(text):
    with pytest.raises(Refusal):
        parse_damage(text)
