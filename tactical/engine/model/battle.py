"""A battle's whole state. It changes only by having events applied to it."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from attrs import Factory, define, evolve, field

from tactical.engine.model.bursts import Cloud
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.plan import Plan
from tactical.engine.model.setup import Control, Level, Setup, Unit
from tactical.engine.model.sheet import CarriedWeapon
from tactical.engine.model.turn import Turn
from tactical.grid.board import Board, Changes
from tactical.grid.cells import NOWHERE, Cell, Cells, cells_of


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    DECLARE = "declare"
    INITIATIVE = "initiative"
    TURNS = "turns"
    DELAYED_TURNS = "delayed turns"
    END_OF_ROUND = "end of round"
    OVER = "over"


#: The phases in which a turn allows only the one command that the phase is for.
BEFORE_TURNS = (Phase.DEPLOYMENT, Phase.DECLARE)


class Reaction(StrEnum):
    COVERING_FIRE = "covering fire"  # at each enemy who moves or acts in an area
    OVERWATCH = "overwatch"  # once, at the first enemy who moves in sight


class Trigger(NamedTuple):
    """A reaction held ready until its owner's next turn, for enemies in `cells`."""

    reaction: Reaction
    owner: int
    side: int
    weapon: int
    cells: Cells
    sprung_by: tuple[int, ...] = ()  # each enemy springs it only once


class Trail(NamedTuple):
    """An enemy's last sighting. Unlike a ghost, it is kept after that place is found empty."""

    unit: Combatant
    round: int
    lookouts: int  # how many the side had by then


@define
class Knowledge:
    """What one side knows of its enemies."""

    seen: set[int]
    # Enemies out of sight, as and where they were last seen.
    ghosts: dict[int, Combatant] = Factory(dict)
    trails: dict[int, Trail] = Factory(dict)
    # Each cell that it has looked from, with the map's changes then. Searching uses it.
    lookouts: list[tuple[Cell, Changes]] = Factory(list)
    # A cache: how many lookouts have been counted, and the cells seen from them.
    searched: tuple[int, Cells] = field(default=(0, 0), eq=False, repr=False)
    # Another, that is not begun again once everything has been searched.
    explored: tuple[int, Cells] = field(default=(0, 0), eq=False, repr=False)

    def copy(self) -> Knowledge:
        ghosts, trails = dict(self.ghosts), dict(self.trails)
        caches = self.searched, self.explored
        return Knowledge(set(self.seen), ghosts, trails, list(self.lookouts), *caches)

    def remember(self, ghost: Combatant, round: int) -> None:
        self.ghosts[ghost.id] = ghost
        self.trails[ghost.id] = Trail(ghost, round, len(self.lookouts))


@define
class SideState:
    """One side's state."""

    control: Control
    level: Level
    knowledge: Knowledge
    held: tuple[int, ...]  # for each objective, the rounds for which its zone has been held
    die: int | None = None  # who holds the initiative die
    initiative: int = 0
    surprised: bool = False
    broken: bool = False
    last_blood: int = 0  # the last round in which it drew blood or lost some
    standoff: int = 0  # rounds since then that it has ended knowing of an enemy
    last_attacked: int = -1  # the last round in which one of it was attacked
    plan: Plan | None = None
    last_fought: int = 0  # once broken: the round in which it broke, or last attacked


class Outcome(NamedTuple):
    winner: int | None
    reason: str


@define
class Battle:
    setup: Setup = field(repr=False, eq=False)
    seed: int
    board: Board
    units: list[Combatant]
    sides: list[SideState]
    rolled: int = 0  # the position of the dice
    round: int = 0
    turns: int = 0
    phase: Phase = Phase.END_OF_ROUND
    queue: tuple[int, ...] = ()
    delayed: tuple[int, ...] = ()
    turn: Turn | None = None
    triggers: tuple[Trigger, ...] = ()
    done: tuple[tuple[int, int], ...] = ()  # each completed feature, with the side that did it
    outcome: Outcome | None = None
    typing: tuple[int, ...] = ()  # the sides whose dice are rolled at the table and typed in
    see_all: bool = False  # the GM has the screen show everything
    clouds: tuple[Cloud, ...] = ()  # the smoke and fire that will fade
    # For each side, its own combatants and everyone else's.
    friends: list[list[Combatant]] = field(init=False, repr=False, eq=False)
    foes: list[list[Combatant]] = field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        sides = range(len(self.sides))
        self.friends = [[unit for unit in self.units if unit.side == side] for side in sides]
        self.foes = [[unit for unit in self.units if unit.side != side] for side in sides]

    @classmethod
    def begin(cls, setup: Setup, seed: int) -> Battle:
        """Everyone in place, before any die is rolled. No rule is consulted."""
        units = [starting_state(index, unit) for index, unit in enumerate(setup.units)]
        sides = []
        for index, side in enumerate(setup.sides):
            knowledge = Knowledge(
                set() if setup.fog else {unit.id for unit in units if unit.side != index},
                lookouts=[(u.cell, ()) for u in units if u.side == index and u.active],
            )
            sides.append(
                SideState(side.control, side.level, knowledge, (0,) * len(side.objectives))
            )
        return cls(setup, seed, setup.board, units, sides)

    def copy(self) -> Battle:
        return evolve(
            self,
            units=[unit.at(unit.cell) for unit in self.units],
            sides=[evolve(state, knowledge=state.knowledge.copy()) for state in self.sides],
            turn=self.turn and evolve(self.turn),
        )

    @property
    def current(self) -> Turn:
        if self.turn is None:
            raise LookupError("it is nobody's turn")
        return self.turn

    @property
    def actor(self) -> Combatant:
        return self.units[self.current.unit]

    def touching(self, unit: Combatant) -> list[Combatant]:
        """The conscious enemies in base contact with a combatant."""
        contact, touching = self.board.neighbours(unit.cell), []
        for foe in self.foes[unit.side]:
            if foe.cell in contact and foe.active and foe.carrier is None:
                touching.append(foe)
        return touching

    def taken_by_others(self, unit: Combatant) -> Cells:
        """The cells of the active combatants, but for one."""
        return cells_of([other.cell for other in self.units if other.active and other is not unit])


def starting_state(index: int, unit: Unit) -> Combatant:
    """A combatant as it starts the battle."""
    sheet = unit.sheet
    present = unit.arrives <= 1
    return Combatant(
        index,
        unit.name,
        unit.side,
        unit.cell if present else NOWHERE,
        sheet.stats(),
        tuple([CarriedWeapon(w, w.clip - w.fired, w.spare_clips) for w in sheet.weapons]),
        Status.CAPTURED if unit.captive else Status.ACTIVE,
        active=present and not unit.captive,
        captive=unit.captive,
    )
