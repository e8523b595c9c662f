"""House modifier lists, and the options that Martial Arts adds to them."""

import pytest

from gmscreen.campaign.steps.house import SetHouseTable
from gmscreen.reference.library import library
from gmscreen.rules.tables import HouseTable


def listed(game, name):
    return {each.label: each for each in game.campaign.rules.checklists[name] if each.listed}


def save(game, name, without=()):
    topic = library(game.campaign)[f"{name}-modifiers"]
    rows = tuple(row for row in topic.form[1:] if row[0] not in without)
    game.do(SetHouseTable(HouseTable(topic.id, topic.title, rows)))


@pytest.mark.parametrize("name", ["melee", "ranged", "defense"])
@pytest.mark.parametrize("saved_before", [False, True])
def test_a_list_saved_without_martial_arts_gains_its_options(game, name, saved_before):
    game.run("option martial-arts on")
    book = listed(game, name)
    if saved_before:
        save(game, name)
    game.run("option martial-arts off")
    shown = listed(game, name)
    save(game, name, without=[left_out := next(iter(shown))])
    save(game, name)  # as the editor shows it
    assert listed(game, name).keys() == shown.keys() - {left_out}
    game.run("option martial-arts on")
    assert listed(game, name) == {label: each for label, each in book.items() if label != left_out}


def test_an_option_that_was_left_out_stays_out(game):
    game.run("option martial-arts on")
    save(game, "ranged", without=["Deceptive, per −1 to Dodge"])
    game.run("option martial-arts off")
    game.run("option martial-arts on")
    assert not any(each.word == "deceptive" for each in listed(game, "ranged").values())
