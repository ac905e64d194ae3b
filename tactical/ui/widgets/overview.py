"""The whole map at once, sized to fit."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip

from tactical.grid.board import Board
from tactical.grid.terrain import Grid, Terrain
from tactical.grid.terrain_colours import Palette
from tactical.ui.widgets.rows import Rows
from tactical.ui.widgets.scene import Scene
from tactical.ui.widgets.theme import Look, Sight, inks

# Walls first, then the rest, and bare floor last.
_MOST_TELLING = sorted(
    set(Terrain) - {Terrain.OUTSIDE}, key=lambda kind: (kind is Terrain.FLOOR, kind)
)


class _Block(NamedTuple):
    """What is drawn as one: so many cells across and down, in so many columns of one row."""

    across: int
    down: int
    columns: int = 1


_ONE_CELL = _Block(1, 1, columns=2)


class Overview(Rows):
    """A cell is two columns if there is room. Else a character has two squares of cells in it."""

    scene: Scene | None = None

    def show(self, scene: Scene | None) -> None:
        self.scene = scene
        self.redraw()

    def draw(self) -> list[Strip]:
        if self.scene is None:
            return []
        board, style = self.scene.board, self.inks.get_style
        block, indent = self._fit(board.grid)
        rows = [list(row) for row in _shrunk(board, block, self.scene.palette, Look.of(self.app))]
        marks = {cell: (text, ink) for cell, (text, ink, *_) in self.scene.tokens.items()}
        if self.scene.cursor:
            marks[self.scene.cursor] = "[]" if block is _ONE_CELL else "+", "cursor"
        for cell, (text, ink) in marks.items():
            column, row = board.grid.place(cell)
            mark = set_cell_size(text, block.columns) if cell_len(text[0]) <= block.columns else "•"
            rows[row // block.down][column // block.across] = Segment(mark, style(ink))
        return [Strip([Segment(" " * indent), *row]).simplify() for row in rows]

    def on_click(self, event: events.Click) -> None:
        from tactical.ui.widgets.map import CellClicked  # the home screen starts without it

        if self.scene:
            grid = self.scene.board.grid
            block, indent = self._fit(grid)
            column, row = (event.x - indent) // block.columns * block.across, event.y * block.down
            if grid.holds(column, row):
                self.post_message(CellClicked(grid.cell(column, row)))

    def _fit(self, grid: Grid) -> tuple[_Block, int]:
        """The smallest block that shows the whole map, and the indent that centres it."""
        width, height = self.size
        if 2 * grid.width <= width and grid.height <= height:
            return _ONE_CELL, width // 2 - grid.width
        scale = max(math.ceil(grid.width / width), math.ceil(grid.height / (2 * height)))
        return _Block(scale, 2 * scale), (width - math.ceil(grid.width / scale)) // 2


@lru_cache(1)
def _shrunk(board: Board, block: _Block, palette: Palette, look: Look) -> list[list[Segment]]:
    """The terrain as rows of characters, each with a colour for its upper half and its lower."""
    grid, scale = board.grid, block.across
    glyphs = "".join(map(board.glyph, range(grid.size))) if board.changes else grid.glyphs

    def square(column: int, top: int) -> Terrain:
        wide = min(scale, grid.width - column)
        starts = [grid.cell(column, row) for row in range(top, min(top + scale, grid.height))]
        within = "".join([glyphs[start : start + wide] for start in starts])
        # A terrain shows if it has enough cells to cross the square, as a thin wall does.
        crossing = (kind for kind in _MOST_TELLING if within.count(kind) >= wide)
        return next(crossing, None) or Terrain(within[:1] or Terrain.OUTSIDE)

    @cache
    def pair(upper: Terrain, lower: Terrain) -> Segment:
        above, below = (look.colours(palette, 0, kind, Sight.SEEN) for kind in (upper, lower))
        if look.ascii_only:
            kind = min(upper, lower, key=[*_MOST_TELLING, Terrain.OUTSIDE].index)
            return Segment(kind.value * block.columns, inks(look.dark).get_style(kind.name.lower()))
        halves = Style(color=look.shown(above.fill), bgcolor=look.shown(below.fill))
        return Segment("▀" * block.columns, halves)

    drop = block.down - scale  # from the upper square to the lower
    return [
        [pair(square(x, y), square(x, y + drop)) for x in range(0, grid.width, scale)]
        for y in range(0, grid.height, block.down)
    ]
