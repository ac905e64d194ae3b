"""The home screen. Whatever it does not need for its first paint is imported when used."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets.option_list import Option

from tactical.ui.action_screen import GLOBAL_ACTIONS, ActionScreen
from tactical.ui.dialogs.base import Menu, TextPage, ask
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.widgets.choice_list import ChoiceList
from tactical.ui.widgets.lines import MORE, KeyBar, Lines
from tactical.ui.widgets.overview import Overview
from tactical.util.errors import BadInputError
from tactical.util.text import printable

if TYPE_CHECKING:
    from tactical.engine.model.setup import Setup
    from tactical.saves.game import Game
    from tactical.ui.dialogs.new_battle import BattleRequest
    from tactical.ui.home.battle_options import BattleOptions
    from tactical.ui.home.entries import BattleEntry, CampaignEntry, CareerEntry, Entry, ListEntry

_LISTED = ("versus", "new_scenario", "aids", "open_file")  # the first list shows their keys
_IN_THE_CORNER = ("rules", "theme")  # the key bar is too short
_FOR_SCENARIOS = ("options", "odds", "edit_scenario", "handout")
_FOR_SAVES = ("replay", "handout", "follow")
_FOR_OWN_SAVES = ("rename", "delete")


class HomeList(ChoiceList):
    def on_mount(self) -> None:
        for name in "scroll_y", "virtual_size":
            self.watch(self, name, self.on_resize)

    def on_resize(self) -> None:
        self.border_subtitle = MORE if self.scroll_y < self.max_scroll_y else ""

    def on_click(self, event: events.Click) -> None:
        """A first click highlights an entry, and a second opens it."""
        index = event.style.meta.get("option", -1)
        if index in range(self.option_count) and index != self.highlighted:
            event.prevent_default()
            if not self.get_option_at_index(index).disabled:
                self.highlighted = index


class HomeScreen(ActionScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(
        *dict.fromkeys((*_FOR_SCENARIOS, *_FOR_SAVES, *_FOR_OWN_SAVES)),
        *("open", "camp", *_LISTED, "rules", "back", "exit_app", *GLOBAL_ACTIONS),
    )
    AUTO_FOCUS = "HomeList"

    def __init__(self, *, covered: bool = False) -> None:
        """If it starts `covered` by another screen, it is not built until that closes."""
        super().__init__()
        self._covered = covered
        self.choices, self.about, self.preview = HomeList(), Lines(id="about"), Overview()
        self.items: list[Entry | None] = []  # None for a heading
        self._opened: list[Path] = []  # files from other folders, the latest first
        self._list: ListEntry | None = None  # the further list that is open, if any
        # What to highlight once the list is reloaded: the entry or, if it has gone, the row.
        self._return_to: tuple[Entry | None, int] = None, 0
        self._last_request: BattleRequest | None = None

    def compose(self) -> ComposeResult:
        if self._covered:
            return
        banner = Text.assemble(
            ("TACTICAL", "heading"), ("  skirmishes by your house rules", "faint")
        )
        yield Horizontal(Lines([banner], id="banner"), KeyBar(id="corner"), id="headline")
        with Horizontal(id="middle"):
            yield self.choices
            yield Vertical(self.about, self.preview, id="details")
        yield KeyBar(id="keys")

    def available(self) -> tuple[str, ...]:
        for_entry: list[str] = []
        if campaign := self._campaign():
            if campaign.begun:
                for_entry.append("delete")
        elif self._career():
            for_entry.append("delete")
        elif entry := self._battle():
            if entry.is_finished:
                for_entry.append("camp")
            for_entry += _FOR_SCENARIOS if entry.is_scenario else _FOR_SAVES
            if entry.is_own_save:
                for_entry += _FOR_OWN_SAVES
        leave = "back" if self._list else "exit_app"
        return "open", *for_entry, *_LISTED, "rules", leave, *GLOBAL_ACTIONS

    def _offer_keys(self) -> None:
        entry = self._battle()
        watching = entry is not None and not entry.is_playable
        hidden = {"palette", "follow", *_LISTED, *_IN_THE_CORNER}
        if watching:
            hidden.add("replay")  # "open" does the same
        offered = [name for name in self.available() if name not in hidden]
        self.query_one("#corner", KeyBar).offer(*_IN_THE_CORNER)
        keys = self.query_one("#keys", KeyBar)
        opens = "replay" if watching else "play" if entry else "open"
        keys.offer(*offered, open=opens, back="back")

    def on_mount(self) -> None:
        self._load_entries()

    async def on_screen_resume(self) -> None:
        if self._covered:
            if not self.stack_updates:  # the other screen has not opened yet
                return
            self._covered = False
            await self.recompose()
        self._offer_keys()
        self.call_after_refresh(self._load_entries)

    def _load_entries(self) -> None:
        if self.items or self._covered or not self.is_active:
            return
        from tactical.ui.home import lists

        options: list[Option] = []
        for heading, items in self._list.sections() if self._list else lists.first(self._opened):
            if items:
                gap = "\n" if options else ""
                options.append(Option(Content.styled(gap + heading, "bold $accent"), disabled=True))
                options += [Option(Content.assemble(f" {i.title}", (i.note, "dim"))) for i in items]
                self.items += [None, *items]
        self.choices.set_options(options)
        rows = [row for row, entry in enumerate(self.items) if entry]
        entry, start = self._return_to
        if entry and entry in self.items:
            start = self.items.index(entry)
        self.choices.highlighted = next((row for row in rows if row >= start), rows[-1])

    def _show_list(self, further: ListEntry | None) -> None:
        """Open a further list, or go back to the first with the one that was open highlighted."""
        self.items, self._return_to = [], (self._list, 0)
        self._list = further
        self._load_entries()

    def on_option_list_option_highlighted(self) -> None:
        if entry := self._highlighted():
            lines, scene = entry.describe()
            self.preview.display = scene is not None
            self.about.fit(lines)
            self._offer_keys()
            self.preview.show(scene)

    async def on_option_list_option_selected(self) -> None:
        await self.action_open()

    def action_back(self) -> None:
        self._show_list(None)

    async def action_open(self) -> None:
        highlighted, entry = self._highlighted(), self._battle()
        if campaign := self._campaign():
            with self._showing_errors(campaign):
                run = campaign.run()
                navigator(self).open_stage(run.resume(), run)
            self._reload_later(from_top=True)
        elif career := self._career():
            with self._showing_errors(career):
                self._open_career(career.folder)
            self._reload_later(from_top=True)
        elif highlighted and highlighted.kind == "action":
            await self.run_action(highlighted.action)
        elif highlighted and highlighted.kind == "list":
            self._show_list(highlighted)
        elif entry and entry.is_playable:
            with self._showing_errors(entry):
                self._play(entry.start())
        else:
            self.action_replay()

    def action_new_battle(self) -> None:
        from tactical.ui.dialogs.new_battle import GeneratingPage, NewBattleDialog

        def generate(request: BattleRequest) -> None:
            self._last_request = request
            self.app.push_screen(GeneratingPage(request))
            self._reload_later()

        ask(self.app, NewBattleDialog(self._last_request), generate)

    def action_new_career(self) -> None:
        navigator(self).open_founding()
        self._reload_later(from_top=True)

    def _open_career(self, folder: Path) -> None:
        from tactical.campaign.career.run import Career

        navigator(self).open_career(Career.open(folder))

    def action_open_file(self) -> None:
        from tactical.ui.dialogs.file_chooser import FileChooser

        def found(path: Path) -> None:
            self._opened = [*dict.fromkeys((path, *self._opened))]
            self._reload_later(from_top=True)

        ask(self.app, FileChooser(), found)

    def action_replay(self) -> None:
        from tactical.saves import reader

        if entry := self._battle():
            with self._showing_errors(entry):
                navigator(self).open_save(reader.load(entry.source.path))
                self._reload_later()

    def action_camp(self) -> None:
        from tactical.campaign.progress import camp_after

        if entry := self._battle():
            with self._showing_errors(entry):
                navigator(self).open_stage(*camp_after(entry.source.path))
                self._reload_later()

    def action_rename(self) -> None:
        from tactical.saves import library
        from tactical.ui.dialogs.text_input import Prompt

        if entry := self._battle():
            path = entry.source.path
            rename = partial(library.rename, path)
            self.app.push_screen(Prompt("Rename this save", path.stem, "", rename))
            self._reload_later()

    def action_delete(self) -> None:
        from tactical.campaign.career import run
        from tactical.campaign.progress import abandon
        from tactical.saves import library

        if campaign := self._campaign():
            self._delete(campaign, "Delete this campaign's progress?", campaign.path, abandon)
        elif career := self._career():
            self._delete(career, "Delete this career, with its replays?", career.folder, run.delete)
        elif entry := self._battle():
            self._delete(entry, "Delete this save?", entry.source.path, library.delete)

    def _delete(
        self,
        entry: Entry,
        question: str,
        path: Path,
        delete: Callable[[Path], None],
    ) -> None:
        def answered(index: int) -> None:
            if index:
                with self._showing_errors(entry):
                    delete(path)

        answers = [("Keep it", ""), (f"Delete {printable(path.stem)} for good", "")]
        ask(self.app, Menu(question, answers), answered)
        self._reload_later()

    def action_options(self) -> None:
        from tactical.ui.home.battle_options import BattleOptionsDialog

        if entry := self._battle():
            with self._showing_errors(entry):
                ask(self.app, BattleOptionsDialog(entry.setup()), self._use_options)

    def action_odds(self) -> None:
        if entry := self._battle():
            with self._showing_errors(entry):
                self._show_odds(entry.setup())

    def action_new_scenario(self) -> None:
        navigator(self).open_editor()
        self._reload_later()

    def action_edit_scenario(self) -> None:
        from tactical.scenario.draft import Draft

        if entry := self._battle():
            with self._showing_errors(entry):
                navigator(self).open_editor(Draft.open(entry.source.path))
                self._reload_later()

    def action_versus(self) -> None:
        from tactical.ui.home.versus import VersusDialog

        self.app.push_screen(VersusDialog())
        self._reload_later()

    def action_aids(self) -> None:
        navigator(self).open_aids()

    def action_rules(self) -> None:
        from tactical.aids import reference

        entry = self._battle()
        if entry and entry.is_scenario:
            with suppress(BadInputError):  # a broken scenario gets the standard rules
                rules = reference.of_scenario(entry.source.path)
                navigator(self).open_reference(rules.rules.name, reference.topics(rules))
                return
        navigator(self).open_reference()

    def action_follow(self) -> None:
        from tactical.engine.model.setup import PLAYERS
        from tactical.saves import reader

        if entry := self._battle():
            with self._showing_errors(entry):
                path = entry.source.path
                navigator(self).open_follower(path, reader.load(path), PLAYERS)
                self._reload_later()

    def action_handout(self) -> None:
        from tactical.saves import reader
        from tactical.ui.dialogs.handout import HandoutDialog

        if entry := self._battle():
            with self._showing_errors(entry):
                path = entry.source.path
                subject = entry.setup() if entry.is_scenario else reader.load(path)
                self.app.push_screen(HandoutDialog(subject, path.stem))

    def _use_options(self, options: BattleOptions) -> None:
        from tactical.engine.gm.commands import StartRefereeing
        from tactical.ui.new_game import new_game

        if options.simulate:
            self._show_odds(options.setup)
        else:
            game = new_game(options.setup)
            if options.referee:
                game.apply_gm(StartRefereeing())
            self._play(game)

    def _show_odds(self, setup: Setup) -> None:
        from tactical.engine.model.battle import Battle
        from tactical.ui.dialogs.odds import OddsPage

        self.app.push_screen(OddsPage(Battle.begin(setup, 0)))
        self._reload_later()

    def _play(self, game: Game) -> None:
        navigator(self).open_battle(game)
        self._reload_later(from_top=True)

    def _reload_later(self, *, from_top: bool = False) -> None:
        """Have the list reloaded when this screen is next shown, since the saves may change."""
        self._return_to = self._highlighted(), self.choices.highlighted or 0
        if from_top:
            self._list, self._return_to = None, (None, 0)
        self.items = []

    def _battle(self) -> BattleEntry | None:
        entry = self._highlighted()
        return entry if entry and entry.kind == "battle" else None

    def _campaign(self) -> CampaignEntry | None:
        entry = self._highlighted()
        return entry if entry and entry.kind == "campaign" else None

    def _career(self) -> CareerEntry | None:
        entry = self._highlighted()
        return entry if entry and entry.kind == "career" else None

    def _highlighted(self) -> Entry | None:
        index = self.choices.highlighted
        return self.items[index] if self.items and index is not None else None

    @contextmanager
    def _showing_errors(self, entry: Entry) -> Iterator[None]:
        """Show a BadInputError on a page."""
        try:
            yield
        except BadInputError as error:
            self.open(
                TextPage(entry.title, [Text(printable(line)) for line in str(error).splitlines()])
            )

    def action_exit_app(self) -> None:
        self.app.exit()
