"""The screen on which a player places a side within its zone, before the first round."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from tactical.engine.commands import Deploy
from tactical.engine.commands.deployment import open_cells
from tactical.engine.mechanics import vision
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.grid.cells import Cell, cells_of, each
from tactical.ui.battle import mission_status
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.battle.legend import LegendEntry, legend_text
from tactical.ui.battle.playback import Playback
from tactical.ui.dialogs.base import TextPage
from tactical.ui.guarded_screen import GuardedScreen
from tactical.ui.keymap import ACTIONS, bindings, cursor_bindings
from tactical.ui.widgets import cards
from tactical.ui.widgets.map import CellClicked
from tactical.ui.widgets.perspective import Perspective, scene_of
from tactical.ui.widgets.roster import fitted_roster
from tactical.ui.widgets.terrain import terrain_name

_KEYS = ("deploy", "next_to_place", "suggest_places", "reset_places", "overview")
_ZOOM = ("zoom_in", "zoom_out")


class DeploymentScreen(GuardedScreen[Deploy | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(*_KEYS, *_ZOOM, "previous_to_place", "leave_deployment", "help"),
        *cursor_bindings(),
    ]
    AUTO_FOCUS = ""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.panels, self._playback = BattleLayout(), playback
        self._view = View(playback.battle, playback.battle.actor.side)
        self._zone = open_cells(self._view)
        self._battle = playback.battle.copy()  # its combatants are moved about freely
        self._units = [unit for unit in self._battle.friends[self._view.side] if unit.active]
        self._listed = {unit.id: unit.cell for unit in self._units}
        self._chosen = self._units[0]

    def compose(self) -> ComposeResult:
        yield self.panels

    def on_mount(self) -> None:
        self.panels.set_class(mission_status.is_needed(self._view.setup), "mission")

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def _paint(self, warning: str = "") -> None:
        panels, battle, unit = self.panels, self._battle, self._chosen
        perspective = Perspective.of(battle, self._playback.side)._replace(actor=unit, order=[])
        panels.show_summary(self._playback, perspective)
        width, height = panels.panel.size
        place = "{},{} ".format(*battle.board.grid.place(unit.cell))
        lines = cards.card(battle.setup, unit, battle.round, width)
        lines.append(cards.rule(place + terrain_name(battle.board, unit.cell), width))
        if battle.setup.fog:
            lines.append(Text("Bright ground is what it will see. No enemy shows yet.", "faint"))
        if not panels.roster.size.height:
            lines += fitted_roster(perspective, width, height - cards.height(lines, width))
        panels.panel.show(lines)
        legend = [LegendEntry("•", "strike", "deployment zone")]
        panels.legend.show([legend_text(legend, panels.legend.size.width)])
        how = cards.keyed("", "arrows", f" or a click place {unit.name}. ", "enter", " begins.")
        panels.prompt.show([cards.row((warning, "warning")) if warning else how])
        panels.keys.offer(*_KEYS, "leave_deployment", "help")
        scene = scene_of(battle, perspective)
        if battle.setup.fog:
            board = battle.board
            seen = vision.sight(board, battle.setup.light, unit)
            seen |= board.grid.around(seen) & board.opaque
            scene = scene._replace(visible=seen, remembered=board.grid.everywhere)
        panels.show(scene._replace(cursor=unit.cell), [unit.cell], self._playback.log())

    def _at(self, cell: Cell) -> Combatant | None:
        return next((unit for unit in self._units if unit.cell == cell), None)

    def on_cell_clicked(self, message: CellClicked) -> None:
        warning = ""
        if self.panels.shows_overview:
            self.action_overview()
        elif friend := self._at(message.cell):
            self._chosen = friend
        elif self._zone >> message.cell & 1:
            self._chosen.cell = message.cell
        else:
            warning = "That is no free cell of the deployment zone."
        self._paint(warning)

    def action_nudge(self, across: int, down: int) -> None:
        """Go to the nearest free cell of the zone that lies that way, past any wall or friend."""
        grid, unit = self._battle.board.grid, self._chosen
        (column, row), aim = grid.place(unit.cell), grid.shifted(unit.cell, across, down)
        free = self._zone & ~cells_of([friend.cell for friend in self._units])
        ahead = {
            cell: (abs((x - column) * down + (y - row) * across), grid.apart(aim, cell))
            for cell in each(free)
            for x, y in [grid.place(cell)]
            if (x - column) * across + (y - row) * down > 0
        }
        if ahead:
            unit.cell = min(ahead, key=ahead.__getitem__)
        self._paint("" if ahead else "The zone has no free cell that way.")

    def action_next_to_place(self, step: int = 1) -> None:
        self._chosen = self._units[(self._units.index(self._chosen) + step) % len(self._units)]
        self._paint()

    def action_previous_to_place(self) -> None:
        self.action_next_to_place(-1)

    def action_suggest_places(self) -> None:
        from tactical.ai.plan import deployment

        self._arrange(deployment.places(self._view))

    def action_reset_places(self) -> None:
        self._arrange(Deploy())

    def _arrange(self, deploy: Deploy) -> None:
        places = self._listed | dict(zip(deploy.units, deploy.cells, strict=True))
        for unit in self._units:
            unit.cell = places[unit.id]
        self._paint()

    def action_overview(self) -> None:
        self.panels.toggle_overview()

    def action_zoom_in(self) -> None:
        self.panels.map.zoom(1)

    def action_zoom_out(self) -> None:
        self.panels.map.zoom(-1)

    def action_help(self) -> None:
        lines = [cards.keyed("", "   arrows", "  Move the chosen one; with shift, five cells")]
        for action in map(ACTIONS.__getitem__, (*_KEYS, *_ZOOM, "leave_deployment")):
            lines.append(cards.keyed("", f"{action.key:>9}", f"  {action.help}"))
        if self.is_on_top:
            self.app.push_screen(TextPage("Help", lines))

    def action_deploy(self) -> None:
        moved = [unit for unit in self._units if unit.cell != self._listed[unit.id]]
        self.dismiss(Deploy(tuple(u.id for u in moved), tuple(u.cell for u in moved)))

    def action_leave_deployment(self) -> None:
        self.dismiss(None)
