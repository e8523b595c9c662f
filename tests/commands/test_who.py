import pytest

from gmscreen.commands.language import parse
from gmscreen.rules.base import Refusal
from tests.support import named

FOES = ["Orc 1", "Orc 2", "Ogre Chief"]


def changed(before, after):
    return [who.name for who in after.combatants if who != before.find(who.id)]


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("ada", ["Ada"]),
        ("A", ["Ada"]),
        ("ORC2", ["Orc 2"]),
        ('"Orc 2"', ["Orc 2"]),
        ("“orc 2”", ["Orc 2"]),
        ("orc-2", ["Orc 2"]),
        ("og", ["Ogre Chief"]),
        ("ogrechief", ["Ogre Chief"]),
        ("orc2,ada", ["Orc 2", "Ada"]),
        ("orc2, ada, bo", ["Orc 2", "Ada", "Bo"]),
        ('"Orc 1","Ogre Chief"', ["Orc 1", "Ogre Chief"]),
        ("ada,ada,pcs", ["Ada"]),
        ("PCS", ["Ada"]),
        ("allies", ["Bo"]),
        ("foes", FOES),
        ("npcs", ["Bo", *FOES]),
        ("all", ["Ada", "Bo", *FOES]),
        ("bo,foes", ["Bo", *FOES]),
    ],
)
def test_who(party, ids, words, names):
    assert parse(f"heal {words}", party.campaign).action.who == ids(*names)


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("add Adam; show ada", "Ada"),
        ("add Adam; show adam", "Adam"),
        ("add Rat x12; show rat1", "Rat 1"),
        ("add Zoë; show zoe", "Zoë"),
        ("add Zoë; show ZOE\u0308", "Zoë"),
        ("add O’Neil; show o'neil", "O’Neil"),
        ("add Игорь; show иго", "Игорь"),
        ("add 武蔵; show 武", "武蔵"),
        ("add 🐉; show 🐉", "🐉"),
        ('add "<b>&amp"; show <b>', "<b>&amp"),
        ('add ".*"; show .*', ".*"),
        ('add "Rat, the Bold"; show "rat, the"', "Rat, the Bold"),
        ('add "all"; show "all"', "all"),
        ('add "12"; hit "12" 3', "12"),
        ('add Neck; hit "neck" 3', "Neck"),
        ("add Cutter; hit cutt 3 cut", "Cutter"),
        ("add Cutter; hit cut 3 ada", "Ada"),
        ("add Allan; show alla", "Allan"),
    ],
)
def test_odd_names(run, lines, name):
    assert run(lines)["name"] == name


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        ("hp orc -1", "Orc 1 or Orc 2"),
        ("hp o -1", "Ogre Chief"),
        ("hp ada,orc -1", "Orc 1 or Orc 2"),
        ("hp zed -1", "zed"),
        ("hp -1 zed", "zed"),
        ("hp ada,zed -1", "zed"),
        ("hp zed,ada -1", "zed"),
        ("hp orc3 -1", "orc3"),
        ('hp "" -1', "Nobody"),
        ("hp -1", "combatant"),
        ("remove bo; hp allies -1", "allies"),
        ("add Rat x12; remove rat1; hp rat1 -1", "rat1"),
        ("add Rat x999; hp rat -1", "more"),
        ("rename foes Grishnak", "one combatant"),
        ("place ada after zed", "zed"),
    ],
)
def test_refusals(refused, lines, word):
    refused(lines, word)


@pytest.mark.parametrize(
    "line",
    [
        "hit 5 cut",
        "hp -3",
        "fp -3",
        "posture kneeling",
        "mark stunned",
        "mark blessed for 1h",
        "set st 15",
        "trait Unliving",
        "skill Climbing 12",
        "armor 4 skull",
        "note Wants revenge",
        "side pc",
        "mook",
        "sit-out",
        "place first",
        "fright =18 =10 =3 =3",
    ],
)
def test_the_selection_is_the_default(party, ids, line):
    before = party.campaign
    party.run(line, ids("Orc 1", "Orc 2"))
    assert "Orc 1" in changed(before, party.campaign)
    assert set(changed(before, party.campaign)) <= {"Orc 1", "Orc 2"}


@pytest.mark.parametrize(
    "line",
    ["hit 5 ada", "hp -3 ada", "set st 15 ada", "mark ada stunned", "mark stunned ada", "trait Fit ada"],
)
def test_a_name_beats_the_selection(party, ids, line):
    before = party.campaign
    party.run(line, ids("Orc 1"))
    assert changed(before, party.campaign) == ["Ada"]


