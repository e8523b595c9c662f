import pytest

from gmscreen.rules.base import Refusal
from gmscreen.rules.weapons import QUALITIES
from tests.support import play, show

GUN = "Gun 12 2d pi range 100/900"


@pytest.fixture(autouse=True)
def cast(game):
    play(game, "add Orc st 13")


def weapon(game, words):
    play(game, f"weapon orc {words}")
    return game.campaign.combatants[0].sheet.weapons[-1]


@pytest.mark.parametrize(
    ("words", "name", "skill", "damage"),
    [
        ("Sword 14 2d cut", "Sword", 14, "2d cut"),
        ("Club 9 1d+1", "Club", 9, "1d+1 cr"),
        ("Axe 12 sw+2 cutting", "Axe", 12, "2d+1 cut"),
        ("Spear 12 thr+2 imp", "Spear", 12, "1d+2 imp"),
        ("Small Knife 11 1d-2 imp", "Small Knife", 11, "1d-2 imp"),
        ("Beam Rifle 13 3d(2) burn range 9/99", "Beam Rifle", 13, "3d(2) burn"),
        ('"Mark 4" 13 2d+2 pi+ range 9/99', "Mark 4", 13, "2d+2 pi+"),
        ("XR-7 13 5d pi range 9/99", "XR-7", 13, "5d pi"),
        ("Flail 12 2d cr flail", "Flail", 12, "2d cr"),
        ("Grapple 15", "Grapple", 15, ""),
    ],
)
def test_name_skill_and_damage(game, words, name, skill, damage):
    weapon(game, words)
    assert show(game)["attacks"] == [{"name": name, "skill": skill, "damage": damage}]


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        (GUN, {"half_range": 100, "max_range": 900, "acc": 0, "rof": 1, "rcl": 1, "shots": 0}),
        ("Dart 12 1d pi range 30", {"half_range": None, "max_range": 30}),
        ("Gun 12 2d pi range 1,000/4,500", {"half_range": 1000, "max_range": 4500}),
        (f"{GUN} acc 5+2", {"acc": 5, "scope": 2}),
        (f"{GUN} rof 3x9", {"rof": 3, "pellets": 9}),
        (f"{GUN} rof 10!", {"rof": 10, "pellets": 1}),
        (f"{GUN} shots 30(3)", {"shots": 30, "reload": 3}),
        (f"{GUN} shots 6(3i)", {"shots": 6, "reload": 3}),
        (f"{GUN} reload 4 shots 1", {"shots": 1, "reload": 4}),
        (f"{GUN} bulk -4 rcl 3", {"bulk": -4, "rcl": 3}),
        (f"{GUN} bulk 4 rcl -3", {"bulk": -4, "rcl": 3}),
        (f"{GUN} malf 17 ss 12 st 11", {"malf": 17, "ss": 12, "st": 11}),
        (f"{GUN} st 9† shots 30+1(3)", {"st": 9, "shots": 31, "reload": 3}),  # as the book prints them
        ("Gun 12 acc 2 range 9/99 2d pi", {"acc": 2, "max_range": 99}),
        ("Knife 12 1d cut parry -1", {"parry": -1}),
        ("Staff 12 1d cr parry +2", {"parry": 2}),
    ],
)
def test_figures(game, words, fields):
    made = weapon(game, words)
    assert {field: getattr(made, field) for field in fields} == fields


@pytest.mark.parametrize("quality", QUALITIES)
def test_qualities(game, quality):
    assert weapon(game, f"{GUN} {quality}").qualities == (quality,)


def test_follow_ups_and_afflictions(game):
    fang = weapon(game, "Fang 12 1d imp follow-up 2d tox afflicts HT-2 stunned for 5s")
    assert (str(fang.damage), str(fang.follow_up)) == ("1d imp", "2d tox")
    assert (fang.affliction.condition, fang.affliction.modifier, fang.affliction.seconds) == (
        "stunned",
        -2,
        5,
    )


@pytest.mark.parametrize(
    ("words", "parry"),
    [
        ("Sword 13 2d cut", 9),
        ("Sword 14 2d cut", 10),
        ("Staff 14 2d cr parry 2", 12),
        ("Lance 14 2d imp no-parry", None),
        (GUN, None),
    ],
)
def test_a_melee_weapon_gives_a_parry(game, words, parry):
    weapon(game, words)
    assert show(game)["parry"] == parry


def test_the_same_name_replaces_and_off_removes(game):
    play(game, "weapon orc Sword 12 1d cut; weapon orc Axe 11 1d cut; weapon orc sword 15 2d cut")
    assert [each["skill"] for each in show(game)["attacks"]] == [15, 11]
    play(game, "weapon orc SWORD off")
    assert [each["name"] for each in show(game)["attacks"]] == ["Axe"]


@pytest.mark.parametrize(
    "words",
    [
        "Sword",
        "Sword 14",
        "Sword 2d cut",
        "Sword 101 2d cut",
        "Sword off",
        "Sword 14 2d cut acc 2",
        "Sword 14 2d cut thrown",
        "Sword 14 2d cut shiny",
        "Sword 14 2d cut parry 11",
        "Gun 12 2d pi range 900/100",
        "Gun 12 2d pi range",
        f"{GUN} rof 0",
        f"{GUN} rof 2x0",
        f"{GUN} rcl 0",
        f"{GUN} malf 2",
        f"{GUN} shots 6(0)",
        f"{GUN} afflicts HT-2",
    ],
)
def test_refusals(game, words):
    with pytest.raises(Refusal):
        weapon(game, words)
