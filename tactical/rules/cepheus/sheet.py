"""A Cepheus combatant and its weapons, with every table entry that they use."""

from enum import IntEnum, StrEnum
from typing import NamedTuple, cast

from attrs import frozen

from tactical.engine.model.sheet import RangeBand, Stats
from tactical.rules.cepheus import counters
from tactical.rules.traveller.fittings import Fitting
from tactical.rules.traveller.sheet import TravellerSheet, TravellerWeapon
from tactical.util.dice import DicePool

BANDS = (
    RangeBand("personal", 0),
    RangeBand("close", 3),
    RangeBand("short", 12),
    RangeBand("medium", 50),
    RangeBand("long", 250),
    RangeBand("very long", 500),
    RangeBand("distant", 5000),
)
PERSONAL, CLOSE, SHORT, MEDIUM = range(4)
MOVE = 6  # metres, in one minor action
#: Each range class's DM in each band from Personal outward. None is no attack.
CLASSES: dict[str, tuple[int | None, ...]] = {
    "close quarters": (0, -2),
    "extended reach": (-2, 0),
    "thrown": (None, 0, -2, -2),
    "pistol": (-2, 0, 0, -2, -4),
    "rifle": (-4, -2, 0, 0, 0, -2, -4),
    "shotgun": (-2, 0, -2, -2, -4),
    "assault": (-2, 0, 0, 0, -2, -4, -6),
    "rocket": (-4, -2, -2, 0, 0, -2, -4),
}
MELEE_CLASSES = ("close quarters", "extended reach")


class Stance(IntEnum):
    STANDING = 0
    CROUCHED = 1
    PRONE = 2


class Policy(StrEnum):
    """When a combatant dodges or parries."""

    SENSIBLE = "sensible"
    ALWAYS = "always"
    NEVER = "never"
    ASK = "ask"

    @property
    def counter(self) -> int:
        return _POLICIES.index(self)


_STANCES, _POLICIES = len(Stance), (None, *Policy)


class Trait(StrEnum):
    SLUG = "slug"  # a slug small arm, which can panic fire
    LASER = "laser"
    BURST_ONLY = "burst only"
    FLECHETTE = "flechette"
    THROWABLE = "throwable"
    INNATE = "innate"


class Protection(NamedTuple):
    rating: int = 0
    laser: int = 0
    ablates: bool = False
    skill: str = ""  # that its wearer needs
    boost: int = 0  # to STR and DEX, for all but damage


@frozen(eq=False, kw_only=True)
class CepheusWeapon(TravellerWeapon):
    damage: DicePool
    range: str  # its row's class
    skill: str
    bursts: tuple[int, ...] = ()  # the rounds of each that it can fire
    reload: int = 1  # minor actions
    strength: int = 0  # each point of STR below this is -1
    least_strength: int = 0
    traits: tuple[Trait, ...] = ()
    fittings: tuple[Fitting, ...] = ()

    @property
    def is_melee(self) -> bool:
        return self.range in MELEE_CLASSES

    @property
    def reload_actions(self) -> int:
        return self.reload


@frozen(eq=False, kw_only=True)
class CepheusSheet(TravellerSheet):
    weapons: tuple[CepheusWeapon, ...]
    protection: Protection = Protection()
    pace: float = MOVE
    age: int | None = None
    policy: Policy = Policy.SENSIBLE
    fearless: bool = False  # it cannot be suppressed
    behaviour: str = ""  # an animal's subtype


def sheet_of(stats: Stats) -> CepheusSheet:
    return cast(CepheusSheet, stats.sheet)


def stance_of(stats: Stats) -> int:
    return stats.condition(counters.STANCE) % _STANCES


def policy_of(stats: Stats) -> Policy | None:
    return _POLICIES[stats.condition(counters.POLICY) % len(_POLICIES)]
