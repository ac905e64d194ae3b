"""The side's plan for the round: a tactic, and a role and a target for each combatant.

Waiting is chosen only while it helps: the side has a good shot where it stands, or the enemy is
coming to it. Otherwise it closes by safe ways. When none is left it commits, and goes in together.
"""

from math import isqrt
from typing import NamedTuple

from tactical.ai.belief import maps, spots
from tactical.ai.belief.enemies import Enemy
from tactical.ai.belief.kits import best_kit
from tactical.ai.belief.matchups import matchup
from tactical.ai.plan import positions, search
from tactical.ai.plan.goal import full_move, route
from tactical.ai.weights import Weights, tempered
from tactical.engine.mechanics.shots import Shelter
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.plan import Order, Plan, Role, Tactic
from tactical.engine.model.setup import Temperament
from tactical.grid.cells import Cell

MOST_TARGETS = 8
MOST_ON_A_LARGE_MAP = 6  # combatants in a plan
SWAMPED = 2  # enemies for each of its own
_MOVING = (Role.ADVANCE, Role.FLANK)


class _Conduct(NamedTuple):
    """What the enemy is doing, which decides whether to wait for it."""

    coming: bool = False
    near: bool = False
    sniping: bool = False


def is_current(plan: Plan | None, view: View, enemies: list[Enemy]) -> bool:
    """A plan lasts a round, unless the enemy is found or lost meanwhile."""
    return (
        plan is not None
        and plan.round == view.round
        and (plan.tactic is Tactic.SEARCH) == (not enemies)
    )


def make_plan(view: View, enemies: list[Enemy], weights: Weights) -> Plan:
    friends = [friend for friend in view.friends if friend.active]
    if not enemies:
        orders = [Order(f.id, _role_when_quiet(view, f)) for f in friends]
        return Plan(view.round, Tactic.SEARCH, tuple(orders), search.next_place(view, friends))
    odds = len(enemies) / len(friends)
    enemies, apart = enemies[:MOST_TARGETS], view.grid.apart
    pairs = [(friend, enemy) for friend in friends for enemy in enemies]
    front, nearest = min(pairs, key=lambda p: (not p[1].seen, apart(p[0].cell, p[1].unit.cell)))
    gap = _gap(view, front, front.cell, nearest)
    move, state = full_move(view, front), view.side_state
    last = state.plan if state.plan and state.plan.tactic is not Tactic.SEARCH else None
    # Measured from where the front was, this is the enemy's doing alone.
    coming = last is not None and _gap(view, front, last.place, nearest) < last.gap
    near = gap <= weights.ambush * move
    # The more numerous are expected to come: at first sight, or while a lopsided fight goes on.
    swamped = odds >= SWAMPED and view.quiet <= 2 and _can_answer(view, friends, nearest)
    if (odds > 1 and last is None) or swamped:
        coming = near = True
    led = _foremost(view, friends, nearest)
    # The few who are picking the side off have no need to come.
    sniping = odds <= 1 / SWAMPED and state.last_attacked >= view.round - 2
    coming = coming and not sniping
    conduct = _Conduct(coming, near, sniping)
    orders = [_order(view, f, enemies, nearest, weights, conduct) for f in led]
    orders = _with_flankers(view, orders, enemies)
    distance = sum([_gap(view, front, f.cell, nearest) for f in led]) // len(led)
    committed = False
    if last and not coming and any(order.role in _MOVING for order in orders):
        stalled = last.distance - distance < weights.gather * move and view.quiet > 1
        committed = stalled or last.committed or state.last_attacked >= view.round - 1
    tactic = _tactic(orders, committed)
    return Plan(view.round, tactic, tuple(orders), front.cell, gap, distance, committed)


def order_for(view: View, plan: Plan, enemies: list[Enemy], weights: Weights) -> Order:
    """The actor's. One who is not in the plan, having come late or being far off, makes its own."""
    actor = view.actor
    for order in plan.orders:
        if order.unit == actor.id:
            return order
    if not enemies:
        return Order(actor.id, _role_when_quiet(view, actor))
    return _order(view, actor, enemies[:MOST_TARGETS], enemies[0], weights, _Conduct())


def _foremost(view: View, friends: list[Combatant], enemy: Enemy) -> list[Combatant]:
    """On a large map only the nearest are planned for, so that no one turn takes long."""
    if view.grid.size <= maps.LARGE or len(friends) <= MOST_ON_A_LARGE_MAP:
        return friends
    nearest = sorted(friends, key=lambda friend: view.grid.apart(friend.cell, enemy.unit.cell))
    return nearest[:MOST_ON_A_LARGE_MAP]


