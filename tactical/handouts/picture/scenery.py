"""The part of the map that a picture shows: its ground, doors, zones and fog."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tactical.engine.mechanics.objectives import known_zones
from tactical.engine.mechanics.redaction import walled
from tactical.engine.model.setup import Light, Setup
from tactical.grid.board import Board
from tactical.grid.cells import Cell, Cells, each
from tactical.grid.terrain import Grid, Terrain
from tactical.grid.terrain_colours import MATERIALS, Materials, Palette, mix
from tactical.handouts.picture.animation import FADE, Animation
from tactical.handouts.picture.shapes import CELL, centre, outline
from tactical.handouts.picture.tracks import Pose, Track

WHOLE_MAP = (48, 32)  # columns and rows. A larger map is cropped to the part in play.
_MARGIN = 4  # cells round that part
_GLOOM = {Light.DAY: 0.0, Light.DIM: 0.25, Light.DARK: 0.55}  # the share of night in the colours
_FRAME = (Terrain.WALL, Terrain.WINDOW, Terrain.CLOSED_DOOR, Terrain.OPEN_DOOR)


class MapCrop(NamedTuple):
    """In cells."""

    column: int
    row: int
    width: int
    height: int


class Fitting(NamedTuple):
    """A door or a window."""

    point: complex
    angle: int  # 0 in a wall that runs across, and 90 in one that runs down
    leaf: Track


class ZoneOutline(NamedTuple):
    name: str
    path: str
    point: complex  # the middle of its top edge
    harmful: bool


class Filmstrip(NamedTuple):
    """Paths that show one at a time. They lie `pitch` apart, and the track slides them past."""

    paths: list[str]
    pitch: int
    track: Track


class Scenery:
    def __init__(self, setup: Setup, side: int | None, animation: Animation, hidden: Cells) -> None:
        """The `hidden` cells are drawn as wall, with nothing in them."""
        self._setup, self._side, self._animation, self._hidden = setup, side, animation, hidden
        self._grid = grid = Board.of(walled(setup, hidden), setup.cell_metres).grid
        self.crop = crop = _crop(grid, animation.in_play)
        self._shown = grid.box(grid.cell(crop.column, crop.row), crop.width, crop.height)
        self.palette = setup.palette
        day, night, share = MATERIALS[setup.palette], MATERIALS[Palette.NIGHT], _GLOOM[setup.light]
        self.materials = Materials(*(mix(a, b, share) for a, b in zip(day, night, strict=True)))

    def ground(self) -> str:
        return self._outline(~self._grid.terrain[Terrain.OUTSIDE], 4)

    def terrain(self, name: str, radius: int = 0) -> str:
        return self._outline(self._grid.terrain[Terrain[name]], radius)

    def doors(self) -> list[Fitting]:
        doors = []
        opened = {"width": 0.18} if self.palette is Palette.SHIP else {"angle": -75.0}
        for cell in each(self._grid.doors & self._shown):
            leaf = Track(Pose() if self._setup.board.closed >> cell & 1 else Pose(**opened))
            for time, closed in self._animation.doors.get(cell, ()):
                leaf.glide(time, FADE, **({"width": 1.0, "angle": 0.0} if closed else opened))
            doors.append(self._fitting(cell, leaf))
        return doors

    def windows(self) -> list[Fitting]:
        cells = self._grid.terrain[Terrain.WINDOW] & self._shown
        return [self._fitting(cell, Track(Pose())) for cell in each(cells)]

    def zones(self) -> list[ZoneOutline]:
        setup, zones = self._setup, []
        secret = []
        if setup.fog and self._side is not None:
            secret = [side for side in range(len(setup.sides)) if side != self._side]
        for index in known_zones(setup, secret):
            zone = setup.zones[index]
            if path := self._outline(setup.areas[index] & ~self._hidden, 6):
                top = centre(self._grid, zone.corner) + complex(zone.width - 1, -1) * CELL / 2
                harmful = bool(zone.summary and zone.summary.harmful)
                zones.append(ZoneOutline(zone.name, path, top, harmful))
        return zones

    def features(self) -> list[tuple[complex, Track]]:
        """Each one's place, and the track of the mark that it is done."""
        done = self._animation.features_done
        cells = [each.cell for each in self._setup.features if not self._hidden >> each.cell & 1]
        return [(centre(self._grid, cell), done[cell]) for cell in cells]

    def fog(self) -> list[Filmstrip]:
        """What is out of sight, and over that what has never been seen."""
        hidden, unexplored, explored = [], [], 0
        for time, visible in self._animation.views:
            explored |= visible
            hidden.append((time, ~visible))
            unexplored.append((time, ~explored))
        return [self._filmstrip(hidden), self._filmstrip(unexplored)] if hidden else []

    def covering_fire(self) -> Filmstrip:
        return self._filmstrip(self._animation.covering_fire)

    def changing(self, name: str, radius: int = 6) -> Filmstrip | None:
        """A terrain that comes and goes, if the battle has any."""
        changes = self._animation.terrain.get(Terrain[name], ())
        shown = [(time, cells & ~self._hidden) for time, cells in changes]
        return self._filmstrip(shown, radius) if any(cells for _, cells in shown) else None

    def _filmstrip(self, changes: Sequence[tuple[float, Cells]], radius: int = 6) -> Filmstrip:
        pitch, track = (self.crop.height + 1) * CELL, Track(Pose())
        ground = self._shown & ~self._grid.terrain[Terrain.OUTSIDE]
        frames: dict[Cells, int] = {}
        for time, cells in dict(changes).items():
            track.jump(time, y=-pitch * frames.setdefault(cells & ground, len(frames)))
        return Filmstrip([self._outline(cells, radius) for cells in frames], pitch, track)

    def _outline(self, cells: Cells, radius: int) -> str:
        return outline(self._grid, cells & self._shown, radius)

    def _fitting(self, cell: Cell, leaf: Track) -> Fitting:
        grid = self._grid
        across, down = (
            sum(grid.glyphs[near] in _FRAME for near in (cell - step, cell + step))
            for step in (1, grid.stride)
        )
        return Fitting(centre(grid, cell), 0 if across >= down else 90, leaf)


def _crop(grid: Grid, in_play: Cells) -> MapCrop:
    if not in_play or (grid.width <= WHOLE_MAP[0] and grid.height <= WHOLE_MAP[1]):
        return MapCrop(0, 0, grid.width, grid.height)
    columns, rows = zip(*map(grid.place, each(in_play)), strict=True)
    column, width = _span(columns, 30, grid.width)
    row, height = _span(rows, 14, grid.height)
    return MapCrop(column, row, width, height)


def _span(places: Sequence[int], least: int, size: int) -> tuple[int, int]:
    """The start and length of a stretch round these places, from `least` to `size` long."""
    low, high = min(places), max(places) + 1
    length = min(size, max(least, high - low + 2 * _MARGIN))
    start = math.floor((low + high - length) / 2)
    return max(0, min(start, size - length)), length
