"""Lite's armour, and what wounds do to a combatant and its move."""

from tactical.engine.mechanics import condition_changes
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import RUNNING
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.conditions import AIMING
from tactical.engine.model.sheet import Stats
from tactical.rules.lite.sheet import LiteWeapon, Trait, sheet_of
from tactical.rules.traveller.armour import ABLATED
from tactical.rules.traveller.damage import CRAWL, is_serious, status
from tactical.rules.traveller.wounds import TravellerWounds

ENCOUNTER_MOVE = 12


class LiteWounds(TravellerWounds):
    has_death_saves = False

    def status(self, stats: Stats) -> Status:
        return status(stats.health)

    def death_save(self, referee: Referee, unit: Combatant) -> Status:
        """No wound leaves anyone dying, so there is nothing to roll for."""
        return Status.UNCONSCIOUS


def pace(unit: Combatant) -> tuple[float, float]:
    """The seriously wounded can only crawl."""
    own = sheet_of(unit.stats).pace
    move = ENCOUNTER_MOVE if own is None else own
    if is_serious(unit.stats):
        return min(move, CRAWL), min(move, CRAWL)
    return move, RUNNING * move


def against_lasers(stats: Stats) -> int:
    return max(0, sheet_of(stats).protection.laser - stats.condition(ABLATED))


def armour(target: Stats, weapon: LiteWeapon) -> int:
    if Trait.LASER in weapon.traits:
        return against_lasers(target)
    return sheet_of(target).protection.rating


def knock_off_aim(referee: Referee, unit: Combatant) -> None:
    condition_changes.clear(referee, unit, AIMING, "is knocked off aim" if unit.active else "")
