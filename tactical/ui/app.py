"""The app: it starts up, opens each screen, and exits."""

from __future__ import annotations

import asyncio
import gc
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TextIO, TypeAlias

from rich.console import RenderableType
from textual import events
from textual.actions import ActionParseResult
from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen
from textual.worker import NoActiveWorker, get_current_worker

from tactical.ui import settings
from tactical.ui.action_screen import ActionScreen
from tactical.ui.dialogs.palette import Palette
from tactical.ui.guarded_screen import GuardedScreen
from tactical.ui.home.screen import HomeScreen
from tactical.ui.keymap import ACTIONS
from tactical.ui.widgets.theme import THEMES, AsciiFilter
from tactical.util.errors import BadInputError

if TYPE_CHECKING:
    from tactical.campaign.camp import Camp
    from tactical.campaign.career.run import Career
    from tactical.campaign.progress import CampaignRun
    from tactical.campaign.roster import CampParty
    from tactical.rules.common.flowcharts import ChartAttempt, ChartMove
    from tactical.rules.common.topics import Topic
    from tactical.saves.game import Game
    from tactical.saves.reader import LoadedSave
    from tactical.saves.recording import Recording
    from tactical.scenario.draft import Draft
    from tactical.ui.navigation import Navigator

Opening: TypeAlias = Callable[["TacticalApp"], object]  # opens the first screen over home

CRASHED, INTERRUPTED, TERMINATED = 1, 130, 143

# Some terminals give the keypad's keys names of their own.
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}


