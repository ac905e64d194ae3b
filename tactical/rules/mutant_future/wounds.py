"""What damage does, and the exact odds of it."""

from collections import Counter
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tactical.engine.events import ConditionSet, Wounded
from tactical.engine.mechanics import casualties, condition_changes
from tactical.engine.mechanics.effects import Inflict
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Wounds
from tactical.engine.mechanics.shots import Odds
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import BLEEDING, BLIND, CONCENTRATING
from tactical.engine.model.sheet import Stats
from tactical.rules.mutant_future import checks, counters
from tactical.rules.mutant_future.charts import DAZZLED, Save
from tactical.rules.mutant_future.harm import NO_DAMAGE, DamageType
from tactical.rules.mutant_future.sheet import sheet_of
from tactical.util.caches import process_cache
from tactical.util.dice import DicePool, totals


class Blow(NamedTuple):
    """All that the odds of one attack depend on."""

    hits: int  # how many faces of the d20 hit
    threats: int  # how many of those threaten a critical
    damage: DicePool
    extra_dice: int = 0  # d6, rolled with the damage
    type: DamageType = DamageType.PLAIN
    besides: tuple[tuple[int, Fraction], ...] = ()  # further damage of a hit, with each chance
    afflicts: float = 0  # what a hit's conditions are worth
    share: Fraction | None = None  # of the hits, those that further rolls let through


class MutantWounds(Wounds):
    def __init__(self, kills_unconscious: bool) -> None:
        self.kills_unconscious = kills_unconscious

    def status(self, stats: Stats) -> Status:
        return status(stats.health[0], sheet_of(stats).mook)

    def lose(self, referee: Referee, unit: Combatant, damage: int, how: str) -> None:
        lose(referee, unit, (), damage, how)

    def death_save(self, referee: Referee, unit: Combatant) -> Status:
        roll = checks.saving_throw(referee, unit, Save.DEATH)
        if roll.dice == (20,):
            return Status.UNCONSCIOUS
        return Status.DYING if roll.passes else Status.DEAD

    def after_correction(self, referee: Referee, unit: Combatant) -> None:
        if not unit.stats.health[0]:
            drop(referee, unit)


def roll_damage(
    referee: Referee,
    side: int,
    target: Combatant,
    pool: DicePool,
    how: str = "",
    type: DamageType = DamageType.PLAIN,
    source: Combatant | None = None,
    *,
    extra_dice: int = 0,
    halved: bool = False,
) -> None:
    """`source` is whoever Damage Turning would send it back to."""
    if not pool.number:
        return
    pool = sheet_of(target.stats).suffered(pool, type, extra_dice)
    if pool == NO_DAMAGE:
        shrug_off(referee, target, type)
        return
    dice = referee.roll(side, pool.number, pool.sides, f"damage to {target.name}")
    if extra_dice:
        dice += referee.roll(side, extra_dice, 6, f"more damage to {target.name}")
    notes = [dice_text(pool, extra_dice)] if pool.bonus or extra_dice else []
    notes += filter(None, [how, "halved" if halved else ""])
    _deal(referee, target, dice, dealt(sum(dice), pool, halved), notes, type, source)


def critical(referee: Referee, target: Combatant, blow: Blow, source: Combatant) -> None:
    if sheet_of(target.stats).mook:
        damage = max(_most(blow), target.stats.health[0])
        lose(referee, target, (), damage, "critical hit: a mook is out at once")
    elif blow.damage.number:
        notes = [f"critical hit: the most of {dice_text(blow.damage, blow.extra_dice)}"]
        _deal(referee, target, (), _most(blow), notes, blow.type, source)


def shrug_off(referee: Referee, unit: Combatant, type: DamageType) -> None:
    lose(referee, unit, (), 0, f"proof against {type}")


def dice_text(pool: DicePool, extra_dice: int) -> str:
    if not pool.number:
        return "no damage"
    return f"{extra_dice}d6+{pool}" if extra_dice else str(pool)


def lose(referee: Referee, unit: Combatant, dice: tuple[int, ...], damage: int, how: str) -> None:
    """Take hit points off, ignoring screens and spare hit points."""
    stats, sheet = unit.stats, sheet_of(unit.stats)
    left = max(0, stats.health[0] - damage)
    casualties.wound(
        referee, Wounded(unit.id, dice, damage, (left,), how), status(left, sheet.mook)
    )
    if not left:
        drop(referee, unit)
    elif damage and sheet.bleeds and not stats.condition(BLEEDING):
        text = f"is bleeding: {sheet.bleeds} HP a round until bandaged"
        referee.emit(ConditionSet(unit.id, BLEEDING, sheet.bleeds, text))


def status(left: int, mook: bool) -> Status:
    return Status.ACTIVE if left else Status.DEAD if mook else Status.DYING


def drop(referee: Referee, unit: Combatant) -> None:
    """End what lasts only while there are hit points."""
    for counter in counters.SCREEN, counters.SPARE:
        condition_changes.clear(referee, unit, counter)
    condition_changes.end_harmful(referee, unit)


def absorbs(stats: Stats, type: DamageType) -> int:
    """What is left of its second pool against a type of damage."""
    if type is DamageType.PLAIN or not any(type in row.absorbs for row in sheet_of(stats).rows):
        return 0
    return stats.full[0] - stats.condition(counters.ABSORBED)


def turns_back(stats: Stats) -> int:
    return stats.condition(counters.TURNING) if stats.condition(CONCENTRATING) else 0


