"""Mutant Future between battles: rest by the house rules, and looted ancient weapons."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import cast

from attrs import evolve

from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier, modifiers, net
from tactical.engine.model.sheet import CarriedWeapon, Sheet, Stats, Weapon
from tactical.rules.common.export import TableExporter, non_empty
from tactical.rules.common.flowcharts import DIE, FINISH, GOES_OFF, START, ChartAttempt, ChartMove
from tactical.rules.common.recovery import (
    DAY,
    HOUR,
    CampMember,
    Injury,
    Recovery,
    RecoveryCheck,
    RecoveryDice,
    RestCase,
    Study,
    StudyOdds,
    StudyResult,
    duration,
)
from tactical.rules.mutant_future import checks, export, medicines, meta_skills
from tactical.rules.mutant_future.charts import CON, INT
from tactical.rules.mutant_future.loader import MutantLoader
from tactical.rules.mutant_future.map_tasks import SHOCK
from tactical.rules.mutant_future.ruleset import MutantFuture
from tactical.rules.mutant_future.sheet import Kind, MutantSheet, MutantWeapon, sheet_of
from tactical.util.dice import Dice, DicePool
from tactical.util.reading import Table
from tactical.util.text import percent, plural

REST = 8 * HOUR
HEALS = dict.fromkeys(Kind, 2) | {Kind.PURE_HUMAN: 3, Kind.ANDROID: 4, Kind.SYNTHETIC_ANDROID: 4}
REPAIRED = 10
COMFORT = 1
CARING = -2
HIGH_CON, EXCEPTIONAL_CON = 13, 17


class MutantRecovery(Recovery):
    period = REST
    spans = (REST, HOUR, DAY, 3 * DAY, 7 * DAY)
    comforts = True
    loader: MutantLoader

    def house_rules(self, rules: Ruleset) -> Table:
        nodes = cast(MutantFuture, rules).weapon_chart
        charts = {next(iter(self.loader.charts)): {"nodes": nodes}}
        return super().house_rules(rules) | non_empty(charts=bool(nodes) and charts)

    def unit(
        self, stats: Stats, weapons: tuple[CarriedWeapon, ...], exporter: TableExporter
    ) -> Table:
        return export.unit(stats, weapons, exporter)

    def weapon(self, carried: CarriedWeapon, exporter: TableExporter) -> Table:
        return export.weapon(carried, exporter)

    def armour(self, stats: Stats, exporter: TableExporter) -> Table:
        return export.armour(sheet_of(stats), exporter)

    def strippable(self, sheet: Sheet) -> bool:
        return cast(MutantSheet, sheet).kind is not Kind.CREATURE

    def looted(self, weapon: Table, carried: CarriedWeapon, known: Sequence[Weapon]) -> Table:
        """Drop the old owner's grip. An ancient weapon needs study, unless its kind is known."""
        kept = {key: weapon[key] for key in weapon if key not in ("two_handed", "understood")}
        familiar = any(w.name == carried.weapon.name and not self.needs_study(w) for w in known)
        strange = cast(MutantWeapon, carried.weapon).ancient and not familiar
        return kept | {"understood": False} if strange else kept

    def medicines(self, stats: Stats, exporter: TableExporter) -> list[Table]:
        return medicines.export(stats, exporter)

    def looted_medicine(self, medicine: Table, known: Collection[str]) -> Table:
        kept = {key: value for key, value in medicine.items() if key != "understood"}
        return kept if medicine["name"] in known else kept | {"understood": False}

    def scavenged(self, party: Sequence[Combatant], weapon: Weapon) -> int:
        found = self.reloadable(weapon) and meta_skills.anyone(party, "Scavenge")
        return (weapon.clip + 1) // 2 if found else 0

    def treatment_refusal(self, carer: CampMember, patient: CampMember) -> str:
        skill = _skill(patient, carer)
        knows = sheet_of(carer.stats).knows(skill)
        return "" if knows else f"{patient.name} needs someone with {skill}."

    def terms(self, case: RestCase, injury: Injury) -> list[str]:
        terms = [f"each {duration(REST)}: {_describe_healing(healing(case, False))}"]
        if case.carer:
            check = _check(case, case.carer)
            chance = percent(Fraction(check.needs, 20))
            carer = f"{case.carer.name}, {check.what} ({chance})"
            terms.append(f"treated by {carer}: {_describe_healing(healing(case, True))}")
        if injury.rested:
            terms.append(f"the next in {duration(REST - injury.rested)}")
        return terms

    def rest(self, case: RestCase, injury: Injury, minutes: int, dice: RecoveryDice) -> Injury:
        (lost,), rested = injury.wounds, injury.rested + minutes
        if rested >= REST:
            carer = case.carer
            applied = healing(case, bool(carer and dice.passes(carer.name, _check(case, carer))))
            dice.note(f"{case.patient.name} rests for {_describe_healing(applied)}.")
            lost = max(0, lost - max(0, net(applied)))
        return Injury((lost,), rested % REST)

    def elapse(self, unit: Table, sheet: Sheet, clock: int, minutes: int) -> list[str]:
        spent = unit.pop("spent", {})
        if waiting := {name: left - minutes for name, left in spent.items() if left > minutes}:
            unit["spent"] = waiting
        changes = [f"{name} is ready again" for name in spent if name not in waiting]
        if cast(MutantSheet, sheet).knows("Crafting") and any(sheet.left):
            changes += self._fletch(unit, sheet, (clock + minutes) // REST - clock // REST)
        return changes

    def _fletch(self, unit: Table, sheet: Sheet, rests: int) -> Iterator[str]:
        """Make shots for its own primitive weapons, up to what each comes with."""
        left = rests * meta_skills.FLETCHED
        for table, weapon in zip(unit.get("weapons", ()), sheet.weapons, strict=False):
            if not self.reloadable(weapon) or cast(MutantWeapon, weapon).ancient:
                continue
            loads = min(left, weapon.fired)
            usual = self.loader.weapons[weapon.name].spare_clips
            clips = max(0, min((left - loads) // weapon.clip, usual - weapon.spare_clips))
            if made := loads + clips * weapon.clip:
                table["rounds"] = weapon.clip - weapon.fired + loads
                table["clips"] = weapon.spare_clips + clips
                left -= made
                yield f"makes {plural(made, 'shot')} for the {weapon.name}"

    def needs_study(self, weapon: Weapon) -> bool:
        return not cast(MutantWeapon, weapon).understood

    def study_odds(self, study: Study) -> StudyOdds:
        attempt = self._attempt(study)
        chances = attempt.chances()
        applied = meta_skills.technology(sheet_of(study.worker.stats), attempt.chart.name)
        terms = [
            f"chart {attempt.chart.name}, from {attempt.node}",
            ", ".join([f"1d{DIE}", *map(str, applied)]),
            f"{attempt.rolls} rolls, at {attempt.per_hour} an hour",
            f"if it goes off: {_harm(study)} to {study.worker.name}",
        ]
        if attempt.fewest_rolls is None:
            terms.append(f"no roll leads to {FINISH} at this INT")
        return StudyOdds(chances.understood, chances.mishap, chances.goes_off, tuple(terms))

    def study(self, study: Study, dice: Dice) -> StudyResult:
        """It ends early with understanding, or when the weapon goes off."""
        attempt, name = self._attempt(study), study.worker.name
        moves = list(attempt.walk(dice))
        lines, damage = [f"{name} {_describe_move(move, attempt.modifier)}." for move in moves], 0
        if moves[-1].went_off:
            pool = _harm(study)
            faces = dice.roll(pool.number, pool.sides, f"damage to {name}")
            pain = sheet_of(study.worker.stats).pain
            damage = max(1, sum(faces) + pool.bonus) * pain
            rolled = f"{pool} [{' '.join(map(str, faces))}]"
            if pain > 1:
                rolled += f", pain x{pain}"
            lines.append(f"The {study.item.name} goes off: {rolled} = {damage} to {name}.")
        minutes = -(-HOUR * len(moves) // attempt.per_hour)
        reached = moves[-1].ends_at
        return StudyResult(
            reached == FINISH, minutes, damage, reached, tuple(lines), attempt, tuple(moves)
        )

    def _attempt(self, study: Study) -> ChartAttempt:
        artifacts = self.loader.artifacts
        assert artifacts
        chart = next(iter(artifacts.charts)) if isinstance(study.item, Weapon) else medicines.CHART
        sheet = sheet_of(study.worker.stats)
        node = study.reached if study.reached in artifacts.charts[chart].nodes else START
        score = sheet.abilities[INT]
        attempt = artifacts.attempt(chart, score, study.hours, study.helpers, node, halts=True)
        return evolve(attempt, modifier=net(meta_skills.technology(sheet, chart)))


def _harm(study: Study) -> DicePool:
    """What the thing does if it goes off."""
    return study.item.damage[0] if isinstance(study.item, MutantWeapon) else SHOCK


def _describe_move(move: ChartMove, modifier: int) -> str:
    total = f" {modifier:+} = {move.total}" if modifier else ""
    mishap = f", a mishap: 1d{GOES_OFF} [{move.mishap_die}]" if move.mishap_die else ""
    return f"at {move.node}: 1d{DIE} [{move.die}]{total}, to {move.to}{mishap}"


def healing(case: RestCase, treated: bool) -> tuple[Modifier, ...]:
    """What one rest heals, part by part."""
    sheet = sheet_of(case.patient.stats)
    usual, con = HEALS[sheet.kind], sheet.abilities[CON]
    better = REPAIRED if sheet.kind.is_built else 2 * usual
    sheltered = not case.comfort and _in_company(case, "Survival")
    fed = not sheet.kind.is_built and _in_company(case, "Agriculture")
    return modifiers(
        (sheet.kind, usual),
        *[
            (name, int(usual * row.heals) - usual + row.regenerates)
            for name, row in sheet.traits.items()
        ],
        (_skill(case.patient, case.carer), better - usual if treated else 0),
        ("comfort", COMFORT if case.comfort else 0),
        ("Survival", COMFORT if sheltered else 0),
        ("Agriculture", meta_skills.WELL_FED if fed else 0),
        (f"CON {con}", 2 if con >= EXCEPTIONAL_CON else 1 if con >= HIGH_CON else 0),
        ("treating", CARING if case.caring else 0),
    )


def _describe_healing(applied: tuple[Modifier, ...]) -> str:
    return f"{max(0, net(applied))} HP ({', '.join(map(str, applied))})"


def _in_company(case: RestCase, skill: str) -> bool:
    return any(sheet_of(member.stats).knows(skill) for member in case.company)


def _skill(patient: CampMember, carer: CampMember | None) -> str:
    """The one that the carer treats with, or else would need."""
    if sheet_of(patient.stats).kind.is_built:
        return "Tinkering"
    known = [
        name for name in ("Medical", "Herbalism") if carer and sheet_of(carer.stats).knows(name)
    ]
    return known[0] if known else "Medical"


def _check(case: RestCase, carer: CampMember) -> RecoveryCheck:
    score = sheet_of(carer.stats).abilities[INT]
    what = f"{_skill(case.patient, carer)} on {case.patient.name} with INT {score}"
    return RecoveryCheck(what, DicePool(1, 20), (), checks.passing(score, ()), under=True)
