"""Panels of text, and the bar of keys."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from tactical.ui.guarded_screen import ActionClicked
from tactical.ui.keymap import ACTIONS
from tactical.ui.widgets.rows import Rows

MORE = "more below ↓"  # the arrow comes last, since with --ascii it would read as the key v
_LEAD = re.compile(r"( *\S.{0,8}?  +| *)")  # a short first column, or else the indent
_DIALOG_FRAME = 5  # rows of a dialog around its page


def clickable(text: Text, action: str) -> Text:
    """Make a click on the text run an action of the screen."""
    text.stylize(Style(meta={"action": action}))
    return text


class Lines(Rows):
    """Wrapped text that scrolls by the wheel. A line marked `no_wrap` is cut short instead."""

    HANG = 0  # the indent of wrapped rows, for a line that has no indent of its own

    def __init__(self, lines: Sequence[Text] = (), *, id: str, from_end: bool = False) -> None:
        super().__init__(id=id)
        self.lines = lines
        self._from_end = from_end
        self._scrolled = 0  # rows away from the start, or from the end
        self._wrapped: dict[tuple[object, ...], list[Strip]] = {}

    def show(self, lines: Sequence[Text]) -> None:
        self.lines, self._scrolled = lines, 0
        self.redraw()

    def fit(self, lines: Sequence[Text]) -> None:
        """Show lines in a panel whose height follows them."""
        if lines != self.lines:
            self.show(lines)
            self.refresh(layout=True)

    def wrap(self, line: Text, width: int) -> list[Strip]:
        console, width = self.inks, max(1, width)  # a tiny terminal may leave a panel no room
        key = console, width, line.plain, line.style, *line.spans
        if key not in self._wrapped:
            if len(self._wrapped) > 500:
                self._wrapped.clear()
            self._wrapped[key] = [
                Strip(Text.assemble(part).render(console)).simplify()
                for part in self._wrap_hanging(line, width)
            ]
        return self._wrapped[key]

    def _wrap_hanging(self, line: Text, width: int) -> Iterable[Text]:
        """Wrap a line, indenting the later rows to its own indent or its second column."""
        if line.no_wrap:
            return line.wrap(self.inks, width, overflow=line.overflow or "ellipsis")
        lead = _LEAD.split(line.plain, maxsplit=1)[1]
        hang = cell_len(lead) or self.HANG
        if line.cell_len <= width or not 0 < hang < width // 2:
            return line.wrap(self.inks, width, overflow="fold")
        head, body = line.divide([len(lead)])
        first, *rest = body.wrap(self.inks, width - hang, overflow="fold")
        return [Text.assemble(head, first), *(Text.assemble(" " * hang, part) for part in rest)]

    def draw(self) -> list[Strip]:
        width, height = self.size
        step = -1 if self._from_end else 1
        rows: list[Strip] = []
        for line in self.lines[::step]:
            wrapped, room = self.wrap(line, width), height - len(rows)
            if self._from_end and not self._scrolled and 0 < room < min(len(wrapped), height):
                # The oldest line on show keeps its start, since its end alone makes no sense.
                last = wrapped[room - 1].crop(0, width - 1)
                wrapped = [*wrapped[: room - 1], Strip([*last, Segment("…")])]
            rows += wrapped[::step]
            if len(rows) > self._scrolled + height:
                break
        self._scrolled = max(0, min(self._scrolled, len(rows) - height))
        shown = rows[self._scrolled : self._scrolled + height][::step]
        if not self._from_end and height > 3 and len(rows) > self._scrolled + height:
            shown[-1:] = self.wrap(Text(MORE, "faint"), width)
        return shown

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(len(self.wrap(line, width)) for line in self.lines[: viewport.height])

    def action_slide(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + (-rows if self._from_end else rows))
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_slide(2)

    def on_mouse_scroll_up(self) -> None:
        self.action_slide(-2)

    def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            self.post_message(ActionClicked(action))


class Items(Lines):
    """A list of lines, in which the rest of a wrapped line is indented."""

    HANG = 2


class Reader(Lines, can_focus=True):
    """Lines that can take the focus, and scroll by the keys too."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"slide({rows})")
        for key, rows in (("up", -1), ("down", 1), ("pageup", -15), ("pagedown", 15))
    ]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Limit the height here: with `max-height` the dialog would be as tall as the text."""
        room = max(1, viewport.height - _DIALOG_FRAME)
        return min(super().get_content_height(container, viewport, width), room)


class KeyBar(Lines):
    """The actions that apply now, each clickable. If some must be cut, the last two stay."""

    exit_action = "home"  # offered in place of "home"
    barred: Sequence[str] = ()  # never offered
    _offered: Sequence[tuple[str, str]] = ()

    def offer(self, *names: str, **labels: str) -> None:
        """Show these actions. A keyword gives one a label other than its usual."""
        actions = [self.exit_action if name == "home" else name for name in names]
        actions = [name for name in actions if name not in self.barred]
        offered = [(name, labels.get(name, ACTIONS[name].label)) for name in actions]
        if offered != self._offered:
            self._offered = offered
            self.redraw()

    def draw(self) -> list[Strip]:
        keys = [
            clickable(Text.assemble((ACTIONS[name].key, "key"), f" {label}"), name)
            for name, label in self._offered
        ]
        while len(keys) > 2 and sum(len(key) + 2 for key in keys) - 2 > self.size.width:
            del keys[-3]
        self.lines = [Text("  ").join(keys)]
        return super().draw()
