"""One line of a save after the first."""

from attrs import frozen

from tactical.engine.commands import (
    Command,
    Delay,
    EndTurn,
    Move,
    Overwatch,
    PassTurn,
    Run,
    TakeCover,
    UseDoor,
)
from tactical.engine.events import BattleEnded, DiceUsed, Event, RoundEnded, TurnBegan
from tactical.engine.events.gm import DiceTyped
from tactical.engine.gm.commands import GmCommand


@frozen
class RecordedStep:
    """A command and all that followed from it. The opening and the GM's steps have no command."""

    command: Command | None = None
    events: tuple[Event, ...] = ()
    why: str = ""  # the computer's reason
    gm_command: GmCommand | None = None
    stand_in: bool = False  # whether the computer chose it in a person's place

    @property
    def is_quiet(self) -> bool:
        """Whether it is movement, or the end of a turn within its round, that rolled nothing."""
        if any(isinstance(e, DiceUsed | DiceTyped | RoundEnded | BattleEnded) for e in self.events):
            return False
        if isinstance(self.command, Move | Run | UseDoor):
            return not self.begins_turn
        return isinstance(self.command, EndTurn | Delay | TakeCover | Overwatch | PassTurn)

    @property
    def begins_turn(self) -> bool:
        return any(isinstance(event, TurnBegan) for event in self.events)
