from gmscreen.store.campaign_file import CampaignFile
from gmscreen.store.errors import FileTrouble


def page(gm, name):
    panel = gm.panel("details")
    gm.click(panel.which.buttons[name])
    return panel.pages[name]


def test_a_figure_is_overtyped_and_an_emptied_one_is_derived_again(fight):
    fight.type("d14\t")
    assert fight.show("Orc")["st"] == 14
    fields = page(fight, "statistics").fields
    fight.fill(fields["hp"], "")
    fight.type("\n")
    assert (fight.show("Orc")["max_hp"], fields["hp"].placeholderText()) == (14, "14")


def test_a_half_typed_figure_goes_to_the_combatant_that_it_was_typed_for(fight):
    fight.type("d15")
    fight.select("Goblin")
    assert (fight.show("Orc")["st"], fight.show("Goblin")["st"]) == (15, 10)


def test_escape_and_a_refusal_both_put_the_figure_back(fight):
    field = page(fight, "statistics").fields["ht"]
    fight.fill(field, "0\n")
    assert (fight.notice.tone, field.text()) == ("refused", "12")
    fight.type("7")
    fight.press("Esc")
    assert (fight.show("Orc")["ht"], field.text()) == (12, "12")


def test_edits_apply_to_the_whole_selection(fight):
    fight.select("Orc", "Goblin")
    fight.pick(page(fight, "statistics").load, "Medium load")
    assert [fight.show(name)["move"] for name in ("Ada", "Orc", "Goblin")] == [7, 3, 3]


def test_armor_by_location_and_type(fight):
    armor = page(fight, "armor")
    fight.pick(armor.place, "Torso")
    fight.pick(armor.type, "Against cutting")
    fight.fill(armor.dr, "5\n")
    assert fight.show("Orc")["dr"] == 5
    fight.click(armor.list.viewport(), armor.list.visualItemRect(armor.list.item(1)).center())
    fight.click(armor.remove)
    assert fight.show("Orc")["dr"] == 2


def test_traits_skills_and_conditions_by_keyboard(fight):
    fight.press("D", "PgDown", "PgDown", "PgDown")
    fight.type("combat r\n")
    fight.press("PgDown")
    fight.type("Axe\t13\n")
    fight.press("PgDown")
    fight.type("tipsy\t10 min\n")
    orc = fight.show("Orc")
    assert (orc["traits"], orc["dodge"], orc["skills"]) == (["Combat Reflexes"], 10, {"Axe": 13})
    assert fight.row("Orc")["badges"] == ["tipsy, 10 min"]


def test_notes_are_committed_while_typing_as_one_undo_step(fight, qtbot):
    fight.type("nOwes")
    qtbot.waitUntil(lambda: fight.show("Orc")["notes"] == "Owes")
    fight.type(" Ada\n5 gold")
    fight.select("Goblin")
    assert (fight.show("Orc")["notes"], fight.show("Goblin")["notes"]) == ("Owes Ada\n5 gold", "")
    fight.press("Ctrl+Z")
    assert fight.show("Orc")["notes"] == ""


def test_a_half_typed_note_survives_a_quit(fight, open_screen):
    fight.type("nLimps on the le")
    fight.quit()
    assert open_screen().show("Orc")["notes"] == "Limps on the le"


def test_a_note_that_could_not_be_saved_waits_for_its_combatant(fight, monkeypatch):
    def full_disk(*_):
        raise FileTrouble("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(CampaignFile, "commit", full_disk)
        fight.type("nOwes Ada")
        fight.select("Goblin")
    fight.select("Orc")
    fight.select("Goblin")
    assert (fight.show("Orc")["notes"], fight.show("Goblin")["notes"]) == ("Owes Ada", "")