class _StderrWithoutFileno(io.TextIOBase):
    """Wraps Textual's stderr, whose descriptor of -1 makes starting a process fail."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(text)
        return len(text)


def _end_with_terminal() -> None:
    """A shell may ignore a hang-up and not pass it on. The app would spin, and keep its locks."""
    while os.isatty(0):
        time.sleep(1)
    os.kill(os.getpid(), signal.SIGHUP)


class TacticalApp(App[None]):
    TITLE = "tactical"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "help_quit", priority=True)]

    def __init__(
        self,
        game: Game | None = None,
        *,
        replay: LoadedSave | None = None,
        opening: Opening | None = None,
        ascii_only: bool = False,
    ) -> None:
        super().__init__()
        self.unsaved: list[Game] = []  # battles that were closed with steps still to write
        self.crashed = False
        self._opening = opening
        if game:
            self._opening = lambda app: app.open_battle(game)
        elif replay:
            self._opening = lambda app: app.open_save(replay)
        self._home_covered = bool(game or replay)
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        self.HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "short"), (30, "middling"), (40, "tall")]
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = f"tactical-{settings.load().theme}"
        self._theme_variables = self.get_css_variables()
        self.stylesheet.set_variables(self._theme_variables)

    def refresh_css(self, animate: bool = True) -> None:
        """Skip the second parse of every style that Textual makes at start-up."""
        if (variables := self.get_css_variables()) != self._theme_variables:
            self._theme_variables = variables
            super().refresh_css(animate)

    def get_default_screen(self) -> Screen[None]:
        return HomeScreen(covered=self._home_covered)

    def _stop_on_signals(self) -> None:
        # Windows ends a process without telling it, and a headless app has no terminal to restore.
        if sys.platform != "win32" and not self.is_headless:
            stop = partial(self.exit, return_code=TERMINATED)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop)
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            threading.Thread(target=_end_with_terminal, daemon=True).start()

    def on_mount(self) -> None:
        self._stop_on_signals()
        sys.stderr = _StderrWithoutFileno(sys.stderr)  # Textual restores the real one at the end
        # Collect garbage rarely, since a repaint makes thousands of short-lived objects.
        self.set_timer(1, lambda: gc.set_threshold(3000, 100, 100))
        if self._opening:
            self._opening(self)

    def panic(self, *renderables: RenderableType) -> None:
        """Record a crash for which Textual sets no exit code, such as one in reading keys."""
        self.crashed = True
        super().panic(*renderables)

    def exit(
        self, result: None = None, return_code: int = 0, message: RenderableType | None = None
    ) -> None:
        """Remember a crash that has just happened, whose exit code Textual would overwrite."""
        if self.return_code == CRASHED:
            self.crashed = True
        super().exit(result, return_code, message)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key in _KEYPAD:
            event = events.Key(*_KEYPAD[event.key])
        if isinstance(event, events.InputEvent):
            # Input waits for a screen that is still opening.
            while self.screen_stack and not self.screen.is_mounted:
                await asyncio.sleep(0.001)
        await super().on_event(event)

    async def run_action(
        self,
        action: str | ActionParseResult,
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Ignore an action of a screen that is not on top."""
        if isinstance(default_namespace, GuardedScreen) and not default_namespace.is_on_top:
            return False
        return await super().run_action(action, default_namespace, namespaces)

    # Navigation: see `Navigator`. Each screen is imported when first opened, for a quick start.

    def open_battle(self, game: Game, *, replace: bool = False) -> None:
        from tactical.ui.battle.screen import BattleScreen

        self._open(BattleScreen(game), replace)

    def open_replay(self, recording: Recording, *, replace: bool = False) -> None:
        from tactical.ui.replay.screen import ReplayScreen

        self._open(ReplayScreen(recording), replace)

    def open_save(self, save: LoadedSave, moment: int = 0) -> None:
        from tactical.ui.replay.screen import ReplayScreen

        self._open(ReplayScreen.of(save, moment))

    def open_follower(self, path: Path, save: LoadedSave, side: int) -> None:
        from tactical.ui.replay.follower import FollowerScreen

        self._open(FollowerScreen(path, save, side))

    def open_stage(
        self, stage: Game | Camp, campaign: CampaignRun | None, *, replace: bool = False
    ) -> None:
        from tactical.campaign.camp import Camp
        from tactical.ui.camp.screen import CampScreen

        if isinstance(stage, Camp):
            self._open(CampScreen(stage, campaign), replace)
        else:
            self.open_battle(stage, replace=replace)

    def open_founding(
        self, name: str = "", seed: int | None = None, founders: CampParty | None = None
    ) -> None:
        from tactical.ui.career.founding_screen import FoundingScreen

        self._open(FoundingScreen(name, seed, founders))

    def open_career(self, career: Career, *, replace: bool = False) -> None:
        from tactical.ui.career.screen import CareerScreen

        self._open(CareerScreen(career), replace)

    def open_career_camp(self, camp: Camp) -> None:
        from tactical.ui.camp.screen import CampScreen

        self._open(CampScreen(camp, in_career=True))

    def open_editor(self, draft: Draft | None = None) -> None:
        from tactical.ui.editor.screen import open_editor

        open_editor(self, draft)

    def open_aids(self) -> None:
        from tactical.ui.aids.screen import AidsScreen

        self._open(AidsScreen())

    def open_artifact(
        self, attempt: ChartAttempt, moves: Sequence[ChartMove], title: str = "Artifact"
    ) -> None:
        from tactical.ui.aids.artifact_screen import ArtifactScreen

        self._open(ArtifactScreen(attempt, moves, title))

    def open_reference(self, ruleset: str = "", topics: Sequence[Topic] = ()) -> None:
        from tactical.ui.aids.reference_screen import ReferenceScreen

        self._open(ReferenceScreen(ruleset, topics))

    def _open(self, screen: Screen[None], replace: bool = False) -> None:
        if replace:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def pop_screen(self) -> AwaitComplete:
        self._cancel_workers()
        return super().pop_screen()

    def switch_screen(self, screen: Screen[Any] | str) -> AwaitComplete:
        self._cancel_workers()
        return super().switch_screen(screen)

    def _cancel_workers(self) -> None:
        """Stop the top screen's workers now. Textual lets them run until it has been removed."""
        try:
            caller = get_current_worker()  # a worker may close its own screen as its last step
        except NoActiveWorker:
            caller = None
        for worker in self.workers:
            if self.screen in worker.node.ancestors_with_self and worker is not caller:
                worker.cancel()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        if isinstance(screen, ActionScreen):
            for name in screen.available():
                action, perform = ACTIONS[name], partial(screen.run_action, name)
                if name != "palette":
                    title = f"{action.label.capitalize()} ({action.key})"
                    yield SystemCommand(title, action.help, perform)

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, CommandPalette):
            self.push_screen(Palette(placeholder="Search the actions by name"))

    def action_help_quit(self) -> None:
        """Textual runs this on Ctrl-C."""
        self._leave(INTERRUPTED)

    async def action_quit(self) -> None:
        self._leave(0)

    def _leave(self, code: int) -> None:
        """Exit, after each screen with unsaved work has asked the user."""
        leave: Callable[[], object] = partial(self.exit, return_code=code)
        for screen in self.screen_stack:
            if isinstance(screen, ActionScreen):
                leave = partial(screen.before_leaving, leave)
        leave()


if TYPE_CHECKING:
    _IMPLEMENTS: type[Navigator] = TacticalApp  # has mypy compare the two


def run(
    game: Game | None = None,
    *,
    replay: LoadedSave | None = None,
    opening: Opening | None = None,
    ascii_only: bool = False,
) -> int:
    """Open a battle, a replay or another screen, or else the home screen. Return the exit code.

    Raises BadInputError if a battle could not be saved, even as the app ended.
    """
    for stream in sys.__stdout__, sys.__stderr__:  # Textual draws on the first in Windows
        if stream:
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app = TacticalApp(game, replay=replay, opening=opening, ascii_only=ascii_only)
    app.run()
    for game in app.unsaved:
        game.close()
    if lost := [f"{game.path}: not saved: {game.failure}" for game in app.unsaved if game.failure]:
        raise BadInputError("\n".join(lost))
    return CRASHED if app.crashed else app.return_code or 0
