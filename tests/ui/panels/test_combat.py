"""The Attack, Defense, Explosion, Spells and Settings panels, and the Weapons page."""

import pytest

from tests.ui.driver import lit


@pytest.fixture
def armed(fight):
    """It is the Orc's turn, and Ada is selected."""
    fight.given(
        "weapon ada Sword 14 2d cut",
        "weapon orc Axe 13 1d+2 cut unbalanced",
        "weapon orc Musket 12 4d pi+ acc 2 range 100/1500 shots 1(3)",
        "weapon goblin Spear 12 1d imp",
        "next",
    )
    fight.select("Ada")
    return fight


def test_the_panel_counts_what_is_known_and_what_is_ticked(armed):
    armed.given("hit orc 4 burn", "next", "next", "next", "scene darkness 2")
    panel = armed.panel("attack")
    melee = next(iter(panel.checklists.values()))
    armed.pick(panel.action, "All-Out Attack (Determined)")
    armed.click(melee.ticks["deceptive"])
    assert (
        panel.working.text()
        == "Axe 13 + 4 All-Out Attack (Determined) − 2 shock − 2 deceptive − 2 darkness = 11"
    )
    assert panel.odds.text() == "Skill 11, 62.5% to hit, 39.8% to get past Dodge 9"


def test_the_whole_chain_by_keyboard_with_real_dice(armed):
    armed.press("Shift+A")
    armed.type("10\n")
    assert (armed.owed("Ada"), armed.window.docks["defense"].showing) == ([("defense", 10)], True)
    armed.type("14\n4\n")
    assert armed.show("Ada")["hp"] == 1
    assert "Attack" in armed.row("Orc")["badges"]


def test_a_hit_that_a_player_rolled_goes_straight_to_the_defense(fight):
    fight.given("weapon ada Sword 14 2d cut", "weapon orc Spear 14 1d imp")
    panel = fight.panel("attack")
    fight.click(next(iter(panel.checklists.values())).ticks["deceptive"])
    fight.fill(panel.margin, "3\n")
    assert fight.owed("Orc") == [("defense", 9)]
    fight.type("12\n7c\n")  # the player calls out the damage
    assert fight.show("Orc")["hp"] == 5


def test_a_defense_is_chosen_by_mouse_with_a_retreat(armed):
    armed.given("attack orc ada =9")
    panel = armed.panel("defense")
    armed.click(panel.checklist.ticks["retreat"])
    assert lit(panel.table) == ["Dodge", "13", "83.8%"]
    armed.click_row(panel.table, 1)
    assert lit(panel.table)[:2] == ["Parry (Sword)", "11"]
    armed.fill(panel.roll.field, "11\n")
    assert (armed.desk.campaign.owed, armed.row("Ada")["badges"]) == ((), ["parry used", "retreated"])


def test_an_illegal_defense_says_why_and_can_be_forced(armed):
    armed.given("attack orc ada =16")
    armed.select("Orc")
    panel = armed.panel("defense")
    armed.click_row(panel.table, len(panel.options) - 1)
    assert (lit(panel.table), "unbalanced" in panel.working.text()) == (
        ["Parry (Axe)", "9", "not allowed"],
        True,
    )
    armed.fill(panel.roll.field, "9\n")
    assert armed.notice.tone == "refused"
    armed.click(panel.force)
    armed.click(panel.roll.button)
    assert "9 against 9, success" in armed.notice.text


def test_making_no_defense_and_stepping_into_a_blow(armed):
    armed.given("attack orc ada =9")
    panel = armed.panel("defense")
    armed.click(panel.none)
    assert armed.owed("Orc") == [("damage", None)]
    armed.press("Ctrl+Z")
    armed.pick(panel.other, "Goblin steps in")
    armed.fill(panel.roll.field, "8\n")
    armed.given("answer orc damage =2")
    assert (armed.show("Goblin")["hp"], armed.show("Ada")["hp"]) == (4, 10)


