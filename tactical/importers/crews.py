"""A career's first crew, from a roster or from a file of characters."""

from pathlib import Path

from tactical.campaign.career import founding
from tactical.campaign.roster import CampParty
from tactical.importers import characters
from tactical.rules import LOADERS
from tactical.scenario import includes, library, loader
from tactical.scenario.includes import FileOpener, RulesFile
from tactical.scenario.rosters import RosterSpec
from tactical.util.names import fold
from tactical.util.reading import ErrorReport, Table, label, read
from tactical.util.text import parse_toml, printable, read_text


def read_crew(path: Path, ruleset: str | None) -> tuple[CampParty, list[str]]:
    """The crew, and notes of what was left out. A roster names its own ruleset."""
    report = ErrorReport(printable(str(path)))
    if library.is_roster(path):
        return _from_roster(path, ruleset, report), list(report.warnings)
    imported, notes = characters.read_file(path, ruleset or library.DEFAULT_RULESET, str(path))
    rules = loader.read_rules({"ruleset": imported.ruleset, **imported.rows})
    units = [(person.unit, report) for person in imported.characters]
    return founding.gather(rules, units, report), notes


def _from_roster(path: Path, ruleset: str | None, report: ErrorReport) -> CampParty:
    """A camp's roster brings those who sit out too."""
    table = parse_toml(read_text(path, library.MEGABYTES, "roster"), report.source)
    spec = read(RosterSpec, table, report)
    includes.check_format(spec, report)
    report.raise_errors()
    rules = includes.combined_rules(FileOpener().with_includes(RulesFile(spec, (path,), report)))
    report.raise_errors()
    assert rules
    if ruleset and LOADERS.name(ruleset) != rules.rules.name:
        report.fail(f"is for {rules.rules.title}, and not for {LOADERS[ruleset].ruleset.title}")
    behind = (spec.camp or {}).get("behind")
    tables: list[Table] = [*spec.units]
    tables += (
        [unit for unit in behind if isinstance(unit, dict)] if isinstance(behind, list) else []
    )
    units = [
        ({key: unit[key] for key in unit if fold(key) != "at"}, report.at(label(unit, "unit", n)))
        for n, unit in enumerate(tables, 1)
    ]
    return founding.gather(rules, units, report)
