"""Reading a scenario's `[map]`."""

import re
import textwrap
from collections import defaultdict
from typing import NamedTuple

from attrs import evolve, fields_dict

from tactical.engine.model.setup import ArtifactChart, Feature, Unit, Zone
from tactical.grid.board import Board
from tactical.grid.cells import NOWHERE, Cell
from tactical.grid.terrain import LARGEST_SIDE, Terrain
from tactical.rules.common.loader import RulesLoader
from tactical.scenario.schema import FeatureSpec, MapSpec, Place, ZoneSpec
from tactical.util.names import Catalogue
from tactical.util.problems import NamedTable, with_fix
from tactical.util.reading import ErrorReport, Table, label, read

MOST_ZONES_AND_FEATURES = 100
_GLYPHS = frozenset(Terrain)


class ScenarioMap(NamedTuple):
    spec: MapSpec
    rows: tuple[str, ...]  # empty if the grid could not be read
    zones: tuple[Zone, ...]
    features: tuple[Feature, ...]
    secret_doors: tuple[Cell, ...] = ()

    @property
    def board(self) -> Board:
        return Board.of(self.rows, self.spec.cell_metres)

    @property
    def zone_indexes(self) -> Catalogue[int]:
        return Catalogue("zone", [(zone.name, index) for index, zone in enumerate(self.zones)])


def read_map(table: Table | None, loader: RulesLoader | None, report: ErrorReport) -> ScenarioMap:
    spec = MapSpec() if table is None else read(MapSpec, table, report)
    scenario_map = ScenarioMap(spec, read_rows(spec.grid, report.at("grid")), (), ())
    if len(spec.zones) + len(spec.features) > MOST_ZONES_AND_FEATURES:
        report.error(f"over the limit of {MOST_ZONES_AND_FEATURES} zones and features")
        return scenario_map
    zones = [
        _zone(scenario_map, zone, loader, report.at(label(zone, "zone", number)))
        for number, zone in enumerate(spec.zones, 1)
    ]
    features = [
        _feature(scenario_map, feature, loader, report.at(label(feature, "feature", number)))
        for number, feature in enumerate(spec.features, 1)
    ]
    for kind, items in (("zone", zones), ("feature", features)):
        report_duplicates([item.name for item in items], kind, report)
    secret = _doors(scenario_map, spec.secret_doors, report.at("secret_doors"))
    return scenario_map._replace(zones=tuple(zones), features=tuple(features), secret_doors=secret)


def locate(scenario_map: ScenarioMap, place: Place | None, report: ErrorReport) -> Cell:
    """The cell at a column and row, or NOWHERE. A place that is off the map is reported."""
    if place is None or not scenario_map.rows:
        return NOWHERE
    grid = scenario_map.board.grid
    if grid.holds(*place):
        return grid.cell(*place)
    report.error(
        f"{list(place)} is off the map; columns run from 0 to {grid.width - 1}, "
        f"and rows from 0 to {grid.height - 1}"
    )
    return NOWHERE


def report_duplicates(names: list[str], kind: str, report: ErrorReport) -> None:
    seen = set()
    for name in names:
        if name and name.casefold() in seen:
            report.error(f'more than one {kind} is named "{name}"; give each its own name')
        seen.add(name.casefold())


def read_rows(grid: object, report: ErrorReport) -> tuple[str, ...]:
    """The rows of a `grid` value, without their common indent. Empty if it cannot be used."""
    if grid is None:
        return ()
    if not isinstance(grid, str):
        report.error("expected the rows of the map as text between ''' and '''")
        return ()
    lines = [line.rstrip() for line in grid.replace("\xa0", " ").split("\n")]
    rows = textwrap.dedent("\n".join(lines)).strip("\n").split("\n")
    width = max(map(len, rows))
    if not width:
        report.error(
            with_fix(
                "is empty",
                "draw the map with . for floor and # for wall",
                "pick a starting map (n)",
            )
        )
        return ()
    if max(width, len(rows)) > LARGEST_SIDE:
        limit = f"{LARGEST_SIDE} x {LARGEST_SIDE}"
        report.error(f"{width} x {len(rows)} is over the limit of {limit} cells")
        return ()
    for unknown in sorted(set().union(*rows) - _GLYPHS):
        row = next(number for number, line in enumerate(rows) if unknown in line)
        report.error(
            f'unknown terrain "{unknown}", first at {[rows[row].index(unknown), row]}; '
            f"use {' '.join(Terrain).strip()} or a space"
        )
        rows = [line.replace(unknown, Terrain.FLOOR) for line in rows]
    return tuple(rows)


