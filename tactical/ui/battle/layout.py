"""The widgets of a battle or a replay: headline, map, side panel, log, prompt and keys."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from tactical.grid.cells import Cell
from tactical.ui.battle import mission_status
from tactical.ui.battle.playback import Playback
from tactical.ui.widgets import cards
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.ui.widgets.map import MapView
from tactical.ui.widgets.overview import Overview
from tactical.ui.widgets.perspective import Perspective
from tactical.ui.widgets.roster import roster
from tactical.ui.widgets.scene import Scene

_RULE = Text("─" * 500, "rule", no_wrap=True, overflow="crop")


class _BlankRow(Horizontal):
    BLANK = True  # its children cover it, so it has nothing of its own to paint


class _BlankColumn(Vertical):
    BLANK = True


class BattleLayout(_BlankColumn):
    DEFAULT_CSS = """
    BattleLayout #unsaved { display: none; height: 1; padding: 0 1; background: $error 25%; }
    """

    def __init__(self, *under_log: Widget) -> None:
        super().__init__()
        self._under_log = under_log
        self.headline = Lines(id="headline")
        self.unsaved = Lines(id="unsaved")
        self.mission = Lines(id="situation")
        self.map = MapView()
        self.overview = Overview()
        self.legend = Lines(id="legend")
        self.panel = Lines(id="panel")
        self.roster = Lines(id="roster")
        self.recap = Lines([_RULE], id="recap")
        self.battle_log = Lines(id="log", from_end=True)
        self.tip = Lines(id="tip")
        self.prompt = Lines(id="prompt")
        self.keys = KeyBar(id="keys")

    def compose(self) -> ComposeResult:
        yield from (self.headline, self.unsaved, self.mission)
        with _BlankRow(id="middle"):
            yield _BlankColumn(self.map, self.overview, self.legend, id="field")
            yield Vertical(self.panel, self.roster, id="side")
        yield _BlankColumn(self.recap, self.battle_log, self.tip, id="foot")
        yield from (*self._under_log, self.prompt, self.keys)

    @property
    def is_laid_out(self) -> bool:
        return self.panel.size.width > 0

    @property
    def shows_overview(self) -> bool:
        return self.has_class("overview")

    def toggle_overview(self) -> None:
        self.toggle_class("overview")

    def show_summary(self, playback: Playback, perspective: Perspective) -> None:
        """Fill the headline, the roster and the mission's line."""
        width = self.headline.size.width
        self.headline.show([cards.headline(playback.battle, perspective, playback.side, width)])
        if self.roster.size.height:
            self.roster.show(roster(perspective, self.panel.size.width))
        if self.has_class("mission"):
            self.mission.fit([mission_status.status_line(playback)])

    def show_recap(self, recap: Text | None) -> None:
        """Show what happened since the player's turn, in place of the rule above the log."""
        self.recap.fit([recap or _RULE])

    def show_tip(self, tip: Text | None) -> None:
        """Show a tip. It takes its rows from the log, so the map does not move."""
        self.tip.display = tip is not None
        self.tip.fit([tip] if tip else [])

    def show_unsaved(self, cause: str) -> None:
        """Show why the battle is not saved, or with no cause hide that row."""
        self.unsaved.display = bool(cause)
        if cause:
            text = Text.assemble(("Not saved", "bold"), f": {cause}. Trying again.")
            self.unsaved.show([text])

    def show(self, scene: Scene, follow: Sequence[Cell], log: Sequence[Text]) -> None:
        self.map.show(scene, *follow)
        self.overview.show(scene)
        self.battle_log.show(log)
