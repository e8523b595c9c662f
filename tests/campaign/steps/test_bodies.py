import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, play

# B552-553, by the rolls 3-4, 5, 6, 7-8, 9-10, 11, 12, 13-14, 15-16 and 17-18.
WIDTHS = (2, 1, 1, 2, 2, 1, 1, 2, 2, 2)
TABLES = {
    "quadruped": "skull face neck foreleg torso torso groin hind-leg foot tail",
    "winged-quadruped": "skull face neck foreleg torso torso wing hind-leg foot tail",
    "hexapod": "skull neck face foreleg torso mid-leg groin hind-leg foot mid-leg",
    "winged-hexapod": "skull neck face foreleg torso mid-leg wing hind-leg mid-leg foot",
    "centaur": "skull neck face foreleg torso torso groin hind-leg arm extremity",
    "avian": "skull face neck wing torso torso groin leg foot tail",
    "vermiform": "skull face neck neck torso torso torso torso torso torso",
    "winged-serpent": "skull face neck neck torso torso torso torso wing wing",
    "snake-man": "skull face neck arm torso torso torso arm torso hand",
    "octopod": "brain face neck arm torso torso torso arm arm arm",
    "squid": "brain face neck arm torso torso torso tentacle tentacle torso",
    "cancroid": "skull face neck arm torso torso torso leg leg foot",
    "scorpion": "skull face neck arm torso torso tail leg leg foot",
    "ichthyoid": "skull face fin torso torso torso torso fin fin tail",
    "arachnid": "brain neck face leg torso torso groin leg leg leg",
}
PENALTIES = {
    part: penalty
    for penalty, parts in {
        0: "torso",
        -2: "arm leg foreleg mid-leg hind-leg wing",
        -3: "groin tail tentacle",
        -4: "hand foot fin extremity",
        -5: "face neck",
        -7: "skull brain",
    }.items()
    for part in parts.split()
}


@pytest.mark.parametrize(("body", "parts"), TABLES.items(), ids=TABLES)
def test_every_row(game, body, parts):
    rows = [part for part, width in zip(parts.split(), WIDTHS, strict=True) for _ in range(width)]
    rolled = [play(game, f"location {body} ={roll}") for roll in range(3, 19)]
    assert [(each["location"], each["penalty"]) for each in rolled] == [
        (part.replace("-", " "), PENALTIES[part]) for part in rows
    ]


@pytest.mark.parametrize(("body", "parts"), TABLES.items(), ids=TABLES)
def test_every_part_can_be_aimed_at(game, body, parts):
    play(game, f"add Ada; weapon ada Spear 20 1d imp; add Beast {body}")
    eye = -8 if body in ("octopod", "squid", "ichthyoid") else -9
    expected = {part: PENALTIES[part] for part in parts.split()} | {"vitals": -3, "eye": eye}
    assert {part: play(game, f"attack ada beast {part} =10")["target"] - 20 for part in expected} == expected


# Of HP 24, the least injury that cripples: n limbs of a kind divide HP by n, and their ends by 1.5n (B421).
@pytest.mark.parametrize(
    ("body", "part", "enough"),
    [
        ("quadruped", "foreleg", 7),
        ("quadruped", "hind-leg", 7),
        ("quadruped", "foot", 5),
        ("quadruped", "tail", 9),
        ("hexapod", "mid-leg", 5),
        ("centaur", "arm", 13),
        ("centaur", "foreleg", 7),
        ("avian", "wing", 13),
        ("avian", "leg", 13),
        ("octopod", "arm", 4),
        ("squid", "tentacle", 9),
        ("scorpion", "tail", 13),
        ("ichthyoid", "fin", 9),
        ("ichthyoid", "tail", 9),
        ("arachnid", "leg", 4),
    ],
)
def test_crippling(game, body, part, enough):
    play(game, f"add Beast x2 hp 24 {body}; hit beast1 {enough - 1} imp {part}")
    assert conditions(game, "beast1") == set()
    assert play(game, f"hit beast2 {enough + 2} imp {part}")["injury"] == enough
    (mark,) = conditions(game, "beast2")
    assert mark.startswith("crippled")
    assert mark.endswith(part.replace("-", " "))


@pytest.mark.parametrize(
    ("body", "script", "dr", "injury"),
    [
        ("quadruped", "hit beast 5 cr skull", 2, 12),
        ("octopod", "hit beast 5 cr brain", 1, 16),
        ("arachnid", "hit beast 5 cr skull", 1, 16),
        ("squid", "hit beast 5 cr random =3", 1, 16),
        ("vermiform", "hit beast 5 cut random =8", 0, 10),
        ("avian", "hit beast 5 imp random =7", 0, 5),
        ("ichthyoid", "hit beast 5 imp vitals", 0, 15),
        ("quadruped", "armor beast 3 tail; hit beast 5 cr tail", 3, 2),
        ("quadruped", "armor beast 3 leg; hit beast 5 cr leg", 3, 2),
        ("octopod", "armor beast 3 skull; hit beast 5 cr skull", 4, 4),
        ("quadruped", "armor beast 4 torso; hit beast 30 cr ex at 2", 2, 3),
    ],
)
def test_wounds(game, body, script, dr, injury):
    facts = play(game, f"add Beast hp 100; body beast {body}", script)
    assert (facts["dr"], facts["injury"]) == (dr, injury)


@pytest.mark.parametrize(("body", "part"), [("vermiform", "leg"), ("quadruped", "arm"), ("humanoid", "tail")])
def test_a_part_that_the_body_lacks(game, body, part):
    play(game, f"add Wolf quadruped; add Beast {body}")
    with pytest.raises(Refusal):
        play(game, f"hit beast 5 cr {part}")
