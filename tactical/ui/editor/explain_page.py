"""Explaining from the editor: the single changes that matter most, each made by its number."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tactical.scenario.draft import Draft
from tactical.simulation.explain import report, search
from tactical.simulation.explain.search import Effect, Explainer, ExplainProgress
from tactical.simulation.workers import in_new_pool
from tactical.ui.action_screen import ActionScreen
from tactical.ui.dialogs.base import Menu, TextPage, ask
from tactical.ui.editor.model import EditorModel
from tactical.ui.widgets import cards
from tactical.ui.widgets.background import Background
from tactical.ui.widgets.lines import KeyBar
from tactical.util.dice import fresh_seed
from tactical.util.errors import BadInputError


def start_explaining(
    screen: ActionScreen, model: EditorModel, free_cores: Callable[[], object]
) -> None:
    """`free_cores` is called before the search, which uses them all."""

    def open_page(side: int) -> None:
        free_cores()
        ask(screen.app, ExplainPage(model.draft, side), lambda _: model.refresh(), model.refresh)

    sides = [(name, "") for name in model.side_names]
    ask(screen.app, Menu("Explain the odds of", sides), open_page)


class ExplainPage(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(number), f"make({number})") for number in range(1, 10)
    ]

    def __init__(self, draft: Draft, side: int) -> None:
        super().__init__("What matters most", [Text("Listing the changes…")], close="cancel")
        self._draft, self._explainer = draft, Explainer(draft, side, fresh_seed(), search.BUDGET)
        self._effects: Sequence[Effect] = []

    def on_mount(self) -> None:
        Background(self).start(in_new_pool(self._explainer.run), self._show, self._fail)

    def _fail(self, error: BadInputError) -> None:
        self.reader.fit(cards.error_lines(error))

    def _show(self, progress: ExplainProgress) -> None:
        if result := progress.result:
            self._effects = result.effects
            odds, _, *rest = map(cards.styled_line, report.report_lines(result, numbered=True))
            self.reader.fit([odds, Text("Press a change's number to make it.", "faint"), *rest])
            self.query_one(KeyBar).offer("close")
        else:
            done, most, _, self._effects = progress
            bar = cards.bar(done, most, 24, "key")
            lines = [cards.row(bar, f" {done:,} of {most:,} battles at most")]
            if self._effects:
                lines.append(Text("So far. Press a change's number to make it.", "faint"))
                lines += map(cards.styled_line, report.effect_lines(self._effects, numbered=True))
            self.reader.fit(lines)

    def action_make(self, number: int) -> None:
        if self.is_on_top and number <= len(self._effects):
            self._effects[number - 1].single.apply(self._draft)
            self.answer()