def _zone(
    scenario_map: ScenarioMap, table: Table, loader: RulesLoader | None, report: ErrorReport
) -> Zone:
    spec = read(ZoneSpec, table, report)
    corner, (width, height) = locate(scenario_map, spec.at, report.at("at")), spec.size
    if corner and spec.at:
        grid = scenario_map.board.grid
        far_corner = spec.at[0] + width - 1, spec.at[1] + height - 1
        if locate(scenario_map, far_corner, report.at("size")) and not (
            grid.box(corner, width, height) & grid.walkable
        ):
            report.error("has no cell that can be stood on; move it")
    years = {key: dice for key in ("regress", "restore") if (dice := getattr(spec, key))}
    kind = loader.zone if loader else Zone
    if len(years) > 1:
        report.error("cannot both take years and give them back; remove regress or restore")
    if years and not years.keys() <= fields_dict(kind).keys():
        if loader:
            title = loader.ruleset.title
            report.at(min(years)).error(f"{title} has no ages; remove it, or change ruleset")
        years = {}
    return kind(name=spec.name, corner=corner, width=width, height=height, exit=spec.exit, **years)


def _doors(
    scenario_map: ScenarioMap, places: tuple[Place, ...], report: ErrorReport
) -> tuple[Cell, ...]:
    """The cells at these places, each of which must be a closed door."""
    doors = tuple(locate(scenario_map, place, report) for place in places)
    for place, door in zip(places, doors, strict=True):
        if door and not scenario_map.board.closed >> door & 1:
            report.error(f"{list(place)} is not a closed door (+)")
    return doors


def _feature(
    scenario_map: ScenarioMap, table: Table, loader: RulesLoader | None, report: ErrorReport
) -> Feature:
    spec = read(FeatureSpec, table, report)
    cell = locate(scenario_map, spec.at, report.at("at"))
    locks = [cell] if cell and scenario_map.board.closed >> cell & 1 else []
    locks += _doors(scenario_map, spec.unlocks, report.at("unlocks"))
    feature = Feature(
        name=spec.name,
        cell=cell,
        difficulty=spec.difficulty,
        skill=spec.skill,
        characteristic=spec.characteristic,
        rounds=spec.rounds,
        locks=tuple(locks),
        chart=_chart(spec, loader, report) if spec.chart and loader else None,
        disables=spec.disables,
        heals=spec.heals,
    )
    return loader.feature(feature, report) if loader else feature


def _chart(spec: FeatureSpec, loader: RulesLoader, report: ErrorReport) -> ArtifactChart | None:
    for key in "difficulty", "skill", "characteristic":
        if getattr(spec, key):
            report.at(key).error("does not count on a chart; remove it, or chart")
    with report.checking("chart"):
        if loader.artifacts is None:
            raise ValueError(f"{loader.ruleset.title} has none; remove it, or change ruleset")
        return loader.artifacts.charts[spec.chart].listed()
    return None


def with_disabled(
    scenario_map: ScenarioMap, units: tuple[Unit, ...], report: ErrorReport
) -> tuple[Feature, ...]:
    """The features, with those whom they disable under their proper names, groups spelt out."""
    if not (units and any(feature.disables for feature in scenario_map.features)):
        return scenario_map.features
    groups = defaultdict(list)
    for unit in units:
        groups[re.sub(r" \d+$", "", unit.name)].append(unit.name)
    known = Catalogue("combatant", (groups | {unit.name: [unit.name] for unit in units}).items())
    features = []
    for feature in scenario_map.features:
        names: list[str] = []
        for typed in feature.disables:
            with report.at(NamedTable("feature", feature.name)).checking("disables"):
                names += known[typed]
        features.append(evolve(feature, disables=tuple(dict.fromkeys(names))))
    return tuple(features)
