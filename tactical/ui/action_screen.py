"""The base of each full screen: named actions, the help page, notices and the theme."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual import events, on

from tactical.ui import settings
from tactical.ui.dialogs.base import TextPage, ask
from tactical.ui.guarded_screen import GuardedScreen
from tactical.ui.keymap import ACTIONS
from tactical.ui.widgets.lines import clickable

GLOBAL_ACTIONS = ("theme", "palette", "help")


class ActionScreen(GuardedScreen[None]):
    AUTO_FOCUS = ""

    def on_compose(self) -> None:
        """Set the size classes early, or Textual would style every widget twice."""
        breakpoints = self.app.HORIZONTAL_BREAKPOINTS, self.app.VERTICAL_BREAKPOINTS
        for length, thresholds in zip(self.app.size, breakpoints, strict=True):
            reached = [threshold for threshold in thresholds or () if threshold[0] <= length]
            if reached:
                self.add_class(max(reached)[1])

    @on(events.ScreenResume)
    def _skip_first_restyle(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:  # the screen has only just been styled
            event.refresh_styles = False

    def delegate(self, *parts: object) -> None:
        """Take the `action_` methods of these as the screen's own, where Textual looks for them."""
        for part in parts:
            for name in dir(part):
                if name.startswith("action_"):
                    setattr(self, name, getattr(part, name))

    def available(self) -> Sequence[str]:
        """The names of the actions that apply now."""
        raise NotImplementedError

    def notes(self) -> list[Text]:
        """The text that follows the list of keys on the help page."""
        return []

    def before_leaving(self, leave: Callable[[], object]) -> None:
        """Call `leave`. A screen with unsaved work overrides this to ask the user first."""
        leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ACTIONS or action in self.available()

    def open(self, page: TextPage) -> None:
        """Show a page, unless this screen is covered, and run the action picked on it, if any."""
        if self.is_on_top:
            ask(self.app, page, partial(self.call_next, self.run_action))

    def remember(self, **changes: str) -> None:
        """Save changed settings, or warn that they cannot be saved."""
        if failure := settings.remember(**changes):
            self.warn([failure])

    def warn(self, notices: Sequence[str]) -> None:
        """Show notices in one toast. It replaces the last, so that toasts never pile up."""
        if notices:
            self.app.clear_notifications()
            self.notify("\n".join(notices), severity="warning", timeout=10, markup=False)

    def action_help(self) -> None:
        keys = [
            clickable(Text.assemble((f"{ACTIONS[n].key:>9}  ", "key"), ACTIONS[n].help), n)
            for n in self.available()
            if n != "help"
        ]
        self.open(TextPage("Help", [*keys, *self.notes()]))

    def action_theme(self) -> None:
        theme = "light" if self.app.current_theme.dark else "dark"
        self.app.theme = f"tactical-{theme}"
        self.remember(theme=theme)

    def action_palette(self) -> None:
        self.app.action_command_palette()
