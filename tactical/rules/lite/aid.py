"""Aiding another: the helper's own Average task, whose half effect becomes the other's DM."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier
from tactical.engine.model.sheet import Stats
from tactical.rules.lite import tasks
from tactical.rules.traveller import checks
from tactical.rules.traveller.regression.recall import Recall
from tactical.util.text import percent

Aptitude: TypeAlias = Callable[[Stats], tuple[Modifier, ...]]


def chances(recall: Recall, helper: Stats, aptitude: Aptitude) -> dict[int, Fraction]:
    """The chance of each DM."""
    found: dict[int, Fraction] = defaultdict(Fraction)
    for share, stats in recall.outcomes(helper):
        for total, chance in checks.spread(aptitude(stats)).items():
            found[tasks.aid(total)] += share * chance
    return found


def describe(chances: dict[int, Fraction]) -> str:
    return ", ".join(f"{dm:+} {percent(chances[dm])}" for dm in sorted(chances, reverse=True))


def roll(
    referee: Referee, recall: Recall, helper: Combatant, friend: Combatant, aptitude: Aptitude
) -> int:
    """The DM that the friend gets."""
    applied = recall.use_skill(referee, helper, aptitude)
    return tasks.aid(checks.roll(referee, helper, f"to aid {friend.name}", applied).total)
