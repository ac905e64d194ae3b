"""Hands a person's commands to the controller, unless they are refused or come too soon."""

import math
import time

from tactical.engine import commands
from tactical.ui.battle.controller import BattleController
from tactical.ui.battle.painter import BattlePainter
from tactical.ui.battle.standing_orders import StandingOrder
from tactical.ui.keymap import HELD_KEY_SECONDS


class Submitter:
    def __init__(self, controller: BattleController, painter: BattlePainter) -> None:
        self._controller, self._painter = controller, painter
        self.pause_between_turns = HELD_KEY_SECONDS  # see `is_too_soon`
        self._turn_passed_at = -math.inf

    def begin_pause(self) -> None:
        """Note that a turn has just ended by itself."""
        self._turn_passed_at = time.monotonic()

    def submit(self, command: commands.Command | str, then: StandingOrder | None = None) -> None:
        """Play a command, or show why it is refused."""
        if self.is_too_soon():
            return
        if isinstance(command, commands.Command):
            command = command.refusal(self._controller.game.referee.view) or command
        if isinstance(command, str):
            self._painter.say(command)
        else:
            self.resume(command, then)

    def is_too_soon(self) -> bool:
        """Drop a key that was meant for a turn which has just ended by itself, and say so.

        Each one dropped starts the pause again, so that a held key never gets through.
        """
        now, orders = time.monotonic(), self._controller.orders
        assert orders
        if now - self._turn_passed_at >= self.pause_between_turns or not orders.is_untouched:
            return False
        self._turn_passed_at = now
        self._painter.say(f"That turn had already ended. Now {orders.actor.name} is to act.")
        return True

    def resume(
        self, command: commands.Command | None = None, then: StandingOrder | None = None
    ) -> None:
        self._painter.tips.retire_shown()
        self._painter.message = None
        self._turn_passed_at = -math.inf
        self._controller.resume(command, then)
