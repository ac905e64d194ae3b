"""The map as drawn: its terrain and its geometry, which no battle changes."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Flag, IntEnum, StrEnum, auto
from fractions import Fraction
from functools import lru_cache, partial, reduce
from operator import or_

from tactical.grid.cells import Cell, Cells, shifted
from tactical.util.caches import new_caches, process_cache

LARGEST_SIDE = 400


class Terrain(StrEnum):
    FLOOR = "."
    ROUGH = ":"
    LOW_COVER = "="
    FOLIAGE = "%"
    WINDOW = "|"
    WATER = "~"
    CLOSED_DOOR = "+"
    OPEN_DOOR = "/"
    WALL = "#"
    OUTSIDE = " "
    SMOKE = "$"
    THIN_SMOKE = "("
    FIRE = "^"
    BARREL = "0"
    RUBBLE = ";"

    @property
    def label(self) -> str:
        """Such as "low cover"."""
        return self.name.lower().replace("_", " ")


#: These can also lie over other terrain for a time, and leave it as it was.
CLOUDS = (Terrain.SMOKE, Terrain.THIN_SMOKE, Terrain.FIRE)


class TerrainTrait(Flag):
    """What a kind of terrain does."""

    NONE = 0
    WALKABLE = auto()
    SLOW = auto()  # it costs double to enter
    SOLID = auto()  # it blocks sight, and no step or base contact passes its corner
    CORNER_COVER = auto()
    LOW_COVER = auto()
    CONCEALS = auto()  # whoever stands in it
    OBSCURES = auto()  # it blocks sight, and nothing else
    BURNS = auto()
    EXPLODES = auto()


class Gait(IntEnum):
    """How someone gets across the ground."""

    WALK = 0
    CLIMB = 1  # nothing but a closed door slows it
    FLY = 2  # the same, and it crosses water, though it cannot stop there


TRAITS = {
    Terrain.FLOOR: TerrainTrait.WALKABLE,
    Terrain.ROUGH: TerrainTrait.WALKABLE | TerrainTrait.SLOW,
    Terrain.LOW_COVER: TerrainTrait.WALKABLE | TerrainTrait.SLOW | TerrainTrait.LOW_COVER,
    Terrain.FOLIAGE: TerrainTrait.WALKABLE | TerrainTrait.SLOW | TerrainTrait.CONCEALS,
    Terrain.WINDOW: TerrainTrait.LOW_COVER,
    Terrain.WATER: TerrainTrait.NONE,
    Terrain.CLOSED_DOOR: TerrainTrait.WALKABLE
    | TerrainTrait.SLOW
    | TerrainTrait.SOLID
    | TerrainTrait.CORNER_COVER,
    Terrain.OPEN_DOOR: TerrainTrait.WALKABLE,
    Terrain.WALL: TerrainTrait.SOLID | TerrainTrait.CORNER_COVER,
    Terrain.OUTSIDE: TerrainTrait.SOLID,
    Terrain.SMOKE: TerrainTrait.WALKABLE | TerrainTrait.OBSCURES,
    Terrain.THIN_SMOKE: TerrainTrait.WALKABLE | TerrainTrait.CONCEALS,
    Terrain.FIRE: TerrainTrait.WALKABLE | TerrainTrait.BURNS,
    Terrain.BARREL: TerrainTrait.LOW_COVER | TerrainTrait.EXPLODES,
    Terrain.RUBBLE: TerrainTrait.WALKABLE | TerrainTrait.SLOW,
}


def cells_with(terrain: Mapping[Terrain, Cells], trait: TerrainTrait) -> Cells:
    """Given the cells of each kind of terrain, those that have a trait."""
    return reduce(or_, [terrain[kind] for kind in _KINDS_WITH[trait]], 0)


_KINDS_WITH = {trait: [kind for kind in Terrain if trait in TRAITS[kind]] for trait in TerrainTrait}


class Grid:
    """A rectangle of terrain, ringed with outside so that no step needs a bounds check."""

    def __init__(self, rows: Sequence[str], cell_metres: float = 1.5) -> None:
        self.cell_metres = cell_metres
        self.width = max(map(len, rows))
        self.height = len(rows)
        self.stride = stride = self.width + 2
        self.glyphs = "".join(f" {row}".ljust(stride) for row in ("", *rows, ""))
        self.size = len(self.glyphs)
        self.straight = (-stride, -1, 1, stride)
        self.diagonal = (-stride - 1, -stride + 1, stride - 1, stride + 1)

        self.everywhere = (1 << self.size) - 1
        self._first_column = int("1".zfill(stride) * (self.height + 2), 2)
        self.terrain = {kind: self.having(kind) for kind in Terrain}
        self.doors = self.terrain[Terrain.CLOSED_DOOR] | self.terrain[Terrain.OPEN_DOOR]
        self.walkable = cells_with(self.terrain, TerrainTrait.WALKABLE)
        inner = self.box(self.cell(1, 1), self.width - 2, self.height - 2)
        self.edge = self.walkable & ~inner

        self.disc = lru_cache(min(self.room(16), 4096))(self._disc)
        self.half_plane = lru_cache(self.room(4))(self._half_plane)
        self._stairs = lru_cache(32)(self._stair)
        self.allowance = lru_cache(256)(partial(allowance, cell_metres))
        self.span = lru_cache(1024)(self._span)
        self.cached = new_caches(4)

    def room(self, megabytes: float) -> int:
        """How many sets of cells a cache may hold in that much memory."""
        return max(16, int(megabytes * 2**20) // (self.size // 7 + 200))

    def cell(self, column: int, row: int) -> Cell:
        return (row + 1) * self.stride + column + 1

    def place(self, cell: Cell) -> tuple[int, int]:
        """Column and row, from 0 at the top left."""
        row, column = divmod(cell, self.stride)
        return column - 1, row - 1

    def shifted(self, cell: Cell, across: int, down: int) -> Cell:
        """The cell at an offset from another, clamped to the map."""
        column, row = self.place(cell)
        return self.cell(
            max(0, min(column + across, self.width - 1)), max(0, min(row + down, self.height - 1))
        )

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column < self.width and 0 <= row < self.height

    def having(self, terrain: Iterable[str]) -> Cells:
        """Every cell of these kinds of terrain."""
        digits = dict.fromkeys(map(ord, Terrain), "0") | dict.fromkeys(map(ord, terrain), "1")
        return int(self.glyphs.translate(digits)[::-1], 2)

    def apart(self, one: Cell, other: Cell) -> int:
        """The squared distance in cells: exact, where metres would not be."""
        stride = self.stride
        across, down = one % stride - other % stride, one // stride - other // stride
        return across * across + down * down

    def metres(self, one: Cell, other: Cell) -> float:
        return math.sqrt(self.apart(one, other)) * self.cell_metres

    def tenth_of_range(self, one: Cell, other: Cell) -> int:
        """Range // 10, in metres."""
        size, scale = _exact(self.cell_metres).as_integer_ratio()
        return math.isqrt(self.apart(one, other) * size**2 // scale**2) // 10

    def _span(self, metres: float) -> int:
        """The greatest `apart` that is within so many metres."""
        return int((_exact(metres) / _exact(self.cell_metres)) ** 2)

    def around(self, cells: Cells) -> Cells:
        """The cells and their eight neighbours, walls or not."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everywhere

    def box(self, corner: Cell, width: int, height: int) -> Cells:
        top, left = divmod(corner, self.stride)
        return self._by_row(top, top + height - 1, lambda row: (left, left + width - 1))

    def _disc(self, centre: Cell, span: int) -> Cells:
        """The cells no further `apart` from the centre than `span`."""
        if span >= self.width**2 + self.height**2:
            return self.everywhere
        y, x = divmod(centre, self.stride)

        def chord(row: int) -> tuple[int, int]:
            half = math.isqrt(span - (row - y) ** 2)
            return x - half, x + half

        radius = math.isqrt(span)
        return self._by_row(y - radius, y + radius, chord)

    def _half_plane(self, a: int, b: int, least: int) -> Cells:
        """The cells where a * x + b * y >= least, counting the border as x = 0 and y = 0."""
        if (b, a) < (0, 0):
            return self.everywhere ^ self.half_plane(-a, -b, 1 - least)
        stride = self.stride
        if not b:
            left = min(max(0, -(-least // a)), stride)
            return ((1 << stride) - (1 << left)) * self._first_column
        # Half planes of one slope share the same stepped edge, shifted up or down.
        lower, rest = divmod(least, b)
        top, bottom, stair = self._stairs(a, b, rest)
        under = -1 << max(0, bottom + lower + 1) * stride
        return (shifted(stair, (top + lower) * stride) | under) & self.everywhere

    def _stair(self, a: int, b: int, least: int) -> tuple[int, int, Cells]:
        """The first and last of the rows that a half plane's edge crosses, and its part of them."""
        stride = self.stride
        top, bottom = sorted([least // b, (least - a * stride) // b])

        def columns(row: int) -> tuple[int, int]:
            short = least - b * row
            if not a:
                return 0, stride if short <= 0 else -1
            return (-(-short // a), stride) if a > 0 else (0, short // a)

        return top, bottom, self._rows(top, bottom, columns)

    def _by_row(self, top: int, bottom: int, columns: Callable[[int], tuple[int, int]]) -> Cells:
        top = max(top, 0)
        return self._rows(top, min(bottom, self.height + 1), columns) << top * self.stride

    def _rows(self, top: int, bottom: int, columns: Callable[[int], tuple[int, int]]) -> Cells:
        """From each row's first column to its last, with the top row as row 0."""
        stride, lines = self.stride, ["0"]
        for left, right in map(columns, range(bottom, top - 1, -1)):
            left = 0 if left < 0 else left if left < stride else stride
            right = right if right < stride else stride - 1
            lines.append(("1" * (right - left + 1) + "0" * left).zfill(stride))
        return int("".join(lines), 2)


def allowance(cell_metres: float, metres: float) -> int:
    """A move in half cells, so that a straight step costs 2 and a diagonal one 3."""
    return int(2 * _exact(metres) / _exact(cell_metres))


@process_cache(256)
def _exact(metres: float) -> Fraction:
    """The number as it was typed, not its nearest binary fraction."""
    return Fraction(str(metres))
