"""The two forces of `versus`, each typed out or named as a roster or a file of characters."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tactical.engine.model.setup import Setup
from tactical.rules import LOADERS
from tactical.rules.common.adjustments import key_in
from tactical.scenario import library, loader, versus
from tactical.scenario.draft import Draft
from tactical.scenario.forces import Force, parse_force
from tactical.util import paths
from tactical.util.errors import BadInputError
from tactical.util.problems import problems_of
from tactical.util.reading import Table
from tactical.util.text import parse_toml, printable, read_text


class QuickFight(NamedTuple):
    draft: Draft
    setup: Setup
    notes: list[str]  # warnings, and what was left out of a file


def quick_fight(
    first: str, second: str, distance: str, ground: str, ruleset: str | None
) -> QuickFight:
    """With no ruleset, it is a roster's, or else the usual one. Raises BadInputError."""
    typed = first.strip(), second.strip()
    rosters = {
        name: _read_roster(name) for name in typed if library.is_roster(paths.from_typed(name))
    }
    named = [str(table.get(key_in(table, "ruleset"), "")) for table in rosters.values()]
    usual = next((name for name in named if name in LOADERS), library.DEFAULT_RULESET)
    ruleset = LOADERS.name(ruleset or usual)
    ours, theirs = (_force(name, ruleset, rosters.get(name)) for name in typed)
    draft = versus.versus(ours, theirs, ruleset, versus.read_range(distance), ground)
    for key, rows in (*ours.rows, *theirs.rows):
        for name, row in rows.items():
            draft.set((key, name), row)
    try:
        loaded = loader.parse(draft.text, draft.source)
    except BadInputError as error:
        lines = [problem.editor_text() for problem in problems_of(error)]
        raise BadInputError("\n".join(lines)) from None
    warnings = [problem.editor_text() for problem in loaded.problems]
    return QuickFight(draft, loaded.setup, [*ours.notes, *theirs.notes, *warnings])


def _read_roster(name: str) -> Table:
    path = paths.from_typed(name)
    table = parse_toml(read_text(path, library.MEGABYTES, "roster"), name)
    units = table.get(key_in(table, "units"))
    if not (units and isinstance(units, list) and all(isinstance(unit, dict) for unit in units)):
        raise BadInputError(printable(f"{name}: is not a roster, since it has no [[units]]"))
    return table


def _is_file(path: Path) -> bool:
    """Whether it is one, or is at least written like one."""
    with suppress(OSError):  # a force can be longer than any file's name
        return path.suffix[1:].isalpha() or path.is_file()
    return False


def _force(typed: str, ruleset: str, roster: Table | None) -> Force:
    path = paths.from_typed(typed)
    name = printable(path.stem[:1].upper() + path.stem[1:])
    if roster:
        # The loader checks the rest.
        names = [
            {"name": unit.get(key_in(unit, "name"))} for unit in roster[key_in(roster, "units")]
        ]
        return Force(name, tuple(names), roster=path.as_posix())
    if not _is_file(path):
        return parse_force(typed, loader.read_rules({"ruleset": ruleset}))
    from tactical.importers import characters  # slow to import, and seldom needed

    imported, notes = characters.read_file(path, ruleset, typed)
    units = tuple(person.unit for person in imported.characters)
    return Force(name, units, notes=tuple(notes), rows=tuple(imported.rows.items()))
