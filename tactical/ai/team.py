"""The veteran: a belief, a plan for the side, and a scored choice for each turn."""

from collections.abc import Iterator

from attrs import frozen

from tactical.ai import recruit
from tactical.ai.belief import maps
from tactical.ai.belief.enemies import Enemy, anyone_unseen_waiting, known_enemies, seen_enemies
from tactical.ai.belief.kits import kit_of
from tactical.ai.plan import deployment, duties, planner, roles
from tactical.ai.plan.goal import Goal
from tactical.ai.player import Choice
from tactical.ai.turn import (
    abilities,
    ambush,
    attacks,
    auras,
    bursts,
    chores,
    fleeing,
    grip,
    hazards,
    incidentals,
    options,
    ordering,
    overwatch,
)
from tactical.ai.turn.features import Positions
from tactical.ai.turn.outlook import Outlook
from tactical.ai.turn.threats import Threat
from tactical.ai.weights import Weights, tempered
from tactical.engine.commands import Delay, EndTurn
from tactical.engine.mechanics import triggers
from tactical.engine.mechanics.reach import Reach
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Phase
from tactical.engine.model.plan import Order, Plan, Role
from tactical.engine.model.setup import Temperament

END_TURN = Choice(EndTurn())
DELAY = Choice(Delay(), "letting the enemy move first")
MAKE_WAY = Choice(Delay(), "waiting for a friend to make room")


@frozen(eq=False)
class TeamPlayer:
    weights: Weights

    def decide(self, view: View) -> Choice:
        return next(self.choices(view))

    def choices(self, view: View) -> Iterator[Choice]:
        """The choices worth a thought, the best first."""
        choices = self._choices(view)
        if view.turn.budget.has_minor_actions:
            choices = incidentals.with_spare_time_used(view, choices)
        return grip.with_best_grip(view, choices) if view.actor.weapon.other_grip else choices

    def _choices(self, view: View) -> Iterator[Choice]:
        if choice := _forced(view):
            yield choice
            return
        if view.rules.switches.free_order and (choice := ordering.choice(view)):
            yield choice
        actor, weights, plan = view.actor, self.weights, view.side_state.plan
        temperament = view.setup.temperament(actor.id)
        if temperament is not Temperament.SOLDIER:
            weights = view.rules.cached(tempered)(weights, temperament)
        if plan and view.turn.steps and (choice := _after_moving(view, plan, weights)):
            yield choice
            return
        enemies = known_enemies(view, actor.cell, self.weights)
        if not (plan and planner.is_current(plan, view, enemies)):
            plan = planner.make_plan(view, enemies, self.weights)
        for choice in _turn_choices(view, enemies, plan, weights):
            yield choice if plan is view.side_state.plan else choice._replace(plan=plan)


def _forced(view: View) -> Choice | None:
    """The choices that need no plan, such as the rest of a volley."""
    turn, actor = view.turn, view.actor
    if view.phase is Phase.DECLARE:
        return abilities.announce(view)
    if view.phase is Phase.DEPLOYMENT:
        return Choice(deployment.places(view), "taking cover that faces the likely approaches")
    if turn.carried:
        use = abilities.best_use(view)
        return Choice(use.command, "being carried off") if use else END_TURN
    if actor.carrying is not None:
        return _carry_home(view)
    if turn.volley and (turn.burst or turn.may_fire_on) and (choice := attacks.fire_on(view)):
        return choice
    if (turn.acted or turn.hindrance) and (turn.steps or turn.halted):
        return END_TURN
    return fleeing.at_bay(view, actor) if view.side_state.broken else None


def _carry_home(view: View) -> Choice:
    """It has no action, so nothing is worth a detour."""
    setup, turn, goal = view.setup, view.turn, view.setup.sides[view.side].goal
    if goal is None or turn.steps or turn.halted:
        return END_TURN
    move = recruit.toward(view, setup.areas[goal])
    return Choice(move, f"carrying its catch to {setup.zones[goal].name}") if move else END_TURN


