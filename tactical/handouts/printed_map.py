"""The map on paper. Everything is measured in cells, from 0 at the top left."""

import re
from typing import NamedTuple

from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import FALLEN, Combatant
from tactical.engine.model.setup import Feature
from tactical.grid.cells import Cell
from tactical.grid.terrain import Terrain
from tactical.handouts.stat_blocks import tag
from tactical.narration.captions import zone_mark, zone_note
from tactical.util.text import plural

EVERY_CELL = 48  # a map up to this size has each row and column numbered
_FEATURE, _FALLEN = "*", "xx"


class PrintedToken(NamedTuple):
    column: int
    row: int
    tag: str
    side: int
    fallen: bool
    awaited: bool


class PrintedPlace(NamedTuple):
    """A zone, or a feature with a task."""

    column: int
    row: int
    width: int
    height: int
    label: str
    mark: str  # its character on the map as text

    @property
    def is_zone(self) -> bool:
        return self.mark != _FEATURE


class PrintedMap(NamedTuple):
    rows: list[str]
    scale: str
    tokens: list[PrintedToken]  # those on top come last
    places: list[PrintedPlace]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def step(self) -> int:
        """The interval between numbered rows and columns."""
        size = max(self.width, self.height)
        return 1 if size <= EVERY_CELL else 5 * (1 + size // (3 * EVERY_CELL))

    @property
    def terrain(self) -> dict[str, str]:
        """The glyph of each kind that is on the map, by name."""
        drawn = set("".join(self.rows).replace(Terrain.OUTSIDE, ""))
        return {kind.label: kind for kind in Terrain if kind in drawn}

    def outline(self, glyphs: str) -> str:
        """An SVG path round the cells of some terrain."""
        return "".join(
            f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
            for y, row in enumerate(self.rows)
            for run in re.finditer(f"[{re.escape(glyphs)}]+", row)
        )

    def as_text(self) -> str:
        """The map at two characters to a cell. Tags are the only user's text in it."""
        cells = [[glyph * 2 if glyph in "#=~%$" else f"{glyph} " for glyph in r] for r in self.rows]
        for column, row, width, height, _, mark in self.places:
            for line in cells[row : row + height]:
                for x in range(column, min(column + width, self.width)):
                    if mark == _FEATURE or line[x][0] not in "# ":
                        line[x] = line[x][0] + mark
        for token in self.tokens:
            if not token.awaited:
                cells[token.row][token.column] = _FALLEN if token.fallen else token.tag
        ruler = "".join(f"{column:<10}" for column in range(0, self.width, 5))
        lines = [f"    {ruler}", *(f"{y:3} {''.join(row)}" for y, row in enumerate(cells))]
        key = [f"{glyph} {name}" for name, glyph in self.terrain.items()]
        if any(token.fallen for token in self.tokens):
            key.append(f"{_FALLEN} fallen")
        return "\n".join([*map(str.rstrip, lines), "", "   ".join(key)])


def of_battle(battle: Battle) -> PrintedMap:
    setup, grid = battle.setup, battle.board.grid
    glyphs = list(map(battle.board.glyph, range(grid.size)))
    starts = [grid.cell(0, row) for row in range(grid.height)]
    rows = ["".join(glyphs[start : start + grid.width]) for start in starts]

    def at(cell: Cell) -> str:
        return "at {},{}".format(*grid.place(cell))

    places = []
    for index, zone in enumerate(setup.zones):
        if not zone.corner:  # it is redacted
            continue
        where = f"{at(zone.corner)}, {zone.width}x{zone.height}"
        if zone.exit:
            where += ", an exit"
        label = f"{zone_note(setup, index)} ({where})"
        mark, _ = zone_mark(setup, index)
        places.append(PrintedPlace(*grid.place(zone.corner), zone.width, zone.height, label, mark))
    for feature in (feature for feature in setup.features if feature.cell):
        task = f": {_task(feature)}" if feature.difficulty or feature.chart else ""
        label = f"{feature.name}{task} ({at(feature.cell)})"
        places.append(PrintedPlace(*grid.place(feature.cell), 1, 1, label, _FEATURE))
    shown = [unit for unit in battle.units if unit.cell or (unit.awaited and not battle.outcome)]
    shown.sort(key=lambda unit: (unit.active, not unit.awaited, unit.carrier is None))
    scale = f"A cell is {setup.rules.display.distance(setup.cell_metres)}."
    return PrintedMap(rows, scale, [_token(battle, unit) for unit in shown], places)


def _task(feature: Feature) -> str:
    parts = [feature.difficulty, feature.skill, feature.characteristic]
    if feature.chart:
        parts = [f"chart {feature.chart.name}"]
    if feature.heals:
        parts.append(f"heals {feature.heals}")
    if feature.disables:
        parts.append(f"disables {' and '.join(feature.disables)}")
    return ", ".join([*filter(None, parts), plural(feature.rounds, "round")])


def _token(battle: Battle, unit: Combatant) -> PrintedToken:
    place = battle.board.grid.place(unit.cell or battle.setup.units[unit.id].cell)
    return PrintedToken(*place, tag(battle, unit), unit.side, unit.status in FALLEN, unit.awaited)
