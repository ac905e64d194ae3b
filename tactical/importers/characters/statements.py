"""Structure, last step: each row's labelled parts, and the marks by which people are told apart.

Those are a name, an age, characteristics, a death, and signs of an animal or a monster.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define

from tactical.importers.characters.labels import (
    DASH,
    EDGES,
    LABEL,
    PASSED_OVER,
    SCORE_NAMES,
    LabelKind,
    Vocabulary,
    is_career,
    kind_of,
    pattern,
    section_of,
)
from tactical.importers.characters.tables import SourceRow
from tactical.rules.traveller import upp
from tactical.util.names import fold

TAKEN = "\0"  # stands where something has been taken out of a text
MONEY = pattern(
    r"(?:\b[mk]?cr\.?|\bcredits|\bcash|\$) ?\d[\d,.]{0,14}(?<![,.])k?(?: ?/ ?y(?:ea)?r)?"
    r"|(?<![\w,-])\d{1,9}(?:,\d{3}){0,3} ?(?:k?cr\b|credits\b|/ ?y(?:ea)?r)(?!\.? ?\d)"
    r"|(?<![\w,-])\d{1,3}(?:,000){1,3}\b"
)
TERMS = pattern(
    rf"(?<![\w{DASH}])\d{{1,2}}(?:\.5|½)? ?terms?\b|\bterms \d{{1,2}}\b|\brank \d\b|\bpsi \d\d?\b"
)
DIED = pattern(
    r"(?:death|died|killed) (?:in (?:service|action)|during)\b|(?:dead|deceased|died|kia)\W*$"
)
_AGE = pattern(
    rf"\(?(?:\baged?[\s:={DASH}]{{0,4}}(\d{{1,3}})\b(?![{DASH}]\d|\.\d{{1,9}}E)"
    r"(?: y(?:ea)?rs?\b\.?(?: old)?)?"
    rf"|(?<![\w{DASH}])(\d{{1,3}})[ -]?(?:y(?:ea)?rs?\.?[ -]old\b|y/?o\b))\)?"
)
_SCORE = pattern(
    rf"\b({SCORE_NAMES})(?: \([a-z]{{3}}\))?[\s:=.|{DASH}]{{0,4}}(\d{{1,2}}|\b(?-i:[A-H]))\b"
    rf"(?:\s?[(\[](?:DM:? ?)?[+{DASH}]?\w{{1,2}}[)\]]|\s?/\s?[+{DASH}]?\d{{1,2}}\b"
    rf"|[\s|]{{1,3}}(?:DM:? ?)?[+{DASH}]\d\b|\t0$)?"
)
# A psionic digit may follow, and then the mean of the six.
_AFTER_UPP = rf"((?:[{DASH}]\w{{1,2}}){{0,2}})(?!\w)[)\]]?(?: ?[(\[]\d{{1,2}}\.\d{{1,2}}[)\]])?"
_NAMED_UPP = pattern(
    rf"\(?\bUPP\b[\s:=.\[{DASH}]{{0,4}}(\w(?:[ {DASH}]\w){{5}}\b|\w{{3}}[ {DASH}]\w{{3}}\b"
    rf"|\d\.\d{{1,6}}E\+\d\d?|\w{{0,20}}){_AFTER_UPP}"
)
_BARE_UPP = pattern(rf"[(\[]?(?<![\w#])(\w{{3}}[{DASH}]\w{{3}}|\w{{5,7}}){_AFTER_UPP}")
_SEX = pattern(
    r"[(\[](?:[mfx]|male|female)[)\]]|(?<=[\s,])(?:male|female)\b"
    r"|(?<=[\t,;\0 ])(?-i:[MF])(?=[\t,;]| \d)"
)
_DAGGER = re.compile("[\u2020\u271d\u2620]")
_DEAD = pattern(
    r"[(\[](?:dead|died|deceased|kia|killed)\b[^()\[\]]{0,40}[)\]]|\b(?:deceased|(?-i:KIA|DEAD))\b"
    rf"|(?<=[\t,;|{DASH}]) ?dead(?=[\t,;|]|$)"
)
_DEAD_STATUS = pattern(r"(?<!not )\b(?:dead|deceased|died|killed|slain|k\.?i\.?a)\b")
_NO = pattern(r"n|no|false|0")
_LABELLED = pattern(rf"(?<![\w(]){LABEL.pattern}(?: \d)? ?[:=]")
_LEADING = pattern(
    rf"(skills?|weapons?|armou?r|equipment|gear|benefits)(?: [{DASH}])?[ \t](?![:=])"
)
_ANIMAL_TYPES = (
    "carnivore|herbivore|omnivore|scavenger|pouncer|chaser|grazer|killer|trapper|siren|gatherer"
    "|eater|hijacker|intimidator|reducer|filter|intermittent"
)
_LOOKALIKES = {
    "an animal": pattern(
        rf"\d ?kg\b.{{0,40}}\b(?:{_ANIMAL_TYPES})|\b(?:{_ANIMAL_TYPES}|hunter)s?\b.{{0,12}}\d ?kg\b"
        rf"|# ?app\b|\bnumber (?:appearing|encountered)|\binstinct:? \d"
        rf"|^behaviou?r\b.{{0,20}}\b(?:{_ANIMAL_TYPES})|\bhits\b.{{0,30}}\b(?:speed|damage)\b"
    ),
    "a monster": pattern(r"^(?:no\.? enc\b|hit dice\b|armou?r class\b)|\bAC:? \d.{0,30}\bHD:? \d"),
}


class Part(NamedTuple):
    kind: LabelKind
    label: str
    text: str


@define
class ParsedRow:
    """A row, with its marks taken out. The text that is left is in `parts`."""

    row: SourceRow
    section: LabelKind | None = None  # the one that it opens, being a heading or a lone label
    name: str = ""  # after a label
    lead: str = ""  # what stands before a UPP or an age, which is often a name
    upp: str | None = None  # as written, and perhaps no UPP at all
    scores: dict[int, int] = Factory(dict)
    age: int | None = None
    dead: bool = False
    lookalike: str = ""
    prose: bool = False
    parts: list[Part] = Factory(list)
    details: list[str] = Factory(list)

    @property
    def has_scores(self) -> bool:
        return self.upp is not None or bool(self.scores)

    def has(self, *kinds: LabelKind) -> bool:
        return any(part.kind in kinds for part in self.parts)


def read_statement(row: SourceRow, words: Vocabulary) -> ParsedRow:
    found = ParsedRow(row)
    found.dead = bool(_DAGGER.search(row.text) or (not row.label and DIED.match(row.text)))
    text = _DAGGER.sub("", row.text).strip()
    if row.label:
        _read_part(found, _cell(row.label, text, words))
        return found
    if not text or DIED.match(text):
        return found
    if row.heading or text.endswith(":") or not re.search(r"[\d:,]", text):
        section = section_of(text)
        if section and (row.heading or section is not LabelKind.FREE or text.endswith(":")):
            found.section = section
            return found
    small = sum(word.isalpha() and word.islower() for word in text.split())
    parts = list(_parts(text))
    if text.endswith(".") and small >= 6 and all(part.kind is LabelKind.FREE for part in parts):
        # A sentence may tell of an age or a skill that is not today's, or not the character's.
        found.prose = not (_NAMED_UPP.search(text) or _bare_upp(text))
    if found.prose:
        found.parts = parts
        return found
    if not (parts and parts[0].kind in PASSED_OVER):
        found.lookalike = next(
            (name for name, sign in _LOOKALIKES.items() if sign.search(text)), ""
        )
    for part in parts:
        _read_part(found, part)
    return found


def take(what: re.Pattern[str], text: str, details: list[str]) -> str:
    """Move what matches to the details."""
    details += [found[0] for found in what.finditer(text)]
    return what.sub(TAKEN, text)


def split_name(text: str) -> tuple[str, str]:
    """A name without its list's number, and a career that stands apart after it."""
    text = re.sub(r"^\d{1,4}(?:[.):]|\s|$)", "", text.strip(EDGES)).strip(EDGES)
    text = re.sub(r"(?i)^character (?:sheet|card|record)(?: for|:| -)", "", text)
    name, *rest = re.split(r"(?:[,|\t]|\s[-\u2013\u2014])\s*(?=[^,|\t]*$)", text, maxsplit=1)
    if not (rest and is_career(rest[0], ranks=False)):
        name, rest = text, [""]
    name = " ".join(name.replace("|", " ").replace(TAKEN, " ").split())
    quotes = '"\u201c\u201d' if re.search(r'\s["\u201c]', name) else ""  # those of a nickname stay
    return name.strip("".join(set(EDGES + "([") - set(quotes))), rest[0]


