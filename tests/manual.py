"""Write the verbs' part of docs/commands.md from their declarations."""

from pathlib import Path

from gmscreen.commands import language  # noqa: F401 - it declares the verbs
from gmscreen.commands.verbs.records import by_topic

COMMANDS_PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def commands_page():
    head, mark, _ = COMMANDS_PAGE.read_text(encoding="utf-8").partition("-->\n")
    lines = []
    for title, verbs in by_topic():
        lines += ["", f"## {title}", "", "| Command | What it does |", "|---|---|"]
        for verb in verbs:
            short = f" Also `{'`, `'.join(verb.short)}`." if verb.short else ""
            example = f"<br>`{verb.example}`" if verb.example else ""
            cells = (f"`{verb.usage}`", f"{verb.summary}{short}{example}")
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return head + mark + "\n".join(lines) + "\n"


if __name__ == "__main__":
    COMMANDS_PAGE.write_text(commands_page(), encoding="utf-8")
