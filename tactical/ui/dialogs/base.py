"""The base of every dialog, a page of text, and a menu."""

import textwrap
from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList

from tactical.ui.guarded_screen import ActionClicked, GuardedScreen
from tactical.ui.keymap import bindings, refused
from tactical.ui.widgets.choice_list import ChoiceList
from tactical.ui.widgets.lines import KeyBar, Reader

Answer = TypeVar("Answer")

_CHOICE_WIDTH = 68  # columns, beside a scrollbar


class Dialog(GuardedScreen[Answer], ModalScreen[Answer]):
    answered: Callable[[Answer | None], None] | None = None  # set by `ask`

    def answer(self, answer: Answer | None = None) -> None:
        if self.is_on_top:
            self.dismiss(answer)
            if self.answered:
                self.answered(answer)

    def action_close(self) -> None:
        self.answer()

    action_cancel = action_close

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".dialog").region.contains(event.screen_x, event.screen_y):
            self.answer()


def ask(
    app: App[Any],
    dialog: Dialog[Answer],
    then: Callable[[Answer], object],
    otherwise: Callable[[], object] = lambda: None,
) -> None:
    """Open a dialog. As it closes, call `then` with its answer, or `otherwise` if it has none.

    Textual's own callback runs later, so a key or a click could come in between.
    """
    # Textual ties what a callback starts to the current context, and the dialog's is ending.
    context = copy_context()

    def answered(answer: Answer | None) -> None:
        if answer is None:
            context.run(otherwise)
        else:
            context.run(then, answer)

    dialog.answered = answered
    app.push_screen(dialog)


def frame(title: str, keys: str | None = None) -> Vertical:
    """A dialog's box, with its title on the upper border and its keys on the lower."""
    box = Vertical(classes="dialog")
    box.border_title, box.border_subtitle = Content(title), keys
    return box


class TextPage(Dialog[str]):
    """A page to read. Its answer is the name of the action picked on it, if any."""

    BINDINGS: ClassVar[list[BindingType]] = bindings("close")

    def __init__(
        self, title: str, lines: Sequence[Text], *, from_end: bool = False, close: str = "close"
    ) -> None:
        super().__init__()
        self._heading, self._close = title, close
        self.reader: Reader = Reader(lines, id="page", from_end=from_end)

    def compose(self) -> ComposeResult:
        with frame(self._heading):
            yield self.reader
            yield KeyBar(id="choices")

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer(*self.choices(), "close", close=self._close)

    def choices(self) -> Sequence[str]:
        """The actions to offer besides closing."""
        return ()

    async def on_action_clicked(self, message: ActionClicked) -> None:
        if not hasattr(self, f"action_{message.action}"):  # it is for the screen below
            message.prevent_default()
            self.answer(message.action)


def _entry(mark: str, label: str) -> str:
    """Wrap a choice, with its later rows indented so that they do not look like another."""
    return textwrap.fill(label, _CHOICE_WIDTH, initial_indent=f"{mark} ", subsequent_indent="    ")


class Menu(Dialog[int]):
    """Each choice has a label and a refusal. A refused one is listed, but cannot be chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close")]

    def __init__(self, title: str, choices: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._heading, self.choices = title, choices

    def compose(self) -> ComposeResult:
        with frame(self._heading, "enter chooses, esc closes"):
            yield ChoiceList(
                *[
                    Content.styled(_entry("×", refused(label, refusal)), "dim")
                    if refusal
                    else Content(_entry(" ", label))
                    for label, refusal in self.choices
                ]
            )

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.choices[message.option_index][1]:
            self.app.bell()
        else:
            self.answer(message.option_index)
