"""Loading a scenario file into a Setup. All its errors are reported together."""

from pathlib import Path
from typing import NamedTuple

from tactical.engine.model.setup import MOST_ROUNDS, Setup, Tip
from tactical.rules.common.loader import RulesLoader
from tactical.scenario import includes, library, warnings
from tactical.scenario.includes import FileOpener, RulesFile, setting
from tactical.scenario.map_reader import read_map, with_disabled
from tactical.scenario.schema import RulesSpec, ScenarioSpec, TipSpec
from tactical.scenario.side_reader import read_side_sources, read_sides
from tactical.scenario.unit_reader import SideSource
from tactical.util.names import fold
from tactical.util.problems import Problem, Severity, Wording, problem_lines
from tactical.util.reading import ErrorReport, Table, read
from tactical.util.text import parse_toml, printable, read_text


class Scenario(NamedTuple):
    setup: Setup
    problems: tuple[Problem, ...]  # warnings only: an error is raised

    @property
    def warnings(self) -> tuple[str, ...]:
        return problem_lines(self.problems, Severity.WARNING)


def load(reference: str | Path) -> Scenario:
    """A scenario by path or by name. Raises BadInputError with every error in it."""
    path = library.find(reference)
    return parse(read_text(path, library.MEGABYTES, "scenario"), str(path))


def parse(text: str, source: str = "scenario") -> Scenario:
    return build(parse_toml(text, source), source, len(text.encode()))


def build(table: Table, source: str = "scenario", size: int = 0) -> Scenario:
    """Load a parsed scenario. Its other files are found beside `source`; `size` is its bytes."""
    report = ErrorReport(source)
    if size > library.MEGABYTES * 2**20:
        report.fail(f"over the limit of {library.MEGABYTES} MB for a scenario")
    spec, sources, files, loader = _read_files(table, size, report)
    for file in files:
        if (rounds := file.spec.round_limit) is not None and not 1 <= rounds <= MOST_ROUNDS:
            limit = f"the limit of 1 to {MOST_ROUNDS} rounds"
            file.report.at("round_limit").error(f"{rounds} is outside {limit}")
    scenario_map = read_map(spec.map, loader, report.at("map"))
    sides, units = read_sides(
        sources, setting(files, "morale", False), scenario_map, loader, report
    )
    features = with_disabled(scenario_map, units, report.at("map"))
    tips = [read(TipSpec, tip, report.at(f"tip {n}")) for n, tip in enumerate(spec.tips, 1)]
    report.raise_errors()
    assert loader
    setup = Setup(
        title=spec.title or printable(Path(source).stem),
        briefing=spec.briefing,
        victory=spec.victory,
        defeat=spec.defeat,
        rules=loader.rules,
        rows=scenario_map.rows,
        cell_metres=float(scenario_map.spec.cell_metres),
        light=scenario_map.spec.light,
        palette=scenario_map.spec.palette,
        fog=setting(files, "fog", True),
        surprise=setting(files, "surprise", False),
        round_limit=setting(files, "round_limit", loader.rules.round_limit),
        zones=scenario_map.zones,
        features=features,
        secret_doors=scenario_map.secret_doors,
        sides=sides,
        units=units,
        tips=tuple(Tip(when=tip.when, text=tip.text, round=tip.round) for tip in tips),
        charts=loader.own_charts,
    )
    warnings.warn(setup, report)
    return Scenario(setup, tuple(report.problems))


def read_rules(table: Table, source: str = "scenario") -> RulesLoader:
    """A scenario's rules, with its own equipment, even while its map or sides have errors."""
    report = ErrorReport(source)
    *_, rules = _read_files(table, 0, report)
    if rules is None:
        report.raise_errors()
    assert rules
    return rules


def rules_files(table: Table, source: str) -> list[RulesFile]:
    """Those of a scenario's files that can be read, in the order in which their rules apply."""
    return _read_files(table, 0, ErrorReport(source))[2]


def house_rules(path: Path, ruleset: str) -> RulesLoader:
    """The rules in a scenario or in a file of house rules, which defaults to `ruleset`."""
    text, report = read_text(path, library.MEGABYTES, "scenario"), ErrorReport(str(path))
    table, size = parse_toml(text, str(path)), len(text.encode())
    if any(fold(key) in ("map", "sides") for key in table):
        *_, rules = _read_files(table, size, report)
    else:
        spec = read(RulesSpec, table, report, RulesSpec(ruleset=ruleset))
        includes.check_format(spec, report)
        rules = includes.combined_rules(
            FileOpener(size).with_includes(RulesFile(spec, (path,), report))
        )
    report.raise_errors()
    assert rules
    return rules


def _read_files(
    table: Table, size: int, report: ErrorReport
) -> tuple[ScenarioSpec, list[SideSource], list[RulesFile], RulesLoader | None]:
    """Read the scenario, its rosters and its includes. If any is missing, the rules are None."""
    if library.is_shared_file(table):
        fix = "if it is a roster or a file of house rules, use a scenario that names it"
        report.fail(
            Wording(f"has no [map] and no [[sides]]; {fix}", f"has no map and no sides; {fix}")
        )
    spec, path, opener = read(ScenarioSpec, table, report), Path(report.source), FileOpener(size)
    includes.check_format(spec, report)
    sources = [] if spec.sides is None else read_side_sources(spec.sides, path, opener, report)
    files = [file for side in sources if side.roster for file in side.roster.rules_files]
    files += opener.with_includes(RulesFile(spec, (path,), report))
    return spec, sources, files, includes.combined_rules(files) if opener.all_opened else None
