"""The part of reading a scenario that the Traveller rulesets share."""

from typing import Annotated, Any, ClassVar

from attrs import Factory, frozen

from tactical.rules.common.chargen import ChargenOptions, RolledCharacter
from tactical.rules.common.loader import RulesLoader
from tactical.rules.common.units import CarriedSpec
from tactical.rules.traveller import chargen, upp
from tactical.rules.traveller.regression.life import AgeZone
from tactical.rules.traveller.regression.loader import AgeingUnit, LifeReader
from tactical.rules.traveller.sheet import TravellerSheet
from tactical.util.dice import Dice
from tactical.util.problems import with_fix
from tactical.util.reading import Between, ErrorReport, Table

SPARE_CLIPS = 2
ANIMAL_INT = 2  # the most that an animal has


@frozen(kw_only=True)
class TravellerCarried(CarriedSpec):
    fittings: tuple[str, ...] = ()


@frozen(kw_only=True)
class TravellerUnit(AgeingUnit):
    upp: Any = None
    skills: dict[str, Annotated[int, Between(0, 15)]] = Factory(dict)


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
