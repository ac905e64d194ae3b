"""What damage does to flesh or to a robot, and how wounds slow a combatant."""

from fractions import Fraction

from tactical.engine.events import Wounded
from tactical.engine.mechanics import casualties
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.shots import Odds
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.rolls import Check, Modifier, modifiers, net
from tactical.engine.model.sheet import Stats
from tactical.engine.model.turn import SignificantAndMinor
from tactical.rules.cepheus import checks, counters, drugs, robots
from tactical.rules.cepheus.sheet import Stance, sheet_of, stance_of
from tactical.rules.traveller import damage
from tactical.rules.traveller.armour import ABLATED
from tactical.rules.traveller.checks import TARGET
from tactical.rules.traveller.damage import CRAWL, Damages
from tactical.rules.traveller.upp import END
from tactical.rules.traveller.wounds import TravellerWounds

DEATH_SAVE = "Routine"


class CepheusWounds(TravellerWounds):
    def __init__(self, death_saves: bool) -> None:
        self.has_death_saves = death_saves

    def status(self, stats: Stats) -> Status:
        if stats.sheet.is_machine:
            return robots.status(stats)
        found = damage.status(stats.health)
        return Status.DYING if self.has_death_saves and found is Status.UNCONSCIOUS else found

    def death_save(self, referee: Referee, unit: Combatant) -> Status:
        if unit.stats.sheet.is_machine or not self.has_death_saves:
            return Status.UNCONSCIOUS
        applied = modifiers(
            checks.characteristic_modifier(unit.stats, END), (DEATH_SAVE, checks.LADDER[DEATH_SAVE])
        )
        roll = referee.make_check(unit, "death save", Check(2, 6, applied, TARGET))
        if sum(roll.dice) == 12:
            return Status.UNCONSCIOUS
        return Status.DYING if roll.passes else Status.DEAD


def is_serious(stats: Stats) -> bool:
    return damage.is_serious(stats) and not stats.sheet.is_machine


def pace(stats: Stats) -> float:
    """The metres of a whole turn's move."""
    sheet, stance = sheet_of(stats), stance_of(stats)
    if stats.condition(counters.GRAPPLING):
        return 0
    if is_serious(stats):
        return min(sheet.pace, CRAWL)
    each = sheet.pace * (robots.move_share(stats) if sheet.robot else 1)
    if stance == Stance.PRONE:
        each = min(each, CRAWL)
    elif stance == Stance.CROUCHED:
        each /= 2
    return SignificantAndMinor.MINOR * each


def armour(target: Stats, laser: bool = False) -> int:
    protection = sheet_of(target).protection
    rating = protection.laser - target.condition(ABLATED) if laser else protection.rating
    return max(0, rating - (robots.hits(target, robots.ARMOUR) if target.sheet.is_machine else 0))


def stops(target: Stats, laser: bool = False, armoured: bool = True) -> tuple[Modifier, ...]:
    """All that comes off the damage."""
    return modifiers(
        (target.sheet.armour, -armour(target, laser) if armoured else 0),
        ("drug", -sum([drug.soaks for drug in drugs.working(target)])),
    )


def odds(damages: Damages, target: Stats) -> Odds:
    if target.sheet.is_machine:
        return robots.odds(damages, target)[0]
    return damage.odds(damages, target.health, target.health == target.full)


def mean(damages: Damages, target: Stats) -> Fraction:
    if target.sheet.is_machine:
        return robots.odds(damages, target)[1]
    return damage.mean(damages, target.health)


def deal(
    referee: Referee,
    side: int,
    target: Combatant,
    faces: tuple[int, ...],
    applied: tuple[Modifier, ...],
    least: int = 0,
    cause: str = "",
) -> None:
    """Deal the faces and their modifiers. `side` rolls for where a robot is hit."""
    stats, total = target.stats, max(0, sum(faces) + net(applied))
    notes = [cause, *map(str, applied), f"at least {least}" if least > total else ""]
    how, total = ", ".join(filter(None, notes)), max(least, total)
    if stats.sheet.is_machine:
        robots.strike(referee, side, target, faces, total, how)
    else:
        health = damage.wounded(stats.health, stats.health == stats.full, total)
        status = referee.rules.wounds.status(stats._replace(health=health))
        casualties.wound(referee, Wounded(target.id, faces, total, health, how), status)
    counters.lose_aim(referee, target, "is knocked off aim")
