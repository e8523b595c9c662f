def test_resting_by_keyboard(gm):
    gm.given("add Ada pc", "fp ada -4")
    gm.press("Shift+R")
    table = gm.panel("recovery").table
    assert table.item(0, 2).text() == "in 40 min"
    gm.type("30min\n")
    assert (gm.show("Ada")["fp"], table.item(0, 2).text(), gm.focus) == (9, "in 10 min", gm.tracker)


def test_first_aid_by_mouse(gm):
    gm.given("add Ada pc", "add Odo pc iq 14", "hp ada -6")
    gm.select("Ada")
    form = gm.turn_to("recovery", "First Aid")
    assert "a medic" in form.working.text()
    gm.pick(form.fields["Tech level"], "TL8")
    gm.pick(form.fields["Or by"], "Odo")
    gm.fill(form.roll.field, "10 4")
    gm.click(form.roll.button)
    assert gm.show("Ada")["hp"] == 8


def test_healing_rolls_are_typed_in_one_row(gm):
    gm.given("add Ada pc", "hp ada -6", "rest 5days")
    gm.select("Ada")
    gm.type("9 12 8\n")
    assert (gm.show("Ada")["hp"], gm.owed("Ada")) == (6, [("healing", 10)])
    assert "2 times" in gm.panel("owed").rows[0].target.text()


def test_a_reminder_is_set_and_announced(gm):
    gm.given("add Ada pc")
    gm.menu("Fight", "Set a reminder")
    gm.type("1h\t<b>Dawn</b>\n")
    gm.menu("Fight", "Wait", "1 h")
    assert gm.window.banner.text.startswith("Reminder: <b>Dawn</b>\n  Due ")
    assert gm.game.recent[-1].entries[-1].text == "Reminder: <b>Dawn</b>"


def test_a_feat_is_worked_out_and_then_applied(gm):
    gm.given("add Ada pc", "option dice table")
    gm.select("Ada")
    gm.press("Shift+E")
    gm.type("4h")
    form = gm.panel("feats").forms.view
    assert "12.5 mi" in form.answer.text()
    assert gm.show("Ada")["fp"] == 10
    gm.type("\n")
    assert gm.show("Ada")["fp"] == 6
    assert "1 ft 8 in" in gm.turn_to("feats", "Jump").answer.text()
    form = gm.turn_to("feats", "Fall")
    gm.fill(form.fields["Height"], "5")
    gm.fill(form.roll.field, "4\n")
    assert gm.show("Ada")["hp"] == 6


def test_action_points_come_and_go_with_their_option(gm):
    gm.given("add Ada pc", "start")
    dock, column = gm.window.docks["points"], list(gm.row("Ada")).index("ap")
    assert dock.isHidden() and gm.tracker.isColumnHidden(column)
    settings = gm.panel("settings")
    assert not settings.picks["ap-per"].isVisible()
    settings.parentWidget().parentWidget().ensureWidgetVisible(settings.picks["action-points"])
    gm.pick(settings.picks["action-points"], "On")
    assert not dock.isHidden() and not gm.tracker.isColumnHidden(column)
    gm.window.activateWindow()
    gm.select("Ada")
    gm.press("Shift+M")
    gm.type("5\n")
    assert gm.row("Ada")["ap"] == "2/10"
    gm.press("Shift+S")
    assert (gm.row("Ada")["ap"], gm.row("Ada")["fp"]) == ("7/10", "9/10")
    gm.double_click(gm.cell("Ada", "ap"))
    gm.press("Ctrl+A")
    gm.type("-3\n")
    assert gm.row("Ada")["ap"] == "4/10"
    gm.command("option action-points off")
    assert dock.isHidden() and gm.tracker.isColumnHidden(column)


def test_enter_on_a_tick_applies_a_form(fight):
    fight.given("end", "hp orc -3")
    form = fight.turn_to("recovery", "Bandage")
    form.ticks["timed"].setFocus()
    fight.press("Space", "Return")
    assert (fight.show("Orc")["hp"], fight.order["clock"]) == (10, 60)


def test_a_form_says_what_a_choice_still_lacks(fight):
    fight.given("hp orc -3")
    form = fight.turn_to("recovery", "Physician")
    fight.pick(form.fields["Or by"], "Ada")
    assert "tech level" in form.working.text()
