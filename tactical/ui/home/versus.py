"""A quick fight: two forces are typed, and their odds follow the typing."""

import asyncio
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer
from textual.widgets import Input, Label

from tactical.engine.model.battle import Battle
from tactical.engine.model.setup import Setup
from tactical.importers.forces import QuickFight, quick_fight
from tactical.rules import LOADERS, TITLES
from tactical.scenario import versus
from tactical.scenario.library import DEFAULT_RULESET
from tactical.simulation import report
from tactical.simulation.batches import until_settled
from tactical.simulation.tally import Tally
from tactical.simulation.workers import WorkerPool
from tactical.ui.dialogs.base import Dialog, ask, frame
from tactical.ui.dialogs.text_input import Search
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.new_game import new_game
from tactical.ui.widgets.background import Background
from tactical.ui.widgets.cards import error_lines, styled_line
from tactical.ui.widgets.lines import KeyBar, Lines, Reader
from tactical.util.errors import BadInputError

SEED = 1  # every version gets the same dice, so the figures are those of `versus --seed 1`
DEBOUNCE = 0.3  # seconds without a key before simulating

_ACTIONS = ("play_versus", "next_ground", "next_rules", "edit_versus", "list_people")


class VersusDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(*_ACTIONS, "scroll_answer_down", "scroll_answer_up"),
        Binding("escape", "close"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self) -> None:
        super().__init__()
        self._ruleset, self._ground = DEFAULT_RULESET, "open"
        self._forces = [Input(text, compact=True) for text in _examples(self._ruleset)]
        self._range = Input(versus.USUAL_RANGE, compact=True)
        self._setting, self._answer = Lines(id="setting"), Reader(id="report")
        self._answer.can_focus = False
        self._pool, self._background = WorkerPool(), Background(self)
        self._debounce: Timer | None = None

    def compose(self) -> ComposeResult:
        with frame(
            "Versus", "[COUNT] NAME [with WEAPON] [in ARMOUR], ... or a file".replace("[", r"\[")
        ):
            labels = "Your side", "Against", "Range"
            for label, field in zip(labels, (*self._forces, self._range), strict=True):
                yield Horizontal(Label(label), field, classes="entry")
            yield from (self._setting, self._answer, KeyBar(id="choices"))

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer(*_ACTIONS, "cancel", cancel="close")
        self._changed()

    async def on_unmount(self) -> None:
        self._stop()
        await asyncio.to_thread(self._pool.close)

    def on_input_changed(self) -> None:
        self._changed()

    def on_input_submitted(self) -> None:
        self.action_play_versus()

    def action_play_versus(self) -> None:
        if self.is_on_top and (fight := self._read()):
            app = navigator(self)
            self.answer()
            app.open_battle(new_game(fight.setup))

    def action_edit_versus(self) -> None:
        if self.is_on_top and (fight := self._read()):
            app, draft = navigator(self), fight.draft
            draft.saved_text = ""  # so that leaving the editor asks whether to keep it
            self.answer()
            app.open_editor(draft)

    def action_next_ground(self) -> None:
        self._ground = _after(self._ground, [*versus.GROUNDS])
        self._changed()

    def action_next_rules(self) -> None:
        old, self._ruleset = self._ruleset, _after(self._ruleset, [*LOADERS])
        for field, was, now in zip(
            self._forces, _examples(old), _examples(self._ruleset), strict=True
        ):
            if field.value == was:
                field.value = now
        self._changed()

    def action_list_people(self) -> None:
        field = self._forces[0] if self._forces[0].has_focus else self._forces[1]

        def add(name: str) -> None:
            field.value = ", ".join(filter(None, (field.value.strip(" ,"), name)))
            field.cursor_position = len(field.value)

        people = {
            unit["name"]: unit.get("notes", "") for unit in LOADERS[self._ruleset].ready_made()
        }
        ask(self.app, Search("Add to the force", people), add)

    def action_scroll_answer_down(self) -> None:
        self._answer.action_slide(self._answer.size.height - 1)

    def action_scroll_answer_up(self) -> None:
        self._answer.action_slide(1 - self._answer.size.height)

    def _changed(self) -> None:
        self._stop()
        setting = f"{'Ground, rules':15}{self._ground}, {TITLES[self._ruleset]}"
        self._setting.show([Text(setting)])
        self._answer.fit([Text("Fighting…", "faint")])
        self._debounce = self.set_timer(DEBOUNCE, self._start)

    def _stop(self) -> None:
        self._background.stop()
        if self._debounce:
            self._debounce.stop()

    def _start(self) -> None:
        if fight := self._read():
            self._background.start(self._reports(fight), self._show, self._fail)

    def _show(self, lines: list[Text]) -> None:
        if lines:
            self._answer.lines = lines
            self._answer.redraw()

    def _fail(self, error: BadInputError) -> None:
        self._answer.fit(error_lines(error))

    def _read(self) -> QuickFight | None:
        """The fight as typed. If it has an error, that is shown instead."""
        first, second = (field.value for field in self._forces)
        try:
            return quick_fight(first, second, self._range.value, self._ground, self._ruleset)
        except BadInputError as error:
            self._fail(error)
            return None

    def _reports(self, fight: QuickFight) -> Generator[list[Text], None, None]:
        notes = [Text(note, "warning") for note in fight.notes]
        with closing(until_settled(self._pool, Battle.begin(fight.setup, 0), SEED)) as tallies:
            for tally in tallies:
                yield [*_lines(fight.setup, tally, notes)] if tally.battles else []


def _lines(setup: Setup, tally: Tally, notes: list[Text]) -> Iterator[Text]:
    title, verdict, *tables = map(styled_line, report.report_lines(setup, tally, SEED, "━"))
    yield from (title, verdict, *notes)
    for line in *tables, *map(styled_line, report.force_lines(setup)):
        line.no_wrap = True
        yield line


def _examples(ruleset: str) -> tuple[str, str]:
    """Two forces to start from: the ruleset's third ready-made combatant against its second."""
    _, second, third, *_ = (unit["name"] for unit in LOADERS[ruleset].ready_made())
    return f"3 {third}s", f"4 {second}s"


def _after(name: str, names: list[str]) -> str:
    return names[(names.index(name) + 1) % len(names)]
