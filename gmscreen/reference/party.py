"""The party sheet: the PCs side by side."""

from gmscreen.campaign.records import Campaign, Combatant
from gmscreen.campaign.steps.party import party_target
from gmscreen.rules.base import Record
from gmscreen.rules.character import DEFENSES, SENSES, Character
from gmscreen.rules.success import Target
from gmscreen.rules.tables import Cells
from gmscreen.rules.wording import capital, number, signed


class PartyRow(Record, frozen=True):
    label: str
    cells: Cells
    score: str = ""  # what a secret roll on this row is against


def party(campaign: Campaign) -> list[Combatant]:
    return sorted((who for who in campaign.combatants if who.side == "pc"), key=lambda who: who.id)


def _figure(value: Target | int | None) -> str:
    return "–" if value is None else number(value if isinstance(value, int) else value.score)


def party_rows(campaign: Campaign) -> list[PartyRow]:
    rules, pcs = campaign.rules, party(campaign)
    scores = (
        {"per": rules.target(Character(), "per").name}
        | SENSES
        | {"will": "Will", "iq": "IQ"}
        | {name: name for name in campaign.scene.party_skills}
    )
    rows = [
        PartyRow(label, tuple(_figure(party_target(rules, who, score)) for who in pcs), score)
        for score, label in scores.items()
    ]
    rows.append(
        PartyRow("Fright Check", tuple(_figure(rules.fright_target(who, ())) for who in pcs), "fright")
    )
    now = [rules.statistics(who) for who in pcs]
    rows += [
        PartyRow(capital(name), tuple(_figure(getattr(each, name)) for each in now)) for name in DEFENSES
    ]
    worded = {
        **{
            label: [
                signed(int(bonus)) if (bonus := rules.sheet_value(who.sheet, stat)) else "" for who in pcs
            ]
            for stat, label in (("db", "Shield DB"), ("pd", "PD"))
            if stat not in rules.lacks
        },
        "DR": (str(rules.exposure(who, "torso", "cut").dr) for who in pcs),
        "Trait rolls" if "self-control" in rules.lacks else "Self-control": (
            "; ".join(f"{t.name} {t.control}" for t in who.sheet.traits if t.control) for who in pcs
        ),
        "Reactions": (
            "; ".join(
                f"{signed(m.value)} {m.reason}" for m in (*rules.bearing(who, None), *rules.impressions(who))
            )
            for who in pcs
        ),
    }
    return rows + [PartyRow(label, tuple(cell or "–" for cell in cells)) for label, cells in worded.items()]
