from tests.manual import COMMANDS_PAGE, commands_page


def test_the_commands_page_matches_the_declarations():
    assert COMMANDS_PAGE.read_text(encoding="utf-8") == commands_page(), "run: python -m tests.manual"
