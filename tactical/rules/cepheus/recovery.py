"""Cepheus between battles: first aid, surgery, and healing by the day."""

from typing import cast

from tactical.engine.mechanics import supplies
from tactical.engine.model.rolls import Modifier, modifiers
from tactical.engine.model.sheet import CarriedWeapon, Sheet, Stats
from tactical.rules.cepheus import checks, counters, drugs
from tactical.rules.cepheus.loader import ArmourEntry, CepheusLoader, WeaponEntry
from tactical.rules.cepheus.ruleset import RECALL
from tactical.rules.cepheus.sheet import MOVE, CepheusSheet, CepheusWeapon, Policy, sheet_of
from tactical.rules.common import bursts
from tactical.rules.common.export import TableExporter, loaded, non_empty, without_fists
from tactical.rules.common.recovery import (
    DAY,
    HOUR,
    CampMember,
    Injury,
    RecoveryDice,
    RestCase,
    duration,
)
from tactical.rules.traveller import damage
from tactical.rules.traveller.checks import NEEDS, TARGET, chance, characteristic_dm
from tactical.rules.traveller.recovery import TravellerRecovery
from tactical.rules.traveller.sheet import FISTS
from tactical.rules.traveller.upp import EDU, END
from tactical.util.dice import DicePool
from tactical.util.reading import Table
from tactical.util.text import percent

MEDICINE = "Medicine"
FIRST_AID, SURGERY = 5, HOUR  # minutes
ON_ONESELF, SURGERY_ON_ONESELF, OTHER_SPECIES = -2, -4, -2
POINTS_AN_EFFECT = 2
RESTING, ACTIVE, IN_CARE = DicePool(1), 1, 2  # a day's healing, before the END DM
FATIGUE_HOURS = 3  # less the END DM
REPAIRS = 1  # points a day, for a robot


class CepheusRecovery(TravellerRecovery):
    """Comfort stands for a sickbay. `Injury.tended` runs through first aid, and on into surgery."""

    recall = RECALL
    period = DAY
    spans = (FIRST_AID, HOUR, DAY, 3 * DAY, 7 * DAY)
    comforts = True
    loader: CepheusLoader

    def unit(
        self, stats: Stats, weapons: tuple[CarriedWeapon, ...], exporter: TableExporter
    ) -> Table:
        sheet, unit = sheet_of(stats), self.character(stats, exporter)
        hull, structure = sheet.health if sheet.robot else (0, 0)
        listed = [self.weapon(carried, exporter) for carried in weapons]
        unit |= non_empty(
            age=sheet.age,
            hull=hull,
            structure=structure,
            behaviour=sheet.behaviour,
            weapons=without_fists(listed, weapons, "Unarmed"),
            **self.armour(stats, exporter),
            medicines=self.medicines(stats, exporter),
            reactions=sheet.policy is not Policy.SENSIBLE and sheet.policy,
            fearless=sheet.fearless,
            fatigued=bool(stats.condition(counters.FATIGUED)),
        )
        return unit if sheet.pace == MOVE else unit | {"move": sheet.pace}

    def armour(self, stats: Stats, exporter: TableExporter) -> Table:
        return ArmourEntry.export(stats, exporter, **sheet_of(stats).protection._asdict())

    def weapon(self, carried: CarriedWeapon, exporter: TableExporter) -> Table:
        weapon = cast(CepheusWeapon, carried.weapon)
        usual = exporter.builtin_rows("weapons", WeaponEntry).get(weapon.name)
        is_natural = usual and weapon.innate and weapon.name not in FISTS
        name = exporter.enter(
            "weapons",
            weapon.name,
            WeaponEntry,
            range=weapon.range,
            damage=usual.damage if usual and is_natural else weapon.damage,
            skill=weapon.skill,
            clip=bursts.magazine(weapon),
            bursts=weapon.bursts,
            reload=weapon.reload,
            strength=weapon.strength,
            least_strength=weapon.least_strength,
            traits=weapon.traits,
            **bursts.keys_of(weapon),
        )
        own = non_empty(fittings=weapon.fittings, damage=is_natural and weapon.damage)
        return loaded(name, carried) | own

    def medicines(self, stats: Stats, exporter: TableExporter) -> list[Table]:
        return [{"name": one.name, "charges": one.charges} for one in supplies.remaining(stats)]

    def aftermath(self, stats: Stats) -> Stats:
        """Drugs wear off, and leave their user fatigued. Their damage never kills."""
        for name, drug in drugs.ROWS.items():
            if stats.condition(counters.DRUGGED + name) or stats.condition(counters.ONSET + name):
                harm = max(0, min(drug.crash, sum(stats.health) - 1))
                health = damage.wounded(stats.health, stats.health == stats.full, harm)
                stats = stats._replace(health=health).with_condition(counters.FATIGUED, 1)
        return stats

    def elapse(self, unit: Table, sheet: Sheet, clock: int, minutes: int) -> list[str]:
        changes = super().elapse(unit, sheet, clock, minutes)
        hours = FATIGUE_HOURS - characteristic_dm(cast(CepheusSheet, sheet).upp[END])
        if unit.get("fatigued") and clock + minutes >= hours * HOUR:
            del unit["fatigued"]
            changes.append("the fatigue has passed")
        return changes

    def strippable(self, sheet: Sheet) -> bool:
        return sheet.has_hands and not sheet.is_machine

    def treatment_refusal(self, carer: CampMember, patient: CampMember) -> str:
        return "Medicine does nothing for a robot." if patient.stats.sheet.is_machine else ""

    def terms(self, case: RestCase, injury: Injury) -> list[str]:
        following = f"the next in {duration(DAY - injury.rested)}"
        if case.patient.stats.sheet.is_machine:
            return [f"repairs: {REPAIRS} point a day; {following}"]
        what, pool, applied = _a_day(case, injury.wounds)
        gain = ", ".join(map(str, (pool, *applied) if pool else applied)) or "nothing"
        terms = [f"{what}: {gain}; {following}"]
        if injury.tended >= FIRST_AID:
            terms.append("the time for first aid is past")
        elif case.carer:
            applied = _treatment(case, ON_ONESELF)
            times = "twice the Effect" if injury.rested < FIRST_AID else "the Effect"
            terms.append(f"first aid by {case.carer.name}, for {times}: {_odds(applied)}")
        else:
            terms.append(f"first aid would take {duration(FIRST_AID)}")
        if _can_operate(case, injury.wounds):
            odds = _odds(_treatment(case, SURGERY_ON_ONESELF))
            terms.append(f"surgery, if still seriously wounded, once a day: {odds}")
        elif all(injury.wounds):
            terms.append("surgery would need comfort, as a sickbay, and a carer with Medicine")
        return terms

    def rest(self, case: RestCase, injury: Injury, minutes: int, dice: RecoveryDice) -> Injury:
        wounds, rested, tended, _ = injury
        day_ends, full = rested + minutes >= DAY, case.patient.stats.sheet.health
        if case.patient.stats.sheet.is_machine:
            repaired = damage.healed(full, wounds, REPAIRS if day_ends else 0)
            return Injury(repaired, (rested + minutes) % DAY)
        spare = minutes
        if tended < FIRST_AID and case.carer:
            began, spare = rested - tended, max(0, minutes - (FIRST_AID - tended))
            if (tended := min(FIRST_AID, tended + minutes)) == FIRST_AID:
                effect = _check(case, "first aid", ON_ONESELF, dice)
                points = max(0, effect) * (POINTS_AN_EFFECT if began < FIRST_AID else 1)
                dice.note(f"Effect {effect:+} restores {points}.")
                wounds = damage.healed(full, wounds, points)
        elif tended < FIRST_AID and rested + minutes >= HOUR:
            tended = FIRST_AID
        done = FIRST_AID + SURGERY
        if FIRST_AID <= tended < done and _can_operate(case, wounds):
            tended = min(done, tended + spare)
            if tended == done:
                effect = _check(case, "surgery", SURGERY_ON_ONESELF, dice)
                points = POINTS_AN_EFFECT * effect if effect >= 0 else effect
                dice.note(
                    f"Effect {effect:+} {'restores' if points >= 0 else 'costs'} {abs(points)}."
                )
                wounds = _changed(full, wounds, points)
        if day_ends and any(wounds):
            what, pool, applied = _a_day(case, wounds)
            if pool:
                points = max(0, dice.throw(case.patient.name, what, pool, applied))
            else:
                points = sum(value for _, value in applied)
                points = points if all(wounds) else max(0, points)
                dice.note(f"{case.patient.name}, {what}: {points:+}.")
            wounds = _changed(full, wounds, points)
        return Injury(
            wounds, (rested + minutes) % DAY, min(tended, FIRST_AID) if day_ends else tended
        )


