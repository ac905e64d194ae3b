"""The part of reading a scenario that the Traveller rulesets share."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from attrs import evolve, frozen

from tactical.rules.common.chargen import ChargenOptions, RolledCharacter
from tactical.rules.common.loader import RulesLoader
from tactical.rules.common.units import CarriedSpec
from tactical.rules.traveller import chargen, upp
from tactical.rules.traveller.fittings import FITTINGS, Fitting
from tactical.rules.traveller.regression.life import AgeZone
from tactical.rules.traveller.regression.loader import LifeReader
from tactical.rules.traveller.sheet import TravellerSheet, TravellerWeapon
from tactical.util.dice import Dice
from tactical.util.problems import add_key, with_fix
from tactical.util.reading import ErrorReport, Table

SPARE_CLIPS = 2
ANIMAL_INT = 2  # the most that an animal has

WeaponT = TypeVar("WeaponT", bound=TravellerWeapon)


@frozen(kw_only=True)
class TravellerCarried(CarriedSpec):
    fittings: tuple[str, ...] = ()

    def fitted(
        self, weapon: WeaponT, check: Callable[[WeaponT, Fitting], None], report: ErrorReport
    ) -> WeaponT:
        """The weapon with these fittings. `check` raises ValueError for one that does not fit."""
        fittings = []
        for typed in self.fittings:
            with report.checking("fittings"):
                check(weapon, FITTINGS[typed])
                fittings.append(FITTINGS[typed])
        # Each ruleset's weapon declares its own `fittings`, which keeps their place in a save.
        own: dict[str, Any] = {"fittings": tuple(dict.fromkeys(fittings))}
        return evolve(weapon, night_optics=Fitting.INFRA_RED_SIGHT in fittings, **own)


class AgeingLoader(RulesLoader):
    """For a ruleset that regression is laid over: Mesh and Lite."""

    zone = AgeZone
    catalogues = (*RulesLoader.catalogues, "youth")
    ordinary: ClassVar[Table] = {"upp": upp.write(upp.AVERAGE)}
    rolled_kinds = tuple(chargen.careers())
    training: ClassVar[chargen.Training]

    life_reader: LifeReader

    def roll_character(self, dice: Dice, options: ChargenOptions) -> RolledCharacter:
        return chargen.opponent(self, self.training, dice, options)


def read_upp(typed: object, report: ErrorReport, may_be_zero: bool = False) -> upp.Scores:
    """After an error it is the average, so that checking can go on."""
    with report.checking("upp"):
        if typed is None:
            raise ValueError(add_key("is missing", "upp", '"777777"'))
        return upp.parse(typed) if may_be_zero else upp.parse_standing(typed)
    return upp.AVERAGE


def warn_of_doubtful_beast(sheet: TravellerSheet, report: ErrorReport) -> None:
    """Warn of an intelligent unit with only natural weapons: it may be an alien with hands."""
    if sheet.hands is None and sheet.is_beast and sheet.upp[upp.NAMES.index("INT")] > ANIMAL_INT:
        report.warn(
            with_fix(
                "has only natural weapons, so it is taken for a beast without hands",
                "add hands = false, or hands = true if it has them",
                "set hands to no, or to yes if it has them",
            )
        )
