"""A replay's clickable timeline, under a curve of each side's chance to win."""

from enum import Enum
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from tactical.saves.timeline import Timeline
from tactical.simulation.curve import tracing
from tactical.simulation.curve.search import CurvePoint
from tactical.simulation.curve.tracing import WinCurve
from tactical.ui.guarded_screen import UserChoice
from tactical.ui.widgets import cards
from tactical.ui.widgets.background import Background
from tactical.ui.widgets.rows import Rows
from tactical.util.errors import BadInputError
from tactical.util.text import percent

LABEL_WIDTH = 19  # columns, left of the track
_LEVELS = " ▁▂▃▄▅▆▇█"


class _MarkKind(Enum):
    """Each value is a glyph and its ink."""

    ROUND = "┼", "faint"
    CASUALTY = "×", "bad"
    TURNING_POINT = "▲", "heading"


class _Mark(NamedTuple):
    moment: int
    kind: _MarkKind


class Scrubber(Rows):
    """It simulates battles for the curve in the background, until it is stopped or removed."""

    class Seek(UserChoice):
        def __init__(self, moment: int) -> None:
            super().__init__()
            self.moment = moment

    class Traced(Message):
        """More battles have been added to the curve, or the simulation has failed."""

        def __init__(self, traced: WinCurve, error: str = "") -> None:
            super().__init__()
            self.curve, self.error = traced, error

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self.timeline, self.curve, self.error = timeline, WinCurve(), ""
        self.tracing = False
        self._background, self._latest = Background(self), self.curve
        self._moment, self._side = timeline.first, 0
        self._fogged_side: int | None = None
        self._fixed_marks: dict[int, _Mark] = {}  # of rounds and casualties
        self._fixed_marks_span = 0  # the track's width when they were placed

    def show(self, moment: int, side: int | None, fogged_side: int | None) -> None:
        """A `fogged_side` gets no curve, and only the casualties that it saw."""
        if fogged_side != self._fogged_side:
            self._fogged_side, self._fixed_marks_span = fogged_side, 0
        self._moment, self._side = moment, side or 0
        self.redraw()

    def trace(self) -> None:
        self.tracing = True
        self._background.start(
            tracing.trace(self.timeline, earlier=self.curve), self._take, self._fail
        )

    def stop(self) -> None:
        """Stop simulating, and keep the curve so far."""
        self._background.stop()
        self.tracing = False

    def on_scrubber_traced(self, message: Traced) -> None:
        self.error = message.error
        if message.curve.battles >= self.curve.battles:
            self.curve = message.curve
        if message.curve.done or message.error:
            self.tracing = False
        self.redraw()

    def _take(self, traced: WinCurve) -> None:
        if traced is not self._latest:  # the same one comes again while the workers are busy
            self._latest = traced
            self.post_message(self.Traced(traced))

    def _fail(self, error: BadInputError) -> None:
        self.post_message(self.Traced(self.curve, str(error)))

    def column_of(self, moment: int) -> int:
        first, last = self.timeline.first, self.timeline.last
        return round((moment - first) * (self._span - 1) / max(1, last - first))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._seek_to_mouse(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._seek_to_mouse(event)

    def _seek_to_mouse(self, event: events.MouseEvent) -> None:
        """Seek to the mouse's column, or to the exact moment of a mark in it."""
        column = event.x - self.gutter.left - LABEL_WIDTH
        if 0 <= column < self._span:
            mark = self._marks().get(column)
            self.post_message(self.Seek(mark.moment if mark else self._moment_at(column)))

    def draw(self) -> list[Strip]:
        count, room = len(self.timeline.recording.setup.sides), self.size.height - 1
        # If there are too few rows for every side, the viewer's side keeps one.
        sides = sorted(sorted(range(count), key=lambda side: side != self._side)[:room])
        if self._fogged_side is not None:
            sides = []
        points = [self.curve.at(self._moment_at(column)) for column in range(self._span)]
        lines = [
            line for side in sides for line in self._curve_rows(side, points, room // len(sides))
        ]
        lines = [*[Text()] * (room - len(lines)), *lines, self._track()]
        return [Strip(line.render(self.inks)) for line in lines]

    @property
    def _span(self) -> int:
        return max(2, self.size.width - LABEL_WIDTH)

    def _moment_at(self, column: int) -> int:
        first, last = self.timeline.first, self.timeline.last
        return first + round(column * (last - first) / (self._span - 1))

    def _curve_rows(self, side: int, points: list[CurvePoint | None], height: int) -> list[Text]:
        name, now = self.timeline.recording.setup.sides[side].name, self.curve.at(self._moment)
        chance = percent(now.chances[side]) if now else "?"
        label = cards.row(cards.column(Text(name), LABEL_WIDTH - 6), (f"{chance:>5} ", "bold"))
        eighths = [max(1, round(8 * height * p.chances[side])) if p else 0 for p in points]
        here, lines = self.column_of(self._moment), []
        for floor in range(8 * (height - 1), -1, -8):
            drawn = "".join([_LEVELS[max(0, min(8, level - floor))] for level in eighths])
            bars = Text(drawn, "rival" if side else "ours")
            bars.stylize("tracer", here, here + 1)
            lines.append(cards.row(" " * LABEL_WIDTH if floor else label, bars))
        return lines

    def _track(self) -> Text:
        here, marks = self.column_of(self._moment), self._marks()
        cells = [
            Text(*marks[column].kind.value)
            if column in marks
            else Text("━" if column < here else "─", "faint")
            for column in range(self._span)
        ]
        cells[here] = Text("◆", "tracer")
        steps = f"{self._moment}/{self.timeline.last}"
        label = f"Step {steps}" if len(steps) < LABEL_WIDTH - 5 else steps
        return cards.row(cards.column(Text(label, "faint"), LABEL_WIDTH), *cells)

    def _marks(self) -> dict[int, _Mark]:
        """The marks on the track, by column. The turning point's hides any other."""
        timeline, span = self.timeline, self._span
        if span != self._fixed_marks_span:
            marks = []
            if 3 * len(timeline.rounds) <= span:
                marks += [_Mark(moment, _MarkKind.ROUND) for moment in timeline.rounds]
            falls = timeline.casualty_moments(self._fogged_side)
            marks += [_Mark(moment, _MarkKind.CASUALTY) for moment in reversed(falls)]
            self._fixed_marks = {self.column_of(mark.moment): mark for mark in marks}
            self._fixed_marks_span = span
        by_column = dict(self._fixed_marks)
        if self._fogged_side is None and (point := self.curve.turning_point):
            by_column[self.column_of(point.moment)] = _Mark(point.moment, _MarkKind.TURNING_POINT)
        return by_column