def test_aiming_shooting_and_reloading(armed):
    panel = armed.panel("attack")
    armed.pick(panel.weapon, "Musket 12")
    armed.pick(panel.action, "Aim")
    armed.click(panel.declare)
    assert armed.row("Orc")["badges"] == ["Aim"]
    armed.press("Space", "Space", "Space")
    armed.pick(panel.weapon, "Musket 12")
    armed.fill(panel.numbers["range"], "30ft")
    assert panel.working.text() == "Musket 12 − 4 (10 yd) + 2 Acc = 10"
    armed.fill(panel.roll.field, "12\n")
    assert "Musket 0/1" in armed.row("Orc")["badges"]
    armed.given("next", "next", "next")
    armed.select("Orc")
    armed.type("vready\n")
    assert "reloading Musket, 1 of 3" in armed.notice.text


def test_one_key_repeats_the_last_attack(armed):
    armed.given("attack orc ada axe leg =15", "next", "next", "next")
    armed.inputs = 0
    armed.press("G")
    assert ("Axe 13 − 2 leg = 11" in armed.notice.working, armed.inputs) == (True, 1)


def test_a_click_on_the_location_table_aims_the_attack(armed):
    attack = armed.panel("attack")
    armed.click_row(armed.panel("location").table, 10)
    assert (armed.panel("attack").location.value, "− 5 neck" in attack.working.text()) == ("neck", True)


def test_a_feint_and_a_grapple_from_the_panel(armed):
    panel = armed.panel("attack")
    armed.pick(panel.action, "Feint")
    armed.fill(panel.roll.field, "8 12\n")
    assert armed.row("Orc")["badges"] == ["Feint", "feint 3"]
    armed.given("attack orc ada grapple =9", "skip ada defense")
    armed.pick(panel.action, "Takedown")
    armed.fill(panel.roll.field, "8 12\n")
    assert armed.show("Ada")["posture"] == "lying"


def test_maneuvers_the_scene_and_surprise_from_the_menus(armed):
    armed.given("next", "next")
    armed.menu("Attack", "Maneuver", "All-Out Defense (Dodge)")
    armed.drop_down(armed.panel("initiative").scene, "Bad footing", "−2")
    assert (armed.row("Ada")["badges"], armed.panel("initiative").scene.text()) == (
        ["All-Out Defense (Dodge) · 4 yd"],
        "Footing −2",
    )
    assert lit(armed.panel("defense").table)[:2] == ["Dodge", "11"]
    armed.menu("Attack", "Surprise", "The selection, partly")
    assert "stunned" in armed.show("Ada")["conditions"]


def test_an_explosion_on_several_is_one_undo_step(fight):
    before = fight.desk.campaign
    fight.type("b4d cr\t1\t\t2\t24\n")
    assert [fight.show(name)["hp"] for name in ("Ada", "Orc", "Goblin")] == [2, 12, 6]
    fight.press("Ctrl+Z")
    assert fight.desk.campaign == before


def test_a_spell_is_cast_remembered_and_maintained(fight):
    fight.given("next")
    fight.select("Ada")
    fight.type("zShield\t15\t4\t2\t1 min")
    panel = fight.panel("spells")
    fight.fill(panel.roll.field, "10\n")
    assert (fight.show("Orc")["fp"], lit(panel.table)) == (9, ["Shield", "15", "4", "2", "1 min"])
    fight.given("end", "wait 1min")
    fight.press("O", "Return")
    assert (fight.show("Orc")["fp"], fight.row("Orc")["badges"]) == (8, ["Shield spell, 1 min"])


def test_martial_arts_appears_only_once_it_is_switched_on(armed):
    def offered():
        panel = armed.panel("attack")
        ticks = next(each for each in panel.checklists.values() if each.isVisible()).ticks
        places = armed.panel("location").rows
        return panel.action.findText("Beat") >= 0, "telegraphic" in ticks, "spine" in places

    assert offered() == (False, False, False)
    armed.menu("File", "Campaign settings")
    armed.pick(armed.panel("settings").picks["martial-arts"], "On")
    assert offered() == (True, True, True)


