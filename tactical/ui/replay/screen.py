"""The replay screen: it steps through a recording, on the same panels as a battle."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.worker import Worker

from tactical.aids import reference
from tactical.narration import report
from tactical.saves import library
from tactical.saves.game import Game
from tactical.saves.reader import LoadedSave
from tactical.saves.recording import Recording
from tactical.saves.timeline import Timeline
from tactical.simulation.curve.tracing import check_playable
from tactical.ui import settings
from tactical.ui.action_screen import GLOBAL_ACTIONS
from tactical.ui.battle import pages
from tactical.ui.battle.field_screen import FieldScreen
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.dialogs.base import Menu, TextPage, ask
from tactical.ui.dialogs.odds import OddsPage
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.replay.dialogs import StoryPage, take_over_choices
from tactical.ui.replay.moment import ReplayMoment
from tactical.ui.replay.painter import ReplayPainter
from tactical.ui.replay.position import ReplayPosition
from tactical.ui.replay.scrubber import Scrubber
from tactical.ui.settings import SPEEDS
from tactical.ui.widgets import cards
from tactical.ui.widgets.map import CellClicked
from tactical.util.dice import fresh_seed
from tactical.util.errors import BadInputError
from tactical.util.text import printable

_ACTIONS = (
    *("play", "next_step", "previous_step", "next_turn", "previous_turn", "next_round"),
    *("previous_round", "next_casualty", "previous_casualty", "to_start", "to_end"),
    *("turning_point", "viewpoint", "details", "replay_odds", "take_over", "curve"),
    *("replay_result", "battle_story", "faster", "slower", "choose_sheet", "overview"),
    *("briefing", "log", "reasons", "zoom_in", "zoom_out", "picture", "rules", "close_replay"),
    *GLOBAL_ACTIONS,
)
_BETWEEN_STEPS = 0.15  # seconds, at normal speed
_LEAST_WAIT = 0.02
_SHOWS_ALL = "That shows every side. Press v until you are seeing all."


class ReplayScreen(FieldScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(*_ACTIONS)

    def __init__(self, recording: Recording, damage: str = "", notices: Sequence[str] = ()) -> None:
        super().__init__()
        self.timeline, self.speed = Timeline(recording), settings.load().speed
        self.position = ReplayPosition(self.timeline)
        self.scrubber = Scrubber(self.timeline)
        self.panels = BattleLayout(self.scrubber)
        self._painter = ReplayPainter(
            self.panels, self.scrubber, self.position, damaged=bool(damage)
        )
        self._damage, self._notices = damage, notices
        self._playing: Worker[None] | None = None

    @classmethod
    def of(cls, loaded: LoadedSave, moment: int = 0) -> "ReplayScreen":
        screen = cls(loaded.recording, loaded.damage, loaded.notices)
        if moment:
            screen.position.go_to(moment)
        return screen

    def on_mount(self) -> None:
        self._painter.size_roster()
        self.scrubber.trace()
        self.warn(self._notices)
        if self._damage:
            lines = [Text(printable(self._damage), "bad"), Text()]
            lines.append(Text("You can watch the battle up to there, and take it over."))
            self.open(TextPage("This save is damaged", lines))

    def on_screen_suspend(self) -> None:
        if self._playing:
            self._pause()

    def available(self) -> Sequence[str]:
        return _ACTIONS

    def notes(self) -> list[Text]:
        return pages.timeline_key()

    # Moving in time

    def action_seek(self, moment: int) -> None:
        """Pause at a moment."""
        if self._playing:
            self._playing.cancel()
        self._playing, self._painter.warning = None, ""
        self._go_to(moment)

    def _pause(self) -> None:
        self.action_seek(self.position.moment)

    def _go_to(self, moment: int) -> None:
        self.position.go_to(moment)
        self.paint()

    def on_scrubber_seek(self, message: Scrubber.Seek) -> None:
        self.action_seek(message.moment)

    def action_play(self) -> None:
        if self._playing:
            self._pause()
        else:
            self._playing, self._painter.warning = self.run_worker(self._play()), ""
            self._go_to(0 if self.position.at_end else self.position.moment)

    async def _play(self) -> None:
        position = self.position
        while not position.at_end:
            await asyncio.sleep(max(_LEAST_WAIT, _BETWEEN_STEPS * SPEEDS[self.speed]))
            if SPEEDS[self.speed]:
                for event in self.timeline.recording.steps[position.moment].events:
                    for frame in position.shown.playback.animate(event):
                        self._painter.show_frame(frame)
                        await asyncio.sleep(frame.seconds * SPEEDS[self.speed])
            self._go_to(position.moment + 1)
        self._playing = None
        self.paint()

    def _skip_to_next(self, moments: Sequence[int], direction: int) -> None:
        self.action_seek(self.timeline.beside(self.position.moment, moments, direction))

    def action_next_step(self) -> None:
        self.action_seek(self.position.moment + 1)

    def action_previous_step(self) -> None:
        self.action_seek(self.position.moment - 1)

    def action_next_turn(self) -> None:
        self._skip_to_next(self.timeline.turns, 1)

    def action_previous_turn(self) -> None:
        self._skip_to_next(self.timeline.turns, -1)

    def action_next_round(self) -> None:
        self._skip_to_next(self.timeline.rounds, 1)

    def action_previous_round(self) -> None:
        self._skip_to_next(self.timeline.rounds, -1)

    def action_next_casualty(self, direction: int = 1) -> None:
        moments = self.timeline.casualty_moments(self.position.fogged_side)
        if any((moment - self.position.moment) * direction > 0 for moment in moments):
            self._skip_to_next(moments, direction)
        else:
            self._say(f"Nobody falls {'after' if direction > 0 else 'before'} this.")

    def action_previous_casualty(self) -> None:
        self.action_next_casualty(-1)

    def action_to_start(self) -> None:
        self.action_seek(self.timeline.first)

    def action_to_end(self) -> None:
        self.action_seek(self.timeline.last)

    def action_turning_point(self) -> None:
        curve = self.scrubber.curve
        if self.position.fogged_side is not None:
            self._say(_SHOWS_ALL)
        elif curve.turning_point:
            self.action_seek(curve.turning_point.moment)
        elif curve.decided:
            self._say("This battle has no turning point.")
        else:
            self._say("No turning point has been found yet.")

    def action_faster(self, step: int = 1) -> None:
        self.speed = settings.faster(self.speed, step)
        self.remember(speed=self.speed)
        self._paint_status()

    def action_slower(self) -> None:
        self.action_faster(-1)

    # Painting

    def paint(self) -> None:
        if self.panels.is_laid_out:
            self._painter.paint_moment()
            self._paint_status()

    def _paint_status(self) -> None:
        self._painter.paint_status(self._playing is not None, self.speed)

    def _say(self, warning: str) -> None:
        self._painter.warning = warning
        self._paint_status()

    def on_scrubber_traced(self) -> None:
        self._paint_status()

    # Views and pages

    def _may_show_all(self) -> bool:
        if self.position.under_fog:
            self._say(_SHOWS_ALL)
        return not self.position.under_fog

    def action_viewpoint(self) -> None:
        self.position.next_viewpoint()
        self._pause()

    def action_curve(self) -> None:
        if self.scrubber.tracing:
            self.scrubber.stop()
            self._say("The curve is stopped as it stands. The same key goes on with it.")
        elif not self.scrubber.curve.done:
            self.scrubber.trace()
            self._pause()

    def action_details(self) -> None:
        self._pause()
        lines = self.position.shown.details(cards.PAGE_WIDTH) or [
            Text("Nothing came of it that was seen.")
        ]
        self.open(TextPage(f"Step {self.position.moment}", lines))

    def action_reasons(self) -> None:
        self._painter.show_reasons = not self._painter.show_reasons
        self.paint()

    def on_cell_clicked(self, message: CellClicked) -> None:
        if self.panels.shows_overview:
            self.action_overview()
            self.panels.map.show(self.position.shown.scene(), message.cell)
        elif unit := self.position.shown.playback.perspective().at(message.cell):
            self._inspect(unit.id)

    def action_choose_sheet(self) -> None:
        units = self.position.shown.playback.perspective().units
        menu = Menu("Whose sheet?", [(unit.name, "") for unit in units])
        ask(self.app, menu, lambda index: self._inspect(units[index].id))

    def _inspect(self, unit: int) -> None:
        battle = self.position.shown.battle
        sheet = cards.sheet(battle.setup, battle.units[unit], battle.round, cards.PAGE_WIDTH)
        self.open(TextPage(battle.units[unit].name, sheet))

    def action_rules(self) -> None:
        setup = self.position.shown.battle.setup
        navigator(self).open_reference(setup.rules.name, reference.in_battle(setup))

    def action_briefing(self) -> None:
        self.open(
            TextPage(
                self.position.shown.battle.setup.title, pages.briefing(self.position.shown.playback)
            )
        )

    def action_log(self) -> None:
        self._pause()
        self.run_worker(self._open_log(), group="log", exclusive=True)

    async def _open_log(self) -> None:
        whole = await asyncio.to_thread(
            ReplayMoment,
            self.timeline,
            self.position.moment,
            self.position.side,
            self.position.moment,
        )
        self.open(
            TextPage(
                "Log: click a line to go there",
                whole.playback.log(self._painter.show_reasons),
                from_end=True,
            )
        )

    def action_replay_result(self) -> None:
        battle = self.timeline.battle(self.timeline.last)
        if not battle.outcome:
            self._say("The recording stops before the battle ends.")
        elif self.position.shown.battle.outcome or self._may_show_all():
            self.open(TextPage(battle.setup.title, pages.result(battle, self.timeline.recording)))

    def action_battle_story(self) -> None:
        self.run_worker(self._open_story(), group="log", exclusive=True)

    async def _open_story(self) -> None:
        recording, side = self.timeline.recording, self.position.side
        if side is not None and self.position.under_fog:
            lines = report.side_story_lines(recording, side)
        else:
            lines = report.report_lines(recording, prose=True)
        self.open(
            StoryPage("Story", await asyncio.to_thread(lambda: [*map(cards.styled_line, lines)]))
        )

    def action_picture(self) -> None:
        from tactical.ui.replay.picture_dialog import PictureDialog

        side = self.position.side if self.position.under_fog else None
        self.app.push_screen(PictureDialog(self.timeline.recording, side))

    # Playing on from here

    def _may_play_on(self) -> bool:
        self._pause()
        try:
            check_playable(self.position.shown.battle)
        except BadInputError as error:
            self._say(f"Not from here: {error}.")
            return False
        if self.position.shown.battle.outcome:
            self._say("The battle is over by now. Go back to an earlier moment.")
        return not self.position.shown.battle.outcome

    def action_replay_odds(self) -> None:
        if self._may_play_on() and self._may_show_all():
            self.app.push_screen(OddsPage(self.timeline.battle(self.position.moment)))

    def action_take_over(self) -> None:
        recording, moment = self.timeline.recording, self.position.moment
        choices = take_over_choices(recording.setup)

        def take_over(index: int) -> None:
            seed = fresh_seed() if choices[index].fresh_dice else None
            path = library.new_path(recording.setup)
            game = Game.take_over(recording, moment, choices[index].sides, seed, path)
            navigator(self).open_battle(game, replace=True)

        if self._may_play_on():
            labels = [(choice.label, "") for choice in choices]
            ask(self.app, Menu("Take over from here, in a new save", labels), take_over)

    def action_close_replay(self) -> None:
        self.app.pop_screen()
