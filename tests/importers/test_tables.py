import pytest

from gmscreen.rules.base import Refusal

CLEAN = 'Roll,Result\n1-2,"Rain, cold"\n3-5,Café weather\n6,Storm\n'
ROWS = (("1-2", "Rain, cold", ""), ("3-5", "Café weather", ""), ("6", "Storm", ""))


def imported(game, tmp_path, data):
    (path := tmp_path / "Weather.csv").write_bytes(data)
    game.run(f'house-import "{path}"')
    return game.campaign.house[0]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        f"Spring weather,\n,\n{CLEAN},\n\n".encode(),
        "ROLL;RESULT\n1–2;Rain, cold\n3 - 5;Café weather\n6;Storm".encode(),
        "1-2\tRain, cold\n\n3-5\tCafé weather\n6\tStorm".encode(),
        "From;To;Result\n1;2;Rain, cold\n3;5;Café weather\n6;;Storm".encode(),
        "1-2. Rain, cold\n3-5: Café weather\n6 Storm".encode(),
        "```\n| Roll | Result |\n|---|---|\n|1-2|Rain, cold|\n|3-5|Café weather|\n|6|Storm|\n```".encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(game, tmp_path, data):
    table = imported(game, tmp_path, data)
    assert (table.title, table.dice, table.rows) == ("Weather", "1d", ROWS)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No row has a total"),
        (b"Roll,Result\n02-Jan,Rain\n3-6,Fair", "Row 2: .* is a date"),
        (b"Title\n\nRoll,Result\n1-2,Rain\n4-6,Fair", "Row 5: nothing has 3"),
        (b"PK\x03\x04\0\0\0\x08\0", "not text"),
        (b"1" * 1_000_001, "over the limit"),
    ],
    ids=["empty", "date", "gap", "workbook", "huge"],
)
def test_a_bad_file_names_its_cause(game, tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        imported(game, tmp_path, data)
    assert game.campaign.house == ()