def _can_answer(view: View, friends: list[Combatant], enemy: Enemy) -> bool:
    """Whether the enemy must close, or the side can shoot back."""
    if not best_kit(view.setup, enemy.unit).shoots:
        return True
    return any(best_kit(view.setup, friend).shoots for friend in friends)


def _role_when_quiet(view: View, unit: Combatant) -> Role:
    return Role.GUARD if view.setup.temperament(unit.id) is Temperament.SENTRY else Role.SEARCH


def _gap(view: View, walker: Combatant, cell: Cell, enemy: Enemy) -> int:
    """The half cells of movement between a cell and an enemy, or as the crow flies if none lead."""
    cost = route(view, 1 << enemy.unit.cell, walker).cost(cell)
    return cost or isqrt(4 * view.grid.apart(cell, enemy.unit.cell))


def _order(
    view: View,
    unit: Combatant,
    enemies: list[Enemy],
    main: Enemy,
    weights: Weights,
    conduct: _Conduct,
) -> Order:
    temperament = view.setup.temperament(unit.id)
    target = _target(view, unit, enemies, main, temperament)
    hurt = unit.stats.health != unit.stats.full
    if target is None or (hurt and temperament is Temperament.COWARD):
        return Order(unit.id, Role.WITHDRAW, main.unit.id)
    foe, role = target.unit, Role.ADVANCE
    if temperament is not Temperament.SOLDIER:
        weights = view.rules.cached(tempered)(weights, temperament)
    if temperament is Temperament.BERSERKER:
        pass
    elif target.seen and positions.has_good_shot(view, unit, foe, weights):
        role = Role.SHOOT
    elif temperament is Temperament.SENTRY and not _near_post(view, unit, foe):
        role = Role.GUARD
    elif _gains_by_waiting(view, unit, target, conduct):
        role = Role.AMBUSH
    return Order(unit.id, role, foe.id)


def _gains_by_waiting(view: View, unit: Combatant, target: Enemy, conduct: _Conduct) -> bool:
    if conduct.sniping:
        return False
    if not target.seen and positions.outranges(view, unit, target.unit):
        return True
    return conduct.coming and (conduct.near or positions.is_in_range(view, unit, target.unit))


def _target(
    view: View, unit: Combatant, enemies: list[Enemy], main: Enemy, temperament: Temperament
) -> Enemy | None:
    """The side's main target, unless another is far nearer. A beast picks the easiest prey."""
    apart, kit = view.grid.apart, best_kit(view.setup, unit)

    def remoteness(enemy: Enemy) -> float:
        squared = apart(unit.cell, enemy.unit.cell) + 16
        if temperament is Temperament.BEAST:
            ease = max(0.01, matchup(kit, enemy.unit.stats).most)
            return (squared + 200) / (ease * ease)
        return squared / (2 if enemy is main else 1) * (1 if enemy.seen else 2)

    ranked = sorted(enemies, key=remoteness)
    return next((enemy for enemy in ranked if matchup(kit, enemy.unit.stats).most), None)


def _near_post(view: View, sentry: Combatant, enemy: Combatant) -> bool:
    post, move = view.setup.units[sentry.id].cell, full_move(view, sentry)
    return bool(view.board.flood(1 << post).within(move) >> enemy.cell & 1)


def _with_flankers(view: View, orders: list[Order], enemies: list[Enemy]) -> list[Order]:
    """Where a target's cover spoils their shots, the best placed fires and the rest go round."""
    board, ranges = view.board, view.setup.ranges
    for enemy in enemies:
        foe = enemy.unit
        team = [i for i, o in enumerate(orders) if o.target == foe.id and o.role is Role.ADVANCE]
        if not enemy.seen or len(team) < 2:
            continue
        shots = []
        for index in team:
            unit = view.unit(orders[index].unit)
            assert unit
            kit = best_kit(view.setup, unit)
            spot = spots.between(board, ranges, kit.reach.sight, unit.cell, foe.cell)
            if spot > spots.CONTACT and spots.shelter_of(spot) is Shelter.COVER:
                shots.append((matchup(kit, foe.stats).worths[spot], -index))
        if shots and max(shots)[0]:
            for index in team:
                role = Role.SUPPRESS if index == -max(shots)[1] else Role.FLANK
                orders[index] = orders[index]._replace(role=role)
    return orders


def _tactic(orders: list[Order], committed: bool) -> Tactic:
    roles = {order.role for order in orders}
    if Role.FLANK in roles:
        return Tactic.FLANK
    if Role.ADVANCE in roles:
        return Tactic.STORM if committed else Tactic.ADVANCE
    return Tactic.WITHDRAW if roles == {Role.WITHDRAW} else Tactic.HOLD
