"""Where a replay stands: at which moment, and seen by whom."""

from tactical.saves.timeline import Timeline
from tactical.ui.battle.playback import human_sides
from tactical.ui.replay.moment import ReplayMoment


class ReplayPosition:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.moment = timeline.first
        self.side = _first_viewpoint(timeline)  # None shows everything
        self.shown = ReplayMoment(timeline, self.moment, self.side)

    @property
    def at_end(self) -> bool:
        return self.moment == self.timeline.last

    @property
    def under_fog(self) -> bool:
        return self.side is not None and self.timeline.recording.setup.fog

    @property
    def fogged_side(self) -> int | None:
        """The side in view, if it has yet to finish the battle under the fog of war.

        The curve and the casualties out of its sight would tell it of hidden enemies.
        """
        return self.side if self.under_fog and not self.timeline.is_finished else None

    def go_to(self, moment: int) -> None:
        self.moment = max(self.timeline.first, min(moment, self.timeline.last))
        self.shown = ReplayMoment(self.timeline, self.moment, self.side)

    def next_viewpoint(self) -> None:
        """This takes effect at the next `go_to`."""
        sides = [None, *range(len(self.timeline.recording.setup.sides))]
        self.side = sides[(sides.index(self.side) + 1) % len(sides)]


def _first_viewpoint(timeline: Timeline) -> int | None:
    """Everything is shown, unless a person has yet to finish the battle under the fog of war."""
    battle = timeline.battle(timeline.last)
    humans = human_sides(battle)
    if battle.outcome or battle.see_all or not (battle.setup.fog and humans):
        return None
    return battle.actor.side if battle.turn and battle.actor.side in humans else humans[0]
