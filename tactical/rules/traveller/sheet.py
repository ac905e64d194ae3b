"""What the combatants and weapons of Mesh, Lite and Cepheus have in common."""

from functools import cached_property
from typing import ClassVar, cast

from attrs import Factory, frozen

from tactical.engine.model.sheet import Sheet, Stats, Weapon
from tactical.rules.traveller.regression.life import Life
from tactical.rules.traveller.upp import Scores
from tactical.util.dice import DicePool

FISTS = ("Hands", "Unarmed")  # what each ruleset gives to anyone without claws
PSI_SPENT = "psi spent"  # the counter of the Psi that is used up


@frozen(eq=False, kw_only=True)
class TravellerWeapon(Weapon):
    regress: DicePool | None = None  # the years that a hit takes off
    grab: bool = False  # a hit carries the target off

    @property
    def wounds(self) -> bool:
        return not (self.regress or self.grab)

    @property
    def carries_off(self) -> bool:
        return self.grab


@frozen(eq=False, kw_only=True)
class TravellerSheet(Sheet):
    """Its `upp` and `skills` are the adult's, and its `health` is after youth."""

    # A lost skill's level, in a ruleset where leaving it out would cost nothing.
    forgotten: ClassVar[int | None] = None

    upp: Scores
    skills: dict[str, int] = Factory(dict)
    life: Life | None = None
    robot: bool = False
    psi: int = 0

    @cached_property
    def versions_by_age(self) -> dict[int, tuple["TravellerSheet", "TravellerSheet"]]:
        """A cache: sheets compare by identity, so each version must be made only once."""
        return {}

    @property
    def is_machine(self) -> bool:
        return self.robot

    @property
    def is_beast(self) -> bool:
        natural = all(weapon.innate and weapon.name not in FISTS for weapon in self.weapons)
        return natural and not (self.robot or self.life)


def sheet_of(stats: Stats) -> TravellerSheet:
    return cast(TravellerSheet, stats.sheet)
