"""Surprise and morale, as the Traveller rulesets roll them."""

from collections.abc import Callable, Iterable

from tactical.engine.events import SideRolled
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Morale
from tactical.engine.model.combatant import FALLEN, Combatant
from tactical.engine.model.rolls import OPPOSED, modifiers
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller.regression.recall import Recall

LEAD_TO_SURPRISE = 3
LARGE_PARTY = 8
MORALE = 7
ASSET, CROWD = 1, -1  # for each of a leader and Tactics, and for a large party
LEADER_DOWN, HALF_DOWN = -2, -2


class TravellerMorale(Morale):
    def __init__(self, knows: Callable[[Stats, str], bool], recall: Recall) -> None:
        self._knows = knows
        self._recall = recall

    def surprise(self, referee: Referee) -> tuple[int, ...]:
        """A side is surprised if another side's total beats its own by three or more."""
        battle, totals = referee.battle, {}
        for side, friends in enumerate(battle.friends):
            if present := [unit for unit in friends if unit.active]:
                applied = modifiers(
                    *(
                        (skill, ASSET if self._anyone_knows(referee, present, skill) else 0)
                        for skill in ("Leader", "Tactics")
                    ),
                    ("eight or more", CROWD if len(present) >= LARGE_PARTY else 0),
                )
                purpose = f"surprise for {battle.setup.sides[side].name}"
                roll = referee.check(side, 1, 6, purpose, applied, OPPOSED)
                referee.emit(SideRolled(side, "surprise", roll))
                totals[side] = roll.total
        best = max(totals.values(), default=0)
        return tuple(side for side, total in totals.items() if best - total >= LEAD_TO_SURPRISE)

    def holds(self, referee: Referee, side: int) -> bool:
        battle = referee.battle
        units = [unit for unit in battle.friends[side] if not (unit.awaited or unit.captive)]
        down = sum(unit.status in FALLEN for unit in units)
        if 4 * down < len(units):
            return True
        leaders = [unit for unit in units if battle.setup.units[unit.id].leader]
        leading: list[Combatant] = [unit for unit in leaders if unit.active]
        leader_down = not leading and any(unit.status in FALLEN for unit in leaders)
        applied = modifiers(
            ("leader", ASSET if leading else 0),
            ("leader's Tactics", ASSET if self._anyone_knows(referee, leading, "Tactics") else 0),
            ("leader down", LEADER_DOWN if leader_down else 0),
            ("over half down", HALF_DOWN if 2 * down > len(units) else 0),
        )
        listed = battle.setup.sides[side]
        roll = referee.check(
            side, 2, 6, f"morale for {listed.name}", applied, listed.morale or MORALE
        )
        referee.emit(SideRolled(side, "morale", roll, roll.passes))
        return roll.passes

    def _anyone_knows(self, referee: Referee, units: Iterable[Combatant], skill: str) -> bool:
        return any(
            self._recall.use_skill(referee, unit, lambda stats: self._knows(stats, skill))
            for unit in units
        )
