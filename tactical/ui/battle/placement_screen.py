"""The screen on which the GM picks a cell for a combatant, or a rectangle to paint."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from tactical.engine.gm.changes import Paint
from tactical.engine.gm.commands import GmCommand
from tactical.engine.model.combatant import Combatant
from tactical.grid.cells import NOWHERE, Cell, cells_of
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.battle.playback import Playback
from tactical.ui.guarded_screen import GuardedScreen
from tactical.ui.keymap import bindings, cursor_bindings
from tactical.ui.widgets import cards
from tactical.ui.widgets.map import CellClicked
from tactical.ui.widgets.scene import Layer


class Placement(NamedTuple):
    what: str
    start: Cell
    command: Callable[[Cell, Cell], GmCommand]  # from the cursor, and an area's first corner
    unit: Combatant | None = None  # whose card is shown
    is_area: bool = False


class PlacementScreen(GuardedScreen[GmCommand | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings("accept", "cancel", "overview", "zoom_in", "zoom_out"),
        *cursor_bindings(),
    ]
    AUTO_FOCUS = ""

    def __init__(self, playback: Playback, placement: Placement) -> None:
        super().__init__()
        self.panels, self._playback, self._placement = BattleLayout(), playback, placement
        self._cursor = placement.start
        self._corner = NOWHERE

    @property
    def _command(self) -> GmCommand:
        return self._placement.command(self._cursor, self._corner or self._cursor)

    def compose(self) -> ComposeResult:
        yield self.panels

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def _paint(self) -> None:
        panels, playback, unit = self.panels, self._playback, self._placement.unit
        battle, scene = playback.battle, playback.scene()._replace(cursor=self._cursor)
        panels.show_summary(playback, playback.perspective())
        if unit:
            panels.panel.show(cards.card(battle.setup, unit, battle.round, panels.panel.size.width))
        if self._corner and isinstance(command := self._command, Paint):
            scene = scene._replace(layers=(*scene.layers, Layer(cells_of(command.cells), "strike")))
        panels.prompt.show([self._prompt()])
        panels.keys.offer("accept", "overview", "cancel", accept="put here")
        panels.show(scene, [self._cursor], playback.log())

    def _prompt(self) -> Text:
        battle, (what, _, _, unit, is_area) = self._playback.battle, self._placement
        place = "{},{}".format(*battle.board.grid.place(self._cursor))
        if unit and self._cursor == unit.cell:
            return cards.keyed(f"Put {what} where? ", "arrows", " or a click pick a cell.")
        if refusal := self._command.refusal(battle):
            return cards.row((f"{place}: {refusal}", "warning"))
        if not is_area:
            return cards.keyed("", "enter", f" puts {what} at {place}.")
        if self._corner:
            return cards.keyed("", "enter", f" paints {what} as far as {place}.")
        return cards.keyed("", "enter", f" starts a rectangle of {what} at {place}.")

    def on_cell_clicked(self, message: CellClicked) -> None:
        if self.panels.shows_overview:
            self.action_overview()
        elif message.cell == self._cursor:
            self.action_accept()
        self._cursor = message.cell
        self._paint()

    def action_nudge(self, across: int, down: int) -> None:
        self._cursor = self._playback.battle.board.grid.shifted(self._cursor, across, down)
        self._paint()

    def action_overview(self) -> None:
        self.panels.toggle_overview()

    def action_zoom_in(self) -> None:
        self.panels.map.zoom(1)

    def action_zoom_out(self) -> None:
        self.panels.map.zoom(-1)

    def action_accept(self) -> None:
        if self._command.refusal(self._playback.battle):
            self.app.bell()
        elif self._placement.is_area and not self._corner:
            self._corner = self._cursor
            self._paint()
        else:
            self.dismiss(self._command)

    def action_cancel(self) -> None:
        self.dismiss(None)