def _cell(label: str, text: str, words: Vocabulary) -> Part:
    """A column that is not known is a detail, unless a skill heads it."""
    if kind := kind_of(label):
        return Part(kind, label, text)
    if words.skill(label) and text.isdecimal():
        return Part(LabelKind.SKILLS, "", f"{label}-{text}")
    return Part(section_of(label) or LabelKind.DETAIL, label, text)


def _parts(text: str) -> Iterator[Part]:
    """What follows each label. A UPP, an age or a characteristic is found without one."""
    if (leading := _LEADING.match(text)) and not _bare_upp(text):
        text = f"{leading[1]}:{text[leading.end() :]}"
    kind, label, start = LabelKind.FREE, "", 0
    for found in _LABELLED.finditer(text):
        before, new = text[start : found.start()], LabelKind[found.lastgroup or ""]
        if before.count("(") > before.count(")") and new not in (LabelKind.AGE, LabelKind.UPP):
            continue
        if new in (LabelKind.ATTACKS, LabelKind.HISTORY, LabelKind.OTHERS) and re.search(
            r"[^\W\d] $", before
        ):
            continue  # "Gun Combat: 2"
        if new is LabelKind.HISTORY and re.match(r" ?\d\d?(?:,|$)", text[found.end() :]):
            continue
        if new is LabelKind.NAME and not start and re.fullmatch(r"[^\W\d]+(?:'s)? ", before):
            # A label such as "Ship name:"
            yield Part(LabelKind.DETAIL, text[: found.end() - 1], text[found.end() :])
            return
        unlabelled = new in (LabelKind.UPP, LabelKind.AGE, LabelKind.SCORE)
        if unlabelled and kind in (LabelKind.FREE, LabelKind.NAME, LabelKind.SCORES):
            continue
        if before.strip() or label:
            yield Part(kind, label, before)
        if unlabelled:
            kind, label, start = LabelKind.SCORES, "", found.start()
        else:
            kind, label, start = new, found[0][:-1].strip(), found.end()
        if kind in PASSED_OVER:
            break
    yield Part(kind, label, text[start:])