def _a_day(
    case: RestCase, wounds: tuple[int, ...]
) -> tuple[str, DicePool | None, tuple[Modifier, ...]]:
    """What kind of day it is, and the dice and points that it heals."""
    end = "END", characteristic_dm(case.patient.stats.sheet.health[END] - wounds[END])
    if all(wounds):
        return "a day seriously wounded", None, modifiers(end)
    if case.caring:
        return "an active day", None, modifiers(("active", ACTIVE), end)
    level = checks.skill_level(case.carer.stats, MEDICINE) if case.carer and case.comfort else None
    if level is not None and IN_CARE + level >= RESTING.mean:
        return "a day's medical care", None, modifiers(("care", IN_CARE), (MEDICINE, level), end)
    return "a day's rest", RESTING, modifiers(end)


def _can_operate(case: RestCase, wounds: tuple[int, ...]) -> bool:
    return bool(
        all(wounds) and case.comfort and case.carer and checks.knows(case.carer.stats, MEDICINE)
    )


def _treatment(case: RestCase, on_oneself: int) -> tuple[Modifier, ...]:
    carer, patient = case.carer, case.patient
    assert carer
    return modifiers(
        checks.skill_modifier(carer.stats, MEDICINE),
        checks.characteristic_modifier(carer.stats, EDU),
        ("on oneself", on_oneself if carer.name == patient.name else 0),
        ("another species", OTHER_SPECIES if patient.stats.sheet.is_beast else 0),
    )


def _check(case: RestCase, what: str, on_oneself: int, dice: RecoveryDice) -> int:
    assert case.carer
    purpose = f"{what} on {case.patient.name}, for {TARGET}+"
    return dice.throw(case.carer.name, purpose, DicePool(2), _treatment(case, on_oneself)) - TARGET


def _odds(applied: tuple[Modifier, ...]) -> str:
    return ", ".join([NEEDS, *map(str, applied), percent(chance(applied))])


def _changed(full: tuple[int, ...], wounds: tuple[int, ...], points: int) -> tuple[int, ...]:
    """Healed by so many points, or if they are below 0 worsened, but never to another 0."""
    if points >= 0:
        return damage.healed(full, wounds, points)
    left = [most - lost for most, lost in zip(full, wounds, strict=True)]
    for _ in range(-points):
        if max(left) > 1:
            left[left.index(max(left))] -= 1
    return tuple([most - now for most, now in zip(full, left, strict=True)])
