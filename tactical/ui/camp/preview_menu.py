"""A menu that previews the result of each choice."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from tactical.ui.dialogs.base import Menu
from tactical.ui.widgets.cards import error_lines
from tactical.ui.widgets.lines import Lines
from tactical.util.errors import BadInputError, RefusedError


class PreviewOption(NamedTuple):
    label: str
    run: Callable[[], object]
    preview: Callable[[], Sequence[Text]] | None = None
    refusal: str = ""


class PreviewMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"slide({rows})", priority=True)
        for key, rows in (("pageup", -5), ("pagedown", 5))
    ]

    def __init__(self, title: str, options: Sequence[PreviewOption], start: int = 0) -> None:
        super().__init__(title, [(option.label, option.refusal) for option in options])
        self._options, self._start = options, min(start, len(options) - 1)
        self._preview = Lines(id="outlook")

    def on_mount(self) -> None:
        if any(option.preview for option in self._options):
            self.add_class("explained")
            self.query_one(".dialog").mount(self._preview)
        self.query_one(OptionList).highlighted = self._start
        self._show_preview(self._start)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._show_preview(message.option_index)

    def _show_preview(self, index: int) -> None:
        preview = self._options[index].preview
        try:
            self._preview.show(preview() if preview else [])
        except (BadInputError, RefusedError) as error:
            self._preview.show(error_lines(error))

    def action_slide(self, rows: int) -> None:
        self._preview.action_slide(rows)
