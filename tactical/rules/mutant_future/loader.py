"""Reading Mutant Future combatants from a scenario."""

import difflib
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, cast

from attrs import Factory, evolve, field, frozen

from tactical.engine.model.conditions import INFLICTABLE, SPENT
from tactical.engine.model.setup import Feature, Light
from tactical.engine.model.sheet import UNLIMITED, Sheet
from tactical.rules.common.adjustments import Adjustment
from tactical.rules.common.chargen import ChargenError, ChargenOptions, RolledCharacter
from tactical.rules.common.loader import HouseRules, RulesLoader
from tactical.rules.common.recovery import DAY
from tactical.rules.common.tables import Source, listed_names, tables
from tactical.rules.common.units import CarriedSpec, UnitSpec, carried, wounded
from tactical.rules.mutant_future import (
    adjustments,
    artifacts,
    chargen,
    counters,
    creatures,
    medicines,
    mutation_rows,
    table_rows,
    traits,
)
from tactical.rules.mutant_future.abilities import BANDAGES
from tactical.rules.mutant_future.chargen import META_SKILLS
from tactical.rules.mutant_future.charts import ABILITIES, AVERAGE, CON, ArmourClass, LevelGains
from tactical.rules.mutant_future.checks import DIFFICULTIES
from tactical.rules.mutant_future.creatures import AttackEntry, HitDice
from tactical.rules.mutant_future.mutation import Family, Mutation, When
from tactical.rules.mutant_future.mutation_checks import MOST_ATTACKS
from tactical.rules.mutant_future.ruleset import MutantFuture
from tactical.rules.mutant_future.save_format import ROWS
from tactical.rules.mutant_future.sheet import (
    FISTS,
    Kind,
    MutantSheet,
    MutantWeapon,
    Switches,
    metres,
)
from tactical.rules.mutant_future.table_rows import ArmourEntry, WeaponEntry
from tactical.util.dice import Dice
from tactical.util.names import Catalogue, fold
from tactical.util.problems import NamedTable, Wording, as_wording, with_fix
from tactical.util.reading import Between, ErrorReport, Table, canonical_keys, label, read

ANDROID_HP = 50
HUMAN_HP, MUTANT_HP = 4, 3  # for each point of CON
HP_A_HIT_DIE = 4.5

_ABILITIES: Catalogue[int] = Catalogue("ability")
for _index, _name in enumerate(
    ("strength", "dexterity", "constitution", "intelligence", "willpower", "charisma")
):
    _ABILITIES.add(ABILITIES[_index], _index, [_name])
_KINDS = Catalogue("kind", [(kind.value, kind) for kind in Kind])
_KINDS.add(Kind.PURE_HUMAN.value, Kind.PURE_HUMAN, ["pure strain human", "human", "PSH"])
_KINDS.add(Kind.MUTANT.value, Kind.MUTANT, ["mutant human"])
_KINDS.add(Kind.ANDROID.value, Kind.ANDROID, ["basic android"])

_TRAVELLER_KEYS = Catalogue(
    "key",
    [
        (
            "upp",
            Wording(
                "write abilities = { str = 13, dex = 10 } instead",
                "fill in abilities (such as str 13, dex 10) instead",
            ),
        ),
        (
            "hits",
            Wording(
                'write kind = "creature" and hp = 12 instead',
                "set kind to creature and hp (12) instead",
            ),
        ),
        ("untrained", Wording("write level = 0 instead", "set level to 0 instead")),
        *[
            (key, as_wording("remove it"))
            for key in ("age", "regressed_to", "core_skills", "history")
        ],
    ],
)


@frozen(kw_only=True)
class MutantCarried(CarriedSpec):
    two_handed: bool | None = None
    understood: bool = True


@frozen(kw_only=True)
class MutantUnit(UnitSpec):
    creature: str = ""
    kind: str = ""
    level: Annotated[int, Between(0, 99)] = 1
    damage_bonus: LevelGains = 0
    extra_attacks: LevelGains = 0
    abilities: dict[str, Annotated[int, Between(3, 21)]] = Factory(dict)
    shield: bool = False
    items: tuple[str, ...] = ()
    medicines: tuple[Any, ...] = ()  # each a name, or a table with a name
    skills: tuple[str, ...] = field(default=(), metadata={"aliases": ["meta_skills"]})
    mutations: tuple[str, ...] = ()
    spent: dict[str, Annotated[int, Between(1, DAY)]] = Factory(dict)  # minutes until ready
    mook: bool = False
    hp: Annotated[int, Between(1, 999)] | None = field(
        default=None, metadata={"aliases": ["hit_points"]}
    )
    hit_dice: Any = field(default=None, metadata={"aliases": ["hd"]})  # 4, or "4+3"
    save_as: Annotated[int, Between(0, 99)] | None = None
    morale: Annotated[int, Between(2, 12)] | None = None
    family: Family | None = None
    ac: ArmourClass | None = field(default=None, metadata={"aliases": ["armour_class"]})
    move: Annotated[int, Between(0, 200)] | None = None
    fly: Annotated[int, Between(0, 200)] = 0
    attacks: tuple[Table, ...] = ()


