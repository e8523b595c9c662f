def test_the_form_shows_what_suppression_fire_will_use(gm):
    gm.given("add Ada pc dx 14", "add Orc", "weapon ada Rifle 13 5d pi acc 5 range 500/3500 rof 12", "start")
    gm.desk.aim("skull")
    gm.press("Shift+A")
    panel = gm.panel("attack")
    gm.type("m")
    assert panel.roll.button.text() == "Roll"
    gm.type("supp")
    assert (panel.numbers["shots"].placeholderText(), panel.location.isVisible()) == ("12", False)
    assert "to hit" in panel.odds.text()
