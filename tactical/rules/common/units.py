"""Reading the keys of a scenario's unit that every ruleset shares."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import attrs
from attrs import field, frozen

from tactical.engine.model.setup import MOST_ROUNDS, Temperament
from tactical.engine.model.sheet import Sheet, Weapon
from tactical.util.reading import Between, ErrorReport, label, read, required

MOST_WEAPONS = 20
MOST_GRENADES = 99  # of one kind

WeaponT = TypeVar("WeaponT", bound=Weapon)


@frozen(kw_only=True)
class UnitSpec:
    """The keys of a `[[sides.units]]` table that every ruleset has."""

    name: str = required("", '"Vega"')
    at: tuple[int, int] | None = required(None, "[column, row]")
    count: int = 1
    leader: bool = False
    temperament: Temperament | None = None
    arrives: Annotated[int, Between(1, MOST_ROUNDS)] = 1
    captive: bool = False
    night_optics: bool = False
    hands: bool | None = None
    weapons: tuple[Any, ...] = ()  # each a name, or a table with a name
    armour: str = ""
    wounds: tuple[Annotated[int, Between(0, 9999)], ...] = ()
    notes: str = ""

    @property
    def names(self) -> list[str]:
        name, count = self.name, self.count
        return [name] if count == 1 else [f"{name} {number + 1}" for number in range(count)]


@frozen(kw_only=True)
class CarriedSpec:
    """One of a unit's `weapons`."""

    name: str = required("", '"Dagger"')
    clips: Annotated[int, Between(0, 99)] | None = field(
        default=None, metadata={"aliases": ["spare_clips"]}
    )
    rounds: Annotated[int, Between(0, 9999)] | None = None
    count: Annotated[int, Between(1, MOST_GRENADES)] | None = None

    def loaded(self, weapon: WeaponT, reloadable: bool, report: ErrorReport) -> WeaponT:
        """The weapon with this much ammunition. A grenade's rounds are how many there are."""
        if self.clips and not reloadable:
            report.at("clips").error("it cannot be reloaded; remove clips")
        if self.rounds is not None and self.rounds > (clip := weapon.clip):
            report.at("rounds").error(
                f"it holds only {clip}" if clip else "it needs no ammunition; remove rounds"
            )
        if weapon.is_grenade:
            if self.clips or self.rounds is not None:
                key = "clips" if self.clips else "rounds"
                report.at(key).error("grenades have a count; use that")
            return attrs.evolve(weapon, clip=self.count or 1, spare_clips=0, fired=0)
        if self.count is not None:
            report.at("count").error("only grenades are counted; list each other weapon apart")
        return attrs.evolve(
            weapon,
            spare_clips=weapon.spare_clips if self.clips is None else self.clips,
            fired=0 if self.rounds is None else max(0, weapon.clip - self.rounds),
        )


T = TypeVar("T")
SheetT = TypeVar("SheetT", bound=Sheet)
CarriedT = TypeVar("CarriedT", bound=CarriedSpec)


def read_listed(cls: type[T], item: object, kind: str, number: int, report: ErrorReport) -> T:
    """One of a unit's weapons, items or medicines, written as a name or as a table."""
    table = item if isinstance(item, dict) else {"name": item}
    return read(cls, table, report.at(label(table, kind, number)))


def carried(unit: UnitSpec, cls: type[CarriedT], report: ErrorReport) -> Iterator[CarriedT]:
    """A unit's weapons, without any whose name could not be read."""
    if len(unit.weapons) > MOST_WEAPONS:
        report.at("weapons").error(f"over the limit of {MOST_WEAPONS} weapons for one combatant")
    for number, item in enumerate(unit.weapons[:MOST_WEAPONS], 1):
        errors = len(report.errors)
        spec = read_listed(cls, item, "weapon", number, report)
        if spec.name or len(report.errors) == errors:
            yield spec


def wounded(sheet: SheetT, unit: UnitSpec, report: ErrorReport) -> SheetT:
    """The sheet with the wounds that the unit brings."""
    if unit.wounds and len(unit.wounds) != len(sheet.gauges):
        example = [1, *[0] * (len(sheet.gauges) - 1)]
        report.at("wounds").error(
            f"give what is lost of {', '.join(sheet.gauges)}, as in {example}"
        )
        return sheet
    for gauge, lost, most in zip(sheet.gauges, unit.wounds, sheet.health, strict=False):
        if lost > most:
            report.at("wounds").error(f"{lost} is more than its {gauge} of {most}")
            return sheet
    return attrs.evolve(sheet, wounds=unit.wounds) if any(unit.wounds) else sheet


def hands_lines(sheet: Sheet) -> list[tuple[str, str]]:
    """A stat block's line for a creature without hands."""
    if sheet.has_hands:
        return []
    return [("No hands", "takes no weapon, opens no door, does no task, never surrenders")]


def hands_json(sheet: Sheet) -> dict[str, object]:
    """The same for `sheet --json`."""
    return {} if sheet.has_hands else {"hands": False}
