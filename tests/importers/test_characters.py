"""GCS and GCA5 files, folders, and Refresh."""

import pytest

from gmscreen.rules.base import Refusal
from tests.importers.sheets import body, gca, gcs, gear
from tests.support import conditions, picked, play, show

REFLEXES = {"name": "Combat Reflexes"}
DEFENSES = ("dodge", "parry", "block")


@pytest.fixture
def bring(game, tmp_path):
    def brought(text, name="wren.gcs"):
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
        game.run(f'import "{tmp_path / name}"')
        return game.campaign.combatants[0]

    return brought


@pytest.mark.parametrize("included", [True, False])
def test_neither_reflexes_nor_a_shield_counts_twice(game, bring, included):
    more = 2 * included
    bonuses = [{"type": "attribute_bonus", "attribute": name, "amount": 2} for name in DEFENSES]
    beside = [
        {"type": "conditional_modifier", "situation": "to Dodge/Parry/Block from the front", "amount": 2}
    ]
    bash = {"id": "w1", "calc": {"level": 12, "damage": "1d-2 cr", "block": str(10 + more)}}
    swing = {"id": "w2", "calc": {"level": 14, "damage": "1d+1 cut", "parry": f"{11 + more}U"}}
    equipment = [
        gear("Shield", weapons=[bash], features=bonuses if included else beside),
        gear("Axe", weapons=[swing]),
    ]
    bring(gcs(traits=[REFLEXES], equipment=equipment, calc={"dodge_bonus": 1 + more}))
    assert [show(game, "wren")[name] for name in DEFENSES] == [9, 11, 10]
    assert play(game, "defend wren block =10")["target"] == 12


@pytest.mark.parametrize(
    ("pounds", "level"), [(20, 0), (21, 1), (40, 1), (41, 2), (60, 2), (61, 3), (120, 3), (1210, 4)]
)
def test_encumbrance_at_each_boundary(bring, pounds, level):
    assert bring(gcs(equipment=[gear("Sack", pounds)])).sheet.enc == level


def test_a_sheet_saved_tired_keeps_its_fatigue_and_not_its_halved_figures(game, bring):
    who = bring(
        gcs({"fp": {"value": 10, "current": 2}}, equipment=[gear("Sack", 20)], calc={"basic_lift": "5 lb"})
    )
    assert (who.sheet.enc, show(game, "wren")["move"], conditions(game, "wren")) == (0, 3, {"tired"})
    assert play(game, "heal wren", "show wren")["dodge"] == 8


def test_only_what_is_switched_on_and_carried_counts(bring):
    def armed(name, **more):
        return gear(
            name,
            weapons=[
                {
                    "id": "W1",
                    "range": "10/2,000",
                    "shots": "30+1(3)",
                    "calc": {"level": 12, "damage": "2d pi"},
                }
            ],
            **more,
        )

    tolerance = {
        "name": "Injury Tolerance",
        "modifiers": [{"name": "Diffuse", "disabled": True}, {"name": "Unliving"}],
    }
    size = {
        "name": "Big",
        "levels": "2",
        "features": [{"type": "attribute_bonus", "attribute": "sm", "amount": 1, "per_level": True}],
    }
    traits = [{"disabled": True, "children": [REFLEXES]}, tolerance, size, {"name": "Fit, Very"}]
    equipment = [
        armed("Pistol"),
        armed("Sold", quantity=0),
        gear("Chest", equipped=False, children=[armed("Spare")]),
    ]
    sheet = bring(
        gcs({"fp": None}, traits=traits, equipment=equipment, other_equipment=[armed("Home")])
    ).sheet
    assert list(map(str, sheet.traits)) == ["Injury Tolerance (Unliving)", "Big 2", "Very Fit"]
    assert ([(w.name, w.max_range, w.shots) for w in sheet.weapons], sheet.sm, sheet.fp) == (
        [("Pistol", 2000, 31)],
        2,
        0,
    )


def test_dr_by_location_and_type_and_a_vulnerability(game, bring):
    weak = {
        "name": "Vulnerability",
        "replacements": {"What": "Impaling attacks"},
        "modifiers": [{"name": "@What@"}, {"name": "Wounding x3"}],
    }
    who = bring(
        gcs(
            {"hp": 200},
            traits=[weak],
            settings=body(torso={"all": 4, "crushing": -2, "cold": 3}, skull={"all": 5}),
        )
    )
    blows = ("cut", "cr", "cut skull", "cr left-arm")
    assert [play(game, f"hit wren 6 {blow}")["dr"] for blow in blows] == [4, 2, 5, 0]
    assert play(game, "hit wren 5 imp")["injury"] == 6
    assert "DR 7 against cold" in who.notes


def test_a_body_of_its_own_on_other_dice_and_with_no_torso(game, bring):
    parts = (("hub", "Hub", 0, "1-3"), ("arm", "Spoke", -3, "4-6"))
    who = bring(gcs(settings=body(parts, "Wheel", "1d", arm={"all": 3})))
    assert who.sheet.own_body.rolls == ("hub",) * 8 + ("spoke",) * 8
    assert picked(play(game, "hit wren 9 cr spoke"), ("dr", "injury")) == {"dr": 3, "injury": 6}
    assert "crippled right spoke" in conditions(game, "wren")


