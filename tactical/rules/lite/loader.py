"""Reading Lite combatants and equipment from a scenario."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from attrs import evolve, field, frozen

from tactical.engine.model.setup import Feature
from tactical.engine.model.sheet import UNLIMITED
from tactical.rules.common import bursts
from tactical.rules.common.adjustments import Adjustment
from tactical.rules.common.conversion import CharacterSpec, Conversion
from tactical.rules.common.loader import HouseRules
from tactical.rules.common.tables import Source, tables
from tactical.rules.common.units import carried, wounded
from tactical.rules.lite import adjustments, skills, tasks
from tactical.rules.lite.attacks import BURST
from tactical.rules.lite.chargen import TRAINING
from tactical.rules.lite.convert import convert
from tactical.rules.lite.map_tasks import MUNDANE
from tactical.rules.lite.ruleset import Lite
from tactical.rules.lite.save_format import ROWS
from tactical.rules.lite.sheet import (
    BANDS,
    LiteItem,
    LiteSheet,
    LiteWeapon,
    Protection,
    Switches,
    Trait,
)
from tactical.rules.lite.task_system import LiteTaskSystem
from tactical.rules.traveller import map_tasks, upp
from tactical.rules.traveller.armour import ABLATED, RatedArmour, Rating
from tactical.rules.traveller.fittings import FITTINGS, Fitting
from tactical.rules.traveller.loader import (
    SPARE_CLIPS,
    AgeingLoader,
    TravellerCarried,
    read_upp,
    warn_of_doubtful_beast,
)
from tactical.rules.traveller.regression.loader import (
    AGEING_FORMS,
    AgeingUnit,
    LifeReader,
    youth_table,
)
from tactical.util.dice import MOST_DICE, DicePool
from tactical.util.names import Catalogue
from tactical.util.problems import NamedTable
from tactical.util.reading import Between, ErrorReport, Table, label, read, required
from tactical.util.text import plural

DM = Annotated[int, Between(-12, 12)]

CLASSES: Catalogue[list[str]] = Catalogue("range class", tables(__name__)["classes"].items())


@frozen(kw_only=True)
class WeaponEntry(bursts.BurstKeys):
    range: str = required("", '"pistol"')
    damage: DicePool = required(
        DicePool(1), '"3D"', instead=("regress", "grab", *bursts.EFFECT_KEYS)
    )
    regress: DicePool | None = None
    grab: bool = False
    skill: str = required("", '"Gun Combat (Slug Rifle)"')
    clip: Annotated[int, Between(0, 9999)] = 0
    attack_dm: DM = 0
    traits: tuple[Trait, ...] = ()
    aliases: tuple[str, ...] = ()
    source: Source = Source.SCENARIO


@frozen(kw_only=True)
class ArmourEntry(RatedArmour):
    attack_dm: DM = 0
    aliases: tuple[str, ...] = ()
    source: Source = Source.SCENARIO


@frozen(kw_only=True)
class ItemSpec:
    name: str = required("", '"Tool kit"')
    attack_dm: DM = 0
    task_dm: DM = 0
    skill: str = ""


@frozen(kw_only=True)
class LiteCarried(TravellerCarried):
    attack_dm: DM | None = None


@frozen(kw_only=True)
class LiteUnit(AgeingUnit):
    items: tuple[Any, ...] = field(default=(), metadata={"aliases": ["equipment"]})
    move: Annotated[float, Between(0, 60)] | None = None
    armour_wear: Rating = 0


class LiteLoader(AgeingLoader):
    ruleset = Lite
    sheet = LiteSheet
    save_format = ROWS
    task_system = LiteTaskSystem()
    training = TRAINING

    def __init__(self, house: HouseRules, report: ErrorReport) -> None:
        super().__init__(house, report)
        self.rules = Lite(self.read_switches(Switches(), report))
        self.entries = self.catalogue("weapons", "weapon", WeaponEntry, report)
        self.armour = self.catalogue("armour", "armour", ArmourEntry, report)
        self.weapons = {
            name: _weapon(name, self.entries[name], self.entry_report("weapon", name, report))
            for name in self.entries
        }
        youth = youth_table(house, report)
        self.life_reader = LifeReader(youth=youth, levels=skills.levels, name=_skill)

    def read_unit(self, table: Table, report: ErrorReport) -> tuple[LiteUnit, LiteSheet]:
        unit = read(LiteUnit, table, report)
        scores = read_upp(unit.upp, report)
        weapons = []
        for spec in carried(unit, LiteCarried, report):
            with report.checking("weapons"):
                weapons.append(_fit(self.weapons[self.entries.name(spec.name)], spec, report))
        if not any(weapon.innate for weapon in weapons):
            weapons.append(evolve(self.weapons["Unarmed"], innate=True))
        armour = "None"
        with report.checking("armour"):
            armour = self.armour.name(unit.armour or armour)
        worn = self.armour[armour]
        worn.check_wear(unit.armour_wear, report)
        items = [_item(item, number, report) for number, item in enumerate(unit.items, 1)]
        if worn.attack_dm:
            items.insert(0, LiteItem(armour, worn.attack_dm))
        sheet = LiteSheet(
            gauges=upp.NAMES[:3],
            health=scores[:3],
            weapons=tuple(weapons),
            armour="" if armour == "None" else armour,
            protection=Protection(worn.rating, worn.against_lasers, worn.ablates),
            items=tuple(items),
            night_sight=UNLIMITED if unit.night_optics else 0,
            hands=unit.hands,
            upp=scores,
            skills=skills.levels(unit.skills, report, [weapon.skill for weapon in weapons]),
            pace=unit.move,
            conditions=((ABLATED, unit.armour_wear),) if unit.armour_wear else (),
        )
        sheet = self.life_reader.give(sheet, unit, report)
        warn_of_doubtful_beast(sheet, report)
        _warn_of_specialties(sheet, report)
        return unit, wounded(sheet, unit, report)

    def forms(self) -> dict[str, type]:
        return AGEING_FORMS | {
            "house_rules": Switches,
            "weapons": WeaponEntry,
            "armour": ArmourEntry,
            "sides.units": LiteUnit,
            "sides.units.weapons": LiteCarried,
            "sides.units.items": ItemSpec,
        }

    def choices(self) -> dict[str, Iterable[str]]:
        return {
            **dict.fromkeys(("skill", "skills", "core_skills"), skills.listing()),
            "weapons": self.entries,
            "armour": self.armour,
            "range": CLASSES,
            "fittings": FITTINGS,
            "difficulty": tasks.DIFFICULTIES,
            "characteristic": upp.NAMES,
        }

    def adjustments(self, table: Table, direction: int) -> Iterator[Adjustment]:
        return adjustments.of(self, table, direction)

    @classmethod
    def convert_character(cls, character: CharacterSpec, report: ErrorReport) -> Conversion:
        return convert(character, report)

    def skills_meant(self, typed: str) -> tuple[str, ...]:
        return skills.meant(typed)

    def feature(self, feature: Feature, report: ErrorReport) -> Feature:
        return map_tasks.named(feature, _difficulty, _skill, report)


def _difficulty(typed: str) -> str:
    if typed in Catalogue("difficulty", [(MUNDANE, None)]):
        return MUNDANE
    return tasks.DIFFICULTIES.name(typed or "Average")


def _skill(typed: str) -> str:
    return str(skills.parse(typed))


def _weapon(name: str, entry: WeaponEntry, report: ErrorReport) -> LiteWeapon:
    difficulties, skill = CLASSES["rifle"], ""
    if entry.range:
        with report.checking("range"):
            difficulties = CLASSES[entry.range]
    if entry.skill:
        with report.checking("skill"):
            skill = _skill(entry.skill)
    weapon = LiteWeapon(
        name=name,
        bands=BANDS[: len(difficulties)],
        difficulties=tuple(difficulties),
        damage=entry.damage,
        regress=entry.regress,
        grab=entry.grab,
        skill=skill,
        attack_dm=entry.attack_dm,
        clip=entry.clip,
        spare_clips=SPARE_CLIPS if entry.clip else 0,
        traits=entry.traits,
        innate=Trait.INNATE in entry.traits,
    )
    _check_weapon(weapon, report)
    bursts.check_dice(entry, report, whole=False)
    return bursts.with_burst(weapon, entry, report)


def _check_weapon(weapon: LiteWeapon, report: ErrorReport) -> None:
    if weapon.damage.sides != 6:
        report.at("damage").error('Lite damage is six-sided dice, such as "3D" or "2D+1"')
    automatic = Trait.AUTOMATIC in weapon.traits
    if not weapon.is_gun:
        message = 'is for guns; give it a range such as "pistol", or remove it'
        if weapon.clip:
            report.at("clip").error(message)
        if automatic:
            report.at("traits").error(f'"{Trait.AUTOMATIC}" {message}')
    elif automatic and 0 < weapon.clip < BURST:
        report.at("clip").error(f"an automatic needs at least {BURST} rounds, for one burst")
    elif automatic and weapon.damage.number == MOST_DICE:
        report.at("damage").error(f"a burst would pass the limit of {MOST_DICE} dice in a roll")


def _fit(weapon: LiteWeapon, spec: LiteCarried, report: ErrorReport) -> LiteWeapon:
    report = report.at(NamedTable("weapon", weapon.name))
    weapon = spec.loaded(spec.fitted(weapon, _check_fit, report), bool(weapon.clip), report)
    return weapon if spec.attack_dm is None else evolve(weapon, attack_dm=spec.attack_dm)


def _check_fit(weapon: LiteWeapon, fitting: Fitting) -> None:
    if weapon.is_grenade or not weapon.is_gun:
        raise ValueError(f"the {fitting} fits guns only; remove it")


def _item(typed: object, number: int, report: ErrorReport) -> LiteItem:
    table = typed if isinstance(typed, dict) else {"name": typed}
    report = report.at(label(table, "item", number))
    spec, skill = read(ItemSpec, table, report), ""
    if spec.skill:
        with report.checking("skill"):
            skill = _skill(spec.skill)
    return LiteItem(spec.name, spec.attack_dm, spec.task_dm, skill)


def _warn_of_specialties(sheet: LiteSheet, report: ErrorReport) -> None:
    """A specialty rises by one level a term at most. Only an age tells the terms."""
    if sheet.life is None:
        return
    terms = sheet.life.terms_begun
    for name, level in sheet.skills.items():
        if level > terms and skills.split(name).name in skills.cascades():
            report.at("skills").warn(
                f"{name} {level} is above the {plural(terms, 'term')} served by age "
                f"{sheet.life.age}, and a specialty rises by one level a term; "
                "lower it, or raise the age"
            )
