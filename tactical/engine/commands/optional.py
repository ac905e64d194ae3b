"""Commands that a battle has only if a switch gives them."""

from collections.abc import Iterator

from attrs import define

from tactical.engine.commands.base import (
    Command,
    action_refusal,
    morale_refusal,
    take_in_hand,
    weapon_refusal,
)
from tactical.engine.events import OverwatchSet, TurnPassed
from tactical.engine.mechanics import ability_use, fog, hiding, noticing, overwatch, vision
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.shots import WINDED
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import BEFORE_TURNS
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.conditions import INVISIBLE
from tactical.engine.model.setup import UnitId


@define
class Overwatch(Command):
    """Hold a shot, until the next turn, for the first enemy to move in sight."""

    weapon: int

    ends_turn = True
    ends_hiding = False

    def refusal(self, view: View) -> str:
        if not view.rules.switches.overwatch:
            return "This battle is fought without overwatch."
        if refusal := weapon_refusal(view, self.weapon) or action_refusal(view):
            return refusal
        actor = view.actor
        carried = actor.weapons[self.weapon]
        if carried.weapon.clip and not carried.rounds:
            return f"The {carried.weapon.name} is empty."
        is_power = ability_use.must_announce(view.rules, actor, self.weapon)
        if is_power or not overwatch.modes(view.rules, actor, self.weapon):
            return f"The {carried.weapon.name} has no shot to hold."
        if view.side_state.broken:
            return morale_refusal(view) or "The side has broken: it holds no shots."
        if view.round <= actor.winded_until:
            return WINDED
        beside = view.board.neighbours(actor.cell)
        if any(enemy.cell in beside for enemy in view.enemies()):
            return "No overwatch in base contact."
        if not view.rules.attacks.may_shoot(bool(view.turn.engaged), False):
            return "Cannot shoot: began the turn in base contact."
        return ""

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        take_in_hand(referee, actor, self.weapon)
        referee.emit(OverwatchSet(actor.id, self.weapon))


@define
class PassTurn(Command):
    """Let a friend act first. The others follow in their order, as round a table."""

    to: UnitId

    ends_turn = True
    takes_turn = False
    springs_triggers = False
    breaks_work = False
    ends_hiding = False

    def refusal(self, view: View) -> str:
        turn = view.turn
        if not view.rules.switches.free_order:
            return "This battle is fought in listed order."
        if view.phase in BEFORE_TURNS:
            return turn.hindrance
        if turn.steps or turn.acted or turn.minor or (turn.halted and not turn.carried):
            return "Too late to pass the turn: it has begun."
        if self.to not in view.may_go_first():
            return "Only a friend who is still to act now can go first."
        return ""

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        order = [actor.id, *referee.view.may_go_first()]
        start = order.index(self.to)
        referee.emit(TurnPassed((*order[start:], *order[:start])))


@define
class Hide(Command):
    """Roll to stay unseen. Only enemies in sight can forbid it, so it tells of no other."""

    ends_turn = True

    def refusal(self, view: View) -> str:
        actor, board, light = view.actor, view.board, view.setup.light
        if not view.setup.has_hiding:
            return "This battle is fought without hiding."
        if noticing.is_hiding(actor):
            return f"{actor.name} is already hiding."
        if not noticing.places_for(view.setup, board, actor) >> actor.cell & 1:
            return "Hiding needs foliage, smoke or darkness."
        for enemy in () if actor.stats.condition(INVISIBLE) else view.enemies():
            if vision.sight(board, light, enemy) >> actor.cell & 1:
                return f"No hiding while {enemy.name} is looking."
        return action_refusal(view)

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        hiding.attempt(referee, actor)
        fog.update_sightings(referee)


def optional_actions(view: View) -> Iterator[Command]:
    """Those that the battle's switches give, legal or not."""
    actor, switches = view.actor, view.rules.switches
    if switches.overwatch:
        shooting = [i for i in range(len(actor.weapons)) if overwatch.modes(view.rules, actor, i)]
        yield from map(Overwatch, shooting or [actor.held])
    if view.setup.has_hiding:
        yield Hide()
    if switches.free_order:
        yield from map(PassTurn, view.may_go_first())
