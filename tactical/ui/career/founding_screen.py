"""The screen that begins a career: its rules, its name and its crew."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from tactical.campaign.career import crew, founding, library
from tactical.campaign.career.run import Career, check_new_name
from tactical.campaign.roster import CampParty, stat_block
from tactical.importers.crews import read_crew
from tactical.rules import CAREER_RULES, TITLES
from tactical.scenario.library import DEFAULT_RULESET, is_roster
from tactical.ui.action_screen import GLOBAL_ACTIONS, ActionScreen
from tactical.ui.camp.member_choice import MemberChoice
from tactical.ui.camp.runner import StepRunner
from tactical.ui.career import panels
from tactical.ui.dialogs.base import ask
from tactical.ui.dialogs.text_input import Prompt
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.widgets import cards
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.util import paths
from tactical.util.dice import fresh_seed

_FIRST_ROW = ("next_member", "rename_member", "name_crew", "roll_crew", "import_crew")
_SECOND_ROW = ("begin_career", "next_rules", "back")
_ACTIONS = (
    *_SECOND_ROW,
    *_FIRST_ROW,
    "previous_member",
    "scroll_answer_down",
    "scroll_answer_up",
    *GLOBAL_ACTIONS,
)


class FoundingScreen(ActionScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(*_ACTIONS)

    def __init__(
        self, name: str = "", seed: int | None = None, founders: CampParty | None = None
    ) -> None:
        """Whatever is not given is rolled."""
        super().__init__()
        self._given_name, self._seed = name, fresh_seed() if seed is None else seed
        self.founders = founders or founding.roll_crew(DEFAULT_RULESET, self._seed)
        self._choice = MemberChoice(lambda: self.founders.members(), self._paint)
        self.delegate(self._choice)
        self._runner = StepRunner(self, self._paint)

    def compose(self) -> ComposeResult:
        yield Lines(id="headline")
        yield Lines(id="opening")
        yield Lines(id="party")
        yield Lines(id="answer")
        yield KeyBar(id="prompt")
        yield KeyBar(id="keys")

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def available(self) -> Sequence[str]:
        return _ACTIONS

    @property
    def _ruleset(self) -> str:
        return self.founders.loader.rules.name

    @property
    def _crew_name(self) -> str:
        if self._given_name:
            return self._given_name
        names = founding.crew_names(self._ruleset, self._seed)
        laps = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in names)
        return next(name for name in laps if not library.folder_for(name).exists())

    def _paint(self) -> None:
        if self not in self.app.screen_stack:  # the career has replaced it
            return
        party, width = self.founders, self.size.width - 2
        rules, members = CAREER_RULES[self._ruleset](party.loader), party.members()
        index = self._choice.index
        chosen = members[index].name
        facts = f"  a new career in {TITLES[self._ruleset]}, seed {self._seed}"
        self._panel("headline").show([cards.row((self._crew_name, "heading"), (facts, "faint"))])
        self._panel("opening").fit([Text(rules.figures.opening)])
        cells = [[cards.row(rules.outline(party.units[m.name])), panels.kit(m)] for m in members]
        rows = panels.table(members, cells, index, width)
        self._panel("party").fit([cards.rule("Crew", width), *rows])
        sheet = cards.stats(stat_block(party, party.units[chosen]), width)
        self._panel("answer").show([cards.rule(chosen, width), *sheet])
        self.query_one("#prompt", KeyBar).offer(*_FIRST_ROW)
        self.query_one("#keys", KeyBar).offer(*_SECOND_ROW, "help")

    def _panel(self, id: str) -> Lines:
        return self.query_one(f"#{id}", Lines)

    def action_scroll_answer_down(self) -> None:
        self._panel("answer").action_slide(5)

    def action_scroll_answer_up(self) -> None:
        self._panel("answer").action_slide(-5)

    def action_roll_crew(self) -> None:
        self._seed += 1
        self._roll(self._ruleset)

    def action_next_rules(self) -> None:
        names = list(TITLES)
        self._roll(names[(names.index(self._ruleset) + 1) % len(names)])

    def _roll(self, ruleset: str) -> None:
        def roll() -> None:
            self.founders = founding.roll_crew(ruleset, self._seed)

        self._runner.run(roll)

    def action_rename_member(self) -> None:
        name = self._choice.member.name
        rename = partial(crew.rename_unit, self.founders, name)
        ask(self.app, Prompt("Another name", name, "", rename), lambda _: self._paint())

    def action_name_crew(self) -> None:
        def named(name: str) -> None:
            self._given_name = name
            self._paint()

        ask(self.app, Prompt("The crew's name", self._crew_name, "", check_new_name), named)

    def action_import_crew(self) -> None:
        def bring(typed: str) -> None:
            path = paths.from_typed(typed)
            self.founders, notes = read_crew(path, None if is_roster(path) else self._ruleset)
            self.warn(notes)

        advice = "A roster, a camp's file, or a file of Traveller characters."
        ask(self.app, Prompt("Bring in a crew", "", advice, bring), lambda _: self._paint())

    def action_begin_career(self) -> None:
        def begin() -> None:
            career = Career.begin(self._crew_name, self.founders, self._seed)
            navigator(self).open_career(career, replace=True)

        self._runner.run(begin)

    def action_back(self) -> None:
        self.app.pop_screen()
