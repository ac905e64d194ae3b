"""Surprise and morale."""

from tactical.engine.events import ConditionSet, SideRolled
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Morale
from tactical.engine.model.combatant import FALLEN, Combatant
from tactical.engine.model.rolls import Modifier, modifiers, net
from tactical.rules.mutant_future import counters, meta_skills
from tactical.rules.mutant_future.sheet import sheet_of

ALERT = 3
MORALE = 7


class MutantMorale(Morale):
    surrenders_if_trapped = False

    def surprise(self, referee: Referee) -> tuple[int, ...]:
        battle, surprised = referee.battle, []
        for side, friends in enumerate(battle.friends):
            if any(unit.active for unit in friends):
                purpose = f"surprise for {battle.setup.sides[side].name}"
                applied = meta_skills.on_surprise(friends, battle.foes[side]) + _alertness(friends)
                roll = referee.check(side, 1, 6, purpose, applied, ALERT)
                referee.emit(SideRolled(side, "surprise", roll, roll.passes))
                if not roll.passes:
                    surprised.append(side)
        return tuple(surprised)

    def holds(self, referee: Referee, side: int) -> bool:
        """A side rolls after its first loss, and again when half are down."""
        friends, listed = referee.battle.friends[side], referee.battle.setup.sides[side]
        units = [unit for unit in friends if not (unit.awaited or unit.captive)]
        down = sum(unit.status in FALLEN for unit in units)
        due = 2 if 2 * down >= len(units) else min(down, 1)
        if due <= friends[0].stats.condition(counters.MORALE):
            return True
        referee.emit(ConditionSet(friends[0].id, counters.MORALE, due))
        own = [sheet_of(unit.stats).morale for unit in units if unit.active]
        needs = listed.morale or max([score or MORALE for score in own], default=MORALE)
        applied = meta_skills.on_morale(friends)
        roll = referee.check(side, 2, 6, f"morale for {listed.name}", applied, needs, under=True)
        referee.emit(SideRolled(side, "morale", roll, roll.passes))
        return roll.passes


def _alertness(friends: list[Combatant]) -> tuple[Modifier, ...]:
    """That of whoever is most alert."""
    each = [
        modifiers(*[(name, row.alert) for name, row in sheet_of(unit.stats).traits.items()])
        for unit in friends
        if unit.active
    ]
    return max(each, key=net)
