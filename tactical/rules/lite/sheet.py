"""A Lite combatant and its weapons, with every table entry that they use."""

from enum import StrEnum
from typing import NamedTuple, cast

from attrs import frozen

from tactical.engine.model.rolls import Modifier, modifiers
from tactical.engine.model.sheet import RangeBand, Stats
from tactical.engine.model.switches import CommonSwitches
from tactical.rules.lite import skills
from tactical.rules.traveller import checks
from tactical.rules.traveller.fittings import Fitting
from tactical.rules.traveller.sheet import TravellerSheet, TravellerWeapon
from tactical.rules.traveller.upp import NAMES
from tactical.util.dice import DicePool
from tactical.util.reading import switch

BANDS = (
    RangeBand("personal", 0),
    RangeBand("close", 3),
    RangeBand("short", 12),
    RangeBand("medium", 50),
    RangeBand("long", 250),
    RangeBand("very long", 500),
    RangeBand("distant", 5000),
)
PERSONAL, CLOSE, SHORT, MEDIUM, LONG = range(5)

TASK_AID = "task aid"  # the counter of a friend's DM on the next map task


@frozen(kw_only=True)
class Switches(CommonSwitches):
    fire_in_contact: bool = switch(True, "nobody shoots in base contact, or in a turn begun there")


class Trait(StrEnum):
    AUTOMATIC = "automatic"
    LASER = "laser"
    INNATE = "innate"


class Protection(NamedTuple):
    rating: int = 0
    laser: int = 0
    ablates: bool = False


class LiteItem(NamedTuple):
    """Equipment that helps or hinders."""

    name: str
    attack_dm: int = 0
    task_dm: int = 0
    skill: str = ""  # the only one whose tasks it affects, if so


@frozen(eq=False, kw_only=True)
class LiteWeapon(TravellerWeapon):
    damage: DicePool
    difficulties: tuple[str, ...]  # in each of its bands
    skill: str
    attack_dm: int = 0
    traits: tuple[Trait, ...] = ()
    fittings: tuple[Fitting, ...] = ()

    @property
    def is_gun(self) -> bool:
        return len(self.bands) > SHORT


@frozen(eq=False, kw_only=True)
class LiteSheet(TravellerSheet):
    weapons: tuple[LiteWeapon, ...]
    protection: Protection = Protection()
    items: tuple[LiteItem, ...] = ()
    pace: float | None = None  # its own encounter move, in metres


def sheet_of(stats: Stats) -> LiteSheet:
    return cast(LiteSheet, stats.sheet)


def score(stats: Stats, characteristic: int) -> int:
    """A characteristic as wounds have left it."""
    if characteristic < len(stats.health):
        return stats.health[characteristic]
    return sheet_of(stats).upp[characteristic]


def characteristic_modifier(stats: Stats, characteristic: int) -> Modifier:
    return checks.characteristic_modifier(NAMES[characteristic], score(stats, characteristic))


def characteristic_dm(stats: Stats, characteristic: int) -> tuple[Modifier, ...]:
    return modifiers(characteristic_modifier(stats, characteristic))


def skill_level(stats: Stats, skill: str) -> int | None:
    """The level that applies, or None for the unskilled. Every use of a skill asks here."""
    return skills.level(sheet_of(stats).skills, skill)


def knows(stats: Stats, skill: str) -> bool:
    return skill_level(stats, skill) is not None
