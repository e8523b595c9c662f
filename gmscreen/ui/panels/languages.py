"""The Languages panel."""

from gmscreen.campaign.records import Campaign
from gmscreen.commands.words import quoted
from gmscreen.optional.languages.kinship import atlas
from gmscreen.optional.languages.speakers import SPEECH
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.forms import ListingPanel, Rows
from gmscreen.ui.widgets.line_form import Ask, Choices, Form


def _languages(campaign: Campaign) -> Choices:
    return {quoted(name, True): name for name in sorted(atlas(campaign))}


LANGUAGE = Ask("Language", choices=_languages)
SCRIPT = Ask("Script", "script {}", name=True)
PITCHED = Ask("Pitched at", "pitched {}", "level")
EASE = Ask("Setting", choices={"": "Stressed", "calm": "Calm +4", "helped": "Helped +8"})
DIALECT = Ask("Dialect", "dialect {}", name=True)
WRITTEN, NEW = ("written", "Written"), ("new", "Never met")
FORMS = (
    Form("Who?", "understands", "", (LANGUAGE, EASE, PITCHED, DIALECT, SCRIPT), (WRITTEN, NEW), button=""),
    Form(
        "Follow",
        "comprehend {who}",
        "",
        (LANGUAGE, EASE, PITCHED, DIALECT, SCRIPT),
        (WRITTEN, NEW),
        dice=True,
    ),
    Form(
        "Translate",
        "translate {who}",
        "",
        (Ask("From", choices=_languages), Ask("Into", "into {}", choices=_languages), EASE, PITCHED, DIALECT),
        (WRITTEN, NEW, ("live", "Live")),
        dice=True,
    ),
    Form(
        "Skill",
        "converse {who}",
        "A skill is held to the language. An art takes the worse of two rolls.",
        (Ask("Skill", needed=True), LANGUAGE, PITCHED, Ask("Down to", "down-to {}", "level")),
        (WRITTEN, ("art", "An art")),
        dice=True,
    ),
    Form(
        "Default",
        "language",
        "What a skill in one language gives in another.",
        (
            Ask("Known", choices=_languages, span=2),
            Ask("At", hint="level", needed=True),
            Ask("Other", choices=_languages, span=2),
        ),
        (WRITTEN,),
        button="",
    ),
    Form(
        "Learn",
        "speaks {who}",
        "A native has IQ+2 in both. Writing brings the usual script.",
        (
            Ask("Language", choices=_languages),
            Ask("Spoken"),
            Ask("Written", "written {}"),
            SCRIPT,
            DIALECT,
        ),
        (("native", "Native"), ("off", "Forget it")),
    ),
    Form(
        "Invent",
        "tongue",
        "A language of the campaign’s own.",
        (
            Ask("Name", needed=True, name=True),
            Ask("Family", "family {}", "Fey/Sylvan", name=True),
            SCRIPT,
            Ask("Default from", "from {}", name=True),
            Ask("At", hint="-3"),
        ),
        (("signed", "Signed"), ("off", "Remove it")),
    ),
)


class LanguagesPanel(ListingPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Languages", FORMS, "<*", ("Name", "Spoken/written"))

    def rows(self) -> Rows:
        return ((who.id, (who.name, str(SPEECH.of(who)))) for who in self.company())
