"""A copy of a battle for showing to one side's players, with its secrets taken out.

Every index keeps its meaning. What is secret has no name and no place: a side, a combatant, a
zone or a feature. A secret door, and what lies only behind it, is wall. The copy cannot be
played on.
"""

from attrs import evolve

from tactical.engine.mechanics import vision
from tactical.engine.model.battle import Battle, Knowledge, SideState
from tactical.engine.model.combatant import Combatant, Status, stand_in
from tactical.engine.model.setup import MOST_ROUNDS, Feature, Setup, Side, Unit, Zone
from tactical.grid.board import Board
from tactical.grid.cells import NOWHERE, Cells, cells_of, each
from tactical.grid.terrain import CLOUDS, Terrain


def before_battle(setup: Setup, side: int) -> Battle:
    """What a side knows from its briefing. It has seen nothing yet, even if there is no fog."""
    battle = Battle.begin(evolve(setup, fog=True), 0)
    battle.sides[side].knowledge.lookouts.clear()
    return redacted(battle, side)


def redacted(real: Battle, side: int) -> Battle:
    """Whoever is yet to arrive is secret even from its own side."""
    battle, own = real.copy(), real.sides[side].knowledge
    present = _present(real, side)
    met = present | own.ghosts.keys() | own.trails.keys()
    seen = _seen(real, side)
    hidden = _behind_secret_doors(real, side, present, seen)
    seen &= ~hidden
    setup = _setup(real.setup, side, met, seen, hidden)
    sides = [
        state if index == side else _other_side(state, bool(setup.sides[index].name))
        for index, state in enumerate(battle.sides)
    ]
    sides[side].knowledge.seen &= present
    blank = stand_in(real.friends[side][0].stats, ())
    blank.side, blank.status, blank.active = (side + 1) % len(sides), Status.FLED, False
    locks = cells_of(cell for feature in setup.features for cell in feature.locks)
    changes = tuple(
        (kind, cells & ~hidden) for kind, cells in real.board.changes if cells & ~hidden
    )
    board = Board.of(setup.rows, setup.cell_metres).with_changes(changes)
    return evolve(
        battle,
        setup=setup,
        seed=0,
        rolled=0,
        board=board.with_locks(real.board.locked & (seen | locks) & ~hidden),
        units=[unit if unit.id in present else _blank(blank, unit) for unit in battle.units],
        sides=sides,
        outcome=None,
        see_all=False,
    )


def _present(battle: Battle, side: int) -> set[int]:
    seen = battle.sides[side].knowledge.seen
    return {u.id for u in battle.units if (u.side == side or u.id in seen) and not u.awaited}


def _seen(battle: Battle, side: int) -> Cells:
    """What it has had in sight, with the doors and walls around that."""
    grid = battle.board.grid
    if not battle.setup.fog:
        return grid.everywhere
    cells = vision.explored(battle, side)
    return cells | grid.around(cells) & battle.board.opaque


def behind_secret_doors(battle: Battle, side: int) -> Cells:
    """The secret doors that a side has not found open, and whatever only they lead to."""
    return _behind_secret_doors(battle, side, _present(battle, side), _seen(battle, side))


def _behind_secret_doors(battle: Battle, side: int, present: set[int], seen: Cells) -> Cells:
    if not (secret := cells_of(battle.setup.secret_doors)):
        return 0
    board, own = battle.board, battle.sides[side].knowledge
    for changes in {board.changes, *(changes for _, changes in own.lookouts)}:
        for kind, changed in changes:
            if kind not in CLOUDS:
                secret &= ~(changed & seen)
    ground = board.grid.everywhere & ~(board.terrain[Terrain.WALL] | board.terrain[Terrain.OUTSIDE])
    known = cells_of(unit.cell for unit in battle.setup.units if unit.side == side)
    known |= cells_of(battle.units[unit].cell for unit in present)
    known |= cells_of(cell for cell, _ in own.lookouts)
    known |= cells_of(ghost.cell for ghost in own.ghosts.values())
    reached = _joined(known, ground & ~secret, board.grid.stride)
    return _joined(secret, ground & ~reached, board.grid.stride)


def _joined(origins: Cells, ground: Cells, stride: int) -> Cells:
    """The ground that straight steps lead to."""
    region = edge = origins & ground
    while edge:
        edge = (edge << 1 | edge >> 1 | edge << stride | edge >> stride) & ground & ~region
        region |= edge
    return region


def _is_hidden(setup: Setup, zone: int, hidden: Cells) -> bool:
    return bool(hidden) and not setup.areas[zone] & setup.board.grid.walkable & ~hidden


def walled(setup: Setup, cells: Cells) -> tuple[str, ...]:
    if not cells:
        return setup.rows
    rows = [list(row.ljust(setup.board.grid.width)) for row in setup.rows]
    for column, row in map(setup.board.grid.place, each(cells)):
        rows[row][column] = Terrain.WALL
    return tuple(map("".join, rows))


def _blank(blank: Combatant, unit: Combatant) -> Combatant:
    """A weapon that it has thrown can still be seen where it lies."""
    return evolve(blank, id=unit.id, weapons=tuple(w for w in unit.weapons if w.lies))


def _other_side(state: SideState, is_met: bool) -> SideState:
    return SideState(
        state.control, state.level, Knowledge(set()), (), broken=state.broken and is_met
    )


def _setup(setup: Setup, side: int, met: set[int], seen: Cells, hidden: Cells) -> Setup:
    own = setup.sides[side]
    named = met.union(*(objective.units for objective in own.objectives))
    sides_met = {setup.units[unit].side for unit in met}
    own_zones = {own.goal, own.deploy, *(objective.zone for objective in own.objectives)}
    own_features = {objective.feature for objective in own.objectives}
    any_sheet = next(unit.sheet for unit in setup.units if unit.side == side)
    return Setup(
        title=setup.title,
        rules=setup.rules,
        rows=walled(setup, hidden),
        briefing=setup.briefing,
        cell_metres=setup.cell_metres,
        light=setup.light,
        palette=setup.palette,
        fog=setup.fog,
        round_limit=MOST_ROUNDS,
        sides=tuple(
            evolve(own, temperament=None)
            if index == side
            else Side(name=other.name if index in sides_met else "")
            for index, other in enumerate(setup.sides)
        ),
        units=tuple(
            evolve(unit, notes="", temperament=None)
            if unit.side == side and index in met
            else Unit(
                name=unit.name if index in named else "",
                side=(side + 1) % len(setup.sides),
                cell=NOWHERE,
                sheet=any_sheet,
            )
            for index, unit in enumerate(setup.units)
        ),
        zones=tuple(
            zone
            if index in own_zones
            or (zone.exit and not _is_hidden(setup, index, hidden))
            or (zone.summary and setup.areas[index] & seen)
            else Zone(name="", corner=NOWHERE, width=0, height=0)
            for index, zone in enumerate(setup.zones)
        ),
        features=tuple(
            Feature(name=feature.name, cell=feature.cell, difficulty="", locks=feature.locks)
            if index in own_features or seen >> feature.cell & 1
            else Feature(name="", cell=NOWHERE, difficulty="")
            for index, feature in enumerate(setup.features)
        ),
    )
