"""Tasks by those who have been made younger."""

from fractions import Fraction

from attrs import evolve

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import TaskAid, TaskPace, Tasks
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import net
from tactical.engine.model.setup import Feature
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller.regression.display import OUT_OF_REACH, needs_with_check
from tactical.rules.traveller.regression.life import AGE
from tactical.rules.traveller.regression.recall import Recall, weighted
from tactical.rules.traveller.regression.versions import is_out_of_reach, term_of, versions
from tactical.util.errors import Refusal


class AgeingTasks(Tasks):
    """A ruleset's own tasks, with an EDU check wherever age has changed the skill."""

    def __init__(self, plain: Tasks, recall: Recall) -> None:
        self._plain = plain
        self._recall = recall
        self.has_aid = plain.has_aid

    def paces(self, stats: Stats, feature: Feature) -> tuple[TaskPace, ...]:
        if not term_of(stats):
            return self._plain.paces(stats, feature)
        today, then = (self._plain.paces(version, feature) for version in versions(stats))
        if is_out_of_reach(stats, feature.skill):
            return tuple(pace._replace(needs=OUT_OF_REACH, chance=Fraction(0)) for pace in today)
        chance = self._recall.chance(stats)
        return tuple(_either(*pair, chance) for pair in zip(today, then, strict=True))

    def attempt(self, referee: Referee, unit: Combatant, feature: Feature, pace: str) -> bool:
        stats = unit.stats
        if is_out_of_reach(stats, feature.skill):
            text = f"finds {feature.skill} {OUT_OF_REACH}"
            referee.emit(ConditionSet(unit.id, AGE, stats.condition(AGE), text))
            return False
        paces, (today, then) = self._plain.paces, versions(stats)
        at_stake = _differ(paces(today, feature)[0], paces(then, feature)[0])
        forgets = at_stake and not self._recall.roll(referee, unit)
        stand_in = evolve(unit, stats=then if forgets else today)
        return self._plain.attempt(referee, stand_in, feature, pace)

    def aid(self, helper: Stats, worker: Combatant, feature: Feature) -> TaskAid | Refusal:
        if is_out_of_reach(helper, feature.skill) or is_out_of_reach(worker.stats, feature.skill):
            return Refusal(f"{feature.skill} is {OUT_OF_REACH}.")
        return self._plain.aid(helper, worker, feature)

    def give_aid(
        self, referee: Referee, helper: Combatant, worker: Combatant, feature: Feature
    ) -> None:
        self._plain.give_aid(referee, helper, worker, feature)

    def is_medic(self, stats: Stats) -> bool:
        return self._plain.is_medic(stats)

    def works_as_medic(self, referee: Referee, unit: Combatant) -> bool:
        return self._recall.use_skill(referee, unit, self.is_medic)


def _either(passed: TaskPace, failed: TaskPace, chance: Fraction) -> TaskPace:
    if not _differ(passed, failed):
        return passed
    change = net(failed.modifiers) - net(passed.modifiers)
    needs = needs_with_check(passed.needs, change, chance)
    return passed._replace(needs=needs, chance=weighted(passed.chance, failed.chance, chance))


def _differ(passed: TaskPace, failed: TaskPace) -> bool:
    return net(passed.modifiers) != net(failed.modifiers) or passed.chance != failed.chance
