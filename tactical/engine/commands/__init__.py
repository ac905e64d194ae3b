"""Everything that a combatant can be told to do."""

from collections.abc import Iterator

from tactical.engine.commands.abilities import Announce, UseAbility
from tactical.engine.commands.actions import (
    AidTask,
    AttemptTask,
    ChangeGrip,
    PickUp,
    Reload,
    Stabilise,
    Wield,
)
from tactical.engine.commands.attacks import Attack, CoveringFire, Spray, has_hasty_attack
from tactical.engine.commands.base import Command
from tactical.engine.commands.cell_attacks import AttackCell, likely_cell_attacks
from tactical.engine.commands.deployment import Deploy, open_cells
from tactical.engine.commands.movement import Drag, Move, Run, UseDoor
from tactical.engine.commands.optional import Hide, Overwatch, PassTurn, optional_actions
from tactical.engine.commands.turn import Delay, EndTurn, Leave, Surrender, TakeCover
from tactical.engine.mechanics import ability_use, aiming, displacement, movement
from tactical.engine.mechanics.abilities import Targeting
from tactical.engine.mechanics.reach import Reach
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Phase
from tactical.engine.model.combatant import FALLEN, Status
from tactical.grid.cells import each

__all__ = [
    "AidTask",
    "Announce",
    "Attack",
    "AttackCell",
    "AttemptTask",
    "ChangeGrip",
    "Command",
    "CoveringFire",
    "Delay",
    "Deploy",
    "Drag",
    "EndTurn",
    "Hide",
    "Leave",
    "Move",
    "Overwatch",
    "PassTurn",
    "PickUp",
    "Reload",
    "Run",
    "Spray",
    "Stabilise",
    "Surrender",
    "TakeCover",
    "UseAbility",
    "UseDoor",
    "Wield",
    "attacks_on",
    "candidates",
    "has_hasty_attack",
    "legal_commands",
    "other_actions",
    "uses",
]


def attacks_on(view: View, target: int) -> Iterator[Attack]:
    """An attack on one enemy for each of the actor's weapons and modes, legal or not."""
    actor = view.actor
    for weapon in range(len(actor.weapons)):
        for mode in aiming.modes_of(view.rules, actor, weapon).values():
            if not mode.covering:
                yield Attack(target, weapon, mode.name)


def uses(view: View) -> Iterator[UseAbility]:
    """Each of the actor's abilities on each target in sight, legal or not."""
    actor = view.actor
    for ability in ability_use.usable(view.rules, actor.stats).values():
        if ability.targeting is Targeting.CELL and not ability.closed:
            cells = displacement.likely_cells(view, ability.metres)
            yield from (UseAbility(ability.name, cell=cell) for cell in cells)
        elif not ability.needs_target:
            yield UseAbility(ability.name)
        else:
            others = view.enemies() if ability.targeting is Targeting.ENEMY else view.friends
            yield from (
                UseAbility(ability.name, u.id) for u in others if u.active and u is not actor
            )


def other_actions(view: View) -> Iterator[Command]:
    """The commands besides moves, attacks and abilities, legal or not."""
    actor, board = view.actor, view.board
    for index, carried in enumerate(actor.weapons):
        if carried.weapon.is_grenade:
            continue
        yield Wield(index)
        if carried.weapon.clip:
            yield Reload(index)
    if actor.weapon.other_grip:
        yield ChangeGrip()
    yield from map(UseDoor, each(view.grid.around(1 << actor.cell) & board.doors))
    for unit in view.in_sight():
        if unit.status is Status.DYING and movement.within_reach(board, actor, unit.cell):
            yield Stabilise(unit.id)
    for loose in view.loose():
        if movement.within_reach(board, actor, loose.cell):
            yield PickUp(loose.owner, loose.weapon)
    for index, feature in enumerate(view.setup.features):
        if movement.within_reach(board, actor, feature.cell):
            for task in view.rules.tasks.paces(actor.stats, feature):
                yield AttemptTask(index, task.pace)
    if view.rules.tasks.has_aid:
        yield from (AidTask(u.id) for u in view.friends if u.work and u is not actor)
    yield from optional_actions(view)
    yield from (TakeCover(), Delay(), Leave(), Surrender(), EndTurn())


def legal_commands(view: View) -> Iterator[Command]:
    """Every legal command, but areas only on known enemies, and deployment only of the actor."""
    for command in candidates(view):
        if isinstance(command, Announce | Move | Run) or not command.refusal(view):
            yield command


def candidates(view: View) -> Iterator[Command]:
    """The commands worth asking about. Only the announcements and moves are sure to be legal."""
    if view.phase is Phase.DEPLOYMENT:
        yield Deploy()
        yield from (Deploy((view.actor.id,), (cell,)) for cell in each(open_cells(view)))
        return
    if view.phase is Phase.DECLARE:
        names = [
            ability.name
            for ability in ability_use.announceable(view.rules, view.actor.stats).values()
            if not ability.closed
        ]
        yield from (Announce(), *[Announce((name,)) for name in names])
        if len(names) > 1:
            yield Announce(tuple(names))
        return
    actor, reach = view.actor, Reach(view)
    yield from (Move(reach.path(cell)) for cell in each(reach.walk))
    yield from map(Run, each(reach.run()))

    yield from (*other_actions(view), *uses(view), *likely_cell_attacks(view))
    for unit in view.in_sight():
        if unit.side != view.side:
            yield from (*attacks_on(view, unit.id), Spray(unit.id))
        elif unit.status in FALLEN and movement.within_reach(view.board, actor, unit.cell):
            yield from (Drag(unit.id, reach.path(cell)) for cell in each(reach.strike))
    for enemy in view.enemies() + view.ghosts():
        yield from (CoveringFire(enemy.cell, weapon) for weapon in range(len(actor.weapons)))