@pytest.mark.parametrize(
    "words",
    [
        "Rapier 15 thr+1 imp parry -1 st 9 fencing close",
        "Shotgun 12 1d+1 pi acc 3+1 range 50/125 rof 2x9 shots 5(3) bulk -5 malf 17 follow-up 1d tox",
        "Taser 12 1d-3(0.5) pi- range 7 rcl 2 afflicts ht-3(0.5) stunned for 10s",
    ],
)
def test_the_weapons_page_reads_back_all_that_a_weapon_has(fight, words):
    fight.given(f"weapon orc {words}")
    before = fight.desk.chosen.sheet
    details = fight.panel("details")
    fight.click(details.which.buttons["weapons"])
    page = details.pages["weapons"]
    fight.click(page.list.viewport(), page.list.visualItemRect(page.list.item(0)).center())
    fight.click(page.remove)
    assert fight.desk.chosen.sheet.weapons == ()
    fight.click(page.add)
    assert fight.desk.chosen.sheet == before


def test_another_body_has_its_own_table(fight):
    details = fight.panel("details")
    fight.pick(details.pages["statistics"].body, "Quadruped")
    fight.press("Esc")
    fight.type("l17\n")
    assert (lit(fight.panel("location").table)[:3], fight.desk.blow.location) == (
        ["17–18", "Tail", "−3"],
        "tail",
    )


def test_the_total_after_a_malfunction_is_its_roll_and_no_blow_on_the_target(armed):
    armed.given("remove goblin", "weapon orc Axe off", "weapon orc Musket 12 4d pi+ range 100/1500 malf 16")
    armed.press("Shift+A")
    armed.fill(armed.panel("attack").numbers["range"], "2")
    armed.fill(armed.panel("attack").roll.field, "16\n")
    armed.type("10\n")
    assert (armed.show("Ada")["hp"], armed.show("Orc")["conditions"]) == (10, ["stoppage"])


def test_a_total_answers_the_attack_under_way_before_an_older_roll(armed):
    armed.given("hit ada 6 burn", "attack orc ada =9")
    armed.type("5\n")
    assert [kind for kind, _ in armed.owed("Ada")] == ["knockdown"]


def test_v_declares_for_whoever_is_acting(armed):
    armed.type("vevaluate\n")
    assert (armed.row("Orc")["badges"], armed.row("Ada")["badges"]) == (["Evaluate"], [])


def test_the_weapon_that_was_aimed_is_the_one_offered(armed):
    armed.given("maneuver orc aim at goblin musket", "next", "next", "next")
    panel = armed.panel("attack")
    assert (panel.weapon.value, panel.target.currentText()) == ("Musket", "Goblin")


def test_tab_passes_through_the_ticks(armed):
    panel = armed.panel("attack")
    panel.modifier.setFocus()
    armed.type("\t ")
    assert "deceptive" in panel.working.text()


def test_a_grenade_that_hits_carries_over_to_the_explosion_panel(armed):
    armed.given("weapon orc Bomb 14 2d cr ex range 10/20", "attack orc ada bomb range 2 =9", "skip ada")
    armed.type("b\t\t\t1\t12\n")
    assert [armed.show(name)["hp"] for name in ("Ada", "Orc", "Goblin")] == [-2, 12, 6]
    assert armed.owed("Orc") == []


def test_a_refused_spell_is_forced_by_a_tick(fight):
    fight.given("cast orc Spark 14 cost 1 =9", "mark orc stunned")
    spells = fight.panel("spells")
    fight.click_row(spells.table, 0)
    fight.click(spells.roll.button)
    assert "Tick Force" in fight.notice.text
    fight.click(spells.force)
    fight.click(spells.roll.button)
    assert (fight.notice.tone, spells.force.isChecked()) == ("done", False)


def test_force_is_not_carried_to_another_caster(fight):
    spells = fight.panel("spells")
    fight.click(spells.force)
    assert spells.force.isChecked()
    fight.select("Goblin")
    assert not spells.force.isChecked()
