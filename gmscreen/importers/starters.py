"""The creatures that a new bestiary begins with."""

from msgspec.structs import replace

from gmscreen.campaign.records import Campaign, Creature
from gmscreen.importers.statblock import Block
from gmscreen.rules import tables


def starters() -> list[Creature]:
    rules, creatures = Campaign().rules, []
    for tags, blocks in tables.load("bestiary.toml", dict[str, tuple[str, ...]]).items():
        for text in blocks:
            block = Block(rules, text)
            block.assumed.clear()
            creatures.append(replace(block.creature(), tags=tuple(tags.split(", "))))
    return creatures
