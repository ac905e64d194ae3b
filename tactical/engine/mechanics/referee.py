"""The referee rolls the dice for the rules, and applies and collects their events."""

from tactical.engine.events import Checked, DiceUsed, Event
from tactical.engine.events.gm import DiceTyped
from tactical.engine.mechanics.manual_dice import (
    DiceRequest,
    ManualDice,
    ModifiedDice,
    Question,
    dice_and_modifiers,
)
from tactical.engine.mechanics.ruleset import rules_of
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, Modifier, Roll
from tactical.engine.model.setup import Control
from tactical.util.dice import Dice, SeededDice


class Referee:
    def __init__(self, battle: Battle, dice: Dice | None = None) -> None:
        self.battle = battle
        self.rules = rules_of(battle.setup)
        self.dice = dice or SeededDice(battle.seed, battle.rolled)
        self.manual_dice: ManualDice | None = None  # if None, the program rolls for every side
        self.views = [View(battle, side) for side in range(len(battle.sides))]
        self.events: list[Event] = []
        #: Someone has fallen, left or got up since sightings were last updated.
        self.ranks_changed = False
        #: Wounds are left out, for a look ahead that counts their odds instead.
        self.harmless = False

    @property
    def view(self) -> View:
        """The view of the side to act."""
        return self.views[self.battle.actor.side]

    def roll(
        self, side: int, count: int, sides: int, purpose: str, each: bool = False
    ) -> tuple[int, ...]:
        """A side's dice. Unless `each` face matters, a person may give the total alone."""
        if self.manual_dice and (
            typed := self._ask(side, DiceRequest(count, sides, purpose, each=each)).dice
        ):
            return typed
        return self.dice.roll(count, sides, purpose)

    def check(
        self,
        side: int,
        count: int,
        sides: int,
        purpose: str,
        applied: tuple[Modifier, ...],
        needs: int,
        under: bool = False,
    ) -> Roll:
        """A side's roll against a number."""
        typed: tuple[int, ...] = ()
        if self.manual_dice:
            request = DiceRequest(count, sides, purpose, applied, needs, under, modifiable=True)
            typed, added = self._ask(side, request)
            applied += added
        return Roll(typed or self.dice.roll(count, sides, purpose), applied, needs, under)

    def make_check(self, unit: Combatant, what: str, check: Check) -> Roll:
        """A combatant's check, with its line in the log."""
        number, sides, applied, needs, under = check
        roll = self.check(unit.side, number, sides, f"{what}: {unit.name}", applied, needs, under)
        self.emit(Checked(unit.id, what, roll, roll.passes))
        return roll

    def choose(self, question: Question) -> int | None:
        """The index of the option that a side's person picks. None if nobody answers."""
        if not (self.manual_dice and self.battle.sides[question.side].control is Control.HUMAN):
            return None
        answer = dice_and_modifiers(self.manual_dice.answer(question, self.events)).dice
        return answer[0] - 1 if answer else None

    def emit(self, event: Event) -> None:
        event.apply(self.battle)
        self.events.append(event)

    def _ask(self, side: int, request: DiceRequest) -> ModifiedDice:
        asking = self.manual_dice if request.number and side in self.battle.typing else None
        typed = dice_and_modifiers(asking.answer(request, self.events) if asking else ())
        if typed.dice:
            self.emit(DiceTyped(str(request), typed.dice))
        return typed

    def conclude(self) -> list[Event]:
        """Record the position of the dice, and return the events since the last call."""
        if self.dice.position != self.battle.rolled:
            self.emit(DiceUsed(self.dice.position))
        events, self.events, self.ranks_changed = self.events, [], False
        return events
