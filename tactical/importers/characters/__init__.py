"""Traveller characters, as generators print them and people type them, made into units.

A file is read in three stages: its structure (`lines`, `tables`, `statements`), its people
(`sections`, `people`), and their fields (`fields`, `skills`, `gear`). Then `units` puts each
person into a ruleset's terms. `actors` gives it the same fields from Foundry's JSON.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tactical.importers.characters.actors import add_actors, is_actor
from tactical.importers.characters.fields import read_fields
from tactical.importers.characters.labels import Vocabulary
from tactical.importers.characters.lines import read_lines
from tactical.importers.characters.people import split_people
from tactical.importers.characters.statements import read_statement
from tactical.importers.characters.tables import read_rows
from tactical.importers.characters.units import UnitMaker, catalogue
from tactical.importers.json_text import is_json
from tactical.importers.result import Character, Imported, Remark, quoted
from tactical.rules import LOADERS
from tactical.rules.common.loader import HouseRules, RulesLoader
from tactical.rules.traveller.sheet import TravellerSheet
from tactical.rules.traveller.skills import parts
from tactical.scenario.library import DEFAULT_RULESET
from tactical.util.caches import process_cache
from tactical.util.errors import BadInputError
from tactical.util.reading import ErrorReport
from tactical.util.text import printable, read_text

__all__ = [
    "KIND",
    "MEGABYTES",
    "NOBODY",
    "Character",
    "Imported",
    "Remark",
    "can_fight_in",
    "read",
    "read_file",
]

MEGABYTES = 1
KIND = "list of characters"
NOBODY = 'no living character found; each needs a UPP, as in "Vega 7B8965 Age 30 Rifle-2"'


def can_fight_in(ruleset: str) -> bool:
    return issubclass(LOADERS[ruleset].sheet, TravellerSheet)


def read(
    text: str, rules: str | RulesLoader = DEFAULT_RULESET, taken: Sequence[str] = ()
) -> Imported:
    """Any text within the limits gives a result. `taken` are names that the units must not have.

    A scenario's rulebook brings its own weapons and armour.
    """
    ruleset = LOADERS.name(rules if isinstance(rules, str) else rules.rules.name)
    if not can_fight_in(ruleset):
        raise BadInputError(
            f"Traveller characters cannot fight in {LOADERS[ruleset].ruleset.title}; "
            f"use one of: {', '.join(_default_loaders())}"
        )
    imported = Imported(ruleset)
    book = _default_loaders()[ruleset] if isinstance(rules, str) else rules
    words, maker = _words(book), UnitMaker(book, imported, taken)
    if is_actor(text):
        add_actors(text, maker, words)
        return imported
    if is_json(text):
        imported.refused.append(
            Remark(1, "this JSON is no Twodsix actor, and no map that can be read")
        )
        return imported
    rows = read_rows(read_lines(text))
    before, people = split_people([read_statement(row, words) for row in rows], words)
    for each in before:
        if each.row.text and not each.row.heading:
            reason = f"belongs to no character: {quoted(each.row.text)}"
            imported.unused.append(Remark(each.row.line, reason))
    for person in people:
        first = person.statements[0].row
        if first.fault:  # it may have begun a character, so the rows after it are nobody else's
            imported.refused.append(Remark(first.line, first.fault))
        else:
            maker.add(read_fields(person, words))
        rest = (each.row for each in person.statements[1:])
        imported.unused += [Remark(row.line, row.fault) for row in rest if row.fault]
    imported.unused.sort(key=lambda remark: remark.line)
    earliest = {note.text: note for note in reversed(imported.notes)}
    imported.notes = sorted(earliest.values())
    return imported


def read_file(path: Path, ruleset: str, source: str) -> tuple[Imported, list[str]]:
    """Its people, and the remarks, each after `source`. BadInputError if it holds nobody."""
    imported = read(read_text(path, MEGABYTES, KIND), ruleset)
    notes = [printable(f"{source}: {remark}") for remark in imported.remarks()]
    if not imported.characters:
        raise BadInputError("\n".join([*notes, printable(f"{source}: {NOBODY}")]))
    return imported, notes


@process_cache(1)
def _default_loaders() -> dict[str, RulesLoader]:
    return {
        name: LOADERS[name](HouseRules(), ErrorReport(name))
        for name in LOADERS
        if can_fight_in(name)
    }


def _words(own: RulesLoader) -> Vocabulary:
    """The skills and gear of every Traveller ruleset, so that a text reads the same in each."""
    books = dict.fromkeys([*_default_loaders().values(), own])
    gear = [catalogue(book, key) for book in books for key in ("weapons", "armour")]
    return Vocabulary(
        skill=cache(lambda name: any(book.skills_meant(parts(name)[0]) for book in books)),
        gear=cache(lambda name: any(name in names for names in gear)),
    )
