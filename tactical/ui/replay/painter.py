"""Fills the replay screen's panels."""

from rich.text import Text

from tactical.simulation.curve.wording import turning_point_text
from tactical.ui.battle.animation import Frame
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.replay.position import ReplayPosition
from tactical.ui.replay.scrubber import Scrubber
from tactical.ui.widgets import cards
from tactical.ui.widgets.roster import roster_height
from tactical.util.text import plural

_OFFERED = (
    *("play", "next_step", "details", "take_over", "battle_story", "viewpoint", "next_casualty"),
    *("replay_odds", "turning_point", "next_turn", "next_round", "close_replay", "help"),
)


class ReplayPainter:
    def __init__(
        self, panels: BattleLayout, scrubber: Scrubber, position: ReplayPosition, *, damaged: bool
    ) -> None:
        self._panels, self._scrubber, self._position = panels, scrubber, position
        self._damaged = damaged
        self.show_reasons = False  # whether the log gives the computer's reasons
        self.warning = ""  # replaces the prompt until the next seek

    def paint_moment(self) -> None:
        panels, position, shown = self._panels, self._position, self._position.shown
        perspective, width = shown.playback.perspective(), panels.panel.size.width
        self.size_roster()
        panels.show_summary(shown.playback, perspective)
        lines, last_actor = shown.details(width), shown.last_actor()
        if unit := last_actor or perspective.actor:
            card = cards.card(perspective.setup, unit, shown.battle.round, width)
            if cards.height([*card, *lines], width) < panels.panel.size.height:
                lines = [*card, cards.rule("This step", width), *lines]
        panels.panel.show(lines)
        follow = [unit.cell for unit in (perspective.actor, last_actor) if unit]
        panels.show(shown.scene(), follow, shown.playback.log(self.show_reasons))
        self._scrubber.show(position.moment, position.side, position.fogged_side)

    def show_frame(self, frame: Frame) -> None:
        log = self._position.shown.playback.log(self.show_reasons)
        self._panels.show(frame.scene, frame.follow, log)

    def size_roster(self) -> None:
        """Keep a row for each combatant, except under fog, where that would give their number."""
        setup = self._position.shown.battle.setup
        rows = len(setup.sides) + len(setup.units)
        if self._position.under_fog:
            rows = roster_height(self._position.shown.playback.perspective())
        self._panels.roster.styles.height = rows

    def paint_status(self, playing: bool, speed: str) -> None:
        panels, position = self._panels, self._position
        seeing = "seeing all"
        if position.side is not None:
            seeing = f"as {position.timeline.recording.setup.sides[position.side].name} saw it"
        status = cards.row((self._state(playing), "bold"), (f" · {speed} · {seeing}", "faint"))
        panels.legend.show([status])
        prompt = cards.row((self.warning, "warning")) if self.warning else self._curve_summary()
        panels.prompt.fit([prompt])
        panels.keys.offer(*_OFFERED, play="pause" if playing else "play")

    def _state(self, playing: bool) -> str:
        if not self._position.at_end:
            return "Playing" if playing else "Paused"
        if self._damaged:
            return "Damaged after this"
        return "The end" if self._position.shown.battle.outcome else "Saved here"

    def _curve_summary(self) -> Text:
        """The turning point, or how far the curve of chances to win has been worked out."""
        scrubber, curve = self._scrubber, self._scrubber.curve
        if self._position.fogged_side is not None:
            return cards.keyed("The curve counts hidden enemies. ", "v", " goes on to seeing all.")
        if scrubber.error:
            return cards.row((f"No curve: {scrubber.error}.", "warning"))
        if not curve.decided:
            if not scrubber.tracing:
                return cards.keyed("The curve is stopped. ", "s", " goes on with it.")
            so_far = f" {plural(curve.battles, 'battle')} so far." if curve.battles else ""
            return cards.row("Looking for the turning point…", (so_far, "faint"))
        if not curve.turning_point:
            detail = ": no one step changed the chances enough to stand out."
            return Text.assemble(("No turning point", "heading"), detail)
        detail = "."
        if not self._position.under_fog:
            detail = f": {turning_point_text(self._position.timeline, curve.turning_point)}"
        return Text.assemble(("▲ Turning point", "heading"), detail)