class MutantLoader(RulesLoader):
    ruleset = MutantFuture
    sheet = MutantSheet
    save_format = ROWS
    catalogues = ("weapons", "armour", "mutations", "medicines", "charts")
    rolled_kinds = tuple(kind.value for kind in chargen.KINDS)

    def __init__(self, house: HouseRules, report: ErrorReport) -> None:
        super().__init__(house, report)
        switches = self.read_switches(Switches(), report)
        self.charts = self.catalogue("charts", "chart", artifacts.ChartEntry, report)
        chart = self.charts[next(iter(self.charts))]
        self.rules = MutantFuture(switches, chart.nodes if chart.source is Source.SCENARIO else {})
        self.artifacts = artifacts.read(self, self.charts, switches.natural_one_counts, report)
        self.entries = self.catalogue("weapons", "weapon", WeaponEntry, report)
        self.armour = self.catalogue("armour", "armour", ArmourEntry, report)
        self.mutations = mutation_rows.catalogue(house, report, BANDAGES)
        self.medicines = self.catalogue("medicines", "medicine", medicines.MedicineEntry, report)
        for name in self.medicines:
            medicines.check(self.medicines[name], self.entry_report("medicine", name, report))
        self.skills = listed_names("skill", tables(__name__)["skills"])
        self.weapons = {
            name: table_rows.weapon(
                name, self.entries[name], self.entry_report("weapon", name, report)
            )
            for name in self.entries
        }

    @classmethod
    def ready_made(cls) -> tuple[Table, ...]:
        beasts = creatures.bestiary()
        listed = [{"name": n, "creature": n, "notes": beasts[n]["notes"]} for n in beasts]
        return (*super().ready_made(), *listed)

    def in_light(self, sheet: Sheet, light: Light) -> Sheet:
        rows = cast(MutantSheet, sheet).mutations.values()
        if light is Light.DAY or not any(row.when in (When.DAY, When.NIGHT) for row in rows):
            return sheet
        return evolve(sheet, conditions=tuple(sorted([*sheet.conditions, (counters.SUNLESS, 1)])))

    def read_unit(self, table: Table, report: ErrorReport) -> tuple[MutantUnit, MutantSheet]:
        unit = read(MutantUnit, _as_creature(_without_traveller(table, report), report), report)
        dice = HitDice(0 if unit.hit_dice is None else 1)
        with report.checking("hit_dice"):
            dice = HitDice.parse(unit.hit_dice)
        kind, scores = _kind(unit, report), _abilities(unit, report)
        mutations: dict[str, Mutation] = {}
        for typed in unit.mutations:
            with report.checking("mutations"):
                mutations.update(mutation_rows.held(self.mutations, typed))
        if chargen.BARRED in mutations and kind is not Kind.CREATURE:
            report.at("mutations").warn(
                f"the house rules allow no character {chargen.BARRED}; roll another in its place"
            )
        armour = "None"
        with report.checking("armour"):
            if fold(unit.armour) == "shield" and unit.armour not in self.armour:
                raise ValueError(
                    with_fix("a shield has its own key", "write shield = true", "set shield to yes")
                )
            armour = self.armour.name(unit.armour or armour)
        worn = self.armour[armour]
        rows = traits.in_force(mutations).values()
        ac = traits.armour_class(worn.ac, scores, rows) - (1 if unit.shield else 0)
        sights = [UNLIMITED if row.night_vision else metres(row.night_sight) for row in rows]
        con = traits.abilities(scores, rows)[CON]
        hardy = 0 if unit.hp else con * sum([row.hp_per_con for row in rows])
        sheet = MutantSheet(
            gauges=("HP",),
            health=(_hit_points(unit, kind, con, dice, report) + hardy,),
            weapons=(*self._weapons(unit, report), *creatures.mutation_weapons(mutations)),
            armour="" if armour == "None" else armour,
            night_sight=UNLIMITED if unit.night_optics else max(sights, default=0),
            hands=unit.hands,
            kind=kind,
            scores=scores,
            ac=traits.scaled_ac(ac, rows) if unit.ac is None else unit.ac,
            move=worn.move if unit.move is None else unit.move,
            fly=unit.fly,
            level=unit.level,
            damage_bonus=unit.damage_bonus,
            extra_attacks=unit.extra_attacks,
            hit_dice=dice.number,
            hit_dice_bonus=dice.bonus,
            save_as=unit.save_as,
            morale=unit.morale or 0,
            family=unit.family,
            shield=unit.shield,
            mook=unit.mook,
            items=unit.items,
            supplies=medicines.carried(unit.medicines, self.medicines, report),
            skills=self._skills(unit, report.at("skills")),
            mutations=mutations,
            worn=(worn.ac, worn.move),
            conditions=self._spent(unit, mutations, report),
        )
        return unit, wounded(sheet, unit, report)

    def forms(self) -> dict[str, type]:
        return {
            "house_rules": Switches,
            "weapons": WeaponEntry,
            "armour": ArmourEntry,
            "mutations": Mutation,
            "medicines": medicines.MedicineEntry,
            "sides.units": MutantUnit,
            "sides.units.medicines": medicines.CarriedMedicine,
            "sides.units.weapons": MutantCarried,
            "sides.units.attacks": AttackEntry,
        }

    def choices(self) -> dict[str, Iterable[str]]:
        return {
            **dict.fromkeys(("skill", "skills"), self.skills),
            **dict.fromkeys(("abilities", "characteristic"), ABILITIES),
            "weapons": self.entries,
            "armour": self.armour,
            **dict.fromkeys(("mutations", "like", "brings"), self.mutations),
            "creature": creatures.bestiary(),
            "inflicts": INFLICTABLE,
            "kind": _KINDS,
            "medicines": self.medicines,
            "cures": medicines.CURABLE,
            "chart": self.charts,
            "difficulty": DIFFICULTIES,
        }

    def adjustments(self, table: Table, direction: int) -> Iterator[Adjustment]:
        return adjustments.of(self, table, direction)

    def roll_character(self, dice: Dice, options: ChargenOptions) -> RolledCharacter:
        if options.terms is not None:
            raise ChargenError("terms", f"{self.rules.title} has no terms; give a level instead")
        typed, level = options.kind or Kind.MUTANT, 1 if options.level is None else options.level
        if typed not in _KINDS or _KINDS[typed] not in chargen.KINDS:
            barred = "the house rules allow no mutant plant; " if "plant" in fold(typed) else ""
            raise ChargenError("kind", f"{barred}use one of: {', '.join(self.rolled_kinds)}")
        rolled = chargen.character(dice, _KINDS[typed], level, list(self.skills))
        _, sheet = self.read_unit(rolled.unit, ErrorReport("a rolled character"))
        rolled.rolls.append(f"{sheet.health[0]} hit points, AC {sheet.ac}")
        return rolled

    def feature(self, feature: Feature, report: ErrorReport) -> Feature:
        with report.checking("difficulty"):
            feature = evolve(feature, difficulty=DIFFICULTIES.name(feature.difficulty or "Normal"))
        with report.checking("characteristic"):
            ability = _ABILITIES.name(feature.characteristic or "INT")
            feature = evolve(feature, characteristic=ability)
        return evolve(feature, skill=self._skill(feature.skill, report.at("skill")))

    def _weapons(self, unit: MutantUnit, report: ErrorReport) -> list[MutantWeapon]:
        weapons = []
        for spec in carried(unit, MutantCarried, report):
            with report.checking("weapons"):
                name = self.entries.name(spec.name)
                weapons.append(self._grip(name, spec, unit, report.at(NamedTable("weapon", name))))
        own = [
            read(AttackEntry, table, report.at(label(table, "attack", number)))
            for number, table in enumerate(unit.attacks[: MOST_ATTACKS + 1], 1)
        ]
        if len(own) > MOST_ATTACKS:
            report.at("attacks").error(f"over the limit of {MOST_ATTACKS} attacks")
        else:
            weapons += creatures.natural_weapons(own, report.at("attacks"))
        if not any(weapon.innate and weapon.melee for weapon in weapons):
            weapons.append(evolve(self.weapons[FISTS], innate=True))
        return weapons

    def _grip(
        self, name: str, spec: MutantCarried, unit: MutantUnit, report: ErrorReport
    ) -> MutantWeapon:
        """The weapon as this unit carries it."""
        weapon, entry = self.weapons[name], self.entries[name]
        if spec.two_handed and weapon.other_grip:
            weapon = weapon.other_grip
        elif spec.two_handed not in (None, weapon.two_handed):
            report.at("two_handed").error(
                with_fix("it has no choice of grip", "remove two_handed", "remove two handed")
            )
        if unit.shield and weapon.two_handed and entry.two_hands:
            report.error(
                "a shield leaves no hand for a two-handed grip; remove shield, or remove two_handed"
            )
        if not (spec.understood or weapon.ancient):
            report.at("understood").error("only an ancient weapon needs working out; remove it")
        return spec.loaded(evolve(weapon, understood=spec.understood), bool(weapon.clip), report)

    def _spent(
        self, unit: MutantUnit, mutations: dict[str, Mutation], report: ErrorReport
    ) -> tuple[tuple[str, int], ...]:
        spent = {}
        for typed, minutes in unit.spent.items():
            with report.checking("spent"):
                name, _ = mutation_rows.find(self.mutations, typed)
                if name not in mutations or not mutations[name].once_a_day:
                    raise ValueError(f"{name} is not one of its once-a-day mutations; remove it")
                spent[SPENT + name] = counters.spent_minutes(minutes)
        return tuple(sorted(spent.items()))

    def _skills(self, unit: MutantUnit, report: ErrorReport) -> tuple[str, ...]:
        skills = tuple(dict.fromkeys(self._skill(typed, report) for typed in unit.skills if typed))
        if len(skills) > META_SKILLS:
            report.warn(f"the house rules give {META_SKILLS} meta-skills, not {len(skills)}")
        return skills

    def _skill(self, typed: str, report: ErrorReport) -> str:
        """Any name will do for a meta-skill, so a misspelt one can only be suspected."""
        if typed in self.skills:
            return self.skills.name(typed)
        for near in difflib.get_close_matches(fold(typed), map(fold, self.skills), 1, 0.8):
            name = self.skills.name(near)
            report.warn(f'"{typed}" is taken as a new meta-skill; did you mean "{name}"?')
        return typed


