"""A generated battle: what to ask for, and then the fitting, with its result."""

from collections.abc import Generator
from pathlib import Path
from typing import ClassVar, NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from tactical.generation import fitting
from tactical.generation.party import own_rosters, party_for
from tactical.rules import TITLES
from tactical.scenario import loader
from tactical.scenario.draft import Draft
from tactical.scenario.library import DEFAULT_RULESET, Difficulty
from tactical.simulation.workers import WorkerPool, in_new_pool
from tactical.ui.dialogs.base import Dialog, ask, frame
from tactical.ui.dialogs.text_input import Prompt
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.new_game import new_game
from tactical.ui.widgets import cards
from tactical.ui.widgets.background import Background
from tactical.ui.widgets.choice_list import ChoiceList
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.ui.widgets.overview import Overview
from tactical.ui.widgets.perspective import opening_scene
from tactical.util.dice import fresh_seed
from tactical.util.errors import BadInputError
from tactical.util.text import plural, printable

T = TypeVar("T")

_BEGIN, _RULES, _DIFFICULTY, _PARTY, _SEED = range(5)  # the rows of the form


class BattleRequest(NamedTuple):
    ruleset: str = DEFAULT_RULESET
    difficulty: Difficulty = Difficulty.FAIR
    roster: Path | None = None
    seed: int = 0


class NewBattleDialog(Dialog[BattleRequest]):
    """It begins with the last request's choices, and a new seed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("left", "change(-1)"),
        Binding("right,space", "change(1)"),
    ]

    def __init__(self, last: BattleRequest | None = None) -> None:
        super().__init__()
        self._request = (last or BattleRequest())._replace(seed=fresh_seed())
        self._list = ChoiceList(*self._rows())

    def compose(self) -> ComposeResult:
        with frame("New battle", "arrows choose and change, enter confirms, esc closes"):
            yield self._list

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        message.stop()
        if message.option_index == _BEGIN:
            self.answer(self._request)
        elif message.option_index != _SEED:
            self.action_change(1)
        elif self.is_on_top:
            prompt = Prompt("Seed", "", "The same seed gives the same battle.", _parse_seed)
            ask(self.app, prompt, lambda typed: self._set(self._request._replace(seed=int(typed))))

    def action_change(self, step: int) -> None:
        row, (ruleset, difficulty, roster, seed) = self._list.highlighted, self._request
        if row == _RULES:
            ruleset, roster = _stepped(ruleset, [*TITLES], step), None
        elif row == _DIFFICULTY:
            difficulty = _stepped(difficulty, [*Difficulty], step)
        elif row == _PARTY:
            roster = _stepped(roster, [None, *own_rosters(ruleset)], step)
        elif row == _SEED:
            seed = max(0, seed + step)
        self._set(BattleRequest(ruleset, difficulty, roster, seed))

    def _set(self, request: BattleRequest) -> None:
        self._request = request
        for index, row in enumerate(self._rows()):
            self._list.replace_option_prompt_at_index(index, row)

    def _rows(self) -> list[Content]:
        ruleset, difficulty, roster, seed = self._request
        chosen = {
            "Rules": TITLES[ruleset],
            "Difficulty": f"{difficulty}: a veteran wins about {difficulty.win_percent}%",
            "Party": printable(roster.stem) if roster else "a ready-made crew",
            "Seed": str(seed),
        }
        rows = [Content(f" {name:12}◂ {value} ▸") for name, value in chosen.items()]
        rows[-1] += Content.styled("  enter types one", "dim")
        return [Content.styled(" Make the battle", "bold"), *rows]


class GeneratingPage(Dialog[None]):
    """Shows the fitting as it runs, and then opens the battle or the editor."""

    BINDINGS: ClassVar[list[BindingType]] = bindings("open", "edit_scenario", "cancel")

    def __init__(self, request: BattleRequest, *, for_editor: bool = False) -> None:
        super().__init__()
        self._request, self._for_editor = request, for_editor
        self._words, self._map = Lines(_progress_lines(None), id="page"), Overview()
        self._map.display = False
        self._text = ""  # the scenario, once it is ready

    def compose(self) -> ComposeResult:
        with frame(f"New battle, seed {self._request.seed}"):
            yield from (self._words, self._map, KeyBar(id="choices"))

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer("cancel")
        Background(self).start(in_new_pool(self._generate), self._show, self._fail)

    def _fail(self, error: BadInputError) -> None:
        self._words.fit(cards.error_lines(error))

    def _show(self, progress: fitting.Progress) -> None:
        if result := progress.result:
            self._text, mission = result.text, result.mission
            verdict = Text(fitting.verdict(progress, self._request.difficulty), "faint")
            self._words.fit([Text(mission.title, "heading"), Text(mission.summary), verdict])
            self._map.display = True
            self._map.show(opening_scene(loader.parse(result.text).setup))
            if self._for_editor:
                self.query_one(KeyBar).offer("open", "cancel", open="edit")
            else:
                self.query_one(KeyBar).offer("open", "edit_scenario", "cancel")
        else:
            self._words.fit(_progress_lines(progress))

    def action_open(self) -> None:
        if self._for_editor:
            self.action_edit_scenario()
        elif self._text and self.is_on_top:
            app = navigator(self)
            self.answer()
            app.open_battle(new_game(loader.parse(self._text).setup))

    def action_edit_scenario(self) -> None:
        if self._text and self.is_on_top:
            app, draft = navigator(self), Draft(self._text)
            draft.saved_text = ""  # so that leaving the editor asks whether to keep it
            self.answer()
            app.open_editor(draft)

    def _generate(self, workers: WorkerPool) -> Generator[fitting.Progress, None, None]:
        ruleset, difficulty, roster, seed = self._request
        return fitting.generate(party_for(ruleset, roster, seed), seed, difficulty, workers)


def _progress_lines(progress: fitting.Progress | None) -> list[Text]:
    battles, share, thrown_away, _ = progress or fitting.Progress(0, 0, ())
    bar = cards.bar(round(100 * share), 100, 24, "key")
    lines = [Text("Fitting the enemy to your party…")]
    lines.append(cards.row(bar, f" {plural(battles, 'trial battle')}"))
    if thrown_away:
        lines.append(Text(f"The last one was thrown away, since {thrown_away[-1]}.", "faint"))
    return lines


def _stepped(now: T, choices: list[T], step: int) -> T:
    index = choices.index(now) if now in choices else 0  # a roster may have gone
    return choices[(index + step) % len(choices)]


def _parse_seed(typed: str) -> int:
    if not (typed.strip().isdecimal() and len(typed.strip()) <= 18):
        raise ValueError("A seed is a whole number of up to 18 digits.")
    return int(typed)
