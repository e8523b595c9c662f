import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.campaign.records import Campaign
from gmscreen.commands import language  # noqa: F401 - it declares the verbs that are searched
from gmscreen.commands.finding import find
from gmscreen.reference.library import library
from tests.support import play

BOOK = Campaign()
TOPICS = library(BOOK)


@pytest.mark.parametrize("topic", TOPICS.values(), ids=list(TOPICS))
def test_each_topic_is_whole_and_comes_first_for_at_most_four_letters(topic):
    first = find(BOOK, topic.key)[0]
    assert (first.id, first.row) == (topic.id, None)
    assert len(topic.key) <= 4
    assert topic.page
    assert {len(row) for row in topic.rows} == {len(topic.headings)}


@pytest.mark.parametrize(
    ("query", "topic", "row"),
    [
        ("aoa", "maneuvers", "All-Out Attack"),
        ("rof", "weapon-statistics", "RoF"),
        ("prone", "postures", "Lying"),
        ("dark", "melee-modifiers", "Darkness"),
        ("flank", "defense-modifiers", "From the side"),
        ("half damage", "weapon-statistics", "1/2D"),
        ("skull", "location", "Skull"),
        ("stunned", "conditions", "Stunned"),
        ("BRICK", "cover", "Brick"),
        ("aluminium", "cover", "Aluminum"),
        ("evalaute", "maneuvers", "Evaluate"),
    ],
)
def test_it_lands_on_the_row(query, topic, row):
    first = find(BOOK, query)[0]
    assert first.id == topic
    assert TOPICS[topic].rows[first.row][0].startswith(row)


@pytest.mark.parametrize(
    ("query", "topic"),
    [
        ("fumble", "miss"),
        ("jam", "malfunction"),
        ("called shot", "location"),
        ("B551", "postures"),
        ("shotgun", "attack-options"),
        ("basic lift", "lifting"),
        ("manoeuvres", "maneuvers"),
        ("psotures", "postures"),
    ],
)
def test_slang_spelling_and_slips_find_the_table(query, topic):
    assert find(BOOK, query)[0].id == topic


def test_it_finds_commands_combatants_and_house_tables(game):
    play(game, "add Grishnak", 'house Weather 1d "1-5 Fair // 6 Sleet"')
    firsts = [find(game.campaign, query)[0] for query in ("grish", "retype", "sleet")]
    assert [(item.kind, item.row) for item in firsts] == [
        ("combatant", None),
        ("command", None),
        ("topic", 1),
    ]


@given(st.text(max_size=60))
def test_whatever_is_typed_the_results_are_few_and_real(query):
    found = find(BOOK, query)
    assert len(found) <= 12
    assert all(item.id in TOPICS for item in found if item.kind == "topic")


@pytest.mark.parametrize(
    ("topic", "label", "values"),
    [
        ("postures", "Lying", [-4, -3, -2]),
        ("location", "Skull", [-7]),
        ("size", "3 yd", [1]),
        ("defense-modifiers", "Retreat", [3, 1]),
        ("strength", "13", []),
    ],
)
def test_a_row_gives_its_modifiers(topic, label, values):
    at = [row[0] for row in TOPICS[topic].rows].index(label)
    assert [each.value for each in TOPICS[topic].modifiers(at)] == values


@pytest.mark.parametrize(
    ("topic", "row", "says"),
    [
        ("martial-options", "All-Out Attack (Long)", "MA97"),
        ("lost-hp", "0 or less", "each full multiple of HP"),
    ],
)
def test_what_an_entry_says(topic, row, says):
    assert says in dict(TOPICS[topic].rows)[row]
