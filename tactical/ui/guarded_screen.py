"""The base of every screen. It drops what arrives too late for the screen that it was meant for.

Textual gives each widget a queue of its own, so a click, a repaint or a worker's result can arrive
after another screen has opened, or after this one has closed.

This is the only module that uses a private name of Textual's: it overrides `_on_message`, since no
public hook runs just before a message is handled. A test checks that Textual still calls it.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from textual import events
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input, OptionList

Answer = TypeVar("Answer")


class UserChoice(Message):
    """A widget's report that the user has chosen something on it."""


class ActionClicked(UserChoice):
    """A click on text that stands for an action, such as a key on the key bar."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self.action = action


_USER_CHOICES = (UserChoice, events.Click, OptionList.OptionSelected, Input.Submitted)


class GuardedScreen(Screen[Answer]):
    @property
    def is_on_top(self) -> bool:
        return self.app.screen_stack[-1:] == [self]

    @property
    def is_being_removed(self) -> bool:
        return not self.display  # the app never hides a screen, so only removal clears this

    async def on_action_clicked(self, message: ActionClicked) -> None:
        await self.run_action(message.action)

    def call_after_refresh(self, callback: Callable[..., Any], *args: Any, **kwargs: Any) -> bool:
        """Drop the call if this screen closes first. Textual would still make it."""

        def unless_closed() -> Any:
            is_open = self in self.app.screen_stack and not self.is_being_removed
            return callback(*args, **kwargs) if is_open else None

        return super().call_after_refresh(unless_closed)

    async def _on_message(self, message: Message) -> None:
        if isinstance(message, _USER_CHOICES) and not self.is_on_top:
            return
        if self.is_being_removed and isinstance(message, events.Key):
            self.app.post_message(message)  # typed ahead, for the screen that comes next
            return
        needs_widgets = message.bubble or isinstance(message, events.Resize | events.ScreenResume)
        if not (self.is_being_removed and needs_widgets):
            await super()._on_message(message)
