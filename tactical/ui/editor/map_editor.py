"""Editing the map: the cursor, painting terrain, and moving or copying pieces. It draws nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tactical.grid.cells import NOWHERE, Cell, Cells
from tactical.grid.terrain import Grid, Terrain
from tactical.scenario import map_edits
from tactical.scenario.draft import margins
from tactical.scenario.toml_writer import Keys
from tactical.ui.editor import tools
from tactical.ui.editor.canvas import MousePhase
from tactical.ui.editor.model import EditorModel
from tactical.ui.editor.pieces import Piece, PieceKind
from tactical.ui.editor.tools import MORE_TERRAIN, TERRAIN_KEYS, Tool
from tactical.ui.widgets.scene import Layer
from tactical.ui.widgets.terrain import TERRAIN
from tactical.util.names import fold
from tactical.util.reading import Table
from tactical.util.text import printable

_NOT_COPIED = ("name", "at")
_MOST_NOTES = 4  # shown after a change of the map moves things


class HeldPiece(NamedTuple):
    """A piece that is being moved or copied."""

    piece: Piece
    picked_up_at: Cell
    is_copy: bool = False


class MapEditor:
    def __init__(
        self,
        model: EditorModel,
        *,
        redraw: Callable[[], object],
        open_form: Callable[[Keys], object],
        warn: Callable[[Sequence[str]], object],
    ) -> None:
        self._model, self._redraw, self._open_form, self._warn = model, redraw, open_form, warn
        self.place = self._centre  # the cursor's column and row, which outlast a change of size
        self.tool, self.terrain = Tool.POINTER, Terrain.WALL
        self.corner = NOWHERE  # where the line, box or zone being drawn starts
        self.held: HeldPiece | None = None
        self._stroke: Cells = 0  # brushed since the mouse button went down
        self._selected, self._selected_at = 0, self.place  # the piece last jumped to, by index
        self._is_second_click = False  # the button went down where the cursor or corner was

    @property
    def grid(self) -> Grid:
        return self._model.pieces.grid

    @property
    def cursor(self) -> Cell:
        return self.grid.shifted(self.grid.cell(0, 0), *self.place)

    @property
    def piece(self) -> Piece | None:
        """The piece under the cursor. If several share the cell, the one last jumped to."""
        pieces = self._model.pieces
        if self.place == self._selected_at and self._selected < len(pieces.all):
            selected = pieces.all[self._selected]
            if selected.cells >> self.cursor & 1:
                return selected
        return pieces.at(self.cursor)

    def reset(self) -> None:
        """After a change to the draft: keep the cursor on the map, and drop unfinished work."""
        self.place = self.grid.place(self.cursor)
        self.corner, self.held, self._stroke = NOWHERE, None, 0

    def preview(self) -> list[Layer]:
        """Highlights where the held piece would land, or what would be painted."""
        if self.held:
            return [Layer(self._landing_cells(self.held), "lit", "◆")]
        if cells := self._stroke or (self.corner and self._shape()):
            mark = "^" if self.tool is Tool.ZONE else TERRAIN[self.terrain].art.small
            return [Layer(cells, "lit", mark)]
        return []

    # The cursor

    def move_to(self, cell: Cell) -> None:
        self.place = self.grid.place(cell)
        self._redraw()

    def action_nudge(self, across: int, down: int) -> None:
        self.move_to(self.grid.shifted(self.cursor, across, down))

    def move_to_centre(self) -> None:
        self.move_to(self.grid.cell(*self._centre))

    def action_select_piece(self, index: int) -> None:
        """Jump to a piece, or open its form if the cursor is already on it."""
        piece = self._model.pieces.all[index]
        if piece == self.piece and not self.held:
            self._open_form(piece.keys)
        else:
            self._select(index)

    def action_next_piece(self, step: int = 1) -> None:
        """Jump to the next piece, or with a step of -1 to the previous one."""
        pieces = self._model.pieces.all
        if self.piece:
            self._select((pieces.index(self.piece) + step) % len(pieces))
        elif pieces:
            self._select(0 if step > 0 else len(pieces) - 1)

    def action_previous_piece(self) -> None:
        self.action_next_piece(-1)

    # Tools

    def use_tool(self, tool: Tool) -> None:
        self.tool, self.corner, self.held = tool, NOWHERE, None
        self._redraw()

    def action_brush(self) -> None:
        self.use_tool(Tool.BRUSH)

    def action_line(self) -> None:
        self.use_tool(Tool.LINE)

    def action_box(self) -> None:
        self.use_tool(Tool.SOLID_BOX if self.tool is Tool.BOX else Tool.BOX)

    def action_fill(self) -> None:
        self.use_tool(Tool.FILL)

    def action_zone(self) -> None:
        self.use_tool(Tool.ZONE)

    def action_terrain(self, key: str) -> None:
        self.use_terrain(TERRAIN_KEYS[key])

    def use_terrain(self, terrain: Terrain) -> None:
        self.terrain = terrain
        if self.tool in (Tool.POINTER, Tool.ZONE):
            self.use_tool(Tool.BRUSH)
        self._redraw()

    def action_more_terrain(self) -> None:
        """Take the next of the terrains that have no key of their own."""
        is_painting = self.terrain in MORE_TERRAIN and self.tool not in (Tool.POINTER, Tool.ZONE)
        index = MORE_TERRAIN.index(self.terrain) if self.terrain in MORE_TERRAIN else 0
        self.use_terrain(MORE_TERRAIN[(index + 1) % len(MORE_TERRAIN) if is_painting else index])

    def action_let_go(self) -> None:
        """Abandon the unfinished shape or move. If there is none, go back to the pointer."""
        self.use_tool(self.tool if self.corner or self.held else Tool.POINTER)

    def action_apply(self) -> None:
        """Use the tool at the cursor."""
        if self.held:
            self._drop(self.held)
        elif self.tool is Tool.POINTER:
            if self.piece:
                self._open_form(self.piece.keys)
        elif self.corner or self.tool in (Tool.BRUSH, Tool.FILL):
            self._finish_shape(self._shape())
        else:
            self.corner = self.cursor
            self._redraw()

    def handle_mouse(self, phase: MousePhase, cell: Cell) -> None:
        previous, self.place = self.cursor, self.grid.place(cell)
        if phase is MousePhase.DOWN:
            self._is_second_click, previous = previous == self.cursor, self.cursor
        if self.tool is Tool.POINTER:
            self._drag_piece(phase)
        elif self.tool is Tool.BRUSH:
            self._stroke |= tools.SHAPES[self.tool](self.grid, previous, self.cursor)
            if phase is MousePhase.UP:
                self._finish_shape(self._stroke)
        elif self.tool is Tool.FILL:
            if phase is MousePhase.UP:
                self.action_apply()
        elif phase is MousePhase.DOWN:
            self._is_second_click = self.corner == self.cursor
            self.corner = self.corner or self.cursor
        elif phase is MousePhase.UP and (self.corner != self.cursor or self._is_second_click):
            self.action_apply()
        self._redraw()

    def map_changed(self, notes: Sequence[str]) -> None:
        """Refresh after one of `map_edits`, and show its notes on what had to move."""
        self._model.refresh()
        shown = [printable(note) for note in notes[:_MOST_NOTES]]
        if len(notes) > _MOST_NOTES:
            shown.append(f"and {len(notes) - _MOST_NOTES} more")
        self._warn(shown)

    # Pieces

    def add_piece(self, keys: Keys, table: Table) -> Keys:
        """Append a table to the list at `keys`, under a unique name. Returns the table's keys."""
        model, self.tool = self._model, Tool.POINTER
        model.draft.append(keys, table | {"name": model.unique_name(str(table.get("name", "")))})
        model.refresh()
        return model.draft.each(keys)[-1]

    def action_shift(self, is_copy: bool = False) -> None:
        if piece := self.piece:
            self.use_tool(Tool.POINTER)
            self.held = HeldPiece(piece, self.cursor, is_copy)
            self._redraw()

    def action_duplicate(self) -> None:
        self.action_shift(is_copy=True)

    def action_task(self) -> None:
        self._open_form(self.add_piece(("map", "features"), {"name": "the task", "at": self.place}))

    def action_erase(self) -> None:
        piece = self.piece
        if piece and piece.kind is PieceKind.ROSTER_MEMBER:
            self._warn([f"{piece.name} is from the side's roster, which is a file of its own."])
        elif piece:
            self._model.draft.remove(piece.keys)
            self._model.refresh()

    @property
    def _centre(self) -> tuple[int, int]:
        return self.grid.width // 2, self.grid.height // 2

    def _select(self, index: int) -> None:
        pieces = self._model.pieces
        cell = pieces.cells_in(pieces.all[index])[0]
        self._selected, self._selected_at = index, self.grid.place(cell)
        self.move_to(cell)

    def _shape(self) -> Cells:
        return tools.SHAPES[self.tool](self.grid, self.corner or self.cursor, self.cursor)

    def _finish_shape(self, cells: Cells) -> None:
        if self.tool is Tool.ZONE:
            left, top, *size = tools.bounds(self.grid, self.corner, self.cursor)
            zone = {"name": "the zone", "at": [left, top], "size": size}
            self._open_form(self.add_piece(("map", "zones"), zone))
        else:
            rows = tools.painted(self.grid, cells, self.terrain)
            # An edge painted as outside is cut off, which shifts every cell.
            (column, row), (left, top) = self.place, margins(rows)
            self.place = column - left, row - top
            self.map_changed(map_edits.repaint(self._model.draft, rows))

    def _drag_piece(self, phase: MousePhase) -> None:
        """Dragging moves a piece, and a second click on it opens its form."""
        if phase is MousePhase.DOWN and not self.held:
            self.action_shift()
        elif phase is MousePhase.UP and (held := self.held):
            self._drop(held)
            if held.picked_up_at == self.cursor and self._is_second_click and not held.is_copy:
                self._open_form(held.piece.keys)

    def _destination(self, held: HeldPiece) -> Cell:
        """A zone moves as far as the cursor has. Any other piece lands on the cursor."""
        if held.piece.kind is not PieceKind.ZONE:
            return self.cursor
        (x, y), (to_x, to_y) = self.grid.place(held.picked_up_at), self.place
        return self.grid.shifted(held.piece.cell, to_x - x, to_y - y)

    def _landing_cells(self, held: HeldPiece) -> Cells:
        piece, cell = held.piece, self._destination(held)
        if piece.kind is not PieceKind.ZONE:
            return piece.cells | 1 << cell
        *_, width, height = tools.bounds(self.grid, piece.cell, piece.cells.bit_length() - 1)
        return self.grid.box(cell, width, height)

    def _drop(self, held: HeldPiece) -> None:
        piece, place = held.piece, self.grid.place(self._destination(held))
        if held.picked_up_at == self.cursor:
            self.use_tool(self.tool)
        elif held.is_copy:
            keys = ("sides", piece.side, "units") if piece.is_combatant else piece.keys[:-1]
            rest = {key: item for key, item in piece.table.items() if fold(key) not in _NOT_COPIED}
            self.add_piece(keys, {"name": piece.name, "at": place, **rest})
        else:
            self._model.draft.set(piece.place_keys, place)
            self._model.refresh()
