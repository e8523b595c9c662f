"""Stat blocks in the published layouts, as copied from a PDF. What is not understood goes to the notes."""

import re
import unicodedata

from msgspec.structs import replace

from gmscreen.importers.bodies import split_dr
from gmscreen.importers.draft import Draft
from gmscreen.importers.lists import limited_dr, place_dr, read_attack, read_skills, read_traits
from gmscreen.rules import editions
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import DEFENSES, STATS, Armor
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import fold, listed

LONGEST = 20_000
TAKEN = "\0"  # stands where something has been read
LABELS = {
    **{
        stat: STATS[stat].label
        for stat in ("st", "dx", "iq", "ht", "hp", "fp", "will", "dodge", "parry", "block", "dr", "db")
    },
    **{
        "per": "Per(?:ception)?",
        "speed": r"(?:Basic\s+)?Speed",
        "move": r"(?:Basic\s+)?Move",
        "sm": r"SM|Size\s+Modifier",
    },
}
_LABEL = "|".join(LABELS.values())
_VALUE = r"[+-]?\s?\d{1,3}(?:,\d{3})+|[+-]?\s?\d{1,9}(?:[.,]\d\d?(?!\d))?|N/A|None|-(?!\s?\d)"
# A value, the rest of a range or a split, a cost, and an aside.
_FIGURE = rf"\s*:?\s*({_VALUE})((?:[-/]\d{{1,7}}\*?)?[*†FU]*)(?!\w)(?:\s*\[[^\]]*\])?(?:\s*(\([^()]*\)))?"
_SECTION = re.compile(
    r"(?:^|(?<=[\s.;]))(Traits|Advantages|Disadvantages|Perks|Quirks|Features|Skills|Techniques|Spells|Class|Notes?"
    r"|Attacks|Weapons|Equipment|Gear|Languages|Tactics|Description)(?:\s*:|\n)",
    re.IGNORECASE,
)
_ATTACK = re.compile(
    r"(?P<name>[A-Z][^\n\0.;:•()]{0,60}?(?:\.\d[^\n\0;:•()]{0,20}?)?(?:\([A-Za-z][^()\n]{0,30}\) ?)??)\s*"
    r"(?:\((?P<skill>\d{1,2})\b[^()]{0,30}\)\s*:"
    r"|\((?P<resisted>(?i:resisted|roll|vs\.|quick contest)[^()]{0,60})\)\s*:"
    r"|-\s?(?P<level>\d{1,2})[,:](?=\s*(?:\d+d|sw|thr)))"
)
_THIRD = re.compile(r"\bPD(?:/DR)?:? ?\d|\b(?:Move|Speed)/Dodge")
_FOURTH = re.compile(r"\b(?:Per|FP|SM):? ?[+-]?\d")
_MARKS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—\u2015−", "-")
    | {"×": "x", "’": "'", "\u2018": "'", "“": '"', "”": '"', "\u2044": "/", "\t": " ", "\0": " "}
)


def cleaned(text: str) -> str:
    text = re.sub(
        r"([ﬁﬂﬃﬄ]|ﬀ(?= (?:e[cnr]|or[dt]|ic|us|oc))) (?=[a-z])",
        r"\1",
        text.replace("\r\n", "\n").replace("\r", "\n"),
    )
    text = re.sub("\u00ad\\s*|[\u200b\ufeff]", "", unicodedata.normalize("NFKC", text).translate(_MARKS))
    return "\n".join(_unspaced(line.strip()) for line in text.splitlines() if line.strip())


def _unspaced(line: str) -> str:
    """`K I L N  W A R D E N`."""
    if re.fullmatch(r"(?:\S {1,4}){3,}\S", line):
        line = re.sub(
            r"(?<=[a-z])(?=[A-Z])", " ", " ".join(word.replace(" ", "") for word in re.split(" {2,}", line))
        )
    return " ".join(line.split())


def _is_footer(line: str) -> bool:
    words = re.fullmatch(r"\d{1,3} ([A-Z][A-Z '&:,-]{4,})|([A-Z][A-Z '&:,-]{4,}) \d{1,3}", line)
    return bool(words) and not re.search(rf"\b(?:{_LABEL}|PD)\b", line, re.IGNORECASE)


def _in_rows(text: str) -> str:
    """A grid copied by columns gives its labels first, and then their values."""

    def paired(match: re.Match[str]) -> str:
        labels, values = (
            re.findall(rf"({_LABEL}):", match[1]),
            re.findall(rf"(?:{_VALUE})(?: ?\([^()]*\))?", match[2]),
        )
        rows = (f"{label}: {value.strip()}" for label, value in zip(labels, values, strict=False))
        return " ".join((*rows, *values[len(labels) :])) + "\n" if len(values) >= len(labels) else match[0]

    return re.sub(
        rf"((?:\b(?:{_LABEL}):\s*){{2,20}})((?:(?:{_VALUE})(?: ?\([^()]*\))?(?:\s+|$)){{2,20}})", paired, text
    )


