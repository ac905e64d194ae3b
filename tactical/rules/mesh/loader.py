"""Reading Mesh combatants and equipment from a scenario."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from attrs import evolve, frozen

from tactical.engine.model.setup import Feature
from tactical.engine.model.sheet import UNLIMITED
from tactical.rules.common import bursts
from tactical.rules.common.adjustments import Adjustment
from tactical.rules.common.loader import HouseRules
from tactical.rules.common.tables import Source
from tactical.rules.common.units import carried, wounded
from tactical.rules.mesh import adjustments
from tactical.rules.mesh.attacks import BURST
from tactical.rules.mesh.chargen import TRAINING
from tactical.rules.mesh.ruleset import Mesh
from tactical.rules.mesh.save_format import ROWS
from tactical.rules.mesh.sheet import (
    BANDS,
    CLOSE,
    GRAVE,
    MeshSheet,
    MeshWeapon,
    Protection,
    Switches,
    Threshold,
    Trait,
)
from tactical.rules.mesh.skills import Skills
from tactical.rules.mesh.task_system import MeshTaskSystem
from tactical.rules.mesh.tasks import DIFFICULTIES
from tactical.rules.traveller import map_tasks, upp
from tactical.rules.traveller.fittings import FITTINGS, Fitting
from tactical.rules.traveller.loader import (
    SPARE_CLIPS,
    AgeingLoader,
    TravellerCarried,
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
from tactical.util.problems import NamedTable, Wording, with_fix
from tactical.util.reading import Between, ErrorReport, Table, read, required

HIGH_STELLAR = 14

DM = Annotated[int, Between(-30, 30)]
Hits = Annotated[int, Between(0, 999)]

_GUN_TRAITS = (Trait.RAPID, Trait.AUTOMATIC, Trait.RIFLE, Trait.SMALL_ARM)
_GUN_BANDS = Catalogue("range band", [(band.name, i) for i, band in enumerate(BANDS) if i])


@frozen(kw_only=True)
class WeaponEntry(bursts.BurstKeys):
    damage: DicePool = required(
        DicePool(1), '"3D"', instead=("regress", "grab", *bursts.EFFECT_KEYS)
    )
    regress: DicePool | None = None
    grab: bool = False
    range: tuple[str, str] | None = None
    required: tuple[int, DM] = (0, 0)
    advantage: tuple[int, DM] = (0, 0)
    weakened: DM = 0
    clip: Annotated[int, Between(0, 9999)] = 0
    traits: tuple[Trait, ...] = ()
    skills: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    source: Source = Source.SCENARIO


@frozen(kw_only=True)
class ArmourEntry:
    ballistic: Annotated[int, Between(-30, 0)] = 0
    energy: Annotated[int, Between(-30, 0)] = 0
    melee: Annotated[int, Between(-30, 0)] = 0
    aliases: tuple[str, ...] = ()
    source: Source = Source.SCENARIO


@frozen(kw_only=True)
class MeshUnit(AgeingUnit):
    untrained: bool = False
    gravely_wounded: bool = False
    hits: tuple[Hits, Hits] | None = None
    move: Annotated[float, Between(0, 60)] | None = None


class MeshLoader(AgeingLoader):
    ruleset = Mesh
    sheet = MeshSheet
    save_format = ROWS
    task_system = MeshTaskSystem()
    training = TRAINING

    def __init__(self, house: HouseRules, report: ErrorReport) -> None:
        super().__init__(house, report)
        self.rules = Mesh(self.read_switches(Switches(), report))
        self.entries = self.catalogue("weapons", "weapon", WeaponEntry, report)
        self.armour = self.catalogue("armour", "armour", ArmourEntry, report)
        self.skills = Skills(
            {name: self.entries[name].aliases for name in self.entries}, self.stand_ins("weapons")
        )
        self.weapons = {
            name: self._weapon(name, self.entry_report("weapon", name, report))
            for name in self.entries
        }
        self.life_reader = LifeReader(
            youth=youth_table(house, report),
            levels=self.skills.levels,
            name=self.skills.name,
        )

    def read_unit(self, table: Table, report: ErrorReport) -> tuple[MeshUnit, MeshSheet]:
        unit = read(MeshUnit, table, report)
        scores = _characteristics(unit, report)
        weapons = []
        for spec in carried(unit, TravellerCarried, report):
            with report.checking("weapons"):
                weapons.append(self._fit(self.weapons[self.entries.name(spec.name)], spec, report))
        if not any(weapon.innate for weapon in weapons):
            weapons.append(evolve(self.weapons["Hands"], innate=True))
        armour = "None"
        with report.checking("armour"):
            armour = self.armour.name(unit.armour or armour)
        worn = self.armour[armour]
        if unit.hits and not unit.hits[0]:
            report.at("hits").error("a beast needs at least 1 hit to be standing")
        sheet = MeshSheet(
            gauges=("Hits",) if unit.hits else upp.NAMES[:3],
            health=(sum(unit.hits),) if unit.hits else scores[:3],
            reserve=unit.hits[1] if unit.hits else None,
            weapons=tuple(weapons),
            cudgel=self.weapons["Cudgel"],
            armour="" if armour == "None" else armour,
            protection=Protection(worn.ballistic, worn.energy, worn.melee),
            night_sight=UNLIMITED if unit.night_optics else 0,
            hands=unit.hands,
            upp=scores,
            skills=self.skills.levels(unit.skills, report),
            untrained=unit.untrained,
            pace=unit.move,
            conditions=((GRAVE, 1),) if unit.gravely_wounded else (),
        )
        sheet = self.life_reader.give(sheet, unit, report)
        if not unit.hits:
            warn_of_doubtful_beast(sheet, report)
        return unit, wounded(sheet, unit, report)

    def forms(self) -> dict[str, type]:
        own = {"house_rules": Switches, "weapons": WeaponEntry, "armour": ArmourEntry}
        return (
            own | AGEING_FORMS | {"sides.units": MeshUnit, "sides.units.weapons": TravellerCarried}
        )

    def choices(self) -> dict[str, Iterable[str]]:
        return {
            **dict.fromkeys(("skill", "skills", "core_skills"), self.skills.names),
            "weapons": self.entries,
            "armour": self.armour,
            "range": _GUN_BANDS,
            "fittings": FITTINGS,
            "difficulty": DIFFICULTIES,
            "characteristic": upp.NAMES,
        }

    def adjustments(self, table: Table, direction: int) -> Iterator[Adjustment]:
        return adjustments.of(self, table, direction)

    def skills_meant(self, typed: str) -> tuple[str, ...]:
        return self.skills.meant(typed)

    def feature(self, feature: Feature, report: ErrorReport) -> Feature:
        feature = evolve(feature, difficulty=feature.difficulty or "Routine")
        return map_tasks.named(feature, DIFFICULTIES.name, self.skills.name, report)

    def _weapon(self, name: str, report: ErrorReport) -> MeshWeapon:
        entry, base, longest, groups = self.entries[name], CLOSE, CLOSE, []
        if entry.range:
            with report.checking("range"):
                base, longest = (_GUN_BANDS[band] for band in entry.range)
                if base > longest:
                    raise ValueError("the base band comes first, then the longest")
            groups.append("Gun Combat")
        _check_kind(entry, report)
        with report.checking("skills"):
            groups += map(self.skills.name, entry.skills)
        dice = entry.damage.number
        if entry.damage != DicePool(dice):
            report.at("damage").error('Mesh damage is whole six-sided dice, such as "3D"')
        if Trait.AUTOMATIC in entry.traits and 3 * dice > 2 * MOST_DICE:
            report.at("damage").error(f"hosing would pass the limit of {MOST_DICE} dice in a roll")
        bursts.check_dice(entry, report, whole=True)
        weapon = MeshWeapon(
            name=name,
            bands=BANDS[: longest + 1],
            base=base,
            dice=dice,
            regress=entry.regress,
            grab=entry.grab,
            required=Threshold(*entry.required),
            advantage=Threshold(*entry.advantage),
            weakened=entry.weakened,
            clip=entry.clip,
            spare_clips=SPARE_CLIPS if entry.clip and Trait.ENERGY not in entry.traits else 0,
            traits=entry.traits,
            innate=Trait.INNATE in entry.traits,
            skills=(name, *groups),
        )
        return bursts.with_burst(weapon, entry, report)

    def _fit(self, weapon: MeshWeapon, spec: TravellerCarried, report: ErrorReport) -> MeshWeapon:
        report = report.at(NamedTable("weapon", weapon.name))
        weapon = spec.loaded(
            spec.fitted(weapon, _check_fit, report), bool(weapon.spare_clips), report
        )
        tech_level = self.house.tech_level
        if Trait.ENERGY in weapon.traits and tech_level is not None and tech_level < HIGH_STELLAR:
            needs = f"an energy weapon needs High Stellar tech level ({HIGH_STELLAR}), but"
            report.warn(
                Wording(
                    f"{needs} tech_level is {tech_level}", f"{needs} tech level is {tech_level}"
                )
            )
        return weapon


def _characteristics(unit: MeshUnit, report: ErrorReport) -> upp.Scores:
    with report.checking("upp"):
        if unit.upp is not None:
            return upp.parse_standing(unit.upp)
        if not unit.hits:
            raise ValueError(
                with_fix(
                    "is missing",
                    'add upp = "777777", or hits = [12, 6] for a beast',
                    "fill in upp (such as 777777), or hits (12, 6) for a beast",
                )
            )
    return upp.AVERAGE


def _check_kind(entry: WeaponEntry, report: ErrorReport) -> None:
    """Refuse keys that would do nothing, such as those of a gun whose range was left out."""
    if not entry.range:
        message = with_fix(
            "is for guns",
            'add range = ["short", "medium"], or remove it',
            "fill in range (such as short, medium), or remove it",
        )
        if entry.clip:
            report.at("clip").error(message)
        for trait in entry.traits:
            if trait in _GUN_TRAITS:
                report.at("traits").error(f'"{trait}" {message}')
    elif Trait.AUTOMATIC in entry.traits and 0 < entry.clip < BURST:
        report.at("clip").error(f"an automatic needs at least {BURST} rounds, for one burst")


def _check_fit(weapon: MeshWeapon, fitting: Fitting) -> None:
    if fitting is Fitting.LASER_SIGHT:
        fits, wanted = weapon.is_gun and not weapon.is_grenade, "guns"
    elif fitting is Fitting.STOCK:
        fits, wanted = Trait.SMALL_ARM in weapon.traits, "pistols and the Sub Machine Gun"
    else:
        fits, wanted = Trait.RIFLE in weapon.traits, "rifles"
    if not fits:
        raise ValueError(f"the {fitting} fits {wanted} only; remove it")
