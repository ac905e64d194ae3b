"""The base of the screens that show a battle on the panels of a `BattleLayout`."""

from textual.app import ComposeResult

from tactical.ui.action_screen import ActionScreen
from tactical.ui.battle.layout import BattleLayout


class FieldScreen(ActionScreen):
    panels: BattleLayout

    def paint(self) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.panels

    def on_resize(self) -> None:
        self.call_next(self.paint)  # or the first frame would have no map
        self.call_after_refresh(self.paint)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.paint)

    def action_zoom_in(self) -> None:
        self.panels.map.zoom(1)

    def action_zoom_out(self) -> None:
        self.panels.map.zoom(-1)

    def action_overview(self) -> None:
        self.panels.toggle_overview()