def _as_creature(table: Table, report: ErrorReport) -> Table:
    """The table, with the keys that it leaves to the bestiary."""
    given = canonical_keys(MutantUnit, table)
    if isinstance(typed := given.get("creature"), str) and typed:
        printed: Table = {"hit_dice": 1}
        with report.checking("creature"):
            printed = {"name": creatures.bestiary().name(typed), **creatures.as_unit(typed)}
        if "hit_dice" in given:
            printed.pop("hp", None)
        return {key: value for key, value in printed.items() if key not in given} | table
    return table


def _without_traveller(table: Table, report: ErrorReport) -> Table:
    kept = {}
    for key, value in table.items():
        if key in _TRAVELLER_KEYS:
            cause, fix = "is a Traveller key, not Mutant Future's", _TRAVELLER_KEYS[key]
            report.at(key).error(with_fix(cause, fix.in_file, fix.in_editor))
        elif fold(key) == "skills" and isinstance(value, dict):
            report.at(key).error(
                with_fix(
                    "meta-skills have no levels",
                    'write skills = ["Medical", "Stealth"]',
                    "fill in skills (such as Medical, Stealth)",
                )
            )
        else:
            kept[key] = value
    return kept


def _kind(unit: MutantUnit, report: ErrorReport) -> Kind:
    with report.checking("kind"):
        if "plant" in fold(unit.kind):
            raise ValueError(
                with_fix(
                    "the house rules allow no mutant plant as a character",
                    'write kind = "mutant", or kind = "creature" with hit_dice for a monster',
                    "set kind to mutant, or kind (creature) with hit dice for a monster",
                )
            )
        if unit.kind:
            return _KINDS[unit.kind]
    return Kind.CREATURE if unit.hit_dice else Kind.MUTANT


