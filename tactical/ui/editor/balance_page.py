"""Balancing from the editor: ask for a side and a goal, search, and offer the changes."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tactical.scenario.draft import Draft
from tactical.simulation.balance import search
from tactical.simulation.balance.goal import Goal, read_chance
from tactical.simulation.balance.result import BalanceResult
from tactical.simulation.balance.search import BalanceProgress, Balancer
from tactical.simulation.groups import UnitChange
from tactical.simulation.workers import in_new_pool
from tactical.ui.action_screen import ActionScreen
from tactical.ui.dialogs.base import Dialog, Menu, TextPage, ask, frame
from tactical.ui.editor.model import EditorModel
from tactical.ui.keymap import bindings
from tactical.ui.widgets import cards
from tactical.ui.widgets.background import Background
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.util.dice import fresh_seed
from tactical.util.errors import BadInputError
from tactical.util.problems import problems_of
from tactical.util.text import printable


def start_balancing(
    screen: ActionScreen, model: EditorModel, free_cores: Callable[[], object]
) -> None:
    """`free_cores` is called before the search, which uses them all."""
    assert model.setup  # the action is not available otherwise
    names = [side.name for side in model.setup.sides]

    def open_page(balancer: Balancer) -> None:
        free_cores()
        page = BalancePage(model.draft, balancer)
        ask(screen.app, page, lambda _: model.refresh(), model.refresh)

    def ask_goal(side: int) -> None:
        ask(screen.app, GoalDialog(model.draft, side, names[side]), open_page)

    ask(screen.app, Menu("Balance the fight for", [(name, "") for name in names]), ask_goal)


class GoalDialog(Dialog[Balancer]):
    """Asks for a win rate, a cap on deaths and what to pin."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, draft: Draft, side: int, name: str) -> None:
        super().__init__()
        self._draft, self._side, self._heading = draft, side, f"How often should {name} win?"
        self._fields = {
            "Wins": Input("70%", "as seldom as the cap on deaths allows", compact=True),
            "Anyone dies": Input("", "no cap; or at most, as in 5%", compact=True),
            "Pinned": Input("", "nothing; or as in Boss, numbers, Guard:weapon", compact=True),
        }
        advice = "Only the other sides change, and you see how before anything does."
        self._note = Lines([Text(advice, "faint")], id="page")

    def compose(self) -> ComposeResult:
        with frame(self._heading, "tab moves, enter accepts, esc closes"):
            for label, field in self._fields.items():
                yield Horizontal(Label(label), field, classes="entry")
            yield self._note

    def on_input_submitted(self) -> None:
        *chances, pins = (field.value.strip() for field in self._fields.values())
        try:
            goal = Goal(*(read_chance(typed) if typed else None for typed in chances))
            if goal == Goal():
                raise ValueError("give a win rate, a cap on deaths or both")
            balancer = Balancer(self._draft, self._side, goal, fresh_seed(), search.BUDGET, [pins])
        except ValueError as error:
            self._note.fit(cards.error_lines(error))
        except BadInputError as error:
            self._note.fit([Text(printable(p.editor_text()), "bad") for p in problems_of(error)])
        else:
            self.answer(balancer)


class BalancePage(TextPage):
    """Shows the search as it runs. Accepting its result changes the draft, as one undo step."""

    BINDINGS: ClassVar[list[BindingType]] = bindings("take_changes", "cancel")

    def __init__(self, draft: Draft, balancer: Balancer) -> None:
        super().__init__("Balance", [Text("Weighing the sides…")])
        self._draft, self._balancer = draft, balancer
        self._result: BalanceResult | None = None

    def on_mount(self) -> None:
        Background(self).start(in_new_pool(self._balancer.run), self._show, self._fail)

    def _fail(self, error: BadInputError) -> None:
        self.reader.fit(cards.error_lines(error))

    def _show(self, progress: BalanceProgress) -> None:
        keys = self.query_one(KeyBar)
        if result := progress.result:
            self._result = result
            verdict = Text(result.verdict(), "good" if result.reached else "warning")
            evidence = [Text(line, "faint") for line in result.evidence()]
            self.reader.fit([verdict, *_change_lines(result.changes), *evidence])
            if result.changes:
                keys.offer("take_changes", "cancel")
            else:
                keys.offer("close")
        else:
            done, most = progress.battles, self._balancer.most
            bar = cards.row(cards.bar(done, most, 24, "key"), f" {done:,} of {most:,} at most")
            stage = Text("Confirming" if progress.confirming else "Trying", "heading")
            self.reader.fit([bar, stage, *_change_lines(progress.trying)])
            keys.offer("cancel")

    def action_take_changes(self) -> None:
        if self._result:
            self._balancer.opposition.apply(self._result.plan, self._draft)
            self.answer()


def _change_lines(changes: list[UnitChange]) -> list[Text]:
    return [Text(f"  {change}") for change in changes] or [Text("  The scenario as it is")]
