"""Tasks at map features, by Mesh's task system."""

import math

from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import TaskPace, Tasks
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, Modifier, net
from tactical.engine.model.setup import Feature
from tactical.engine.model.sheet import Stats
from tactical.rules.mesh import tasks
from tactical.rules.mesh.sheet import knows, score, sheet_of
from tactical.rules.traveller import upp
from tactical.util.dice import at_least


class MeshTasks(Tasks):
    def paces(self, stats: Stats, feature: Feature) -> tuple[TaskPace, ...]:
        applied = _modifiers(stats, feature)
        return tuple(
            TaskPace(
                name,
                math.ceil(feature.rounds * pace.time),
                applied,
                f"{needs}+ on 2d6",
                at_least(needs - net(applied)),
            )
            for name, pace in tasks.PACES.items()
            if (needs := tasks.needs(feature.difficulty, name))
        )

    def attempt(self, referee: Referee, unit: Combatant, feature: Feature, pace: str) -> bool:
        needs = tasks.needs(feature.difficulty, pace)
        assert needs
        check = Check(2, 6, _modifiers(unit.stats, feature), needs)
        return referee.make_check(unit, f"task at {feature.name}", check).passes

    def is_medic(self, stats: Stats) -> bool:
        return knows(stats, "Medical")


def _modifiers(stats: Stats, feature: Feature) -> tuple[Modifier, ...]:
    level = sheet_of(stats).skills.get(feature.skill, 0)
    name = feature.characteristic
    value = score(stats, upp.CHARACTERISTICS[name]) if name else 0
    return tasks.task_modifiers(feature.skill, level, name, value)
