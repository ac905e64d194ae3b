"""Making an attack on a cell, and all that goes off: wounds first, and then the terrain."""

from collections import defaultdict

from tactical.engine.events.bursts import (
    Caught,
    CellAttacked,
    CloudFormed,
    Exploded,
    TerrainChanged,
)
from tactical.engine.mechanics import (
    blasts,
    casualties,
    cell_attacks,
    condition_changes,
    fog,
    movement,
)
from tactical.engine.mechanics.blasts import Blast
from tactical.engine.mechanics.burst_rules import Exposure
from tactical.engine.mechanics.cell_attacks import CellShot
from tactical.engine.mechanics.effects import Inflict
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant, Status
from tactical.grid.cells import NOWHERE, Cell, Cells, each
from tactical.grid.terrain import Terrain

THINNING = 2  # the rounds for which smoke is thin before it clears


def attack(referee: Referee, actor: Combatant, slot: int, rounds: int, shot: CellShot) -> None:
    """Roll it, using so many rounds of the weapon in that slot."""
    board = referee.battle.board
    landed = _roll(referee, actor, slot, rounds, shot)
    condition_changes.end_by_attack(referee, actor)
    referee.rules.bursts.after_attack(referee, actor)
    if landed == NOWHERE:
        return
    if chain := cell_attacks.set_off(board, shot.weapon, landed):
        _explode(referee, actor, chain)
    else:
        referee.emit(TerrainChanged(Terrain.RUBBLE, (landed,)))
    movement.after_move(referee, actor, (actor.cell,))  # a wrecked door can put two in contact


def _roll(referee: Referee, actor: Combatant, slot: int, rounds: int, shot: CellShot) -> Cell:
    """Return where it lands."""
    number, sides, applied, needs, under = shot.check
    purpose = f"to place the {shot.weapon.name}: {actor.name}"
    roll = referee.check(actor.side, number, sides, purpose, applied, needs, under)
    hit = roll.passes
    landed = shot.cell if hit else NOWHERE
    if shot.weapon.burst and not hit:
        purpose = "for the way that it scatters: 1 is north, 3 is east"
        (face,) = referee.roll(actor.side, 1, len(blasts.DIRECTIONS), purpose)
        metres = referee.rules.bursts.scatter(roll.needs - roll.total, shot.metres)
        landed = blasts.scattered(referee.battle.board, shot.cell, face, metres)
    left, chance = actor.weapons[slot].rounds - rounds, float(shot.check.chance)
    referee.emit(CellAttacked(actor.id, slot, left, shot.cell, roll, hit, chance, landed))
    return landed


def _explode(referee: Referee, actor: Combatant, chain: tuple[Blast, ...]) -> None:
    battle, first = referee.battle, chain[0]
    for name, centre, burst, rings, _ in chain:
        referee.emit(Exploded(name, centre, tuple(each(rings[-1])), burst.is_harmful))
    # All are caught where they stood, though a carrier's fall moves whoever it carried.
    caught = [
        (unit, blasts.exposure(battle.board, chain, unit.cell), first.area >> unit.cell & 1)
        for unit in battle.units
    ]
    for unit, exposure, in_first in caught:
        harmed = exposure and cell_attacks.affects(unit, exposure)
        afflicted = in_first and first.burst.inflicts and unit.active
        if harmed or afflicted:
            referee.emit(Caught(unit.id, exposure.cause if exposure else first.name, actor.id))
            if exposure and harmed:
                _harm(referee, actor.side, unit, exposure)
            if afflicted and unit.active:
                _afflict(referee, actor, unit, first)
            fog.reveal(referee, actor, unit.side)
    _change_terrain(referee, chain)


def _harm(referee: Referee, side: int, unit: Combatant, exposure: Exposure) -> None:
    if not exposure.stuns:
        referee.rules.bursts.damage(referee, side, unit, exposure)
    elif referee.rules.bursts.stun(referee, side, unit, exposure) and not referee.harmless:
        casualties.set_status(referee, unit, Status.UNCONSCIOUS, "stunned")


def _afflict(referee: Referee, actor: Combatant, unit: Combatant, blast: Blast) -> None:
    assert blast.burst.lasts
    check = referee.rules.bursts.resistance(unit.stats)
    if not referee.make_check(unit, f"to resist the {blast.name}", check).passes:
        Inflict(blast.burst.inflicts, blast.burst.lasts).apply(referee, blast.name, actor, unit)


def _change_terrain(referee: Referee, chain: tuple[Blast, ...]) -> None:
    battle, wrecked = referee.battle, 0
    for blast in chain:
        wrecked |= blast.wrecks
    if wrecked:
        referee.emit(TerrainChanged(Terrain.RUBBLE, tuple(each(wrecked))))

    # Bursts that go off together leave one cloud of each kind and duration.
    clouds: defaultdict[tuple[Terrain, int], Cells] = defaultdict(int)
    for _, _, burst, rings, _ in chain:
        if burst.fire:
            clouds[Terrain.FIRE, burst.fire] |= rings[0] & battle.board.walkable
        if burst.smoke:
            clouds[Terrain.SMOKE, burst.smoke] |= rings[-1]
            clouds[Terrain.THIN_SMOKE, burst.smoke + THINNING] |= rings[-1]
    for (terrain, rounds), cells in clouds.items():
        if cells:
            referee.emit(CloudFormed(terrain, tuple(each(cells)), battle.round + rounds))
