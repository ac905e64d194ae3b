"""The editor's screen. It lays out the widgets, and opens the forms and the pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tactical.aids import reference
from tactical.engine.model.battle import starting_state
from tactical.rules import LOADERS
from tactical.saves.game import Game
from tactical.scenario import map_edits
from tactical.scenario.autosave import Autosave
from tactical.scenario.draft import NEW_MAP_SIZE, Draft
from tactical.scenario.toml_writer import Keys
from tactical.ui.action_screen import GLOBAL_ACTIONS, ActionScreen
from tactical.ui.dialogs.base import Menu, TextPage, ask
from tactical.ui.dialogs.handout import HandoutDialog
from tactical.ui.dialogs.new_battle import BattleRequest, GeneratingPage, NewBattleDialog
from tactical.ui.editor import panels, recovery
from tactical.ui.editor.add_combatant import add_combatant
from tactical.ui.editor.balance_page import start_balancing
from tactical.ui.editor.canvas import EditorCanvas
from tactical.ui.editor.explain_page import start_explaining
from tactical.ui.editor.fields import FormField
from tactical.ui.editor.form import FormDialog
from tactical.ui.editor.importer import Importer
from tactical.ui.editor.map_editor import MapEditor
from tactical.ui.editor.menu import EditorMenu
from tactical.ui.editor.model import EditorModel
from tactical.ui.editor.odds_pane import ODDS_ACTIONS, OddsPane
from tactical.ui.editor.save_file import DraftSaver
from tactical.ui.editor.save_shared import save_shared_file
from tactical.ui.editor.side_menu import choose_side
from tactical.ui.editor.starting_map import StartingMapDialog, parse_size, size_prompt
from tactical.ui.editor.tools import TERRAIN_KEYS, TOOL_ACTIONS, Tool
from tactical.ui.keymap import bindings, cursor_bindings
from tactical.ui.navigation import navigator
from tactical.ui.widgets import cards
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.ui.widgets.map import CellClicked
from tactical.ui.widgets.overview import Overview
from tactical.util.dice import fresh_seed

_PIECE_ACTIONS = ("shift", "duplicate", "erase")
_MAP_ACTIONS = (
    *("recruit", "characters", "zone", "task", "starting_map", "import_map", "resize"),
    *("next_piece", "previous_piece"),
)
_MAIN_KEYS = (
    "menu",
    "scenario",
    "sides",
    "play_test",
    "save",
    "print_draft",
    "take_back",
    "put_back",
)
_ALWAYS = (
    *(*_MAIN_KEYS, "objective", "use_roster", "use_rules", "share", "problems"),
    *("save_as", "rules", "wide_map", "whole_map", "zoom_in", "zoom_out", "close_editor"),
    *GLOBAL_ACTIONS,
)


def open_editor(app: App[Any], draft: Draft | None = None) -> None:
    """Edit a draft, or a new scenario. Any work that was left unsaved is offered first."""

    def show(chosen: Draft, autosave: Autosave | None = None) -> None:
        app.push_screen(EditorScreen(chosen, autosave))

    def start_afresh() -> None:
        if draft:
            show(draft)
            return
        names = list(LOADERS)
        titles = [(LOADERS[name].ruleset.title, "") for name in names]

        def chosen(index: int) -> None:
            if index < len(names):
                show(Draft.new(names[index]))
            else:
                ask(app, NewBattleDialog(), generate)

        choices = [*titles, ("Begin from a generated battle", "")]
        ask(app, Menu("Rules for the new scenario", choices), chosen)

    def generate(request: BattleRequest) -> None:
        app.push_screen(GeneratingPage(request, for_editor=True))

    recovery.offer(app, draft.path if draft else None, show, start_afresh)


class EditorScreen(ActionScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings("apply", "let_go", "inspect", "house_rules", *_PIECE_ACTIONS, *_MAP_ACTIONS),
        *bindings(*TOOL_ACTIONS, *ODDS_ACTIONS, *_ALWAYS),
        *[Binding(key, f"terrain('{key}')") for key in TERRAIN_KEYS],
        Binding("minus", "more_terrain"),
        *cursor_bindings(),
    ]

    def __init__(self, draft: Draft, autosave: Autosave | None = None) -> None:
        """`autosave` is the one from which the draft was recovered, if it was."""
        super().__init__()
        draft.make_paths_absolute()
        self.draft, self.model = draft, EditorModel(draft)
        self.map_editor = MapEditor(
            self.model, redraw=self._draw_map, open_form=self._open_form, warn=self.warn
        )
        self._saver = DraftSaver(self, self.model, autosave or Autosave())
        self._importer = Importer(self, self.model, self.map_editor)

        self.canvas, self.overview = EditorCanvas(), Overview()
        self._odds = OddsPane(self.model)
        self.delegate(self.map_editor, self._saver, self._importer)
        self._headline, self._forces = Lines(id="headline"), Lines(id="forces")
        self._toolbar, self._problems = Lines(id="tools"), Lines(id="problems")
        self._prompt = Lines(id="prompt")
        self._cursor_keys, self._main_keys = KeyBar(id="cursor-keys"), KeyBar(id="keys")

    def compose(self) -> ComposeResult:
        yield self._headline
        with Horizontal(id="middle"):
            yield Vertical(self.canvas, self.overview, id="field")
            yield Vertical(self._forces, self._odds, id="side")
        with Vertical(id="editor-footer"):
            yield from (self._toolbar, self._problems, self._prompt)
            yield from (self._cursor_keys, self._main_keys)

    def on_mount(self) -> None:
        self.draft.on_change = self._saver.autosave
        self._saver.autosave()  # a generated battle or a quick fight is unsaved from the start
        self.model.on_refresh = self._draft_changed
        self._draft_changed()

    def on_unmount(self) -> None:
        self._saver.close()

    def on_screen_resume(self) -> None:
        self.set_class(isinstance(self.app.screen, FormDialog), "in-form")

    # What ActionScreen asks for

    def available(self) -> Sequence[str]:
        names = [*self._cursor_actions(), *TOOL_ACTIONS, *self._odds.available()]
        names.append("house_rules")
        return *names, *_ALWAYS

    def notes(self) -> list[Text]:
        return panels.map_help()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        self._saver.confirm_leaving(leave)

    def _cursor_actions(self) -> list[str]:
        """The actions that depend on the tool in use or on what is under the cursor."""
        names, piece = [], self.map_editor.piece
        if self.map_editor.held or self.map_editor.tool is not Tool.POINTER:
            names = ["apply", "let_go"]
        elif piece:
            names = ["apply", *_PIECE_ACTIONS]
            if piece.is_combatant and self.model.setup:
                names.append("inspect")
        names += _MAP_ACTIONS
        return names

    # Drawing

    def _draft_changed(self) -> None:
        self.map_editor.reset()
        self._headline.show([panels.headline(self.model, self._saver.is_autosaved)])
        self._problems.show(panels.problem_summary(self.model))
        self._forces.show(panels.forces(self.model))
        self._restart_odds()

    def _restart_odds(self) -> None:
        self.query_one("#side").set_class(self._odds.is_simulating, "with-odds")
        self._odds.restart()
        self._draw_map()

    def _draw_map(self) -> None:
        scene, cursor = self.model.pieces.scene, self.map_editor.cursor
        layers = (*scene.layers, *self._odds.live.heat_map, *self.map_editor.preview())
        scene = scene._replace(layers=layers, cursor=cursor)
        self.canvas.show(scene, cursor)
        self.overview.show(scene)
        self._toolbar.show([panels.toolbar(self.map_editor)])
        self._prompt.show([panels.prompt(self.map_editor)])
        unlisted = ("apply", "previous_piece")
        listed = [name for name in self._cursor_actions() if name not in unlisted]
        self._cursor_keys.offer(*listed, "problems")
        if_room = ("objective", "save_as", "rules", "whole_map", "wide_map")
        self._main_keys.offer(*_MAIN_KEYS, *if_room, "close_editor", "help")

    def on_live_odds_heat_map_changed(self) -> None:
        self._draw_map()

    def action_wide_map(self) -> None:
        self.toggle_class("wide-map")

    def action_zoom_in(self) -> None:
        self.canvas.zoom(1)

    def action_zoom_out(self) -> None:
        self.canvas.zoom(-1)

    def action_whole_map(self) -> None:
        self.toggle_class("overview")

    def action_menu(self) -> None:
        ask(self.app, EditorMenu(self.available()), partial(self.call_later, self.run_action))

    # The cursor, the tools and the pieces

    def on_editor_canvas_mouse_input(self, message: EditorCanvas.MouseInput) -> None:
        self.map_editor.handle_mouse(message.phase, message.cell)

    def on_cell_clicked(self, message: CellClicked) -> None:
        if self.has_class("overview"):
            self.action_whole_map()
            self.map_editor.move_to(message.cell)

    def action_recruit(self) -> None:
        add = partial(add_combatant, self.app, self.model, self.map_editor, self._open_form)
        choose_side(self.app, self.model, "Add a combatant to", add)

    def on_paste(self, event: events.Paste) -> None:
        if self.is_on_top:
            self._importer.review(event.text)

    # The whole map

    def action_starting_map(self) -> None:
        def chosen(rows: Sequence[str]) -> None:
            self.map_editor.map_changed(map_edits.redraw(self.draft, rows))

        grid = self.map_editor.grid
        size = (grid.width, grid.height) if self.draft.rows else NEW_MAP_SIZE
        ask(self.app, StartingMapDialog(*size), chosen)

    def action_resize(self) -> None:
        def resize(typed: str) -> None:
            self.map_editor.map_changed(map_edits.resize(self.draft, *parse_size(typed)))

        grid, advice = self.map_editor.grid, "The map grows or shrinks on the right and below."
        ask(self.app, size_prompt(grid.width, grid.height, advice), resize)

    # Forms

    def action_scenario(self) -> None:
        self._open_form(())

    def action_sides(self) -> None:
        self._open_form(("sides",))

    def action_house_rules(self) -> None:
        self._open_form((), "house_rules")

    def action_use_rules(self) -> None:
        self._open_form((), "include")

    def action_objective(self) -> None:
        self._open_side_form("An objective for", "objectives")

    def action_use_roster(self) -> None:
        self._open_side_form("Add a roster to", "roster")

    def _open_form(self, keys: Keys, first_key: str = "") -> None:
        """Open the form of the table at `keys`, and start editing `first_key` if one is given."""
        table = FormField.at(self.model, keys)
        form = FormDialog(table, self._saver.autosave, self.map_editor.place, first_key)
        self.add_class("in-form")
        self.app.push_screen(form)

    def _open_side_form(self, question: str, first_key: str) -> None:
        def chosen(side: int) -> None:
            self.model.ensure_side(side)
            self.model.refresh()
            self._open_form(("sides", side), first_key)

        choose_side(self.app, self.model, question, chosen)

    # Undo and files

    def action_take_back(self) -> None:
        self._undo_or_redo(self.draft.undo)

    def action_put_back(self) -> None:
        self._undo_or_redo(self.draft.redo)

    def _undo_or_redo(self, step: Callable[[], bool]) -> None:
        if step():
            self.model.refresh()
        else:
            self.app.bell()

    def action_share(self) -> None:
        save_shared_file(self, self.model)

    def action_close_editor(self) -> None:
        self.before_leaving(self.app.pop_screen)

    # The odds

    def action_live_odds(self) -> None:
        self._odds.is_switched_on = not self._odds.is_switched_on
        self._restart_odds()

    def action_heat(self) -> None:
        self._odds.live.toggle_heat_map()

    def action_watch_typical(self) -> None:
        self._odds.live.open_example("typical")

    def action_watch_best(self) -> None:
        self._odds.live.open_example("best")

    def action_watch_worst(self) -> None:
        self._odds.live.open_example("worst")

    def action_explain(self) -> None:
        start_explaining(self, self.model, free_cores=self._odds.pause)

    def action_balance(self) -> None:
        start_balancing(self, self.model, free_cores=self._odds.pause)

    # Other pages and screens

    def action_problems(self) -> None:
        lines = panels.problem_list(self.model) or panels.problem_summary(self.model)
        self.open(TextPage("Problems", lines))

    def action_inspect(self) -> None:
        setup, piece = self.model.setup, self.map_editor.piece
        assert setup and piece  # the action is not available otherwise
        for index, unit in enumerate(setup.units):
            if unit.side == piece.side and unit.name in (piece.name, f"{piece.name} 1"):
                sheet = cards.sheet(setup, starting_state(index, unit), 0, cards.PAGE_WIDTH)
                self.open(TextPage(piece.name, sheet))
                return

    def action_play_test(self) -> None:
        """Play the draft without writing a save."""
        if setup := self.model.setup:
            navigator(self).open_battle(Game.start(setup, fresh_seed()))
            self.notify("Play-test: q goes back to the editor.", timeout=4)
        else:
            self.open(TextPage("Mend these before playing", panels.problem_list(self.model)))

    def action_print_draft(self) -> None:
        if setup := self.model.setup:
            self.app.push_screen(HandoutDialog(setup, self._saver.file_stem))
        else:
            self.open(TextPage("Mend these before printing", panels.problem_list(self.model)))

    def action_rules(self) -> None:
        topics = reference.topics(self.model.loader)
        navigator(self).open_reference(self.model.ruleset, topics)
