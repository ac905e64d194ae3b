"""The strongest opponent. It rehearses a few choices through the engine, and takes the best.

With no enemy in sight there is nothing to rehearse, so it probes for the first shot instead.
"""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from tactical.ai import pursuits, reflexes
from tactical.ai.choice import Choice
from tactical.ai.mission import route
from tactical.ai.openings import attack
from tactical.ai.rehearsal import Rehearsal, set_stage, stakes_of
from tactical.ai.veteran import Plan, Planner
from tactical.engine.commands import Attack, CoveringFire, EndTurn, Move
from tactical.engine.view import View
from tactical.grid.cells import Cells
from tactical.grid.paths import Flood

# How many choices it rehearses, and with how many of each side. A large map makes each dearer.
EFFORT = 7, 5
EFFORT_ON_A_LARGE_MAP = 3, 2
LARGE_MAP = 10_000  # cells
ATTACKS_TRIED = 4
MARGIN = 0.03  # by how much a choice must beat the veteran's
IMPATIENCE = 0.01  # a standoff widens the margin, so that it never waits for ever
RECKLESS = 5  # any bolder, and it stops looking ahead
# For so many quiet rounds it draws back after each probe, and for so many it probes at all.
LURKING = 8
PROBING = 16


def choose(view: View) -> Choice:
    turn, actor = view.turn, view.actor
    if choice := reflexes.follow_through(view, turn, actor):
        return choice
    planner = Planner(view, turn, actor, view.enemies())
    settled = planner.settled()
    if settled is reflexes.DELAY or settled is reflexes.END_TURN:
        return settled
    plans = sorted(planner.plans(), key=attrgetter("score"), reverse=True)
    usual = settled or planner.carry_out(plans[0])
    # A rehearsal counts only who falls, so it has no say over an errand, or over years.
    if planner.mission.then or view.setup.age_zones or pursuits.pursue(view, actor):
        return usual
    if planner.enemies:
        return _look_ahead(planner, usual, plans) if planner.boldness() <= RECKLESS else usual
    if isinstance(usual.command, Move | EndTurn):
        return _probe(planner) or usual
    return usual


def _look_ahead(planner: Planner, usual: Choice, plans: list[Plan]) -> Choice:
    view = planner.view
    large = view.grid.width * view.grid.height > LARGE_MAP
    most, cast = EFFORT_ON_A_LARGE_MAP if large else EFFORT
    choices = [usual]
    for choice in _alternatives(planner, plans):
        if all(choice.command != c.command for c in choices) and not choice.command.refusal(view):
            choices.append(choice)
            if len(choices) == most:
                break
    if len(choices) == 1:
        return usual
    stakes = stakes_of(view, planner.known, cast)
    stage = set_stage(view, stakes)
    imagined = View(stage, view.side)
    # A choice may depend on someone who is left out of the rehearsal.
    if usual.command.refusal(imagined):
        return usual
    choices = [choice for choice in choices if not choice.command.refusal(imagined)]
    worths = [Rehearsal(stage, view.side, stakes).worth(c.command) for c in choices]
    worths[0] += MARGIN + IMPATIENCE * planner.boldness() ** 2
    best = choices[worths.index(max(worths))]
    return best if best is usual else best._replace(why=f"{best.why}, looking a round ahead")


def _alternatives(planner: Planner, plans: list[Plan]) -> Iterator[Choice]:
    """Choices unlike each other, the likeliest to matter first."""
    turn, walk = planner.turn, planner.reach.walk
    yield reflexes.DELAY
    yield from islice(_attacks(planner), ATTACKS_TRIED)
    if turn.steps and turn.may_act:
        return
    if walk and not (turn.engaged and isinstance(plans[0].command, Attack)):
        safest = planner.danger.split(walk)[0][1]
        away = planner.view.ground.flood(1 << planner.enemies[0].cell)
        yield _move(planner, "pressing forward", walk)
        yield _move(planner, "falling back", _farthest(away, safest))
        yield _move(planner, "holding back", safest)
        yield Choice(EndTurn(), "standing its ground")
    yield from [planner.carry_out(p) for p in plans if isinstance(p.command, CoveringFire)][:1]


def _attacks(planner: Planner) -> Iterator[Choice]:
    """For each target, the best attack from here, and the best place to move to for one."""
    struck, closed_on = set(), set()
    for opening in planner.openings if planner.may_attack else ():
        _, cells, target, _ = opening
        if cells & planner.here and target.id not in struck:
            struck.add(target.id)
            yield attack(opening)
        spots = 0 if planner.turn.steps else cells & planner.reach.strike
        if spots and target.id not in closed_on:
            closed_on.add(target.id)
            safest = planner.danger.split(spots)[0][1]
            yield _move(planner, f"moving to attack {target.name}", safest)


def _probe(planner: Planner) -> Choice | None:
    """Look from a half move ahead, and then slip back: whoever comes is seen before it sees."""
    view, turn, mission, reach = planner.view, planner.turn, planner.mission, planner.reach
    if view.has_orders or view.quiet >= PROBING or not (mission.scouting and turn.may_act):
        return None
    if not turn.steps:
        if view.quiet < LURKING or not reach.strike or planner.here & mission.goal:
            return None
        return _move(planner, mission.why, reach.strike)
    back = reach.walk & ~reach.strike
    if view.quiet >= LURKING or not (back and mission.goal):
        return reflexes.END_TURN
    back = planner.danger.split(back)[0][1]
    back = back & ~view.ground.sight(view.actor.cell) or back
    return _move(planner, "drawing back to lie in wait", _farthest(route(view, mission.goal), back))


def _move(planner: Planner, why: str, cells: Cells) -> Choice:
    return planner.carry_out(Plan(0, why, None, cells))


def _farthest(flood: Flood, cells: Cells) -> Cells:
    while (nearest := flood.nearest(cells)[1]) and nearest != cells:
        cells ^= nearest
    return cells
