"""Tasks at map features, by Lite's task system."""

import math
from fractions import Fraction
from functools import partial

from tactical.engine.events import Checked, ConditionSet
from tactical.engine.mechanics import condition_changes
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import TaskAid, TaskPace, Tasks
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier, modifiers
from tactical.engine.model.setup import Feature
from tactical.engine.model.sheet import Stats
from tactical.rules.lite import aid, skills, tasks
from tactical.rules.lite.sheet import (
    TASK_AID,
    characteristic_modifier,
    knows,
    score,
    sheet_of,
    skill_level,
)
from tactical.rules.traveller import checks
from tactical.rules.traveller.regression.recall import Recall
from tactical.rules.traveller.upp import CHARACTERISTICS
from tactical.util.errors import Refusal
from tactical.util.text import percent

MUNDANE = "Mundane"
SECONDS_A_ROUND = 6
_INCREMENTS = [math.ceil(seconds / SECONDS_A_ROUND) for seconds in tasks.INCREMENTS.values()]


class LiteTasks(Tasks):
    has_aid = True

    def __init__(self, recall: Recall) -> None:
        self._recall = recall

    def paces(self, stats: Stats, feature: Feature) -> tuple[TaskPace, ...]:
        if feature.difficulty == MUNDANE:
            return (
                TaskPace(
                    "normal",
                    feature.rounds,
                    (),
                    "no roll",
                    Fraction(_passes_mundane(stats, feature)),
                ),
            )
        found = []
        for pace in tasks.PACES:
            rounds = _rounds(feature.rounds, pace)
            if rounds and (difficulty := tasks.paced(feature.difficulty, pace)):
                applied = _modifiers(stats, feature, difficulty)
                found.append(TaskPace(pace, rounds, applied, checks.NEEDS, checks.chance(applied)))
        return tuple(found)

    def attempt(self, referee: Referee, unit: Combatant, feature: Feature, pace: str) -> bool:
        if feature.difficulty == MUNDANE:
            if not (managed := _passes_mundane(unit.stats, feature)):
                lacks = feature.skill or feature.characteristic
                referee.emit(
                    ConditionSet(unit.id, MUNDANE, 0, f"lacks the {lacks} for {feature.name}")
                )
            return managed
        difficulty = tasks.paced(feature.difficulty, pace)
        assert difficulty
        purpose = f"task at {feature.name}: {unit.name}"
        applied = _modifiers(unit.stats, feature, difficulty)
        roll = referee.check(unit.side, 2, 6, purpose, applied, checks.TARGET)
        what = f"task at {feature.name}, Effect {tasks.effect(roll.total):+}"
        referee.emit(Checked(unit.id, what, roll, roll.passes))
        condition_changes.clear(referee, unit, TASK_AID)
        return roll.passes

    def aid(self, helper: Stats, worker: Combatant, feature: Feature) -> TaskAid | Refusal:
        if feature.difficulty == MUNDANE:
            return Refusal("A mundane task needs no aid.")
        if worker.stats.condition(TASK_AID):
            return Refusal(f"{worker.name} has been aided already.")
        assert worker.work
        difficulty = tasks.paced(feature.difficulty, worker.work.pace) or feature.difficulty

        def succeeds(dm: int) -> Fraction:
            versions = self._recall.outcomes(worker.stats.with_condition(TASK_AID, dm))
            shares = [p * checks.chance(_modifiers(s, feature, difficulty)) for p, s in versions]
            return sum(shares, Fraction(0))

        chances = aid.chances(self._recall, helper, partial(_aptitude, feature=feature))
        alone, aided = succeeds(0), sum(share * succeeds(dm) for dm, share in chances.items())
        text = f"from {percent(alone)} to {percent(aided)} ({aid.describe(chances)})"
        return TaskAid(text, aided - alone)

    def give_aid(
        self, referee: Referee, helper: Combatant, worker: Combatant, feature: Feature
    ) -> None:
        dm = aid.roll(referee, self._recall, helper, worker, partial(_aptitude, feature=feature))
        text = f"has {dm:+} on the task" if dm else "is neither helped nor hindered"
        referee.emit(ConditionSet(worker.id, TASK_AID, dm, text))

    def is_medic(self, stats: Stats) -> bool:
        return knows(stats, "Medical")


def _rounds(usual: int, pace: str) -> int | None:
    """The next increment that is shorter or longer in whole rounds, if there is one."""
    if pace == "hasty":
        return max([rounds for rounds in _INCREMENTS if rounds < usual], default=None)
    if pace == "cautious":
        return min([rounds for rounds in _INCREMENTS if rounds > usual], default=None)
    return usual


def _passes_mundane(stats: Stats, feature: Feature) -> bool:
    if feature.skill:
        return tasks.mundane(skill_level(stats, feature.skill)).succeeds
    if feature.characteristic:
        return tasks.mundane(None, score(stats, CHARACTERISTICS[feature.characteristic])).succeeds
    return True


def _aptitude(stats: Stats, feature: Feature) -> tuple[Modifier, ...]:
    named = []
    if feature.skill:
        named.append(checks.skill_modifier(feature.skill, skill_level(stats, feature.skill)))
    if feature.characteristic:
        named.append(characteristic_modifier(stats, CHARACTERISTICS[feature.characteristic]))
    return modifiers(*named)


def _modifiers(stats: Stats, feature: Feature, difficulty: str) -> tuple[Modifier, ...]:
    suited = ("", feature.skill, skills.split(feature.skill).name)
    items = [(item.name, item.task_dm) for item in sheet_of(stats).items if item.skill in suited]
    return modifiers(
        *_aptitude(stats, feature),
        tasks.difficulty_modifier(difficulty),
        *tasks.equipment(items),
        ("aid", stats.condition(TASK_AID)),
    )
