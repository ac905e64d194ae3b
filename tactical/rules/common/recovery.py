"""A ruleset's rules for the time between battles. Time is in minutes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from operator import sub
from typing import ClassVar, NamedTuple

from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier
from tactical.engine.model.sheet import CarriedWeapon, Sheet, Stats, Supply, Weapon
from tactical.rules.common.export import TableExporter, changes, non_empty
from tactical.rules.common.flowcharts import ChartAttempt, ChartMove
from tactical.rules.common.loader import RulesLoader
from tactical.util.dice import Dice, DicePool
from tactical.util.reading import Table
from tactical.util.text import plural

HOUR = 60
DAY = 24 * HOUR


class Injury(NamedTuple):
    """Someone's wounds, and their progress toward healing."""

    wounds: tuple[int, ...]  # off each gauge
    rested: int = 0  # minutes toward the next natural healing
    tended: int = 0  # minutes under treatment
    due: int = 0  # minutes of convalescence left


class CampMember(NamedTuple):
    name: str
    stats: Stats


class RestCase(NamedTuple):
    """A resting patient, and the care and comfort that they have."""

    patient: CampMember
    carer: CampMember | None = None
    caring: bool = False  # the patient is treating someone too
    comfort: bool = False
    company: tuple[CampMember, ...] = ()  # all who are up and not busy, the patient too if so


class RecoveryCheck(NamedTuple):
    what: str
    pool: DicePool
    modifiers: tuple[Modifier, ...]
    needs: int
    under: bool = False  # at or under `needs`, instead of at or over


class RecoveryDice(ABC):
    """Either rolls, or enumerates every result for exact odds. The rules cannot tell which."""

    @abstractmethod
    def throw(self, who: str, what: str, pool: DicePool, applied: tuple[Modifier, ...] = ()) -> int:
        """The total, with its modifiers."""

    @abstractmethod
    def passes(self, who: str, check: RecoveryCheck) -> bool: ...

    def note(self, text: str) -> None:  # noqa: B027
        """Add a line to the account of the rest."""


class Study(NamedTuple):
    """An attempt to work out a weapon or a medicine."""

    item: Weapon | Supply
    worker: CampMember
    helpers: int
    hours: int
    reached: str = ""  # how far earlier attempts got


class StudyOdds(NamedTuple):
    """The exact chances of a study, within its hours."""

    success: float
    mishap: float  # of at least one
    harm: float  # of the weapon going off
    terms: tuple[str, ...]  # the chart, the modifier and the number of rolls


class StudyResult(NamedTuple):
    understood: bool
    minutes: int
    damage: int  # to the worker
    reached: str
    lines: tuple[str, ...]  # one for each roll
    attempt: ChartAttempt
    moves: tuple[ChartMove, ...]


class Recovery(ABC):
    period: ClassVar[int]  # `rest` is never asked about longer at once
    spans: ClassVar[tuple[int, ...]]  # the lengths of time worth offering, the usual one first
    comforts: ClassVar[bool] = False  # whether comfort makes a difference

    def __init__(self, loader: RulesLoader) -> None:
        self.loader = loader

    # Leaving the field

    def house_rules(self, rules: Ruleset) -> Table:
        """A battle's switches and the like, as a roster's keys."""
        return non_empty(house_rules=changes(rules.switches))

    @abstractmethod
    def unit(
        self, stats: Stats, weapons: tuple[CarriedWeapon, ...], exporter: TableExporter
    ) -> Table:
        """A combatant as a roster's unit, but for its name and wounds."""

    @abstractmethod
    def weapon(self, carried: CarriedWeapon, exporter: TableExporter) -> Table:
        """A weapon as one of a unit's `weapons`."""

    @abstractmethod
    def armour(self, stats: Stats, exporter: TableExporter) -> Table:
        """The unit keys for what a combatant wears."""

    def wounds(self, stats: Stats) -> tuple[int, ...]:
        """What it has lost of each gauge, in this battle and in earlier ones."""
        return tuple(map(sub, stats.full, stats.health))

    def export_referenced_rows(self, party: Sequence[Stats], exporter: TableExporter) -> None:  # noqa: B027
        """Add whatever else these combatants' tables refer to, once all gear is written."""

    def aftermath(self, stats: Stats) -> Stats:
        """A combatant's stats after any recovery that comes as soon as the fight ends."""
        return stats

    @abstractmethod
    def strippable(self, sheet: Sheet) -> bool:
        """Whether its armour is worn, rather than part of it."""

    def looted(self, weapon: Table, carried: CarriedWeapon, known: Sequence[Weapon]) -> Table:
        """An enemy's weapon as loot, for a party that already has the `known` weapons."""
        return weapon

    def medicines(self, stats: Stats, exporter: TableExporter) -> list[Table]:
        """What is left of a combatant's supplies, as a unit's `medicines`."""
        return []

    def looted_medicine(self, medicine: Table, known: Collection[str]) -> Table:
        """A medicine as loot, for a party that already understands the `known` kinds."""
        return medicine

    def scavenged(self, party: Sequence[Combatant], weapon: Weapon) -> int:
        """The further rounds that the party finds for an enemy's weapon."""
        return 0

    def reloadable(self, weapon: Weapon) -> bool:
        return bool(weapon.clip) and not weapon.is_grenade

    # Resting

    @abstractmethod
    def treatment_refusal(self, carer: CampMember, patient: CampMember) -> str:
        """Why one cannot treat the other, if so."""

    @abstractmethod
    def terms(self, case: RestCase, injury: Injury) -> list[str]:
        """What decides the healing, with every modifier by name."""

    @abstractmethod
    def rest(self, case: RestCase, injury: Injury, minutes: int, dice: RecoveryDice) -> Injury:
        """The injury after resting for up to one period."""

    def elapse(self, unit: Table, sheet: Sheet, clock: int, minutes: int) -> list[str]:
        """Apply the passage of time to a unit, resting or not, and describe each change."""
        return []

    # Artifacts

    def needs_study(self, weapon: Weapon) -> bool:
        """Whether it has to be worked out before it can be used."""
        return False

    def study_odds(self, study: Study) -> StudyOdds:
        raise LookupError(study.item.name)

    def study(self, study: Study, dice: Dice) -> StudyResult:
        raise LookupError(study.item.name)


def duration(minutes: int) -> str:
    """As in "2 days 8 hours"."""
    parts = (minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")
    return " ".join(plural(n, unit) for n, unit in parts if n) or "0 minutes"
