"""One combatant's state in a battle."""

from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from attrs import define, evolve, fields_dict

from tactical.engine.model.sheet import CarriedWeapon, Sheet, Stats, Weapon
from tactical.grid.board import Board
from tactical.grid.cells import NOWHERE, Cell


class Status(StrEnum):
    ACTIVE = "active"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DEAD = "dead"
    FLED = "fled"
    CAPTURED = "captured"

    def word_for(self, sheet: Sheet) -> str:
        """The word to display, which differs for a machine. Saves and JSON use the value."""
        return _MACHINE_WORDS.get(self, self.value) if sheet.is_machine else self.value


# For `map` and `filter`, which go through a side faster than a loop does.
status_of = attrgetter("status")
is_active, at_work = attrgetter("active"), attrgetter("work")

FALLEN = (Status.UNCONSCIOUS, Status.DYING, Status.DEAD)
_MACHINE_WORDS = {Status.UNCONSCIOUS: "disabled", Status.DYING: "failing", Status.DEAD: "destroyed"}


class ActionKind(StrEnum):
    STABILISE = "stabilise"
    TASK = "task"


class ExtendedAction(NamedTuple):
    """An action that takes several unbroken rounds."""

    job: ActionKind
    subject: int  # the patient or the map feature
    rounds: int  # still to go
    pace: str = ""


class Initiative(NamedTuple):
    """A combatant's own place in the order, under rules that give it one."""

    score: int
    now: int = 0  # added for this round
    later: int = 0  # added for the next

    @property
    def total(self) -> int:
        return self.score + self.now


@define
class Combatant:
    id: int
    name: str
    side: int
    cell: Cell  # NOWHERE before it arrives and after it leaves
    stats: Stats
    weapons: tuple[CarriedWeapon, ...]
    status: Status
    active: bool  # on the map and able to act
    held: int = 0
    taking_cover: bool = False
    winded_until: int = 0  # the last round in which a run forbids attacking
    work: ExtendedAction | None = None
    stabilised: bool = False
    captive: bool = False  # captured, until a friend comes into contact
    left_from: Cell = 0
    carrier: int | None = None  # the enemy who is carrying it off
    carrying: int | None = None
    initiative: Initiative | None = None

    @property
    def weapon(self) -> Weapon:
        return self.stats.held

    @property
    def state(self) -> str:
        return self.status.word_for(self.stats.sheet)

    @property
    def awaited(self) -> bool:
        """A reinforcement that has yet to arrive."""
        return not self.active and self.status is Status.ACTIVE

    @property
    def has_hands(self) -> bool:
        return self.stats.sheet.has_hands

    def passable_board(self, board: Board) -> Board:
        """The map for finding its way: without hands, every closed door is as good as locked."""
        sheet = self.stats.sheet
        if not sheet.has_hands:
            board = board.with_locks(board.closed)
        return board.for_gait(sheet.gait) if sheet.gait else board

    def hold(self, index: int) -> None:
        self.held = index
        self.stats = self.stats._replace(held=self.weapons[index].weapon)

    def let_go(self) -> None:
        self.hold([carried.weapon.innate for carried in self.weapons].index(True))

    def lose_weapon(self, index: int) -> CarriedWeapon:
        carried, held = self.weapons[index], self.held
        self.weapons = self.weapons[:index] + self.weapons[index + 1 :]
        if held == index:
            self.let_go()
        else:
            self.hold(held - 1 if held > index else held)
        return carried

    def replace_weapon(self, index: int, carried: CarriedWeapon) -> None:
        self.weapons = (*self.weapons[:index], carried, *self.weapons[index + 1 :])

    def at(self, cell: Cell) -> "Combatant":
        """A copy that stands in this cell."""
        copy = Combatant(*_every_field(self))
        copy.cell = cell
        return copy

    def with_condition(self, name: str, value: int) -> "Combatant":
        """A copy, for asking what a condition would change."""
        return evolve(self, stats=self.stats.with_condition(name, value))


# Several times quicker than `evolve`, and a simulation copies a great many.
_every_field = attrgetter(*fields_dict(Combatant))


def stand_in(stats: Stats, weapons: tuple[CarriedWeapon, ...]) -> Combatant:
    """A placeholder combatant, for rules that depend only on stats and weapons."""
    return Combatant(0, "", 0, NOWHERE, stats, weapons, Status.ACTIVE, active=True)