def _abilities(unit: MutantUnit, report: ErrorReport) -> tuple[int, int, int, int, int, int]:
    given: dict[int, int] = {}
    for typed, score in unit.abilities.items():
        with report.checking("abilities"):
            if _ABILITIES[typed] in given:
                raise ValueError(f'"{typed}" is {_ABILITIES.name(typed)} again; keep one')
            given[_ABILITIES[typed]] = score
    st, dex, con, wits, wil, cha = (given.get(index, AVERAGE) for index in range(6))
    return st, dex, con, wits, wil, cha


def _hit_points(unit: MutantUnit, kind: Kind, con: int, dice: HitDice, report: ErrorReport) -> int:
    if unit.hit_dice and kind is not Kind.CREATURE:
        report.at("hit_dice").error(
            with_fix(
                "is for creatures",
                'write kind = "creature", or give a level',
                "set kind to creature, or give a level",
            )
        )
    if unit.hp:
        return unit.hp
    if kind is Kind.CREATURE:
        if not unit.hit_dice:
            report.error(
                with_fix(
                    "a creature needs hit points",
                    "add hit_dice = 2, or hp = 9",
                    "fill in hit dice (such as 2), or hp (9)",
                )
            )
        return max(1, int(HP_A_HIT_DIE * dice.number) + dice.bonus)
    if kind.is_built:
        return ANDROID_HP
    return con * (HUMAN_HP if kind is Kind.PURE_HUMAN else MUTANT_HP)
