"""Putting a person's fields into one ruleset's terms, with an account of what that took."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import cast

from tactical.importers.characters.fields import Fields
from tactical.importers.characters.gear import USUAL_GUNS, ListedItem
from tactical.importers.result import Character, Imported, Names, Remark, quoted
from tactical.rules.common.loader import RulesLoader
from tactical.rules.common.units import MOST_WEAPONS
from tactical.rules.traveller import upp
from tactical.rules.traveller.regression.life import OLDEST, YOUNGEST
from tactical.rules.traveller.sheet import TravellerSheet
from tactical.rules.traveller.skills import parts
from tactical.util.names import Catalogue, fold
from tactical.util.reading import ErrorReport, Table

HIGHEST_LEVEL = 15


def catalogue(book: RulesLoader, key: str) -> Catalogue[object]:
    return cast(Catalogue[object], book.choices()[key])


def _upp(fields: Fields) -> str:
    written = fields.upp
    if fields.scores and (written is None or len(fields.scores) == len(upp.NAMES)):
        if missing := [name for index, name in enumerate(upp.NAMES) if index not in fields.scores]:
            raise ValueError(f"has no {', '.join(missing)}")
        if max(fields.scores.values()) >= len(upp.DIGITS):
            raise ValueError(f"has a characteristic above {len(upp.DIGITS) - 1}")
        written = upp.write([fields.scores[index] for index in range(len(upp.NAMES))])
        if fields.upp and fold(fields.upp) != fold(written):
            raise ValueError(f"has two UPPs, {fields.upp} and {written}")
    if written is None:
        raise ValueError("has no UPP")
    try:
        return upp.write(upp.parse_standing(written))
    except ValueError as error:
        raise ValueError(f"cannot fight: {error}") from None


class UnitMaker:
    """Adds people to an import."""

    def __init__(self, book: RulesLoader, imported: Imported, taken: Sequence[str]) -> None:
        self.book, self.imported, self.notes = book, imported, imported.notes
        self.weapons, self.armour = catalogue(book, "weapons"), catalogue(book, "armour")
        self.meant = cache(book.skills_meant)
        self.names = Names(taken, imported.notes)

    def add(self, fields: Fields) -> None:
        if fields.passed_over:
            note = "histories, descriptions, ships and contacts are not imported"
            self.notes.append(Remark(fields.passed_over, note))
        try:
            if fields.lookalike:
                raise ValueError(
                    f"looks like {fields.lookalike}; import it apart from the people, as a creature"
                )
            if fields.dead:
                raise ValueError("is dead")
            scores = _upp(fields)
        except ValueError as error:
            who = fields.name or ("This" if fields.lookalike else "Someone")
            self.imported.refused.append(Remark(fields.line, f"{who} {error}"))
        else:
            self.imported.characters.append(self._character(fields, scores))

    def _character(self, fields: Fields, scores: str) -> Character:
        name, kept = self.names.unique(fields.line, fields.name, "Traveller"), list(fields.details)
        for line, remarks in groupby(fields.unread, key=lambda remark: remark.line):
            kept.append(", ".join(remark.text for remark in remarks))
            self._unused(line, name, f"not understood: {quoted(kept[-1])}; kept in the notes")
        for text in fields.unused:
            kept.append(text)
            self._unused(fields.line, name, f"{quoted(text)} is not used; kept in the notes")
        age = fields.age
        if age is not None and not YOUNGEST <= age <= OLDEST:
            self._unused(fields.line, name, f"the age of {age} is not from {YOUNGEST} to {OLDEST}")
            age = None
        written, skills = self._skills(fields, name, kept)
        weapons, armour = self._gear(fields, name, kept)
        weapons = weapons or [*self._offer(fields.line, name, skills)]
        unit: Table = {"name": name, "upp": scores, "age": age, "skills": skills}
        unit["weapons"] = weapons
        unit |= {"armour": armour, "wounds": fields.wounds if any(fields.wounds) else None}
        unit |= {"notes": "; ".join(" ".join(text.split()) for text in kept)}
        unit = {key: value for key, value in unit.items() if value}
        report = ErrorReport(name)
        sheet = cast(TravellerSheet, self.book.read_unit(unit | {"at": [0, 0]}, report)[1])
        self.notes += [Remark(fields.line, warning) for warning in report.warnings]
        if skills:
            unit["skills"] = sheet.skills
        return Character(fields.line, fields.name or name, scores, age, written, unit, {})

    def _unused(self, line: int, name: str, reason: str) -> None:
        self.imported.unused.append(Remark(line, f"{name}: {reason}"))

    def _skills(self, fields: Fields, name: str, kept: list[str]) -> tuple[dict[str, int], Table]:
        """As they are written, and those of them that count here, each under one spelling."""
        written: dict[str, int] = {}
        usable: dict[str, int] = {}
        spellings: dict[object, str] = {}
        for line, skill, level in fields.skills:
            if written.get(skill, level) != level:
                self._unused(line, name, f"{skill} is listed twice; the higher is kept")
            written[skill] = max(level, written.get(skill, 0))
            known = self._known_as(skill)
            meant = self.meant(known)
            if level > HIGHEST_LEVEL or not meant:
                why = f"is above {HIGHEST_LEVEL}" if meant else "is not a skill in these rules"
                self._unused(line, name, f"{skill}-{level} {why}; kept in the notes")
                kept.append(f"{skill}-{level}")
                continue
            if list(map(fold, meant)) != [fold(skill)]:
                self.notes.append(Remark(line, f"the skill {skill} counts as {', '.join(meant)}"))
            if level >= usable.get(spellings.get(meant, ""), 0):
                usable.pop(spellings.get(meant, ""), None)
                spellings[meant], usable[known] = known, level
        return written, usable

    def _known_as(self, skill: str) -> str:
        """An unknown specialty is dropped, unless that would widen it to a group of weapons."""
        if self.meant(skill):
            return skill
        general, specialty = parts(skill)
        group = any(map(self.book.usual_weapon, self.meant(general)))
        if group and general not in self.weapons and fold(specialty) not in ("any", "all"):
            return skill
        return general

    def _gear(self, fields: Fields, name: str, kept: list[str]) -> tuple[list[str | Table], str]:
        weapons: list[Table] = []
        lines: dict[str, int] = {}  # where each weapon was first listed
        armour = ""
        for item in fields.items:
            typed = item.name
            if typed not in self.weapons:
                typed = USUAL_GUNS.get(fold(typed), typed)
            if typed in self.weapons and len(weapons) < MOST_WEAPONS:
                proper = self.weapons.name(typed)
                # Sheets repeat a weapon: as a benefit, as equipment, and among the attacks.
                if lines.setdefault(fold(typed), item.line) == item.line:
                    weapons.append({"name": proper})
                weapon = next(each for each in reversed(weapons) if each["name"] == proper)
                stand_in = fold(typed) in self.book.stand_ins("weapons") - {fold(proper)}
                if stand_in or typed != item.name:
                    note = f"{name}: the {item.name} counts as {proper}"
                    self.notes.append(Remark(item.line, note))
                extras = self._fit(weapon, item)
            elif typed in self.armour and armour in ("", self.armour.name(typed)):
                armour = self.armour.name(typed)
                extras = self._fit(None, item)
            else:
                known = typed in self.weapons or typed in self.armour
                why = "is one too many" if known else "is no weapon or armour in these rules"
                self._unused(item.line, name, f"{quoted(item.written)} {why}; kept in the notes")
                kept.append(item.written)
                continue
            if extras:
                listed = ", ".join(extras)
                why = f"{quoted(listed)} does nothing for the {item.name}; kept in the notes"
                self._unused(item.line, name, why)
                kept.append(f"{item.name} ({listed})")
        return [each if len(each) > 1 else each["name"] for each in weapons], armour

    def _fit(self, weapon: Table | None, item: ListedItem) -> list[str]:
        """Give a weapon the item's fittings and clips. Returns what the rules have no use for."""
        extras = list(item.remarks)
        if (
            item.count > 1
            and weapon
            and self._allows({"name": weapon["name"], "count": item.count})
        ):
            weapon["count"] = item.count
        elif item.count > 1:
            extras.append(f"x{item.count}")
        for fitting in item.fittings:
            if weapon and self._allows({"name": weapon["name"], "fittings": [fitting]}):
                weapon["fittings"] = list(dict.fromkeys([*weapon.get("fittings", ()), fitting]))
            else:
                extras.append(fitting)
        if item.clips is not None:
            if weapon and self._allows({"name": weapon["name"], "clips": item.clips}):
                weapon["clips"] = item.clips
            else:
                extras.append(f"{item.clips} clips")
        return extras

    def _allows(self, weapon: Table) -> bool:
        report = ErrorReport("")
        self.book.read_unit(
            {"name": "A", "at": [0, 0], "upp": "777777", "weapons": [weapon]}, report
        )
        return not report.errors

    def _offer(self, line: int, name: str, skills: dict[str, int]) -> list[str]:
        """The weapon of the highest skill: a gun before a blade, and then the first listed."""
        offers = [(skill, weapon) for skill in skills if (weapon := self._weapon_for(skill))]
        if not offers:
            self.notes.append(Remark(line, f"{name}: no weapon or weapon skill, so unarmed"))
            return []
        skill, weapon = max(offers, key=lambda offer: (skills[offer[0]], self._is_gun(offer[1])))
        self.notes.append(
            Remark(line, f"{name}: no weapon listed; offered {weapon}, for {skill}-{skills[skill]}")
        )
        return [weapon]

    def _weapon_for(self, skill: str) -> str | None:
        named = parts(skill)[1] or skill
        martial = self.book.usual_weapon(self.meant(skill)[0])
        for typed in (named, self.meant(skill)[0]):
            if typed in self.weapons and (martial or self.meant(typed) == self.meant(skill)):
                return self.weapons.name(typed)
        return martial

    def _is_gun(self, weapon: str) -> bool:
        return bool(getattr(self.weapons[weapon], "clip", 0))
