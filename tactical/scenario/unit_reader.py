"""Reading a side's combatants, from its own tables and its roster, and placing them on the map."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from tactical.engine.mechanics.movement import free_cells
from tactical.engine.model.combatant import Status
from tactical.engine.model.setup import (
    Unit,
)
from tactical.engine.model.sheet import Sheet
from tactical.grid.cells import NOWHERE, Cell, cells_of
from tactical.grid.terrain import Terrain
from tactical.rules.common.loader import RulesLoader
from tactical.rules.common.units import UnitSpec
from tactical.scenario.map_reader import ScenarioMap, locate
from tactical.scenario.rosters import Roster
from tactical.scenario.schema import Place, SideSpec
from tactical.util.names import Catalogue
from tactical.util.problems import with_fix
from tactical.util.reading import ErrorReport, Table, label


class SideSource(NamedTuple):
    """One `[[sides]]` table, with its roster opened."""

    spec: SideSpec
    roster: Roster | None
    report: ErrorReport


class PlacedGroup(NamedTuple):
    """One `[[sides.units]]` table, or one of a roster's `[[units]]`."""

    spec: UnitSpec
    sheet: Sheet
    side: int
    cell: Cell
    report: ErrorReport
    gathers: bool  # it takes the free cells nearest `cell`, and need not have that one


def check_name(name: str, table: Table, report: ErrorReport) -> None:
    """Report a name that is given but blank. A missing one is reported by `read`."""
    if not name and any(key.lower() == "name" and not str(table[key]).strip() for key in table):
        report.at("name").error("is empty; give it one")


def read_groups(
    source: SideSource, side: int, scenario_map: ScenarioMap, loader: RulesLoader
) -> Iterator[PlacedGroup]:
    if source.roster:
        yield from _roster_groups(source, source.roster, side, scenario_map, loader)
    for number, table in enumerate(source.spec.units or (), 1):
        report = source.report.at(label(table, "unit", number))
        spec, sheet = read_unit(table, loader, report)
        cell = _standing_cell(scenario_map, spec.at, report.at("at"))
        yield PlacedGroup(spec, sheet, side, cell, report, spec.count > 1)


def _roster_groups(
    source: SideSource, roster: Roster, side: int, scenario_map: ScenarioMap, loader: RulesLoader
) -> Iterator[PlacedGroup]:
    """A roster's members, each at its entry in the side's `places`, or else near its `at`."""
    places, report = Catalogue("place", source.spec.places.items()), source.report
    side_cell = _standing_cell(scenario_map, source.spec.at, report.at("at"))
    names: Catalogue[None] = Catalogue(f"member of {source.spec.roster}")
    for table, where in roster.units:
        spec, sheet = read_unit(table | {"at": [0, 0]}, loader, where)
        names.add(spec.name, None)
        if spec.name in places:
            cell = _standing_cell(
                scenario_map, places[spec.name], report.at("places").at(spec.name)
            )
            yield PlacedGroup(spec, sheet, side, cell, where, spec.count > 1)
        else:
            if source.spec.at is None:
                report.error(
                    with_fix(
                        f'"{spec.name}" has nowhere to start',
                        "add at = [column, row]",
                        "move it to a cell (m)",
                    )
                )
            yield PlacedGroup(spec, sheet, side, side_cell, where, True)
    for name in places:
        with report.checking("places"):
            names.name(name)


def read_unit(table: Table, loader: RulesLoader, report: ErrorReport) -> tuple[UnitSpec, Sheet]:
    spec, sheet = loader.read_unit(table, report)
    check_name(spec.name, table, report)
    if spec.count < 1:
        report.at("count").error("must be at least 1")
        spec = evolve(spec, count=1)
    if sheet.wounds and loader.rules.wounds.status(sheet.stats()) is not Status.ACTIVE:
        report.at("wounds").error("leave it unable to stand; lessen them, or leave it out")
    if spec.captive and spec.arrives > 1:
        report.error("a captive cannot also arrive later; remove captive or arrives")
    return spec, sheet


def _standing_cell(scenario_map: ScenarioMap, place: Place | None, report: ErrorReport) -> Cell:
    """The cell at a place, or NOWHERE, with an error, if nobody can stand there."""
    cell = locate(scenario_map, place, report)
    if (
        cell
        and place
        and not (scenario_map.board.walkable & ~scenario_map.board.closed) >> cell & 1
    ):
        terrain = Terrain(scenario_map.board.glyph(cell)).label
        report.error(f"{list(place)} is {terrain}; pick a cell that can be stood on")
        return NOWHERE
    return cell


def deploy(groups: list[PlacedGroup], scenario_map: ScenarioMap) -> tuple[Unit, ...]:
    """Place single combatants on their own cells, and then groups on the nearest free ones."""
    standing: dict[Cell, str] = {}
    for spec, _, _, cell, report, gathers in groups:
        if cell and not gathers and spec.arrives == 1:
            if cell in standing:
                report.at("at").error(f"{standing[cell]} already stands there; pick a free cell")
            standing[cell] = spec.name
    taken, units = cells_of(standing), []
    for group in groups:
        spec = group.spec
        cells = [group.cell] * spec.count
        if group.cell and group.gathers and spec.arrives == 1:
            cells = free_cells(scenario_map.board, group.cell, taken, spec.count)
            taken |= cells_of(cells)
            if len(cells) < spec.count:
                group.report.at("count").error(f"there is room for only {len(cells)} there")
        units += [
            Unit(
                name=name,
                side=group.side,
                cell=cell,
                sheet=group.sheet,
                leader=spec.leader,
                temperament=spec.temperament,
                arrives=spec.arrives,
                captive=spec.captive,
                notes=spec.notes,
            )
            for name, cell in zip(group.spec.names, cells, strict=False)
        ]
    return tuple(units)
