"""A battle being played, and recorded as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tactical.engine.commands import Command, Move, Run
from tactical.engine.commands.execution import open_battle, play
from tactical.engine.events import DiceUsed, Event, LastSeen, Moved, Sighted, TurnBegan
from tactical.engine.events.gm import HandedOver, SeeAllSet
from tactical.engine.gm.commands import (
    GmCommand,
    StartRefereeing,
    TakeOver,
    TypeDice,
    apply_gm,
    is_refereed,
)
from tactical.engine.mechanics import noticing
from tactical.engine.mechanics.manual_dice import ManualDice, TypedDice
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.battle import Battle
from tactical.engine.model.plan import Plan
from tactical.engine.model.setup import Control, Setup
from tactical.saves import checks, reader
from tactical.saves.history import GM_REDO, GM_UNDO, UNDO, History
from tactical.saves.recording import Recording, as_line
from tactical.saves.step import RecordedStep
from tactical.saves.writer import SaveWriter
from tactical.util.errors import BadInputError, RefusedError


class Game:
    """Make one with `start`, `resume` or `take_over`."""

    def __init__(self, recording: Recording, battle: Battle, writer: SaveWriter | None) -> None:
        self.recording = recording
        self.battle = battle
        self.referee = Referee(battle)
        self._history = History(recording.steps)
        self._writer = writer
        self._copy: SaveWriter | None = None
        self._notices: list[str] = []

    @classmethod
    def start(cls, setup: Setup, seed: int, path: Path | None = None, battle_id: str = "") -> Game:
        """With no path, nothing is written. A path that is taken gets a number added."""
        game = cls(Recording(setup, seed, battle_id=battle_id), Battle.begin(setup, seed), None)
        game._open()
        game._save_as(path)
        return game

    @classmethod
    def resume(cls, path: Path) -> Game:
        loaded = reader.load_playable(path)
        game = cls(loaded.recording, loaded.battle, SaveWriter(path, loaded.content, loaded.torn))
        game._notices += loaded.notices
        game._history.undone += loaded.undone
        if not game.recording.steps:
            game._open()
        return game

    @classmethod
    def take_over(
        cls,
        recording: Recording,
        steps: int,
        sides: Iterable[int],
        seed: int | None = None,
        path: Path | None = None,
    ) -> Game:
        """A new game from a recording's first `steps`, which always include the opening.

        People play `sides`. With a seed the dice are fresh. BadInputError if it cannot go on.
        """
        past = Recording(recording.setup, recording.seed, recording.steps[: max(1, steps)])
        battle = past.battle()
        if battle.outcome:
            raise BadInputError("The battle is over by then: take over from an earlier moment.")
        try:
            checks.check_playable(battle)
        except ValueError as error:
            raise BadInputError(f"The battle cannot go on: {error}.") from None
        game = cls(past, battle, None)
        game._save_as(path)
        if not past.steps:
            game._open()
        game.apply_gm(TakeOver(tuple(sorted(sides)), seed))
        return game

    def bind(self, copy: Path, content: bytes) -> None:
        """Make the result binding, as in a career: no GM, and each step goes to a copy first.

        `content` is what the copy holds already.
        """
        self._copy = SaveWriter(copy, content)

    def forget_files(self) -> None:
        """Write no more, once the battle has been stored whole in some other way."""
        self._writer = self._copy = None

    @property
    def is_binding(self) -> bool:
        return self._copy is not None

    @property
    def path(self) -> Path | None:
        return self._writer.path if self._writer else None

    @property
    def failure(self) -> str:
        """Why the save file lacks the latest steps, if it does."""
        writers = filter(None, (self._writer, self._copy))
        return next((writer.failure for writer in writers if writer.failure), "")

    @property
    def computer_to_act(self) -> bool:
        battle = self.battle
        if battle.turn is None:
            return False
        return battle.sides[battle.actor.side].control is Control.COMPUTER

    def play(
        self,
        command: Command,
        why: str = "",
        plan: Plan | None = None,
        typed: Sequence[TypedDice] | None = None,
        *,
        stand_in: bool = False,
    ) -> RecordedStep:
        """Carry out and record a command, or raise RefusedError and change nothing.

        `typed` holds the dice rolled at the table. If there are too few, DiceWantedError names
        the next roll, and nothing changes. Without `typed`, the program rolls every die.
        """
        events = _with_typed_dice(self.referee, lambda referee: play(referee, command, plan), typed)
        return self._record(RecordedStep(command, events, why, stand_in=stand_in))

    def apply_gm(
        self, gm_command: GmCommand, typed: Sequence[TypedDice] | None = None
    ) -> RecordedStep:
        """Like `play`, for a GM's command. If it `reopens`, `battle` and `referee` are replaced."""
        if self.is_binding:
            raise RefusedError("A career has no GM.")
        if not self.reopens(gm_command):
            events = _with_typed_dice(
                self.referee, lambda referee: apply_gm(referee, gm_command), typed
            )
            return self._record(RecordedStep(events=events, gm_command=gm_command))
        fresh = Referee(Battle.begin(self.recording.setup, self.recording.seed))
        for event in self.recording.steps[0].events:
            if isinstance(event, HandedOver | SeeAllSet):
                fresh.emit(event)
        events = (*apply_gm(fresh, gm_command), *_with_typed_dice(fresh, open_battle, typed))
        self.battle, self.referee = fresh.battle, fresh
        self._history.follow(UNDO)
        self._write(as_line(UNDO))
        return self._record(RecordedStep(events=events, gm_command=gm_command))

    def reopens(self, gm_command: GmCommand) -> bool:
        """Whether the opening is rolled again: before the first move, its dice are to be typed."""
        if len(self.recording.steps) != 1:
            return False
        typing = self.battle.typing
        match gm_command:
            case TypeDice(sides) if sides:
                return sides == typing or any(side not in typing for side in sides)
            case StartRefereeing():
                return not typing
        return False

    @property
    def can_undo(self) -> bool:
        """Whether the last step was the acting person's, and rolled and revealed nothing."""
        step = self.recording.steps[-1]
        if not step.is_quiet or self.computer_to_act:
            return False
        actor = self.battle.actor
        if step.begins_turn and self._previous_side() != actor.side:
            return False
        match step.command:
            case Move(path=(*_, goal)) | Run(goal) if actor.cell != goal:
                return False  # only an unseen enemy cuts a move short
        for event in step.events:
            if isinstance(event, Sighted) and event.side == actor.side:
                return False
            if (
                isinstance(event, LastSeen)
                and event.side == actor.side
                and noticing.is_hiding(self.battle.units[event.unit])
            ):
                return False  # it may have been noticed in passing
            if isinstance(event, Moved) and event.stopped:
                touching = self.battle.touching(actor)
                if not all(self.referee.view.unit(foe.id) for foe in touching):
                    return False
        return True

    def undo(self) -> None:
        """Take back the last step. This replaces `battle` and `referee`."""
        if not self.can_undo:
            raise RefusedError("Only a step that rolled nothing and revealed nobody can be undone.")
        self._history.follow(UNDO)
        self.battle = self.recording.battle()
        self.referee = Referee(self.battle, self.referee.dice)
        self._write(as_line(UNDO))

    @property
    def gm_undo_refusal(self) -> str:
        """Why the GM cannot undo the last step, or "". What was played solo stays as it fell."""
        *before, step = self.recording.steps
        if not before or isinstance(step.gm_command, TakeOver):
            return "There is nothing to undo."
        if step.gm_command and not any(isinstance(event, DiceUsed) for event in step.events):
            return ""
        if is_refereed(Recording(self.recording.setup, self.recording.seed, before).battle()):
            return ""
        return "That step was played with no GM, so it stands."

    @property
    def can_redo(self) -> bool:
        return bool(self._history.undone)

    def gm_undo(self) -> None:
        """Take back the last step, dice and all. This replaces `battle` and `referee`."""
        if refusal := self.gm_undo_refusal:
            raise RefusedError(refusal)
        self._follow(GM_UNDO)

    def gm_redo(self) -> None:
        """Put back the last step that was undone. This replaces `battle` and `referee`."""
        if not self.can_redo:
            raise RefusedError("There is nothing to redo.")
        self._follow(GM_REDO)

    def _follow(self, line: object) -> None:
        self._history.follow(line)
        self.battle = self.recording.battle()
        self.referee = Referee(self.battle)
        self._write(as_line(line))

    def add_notice(self, notice: str) -> None:
        self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """Messages for the player about the save. Each is returned once."""
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        """Try once more to write whatever could not be. No file stays open between steps."""
        if self.failure:
            self._write(b"")

    def _previous_side(self) -> int:
        """The side whose turn the last step ended."""
        events = (e for step in self.recording.steps[-2::-1] for e in reversed(step.events))
        return self.battle.units[next(e.unit for e in events if isinstance(e, TurnBegan))].side

    def _save_as(self, path: Path | None) -> None:
        if path:
            past, self._writer = self.recording, SaveWriter(path)
            self._write(b"".join([past.header_line(), *map(past.step_line, past.steps)]))

    def _open(self) -> None:
        self._record(RecordedStep(None, tuple(open_battle(self.referee))))

    def _record(self, step: RecordedStep) -> RecordedStep:
        self._history.add(step)
        if self._writer:
            self._write(self.recording.step_line(step))
        return step

    def _write(self, line: bytes) -> None:
        writer = self._writer
        if writer is None:
            return
        path, failure = writer.path, self.failure
        if self._copy:
            self._copy.append(line)
        writer.append(line)
        if self.failure and not failure:
            self._notices.append(
                f"Cannot save to {path}: {self.failure}. Play goes on, and saving is retried."
            )
        elif failure and not self.failure:
            self._notices.append("Saving works again, and nothing was lost.")
        if writer.path != path:
            self._notices.append(f"{path.name} is in other use, so this is now {writer.path.name}.")


def _with_typed_dice(
    referee: Referee, act: Callable[[Referee], list[Event]], typed: Sequence[TypedDice] | None
) -> tuple[Event, ...]:
    if typed is None or not (referee.battle.typing or referee.rules.asks_questions):
        return tuple(act(referee))
    # Try it on a copy first, so that a missing roll cannot leave the step half done.
    for each in Referee(referee.battle.copy()), referee:
        each.manual_dice = ManualDice(typed)
        events = act(each)
    referee.manual_dice = None
    return tuple(events)
