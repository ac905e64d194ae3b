"""Reading Cepheus combatants and equipment from a scenario."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar

from attrs import Factory, evolve, field, frozen

from tactical.engine.model.setup import Feature
from tactical.engine.model.sheet import UNLIMITED, Supply
from tactical.rules.cepheus import adjustments, chargen, counters, modes, robots, skills
from tactical.rules.cepheus.animals import SUBTYPES
from tactical.rules.cepheus.checks import DIFFICULTIES
from tactical.rules.cepheus.drugs import DRUGS, STIM
from tactical.rules.cepheus.ruleset import Cepheus
from tactical.rules.cepheus.save_format import ROWS
from tactical.rules.cepheus.sheet import (
    BANDS,
    CLASSES,
    CLOSE,
    MOVE,
    PERSONAL,
    CepheusSheet,
    CepheusWeapon,
    Policy,
    Protection,
    Trait,
)
from tactical.rules.cepheus.switches import Switches
from tactical.rules.cepheus.task_system import CepheusTaskSystem
from tactical.rules.common import bursts as area_weapons
from tactical.rules.common.adjustments import Adjustment
from tactical.rules.common.chargen import ChargenOptions, RolledCharacter
from tactical.rules.common.loader import HouseRules, RulesLoader
from tactical.rules.common.tables import Source
from tactical.rules.common.units import UnitSpec, carried, read_listed, wounded
from tactical.rules.traveller import map_tasks, upp
from tactical.rules.traveller.armour import ABLATED, RatedArmour, Rating
from tactical.rules.traveller.fittings import FITTINGS, Fitting
from tactical.rules.traveller.loader import (
    SPARE_CLIPS,
    TravellerCarried,
    read_upp,
    warn_of_doubtful_beast,
)
from tactical.rules.traveller.psionics.loader import with_psi
from tactical.rules.traveller.regression.life import Age
from tactical.rules.traveller.sheet import FISTS
from tactical.util.dice import MOST_DICE, Dice, DicePool
from tactical.util.names import Catalogue
from tactical.util.problems import NamedTable
from tactical.util.reading import Between, ErrorReport, Table, read, required

RANGES: Catalogue[object] = Catalogue("range class", CLASSES.items())
SPARE_MISSILES = 20  # for a bow, which holds one
ROBOT_POINTS = 2  # of Hull and of Structure, unless they are given
MOST_WEAPON_DICE = MOST_DICE - max(dice for _, dice, _ in modes.BURSTS.values())


@frozen(kw_only=True)
class WeaponEntry(area_weapons.BurstKeys):
    range: str = required("", '"pistol"')
    damage: DicePool = required(DicePool(1), '"3D"', instead=area_weapons.EFFECT_KEYS)
    skill: str = required("", '"Slug Rifle"')
    clip: Annotated[int, Between(0, 9999)] = 0
    bursts: tuple[Annotated[int, Between(min(modes.BURSTS), max(modes.BURSTS))], ...] = ()
    reload: Annotated[int, Between(1, 3)] = 1
    strength: Rating = 0
    least_strength: Rating = 0
    traits: tuple[Trait, ...] = ()
    aliases: tuple[str, ...] = ()
    source: Source = Source.SCENARIO


@frozen(kw_only=True)
class ArmourEntry(RatedArmour):
    skill: str = ""
    boost: Rating = 0
    innate: bool = False
    aliases: tuple[str, ...] = ()
    source: Source = Source.SCENARIO


@frozen(kw_only=True)
class CepheusCarried(TravellerCarried):
    damage: DicePool | None = None


@frozen(kw_only=True)
class CarriedDrug:
    name: str = required("", '"Combat Drug"')
    charges: Annotated[int, Between(1, 99)] = 1


@frozen(kw_only=True)
class CepheusUnit(UnitSpec):
    upp: Any = None
    skills: dict[str, Annotated[int, Between(0, 15)]] = Factory(dict)
    age: Age | None = None
    reactions: Policy = Policy.SENSIBLE
    move: Annotated[float, Between(0, 60)] = MOVE
    armour_wear: Rating = 0
    medicines: tuple[Any, ...] = field(default=(), metadata={"aliases": ["drugs"]})
    dosed: str = ""
    fatigued: bool = False
    fearless: bool = False
    behaviour: str = field(default="", metadata={"aliases": ["behavior"]})
    robot: bool = False
    hull: Annotated[int, Between(1, 99)] | None = None
    structure: Annotated[int, Between(1, 99)] | None = None
    psi: Annotated[int, Between(0, 30)] = 0
    psi_spent: Annotated[int, Between(0, 30)] = 0


class CepheusLoader(RulesLoader):
    ruleset = Cepheus
    sheet = CepheusSheet
    save_format = ROWS
    task_system = CepheusTaskSystem()
    ordinary: ClassVar[Table] = {"upp": upp.write(upp.AVERAGE)}
    rolled_kinds = tuple(chargen.KINDS)

    def __init__(self, house: HouseRules, report: ErrorReport) -> None:
        super().__init__(house, report)
        switches = self.read_switches(Switches(), report)
        self.rules = Cepheus(switches)
        self.entries = self.catalogue("weapons", "weapon", WeaponEntry, report)
        self.armour = self.catalogue("armour", "armour", ArmourEntry, report)
        self.weapons = {
            name: _weapon(name, self.entries[name], switches, where)
            for name in self.entries
            for where in [self.entry_report("weapon", name, report)]
        }
        self.protections = {
            name: _protection(self.armour[name], self.entry_report("armour", name, report))
            for name in self.armour
        }

    def read_unit(self, table: Table, report: ErrorReport) -> tuple[CepheusUnit, CepheusSheet]:
        unit = read(CepheusUnit, table, report)
        scores = read_upp(unit.upp, report, may_be_zero=unit.robot)
        armour, behaviour = "None", ""
        with report.checking("armour"):
            armour = self.armour.name(unit.armour or armour)
        with report.checking("behaviour"):
            behaviour = unit.behaviour and SUBTYPES.name(unit.behaviour)
        self.armour[armour].check_wear(unit.armour_wear, report)
        _check_keys(unit, report)
        points = unit.hull or ROBOT_POINTS, unit.structure or ROBOT_POINTS
        sheet = CepheusSheet(
            gauges=robots.GAUGES if unit.robot else upp.NAMES[:3],
            health=points if unit.robot else scores[:3],
            weapons=self._weapons(unit, scores[upp.STR], report),
            armour="" if armour == "None" else armour,
            protection=self.protections[armour],
            night_sight=UNLIMITED if unit.night_optics else 0,
            hands=False if behaviour and unit.hands is None else unit.hands,
            upp=scores,
            skills=skills.levels(unit.skills, report),
            robot=unit.robot,
            pace=unit.move,
            age=unit.age,
            policy=unit.reactions,
            fearless=unit.fearless,
            behaviour=behaviour,
            supplies=_drugs(unit, report),
            conditions=_counters(unit, report),
        )
        sheet = with_psi(sheet, unit.psi, unit.psi_spent, False, report)
        warn_of_doubtful_beast(sheet, report)
        return unit, wounded(sheet, unit, report)

    def forms(self) -> dict[str, type]:
        return {
            "house_rules": Switches,
            "weapons": WeaponEntry,
            "armour": ArmourEntry,
            "sides.units": CepheusUnit,
            "sides.units.weapons": CepheusCarried,
            "sides.units.medicines": CarriedDrug,
        }

    def choices(self) -> dict[str, Iterable[str]]:
        return {
            **dict.fromkeys(("skill", "skills"), skills.names()),
            "weapons": self.entries,
            "armour": self.armour,
            "range": RANGES,
            "fittings": FITTINGS,
            "difficulty": DIFFICULTIES,
            "characteristic": upp.NAMES,
            "behaviour": list(SUBTYPES),
            "medicines": list(DRUGS),
            "dosed": [name for name in DRUGS if name != STIM],
        }

    def adjustments(self, table: Table, direction: int) -> Iterator[Adjustment]:
        return adjustments.of(self, table, direction)

    def roll_character(self, dice: Dice, options: ChargenOptions) -> RolledCharacter:
        return chargen.roll(self, dice, options)

    def skills_meant(self, typed: str) -> tuple[str, ...]:
        return skills.meant(typed)

    def feature(self, feature: Feature, report: ErrorReport) -> Feature:
        return map_tasks.named(feature, _difficulty, skills.parse, report)

    def _weapons(
        self, unit: CepheusUnit, strength: int, report: ErrorReport
    ) -> tuple[CepheusWeapon, ...]:
        weapons = []
        for spec in carried(unit, CepheusCarried, report):
            with report.checking("weapons"):
                name = self.entries.name(spec.name)
                weapon = self.weapons[name]
                is_natural = weapon.innate and self.entries[name].source is Source.BASE_GAME
                if is_natural and name not in FISTS:
                    weapon = evolve(weapon, damage=DicePool(max(1, chargen.natural_dice(strength))))
                weapons.append(_fit(weapon, spec, report))
        if not any(weapon.innate for weapon in weapons):
            limbs = self.weapons["Manipulators" if unit.robot else "Unarmed"]
            weapons.append(evolve(limbs, innate=True))
        return tuple(weapons)


def _difficulty(typed: str) -> str:
    return DIFFICULTIES.name(typed or "Average")


def _check_keys(unit: CepheusUnit, report: ErrorReport) -> None:
    for key in ("psi", "medicines", "dosed", "fatigued") if unit.robot else ("hull", "structure"):
        if getattr(unit, key):
            message = "is not for a robot; remove it" if unit.robot else "is for a robot; remove it"
            report.at(key).error(message)


def _counters(unit: CepheusUnit, report: ErrorReport) -> tuple[tuple[str, int], ...]:
    found = {ABLATED: unit.armour_wear, counters.FATIGUED: int(unit.fatigued)}
    if unit.dosed:
        with report.checking("dosed"):
            if DRUGS.name(unit.dosed) == STIM:
                raise ValueError("a stim does not last; carry it in medicines")
            found[counters.DRUGGED + DRUGS.name(unit.dosed)] = 1
    return tuple(sorted((name, value) for name, value in found.items() if value))


def _drugs(unit: CepheusUnit, report: ErrorReport) -> tuple[Supply, ...]:
    doses: dict[str, int] = {}
    for number, typed in enumerate(unit.medicines, 1):
        spec = read_listed(CarriedDrug, typed, "medicine", number, report)
        with report.checking("medicines"):
            if (name := DRUGS.name(spec.name)) in doses:
                raise ValueError(f"{name} is listed twice; give it once, with its charges")
            doses[name] = spec.charges
    return tuple([Supply(name=name, charges=charges) for name, charges in doses.items()])


def _protection(entry: ArmourEntry, report: ErrorReport) -> Protection:
    skill = ""
    with report.checking("skill"):
        skill = entry.skill and skills.parse(entry.skill)
    return Protection(entry.rating, entry.against_lasers, entry.ablates, skill, entry.boost)


def _weapon(
    name: str, entry: WeaponEntry, switches: Switches, report: ErrorReport
) -> CepheusWeapon:
    kind, skill = "rifle", ""
    with report.checking("range"):
        kind = RANGES.name(entry.range or kind)
    with report.checking("skill"):
        skill = entry.skill and skills.parse(entry.skill)
    steps_back = CLASSES[kind][PERSONAL] is None or kind == "extended reach"
    contact = BANDS[CLOSE if steps_back or switches.neighbours_at_close else PERSONAL]
    reach = len(CLASSES["thrown" if Trait.THROWABLE in entry.traits else kind])
    is_bow = entry.clip == 1 and skill == "Archery"
    weapon = CepheusWeapon(
        name=name,
        bands=(contact._replace(metres=0), *BANDS[1:reach]),
        range=kind,
        damage=entry.damage,
        skill=skill,
        clip=entry.clip,
        spare_clips=SPARE_MISSILES if is_bow else SPARE_CLIPS if entry.clip else 0,
        bursts=tuple(sorted(set(entry.bursts))),
        reload=entry.reload,
        strength=entry.strength,
        least_strength=entry.least_strength,
        traits=entry.traits,
        innate=Trait.INNATE in entry.traits,
    )
    _check_weapon(weapon, report)
    area_weapons.check_dice(entry, report, whole=False)
    return area_weapons.with_burst(weapon, entry, report)


def _check_weapon(weapon: CepheusWeapon, report: ErrorReport) -> None:
    throwable, largest = Trait.THROWABLE in weapon.traits, max(weapon.bursts, default=0)
    faults = (
        (weapon.is_melee and weapon.clip, "clip", 'is for guns; give it a range such as "pistol"'),
        (largest > weapon.clip, "bursts", f"a burst of {largest} needs a clip of at least that"),
        (Trait.BURST_ONLY in weapon.traits and not largest, "traits", '"burst only" needs bursts'),
        (
            throwable and (weapon.innate or not weapon.is_melee),
            "traits",
            '"throwable" is for a melee weapon that is carried; remove it',
        ),
    )
    for is_wrong, key, message in faults:
        if is_wrong:
            report.at(key).error(message)
    _check_damage(weapon.damage, report)


def _check_damage(damage: DicePool, report: ErrorReport) -> None:
    if damage.sides != 6:
        report.at("damage").error('Cepheus damage is six-sided dice, such as "3D" or "2D+1"')
    elif damage.number > MOST_WEAPON_DICE:
        report.at("damage").error(f"over the limit of {MOST_WEAPON_DICE} dice")


def _fit(weapon: CepheusWeapon, spec: CepheusCarried, report: ErrorReport) -> CepheusWeapon:
    report = report.at(NamedTable("weapon", weapon.name))
    weapon = spec.fitted(weapon, _check_fit, report)
    if spec.damage and weapon.burst:
        report.at("damage").error("an area weapon's dice are in its row; remove it")
    elif spec.damage:
        _check_damage(spec.damage, report)
    weapon = evolve(weapon, damage=spec.damage or weapon.damage)
    return spec.loaded(weapon, bool(weapon.clip), report)


def _check_fit(weapon: CepheusWeapon, fitting: Fitting) -> None:
    if weapon.is_grenade or not weapon.clip:
        raise ValueError(f"the {fitting} fits guns only; remove it")
    if fitting is Fitting.STOCK and weapon.range != "pistol":
        raise ValueError("a stock is for a pistol; remove it")
