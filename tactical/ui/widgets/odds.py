"""A position's simulated odds, filled in while the battles are fought."""

from collections.abc import Generator
from contextlib import closing

from rich.text import Text
from textual.message import Message

from tactical.engine.model.battle import Battle
from tactical.simulation import report
from tactical.simulation.batches import simulate
from tactical.simulation.tally import Tally
from tactical.ui.widgets import cards
from tactical.ui.widgets.background import Background
from tactical.ui.widgets.cards import styled_line
from tactical.ui.widgets.lines import Reader
from tactical.util.errors import BadInputError


class OddsPanel(Reader):
    """It simulates in the background from `start`, until it is stopped or removed."""

    class Reported(Message):
        """The run has begun or ended, or more battles have been fought."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self.tally, self.running = Tally(), False
        self._battles = 0
        self._report: list[Text] = []
        self._background = Background(self)

    def start(self, position: Battle, battles: int, seed: int) -> None:
        self.tally, self.running, self._battles, self._report = Tally(), True, battles, []
        self._update()
        self._background.start(_reports(position.copy(), battles, seed), self._take, self._fail)

    def stop(self) -> None:
        """Stop simulating, and keep the figures so far."""
        self._background.stop()
        self.running = False
        self._update()

    def _take(self, result: tuple[Tally, list[Text]]) -> None:
        self.tally, self._report = result
        self.running = self.tally.battles < self._battles
        self._update()

    def _fail(self, error: BadInputError) -> None:
        self._report = cards.error_lines(error)
        self.stop()

    def _update(self) -> None:
        done, wanted = self.tally.battles, self._battles
        state = "Stopped" if done < wanted else "Done"
        if self.running:
            state = "Fighting"
        bar = cards.bar(done, wanted, 24, "key")
        progress = cards.row(f"{state} ", bar, f" {done:,} of {wanted:,}")
        self.lines = [progress, *self._report]
        self.redraw()
        self.post_message(self.Reported())


def _reports(
    position: Battle, battles: int, seed: int
) -> Generator[tuple[Tally, list[Text]], None, None]:
    with closing(simulate(position, battles, seed)) as tallies:
        for tally in tallies:
            lines = [*map(styled_line, report.report_lines(position.setup, tally, seed, "━"))]
            for line in lines[2:]:
                line.no_wrap = True
            yield tally, lines
