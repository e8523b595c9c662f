"""Languages as skills (PY18-23)."""

from gmscreen.campaign.plugins import Plugin
from gmscreen.campaign.records import Combatant
from gmscreen.campaign.step import Facts
from gmscreen.optional.languages import rolls  # noqa: F401 - it declares an owed roll
from gmscreen.optional.languages.speakers import SPEECH
from gmscreen.rules.ruleset import Ruleset


class Languages(Plugin):
    folder = "languages"

    def facts(self, rules: Ruleset, who: Combatant) -> Facts:
        speech = SPEECH.of(who)
        known = {each.name: [each.spoken, each.written] for each in speech.known}
        return {"languages": known, "scripts": list(speech.scripts)}


PLUGIN = Languages
