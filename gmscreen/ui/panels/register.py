"""The panels, as much as is known of each before it is built."""

from gmscreen.campaign.records import Campaign
from gmscreen.rules.base import Record


class PanelSpec(Record, frozen=True):
    title: str
    module: str  # under gmscreen.ui.panels
    widget: str
    tables: tuple[str, ...] = ()  # a result on one of these brings it forward
    closed: bool = False  # until it is asked for
    topic: str = ""  # of a pinned table
    needs: str = ""  # the optional rule with which it comes and goes
    rule: str = ""  # one that an edition may lack, and then it has no use
    key: str = ""  # for such a panel
    unasked: bool = True  # it opens when that rule is switched on


PANELS = {
    "initiative": PanelSpec("Initiative", "initiative.panel", "InitiativePanel"),
    "owed": PanelSpec("Owed rolls", "owed", "OwedPanel"),
    "log": PanelSpec("Log", "log", "LogPanel"),
    "location": PanelSpec("Hit location", "location.panel", "LocationPanel", ("location",), rule="location"),
    "critical": PanelSpec(
        "Critical",
        "critical",
        "CriticalPanel",
        ("hit", "head", "miss", "unarmed", "spell", "malfunction"),
        rule="crit",
    ),
    "attack": PanelSpec("Attack", "attack", "AttackPanel"),
    "defense": PanelSpec("Defense", "defense", "DefensePanel"),
    "blast": PanelSpec("Explosion", "blast", "BlastPanel", closed=True),
    "spells": PanelSpec("Spells", "spells", "SpellsPanel", closed=True, rule="cast"),
    "settings": PanelSpec("Settings", "settings", "SettingsPanel", closed=True),
    "details": PanelSpec("Details", "details.panel", "DetailsPanel"),
    "reference": PanelSpec("Reference", "reference.panel", "ReferencePanel"),
    "bestiary": PanelSpec("Bestiary", "bestiary", "BestiaryPanel", closed=True),
    "encounters": PanelSpec("Encounters", "encounters", "EncountersPanel", closed=True),
    "party": PanelSpec("Party", "party", "PartyPanel", closed=True),
    "recovery": PanelSpec("Recovery", "recovery", "RecoveryPanel", closed=True),
    "feats": PanelSpec("Feats", "feats", "FeatsPanel", closed=True),
    "points": PanelSpec("AP", "points", "PointsPanel", closed=True, needs="action-points"),
    "build": PanelSpec("Build", "lite", "BuildPanel", closed=True, needs="lite", key="Shift+B"),
    "career": PanelSpec(
        "Career", "lite", "CampaignPanel", closed=True, needs="lite", key="Shift+C", unasked=False
    ),
    "hazards": PanelSpec(
        "Hazards", "lite", "HazardsPanel", closed=True, needs="lite", key="Shift+Z", unasked=False
    ),
    "artillery": PanelSpec(
        "Artillery", "lite", "ArtilleryPanel", closed=True, needs="lite", key="Shift+G", unasked=False
    ),
    "battle": PanelSpec(
        "Battle", "battle.panel", "BattlePanel", closed=True, needs="mass-combat", key="Shift+T"
    ),
    "wealth": PanelSpec(
        "Wealth", "wealth", "WealthPanel", closed=True, needs="abstract-wealth", key="Shift+Y"
    ),
    "languages": PanelSpec(
        "Languages", "languages", "LanguagesPanel", closed=True, needs="languages", key="Shift+L"
    ),
    "guns": PanelSpec("Guns", "guns", "GunsPanel", closed=True, needs="survivable-guns", key="Shift+V"),
    "knacks": PanelSpec("Knacks", "knacks", "KnacksPanel", closed=True, needs="knacks", key="Shift+K"),
    "niches": PanelSpec("Niches", "niches", "NichesPanel", closed=True, needs="niches", key="Shift+N"),
    "reaction": PanelSpec("Reaction", "reaction", "ReactionPanel", ("reaction",)),
    "fright": PanelSpec("Fright", "fright", "FrightPanel", ("fright",)),
    "rolls": PanelSpec("Rolls", "rolls", "RollsPanel"),
}
UPPER_LEFT = ("initiative", "battle")
UPPER_RIGHT = (
    "location",
    "attack",
    "critical",
    "details",
    "reference",
    "bestiary",
    "party",
    "spells",
    "recovery",
    "build",
    "artillery",
    "wealth",
    "languages",
    "niches",
)
LOWER_RIGHT = (
    "reaction",
    "defense",
    "fright",
    "rolls",
    "blast",
    "encounters",
    "feats",
    "points",
    "career",
    "hazards",
    "guns",
    "knacks",
    "settings",
)


LASTING = ("initiative", "log")  # the rest can be made anew


def offered(name: str, campaign: Campaign) -> bool:
    spec = PANELS.get(name)
    return not spec or (
        spec.needs in ("", *campaign.scene.options.optional) and spec.rule not in campaign.rules.lacks
    )
