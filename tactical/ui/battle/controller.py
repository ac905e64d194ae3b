"""Runs a battle on screen: it plays and animates steps until a person must choose."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from textual.widget import Widget

from tactical.engine import commands
from tactical.engine.gm.commands import GmCommand, TypeDice, is_refereed
from tactical.engine.mechanics.manual_dice import TypedDice
from tactical.engine.model.battle import Battle, Phase
from tactical.engine.model.plan import Plan
from tactical.saves.game import Game
from tactical.saves.step import RecordedStep
from tactical.ui.battle.animation import Frame
from tactical.ui.battle.orders import Orders, OrderStage, last_attack
from tactical.ui.battle.playback import Playback, human_sides
from tactical.ui.battle.standing_orders import StandingOrder
from tactical.ui.settings import SPEEDS


class BattleListener(Protocol):
    """What the controller needs from the screen."""

    speed: str  # of the animation: a key of SPEEDS

    def paint(self) -> None: ...

    def show_frame(self, frame: Frame) -> None: ...

    def show_save_state(self) -> None:
        """Called as play goes on, and after each attempt at a step."""

    def play_stopped(self) -> None:
        """Called when play waits for a person, or the battle is over."""


class BattleController:
    def __init__(self, game: Game, owner: Widget, listener: BattleListener) -> None:
        """Play runs in a worker of `owner`, and so ends when that is removed."""
        self.game = game
        self.playback = Playback.of(game.recording)  # lags behind the game during an animation
        self.orders: Orders | None = None  # set while a person is to act
        self.busy = True  # whether steps are being played
        self.dice_cancelled = False  # play waits for typed dice, a deployment or a hand-over
        self.gm_waiting = False
        self.retype_opening = False  # the opening's dice are to be asked for before play goes on
        self.auto_finishing = False  # the computer plays for the people too
        self.withdrawing = False  # and then only takes them off the map
        self.turn_ran_out = False  # a turn has ended by itself since the last command
        self._owner, self._listener = owner, listener
        self._skipping = False
        self._standing: StandingOrder | None = None
        self._final_steps: set[int] = set()  # ends of turns that would have nothing to go back to

    def resume(
        self, command: commands.Command | None = None, then: StandingOrder | None = None
    ) -> None:
        """Play a legal command, if one is given, and go on until a person must choose."""
        self._standing = then
        self._owner.run_worker(self._run(command, self.orders))
        self.orders, self.busy = None, True
        self.dice_cancelled = self._skipping = self.turn_ran_out = False

    @property
    def declaring(self) -> bool:
        """Whether a person is to announce powers."""
        return self.orders is not None and self.orders.stage is OrderStage.DECLARE

    @property
    def awaits_deployment(self) -> bool:
        """Whether a person is to place a side."""
        return self.game.battle.phase is Phase.DEPLOYMENT and not self.game.computer_to_act

    @property
    def awaits_hand_over(self) -> bool:
        """Whether a person is to act, and the screen shows what only another may see."""
        game = self.game
        if game.battle.turn is None or game.computer_to_act or self.auto_finishing:
            return False
        return self.views_are_private and game.battle.actor.side != self.playback.viewer

    @property
    def views_are_private(self) -> bool:
        """Whether people who may not see each other's view share the screen."""
        battle = self.game.battle
        return battle.setup.fog and len(human_sides(battle)) > 1 and not is_refereed(battle)

    @property
    def can_undo(self) -> bool:
        return len(self.game.recording.steps) not in self._final_steps and self.game.can_undo

    def undo(self) -> None:
        """Take back a step. A turn that ended by itself is taken back with its last move."""
        self.game.undo()
        while self.can_undo and Orders(self.game.referee.view).turn_is_spent:
            self.game.undo()
        self.playback = Playback.of(self.game.recording)

    @property
    def gm_can_undo(self) -> bool:
        return self._typed_opening or not self.game.gm_undo_refusal

    def gm_undo(self) -> None:
        """Go back to the last choice that a person had. An opening's dice are asked for again."""
        game = self.game
        if self._typed_opening:
            self.retype_opening = True
            return
        game.gm_undo()
        while self._plays_itself and not game.gm_undo_refusal:
            game.gm_undo()
        self._after_undo()

    def gm_redo(self) -> None:
        self.game.gm_redo()
        while self._plays_itself and self.game.can_redo:
            self.game.gm_redo()
        self._after_undo()

    @property
    def _typed_opening(self) -> bool:
        return len(self.game.recording.steps) == 1 and bool(self.game.battle.typing)

    @property
    def _plays_itself(self) -> bool:
        """Whether play would go on from here without waiting for a person."""
        game = self.game
        if game.battle.turn is None or self.awaits_deployment:
            return False
        return game.computer_to_act or Orders(game.referee.view).turn_is_spent

    def _after_undo(self) -> None:
        self._final_steps = {n for n in self._final_steps if n <= len(self.game.recording.steps)}
        self.playback = Playback.of(self.game.recording)

    def skip_animation(self) -> None:
        self._skipping = True

    def request_gm_menu(self) -> None:
        """Have the GM's menu open before the next step."""
        self.gm_waiting = self._skipping = True
        self.auto_finishing, self._standing = False, None

    async def _run(self, command: commands.Command | None, orders_before: Orders | None) -> None:
        from tactical import ai
        from tactical.ai import withdrawing

        game, was_seen = self.game, True
        self._listener.show_save_state()  # an undo or a redo has been written too
        if self.retype_opening:
            self.retype_opening = False
            await self._apply_gm(TypeDice(game.battle.typing))
        if command and not await self._play(command):
            self.orders = orders_before
        while not (self.orders or self.dice_cancelled):
            if self.gm_waiting:
                await self._run_gm_menu()
            if game.battle.turn is None:
                break
            if self.awaits_hand_over or self.awaits_deployment:
                self.dice_cancelled = True
                break
            if not (game.computer_to_act or self.auto_finishing):
                await self._play_for_person()
                continue
            seen = self.playback.perspective().actor is not None
            if seen or was_seen:  # one unseen turn looks like another
                self._listener.paint()
            was_seen = seen
            decide = ai.choose if game.computer_to_act else ai.hint
            if self.withdrawing and not game.computer_to_act:
                choice = await asyncio.to_thread(withdrawing.choose, game.battle)
            else:
                choice = await asyncio.to_thread(decide, game.referee.view)
            if not self.gm_waiting and (game.computer_to_act or self.auto_finishing):
                self.dice_cancelled = not await self._play(*choice)
        self.busy = self.auto_finishing = False
        self._listener.play_stopped()

    async def _play_for_person(self) -> None:
        """Follow a standing order or end a spent turn. Failing those, wait for orders."""
        steps, view = self.game.recording.steps, self.game.referee.view
        orders = Orders(view, last_attack(steps, view.actor.id))
        command = self._standing.next_command(orders) if self._standing else None
        if command is None:
            self._standing = None
        is_final = orders.turn_is_spent and not self.can_undo
        if command is None and orders.turn_is_spent:
            command, self.turn_ran_out = commands.EndTurn(), True
        if not (command and await self._play(command)):
            self.orders = orders
        elif is_final:
            self._final_steps.add(len(steps))

    async def _play(
        self, command: commands.Command, why: str = "", plan: Plan | None = None
    ) -> bool:
        """Play and animate a command. False, with nothing changed, if its dice were cancelled."""
        stand_in = self.auto_finishing and not self.game.computer_to_act
        play = partial(self.game.play, command, why, plan, stand_in=stand_in)
        step = await self._take_step(self.game.battle, play)
        if step:
            await self._animate(step)
        return step is not None

    async def _run_gm_menu(self) -> None:
        from tactical.ui.battle.gm_menu import GmMenu

        self._listener.paint()
        while gm_command := await GmMenu(self._owner.app, self.playback).ask():
            await self._apply_gm(gm_command)
        self.gm_waiting = self._skipping = False

    async def _apply_gm(self, gm_command: GmCommand) -> None:
        game, was_waiting = self.game, self.gm_waiting
        start = game.battle
        if game.reopens(gm_command):
            start = Battle.begin(start.setup, game.recording.seed)
            viewer = self.playback.viewer
            # The opening that is being replaced must not show behind the question.
            self.playback, self.gm_waiting = Playback(start.copy(), [viewer], fixed=True), True
            self._listener.paint()
        await self._take_step(start, partial(game.apply_gm, gm_command))
        self.playback = Playback.of(game.recording)  # whose log is shown may have changed
        self.gm_waiting = was_waiting
        self._listener.paint()

    async def _take_step(
        self, start: Battle, take: Callable[[Sequence[TypedDice]], RecordedStep]
    ) -> RecordedStep | None:
        from tactical.ui.battle.typed_dice import with_typed_dice

        step = await with_typed_dice(
            self._owner.app,
            start,
            self.playback.side,
            take,
            unattended=self.auto_finishing,
            is_private=self.views_are_private,
        )
        self._listener.show_save_state()
        return step

    async def _animate(self, step: RecordedStep) -> None:
        self.playback.holds_view = self.views_are_private
        self.playback.log_reason(step)
        for event in step.events:
            if self._skipping or not SPEEDS[self._listener.speed]:
                self.playback.apply(event)
                continue
            for frame in self.playback.animate(event):
                if not self._skipping:
                    self._listener.show_frame(frame)
                    await asyncio.sleep(frame.seconds * SPEEDS[self._listener.speed])
