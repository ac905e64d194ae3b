"""A battle as far as it has been shown: its log, and the animation of each event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from tactical.engine.events import (
    AskedToAnnounce,
    AskedToDeploy,
    Event,
    Surprised,
    TurnBegan,
)
from tactical.engine.events.gm import HandedOver, SeeAllSet
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Battle
from tactical.engine.model.setup import Control
from tactical.narration.log import event_line
from tactical.saves.recording import Recording
from tactical.saves.step import RecordedStep
from tactical.ui.battle.animation import Frame, frames_after, frames_before
from tactical.ui.battle.recap import Recap
from tactical.ui.widgets.cards import styled_line
from tactical.ui.widgets.perspective import Perspective, scene_of
from tactical.ui.widgets.scene import Scene

_VIEW_MAY_PASS = (TurnBegan, AskedToAnnounce, AskedToDeploy, HandedOver, SeeAllSet)


class SideLog(NamedTuple):
    plain: list[Text]
    with_reasons: list[Text]  # the same lines, and the computer's reasons


class Playback:
    def __init__(self, battle: Battle, viewers: Sequence[int | None], *, fixed: bool) -> None:
        """Keep a log for each of `viewers`, and show the first's. None is a viewer who sees all.

        Unless the viewer is `fixed`, the view passes to each person whose turn it is.
        """
        self.battle = battle
        self.viewer = viewers[0]
        self.surprised: tuple[int, ...] = ()
        self._logs = {side: SideLog([], []) for side in viewers}
        self._recaps = {side: Recap(side) for side in viewers if side is not None and not fixed}
        self._fixed = fixed
        self.holds_view = False  # the view then passes only by `pass_view`

    @classmethod
    def of(cls, recording: Recording) -> "Playback":
        """The end of a recording, as its players saw it. Make a new one after each GM command."""
        battle = Battle.begin(recording.setup, recording.seed)
        viewers: list[int | None] = [*human_sides(battle)]
        if any(step.gm_command for step in recording.steps):
            viewers += [*range(len(battle.sides)), None]  # the view may have passed to anyone
        playback = cls(battle, viewers or [None], fixed=False)
        for step in recording.steps:
            playback.log_reason(step)
            for event in step.events:
                playback.apply(event)
        return playback

    @property
    def side(self) -> int | None:
        """The side whose view is shown, or None for all, as it is once the battle is over."""
        return None if self.battle.outcome else self.viewer

    def log(self, reasons: bool = False) -> list[Text]:
        log = self._logs[self.viewer]
        return log.with_reasons if reasons else log.plain

    def recap(self, side: int) -> Text | None:
        """What has happened since a side's last turn."""
        return self._recaps[side].line(self.battle.setup) if side in self._recaps else None

    def perspective(self) -> Perspective:
        return Perspective.of(self.battle, self.side)

    def scene(self) -> Scene:
        return scene_of(self.battle, self.perspective())

    def log_reason(self, step: RecordedStep) -> None:
        """Log the computer's reason for a step, for each side that sees everyone it names."""
        if not (step.why and self.battle.turn):
            return
        actor = self.battle.actor
        concerned = [actor, *(unit for unit in self.battle.units if unit.name in step.why)]
        for side, log in self._logs.items():
            if side is None or all(View(self.battle, side).unit(unit.id) for unit in concerned):
                log.with_reasons.append(Text(f"{actor.name} thinks: {step.why}.", "thought"))

    def apply(self, event: Event) -> None:
        for side, log in self._logs.items():
            if log_line := event_line(event, self.battle, side):
                text = styled_line(log_line)
                log.plain.append(text)
                log.with_reasons.append(text)
        for recap in self._recaps.values():
            recap.note(event, self.battle)
        event.apply(self.battle)
        if isinstance(event, Surprised):
            self.surprised = event.sides
        if not (self._fixed or self.holds_view) and isinstance(event, _VIEW_MAY_PASS):
            self.pass_view()

    def animate(self, event: Event) -> Iterator[Frame]:
        """Apply an event, and yield frames for as much of it as the viewer can see."""
        yield from frames_before(event, self.battle, self.side)
        self.apply(event)
        yield from frames_after(event, self.battle, self.side)

    def pass_view(self) -> None:
        battle, humans = self.battle, human_sides(self.battle)
        if battle.see_all or not humans:
            self.viewer = None
        elif battle.turn and battle.actor.side in humans:
            self.viewer = battle.actor.side
        elif self.viewer not in humans:
            self.viewer = humans[0]


def human_sides(battle: Battle) -> list[int]:
    return [side for side, state in enumerate(battle.sides) if state.control is Control.HUMAN]
