"""The optional rules, as much as is known of each while it is off and unloaded."""

from gmscreen.rules.base import Record


class Variant(Record, frozen=True):
    """A choice within an optional rule."""

    title: str
    text: str
    values: dict[str, str]  # the label for each word; the first is the default


class OptionalSpec(Record, frozen=True):
    title: str
    text: str
    module: str  # under gmscreen.optional; its PLUGIN is the rule's class
    variants: dict[str, Variant] = {}  # noqa: RUF012
    editions: tuple[int, ...] = (4,)
    built_in: bool = False  # it comes and goes with its edition, and has no switch

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]


class Package(Record, frozen=True):
    """What a folder under gmscreen.optional adds besides its rules, in modules `verbs` and `tables`."""

    title: str
    verbs: tuple[str, ...] = ()
    always_listed: bool = False  # its tables are in the reference while it is off
    needs: str = ""  # the rule without which its verbs are mere words
    lookups: tuple[str, ...] = ()  # verbs that work without it

    @property
    def words(self) -> tuple[str, ...]:
        return self.verbs + self.lookups


_SWITCH = {"off": "Off", "on": "On"}
OPTIONAL_RULES = {
    "martial-arts": OptionalSpec(
        "Martial Arts",
        "Adds Committed and Defensive Attacks, and more feints, parries and hit locations",
        "martial_arts",
    ),
    "bleeding": OptionalSpec(
        "Bleeding", "Cuts, stabs and bullets bleed until they are stopped", "bleeding", editions=(3, 4)
    ),
    "lite": OptionalSpec("the 3rd edition", "", "lite.plugin", editions=(3,), built_in=True),
    "impairment": OptionalSpec(
        "Impairment",
        "Each fifth of FP lost costs 1 DX, IQ and HT, and a tenth of ST",
        "last_gasp.impairment",
        {
            "fine-st": Variant("Fine ST", "ST falls with every FP, by half the share lost", _SWITCH),
            "stop-at-zero": Variant("Stop at 0 FP", "Impairment grows no worse below 0 FP", _SWITCH),
        },
    ),
    "persistence": OptionalSpec(
        "Persistence",
        "Losing FP calls for a Will roll to keep going",
        "last_gasp.persistence",
        {"uncapped-injury": Variant("Uncapped injury", "Wounds can cost that roll more than −4", _SWITCH)},
    ),
    "hitting-the-wall": OptionalSpec(
        "Hitting the wall", "Any FP lost may injure, in place of the sure injury below 0", "last_gasp.wall"
    ),
    "slow-recovery": OptionalSpec(
        "Slow recovery",
        "FP come back in hours or days: mild, then severe, then deep fatigue",
        "last_gasp.slow_recovery",
        {
            "spell-fp": Variant(
                "Spells’ FP", "What a spell of several FP costs", {"full": "In full", "one": "1 FP"}
            )
        },
    ),
    "action-points": OptionalSpec(
        "Action Points",
        "Attacks, defenses, movement and wounds use up AP, and pauses restore them",
        "last_gasp.action_points.plugin",
        {
            "ap-per": Variant(
                "AP are paid",
                "For each attack, or once a maneuver",
                {"action": "By action", "maneuver": "By maneuver"},
            ),
            "ap-movement": Variant(
                "Movement",
                "Pay for yards, or for changes of speed; a sprinter’s are dearer and smaller",
                {"simple": "By distance", "acceleration": "Acceleration", "sprinter": "Sprinter"},
            ),
            "ap-shock": Variant(
                "Shock",
                "Whether it is eased, since wounds also cost AP",
                {"full": "In full", "halved": "Halved", "resisted": "By the HT roll"},
            ),
            "ap-for-fp": Variant(
                "AP for 1 FP",
                "Spells and extra effort are paid in AP, as far as those go",
                {"off": "Off"} | {str(rate): str(rate) for rate in (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)},
            ),
            "ap-effortless": Variant("Effortless", "A roll made by 10 or more costs no AP", _SWITCH),
            "ap-machines": Variant(
                "Damaged machines", "Those with no FP lose AP along with their HP", _SWITCH
            ),
        },
    ),
    "mass-combat": OptionalSpec(
        "Tactical Mass Combat", "Umpires a battle of platoons to battalions on your hex map", "mass_combat"
    ),
    "abstract-wealth": OptionalSpec(
        "Abstract Wealth", "A Wealth roll takes the place of counting cash", "wealth"
    ),
    "languages": OptionalSpec(
        "Languages", "Languages are skills, with defaults between related ones", "languages"
    ),
    "survivable-guns": OptionalSpec(
        "Survivable Guns", "High-velocity guns do half damage, with an armor divisor", "guns"
    ),
    "knacks": OptionalSpec(
        "Skills to Advantages", "A cinematic skill’s one trick becomes an advantage", "knacks"
    ),
    "niches": OptionalSpec("Niche Protection", "A rival in somebody’s niche succeeds by 5 less", "niches"),
}
# A name that switches several at once.
BUNDLES = {"last-gasp": ("impairment", "persistence", "hitting-the-wall", "slow-recovery", "action-points")}
PACKAGES = {
    "last_gasp": Package("The Last Gasp", ("ap", "second-wind", "move", "crowd", "flurry", "breathe"), True),
    "lite": Package(
        "The 3rd edition",
        (
            *("arm", "wear", "beast", "template", "race", "points", "priced", "status", "reputation", "tie"),
            *("award", "improve", "job", "payday", "adventure", "means"),
            *("climb", "column", "rescue", "drop", "flame", "weather", "contagion"),
            *("mission", "shell", "correct", "beaten"),
        ),
        needs="lite",
    ),
    "mass_combat": Package(
        "Tactical Mass Combat",
        (
            *("element", "element-import", "disband", "army", "commander", "attach", "deploy", "troops"),
            *("battle", "phase", "sortie", "march", "board", "dismount", "advance", "rally", "regroup"),
        ),
        needs="mass-combat",
        lookups=("fire", "assault"),
    ),
    "wealth": Package("Abstract Wealth", ("wealth",), needs="abstract-wealth", lookups=("buy",)),
    "languages": Package(
        "Languages",
        ("speaks", "tongue", "understands", "comprehend", "translate", "converse"),
        needs="languages",
        lookups=("language",),
    ),
    "guns": Package(
        "Survivable Guns", ("issue", "velocity"), needs="survivable-guns", lookups=("survivable",)
    ),
    "knacks": Package(
        "Skills to Advantages", ("knack", "knack-cost", "knack-new", "knack-roll"), needs="knacks"
    ),
    "niches": Package("Niche Protection", ("niche", "niches", "upstage"), needs="niches"),
}
VARIANTS = {name: variant for spec in OPTIONAL_RULES.values() for name, variant in spec.variants.items()}


def packages_on(optional: tuple[str, ...]) -> set[str]:
    return {OPTIONAL_RULES[name].package for name in optional}


def editions_of(package: str) -> tuple[int, ...]:
    return next(spec.editions for spec in OPTIONAL_RULES.values() if spec.package == package)


def needing(name: str) -> str:
    spec = OPTIONAL_RULES[name]
    switch = f"edition {spec.editions[0]}" if spec.built_in else f"{name} on"
    return f"That needs {spec.title}. Switch it on in Campaign Settings, or with: option {switch}"
