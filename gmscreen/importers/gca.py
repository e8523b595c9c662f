"""GURPS Character Assistant 5 files."""

import binascii
import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

lazy from striprtf.striprtf import rtf_to_text

from gmscreen.importers.bodies import Place, rolls_in, set_armor, set_body, sided, split_dr
from gmscreen.importers.draft import Draft, tidied
from gmscreen.importers.weapons import Printed, weapon_from, whole
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import SENSES
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.weapons import Spell
from gmscreen.rules.wording import fold

DEEPEST = 50
STAT_NAMES = {
    **{name: name.lower() for name in ("ST", "DX", "IQ", "HT", "Will", "Dodge", "DB")},
    **{"Hit Points": "hp", "Fatigue Points": "fp", "Perception": "per", "Basic Speed": "speed"},
    **{"Basic Move": "move", "Size Modifier": "sm"},
}
TOTAL_NAMES = {label: name for name, label in SENSES.items()} | {"Fright Check": "fright"}


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _title(trait: Element) -> str:
    name, extension = _text(trait, "name"), _text(trait, "nameext")
    return f"{name} ({extension})" if extension else name


def read_gca(text: str, rules: Ruleset, fallback_name: str) -> list[Draft]:
    if "<!DOCTYPE" in text:  # the only place where an entity can be declared
        raise Refusal("It declares a document type, which GCA never does. Entities are not expanded.")
    try:
        root = fromstring(text.removeprefix("\ufeff"))
    except (ParseError, ValueError) as fault:
        raise Refusal(f"It is not a readable GCA5 file: {fault}.") from None
    level = [root]
    for _ in range(DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise Refusal(f"It is nested more than {DEEPEST} deep.")
    characters = [
        each for each in root.findall("character") if each.find("traits/attributes/trait") is not None
    ]
    if not characters:
        raise Refusal("It holds no GCA5 character.")
    return [_character(each, rules, fallback_name) for each in characters]


def _character(character: Element, rules: Ruleset, fallback_name: str) -> Draft:
    draft = Draft(rules, _text(character, "name") or fallback_name)
    attributes = {_text(each, "name"): each for each in character.findall("traits/attributes/trait")}
    scores = {
        name: float(score)
        for name, each in attributes.items()
        if re.fullmatch(r"-?\d{1,9}(\.\d+)?", score := _text(each, "score").replace(",", "."))
    }
    draft.stats = {stat: scores[name] for name, stat in STAT_NAMES.items() if name in scores}
    draft.stats["enc"] = abs(scores.get("Encumbrance Penalty", 0))
    draft.totals = {total: int(scores[name]) for name, total in TOTAL_NAMES.items() if name in scores}
    # With no shield GCA still shows a Block, at the default from DX.
    if _text(character, "basicdefense/blockusing") != "DX" and (
        block := whole(_text(character, "basicdefense/blockscore"))
    ):
        draft.stats["block"] = block
    if draft.stats.get("db"):
        draft.assumed.append("the defenses do not yet include the shield’s DB")
    if "Reaction" in attributes:
        lists = ", ".join(_text(attributes["Reaction"], each) for each in ("bonuslist", "conditionallist"))
        for amount, source in re.findall(r"([+-]\d{1,2}) (from '.*?)(?=, [+-]\d|, $|$)", lists):
            draft.add_reaction(source.replace("'", ""), int(amount))
    _traits(draft, character)
    _body(draft, character)
    with suppress(ValueError):
        draft.portrait = binascii.a2b_base64(_text(character, "vitals/portraitimage"))
    player = _text(character, "player")
    draft.notes += [
        f"Player: {player}" * bool(player),
        *(_unformatted(_text(character, each)) for each in ("description", "notes")),
    ]
    return draft


def _unformatted(text: str) -> str:
    if not text.startswith("{\\rtf"):
        return text
    return str(rtf_to_text(text, errors="replace"))


def _traits(draft: Draft, character: Element) -> None:
    for kind in ("advantages", "perks", "disadvantages", "quirks", "features"):
        for trait in character.findall(f"traits/{kind}/trait"):
            name, level = _title(trait), whole(_text(trait, "level")) or 1
            modifiers = [_text(each, "shortname") or _text(each, "name") for each in trait.iter("modifier")]
            control = next(
                (int(match[1]) for each in modifiers if (match := re.match(r"(\d\d?) or less", each))), None
            )
            steps = _text(trait, "calcs/levelnames").split(",")
            step = steps[level - 1].strip(' "') if 0 < level <= len(steps) else ""
            if name.startswith(("Injury Tolerance", "Vulnerability")):
                name = (
                    f"{name} ({'; '.join(filter(None, (step, *modifiers)))})".replace(") (", "; ")
                    .replace("; )", ")")
                    .removesuffix(" ()")
                )
            elif fold(step) in map(fold, draft.rules.traits.rules):  # Very Fit is the second level of Fit
                name = step
            draft.add_trait(
                name, level if level > 1 and not step else None, control if kind == "disadvantages" else None
            )
    for trait in character.findall("traits/skills/trait"):
        if level := whole(_text(trait, "level")) or 0:
            draft.add_skill(_title(trait), level, _text(trait, "type").lower().partition("/")[0])
    for trait in character.findall("traits/spells/trait"):
        if level := whole(_text(trait, "level")) or 0:
            draft.spells.append(
                Spell(
                    tidied(_title(trait)), min(level, 100), abs(whole(_text(trait, "ref/castingcost")) or 0)
                )
            )
    for trait in character.findall("traits/*/trait"):
        modes = [
            mode
            for mode in trait.findall("attackmodes/attackmode")
            if _text(mode, "chardamage") not in ("", "0d")
        ]
        for mode in modes:
            _attack(draft, _title(trait), mode, alone=len(modes) == 1)


def _attack(draft: Draft, owner: str, mode: Element, *, alone: bool) -> None:
    def figure(name: str) -> str:
        return _text(mode, f"char{name}")

    usage, divisor = _text(mode, "name"), figure("armordivisor").strip("()")
    damage = f"{figure('damage')}{f'({divisor})' if divisor else ''} {figure('damtype')}"
    reach = "/".join(filter(None, (figure("rangehalfdam"), figure("rangemax"))))
    parry = figure("parryscore") + "".join(
        mark for mark in "UF" if mark in figure("parry") and mark not in figure("parryscore")
    )
    name, skill = owner if alone or not usage else f"{owner} ({usage})", whole(figure("skillscore")) or 0
    figures = {key: figure(key) for key in ("reach", "acc", "rof", "shots", "rcl", "bulk", "malf")}
    printed = Printed(
        name, skill, damage, bool(reach), parry=parry, range=reach, st=figure("minst"), hints=usage, **figures
    )
    weapon, score, rest = weapon_from(printed)
    if weapon.damage and skill > 0:
        draft.weapons.append((weapon, score))
    if rest or not weapon.damage or skill <= 0:
        draft.notes.append(f"{name} ({skill}): {damage}")


def _place(line: Element) -> Place:
    name = _text(line, "location")
    return Place(name, name, whole(_text(line, "penalty")) or 0, rolls_in(_text(line, "roll")))


def _body(draft: Draft, character: Element) -> None:
    title, rules = _text(character, "bodytype"), draft.rules
    body = next(
        (body for name, body in rules.bodies.items() if fold(name) == fold(title or "humanoid")), None
    )
    lines = character.findall("hitlocationtable/hitlocationline")
    if body:
        draft.body = body.name
    elif lines:
        body = set_body(draft, title, "3d", tuple(map(_place, lines)))[0]
    else:
        body = rules.body
        draft.assumed.append(f"a {title} body is hit as a humanoid’s is")
    worn: dict[str, dict[str, int]] = {}
    flexible: dict[str, int] = {}
    for item in character.findall("body/bodyitem"):
        name, dr = sided(_text(item, "name")), _text(item, "dr")
        figures = [int(each) for each in re.findall(r"\d{1,7}", dr)] or [0]
        with suppress(Refusal):  # groups such as Full Suit are no location
            if name not in ("body", "all"):
                location = body.find(name)
                worn[location] = {"": figures[0]} | (split_dr(draft, *figures[:2]) if figures[1:] else {})
                flexible[location] = figures[0] * ("*" in dr)
    set_armor(draft, body, worn, flexible)
