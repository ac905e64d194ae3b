"""The EDU check, by which someone made younger recalls today's skills."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from attrs import frozen

from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller import checks
from tactical.rules.traveller.regression.versions import has_edu_check, term_of, versions
from tactical.rules.traveller.upp import EDU

CHECK = "EDU check"

T = TypeVar("T")


@frozen
class Recall:
    #: What a characteristic adds to a task, in the ruleset that regression is laid over.
    characteristic_dm: Callable[[Stats, int], tuple[Modifier, ...]]

    def chance(self, stats: Stats) -> Fraction:
        return checks.chance(self.characteristic_dm(stats, EDU))

    def roll(self, referee: Referee, unit: Combatant) -> bool:
        return checks.roll(referee, unit, CHECK, self.characteristic_dm(unit.stats, EDU)).passes

    def outcomes(self, stats: Stats) -> tuple[tuple[Fraction, Stats], ...]:
        """Each version whose skills `use_skill` might read, with its chance."""
        if not term_of(stats):
            return ((Fraction(1), stats),)
        chance, (today, then) = self.chance(stats), versions(stats)
        if not has_edu_check(stats):
            return ((Fraction(1), then),)
        return (chance, today), (1 - chance, then)

    def use_skill(self, referee: Referee, unit: Combatant, skill: Callable[[Stats], T]) -> T:
        """Read a skill that is being put to use, with a check if age has changed it."""
        today, then = map(skill, versions(unit.stats))
        return today if today == then or self.roll(referee, unit) else then


def weighted(passed: Fraction, failed: Fraction, chance: Fraction) -> Fraction:
    """A probability that depends on a check with this chance of passing."""
    return chance * passed + (1 - chance) * failed
