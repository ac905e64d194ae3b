"""The table of powers, and the Psi that pays for them."""

from enum import StrEnum

from attrs import frozen

from tactical.engine.model.rolls import Modifier
from tactical.engine.model.sheet import Stats
from tactical.rules.common.tables import builtin_rows, tables
from tactical.rules.traveller.sheet import PSI_SPENT, sheet_of
from tactical.util.dice import DicePool

FAILURE_COST = 1
THROW = 12  # metres, that a hurled object flies
REST_BEFORE = 3  # hours, after which a point returns each hour


class PowerKind(StrEnum):
    READ_MIND = "read mind"
    SENSE = "sense"
    HURL = "hurl"
    TELEPORT = "teleport"
    REGENERATE = "regenerate"


@frozen(kw_only=True)
class Power:
    talent: str = ""
    effect: PowerKind = PowerKind.SENSE
    dm: int = 0
    cost: int = 0
    range: str = "personal"
    damage: DicePool | None = None
    armoured: bool | None = None  # if set, it is only for those who wear armour, or who do not

    @property
    def metres(self) -> int:
        return int(tables(__name__)["metres"][self.range])

    @property
    def full_cost(self) -> int:
        return self.cost + int(tables(__name__)["range_costs"][self.talent][self.range])

    @property
    def summary(self) -> str:
        within = f"within {self.metres} m"
        return {
            PowerKind.READ_MIND: f"Find one enemy {within}, through walls, and read its mind.",
            PowerKind.SENSE: f"Find every enemy {within}, through walls.",
            PowerKind.HURL: f"{self.damage} + Effect to an enemy within {THROW} m. Armour counts.",
            PowerKind.TELEPORT: f"Go to a free cell in sight, {within}.",
            PowerKind.REGENERATE: "Heal a point for each Psi spent, once in a battle.",
        }[self.effect]


def powers() -> list[tuple[str, Power]]:
    return builtin_rows(__name__, "powers", Power)


def psi_left(stats: Stats) -> int:
    return max(0, sheet_of(stats).psi - stats.condition(PSI_SPENT))


def psi_modifier(stats: Stats) -> Modifier:
    """It follows what is left of the score."""
    left = psi_left(stats)
    return Modifier(f"Psi {left}", left // 3 - 2 if sheet_of(stats).psi else 0)