def endurance(stats: Stats, type: DamageType = DamageType.PLAIN) -> int:
    """How much rolled damage it takes to drop, in one blow or several."""
    left = stats.health[0] + stats.condition(counters.SPARE)
    return max(1, _screened(stats, type) - (-left // sheet_of(stats).pain))


def type_of(blows: tuple[Blow, ...]) -> DamageType:
    return blows[0].type if blows else DamageType.PLAIN


@process_cache(16384)
def odds(blows: tuple[Blow, ...], endures: int, mook: bool) -> Odds:
    """The blows' odds. Their worth is the average share of `endures` that they deal."""
    taken, rolls = _taken(blows, endures, mook)
    down = Fraction(taken.get(endures, 0), rolls)
    worth = sum([total * weight for total, weight in taken.items()]) / (rolls * endures)
    for blow in blows:
        if blow.afflicts:
            worth += (1 - worth) * blow.afflicts * blow.hits / 20
    return Odds(down, down if mook else Fraction(0), worth)


def expected_damage(blows: tuple[Blow, ...], target: Stats) -> Fraction:
    """The mean hit points lost, after any screen, pain and spare hit points."""
    sheet, type = sheet_of(target), type_of(blows)
    screen, spare = _screened(target, type), target.condition(counters.SPARE)
    endures = endurance(target, type)
    taken, rolls = _taken(blows, endures, sheet.mook)
    lost = sum(
        weight * max(0, min(target.health[0], (total - screen) * sheet.pain - spare))
        for total, weight in taken.items()
    )
    return Fraction(lost, rolls)


def dealt(total: int, pool: DicePool, halved: bool = False) -> int:
    """The damage of a total on the dice."""
    if not pool.number:
        return 0
    return max(1, (total + pool.bonus) // (2 if halved else 1))


def _screened(stats: Stats, type: DamageType) -> int:
    """How much is stopped before any of it hurts."""
    screens = stats.condition(counters.SCREEN) + turns_back(stats) if stats.conditions else 0
    return screens + absorbs(stats, type)


def _taken(blows: tuple[Blow, ...], endures: int, mook: bool) -> tuple[dict[int, int], int]:
    """The weight of each total of rolled damage, up to `endures`, and the weights' sum."""
    taken, rolls = {0: 1}, 1
    for blow in blows:
        results, ways = _results(blow, endures if mook else 0)
        after: Counter[int] = Counter()
        for before, weight in taken.items():
            for damage, times in results:
                after[min(before + damage, endures)] += weight * times
        taken, rolls = after, rolls * ways
    return taken, rolls


@process_cache(2048)
def _results(blow: Blow, fells: int) -> tuple[list[tuple[int, int]], int]:
    """Each damage with its weight, and the weights' sum. A critical deals at least `fells`."""
    pool, criticals = blow.damage, blow.threats * blow.hits
    sums = _added(totals(pool.number, pool.sides), totals(blow.extra_dice))
    rolls = sum(sums.values())
    hits = Counter({max(fells, _most(blow)): criticals * rolls})
    for total, weight in sums.items():
        hits[dealt(total, pool)] += (20 * blow.hits - criticals) * weight
    if blow.besides:
        scale = lcm(*[chance.denominator for _, chance in blow.besides])
        hits = _added(hits, {damage: int(chance * scale) for damage, chance in blow.besides})
        rolls *= scale
    through, of = (1, 1) if blow.share is None else blow.share.as_integer_ratio()
    results, ways = (
        [(damage, through * weight) for damage, weight in hits.items()],
        400 * rolls * of,
    )
    return [(0, ways - through * hits.total()), *results], ways


def _added(one: dict[int, int], other: dict[int, int]) -> Counter[int]:
    """The weights of the sum of two rolls."""
    sums: Counter[int] = Counter()
    for first, weight in one.items():
        for second, times in other.items():
            sums[first + second] += weight * times
    return sums


def _deal(
    referee: Referee,
    unit: Combatant,
    dice: tuple[int, ...],
    damage: int,
    notes: list[str],
    type: DamageType,
    source: Combatant | None,
) -> None:
    """Screens soak it first. Pain multiplies the rest, which spare HP take before real ones."""
    stats, sheet, rolled = unit.stats, sheet_of(unit.stats), damage
    if turns_back(stats):
        damage = _soak(referee, unit, counters.TURNING, damage, "turns back", notes)
    turned = rolled - damage
    damage = _soak(referee, unit, counters.SCREEN, damage, "the screen soaks", notes)
    if absorbed := min(damage, left := absorbs(stats, type)):
        referee.emit(ConditionSet(unit.id, counters.ABSORBED, stats.full[0] - left + absorbed))
        notes.append(f"absorbs {absorbed}, {left - absorbed} left")
        damage -= absorbed
    if damage and sheet.pain > 1:
        damage *= sheet.pain
        notes.append(f"pain x{sheet.pain}")
    damage = _soak(referee, unit, counters.SPARE, damage, "spare HP take", notes)
    lose(referee, unit, dice, damage, "; ".join(notes))
    if any(type in row.blinded_by for row in sheet.rows):
        Inflict(BLIND, DAZZLED).apply(referee, type, unit, unit)
    if turned and source and source.active:
        _deal(referee, source, (), turned, [f"turned back by {unit.name}"], DamageType.PLAIN, None)


def _soak(
    referee: Referee, unit: Combatant, counter: str, damage: int, text: str, notes: list[str]
) -> int:
    held = unit.stats.condition(counter)
    if soaked := min(held, damage):
        referee.emit(ConditionSet(unit.id, counter, held - soaked))
        notes.append(f"{text} {soaked}, {held - soaked} left")
    return damage - soaked


def _most(blow: Blow) -> int:
    pool = blow.damage
    return dealt(pool.number * pool.sides + 6 * blow.extra_dice, pool)
