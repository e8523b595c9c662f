"""How the log tells of a condition's end."""

import pytest

from tests.support import play


@pytest.mark.parametrize(
    ("edition", "name", "said"),
    [
        (4, "stunned", "no longer stunned"),
        (4, "guard down", "guard no longer down"),
        (4, "late fuse", "late fuse ends"),
        (4, "destroyed left eye", "left eye no longer destroyed"),
        (3, "hyper-reflexes", "hyper-reflexes end"),
        (3, "light cover", "no longer in light cover"),
        # No guess is made at the grammar of the GM's own.
        (4, "blessing", "no longer marked “blessing”"),
        (4, "speed", "no longer marked “speed”"),
        (4, "frozen", "no longer marked “frozen”"),
        (4, "shield wall", "no longer marked “shield wall”"),
    ],
)
def test_the_table_has_the_words(game, edition, name, said):
    play(game, f'option edition {edition}; add Elf; mark elf "{name}"')
    assert game.run(f'clear elf "{name}"').text == f"Elf: {said}"
