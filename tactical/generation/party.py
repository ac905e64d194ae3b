"""The party for which a battle is made: a roster's, or a ready-made crew."""

from pathlib import Path

from attrs import frozen

from tactical.generation.draws import Draws
from tactical.generation.tables import load_tables, rules_for
from tactical.generation.troops import name_of, read_troop
from tactical.rules import LOADERS
from tactical.rules.common.adjustments import changed, key_in
from tactical.scenario import includes, library, toml_writer
from tactical.scenario.includes import FileOpener, RulesFile
from tactical.scenario.rosters import RosterSpec
from tactical.scenario.unit_reader import read_unit
from tactical.util.errors import BadInputError
from tactical.util.folders import files_in, user_folder
from tactical.util.names import fold
from tactical.util.reading import ErrorReport, Table, label, read
from tactical.util.text import parse_toml, printable, read_text

CREW_SIZE = 4
MOST_MEMBERS = 12


@frozen
class Party:
    rules: Table  # `ruleset`, with any `house_rules` and rows of the party's own
    units: tuple[Table, ...]  # one for each member, without `at`
    name: str = "Crew"

    def __attrs_post_init__(self) -> None:
        if not 1 <= len(self.units) <= MOST_MEMBERS:
            limit = f"the limit of 1 to {MOST_MEMBERS} for a generated battle"
            raise BadInputError(f"a party of {len(self.units)} is outside {limit}")

    @property
    def ruleset(self) -> str:
        return LOADERS.name(self.rules[key_in(self.rules, "ruleset")])

    @property
    def names(self) -> list[str]:
        return [name_of(unit) for unit in self.units]

    def has(self, key: str) -> bool:
        """Whether any member's table has this key."""
        return any(key_in(unit, key) in unit for unit in self.units)


def ready_crew(ruleset: str, seed: int) -> Party:
    """The tables' first ready-made person, who leads, and three of the others."""
    tables, draws, report = load_tables(ruleset), Draws(seed), ErrorReport("crew")
    rules = rules_for(tables.ruleset, None, report)
    leader, *others = tables.people.crew
    order = sorted(range(len(others)), key=lambda index: draws.fraction(f"crew {index}"))
    troops = [leader, *[others[index] for index in order[: CREW_SIZE - 1]]]
    # The map shows initials, so each has another.
    names = {name[0]: name for name in draws.shuffled(tables.people.names, "crew")}
    units = [
        changed(read_troop(troop, rules, report)[0], name=name)
        for troop, name in zip(troops, names.values(), strict=False)
    ]
    return Party({"ruleset": tables.ruleset}, (units[0] | {"leader": True}, *units[1:]))


def from_roster(path: Path) -> Party:
    """A roster's people, with all the rules that it and its included files give them."""
    report = ErrorReport(str(path))
    text = read_text(path, library.MEGABYTES, "roster")
    is_other_text = path.is_file() and not library.is_roster(path)
    table = {} if is_other_text else parse_toml(text, str(path))
    if key_in(table, "units") not in table:
        report.fail("is not a roster, since it has no [[units]]; `tactical import` can make one")
    spec = read(RosterSpec, table, report)
    includes.check_format(spec, report)
    report.raise_errors()
    files = FileOpener().with_includes(RulesFile(spec, (path,), report))
    loader = includes.combined_rules(files)
    report.raise_errors()
    assert loader
    units: list[Table] = []
    for number, unit in enumerate(spec.units, 1):
        where = report.at(label(unit, "unit", number))
        if key_in(unit, "at") in unit:
            where.at("at").error("a roster has no places; remove it")
            continue
        member, _ = read_unit(unit | {"at": [0, 0]}, loader, where)
        if len(units) + member.count > MOST_MEMBERS:
            report.fail(f"is over the limit of {MOST_MEMBERS} people for a generated battle")
        single = {key: value for key, value in unit.items() if fold(key) != "count"}
        units += [changed(single, name=name) for name in member.names]
    if not spec.units:
        report.error("has nobody in it; add a [[units]] table")
    names = [name_of(unit).casefold() for unit in units]
    for name in dict.fromkeys(name_of(u) for u in units if names.count(name_of(u).casefold()) > 1):
        report.error(f'more than one unit is named "{name}"; give each its own name')
    report.raise_errors()
    rules: Table = {"ruleset": loader.rules.name}
    for file in files:
        own = {key: getattr(file.spec, key) for key in ("house_rules", *toml_writer.CATALOGUES)}
        rules = merged(rules, {key: rows for key, rows in own.items() if rows})
    return Party(rules, tuple(units))


def own_rosters(ruleset: str) -> list[Path]:
    """Those for a ruleset in the user's scenarios and camps."""
    found = []
    for path in (
        p for kind in ("scenarios", "camps") for p in files_in(user_folder(kind), ".toml")
    ):
        table = library.peek(path)
        named = str(table.get(key_in(table, "ruleset")))
        is_roster = library.is_shared_file(table) and key_in(table, "units") in table
        if is_roster and named in LOADERS and LOADERS.name(named) == ruleset:
            found.append(path)
    return found


def party_for(ruleset: str | None, roster: Path | None, seed: int) -> Party:
    """The roster's party, or else a ready-made crew. A ruleset must be the roster's."""
    try:
        ruleset = ruleset and LOADERS.name(ruleset)
    except ValueError as error:
        raise BadInputError(printable(str(error))) from None
    if roster is None:
        return ready_crew(ruleset or library.DEFAULT_RULESET, seed)
    party = from_roster(roster)
    if ruleset and ruleset != party.ruleset:
        cause = f'is for "{party.ruleset}", not "{ruleset}"; they must agree'
        raise BadInputError(printable(f"{roster}: {cause}"))
    return party


def merged(earlier: Table, later: Table) -> Table:
    """One table laid over another, key by key and at every depth, whatever the keys' spelling."""
    result = dict(earlier)
    for typed, value in later.items():
        key = key_in(result, typed)
        both_tables = isinstance(value, dict) and isinstance(result.get(key), dict)
        is_whole = fold(key) in ("youth", "nodes")  # these are replaced, as in a scenario
        result[key] = merged(result[key], value) if both_tables and not is_whole else value
    return result
