"""Niche Protection (PY33-34)."""

from gmscreen.campaign.plugins import Plugin
from gmscreen.campaign.step import Step
from gmscreen.optional.niches.holding import NICHES
from gmscreen.rules.character import ATTRIBUTES
from gmscreen.rules.success import Target
from gmscreen.rules.wording import fold


class NicheProtection(Plugin):
    def attempting(self, step: Step, who: int, so_far: Target) -> Target:
        """A niche as broad as an attribute tells only when the GM says so."""
        niche = None if fold(so_far.name) in ("", *ATTRIBUTES) else NICHES.get(step, so_far.name)
        return niche.against(step, who, so_far) if niche else so_far


PLUGIN = NicheProtection