def _after_moving(view: View, plan: Plan, weights: Weights) -> Choice | None:
    """The attack that it moved to make. None if it may have come to do something else."""
    actor, turn, state = view.actor, view.turn, view.side_state
    errand = view.setup.has_objectives or state.broken
    if turn.may_act and (
        errand or bursts.has_any(view) or abilities.has_any(view) or chores.may_have_any(view)
    ):
        return None
    seen = seen_enemies(view, actor.cell)
    order = planner.order_for(view, plan, seen, weights)
    if turn.may_act and order.role is Role.WITHDRAW:
        return None
    able = view.round > actor.winded_until and not state.broken
    able = able and (turn.may_act or (turn.may_hurry and kit_of(view.setup, actor).hurries))
    if able and seen:
        outlook = Outlook(view, seen, order.target, weights)
        if attack := attacks.best_from_here(outlook, hasty=not turn.may_act):
            why = attack.why if turn.may_act else "a hasty attack is better than none"
            return Choice(attack.command, why)
    if view.setup.has_hiding and (hide := ambush.hide(view)):
        return hide
    return (view.rules.switches.overwatch and overwatch.choice(view)) or END_TURN


def _turn_choices(
    view: View, enemies: list[Enemy], plan: Plan, weights: Weights
) -> Iterator[Choice]:
    actor, turn = view.actor, view.turn
    may_delay = view.phase is Phase.TURNS and not Delay().refusal(view)
    may_delay = may_delay and not (actor.work or turn.engaged or view.side_state.broken)
    if view.rules.turn_order.is_individual:
        # It loses its place for good, which is worth it only to let a charge come in.
        may_delay = may_delay and bool(enemies) and not kit_of(view.setup, enemies[0].unit).shoots
    if not enemies and may_delay and view.setup.fog and weights.delay_attack:
        yield DELAY
        return
    order = planner.order_for(view, plan, enemies, weights)
    outlook = Outlook(view, enemies, order.target, weights)
    delays = may_delay and _should_delay(outlook, order)
    if delays:
        yield DELAY
    watched = triggers.watched_cells(triggers.sprung_by_acting(view.triggers()), actor)
    pinned = bool(watched >> actor.cell & 1)
    reach = Reach(view, (0 if pinned else watched) | hazards.fire_to_avoid(view))
    if may_delay and not delays and _is_queuing(outlook, reach):
        yield MAKE_WAY
    threats = [Threat(outlook, opponent) for opponent in outlook.opponents]
    ranked = options.ranked(Positions(outlook, threats, _goal(outlook, plan, order), reach), pinned)
    yield next(ranked)
    if may_delay and not delays:
        yield DELAY
    yield from ranked


def _should_delay(outlook: Outlook, order: Order) -> bool:
    """Acting last lets the enemy walk into an attack, and often gives two turns running."""
    view, weights, cell = outlook.view, outlook.weights, outlook.actor.cell
    hidden = view.setup.fog and anyone_unseen_waiting(view, weights)
    if not (hidden or any(enemy.waiting for enemy in outlook.enemies)):
        return False
    if auras.catches_actor(outlook):
        return False
    board, attack = outlook.actor.passable_board(view.board), 0.0
    for opponent in outlook.opponents:
        if opponent.enemy.seen and outlook.may_attack:
            spot = board.cached(maps.approaches_to)(board, opponent.unit.cell, outlook.kit.reach)
            attack = max(attack, opponent.ours.after_move.item(spot.item(cell)))
    if attack >= weights.delay_attack * (weights.delay_shooting if order.role is Role.SHOOT else 1):
        return False
    if bursts.has_grenade_in_range(outlook):
        return False
    if (attack and attacks.announced_kit(outlook)) or abilities.has_announced(view):
        return False
    danger = 0.0
    for opponent in outlook.opponents:
        if opponent.enemy.waiting:
            danger += opponent.enemy.waiting * Threat(outlook, opponent).at(cell)
    return danger < weights.delay_danger


def _is_queuing(outlook: Outlook, reach: Reach) -> bool:
    """Whether it can only strike from where a friend stands who is still to act."""
    if outlook.kit.shoots or reach.stops & reach.strike:
        return False
    in_the_way = reach.stops & outlook.view.board.contact(outlook.actor.cell)
    return any(f.id in outlook.to_act and in_the_way >> f.cell & 1 for f in outlook.friends)


def _goal(outlook: Outlook, plan: Plan, order: Order) -> Goal:
    view, actor, weights = outlook.view, outlook.actor, outlook.weights
    goal = duties.duty(view, actor, [enemy.unit for enemy in outlook.enemies])
    if goal:
        goal.urge *= weights.duty
        goal.care *= weights.duty_danger
    else:
        goal = roles.goal_of(view, plan, order, outlook.enemies, weights)
        goal.urge *= 1 + weights.deadline * view.round / view.setup.round_limit
    return duties.past_locks(view, actor, goal)
