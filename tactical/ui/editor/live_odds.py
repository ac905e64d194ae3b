"""The widget that simulates the draft after every change, and shows its odds."""

import asyncio
from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import product
from typing import NamedTuple

from rich.text import Text
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer

from tactical.engine.model.battle import Battle
from tactical.engine.model.setup import Setup
from tactical.scenario.draft import Draft
from tactical.simulation import report
from tactical.simulation.batches import simulate_with
from tactical.simulation.recorded import recorded_battle
from tactical.simulation.tally import Tally
from tactical.simulation.workers import WorkerPool
from tactical.ui.dialogs.base import TextPage
from tactical.ui.editor import odds_text
from tactical.ui.editor.odds_text import DraftOdds
from tactical.ui.navigation import navigator
from tactical.ui.widgets.background import Background
from tactical.ui.widgets.cards import error_lines
from tactical.ui.widgets.lines import Lines
from tactical.ui.widgets.scene import Layer
from tactical.util.errors import BadInputError

STAGES = (400, 1000)  # battles; the draft and then its saved version are run to each in turn
SEED = 1  # every version gets the same dice, so the figures are those of `simulate --seed 1`
DEBOUNCE = 0.15  # seconds without a change before simulating
CACHED_VERSIONS = 20  # so that undo shows its odds at once


class _Version(NamedTuple):
    """One state of the draft. Its text is the key to its results."""

    text: str
    start: Battle


class LiveOdds(Lines):
    """Call `simulate` after every change or save. Unmounting it stops its worker processes."""

    class HeatMapChanged(Message):
        """The map must be redrawn with the new `heat_map`."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self._pool, self._background = WorkerPool(), Background(self)
        self._current: _Version | None = None
        self._saved: _Version | None = None
        self._saved_text: str | None = None
        self._tallies: dict[str, Tally] = {}  # the latest results
        self._completed: dict[str, Tally] = {}  # at the last finished stage, to resume from
        self._debounce: Timer | None = None
        self._failure = ""
        self._shows_heat_map = False
        self.heat_map: list[Layer] = []  # empty while it is switched off

    @property
    def odds(self) -> DraftOdds | None:
        """The odds of the draft as it now is, or None until a battle has finished."""
        return self._odds(self._current)

    def simulate(self, draft: Draft, setup: Setup | None) -> None:
        """Start simulating the draft, and its saved version to compare. With no setup, stop."""
        self._cancel()
        self._current, self._failure = _version(draft.text, setup), ""
        if self._current:
            if self._saved_text != draft.saved_text:
                saved = draft.copy(draft.saved_text).check().setup if draft.dirty else setup
                self._saved_text, self._saved = draft.saved_text, _version(draft.saved_text, saved)
            versions = [self._current, self._saved] if self._saved else [self._current]
            older = [text for text in self._tallies if text not in (draft.text, draft.saved_text)]
            for text in older[:-CACHED_VERSIONS]:
                del self._tallies[text]
                self._completed.pop(text, None)
            run = partial(
                self._background.start, self._run_battles(versions), self._take, self._fail
            )
            self._debounce = self.set_timer(DEBOUNCE, run)
        self._show_results()

    def toggle_heat_map(self) -> None:
        self._shows_heat_map = not self._shows_heat_map
        self._show_results()

    def open_example(self, kind: str) -> None:
        """Open the typical, best or worst battle so far."""
        if odds := self.odds:
            seed = next(e.seed for e in report.examples(odds.tally) if e.kind == kind)
            self.app.push_screen(_ExampleLoader(kind, odds.setup, seed))

    def draw(self) -> list[Strip]:
        if self._failure:
            self.lines = error_lines(self._failure)
        elif self._current:
            changed = self._saved and self._saved.text != self._current.text
            saved = self._odds(self._saved) if changed else None
            odds, (width, rows) = self.odds, self.size
            legend = odds_text.heat_legend(odds.tally) if odds and self._shows_heat_map else []
            self.lines = [
                *legend,
                *odds_text.panel(odds, saved, STAGES[-1], width, rows - len(legend)),
            ]
        return super().draw()

    def _take(self, result: tuple[str, Tally]) -> None:
        text, tally = result
        if tally.battles > self._tallies.get(text, Tally()).battles:
            self._tallies[text] = tally
        self._show_results()

    def _fail(self, error: BadInputError) -> None:
        self._failure = str(error)
        self._show_results()

    async def on_unmount(self) -> None:
        self._cancel()
        await asyncio.to_thread(self._pool.close)

    def _show_results(self) -> None:
        odds, layers = self.odds, []
        if odds and self._shows_heat_map:
            layers = [layer for layer, _ in odds_text.heat_grades(odds.tally)]
        if layers != self.heat_map:
            self.heat_map = layers
            self.post_message(self.HeatMapChanged())
        self.redraw()

    def _cancel(self) -> None:
        self._background.stop()
        if self._debounce:
            self._debounce.stop()

    def _odds(self, version: _Version | None) -> DraftOdds | None:
        if version and version.text in self._tallies:
            return DraftOdds(version.start.setup, self._tallies[version.text])
        return None

    def _run_battles(self, versions: list[_Version]) -> Generator[tuple[str, Tally], None, None]:
        for stage, (text, start) in product(STAGES, versions):
            tally = self._completed.get(text, Tally())
            if tally.battles < stage:
                seeds = range(SEED + tally.battles, SEED + stage)
                with closing(simulate_with(self._pool, start, seeds, tally)) as tallies:
                    for tally in tallies:
                        yield text, tally
                self._completed[text] = tally


def _version(text: str, setup: Setup | None) -> _Version | None:
    return _Version(text, Battle.begin(setup, 0)) if setup else None


class _ExampleLoader(TextPage):
    """Runs one battle again and then opens its replay.

    It covers the editor while it works, because only one thread at a time may use a map.
    """

    def __init__(self, kind: str, setup: Setup, seed: int) -> None:
        notice = Text(f"Fighting it again, from seed {seed}…")
        super().__init__(f"The {kind} battle", [notice], close="cancel")
        self._record = partial(recorded_battle, setup, seed)

    def on_mount(self) -> None:
        self.run_worker(self._open())

    async def _open(self) -> None:
        game = await asyncio.to_thread(self._record)
        if self.is_on_top:
            navigator(self).open_replay(game.recording, replace=True)