def test_senses_and_fright_are_the_sheets_totals(game, bring):
    bring(
        gcs(
            {"per": 11, "vision": 14, "will": 9, "fright_check": 12},
            traits=[REFLEXES, {"name": "Acute Vision", "levels": 2}],
        )
    )
    assert [
        play(game, f"{line} =3")["target"]
        for line in ("check wren vision", "check wren hearing", "fright wren")
    ] == [14, 11, 12]


def test_gca5(game, bring):
    who = bring(gca(extra=r"<notes>{\rtf1 Owes \b money\b0 .}</notes>"), "wren.gca5")
    assert picked(show(game, "wren"), ("max_hp", "dodge", "parry")) == {"max_hp": 14, "dodge": 8, "parry": 10}
    assert [play(game, f"hit wren 1 {blow}")["dr"] for blow in ("cut", "cr", "cr left-arm")] == [4, 2, 1]
    assert (str(who.sheet.weapons[0].damage), who.notes.splitlines()[0]) == ("2d(2) cut", "Owes money.")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.gcs", "<character version='5'/>", "old XML"),
        ("a.gcs", '{"version": 1, "profile": []}', "version 1"),
        ("a.gcs", '{"version": 6}', "version 6"),
        ("a.gcs", '{"version": 5, "traits": []}', "template"),
        ("a.gcs", gcs()[:-9], "not a readable"),
        ("a.gcs", gcs()[:-1] + ', "traits": ' + '[{"children": ' * 60 + "[]" + "}]" * 60 + "}", "nested"),
        ("a.gca5", "<!DOCTYPE a [<!ENTITY b 'c'>]>" + gca("&b;"), "Entities"),
        ("a.gca5", "<a>" * 60 + "</a>" * 60, "nested"),
        ("a.txt", "Milk, eggs", "not a stat block"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_says_which_and_why(game, bring, name, text, cause):
    with pytest.raises(Refusal, match=f"{name}: .*{cause}"):
        bring(text, name)
    assert game.campaign.combatants == ()


def test_the_rest_of_a_folder_arrives_in_one_step(game, tmp_path):
    for name, text in (("a.gcs", gcs()), ("b.gcs", "{"), ("c.GCA5", gca("Ivo")), ("d.png", "")):
        (tmp_path / name).write_text(text)
    facts = play(game, f'import "{tmp_path}"')
    assert (facts["names"], [each[:6] for each in facts["failed"]]) == (["Wren", "Ivo"], ["b.gcs:"])
    assert play(game, "undo", "order")["order"] == []


def test_refresh_keeps_wounds_conditions_and_notes_across_a_restart(tmp_path, opened):
    (path := tmp_path / "wren.gcs").write_text(
        gcs(profile={"name": "Wren", "portrait": "AAEC"}, skills=[{"name": "Lost", "calc": {"level": 9}}])
    )
    game = opened(tmp_path / "c.gmscreen")
    play(
        game,
        f'import "{path}" pc',
        "hp wren -3",
        "mark wren drunk",
        "note wren Owes us",
        "skill wren Occultism 12",
        "rename wren Ada",
    )
    game.close()
    game = opened(tmp_path / "c.gmscreen")
    assert game.campaign.portrait_of(game.campaign.combatants[0]) == b"\0\1\2"
    path.write_text(gcs({"hp": 14}))
    play(game, "refresh ada")
    assert [skill.name for skill in game.campaign.combatants[0].sheet.skills] == ["Occultism"]
    assert (show(game, "ada")["hp"], conditions(game, "ada"), game.campaign.combatants[0].notes) == (
        11,
        {"drunk"},
        "Owes us",
    )


def test_a_skull_with_no_brain_has_the_dr_that_the_sheet_gives(game, bring):
    bring(gcs(traits=[{"name": "Injury Tolerance (Homogenous)"}], settings=body(skull={"all": 4})))
    assert play(game, "hit wren 1 cr skull")["dr"] == 4


def test_a_blow_at_the_eye_of_one_with_neither_eyes_nor_face_is_on_the_torso(game, bring):
    bring(gcs(traits=[{"name": "No Eyes"}], settings=body((("body", "Body", 0, "-"),), "Cloud")))
    assert play(game, "hit wren 4 imp eye")["injury"] == 8


@pytest.mark.parametrize(("torso", "arm", "trauma"), [("12*", "12", [1, 0]), ("12", "12*", [0, 1])])
def test_gca5_armor_is_flexible_only_where_it_is_starred(game, bring, torso, arm, trauma):
    bring(gca().replace("<dr>4/2*", f"<dr>{torso}").replace("<dr>1<", f"<dr>{arm}<"), "wren.gca5")
    assert [play(game, f"hit wren 5 cr {place}")["injury"] for place in ("torso", "left-arm")] == trauma
