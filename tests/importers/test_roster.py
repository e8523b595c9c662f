import pytest

from gmscreen.rules.base import Refusal
from tests.importers.sheets import body, gcs
from tests.support import play

CLEAN = 'Name,Count,ST,Speed,Attacks,Motto\nGardé,2,12,5.75,"Spear (12): 1d+1 imp, Reach 1",Halt\n'


def brought(game, tmp_path, data):
    (path := tmp_path / "npcs.csv").write_bytes(data)
    game.run(f'import "{path}"')
    return game.campaign.combatants


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        f"The gate,,\n,,\n{CLEAN}\n,,,\nTotal,2,12\n".encode(),
        "NAME;qty;Strength;Basic Speed;Weapons;Motto\r\nGardé;2;12;5,75;Spear-12, 1d+1 imp;Halt".encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(game, tmp_path, data):
    found = {
        (who.name, who.sheet.st, who.sheet.speed, str(who.sheet.weapons[0].damage), who.notes)
        for who in brought(game, tmp_path, data)
    }
    assert found == {(f"Gardé {n}", 12, 5.75, "1d+1 imp", "Motto: Halt") for n in (1, 2)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name,ST\nA,10\nB,lots", "Row 3: ST"),
        (b"Name,ST\n,10", "Row 2: It has no name"),
        (b"Name,Count\nA,2.5", "Row 2: The count must be a whole number"),
        (b"Name,HT\nA,0", r"not 0\.$"),
        (b"ST\n10", "Name"),
        (b"Name,ST,Strength\nA,1,2", "Two columns"),
    ],
)
def test_a_fault_is_named_and_nobody_arrives(game, tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        brought(game, tmp_path, data)
    assert game.campaign.combatants == ()


def test_an_export_comes_back_the_same_and_holds_no_formula(game, tmp_path, opened):
    play(
        game,
        'add "@Orc" ally st 13 dr 2 fp none',
        'trait @orc "Combat Reflexes"',
        "dr @orc 4 skull",
        "skill @orc Stealth 12",
    )
    play(
        game,
        "weapon @orc Rifle 13 5d(2) pi acc 5+2 range 500/3500 rof 12 rcl 2 shots 30(3)",
        f'export-roster "{tmp_path}/out"',
    )
    data = (tmp_path / "out.csv").read_bytes()
    assert b"\n'@Orc," in data
    (was,), (now,) = game.campaign.combatants, brought(other := opened(None), tmp_path, data)
    assert (now.name, now.side, now.sheet.weapons, now.sheet.armor, now.sheet.skills) == (
        was.name,
        was.side,
        was.sheet.weapons,
        was.sheet.armor,
        was.sheet.skills,
    )
    assert other.run("show @orc").facts == game.run("show @orc").facts


def test_an_export_names_the_body_that_is_in_use(game, tmp_path):
    (tmp_path / "wren.gcs").write_text(gcs(settings=body((("torso", "Mass", 0, "3-18"),), "Blob")))
    play(game, f'import "{tmp_path}/wren.gcs" foe', "body wren quadruped", f'export-roster "{tmp_path}/out"')
    assert ",quadruped," in (tmp_path / "out.csv").read_text()