def _name(text: str) -> tuple[str, str]:
    first = re.search(rf"\b(?:{_LABEL})\b:?\s*(?:{_VALUE})", text)
    line = text[: first.start() if first else None].partition("\n")[0]
    if len(line) > 70:  # its line breaks are lost, and a description has run on
        line = re.match(r"(?:[A-Z][\w'-]*,? (?!(?<=\bA )|(?<=\bAn )|(?<= The )|[a-z])){0,6}", line)[0]  # type: ignore[index]
    name = re.sub(r"\s*\(?-?[\d,]+ points?\)?$", "", line.strip()).strip(" ,.:")
    return " ".join(word.capitalize() for word in name.split()) if name.isupper() else name, text[len(line) :]


def _figures_first(text: str) -> str:
    lists, figures = _SECTION.search(text), re.search(r"\bST:?\s*\d", text)
    if not lists or not figures or figures.start() < lists.start():
        return text
    return "\n".join((text[: lists.start()], text[figures.start() :], text[lists.start() : figures.start()]))


def _figure(text: str) -> float | None:
    text = text.replace(" ", "").replace("\n", "")
    text = text.replace(",", "") if re.search(r",\d{3}", text) else text.replace(",", ".")
    return float(text) if re.search(r"\d", text) else None


def _as_language(match: re.Match[str]) -> str:
    return f"Language ({', '.join(filter(None, match.groups()))})"


