"""All the topics of one campaign, with its house tables in their places."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module
from itertools import count

from msgspec.structs import replace

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.register import PACKAGES, editions_of, packages_on
from gmscreen.reference import feats, from_rules
from gmscreen.reference.topics import Topic
from gmscreen.rules.base import Refusal
from gmscreen.rules.house import in_force, span_of
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.tables import OWN, Cells, HouseTable
from gmscreen.rules.wording import fold, listed, plain

GROUPS = (
    "Combat",
    "Injury",
    "Recovery and travel",
    "Criticals",
    "Weapons",
    "Fright and reactions",
    "Success rolls",
    "Skill modifiers",
    "Size and distance",
    "Strength",
    "Characters",
    "House tables",
    "Martial Arts",
    "Other bodies",
    *(package.title for package in PACKAGES.values()),
)
OWN_TOPICS = {4: "gmscreen.reference.basic_set"}  # another edition's come with its package
LONGEST_KEY = 4  # so that with "/" and Enter no topic is more than six keys away


def library(campaign: Campaign) -> dict[str, Topic]:
    options = campaign.scene.options
    return _library(campaign.rules, options.units == "metric", options.optional)


@lru_cache(maxsize=4)
def _library(rules: Ruleset, metric: bool, optional: tuple[str, ...]) -> dict[str, Topic]:
    topics = [*from_rules.topics(rules), *feats.topics(rules, metric=metric)]
    if own := OWN_TOPICS.get(rules.edition):
        topics += import_module(own).topics(rules, metric=metric)
    for name, package in PACKAGES.items():
        if name in packages_on(optional) or (package.always_listed and rules.edition in editions_of(name)):
            topics += import_module(f"gmscreen.optional.{name}.tables").topics(rules, metric=metric)
    for topic in rules.load("reference", dict[str, tuple[Topic, ...]])["topics"]:
        rows = rules.house[topic.id].rows if topic.id in rules.house else topic.rows
        fitted = tuple((*row, *[""] * len(topic.headings))[: len(topic.headings)] for row in rows)
        topics.append(replace(topic, rows=fitted, form=(topic.headings, *topic.rows)))
    topics.sort(key=lambda topic: GROUPS.index(topic.group))
    housed = [_own(rules, house) for house in rules.house.values() if house.id.startswith(OWN)]
    taken: set[str] = set()
    found = {}
    # The book's come first, so that a house table changes none of their keys.
    for topic in (*topics, *housed):
        taken.add(key := next(key for key in _keys(topic.title) if key not in taken))
        if house := rules.house.get(topic.id):
            topic = replace(topic, housed=True, form=(*(topic.form or ((),))[:1], *_editable(rules, house)))
        found[topic.id] = replace(topic, key=key)
    return dict(sorted(found.items(), key=lambda item: GROUPS.index(item[1].group)))


def _editable(rules: Ruleset, house: HouseTable) -> tuple[Cells, ...]:
    book = rules.book_checklists.get(house.checklist)
    return in_force(house, book) if book else house.rows


def _own(rules: Ruleset, house: HouseTable) -> Topic:
    try:
        table = rules.table(house.id)
        typed = sorted(((*cells, "") for cells in house.rows), key=lambda cells: span_of(cells[0]))
        told = tuple(
            replace(row, text=f"{row.text} ({cells[2]})") if cells[2] else row
            for row, cells in zip(table.rows, typed, strict=True)
        )
        return from_rules.rolled(house.id, "House tables", replace(table, rows=told))
    except Refusal as fault:  # it is shown as it was typed, to be mended
        rows = tuple((*row, "", "")[:3] for row in house.rows)
        form = from_rules.ROLL_FORM
        return Topic(house.id, house.title, "House tables", "", form, rows, str(fault), form=(form,))


def _keys(title: str) -> Iterator[str]:
    words = re.findall(r"[a-z0-9]+", plain(title)) or ["t"]
    yield words[0][:LONGEST_KEY]
    for word in words[1:]:
        yield words[0][:2] + word[:2]
    yield "".join(word[0] for word in words)[:LONGEST_KEY]
    yield from (f"{words[0][: max(LONGEST_KEY - len(str(n)), 0)]}{n}" for n in count(2))


def topic_named(campaign: Campaign, name: str) -> Topic:
    """By its title, its key, or the beginning of just one title."""
    topics, key = library(campaign).values(), fold(name)
    matches = ([t for t in topics if key == fold(getattr(t, field))] for field in ("title", "id", "key"))
    whole = next(filter(None, matches), None)
    found = whole or [topic for topic in topics if key and fold(topic.title).startswith(key)]
    if len(found) > 1:
        raise Refusal(f"“{name}” could be {listed((topic.title for topic in found), 'or')}.")
    if not found:
        raise Refusal(f"There is no table “{name}”. Try: find {name}")
    return found[0]
