"""A scenario's tips. Each is shown when it applies, until the next command."""

from collections.abc import Callable

from rich.text import Text

from tactical.engine.commands import Attack, Command, Delay, Move
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import Status
from tactical.engine.model.setup import Control, Tip, TipMoment
from tactical.saves.recording import Recording
from tactical.ui.battle.orders import Orders, OrderStage, last_attack


class TipTracker:
    def __init__(self, recording: Recording) -> None:
        """Start without the tips that were shown during the steps already recorded."""
        self._remaining = list(recording.setup.tips)
        self._shown: set[Tip] = set()
        battle = Battle.begin(recording.setup, recording.seed)
        for index, step in enumerate(recording.steps):
            if not self._remaining:
                break
            command = step.command if battle.round else None  # a deployment shows no tip
            if command and battle.sides[battle.actor.side].control is Control.HUMAN:
                last = last_attack(recording.steps[:index], battle.actor.id)
                self._replay_command(Orders(View(battle, battle.actor.side), last), command)
            for event in step.events:
                event.apply(battle)

    def tip(self, orders: Orders) -> Text | None:
        """The first tip that applies now. Its text between backticks is styled as a key."""
        for tip in self._remaining:
            if orders.view.round >= tip.round and _APPLIES[tip.when](orders):
                self._shown.add(tip)
                parts = enumerate(tip.text.split("`"))
                words = [(part, "key") if index % 2 else part for index, part in parts]
                return Text.assemble(("Tip: ", "heading"), *words)
        return None

    def retire_shown(self) -> None:
        self._remaining = [tip for tip in self._remaining if tip not in self._shown]

    def _replay_command(self, orders: Orders, command: Command) -> None:
        """Retire the tips that a player would have seen while giving a recorded command."""
        if orders.turn_is_spent:
            return
        self.tip(orders)
        match command:
            case Move(path=(*_, goal)):
                orders.point_at(goal)
            case Attack(target=unit) if target := orders.view.unit(unit):
                orders.aim_at(target)
        self.tip(orders)
        self.retire_shown()


def _idle(orders: Orders) -> bool:
    return orders.stage is OrderStage.MOVE and orders.cursor == orders.actor.cell


def _idle_with_action(orders: Orders) -> bool:
    return _idle(orders) and orders.turn.may_act


def _aiming(orders: Orders) -> bool:
    return orders.stage is OrderStage.AIM and not orders.choices.mid_attack


def _exposed(orders: Orders) -> bool:
    board, cell = orders.view.board, orders.actor.cell
    return any(
        board.sight(enemy.cell) >> cell & 1 and not board.has_cover(cell, enemy.cell)
        for enemy in orders.choices.enemies
    )


def _has_pulls(orders: Orders) -> bool:
    return any(isinstance(o.aim, AttackOdds) and len(o.aim.shots) > 1 for o in orders.options)


_APPLIES: dict[TipMoment, Callable[[Orders], bool]] = {
    TipMoment.TURN: _idle_with_action,
    TipMoment.MOVING: lambda o: o.stage is OrderStage.MOVE and bool(o.path()),
    TipMoment.ENEMY_SEEN: lambda o: _idle_with_action(o) and bool(o.choices.enemies),
    TipMoment.EXPOSED: lambda o: (
        _idle(o) and o.turn.may_move and not o.turn.engaged and _exposed(o)
    ),
    TipMoment.AIMING: _aiming,
    TipMoment.RAPID_FIRE: lambda o: _aiming(o) and _has_pulls(o),
    TipMoment.FIRING_ON: lambda o: o.stage is OrderStage.AIM and o.turn.may_fire_on,
    TipMoment.ACTED: lambda o: _idle(o) and not o.turn.may_act,
    TipMoment.MAY_REPEAT: lambda o: (
        _idle(o) and bool(o.last_attack and o.choices.odds_of(o.last_attack))
    ),
    TipMoment.IN_CONTACT: lambda o: _idle_with_action(o) and bool(o.turn.engaged),
    TipMoment.MAY_DELAY: lambda o: (
        _idle_with_action(o) and not (o.turn.engaged or Delay().refusal(o.view))
    ),
    TipMoment.WOUNDED: lambda o: (
        _idle_with_action(o) and o.actor.stats.health != o.actor.stats.full
    ),
    TipMoment.FRIEND_DYING: lambda o: (
        _idle_with_action(o) and any(f.status is Status.DYING for f in o.view.friends)
    ),
}
