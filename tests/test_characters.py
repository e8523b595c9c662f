"""The bestiary, encounters and the party, by typed commands."""

import pytest

from gmscreen.rules.base import Refusal
from tests.importers.sheets import gcs
from tests.support import play, show


def test_campaigns_share_the_bestiary_but_a_scratch_one_has_its_own(game, tmp_path, opened):
    first, second = opened(tmp_path / "a.gmscreen"), opened(tmp_path / "b.gmscreen")
    play(first, "add Troll x2 st 25", "hp troll1 -5", "bestiary-add troll1", "bestiary-tag Troll Bridge, big")
    assert play(second, "bestiary bridge")["names"] == ["Troll"]
    assert "from the bestiary" in second.run("add troll x2 dr 3").text
    assert (show(second, "troll2")["hp"], show(second, "troll2")["dr"]) == (25, 3)
    assert (
        play(second, "bestiary-remove troll", "bestiary troll")["names"]
        == play(game, "bestiary")["names"]
        == []
    )


def test_a_file_replaces_its_own_creature_and_no_other(game, tmp_path):
    for name, st in (("a", 11), ("b", 12), ("a", 13)):
        (tmp_path / f"{name}.gcs").write_text(gcs({"st": st}))
        play(game, f'import "{tmp_path}/{name}.gcs" bestiary')
    assert [(name, game.bestiary.get(name).sheet.st) for name in play(game, "bestiary")["names"]] == [
        ("Wren", 13),
        ("Wren (2)", 12),
    ]


def test_reinforcements_are_one_step_and_need_no_bestiary(game):
    play(
        game, "add Wolf speed 7", "bestiary-add wolf", "prepare Pack wolf x3", "encounter-note Pack They howl"
    )
    play(game, "bestiary-remove wolf", "remove wolf", "add Ada pc speed 6", "start")
    assert "They howl" in game.run("encounter pack").text
    order = play(game, "order")
    assert (len(order["order"]), order["turn"]) == (4, "Ada")
    assert play(game, "undo", "order")["order"] == ["Ada"]
    with pytest.raises(Refusal, match="nobody in it"):
        play(game, "prepare Pack wolf x0", "encounter pack")


def test_a_secret_roll_is_ranked_by_margin(game):
    play(game, "add Ada pc per 10 speed 7", "add Bo pc per 14", "add Orc", 'trait ada "Acute Hearing" 2')
    results = play(game, "party hearing -1 =9 =14")["results"]
    assert [(each["name"], each["margin"]) for each in results] == [("Ada", 2), ("Bo", -1)]
    play(game, 'skill bo "Survival (Woods)" 13', "party-skill Survival")
    assert play(game, "party")["rows"]["Survival"] == ("–", "13")
    assert "No roll for Ada" in game.run("party survival").text


def test_an_npc_remembers_the_last_reaction_to_each(game):
    play(game, "add Ada pc", "add Orc", "react orc to ada =3", "react orc =10", "react orc to ada +2 =12")
    assert dict(game.campaign.find(2).reacted) == {"Ada": "Good", "the party": "Neutral"}


def test_the_party_can_be_frightened(game):
    play(game, "add Ada pc", "add Bo pc")
    assert [each["target"] for each in play(game, "party fright -2 =3 =3")["results"]] == [8, 8]


def test_a_mooks_double_in_an_encounter_is_a_mook(game):
    play(game, "add Grunt mook; prepare Ambush grunt x2; prepare Ambush grunt x3")
    assert [(band.count, band.mook) for band in game.campaign.encounters[0].bands] == [(3, "injury")]


def test_a_double_is_known_by_its_last_words(game):
    play(game, "add Bridge Ogre x2 st 22; prepare Ambush ogre x3; remove all; prepare Ambush ogre x4")
    assert [(band.creature.name, band.count) for band in game.campaign.encounters[0].bands] == [
        ("Bridge Ogre", 4)
    ]
    with pytest.raises(Refusal, match="Bridge Ogre or Cave Ogre"):
        play(game, "add Cave Ogre; prepare Ambush ogre")


def test_taking_out_a_creature_of_another_side_says_which(game):
    with pytest.raises(Refusal, match="ally"):
        play(game, "add Grunt; prepare Ambush grunt ally; prepare Ambush grunt x0")
    play(game, "prepare Ambush grunt x0 ally")
    assert game.campaign.encounters[0].bands == ()


def test_the_party_rolls_a_sense_by_any_name_that_check_takes(game):
    assert play(game, "add Ada pc per 13; party sight =9")["results"][0]["target"] == 13
