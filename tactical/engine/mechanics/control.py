"""Taking an enemy over. It loses its own turns, and attacks its friends at each round's end."""

from fractions import Fraction

from attrs import frozen

from tactical.engine.events import Compelled, ConditionSet
from tactical.engine.mechanics import aiming, displacement, strikes
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.effects import ROUNDS_AHEAD, Inflict
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model import conditions
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.conditions import CONTROLLED, CONTROLLER, POSSESSED, POSSESSING
from tactical.grid.cells import first
from tactical.util.dice import DicePool
from tactical.util.errors import Refusal


@frozen
class TakeControl(Effect):
    """It ends if the user falls. One who `possesses` lies helpless, and falls with its host."""

    rounds: DicePool
    possesses: bool = False

    @property
    def _condition(self) -> str:
        return POSSESSED if self.possesses else CONTROLLED

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if conditions.is_compelled(target.stats):
            return Refusal(f"{target.name} is under control already.")
        preview = Inflict(self._condition, self.rounds).preview(view, user, target, chance)
        assert isinstance(preview, EffectPreview)
        rules, rounds = view.rules, float(chance) * min(ROUNDS_AHEAD, self.rounds.mean)
        victims = [e for e in view.enemies() if e.side == target.side and e.id != target.id]
        harm = rounds * max(
            [aiming.plain_worth(rules, target.stats, victim.stats) for victim in victims], default=0
        )
        if not self.possesses:
            return preview._replace(harm=preview.harm + harm)
        idle = rounds * aiming.plain_worth(rules, user.stats, target.stats)
        text = f"{preview.text}, while {user.name} lies helpless"
        return EffectPreview(text, max(0, preview.harm + harm - idle) if victims else 0)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if not (target.active and user.active) or conditions.is_compelled(target.stats):
            return
        Inflict(self._condition, self.rounds).apply(referee, cause, user, target)
        if rounds := target.stats.condition(self._condition):
            referee.emit(ConditionSet(target.id, CONTROLLER, user.id + 1))
            if self.possesses:
                referee.emit(ConditionSet(user.id, POSSESSING, rounds, "lies helpless"))


def compel(referee: Referee, unit: Combatant) -> None:
    """Its best attack on one of its own side, after half a move if it has none from here."""
    if not (attacks := _attacks(referee, unit)):
        _close_in(referee, unit)
        attacks = _attacks(referee, unit)
    if not attacks:
        return
    attack, friend = max(attacks, key=lambda pair: pair[0].odds.worth)
    rounds = unit.weapons[attack.weapon].rounds - attack.ammo
    referee.emit(Compelled(unit.id, friend.id, attack.weapon, rounds))
    for shot in attack.shots:
        if unit.active and friend.active:
            strikes.strike(referee, unit, friend, shot)


def _friends(referee: Referee, unit: Combatant) -> list[Combatant]:
    return [f for f in referee.battle.friends[unit.side] if f.active and f is not unit]


def _attacks(referee: Referee, unit: Combatant) -> list[tuple[aiming.AttackOdds, Combatant]]:
    return [
        (attack, friend)
        for friend in _friends(referee, unit)
        for attack in aiming.open_attacks(referee.views[unit.side], unit, friend)
        if not attack.mode.thrown
        and (attack.weapon == unit.held or unit.weapons[attack.weapon].weapon.innate)
    ]


def _close_in(referee: Referee, unit: Combatant) -> None:
    battle, rules, board = referee.battle, referee.rules, referee.battle.board
    taken = battle.taken_by_others(unit)
    beside = 0
    for friend in _friends(referee, unit):
        beside |= board.contact(friend.cell)
    flood = board.flood(1 << unit.cell, taken | board.closed)
    step = board.grid.allowance(rules.pace(unit)[0] * rules.action_budget.move_with_action)
    if unit.carrier is None and (goals := flood.nearest(beside & ~taken)[1]):
        way = [cell for cell in flood.path(first(goals)) if flood.within(step) >> cell & 1]
        if way:
            displacement.displace(referee, unit, way[-1], "is made to move")
