"""Making a shot or a blow: the part that is the same in every ruleset."""

from tactical.engine.events import Attacked
from tactical.engine.mechanics import condition_changes, fog
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.shots import Shot
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Roll


def strike(referee: Referee, attacker: Combatant, target: Combatant, shot: Shot) -> bool:
    """Have the ruleset roll it, and apply the effects of a hit. Return whether it hit."""
    hit = referee.rules.attacks.roll(referee, attacker, target, shot)
    for effect in shot.effects if hit else ():
        effect.apply(referee, shot.weapon.name, attacker, target)
    fog.reveal(referee, attacker, target.side)
    return hit


def record_roll(
    referee: Referee, attacker: Combatant, target: Combatant, shot: Shot, roll: Roll, hit: bool
) -> None:
    """A ruleset calls this once it has rolled to hit, and before it deals damage."""
    weapon, mode, chance = shot.weapon.name, shot.mode, float(shot.hit)
    referee.emit(Attacked(attacker.id, target.id, weapon, mode.name, roll, hit, chance, mode.melee))
    if attacker.stats.conditions:
        condition_changes.end_by_attack(referee, attacker)
