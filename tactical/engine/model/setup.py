"""A scenario with every name resolved: all that a battle needs, and all that a save keeps."""

from __future__ import annotations

from bisect import bisect_left
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple, TypeAlias

from attrs import frozen

from tactical.engine.model.rules import Rules
from tactical.engine.model.sheet import Sheet
from tactical.grid.board import Board
from tactical.grid.cells import Cell, Cells, cells_of
from tactical.grid.terrain_colours import Palette
from tactical.util.dice import DicePool

MOST_SIDES = 8
MOST_COMBATANTS = 200
MOST_ROUNDS = 500
PLAYERS = 0  # the first side

# Indexes into a setup's lists. The annotations let a save check them as it is read.
UnitId: TypeAlias = Annotated[int, "unit"]
SideId: TypeAlias = Annotated[int, "side"]
ZoneId: TypeAlias = Annotated[int, "zone"]
FeatureId: TypeAlias = Annotated[int, "feature"]


class Light(StrEnum):
    DAY = "day"
    DIM = "dim"
    DARK = "dark"


class Control(StrEnum):
    HUMAN = "human"
    COMPUTER = "computer"


class Level(StrEnum):
    RECRUIT = "recruit"
    VETERAN = "veteran"
    ELITE = "elite"


class Temperament(StrEnum):
    """How the computer plays a combatant."""

    SOLDIER = "soldier"
    BEAST = "beast"
    SENTRY = "sentry"
    BERSERKER = "berserker"
    MARKSMAN = "marksman"
    COWARD = "coward"

    @property
    def summary(self) -> str:
        return _TEMPERAMENTS[self]


_TEMPERAMENTS = {
    Temperament.SOLDIER: "Fights as one of a team, and weighs each risk.",
    Temperament.BEAST: "Hunts as a pack, circles its prey and picks on the weak.",
    Temperament.SENTRY: "Keeps to its post.",
    Temperament.BERSERKER: "Charges whatever the danger.",
    Temperament.MARKSMAN: "Keeps its distance and picks the best shot.",
    Temperament.COWARD: "Hangs back, and runs when hurt.",
}


class ObjectiveKind(StrEnum):
    ELIMINATE = "eliminate"
    EXIT = "exit"
    HOLD = "hold"
    SURVIVE = "survive"
    PROTECT = "protect"
    RESCUE = "rescue"
    TASK = "task"


class TipMoment(StrEnum):
    """The moments in a person's turn at which a tip can show."""

    TURN = "turn"
    MOVING = "moving"
    ENEMY_SEEN = "enemy-seen"
    EXPOSED = "exposed"
    AIMING = "aiming"
    RAPID_FIRE = "rapid-fire"
    FIRING_ON = "firing-on"
    ACTED = "acted"
    MAY_REPEAT = "may-repeat"
    IN_CONTACT = "in-contact"
    MAY_DELAY = "may-delay"
    WOUNDED = "wounded"
    FRIEND_DYING = "friend-dying"


@frozen(kw_only=True)
class Tip:
    when: TipMoment
    text: str
    round: int = 1  # the earliest


@frozen(kw_only=True)
class Objective:
    kind: ObjectiveKind
    units: tuple[UnitId, ...] = ()
    zone: ZoneId | None = None
    feature: FeatureId | None = None
    count: int = 1
    rounds: int = 1


@frozen(kw_only=True)
class Side:
    name: str
    control: Control = Control.COMPUTER
    level: Level = Level.VETERAN
    temperament: Temperament | None = None  # of those who have none of their own
    ruthless: bool = False
    morale: int | None = None  # None never checks it, and 0 checks against the usual number
    objectives: tuple[Objective, ...] = ()
    goal: ZoneId | None = None  # where it takes those whom it carries off
    deploy: ZoneId | None = None  # where it may place its combatants before the first round


@frozen(kw_only=True)
class Unit:
    name: str
    side: SideId
    cell: Cell
    sheet: Sheet
    leader: bool = False
    temperament: Temperament | None = None  # its own, if any. Ask `Setup.temperament`.
    arrives: int = 1  # the round
    captive: bool = False
    notes: str = ""  # a save keeps only the players'


@frozen(kw_only=True)
class AbsentMember:
    """One of the players' party who sits this battle out, and is back for the camp after it."""

    name: str
    sheet: Sheet
    leader: bool = False
    temperament: Temperament | None = None
    progress: tuple[int, int, int] = (0, 0, 0)  # toward recovery, as the camp counts it
    notes: str = ""


