"""A dialog with a position's simulated odds. For a scenario, it offers battles to watch."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from tactical.engine.model.battle import Battle
from tactical.simulation import report
from tactical.simulation.recorded import recorded_battle
from tactical.ui.dialogs.base import TextPage
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.widgets.lines import KeyBar
from tactical.ui.widgets.odds import OddsPanel
from tactical.util.dice import fresh_seed

BATTLES = 1000

_EXAMPLES = ("typical", "best", "worst")


class OddsPage(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = bindings("stop", *_EXAMPLES)

    def __init__(self, position: Battle) -> None:
        odds = "The odds from here" if position.round else "The odds"
        super().__init__(f"{odds}, with the computer playing every side", ())
        self._position = position
        self._recording = False  # one thread at a time may use the map
        self.reader = self.panel = OddsPanel(id="page")

    def on_mount(self) -> None:
        self.panel.start(self._position, BATTLES, fresh_seed())

    def choices(self) -> Sequence[str]:
        names = ["stop"] if self.panel.running else []
        if self.panel.tally.battles and not self._position.round:
            names += _EXAMPLES
        return names

    def on_odds_panel_reported(self) -> None:
        self.query_one(KeyBar).offer(*self.choices(), "close")

    def action_stop(self) -> None:
        self.panel.stop()

    def action_typical(self) -> None:
        self._watch("typical")

    def action_best(self) -> None:
        self._watch("best")

    def action_worst(self) -> None:
        self._watch("worst")

    def _watch(self, kind: str) -> None:
        if kind in self.choices() and not self._recording:
            self._recording = True
            self.action_stop()
            seed = next(e.seed for e in report.examples(self.panel.tally) if e.kind == kind)
            self.run_worker(self._open_replay(seed))

    async def _open_replay(self, seed: int) -> None:
        game = await asyncio.to_thread(recorded_battle, self._position.setup, seed)
        self._recording = False
        navigator(self).open_replay(game.recording)