def _read_part(found: ParsedRow, part: Part) -> None:
    kind, label, text = part.kind, part.label, part.text.strip()
    in_cell = bool(found.row.label)
    if kind is LabelKind.STATUS:
        word = fold(label)
        found.dead |= bool(
            _DEAD_STATUS.search(text)
            or (word == "alive" and _NO.fullmatch(text))
            or (word in ("dead", "deceased") and text and not _NO.fullmatch(text))
        )
        found.details.append(f"{label}: {text}")
    elif kind in (LabelKind.SKILLS, LabelKind.GEAR, LabelKind.ATTACKS):
        found.parts.append(Part(kind, label, text))
    elif kind in PASSED_OVER or (in_cell and kind in (LabelKind.DETAIL, LabelKind.FREE)):
        found.dead |= bool(DIED.match(text))
        found.details.append(f"{label}: {text}")
    elif kind is LabelKind.DETAIL:
        value, *rest = re.split(r"\t|[,;|] |(?=\b(?:UPP|Age)\b)", text, maxsplit=1)
        found.details.append(f"{label}: {value.strip(EDGES)}")
        for more in rest:
            left = _read_marks(found, more, LabelKind.DETAIL)
            found.parts.append(Part(LabelKind.DETAIL, "", left))
    elif kind is LabelKind.NAME and in_cell:
        found.dead |= bool(_DEAD.search(text))
        found.name = " ".join(_DEAD.sub("", text).split())
    else:
        if kind in (LabelKind.UPP, LabelKind.AGE, LabelKind.SCORE):
            label = "UPP" if kind is LabelKind.UPP else re.sub(r" ?\(.*", "", label)
            text = f"{label}: {text.removesuffix('.0')}"
        found.parts.append(Part(LabelKind.FREE, "", _read_marks(found, text, kind)))


