"""A Mesh combatant and its weapons, with every table entry that they use."""

from enum import StrEnum
from typing import ClassVar, NamedTuple, cast

from attrs import frozen

from tactical.engine.mechanics.ruleset import RUNNING
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier
from tactical.engine.model.sheet import RangeBand, Stats
from tactical.engine.model.switches import CommonSwitches
from tactical.rules.mesh import tasks
from tactical.rules.traveller.fittings import Fitting
from tactical.rules.traveller.sheet import TravellerSheet, TravellerWeapon
from tactical.rules.traveller.upp import NAMES
from tactical.util.reading import switch

BANDS = (
    RangeBand("close", 0),
    RangeBand("short", 5),
    RangeBand("medium", 50),
    RangeBand("long", 250),
    RangeBand("very long", 500),
    RangeBand("distant", 5000),
)
CLOSE, SHORT, MEDIUM, LONG = range(4)

ENCOUNTER_MOVE = 12
BACKPACK = 1.5  # off the move, for an energy weapon

BLOWS = "blows"  # the counter of blows struck, which weakens those past END
GRAVE = "grave"  # the counter of wounds that rest alone will not heal


@frozen(kw_only=True)
class Switches(CommonSwitches):
    rapid_fire_first_shot_free: bool = switch(False, "the first rapid pull has no penalty")
    laser_sight_blocks_rapid_fire: bool = switch(False, "rapid modes lose the laser sight too")
    fire_after_disengaging: bool = switch(False, "one may step out of contact and shoot")
    random_wounds: bool = switch(False, "each die of a later hit falls at random")
    death_saves: bool = switch(True, "nobody is dying: two zeros are stable")
    damage_kills_unconscious: bool = switch(False, "any damage kills the unconscious")


class Trait(StrEnum):
    RAPID = "rapid"
    AUTOMATIC = "automatic"
    RIFLE = "rifle"  # takes a telescopic sight, and is clumsy at Short
    SMALL_ARM = "small arm"  # takes a stock
    ENERGY = "energy"
    PIERCING = "piercing"
    INNATE = "innate"


class Threshold(NamedTuple):
    score: int
    modifier: int


class Protection(NamedTuple):
    ballistic: int = 0
    energy: int = 0
    melee: int = 0


@frozen(eq=False, kw_only=True)
class MeshWeapon(TravellerWeapon):
    dice: int
    base: int = CLOSE  # the band of its base range
    required: Threshold = Threshold(0, 0)
    advantage: Threshold = Threshold(0, 0)
    weakened: int = 0
    traits: tuple[Trait, ...] = ()
    fittings: tuple[Fitting, ...] = ()
    skills: tuple[str, ...] = ()  # its own, then the groups that hold it

    @property
    def is_gun(self) -> bool:
        return len(self.bands) > 1

    @property
    def skill_groups(self) -> tuple[str, ...]:
        """Its `skills` without its own, and without Gun Combat, which covers every gun."""
        return self.skills[2:] if self.is_gun else self.skills[1:]


@frozen(eq=False, kw_only=True)
class MeshSheet(TravellerSheet):
    forgotten: ClassVar[int] = -5  # untrained

    weapons: tuple[MeshWeapon, ...]
    cudgel: MeshWeapon  # what a gun becomes when it is swung
    protection: Protection = Protection()
    untrained: bool = False
    # For a beast, the hits left when it falls unconscious. Its one gauge then runs on to death.
    reserve: int | None = None
    pace: float | None = None  # its own encounter move, in metres

    @property
    def is_beast(self) -> bool:
        if self.reserve is None:
            return super().is_beast
        # A beast's claws may be written as a Blade, but a gun takes hands.
        return not any(weapon.is_gun and not weapon.innate for weapon in self.weapons)

    def unhurt(self, health: tuple[int, ...]) -> tuple[int, ...]:
        """Only this fight's wounds are ignored: older ones have lowered the characteristics."""
        if not self.wounds or self.reserve is not None:
            return health
        return tuple([max(1, n - lost) for n, lost in zip(health, self.wounds, strict=True)])


def sheet_of(stats: Stats) -> MeshSheet:
    return stats.sheet  # type: ignore[return-value]  # `cast` would cost a call on a hot path


def score(stats: Stats, characteristic: int) -> int:
    """A characteristic without this fight's wounds."""
    sheet = sheet_of(stats)
    if sheet.reserve is None and characteristic < len(stats.full):
        return stats.full[characteristic]
    return sheet.upp[characteristic]


def weapon_skill(stats: Stats, weapon: MeshWeapon) -> int | None:
    """The best level that applies, or None if none is listed."""
    skills = sheet_of(stats).skills
    return max([skills[name] for name in weapon.skills if name in skills], default=None)


def characteristic_dm(stats: Stats, characteristic: int) -> tuple[Modifier, ...]:
    return tasks.task_modifiers("", 0, NAMES[characteristic], score(stats, characteristic))


def skill_level(stats: Stats, skill: str) -> int | None:
    return sheet_of(stats).skills[skill] if knows(stats, skill) else None


def knows(stats: Stats, skill: str) -> bool:
    return sheet_of(stats).skills.get(skill, MeshSheet.forgotten) >= 0


def pace(unit: Combatant) -> tuple[float, float]:
    own = sheet_of(unit.stats).pace
    move = ENCOUNTER_MOVE if own is None else own
    weapons = [cast(MeshWeapon, carried.weapon) for carried in unit.weapons]
    backpack = any(Trait.ENERGY in weapon.traits and not weapon.innate for weapon in weapons)
    return max(0, move - BACKPACK if backpack else move), RUNNING * move
