from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign.register import PACKAGES
from gmscreen.campaign.steps.blows import Hit
from gmscreen.commands.blows import read_blow
from gmscreen.commands.grammar import VERBS, verb_names
from gmscreen.commands.language import NoVerb, complete, parse, verb_of
from gmscreen.commands.verbs.records import by_topic
from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from tests.support import play


@pytest.mark.parametrize(
    ("line", "word"), [("", "help"), ("frobnicate", "frobnicate"), ("hti orc 9", "hit"), ("sho ada", "show")]
)
def test_no_verb(game, line, word):
    assert verb_of(line, game.campaign) is None
    with pytest.raises(NoVerb, match=word):
        game.run(line)


def test_no_spelling_belongs_to_two_verbs():
    spellings = [spelling for verb in VERBS.values() for spelling in (verb.name, *verb.short)]
    assert len(spellings) == len(set(spellings))


def test_help_lists_every_verb(game):
    listed = set(game.run("help").text.replace(",", " ").split())
    assert listed & set(VERBS) == set(verb_names(game.campaign))
    assert "cast" in listed
    assert "climb" not in listed


@pytest.mark.parametrize("name", [verb.name for _, verbs in by_topic() for verb in verbs])
def test_every_verb_has_help_and_an_example_that_parses(game, name):
    play(
        game, "add Ada pc; add Odo pc; add Orc x3; add Ogre; add Sniper; add Wolf; add Boss; rename boss Orc"
    )
    play(game, "weapon orc Axe 12 2d cut; weapon sniper Rifle 12 5d pi range 500/3500")
    if VERBS[name].topic == "lite":
        play(game, "option edition 3")
    elif (package := PACKAGES.get(VERBS[name].topic)) and package.needs:
        play(game, f"option {package.needs} on")
    if VERBS[name].topic == "mass_combat":
        for troops in ("Rifles x2 for Red", "Jets for Red", "Truck for Red", "Pikes x2 for Blue"):
            play(game, f"element {troops} ts 4 tl 7")
    verb, text = VERBS[name], game.run(f"help {name}").text
    assert verb.summary
    assert all(part in text for part in (verb.usage, verb.summary, verb.example))
    assert verb_of(verb.example or name, game.campaign) is verb
    assert parse(verb.example or name, game.campaign).action is not None


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("pos", ["posture"]),
        ("POS", ["posture"]),
        ("help pos", ["help posture"]),
        ("show ad", ["show Ada"]),
        ("show orc", ['show "Orc 1"', 'show "Orc 2"']),
        ('show "ogre ', ['show "Ogre Chief"']),
        ("show ada,og", ['show ada,"Ogre Chief"']),
        ('show "Orc 1",ad', ['show "Orc 1",Ada']),
        ("show fo", ["show foes"]),
        ("h ada 9 nec", ["h ada 9 neck"]),
        ("hit ada 9 left-a", ["hit ada 9 left-arm"]),
        ("hit ada 9 neck sk", []),
        ("check ada ste", ["check ada Stealth"]),
        ("mark ada unc", ["mark ada unconscious"]),
        ('trait ada "hard to k', ['trait ada "Hard to Kill"']),
        ("option dice ta", ["option dice table"]),
        ("place ada after og", ['place ada after "Ogre Chief"']),
        ("frobnicate a", []),
        ("next ", []),
    ],
)
def test_completion(party, line, completed):
    found = complete(line, party.campaign)
    assert [line[: found.start] + option for option in found.options] == completed


def test_an_empty_line_offers_every_verb(party):
    every = {verb.name: verb.topic for _, verbs in by_topic() for verb in verbs}
    withheld = {word for package in PACKAGES.values() if package.needs for word in package.verbs}
    assert set(complete("", party.campaign).options) == set(every) - withheld
    party.run("option edition 3")
    assert {"climb", "hit"} <= set(complete("", party.campaign).options)
    assert not {"cast", "crit"} & set(complete("", party.campaign).options)


@pytest.mark.parametrize(
    ("name", "begun", "rest"),
    [
        ("Rat, the Bold", "remove rat", ""),
        ("Will", "set wil", " st 12"),
        ("Hand", "hit han", " 9"),
        ("All", "remove al", ""),
        ('Bob "the Knife"', "remove bob", ""),
    ],
)
def test_a_completed_name_means_that_combatant(party, ids, name, begun, rest):
    party.run(f"rename bo {name}")
    found, meant = complete(begun, party.campaign), []
    for option in found.options:
        with suppress(Refusal):
            meant.append(parse(begun[: found.start] + option + rest, party.campaign).action.who)
    assert ids(name) in meant


FILE_VERBS = {"new", "open", "save-copy"}
REAL = """ada orc1 orc2 orc all pcs foes ada,orc1 "Orc 1" 0 1 3 9 12 40 1,500 2d 2d+1 6dx2 3d(2) (0.5) 9cn 9?
    +2 -3 -40 =1 =3 =7 =12 =18 cut pi++ fat cor neck left-arm eye random crit dr st dx hp fp will speed dodge
    parry auto none x2 pc mook zero off to for 3s 8h stunned dead drunk lying shock knockdown death damage
    every miss unarmed spell head row regular secret diplomacy vs dark monster first after dice app Fit"""
JUNK = """" "" “ , ,, = == - + . .5 d 0d d0 1d1 x0 () (0) (inf) ∞ nan 1e9 ² ٣ ½ ß İ ́ ﷺ ¨ \\ % {} <b> 🐉
    \0 \udcff 999999999999999 99999999999999999999 -1000000 1000d100 100years"""
WORDS = st.sampled_from(REAL.split()) | st.sampled_from(REAL.split() + JUNK.split()) | st.text(max_size=4)
EXAMPLES = [(verb.example or name).split() for name, verb in VERBS.items() if name not in FILE_VERBS]


@st.composite
def lines(draw):
    """A verb's example, cut short and with words put in, so that many lines get past the parser."""
    verb, *words = draw(st.sampled_from(EXAMPLES))
    words = words[: draw(st.integers(0, 6))]
    for word in draw(st.lists(WORDS, max_size=3)):
        words.insert(draw(st.integers(0, len(words))), word)
    return f"{verb} {draw(st.sampled_from([' ', ' ', ' ', ''])).join(words)}"


@settings(max_examples=200)
@given(st.lists(lines(), min_size=5, max_size=10), st.sampled_from([(), (1,), (2, 3)]))
def test_any_line_is_answered_or_refused(script, selection):
    with closing(Game(seed=1)) as game:
        for line in ("add Ada pc", "add Orc", "add Orc", "add Ogre", "start", "hit ada 25"):
            game.run(line)
        for line in script:
            before = game.campaign, game.log(1)
            with suppress(Refusal):
                assert 0 <= complete(line, game.campaign).start <= len(line)
            with suppress(Refusal):
                read_blow(line.partition(" ")[2], Hit((1,), Damage(Dice(0))), game.campaign)
            with suppress(Refusal):
                parsed = parse(line, game.campaign, selection)
                game.preview(parsed.action, parsed.totals)
            assert (game.campaign, game.log(1)) == before
            try:
                game.run(line, selection)
            except Refusal as refusal:
                assert str(refusal)
                assert (game.campaign, game.log(1)) == before
