import pytest

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.steps.blows import Hit
from gmscreen.commands.blows import LOCATION_KEYS, TYPE_KEYS, read_blow, reaimed
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import TYPES, Damage
from gmscreen.rules.dice import Dice

BASIS = Hit((1,), Damage(Dice(0), "tox"), "groin")


def blow(text, basis=BASIS):
    return read_blow(text, basis, Campaign()).action


@pytest.mark.parametrize(
    ("text", "damage", "location"),
    [
        ("9", "9 tox", "groin"),
        ("9c", "9 cut", "groin"),
        ("9n", "9 tox", "neck"),
        ("9CN", "9 cut", "neck"),
        ("9 c n", "9 cut", "neck"),
        ("n c 9", "9 cut", "neck"),
        ("9 cut neck", "9 cut", "neck"),
        ("9cut", "9 cut", "groin"),
        ("9cr", "9 cr", "groin"),
        ("9cor", "9 cor", "groin"),
        ("9fat", "9 fat", "groin"),
        ("9neck", "9 tox", "neck"),
        ("9c left arm", "9 cut", "left arm"),
        ("9 large piercing right-foot", "9 pi+", "right foot"),
        ("9p++v", "9 pi++", "vitals"),
        ("9p-e", "9 pi-", "eye"),
        ("2d+1i?", "2d+1 imp", "random"),
        ("2d6+1", "2d+1 tox", "groin"),
        ("6dx2", "6dx2 tox", "groin"),
        ("3d(2) pi+", "3d(2) pi+", "groin"),
        ("4 (0.5) cut", "4(0.5) cut", "groin"),
        ("4(inf)b", "4(inf) burn", "groin"),
        ("2d cut +2 -1", "2d+1 cut", "groin"),
        ("1,500c", "1500 cut", "groin"),
    ],
)
def test_shorthand(text, damage, location):
    hit = blow(text)
    assert (hit.who, str(hit.damage), hit.location, hit.critical) == ((1,), damage, location, False)


def test_every_pair_of_letters():
    for type_key, damage_type in TYPE_KEYS.items():
        for location_key, location in LOCATION_KEYS.items():
            hit = blow(f"9{type_key}{location_key}")
            assert (hit.damage.type, hit.location) == (damage_type, location)


@pytest.mark.parametrize(("short", "spelled"), TYPES.items())
def test_every_type(short, spelled):
    assert blow(f"9 {short}").damage.type == blow(f"9 {spelled}").damage.type == short


@pytest.mark.parametrize("text", ["9!", "9cn!", "9 !", "9cut!", "9 crit"])
def test_critical(text):
    assert blow(text).critical


def test_the_basis_gives_what_is_unsaid():
    basis = Hit((1, 2), Damage(Dice(0)), critical=True, critical_roll=3, dr=4, behind=True)
    hit = blow("9", basis)
    assert (hit.who, hit.critical, hit.critical_roll, hit.dr, hit.behind) == ((1, 2), True, 3, 4, True)
    assert blow("9 dr 0", basis).dr == 0


def test_real_dice():
    assert read_blow("2dc=7 =13", BASIS, Campaign()).totals == (7, 13)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("", "DAMAGE"),
        ("cn", "DAMAGE"),
        ("9z", "9z"),
        ("9 9", "9"),
        ("2.5", "2.5"),
        ("9(0)", "divisor"),
        ("1001d", "1,000"),
        ("1000001", "1,000,000"),
    ],
)
def test_refusals(text, word):
    with pytest.raises(Refusal, match=word):
        blow(text)


@pytest.mark.parametrize("text", ["9 cut imp", "9 neck skull", "9cut imp", "9cn skull", "9 c i"])
def test_two_types_or_two_locations_are_refused(text):
    with pytest.raises(Refusal):
        blow(text)


@pytest.mark.parametrize(
    ("typed", "aimed"),
    [
        ("9cn", "9c left-arm "),
        ("9n!", "9! left-arm "),
        ("9 c n", "9 c left-arm "),
        ("9neck", "9 left-arm "),
        ("2d+1 imp right leg =7", "2d+1 imp =7 left-arm "),
        ("hit a 9cs", "hit a 9c left-arm "),
        ("hit 9 cut a", "hit 9 cut a left-arm "),
    ],
)
def test_aiming_replaces_a_typed_location(game, typed, aimed):
    assert reaimed(typed, "left arm", game.campaign) == aimed