def _read_marks(found: ParsedRow, text: str, kind: LabelKind) -> str:
    """Take out the scores, the age and what stands before them, and give what is left."""
    had = found.has_scores or found.age is not None
    if age := _AGE.search(text):
        found.age = int(age[1] or age[2])
        text = f"{text[: age.start()]}{TAKEN}{text[age.end() :]}"
    text = take(TERMS, take(MONEY, text, found.details), found.details)
    text = re.sub(f"\\({TAKEN}\\)", TAKEN, text)
    text = _SCORE.sub(lambda score: _take_score(found, score), text)
    if written := _NAMED_UPP.search(text) or _bare_upp(text):
        found.upp = written[1]
        before, after = text[: written.start()], text[written.end() :]
        after = take(_SEX, after, found.details)
        # In a row of columns, the number beside the UPP is the age.
        if found.age is None:
            if cell := re.match(r'[\t,;|"\0 ]{1,8}([1-9]\d)(?=[\t,;|"]| \D|$)', after):
                found.age, after = int(cell[1]), after[cell.end() :]
            elif cell := re.search(r"[\t,;|] ?([1-9]\d) ?[\t,;|] ?$", before):
                found.age, before = int(cell[1]), before[: cell.start()]
        text = f"{before}{TAKEN}{after}"
    heads = not had and (found.has_scores or found.age is not None)
    if (heads or kind is LabelKind.NAME or len(text.split()) < 9) and _DEAD.search(text):
        found.dead, text = True, _DEAD.sub(TAKEN if heads else "", text)
    if not (kind is LabelKind.NAME or (heads and kind is LabelKind.FREE)):
        return text
    text = take(_SEX, text, found.details)
    lead, _, rest = text.lstrip(f"{TAKEN}\t " if found.upp else "").partition(TAKEN)
    has_skill = kind is LabelKind.FREE and re.search(rf"[^\W\d][{DASH}]\d(?:[,\s]|$)", lead)
    if has_skill and (not written or text.startswith(TAKEN)):
        return text
    name, career = split_name(lead)
    found.details += filter(None, [career])
    if kind is LabelKind.NAME:
        found.name = name
    else:
        found.lead = name
    return rest


def _take_score(found: ParsedRow, score: re.Match[str]) -> str:
    """One that the row has already given stays in the text, to be reported."""
    index = upp.CHARACTERISTICS[fold(score[1])[:3]]
    if index in found.scores:
        return score[0]
    found.scores[index] = int(score[2]) if score[2].isdecimal() else upp.DIGITS.index(score[2])
    return TAKEN


def _bare_upp(text: str) -> re.Match[str] | None:
    """The likeliest word. One that is nearly a UPP is taken too, so as to be refused by name."""

    def likeness(found: re.Match[str]) -> int:
        word = re.sub(f"[{DASH}]", "", found[1])
        digits = sum(char in "0123456789" for char in word)
        if word.endswith("000") or (len(word) == 7 and found[2]):  # a sum, or a world's profile
            return 0
        if re.fullmatch("[0-9A-Fa-f]{6}", word) and digits:
            return 3
        if re.fullmatch("[A-F]{6}", word):
            return 1
        return 2 if digits >= 4 and (len(word) == 6 or beside_a_mark) else 0

    beside_a_mark = TAKEN in text
    best = max(_BARE_UPP.finditer(text), key=likeness, default=None)
    return best if best and likeness(best) else None
