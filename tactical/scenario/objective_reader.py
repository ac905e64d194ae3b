"""Reading a side's `objectives`."""

from tactical.engine.model.setup import (
    Objective,
    ObjectiveKind,
)
from tactical.scenario.map_reader import ScenarioMap
from tactical.scenario.schema import ObjectiveSpec, SideSpec
from tactical.scenario.unit_reader import PlacedGroup
from tactical.util.names import Catalogue
from tactical.util.problems import with_fix
from tactical.util.reading import ErrorReport, read

# For each kind of objective, the keys that it needs and the further ones that it may have.
OBJECTIVE_KEYS = {
    ObjectiveKind.ELIMINATE: ((), ("units",)),
    ObjectiveKind.EXIT: ((), ("zone", "units", "count")),
    ObjectiveKind.HOLD: (("zone", "rounds"), ()),
    ObjectiveKind.SURVIVE: (("rounds",), ()),
    ObjectiveKind.PROTECT: (("units",), ()),
    ObjectiveKind.RESCUE: (("units",), ("zone",)),
    ObjectiveKind.TASK: (("feature",), ()),
}


def read_objectives(
    spec: SideSpec,
    side: int,
    groups: list[PlacedGroup],
    scenario_map: ScenarioMap,
    report: ErrorReport,
) -> tuple[Objective, ...]:
    objectives = []
    for number, table in enumerate(spec.objectives, 1):
        where = report.at(f"objective {number}")
        errors = len(report.errors)
        wanted = read(ObjectiveSpec, table, where)
        if wanted.kind is None or len(report.errors) > errors:
            continue
        needed, allowed = OBJECTIVE_KEYS[wanted.kind]
        for key in ("units", "zone", "feature", "count", "rounds"):
            if key in needed and not getattr(wanted, key):
                where.error(f'"{wanted.kind}" needs {key}; add it')
            elif key not in needed + allowed and getattr(wanted, key):
                where.error(f'"{wanted.kind}" takes no {key}; remove it')
        objectives.append(_objective(wanted.kind, wanted, side, groups, scenario_map, where))
    return tuple(objectives)


def _objective(
    kind: ObjectiveKind,
    wanted: ObjectiveSpec,
    side: int,
    groups: list[PlacedGroup],
    scenario_map: ScenarioMap,
    report: ErrorReport,
) -> Objective:
    enemies = kind is ObjectiveKind.ELIMINATE
    candidates = _unit_indexes(groups, side, enemies)
    units: list[int] = []
    for name in wanted.units:
        with report.checking("units"):
            units += candidates[name]
    zone = feature = None
    with report.checking("zone"):
        zone = scenario_map.zone_indexes[wanted.zone] if wanted.zone else None
        if kind in (ObjectiveKind.EXIT, ObjectiveKind.RESCUE):
            _check_exit(scenario_map, zone)
    with report.checking("feature"):
        features = Catalogue(
            "feature", [(item.name, i) for i, item in enumerate(scenario_map.features)]
        )
        feature = features[wanted.feature] if wanted.feature else None
    side_size = sum(group.spec.count for group in groups if group.side == side)
    if wanted.count and wanted.count > side_size:
        report.at("count").error(f"the side has only {side_size} combatants")
    return Objective(
        kind=kind,
        units=tuple(dict.fromkeys(units)),
        zone=zone,
        feature=feature,
        count=wanted.count or 1,
        rounds=wanted.rounds or 1,
    )


def _unit_indexes(groups: list[PlacedGroup], side: int, enemies: bool) -> Catalogue[list[int]]:
    """The indexes in `Setup.units` by group or member name, for this side or its enemies."""
    indexes: Catalogue[list[int]] = Catalogue("enemy" if enemies else "unit on this side")
    first = 0
    for group in groups:
        ids = list(range(first, first + group.spec.count))
        first += group.spec.count
        if (group.side != side) == enemies:
            indexes.add(group.spec.name, ids)
            for name, unit in zip(group.spec.names, ids, strict=True):
                indexes.add(name, [unit])
    return indexes


def _check_exit(scenario_map: ScenarioMap, zone: int | None) -> None:
    if zone is not None and not scenario_map.zones[zone].exit:
        raise ValueError(
            with_fix(
                f'"{scenario_map.zones[zone].name}" is not an exit',
                "add exit = true to the zone",
                "make it one in its form",
            )
        )
    if scenario_map.rows and not (
        scenario_map.board.grid.edge or any(zone.exit for zone in scenario_map.zones)
    ):
        raise ValueError(
            with_fix(
                "the map has no way out",
                "add a [[map.zones]] table with exit = true",
                "draw a zone (Z), and make it an exit",
            )
        )