class Block(Draft):
    """`printed` holds the statistics as the block gives them, before any conversion."""

    def __init__(self, rules: Ruleset, text: str) -> None:
        if len(text) > LONGEST:
            raise Refusal(f"A stat block can have at most {LONGEST:,} characters.")
        first, *lines = cleaned(text).split("\n")
        footers = [line for line in lines if _is_footer(line)]
        text = "\n".join((first, *(line for line in lines if not _is_footer(line))))
        text = re.sub(r"-\n(?=\w)", "-", re.sub(r"(?<=[A-Za-z])(?<!follow)-\n(?=[a-z])", "", text))
        text = re.sub(
            r"\b(Parry|Will)/(Block|Per):?\s*(\d+)(?:/(\d+))?",
            lambda m: f"{m[1]} {m[3]} {m[2]} {m[4] or m[3]}",
            text,
        )
        name, text = _name(_in_rows(text))
        text = _figures_first(text)
        if "pd" not in rules.lacks and not _THIRD.search(text) and _FOURTH.search(text):
            rules = editions.plain(4)  # and it is converted as it arrives
        super().__init__(rules, name)
        self.printed: dict[str, float] = {}
        self._lacking: set[str] = set()
        self._third_layout = self._limited_dr = False
        starts = [
            each
            for each in _SECTION.finditer(text)
            if each[0].rstrip().endswith(":") or text[each.start() - 1] == "\n"
        ]
        starts = [each for each in starts if each[1][0].isupper()]
        ends = [*(each.start() for each in starts), len(text)]
        head = self._statistics(self._unpaired(text[: ends[0]]))
        if not {"st", "dx", "iq", "ht"} & self.printed.keys():
            raise Refusal("It has no ST, DX, IQ or HT, so it is not a stat block.")
        self._keep(self._attacks(head))
        sections = zip(starts, ends[1:], strict=True)
        # Skills first, since a weapon may go by them.
        for start, end in sorted(sections, key=lambda each: each[0][1].capitalize() != "Skills"):
            self._section(start[1].capitalize(), text[start.end() : end])
        self.notes += (f"Left out, as a page footer: {line}" for line in footers)
        if all(len(re.findall(rf"\b{label}:?\s*\d", text)) > 1 for label in ("ST", "DX", "IQ", "HT")):
            self.assumed.append(
                "this is one creature, though its attributes come twice. Paste one block at a time"
            )
        self._settle()

    def _unpaired(self, head: str) -> str:
        """With the 3rd edition's paired figures taken apart."""
        low = r"(\d{1,6})(?:-\d+)?"
        for pattern, parted in (
            (rf"\bHT:?\s*{low}/{low}", r"HT \1 HP \2"),
            (rf"\b(?:Move|Speed)/Dodge:?\s*{low}[#*]?/{low}", r"Move \1 Dodge \2"),
            (rf"\bPD/DR:?\s*{low}/{low}", r"PD \1 DR \2"),
        ):
            head, found = re.subn(pattern, parted, head, count=1)
            self._third_layout |= bool(found)
        self._third_layout |= bool(re.search(r"\bPD:? ?\d", head))
        return head

    def _statistics(self, head: str) -> str:
        """The first of each counts, and only before the attacks, whose texts quote others."""
        for stat, label in (LABELS | ({"pd": "PD"} if self.third else {})).items():
            attack = next(
                (
                    each
                    for each in _ATTACK.finditer(head)
                    if TAKEN in head[: each.start() + 1] and each["skill"]
                ),
                None,
            )
            end = (
                attack.end() if attack and stat not in ("dodge", "parry", "block", "dr", "pd") else len(head)
            )
            pattern = (
                rf"(?<![\w/])(?<!Enhanced )(?<!Ground )(?<!Air )(?<!Water )(?=[A-Z])(?i:{label})"
                + r"(?!:? ?(?:[+-] ?\d|0))" * (stat == "parry")  # that is a weapon's modifier
                + _FIGURE
            )
            if match := re.compile(pattern).search(head, 0, end):
                self._statistic(stat, match)
                head = f"{head[: match.start()]}{TAKEN}{head[match.end() :]}"
        return head

    def _statistic(self, stat: str, match: re.Match[str]) -> None:
        value, more, aside = _figure(match[1]), match[2], " ".join((match[3] or "").split())
        if value is None:
            self._lacking.add(stat)
            return
        self.printed[stat] = value
        if more.startswith("-"):
            self.assumed.append(f"{STATS[stat].label} is the low end of {match[1]}{more}")
        elif aside or more.startswith("/"):
            self.notes.append(" ".join(match[0].split()))
        if stat == "dr":
            self.stats["flexible"] = (
                value if "*" in more or re.search("tough skin|flexible", aside.lower()) else 0
            )
            for dr, words in re.findall(
                r"(\d{1,6}) (?:vs\.?|against|on|for) (?:the )?([a-z /]+)", aside.lower()
            ):
                if not place_dr(self, int(dr), words):
                    self.assumed.append(f"DR {dr} for {words.strip()} is left for you to apply")
            if limited_dr(self, min(int(value), STATS["dr"].high), aside.lower()):
                self._limited_dr = True
            following = match.string[match.end() :].lower()
            while further := re.match(r"[,;]\s(\d{1,6})\s\(([a-z ,/]+)\)", following):
                place_dr(self, int(further[1]), further[2])
                following = following[further.end() :]
            if more.startswith("/") and not self.armor:
                lower = split_dr(self, int(value), int(more.strip("/*†FU")))
                self.armor += (
                    Armor(dr, type=kind, flexible=dr * ("*" in more)) for kind, dr in lower.items()
                )

    def _attacks(self, text: str) -> str:
        """Gives what is left of the text."""
        if unnamed := re.search(r"Damage:?\s*(\d+d(?:[+-]\d+)?\s+[a-z]+[+-]*)", text):
            self.assumed.append("it attacks at its DX")
            reach = re.search(r"Reach:?\s*[C\d][C\d, -]*", text)
            read_attack(
                self,
                "Attack",
                int(self.printed.get("dx", 10)),
                f"{unnamed[1]}. {reach[0] if reach else ''}",
                "",
            )
            text = text.replace(unnamed[0], TAKEN)
        found = list(_ATTACK.finditer(text))
        for match, following in zip(found, (*found[1:], None), strict=False):
            body = text[match.end() : following.start() if following else None].replace(TAKEN, " ")
            level = match["skill"] or match["level"]
            parry = "" if "parry" in self._lacking else "yes"
            read_attack(
                self,
                match["name"].strip(" ,"),
                int(level) if level else None,
                " ".join(body.split()),
                match["resisted"] or "",
                parry,
            )
        return text[: found[0].start()] if found else text

    def _unskilled(self, text: str) -> str:
        """Weapons that are listed with their damage alone, as in `Knife: 1d cut, 1d-1 imp; Luger: 2d+2
        cr`."""
        left = []
        for item in text.split(";"):
            if not (match := re.fullmatch(r"\s*([A-Z][^:]{0,60}):\s*((?:\d+d|sw|thr).*)", item, re.DOTALL)):
                left.append(item)
                continue
            name, body = (
                match[1],
                re.sub(r"(?<=cut|imp), (?=\d+d|sw|thr)", " or ", " ".join(match[2].split())),
            )
            guns = (each for each in self.skills.values() if each.name.startswith("Guns") and "RoF" in body)
            skill = self.skills.get(fold(name)) or max(guns, key=lambda each: each.level, default=None)
            if not skill or fold(skill.name) != fold(name):
                self.assumed.append(f"{name} is used at {skill.name if skill else 'DX'}")
            read_attack(self, name, skill.level if skill else int(self.printed.get("dx", 10)), body, "")
        return ";".join(left)

    def _section(self, title: str, text: str) -> None:
        if title in ("Attacks", "Weapons"):
            self._keep(self._unskilled(self._attacks(text)) if self.third else self._attacks(text))
        elif title == "Languages" and self.third:
            named = re.sub(r"([A-Z][A-Za-z' ]{1,30}?)(?: \(([a-z]+)\))?(?=-\d)", _as_language, text)
            self._keep(read_skills(self, named))
        elif title == "Quirks" and self.third and (costs := re.findall(r"\[(-\d)\]", text)):
            self.add_trait("Quirks", points=sum(map(int, costs)))
            self._keep(f"{title}: {text}")
        elif title in ("Skills", "Techniques", "Spells"):
            self._keep(read_skills(self, text, spells=title == "Spells"))
        elif title in ("Traits", "Advantages", "Disadvantages", "Perks", "Features"):
            traits, _, rest = re.sub(r"\.\s*\n", TAKEN, text, count=1).partition(TAKEN)
            read_traits(self, traits)
            self._keep(self._attacks(rest))
        else:
            self._keep(f"{title}: {text}")

    def _keep(self, text: str) -> None:
        for piece in text.split(TAKEN):
            if re.search(r"\w", piece):
                self.notes.append(" ".join(piece.split()).lstrip(";,.)• ").rstrip(";,(• "))

    def _convert_third(self) -> None:
        printed = self.printed
        if self._third_layout and printed.get("iq", 10) < 7:  # its IQ was never what it sensed with
            self.stats |= {stat: 10 for stat in ("will", "per") if stat not in printed}
            self.assumed.append("a beast has Will and Per 10")
        unconverted = (
            not {"will", "per", "hp"} & printed.keys()
            and printed.get("dodge", 99) <= printed.get("move", 0) + 1
        )
        slow_dodge = "speed" in printed and printed.get("dodge", 99) < printed["speed"] + 2
        if not (self._third_layout or (unconverted and slow_dodge)):
            return
        more = self.rules.defense_base
        self.weapons = [(weapon, parry and parry + more) for weapon, parry in self.weapons]
        moved = {stat: printed[stat] + more for stat in DEFENSES if stat in printed}
        self.stats |= moved
        if changes := [f"{STATS[stat].label} {printed[stat]:g} becomes {to:g}" for stat, to in moved.items()]:
            self.assumed.append(f"it is for the 3rd edition, so {listed(changes)}")

    def _as_printed(self) -> None:
        """A 3rd edition block in a 3rd edition campaign. Its Move and Dodge already count its load."""
        if self.printed.get("iq", 10) < 7 and self.body == "humanoid":
            self.body = "quadruped"
            self.assumed.append("it is a four-footed beast")
        if "move" in self.printed and "speed" not in self.printed:
            self.stats["speed"] = self.printed["move"]
        knives = re.compile(r"(?i)\b(knife|dagger)\b")
        self.weapons = [
            (
                replace(w, qualities=(*w.qualities, "knife"))
                if knives.search(w.name) and not w.ranged
                else w,
                p,
            )
            for w, p in self.weapons
        ]

    def _settle(self) -> None:
        printed, lacking = self.printed, self._lacking
        if "dr" not in printed and "dr" in self.stats:  # it was among the traits
            printed["dr"] = self.stats["dr"]
        self.stats |= (
            printed | ({"fp": 0} if "fp" in lacking else {}) | ({"dr": 0} if self._limited_dr else {})
        )
        if not self.third:
            self._convert_third()
        if "parry" not in printed:  # a beast does not parry with its claws unless it says so
            self.weapons = [
                (
                    replace(w, qualities=(*w.qualities, "no-parry"))
                    if (w.has("unarmed") or w.name == "Attack") and not w.has("no-parry")
                    else w,
                    p,
                )
                for w, p in self.weapons
            ]
        plans = (
            name for name in self.rules.bodies for trait in self.traits if trait.name.lower().startswith(name)
        )
        self.body = next(
            plans, "quadruped" if any(trait.name == "Extra Legs" for trait in self.traits) else "humanoid"
        )
        if self.third:
            self._as_printed()
        if missing := [STATS[stat].label for stat in ("st", "dx", "iq", "ht") if stat not in printed]:
            self.assumed.append(f"10 for {', '.join(missing)}")
        if derived := [
            STATS[s].label
            for s in ("hp", "fp", "will", "per", "speed", "move", "dodge")
            if s not in self.stats and s not in lacking
        ]:
            self.assumed.append(f"the usual {', '.join(derived)} for its attributes")
