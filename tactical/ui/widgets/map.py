"""The map close up, with rulers. It scrolls, zooms and takes clicks."""

from textual import events
from textual.strip import Strip

from tactical.grid.cells import NOWHERE, Cell
from tactical.ui.guarded_screen import UserChoice
from tactical.ui.widgets.map_rows import RowRenderer, ground_rows
from tactical.ui.widgets.map_stamps import stamps_by_line
from tactical.ui.widgets.map_window import SIZES, CellSize, Window, best_size
from tactical.ui.widgets.rows import Rows
from tactical.ui.widgets.scene import Scene
from tactical.ui.widgets.theme import Look


class CellClicked(UserChoice):
    def __init__(self, cell: Cell) -> None:
        super().__init__()
        self.cell = cell


class MapView(Rows):
    scene: Scene | None = None
    window: Window | None = None
    _followed: tuple[Cell, ...] = ()
    _clicked = NOWHERE
    _zoomed_to: CellSize | None = None  # the user's choice, if any
    _fitted: tuple[int, ...] = ()  # the sizes of the panel and the map that the window is for
    _renderer: RowRenderer | None = None

    def show(self, scene: Scene, *follow: Cell) -> None:
        """Draw a scene, scrolling to the cells given. The last of them matters most."""
        self.scene, follow = scene, tuple(filter(None, follow))
        if follow and follow != self._followed:
            self._followed = follow
            # The map holds still under the mouse, so that a second click lands on the same cell.
            if follow[-1] != self._clicked:
                self._clicked = NOWHERE
                self.window = self.window and self._fit(scene).following(follow)
        self.redraw()

    def zoom(self, step: int) -> None:
        """Draw the cells one size larger or smaller."""
        if self.window:
            index = SIZES.index(self.window.size) + step
            self._zoomed_to, self._fitted = SIZES[max(0, min(index, len(SIZES) - 1))], ()
            self.redraw()

    def in_play(self, scene: Scene) -> list[Cell]:
        """The cells that must fit on screen. With none, the whole map must."""
        return [cell for cell, token in scene.tokens.items() if token.standing]

    def draw(self) -> list[Strip]:
        if self.scene is None:
            return []
        scene, look = self.scene, Look.of(self.app)
        self.window = window = self._fit(scene)
        key = look, scene.palette, scene.dusk, window.size
        if self._renderer is None or self._renderer.key != key:
            self._renderer = RowRenderer(*key)
        line, stamps = self._renderer.line, stamps_by_line(scene, window, look)
        strips = [line("", None, 0, stamps.get(y, ())) for y in range(window.y - 1)]
        strips.append(line(_ruler(window), None, 0, stamps.get(window.y - 1, ())))
        for number, row in enumerate(ground_rows(scene, window), window.top):
            for index in range(window.size.height):
                label = _row_label(window, number) if index == window.size.tag[1] else ""
                over = stamps.get(len(strips), ())
                strips.append(line(f"{label} ".rjust(window.x), row, index, over))
        return strips

    def on_click(self, event: events.Click) -> None:
        if window := self.window:
            (column, row), across, down = (
                window.pointed(event.x, event.y),
                window.across,
                window.down,
            )
            if cell := window.cell_at(event.x, event.y):
                self._clicked = cell
                self.post_message(CellClicked(cell))
            elif row < 0 or column >= across:
                self._pan(across // 2 if 2 * column > across else -across // 2, 0)
            elif column < 0:
                self._pan(0, down // 2 if 2 * row > down else -down // 2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -2)

    def _wheel(self, event: events.MouseEvent, cells: int) -> None:
        self._pan(*((cells, 0) if event.shift or event.ctrl else (0, cells)))

    def _pan(self, across: int, down: int) -> None:
        if window := self.window:
            self.window = window.moved_to(window.left + across, window.top + down)
            self.redraw()

    def _fit(self, scene: Scene) -> Window:
        """The window. Its size holds until the panel or the map is resized, or the user zooms."""
        grid, panel = scene.board.grid, self.size
        fitted = *panel, grid.width, grid.height
        if self.window and (fitted == self._fitted or not panel.area):
            return self.window._replace(grid=grid)
        self._fitted, in_play = fitted, self.in_play(scene)
        window = Window.of(grid, self._zoomed_to or best_size(grid, panel, in_play), panel)
        return window.centred_on(in_play or self._followed).following(self._followed)


def _ruler(window: Window) -> str:
    """The columns' numbers, as many as fit."""
    width, last = window.size.width, window.left + window.across
    every = 1 if width > len(str(last)) and window.size.height > 1 else 5
    ruler = ("◂ " if window.left else "").rjust(window.x)
    for column in range(window.left, last):
        if column % every == 0:
            start = window.x + width * (column - window.left)
            ruler = ruler.ljust(start) + str(column).center(width).rstrip()
    return ruler.ljust(window.right) + "▸" if last < window.grid.width else ruler


def _row_label(window: Window, row: int) -> str:
    if row == window.top > 0:
        return "▲"
    return "▼" if row == window.top + window.down - 1 < window.grid.height - 1 else str(row)