@frozen(kw_only=True)
class ArtifactChart:
    """An artifact flowchart: a feature's, or one of the GM's own that the camp will need."""

    name: str
    nodes: tuple[tuple[str, str], ...]  # each with its exits, as a scenario writes them
    covers: str = ""
    aliases: tuple[str, ...] = ()


@frozen(kw_only=True)
class Feature:
    """Something on the map at which a task can be attempted: a lock, a console."""

    name: str
    cell: Cell
    difficulty: str
    skill: str = ""
    characteristic: str = ""
    rounds: int = 2
    locks: tuple[Cell, ...] = ()  # doors that stay shut until it is done
    chart: ArtifactChart | None = None  # it is worked out on this, and takes no other roll
    disables: tuple[str, ...] = ()  # the combatants, by name, whom it then puts out of the fight
    heals: DicePool | None = None  # whoever does it


class ZoneSummary(NamedTuple):
    """What a zone does to whoever ends a round in it."""

    harmful: bool
    text: str  # "takes 2d6 years"


@frozen(kw_only=True)
class Zone:
    """A named rectangle. A ruleset whose zones have effects extends it."""

    name: str
    corner: Cell
    width: int = 1
    height: int = 1
    exit: bool = False

    @property
    def summary(self) -> ZoneSummary | None:
        return None


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Setup:
    title: str
    rules: Rules
    rows: tuple[str, ...]
    sides: tuple[Side, ...]
    units: tuple[Unit, ...]
    briefing: str = ""
    victory: str = ""  # the epilogue if the first side wins
    defeat: str = ""  # the epilogue if another does
    cell_metres: float = 1.5
    light: Light = Light.DAY
    palette: Palette = Palette.TOWN
    fog: bool = True
    surprise: bool = False
    round_limit: int = 50
    zones: tuple[Zone, ...] = ()
    features: tuple[Feature, ...] = ()
    secret_doors: tuple[Cell, ...] = ()  # they change no rule, only what players are shown
    tips: tuple[Tip, ...] = ()
    behind: tuple[AbsentMember, ...] = ()
    lost: tuple[tuple[str, str], ...] = ()  # the party's earlier losses, each with its fate
    charts: tuple[ArtifactChart, ...] = ()

    def temperament(self, unit_id: UnitId) -> Temperament:
        """Its own, or its side's, or the usual one for its kind."""
        return self._temperaments[unit_id]

    @cached_property
    def _temperaments(self) -> list[Temperament]:
        return [
            unit.temperament
            or self.sides[unit.side].temperament
            or (Temperament.BEAST if unit.sheet.is_unarmed_creature else Temperament.SOLDIER)
            for unit in self.units
        ]

    @cached_property
    def board(self) -> Board:
        """The map as the battle begins. A feature on a closed door is its lock."""
        locks = cells_of(cell for feature in self.features for cell in feature.locks)
        return Board.of(self.rows, self.cell_metres, locks)

    @cached_property
    def ranges(self) -> tuple[float, ...]:
        """Each distance in metres at which some weapon changes band, as far as the map reaches."""
        grid = self.board.grid
        weapons = {weapon for unit in self.units for weapon in unit.sheet.weapons}
        limits = sorted({band.metres for weapon in weapons for band in weapon.bands[1:]})
        across = grid.metres(grid.cell(0, 0), grid.cell(grid.width - 1, grid.height - 1))
        return tuple(limits[: bisect_left(limits, across) + 1])

    @cached_property
    def has_bursts(self) -> bool:
        """Whether anything can burst or burn."""
        armed = any(weapon.burst for unit in self.units for weapon in unit.sheet.weapons)
        return armed or bool(self.board.barrels | self.board.fire)

    @cached_property
    def has_objectives(self) -> bool:
        return any(side.objectives for side in self.sides)

    @cached_property
    def has_hiding(self) -> bool:
        """Without the fog of war, nobody is ever unseen."""
        return self.fog and self.rules.switches.hiding

    @cached_property
    def areas(self) -> tuple[Cells, ...]:
        """The cells of each zone that can be stood on."""
        grid = self.board.grid
        return tuple(
            grid.box(zone.corner, zone.width, zone.height) & grid.walkable for zone in self.zones
        )

    @cached_property
    def zones_with_effects(self) -> tuple[ZoneId, ...]:
        return tuple(index for index, zone in enumerate(self.zones) if zone.summary)

    @cached_property
    def exits(self) -> Cells:
        """Where one can leave the battle: the map's open edge, and the exit zones."""
        exits = self.board.grid.edge
        for zone, area in zip(self.zones, self.areas, strict=True):
            if zone.exit:
                exits |= area
        return exits
