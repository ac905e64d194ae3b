"""Lite between battles: first aid, and healing by the day."""

from fractions import Fraction
from typing import cast

from tactical.engine.model.rolls import Modifier, modifiers
from tactical.engine.model.sheet import CarriedWeapon, Sheet, Stats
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
from tactical.rules.lite import aid, tasks
from tactical.rules.lite.loader import CLASSES, ArmourEntry, LiteLoader, WeaponEntry
from tactical.rules.lite.ruleset import RECALL
from tactical.rules.lite.sheet import (
    LiteSheet,
    LiteWeapon,
    characteristic_modifier,
    sheet_of,
    skill_level,
)
from tactical.rules.traveller import checks, damage
from tactical.rules.traveller.recovery import MEDICAL, TravellerRecovery
from tactical.rules.traveller.upp import EDU, END, NAMES
from tactical.util.dice import DicePool
from tactical.util.reading import Table
from tactical.util.text import percent

FIRST_AID = 10  # minutes
ON_ONESELF = -2
POINTS_AN_EFFECT = 2
HEALING = DicePool(1)  # a day


class LiteRecovery(TravellerRecovery):
    recall = RECALL
    period = DAY
    spans = (FIRST_AID, HOUR, DAY, 3 * DAY, 7 * DAY)
    loader: LiteLoader

    def unit(
        self, stats: Stats, weapons: tuple[CarriedWeapon, ...], exporter: TableExporter
    ) -> Table:
        sheet, unit = sheet_of(stats), self.character(stats, exporter)
        items = sheet.items[1:] if _armour_dm(sheet) else sheet.items
        unit |= non_empty(
            weapons=without_fists(
                [self.weapon(carried, exporter) for carried in weapons], weapons, "Unarmed"
            ),
            **self.armour(stats, exporter),
            items=[non_empty(**item._asdict()) for item in items],
        )
        return unit if sheet.pace is None else unit | {"move": sheet.pace}

    def armour(self, stats: Stats, exporter: TableExporter) -> Table:
        sheet = sheet_of(stats)
        figures = sheet.protection._asdict()
        return ArmourEntry.export(stats, exporter, **figures, attack_dm=_armour_dm(sheet))

    def weapon(self, carried: CarriedWeapon, exporter: TableExporter) -> Table:
        weapon = cast(LiteWeapon, carried.weapon)
        usual = exporter.builtin_rows("weapons", WeaponEntry).get(weapon.name, WeaponEntry())
        classes = [name for name in CLASSES if tuple(CLASSES[name]) == weapon.difficulties]
        name = exporter.enter(
            "weapons",
            weapon.name,
            WeaponEntry,
            range=next(iter(classes), usual.range),
            damage=weapon.damage,
            regress=weapon.regress,
            grab=weapon.grab,
            skill=weapon.skill,
            clip=bursts.magazine(weapon),
            traits=weapon.traits,
            **bursts.keys_of(weapon),
        )
        own = {"attack_dm": weapon.attack_dm} if weapon.attack_dm != usual.attack_dm else {}
        return loaded(name, carried) | non_empty(fittings=weapon.fittings) | own

    def strippable(self, sheet: Sheet) -> bool:
        return not cast(LiteSheet, sheet).robot

    def treatment_refusal(self, carer: CampMember, patient: CampMember) -> str:
        return ""

    def terms(self, case: RestCase, injury: Injury) -> list[str]:
        end = _endurance(case, injury.wounds)
        terms = [f"a day's rest: {HEALING}, {end}; the next in {duration(DAY - injury.rested)}"]
        if injury.tended >= FIRST_AID:
            return [*terms, "has had first aid"]
        if case.carer is None:
            return [*terms, f"first aid would take {duration(FIRST_AID)}"]

        def task(stats: Stats) -> str:
            applied = _first_aid(case, stats)
            return ", ".join([*map(str, applied), percent(checks.chance(applied))])

        odds = f"{checks.NEEDS}, {self.describe_skill(case.carer, task)}"
        terms.append(f"first aid by {case.carer.name}, for twice the Effect: {odds}")
        if helper := self._helper(case):
            chances = aid.describe(aid.chances(RECALL, helper.stats, _medical))
            terms.append(f"and then {helper.name}'s aid: {chances}")
        return terms

    def rest(self, case: RestCase, injury: Injury, minutes: int, dice: RecoveryDice) -> Injury:
        wounds, rested, tended, _ = injury
        name, carer, full = case.patient.name, case.carer, case.patient.stats.sheet.health
        if carer and tended < FIRST_AID:
            tended = min(FIRST_AID, tended + minutes)
            if tended == FIRST_AID:
                first_aid = self.loader.rules.cached(_first_aid)
                applied = self.use_skill(carer, lambda stats: first_aid(case, stats), dice)
                if helper := self._helper(case):
                    skill = self.use_skill(helper, _medical, dice)
                    total = dice.throw(helper.name, f"aid to {carer.name}", DicePool(2), skill)
                    applied += modifiers(("aid", tasks.aid(total)))
                what = f"first aid on {name}, for {checks.TARGET}+"
                effect = tasks.effect(dice.throw(carer.name, what, DicePool(2), applied))
                dice.note(f"Effect {effect:+} restores {max(0, POINTS_AN_EFFECT * effect)}.")
                wounds = damage.healed(full, wounds, POINTS_AN_EFFECT * effect)
        if rested + minutes >= DAY and any(wounds):
            points = dice.throw(name, "a day's rest", HEALING, modifiers(_endurance(case, wounds)))
            wounds = damage.healed(full, wounds, points)
        return Injury(wounds, (rested + minutes) % DAY, tended)

    def _helper(self, case: RestCase) -> CampMember | None:
        """Whoever else would aid the carer best, if that aid does good on average."""
        mean = self.loader.rules.cached(_mean_aid)  # a forecast asks for every fall of the dice
        engaged = case.patient.name, case.carer and case.carer.name
        others = (member for member in case.company if member.name not in engaged)
        best = max(others, key=lambda member: mean(member.stats), default=None)
        return best if best and mean(best.stats) > 0 else None


def _armour_dm(sheet: LiteSheet) -> int:
    """The armour's DM to attacks, which a sheet lists as its first item."""
    return sum(item.attack_dm for item in sheet.items[:1] if item.name == (sheet.armour or "None"))


def _mean_aid(helper: Stats) -> Fraction:
    chances = aid.chances(RECALL, helper, _medical)
    return sum((dm * chance for dm, chance in chances.items()), Fraction(0))


def _medical(stats: Stats) -> tuple[Modifier, ...]:
    skill = checks.skill_modifier(MEDICAL, skill_level(stats, MEDICAL))
    return modifiers(skill, characteristic_modifier(stats, EDU))


def _first_aid(case: RestCase, carer: Stats) -> tuple[Modifier, ...]:
    kit = [(i.name, i.task_dm) for i in sheet_of(carer).items if i.skill in ("", MEDICAL)]
    alone = case.carer is not None and case.carer.name == case.patient.name
    return modifiers(
        *_medical(carer),
        ("on oneself", ON_ONESELF if alone else 0),
        *tasks.equipment(kit),
    )


def _endurance(case: RestCase, wounds: tuple[int, ...]) -> Modifier:
    left = case.patient.stats.sheet.health[END] - wounds[END]
    return checks.characteristic_modifier(NAMES[END], left)
