"""Seeking in a recording. A moment is the number of steps that have been played."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from tactical.engine.events import (
    AskedToAnnounce,
    AskedToDeploy,
    Event,
    RoundBegan,
    StatusChanged,
    Surprised,
    TurnBegan,
)
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import FALLEN, Status
from tactical.saves.recording import Recording

MOST_CHECKPOINTS = 100
CLOSEST_CHECKPOINTS = 200  # events


class Casualty(NamedTuple):
    moment: int  # the first at which it is out of the fight
    unit: int
    status: Status


class Timeline:
    """A recording's turns, rounds and casualties, and its battle at any moment.

    It applies recorded events only, so it rolls nothing and consults no rule.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.last = len(recording.steps)
        self.first = min(1, self.last)  # nothing can be seen or done before the opening
        self.turns: list[int] = []  # the moment at which each begins
        self.rounds: list[int] = []
        self.casualties: list[Casualty] = []
        self._seen_by: dict[Casualty, list[int]] = {}
        self.surprised: tuple[int, ...] = ()

        battle = Battle.begin(recording.setup, recording.seed)
        self._checkpoint_moments, self._checkpoints = [0], [battle.copy()]
        events = sum(len(step.events) for step in recording.steps)
        spacing, since = max(CLOSEST_CHECKPOINTS, events // (MOST_CHECKPOINTS - 1) + 1), 0
        for moment, step in enumerate(recording.steps, 1):
            for event in step.events:
                self._index(moment, event, battle)
                event.apply(battle)
            since += len(step.events)
            if since >= spacing:
                self._checkpoint_moments.append(moment)
                self._checkpoints.append(battle.copy())
                since = 0
        self.is_finished = battle.outcome is not None

    def battle(self, moment: int) -> Battle:
        """A copy of the battle at this moment."""
        index = bisect_right(self._checkpoint_moments, moment) - 1
        battle = self._checkpoints[index].copy()
        for step in self.recording.steps[self._checkpoint_moments[index] : moment]:
            for event in step.events:
                event.apply(battle)
        return battle

    def casualty_moments(self, side: int | None) -> list[int]:
        """When a side saw someone fall. With no side, when anyone fell."""
        return [c.moment for c in self.casualties if side is None or side in self._seen_by[c]]

    def beside(self, moment: int, stops: Sequence[int], direction: int) -> int:
        """The next of `stops`, forward (1) or back (-1). If there is none, the timeline's end."""
        if direction > 0:
            index = bisect_right(stops, moment)
            return stops[index] if index < len(stops) else self.last
        index = bisect_left(stops, moment)
        return stops[index - 1] if index else self.first

    def _index(self, moment: int, event: Event, battle: Battle) -> None:
        if isinstance(event, TurnBegan | AskedToAnnounce | AskedToDeploy):
            self.turns.append(moment)
        elif isinstance(event, RoundBegan):
            self.rounds.append(moment)
        elif isinstance(event, Surprised):
            self.surprised = event.sides
        elif isinstance(event, StatusChanged):
            falls = event.status in (*FALLEN, Status.CAPTURED) and battle.units[event.unit].active
            if falls or event.status is Status.DEAD:
                self.casualties.append(casualty := Casualty(moment, event.unit, event.status))
                self._seen_by[casualty] = [
                    side
                    for side, state in enumerate(battle.sides)
                    if side == battle.units[event.unit].side or event.unit in state.knowledge.seen
                ]
