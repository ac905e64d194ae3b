"""Keeps a battle that could not be saved from being left unnoticed."""

from collections.abc import Callable
from functools import partial

from tactical.saves.game import Game
from tactical.ui.action_screen import ActionScreen
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.dialogs.base import Menu, ask
from tactical.ui.widgets.background import Retry
from tactical.util.text import printable


class NotSavedMenu(Menu):
    """Asked on leaving a battle whose save lacks its latest steps."""


class SaveGuard:
    def __init__(self, game: Game, screen: ActionScreen, panels: BattleLayout) -> None:
        self._game, self._screen, self._panels = game, screen, panels
        self._retry = Retry(screen, self.retry)

    def show_state(self) -> None:
        self._screen.warn(self._game.take_notices())
        self._panels.show_unsaved(printable(self._game.failure))
        self._retry.keep_on(bool(self._game.failure))

    def retry(self) -> None:
        self._game.close()  # which writes any steps that are still unwritten
        self.show_state()

    def confirm_leaving(self, leave: Callable[[], object]) -> None:
        """Call `leave` if the battle can be saved, and otherwise ask first."""
        self.retry()
        app = self._screen.app
        # A second Ctrl-C, while the question is open, means to leave anyway.
        if not self._game.failure or isinstance(app.screen, NotSavedMenu):
            leave()
            return
        answers: list[tuple[str, Callable[[], object]]] = [
            ("Try again, and leave if it is saved", partial(self.confirm_leaving, leave)),
            ("Leave without saving", leave),
            ("Stay", lambda: None),
        ]
        title = f"This battle is not saved: {printable(self._game.failure)}"
        menu = NotSavedMenu(title, [(label, "") for label, _ in answers])
        ask(app, menu, lambda index: answers[index][1]())
