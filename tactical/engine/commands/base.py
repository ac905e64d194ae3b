"""What every command has."""

from abc import ABC, abstractmethod
from typing import ClassVar

from tactical.engine.events import Wielded
from tactical.engine.mechanics import morale
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant

CARRIED = "Being carried: struggle free first."


class Command(ABC):
    """An order for the combatant whose turn it is. Each has a row in `saves/format.py`."""

    __slots__ = ()

    ends_turn: ClassVar[bool] = False
    takes_turn: ClassVar[bool] = True  # false if the actor's turn is still to come afterwards
    springs_triggers: ClassVar[bool] = True  # such as covering fire that the actor stands in
    ends_hiding: ClassVar[bool] = True  # before it is carried out
    breaks_work: ClassVar[bool] = True  # it interrupts the actor's extended action

    @abstractmethod
    def refusal(self, view: View) -> str:
        """Why it is illegal, or "" if it is legal. It reads only a view, so it leaks nothing."""

    @abstractmethod
    def resolve(self, referee: Referee, actor: Combatant) -> None:
        """Emit the events of a command that has no refusal."""


def action_refusal(view: View, while_carried: bool = False) -> str:
    """Why the actor has no action left, if so."""
    turn = view.turn
    if turn.may_act:
        return CARRIED if turn.carried and not while_carried else ""
    if turn.hindrance:
        return turn.hindrance
    return turn.budget.why_no_action(turn)


def minor_refusal(view: View, count: int = 1) -> str:
    """Why the actor has no time for so many minor actions, if so."""
    turn = view.turn
    return turn.budget.why_no_minor(turn, count) or (CARRIED if turn.carried else "")


def hands_refusal(view: View) -> str:
    """Why the actor cannot do something that needs hands, if so."""
    return "" if view.actor.has_hands else f"{view.actor.name} has no hands."


def morale_refusal(view: View) -> str:
    """Why broken morale stops the actor from fighting, if so."""
    if not view.side_state.broken or morale.is_cornered(view):
        return ""
    if morale.surrenders_if_trapped(view.rules, view.actor):
        return "The side has broken: leave by an exit, or surrender."
    return "The side has broken: it fights only when cornered."


def weapon_refusal(view: View, weapon: int, then_acts: bool = True) -> str:
    """Why a weapon is not in hand and cannot be taken in hand, if so."""
    actor = view.actor
    if not 0 <= weapon < len(actor.weapons):
        return f"{actor.name} has no such weapon."
    carried = actor.weapons[weapon]
    if carried.lies:
        return f"The {carried.weapon.name} is on the ground."
    if weapon != actor.held and not carried.weapon.innate:
        return view.turn.budget.why_no_swap(view.turn, then_acts)
    return ""


def take_in_hand(referee: Referee, actor: Combatant, weapon: int) -> None:
    """Before using a weapon that has no `weapon_refusal`."""
    if weapon != actor.held and not actor.weapons[weapon].weapon.innate:
        referee.emit(Wielded(actor.id, weapon))
