import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.campaign.players import VISIBLE, board
from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from tests.support import play

PNG = b"\x89PNG\r\n\x1a\n and so on"


@pytest.fixture
def ambush(game):
    play(game, "add Ada pc speed 8; add Assassin speed 7 hidden; add Orc speed 6 hp 12; add Prince speed 5")
    return game


def names(game):
    return [each.name for each in board(game.campaign).figures]


def test_npcs_come_into_view_with_the_fight_or_their_turn(ambush):
    assert names(ambush) == ["Ada"]
    play(ambush, "start; add Dragon speed 7.5")
    assert names(ambush) == ["Ada", "Orc", "Prince"]
    play(ambush, "next; reveal assassin; sit-out orc")
    assert names(ambush) == ["Ada", "Dragon", "Assassin", "Prince"]


@given(
    st.lists(st.booleans(), min_size=2, max_size=6).filter(lambda each: any(each) and not all(each)),
    st.integers(0, 12),
)
def test_the_board_is_the_same_as_if_the_hidden_were_not_there(hidden, turns):
    game = Game(seed=1)
    play(
        game,
        *(f"add F{at} speed {9 - at}{' hidden' * each}" for at, each in enumerate(hidden)),
        "start",
        *["next"] * turns,
    )
    before = board(game.campaign)
    play(game, *(f"remove f{at}" for at, each in enumerate(hidden) if each))
    assert board(game.campaign) == before


def test_an_alias_hides_name_and_face_and_copies_keep_their_secrets(ambush, tmp_path):
    (tmp_path / "prince.png").write_bytes(PNG)
    play(ambush, "portrait prince prince.png; alias prince as Masked man; dup prince; dup assassin; start")
    shown = board(ambush.campaign)
    assert sorted(names(ambush)) == ["Ada", "Masked man 1", "Masked man 2", "Orc"]
    assert not any(each.portrait for each in shown.figures)
    play(ambush, "alias Prince off")
    assert [each.portrait for each in board(ambush.campaign).figures if each.name == "Prince"] == [PNG]


def test_numbers_notes_and_secrets_change_nothing(ambush):
    play(ambush, "start; hp orc -1; mark orc stunned")
    before = board(ambush.campaign)
    play(
        ambush,
        (
            "note orc a werewolf; mark orc cursed by Ada; "
            "mark orc drunk; fp orc -9; set orc st 20 hp 12; hp orc -1"
        ),
    )
    play(
        ambush,
        'check ada per secret =3; mark orc "crippled by doubt"; remind 1min moon; hit assassin 9 cut',
    )
    assert board(ambush.campaign) == before
    assert str(before.figures[1]) == "Orc: scratched, stunned"


@pytest.mark.parametrize(
    ("hp", "words"),
    [
        (12, "unhurt"),
        (9, "scratched"),
        (8, "hurt"),
        (4, "hurt"),
        (3, "badly hurt"),
        (1, "badly hurt"),
        (0, "near collapse"),
    ],
)
def test_health_in_words(ambush, hp, words):
    play(ambush, "start", f"hp orc to {hp}" * (hp < 12))
    assert board(ambush.campaign).figures[1].health == words


def test_the_dead_look_like_the_unconscious_and_are_not_next(ambush):
    play(ambush, "start; mark orc dead; mark prince unconscious")
    shown = board(ambush.campaign)
    assert [str(each) for each in shown.figures[1:]] == ["Orc: down", "Prince: down"]
    assert (shown.acting, shown.following) == (0, 0)


def test_every_visible_condition_is_one_of_the_rules(game):
    play(game, "option last-gasp on; option bleeding on")
    known = set(game.campaign.rules.conditions)
    play(game, "option edition 3")
    assert set(VISIBLE) <= known | set(game.campaign.rules.conditions)


def test_a_portrait_must_be_an_image(ambush, tmp_path):
    (tmp_path / "notes.txt").write_text("not a picture")
    with pytest.raises(Refusal, match="PNG or JPEG"):
        play(ambush, "portrait ada notes.txt")


def test_a_mistyped_name_does_not_become_somebodys_alias(ambush):
    with pytest.raises(Refusal, match="Nobody here is called “vampire”"):
        ambush.run("alias vampire as Old man", (1,))


def test_a_number_gives_away_no_hidden_copy(ambush):
    play(
        ambush,
        (
            "add Ghoul x2 hidden speed 1; add Rat x2 hidden speed 2; "
            "alias ghoul1,ghoul2 as Old man; reveal ghoul2,rat1"
        ),
    )
    assert names(ambush) == ["Ada", "Rat", "Old man"]


def test_an_alias_hides_an_npcs_side(game):
    play(game, "add Ada pc; add Spy; add Guide ally; add Orc; start")
    play(game, "alias ada as Lady; alias spy as Child; alias guide as Monk")
    sides = {each.name: each.friendly for each in board(game.campaign).figures}
    assert sides == {"Lady": True, "Child": None, "Monk": None, "Orc": False}