@pytest.mark.parametrize(
    "line",
    [
        "hit zed 5",
        "hit 5 zed",
        "hp zed -3",
        "remove zed",
        "check zed dx",
        "mark zed stunned",
        "trait zed Fit",
    ],
)
def test_a_mistyped_name_never_falls_to_the_selection(refused, ids, line):
    refused(line, "zed", ids("Orc 1"))


@pytest.mark.parametrize(
    ("other", "line"),
    [
        ("Fatima", "hit 3 fat"),
        ("Sita", "posture sit"),
        ("Deadeye", "mark dead"),
        ("Hardy", "trait Hard to Kill 2"),
    ],
)
def test_a_keyword_beats_the_beginning_of_a_name(party, ids, other, line):
    party.run(f"add {other}")
    before = party.campaign
    party.run(line, ids("Orc 1"))
    assert changed(before, party.campaign) == ["Orc 1"]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("mark ogre chief stunned", "mark ogrechief stunned"),
        ("trait ogre chief Unliving", "trait ogrechief Unliving"),
        ("mark rat 2 stunned", "mark rat2 stunned"),
        ("trait rat 2 Unliving", "trait rat2 Unliving"),
    ],
)
def test_a_name_typed_with_its_space_is_read_whole(party, run, line, meant):
    run("add Rat; add Rat")
    assert parse(line, party.campaign) == parse(meant, party.campaign)


def test_a_bare_number_is_nobodys_roll(run, ids):
    assert "name" not in run("check 12 =10", ids("Ada"))
    assert run("check dx =10", ids("Ada"))["target"] == 13


def test_a_selection_that_has_left(refused, ids):
    refused("remove orc1; hp -3", "no longer", ids("Orc 1"))


def test_a_number_is_not_joined_to_a_name_that_ends_in_one(game):
    game.run("option niches on")
    game.run("add Rat x12")
    assert game.run("niche rat1 2 Gnawing").text.startswith("Rat 1: holds the niche Gnawing, at level 2")


@pytest.mark.parametrize(
    ("word", "name"), [("odo", "Brother Odo"), ("wolf2", "Grey Wolf 2"), ("ogre", "Ogre Mage")]
)
def test_a_name_is_known_by_its_last_words_where_no_other_begins_so(game, word, name):
    for line in ("add Brother Odo", "add Grey Wolf x2", "add Hill Ogre", "add Ogre Mage"):
        game.run(line)
    assert game.run(f"show {word}").facts["name"] == name


@pytest.mark.parametrize("word", ["wolf", "2", "od"])
def test_last_words_must_be_whole_and_fit_one(game, word):
    for line in ("add Brother Odo", "add Grey Wolf", "add Dire Wolf", "add Giant Rat x2"):
        game.run(line)
    with pytest.raises(Refusal):
        game.run(f"show {word}")


@pytest.mark.parametrize("selected", ["Ada", "Brother Odo"])
@pytest.mark.parametrize(
    "line",
    [
        "rename {} Bob",
        "note {} Owes money",
        "cast {} Sleep 14 cost 4",
        "skill {} Stealth 12",
        "weapon {} Knife 12 1d cut",
        "mark {} on fire",
        "clear {} stunned",
        "forget {} Sleep",
        "hit {} 3 blah",
        "mark {}",
    ],
)
def test_last_words_are_read_just_as_the_whole_name_is(game, line, selected):
    for each in ("add Ada", "add Brother Odo"):
        game.run(each)
    selection = (named(game, selected).id,)

    def read(name):
        try:
            return parse(line.format(name), game.campaign, selection)
        except Refusal as refusal:
            return str(refusal)

    assert read("odo") == read('"Brother Odo"')


def test_shared_last_words_are_refused_and_quoted_ones_are_text(game):
    for line in ("add Ada", "add Grey Wolf", "add Dire Wolf"):
        game.run(line)
    ada = (named(game, "Ada").id,)
    with pytest.raises(Refusal, match="could be Dire Wolf or Grey Wolf"):
        parse("note wolf bite", game.campaign, ada)
    game.do(parse('note "wolf"', game.campaign, ada).action)
    assert [who.name for who in game.campaign.combatants if "wolf" in repr(who)] == ["Ada"]
