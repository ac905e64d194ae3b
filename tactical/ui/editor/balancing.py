"""Balancing from the editor: a side and a target, the search, and the changes to accept."""

from contextlib import closing
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.message import Message

from tactical.dice import fresh_seed
from tactical.errors import BadInputError
from tactical.prep.balance import search
from tactical.prep.balance.plans import Change
from tactical.prep.balance.search import Balancer, Progress, Result
from tactical.prep.workers import Workers
from tactical.scenario.draft import Draft
from tactical.ui import cards
from tactical.ui.actions import bindings
from tactical.ui.screens.dialogs import Page
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.ui.working import in_thread, until_cancelled


class BalancePage(Page):
    """It changes the draft, as one step, only if its result is accepted."""

    BINDINGS: ClassVar[list[BindingType]] = bindings("take_changes", "cancel")

    class Reported(Message):
        def __init__(self, progress: Progress | str) -> None:
            super().__init__()
            self.progress = progress  # or why it failed

    def __init__(self, draft: Draft, side: int, target: float) -> None:
        super().__init__("Balance", [Text("Weighing the sides…")])
        self._draft, self._budget = draft, search.BUDGET
        self._balancer = Balancer(draft, side, target, fresh_seed(), self._budget)
        self._result: Result | None = None

    def on_mount(self) -> None:
        in_thread(self, self._search)

    def on_balance_page_reported(self, message: Reported) -> None:
        progress, keys = message.progress, self.query_one(KeyBar)
        if isinstance(progress, str):
            self.reader.fit([Text(progress, "bad")])
        elif result := progress.result:
            self._result = result
            verdict = Text(result.verdict(), "good" if result.reached else "warning")
            evidence = [Text(line, "faint") for line in result.evidence()]
            self.reader.fit([verdict, *_listed(result.changes), *evidence])
            keys.offer(*("take_changes", "cancel") if result.changes else ("close",))
        else:
            done, most = progress.battles, self._budget.most
            bar = cards.row(cards.bar(done, most, 24, "key"), f" {done:,} of {most:,} at most")
            doing = Text("Confirming" if progress.confirming else "Trying", "heading")
            self.reader.fit([bar, doing, *_listed(progress.trying)])
            keys.offer("cancel")

    def on_lines_clicked(self, message: Lines.Clicked) -> None:
        if message.action == "take_changes":
            message.prevent_default()
            self.action_take_changes()

    def action_take_changes(self) -> None:
        if self._result:
            self._balancer.opposition.apply(self._result.plan, self._draft)
            self.answer()

    def action_cancel(self) -> None:
        self.answer()

    def _search(self) -> None:
        try:
            with closing(Workers()) as workers:
                for progress in until_cancelled(self._balancer.run(workers)):
                    self.post_message(self.Reported(progress))
        except BadInputError as error:
            self.post_message(self.Reported(str(error)))


def _listed(changes: list[Change]) -> list[Text]:
    return [Text(f"  {change}") for change in changes] or [Text("  The scenario as it is")]
