"""The battle screen: which actions apply, and beginning, steering and leaving a battle."""

import gc
from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tactical.engine import commands
from tactical.engine.events.gm import DiceTyped
from tactical.engine.gm.commands import StartRefereeing, is_refereed
from tactical.saves.game import Game
from tactical.ui import settings
from tactical.ui.action_screen import GLOBAL_ACTIONS
from tactical.ui.battle import ability_panel, mission_status, pages
from tactical.ui.battle.animation import Frame
from tactical.ui.battle.controller import BattleController
from tactical.ui.battle.dialogs import Briefing, ResultPage
from tactical.ui.battle.field_screen import FieldScreen
from tactical.ui.battle.hand_over import HandOverPage
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.battle.order_actions import OrderActions
from tactical.ui.battle.orders import Orders
from tactical.ui.battle.painter import BattlePainter
from tactical.ui.battle.submitter import Submitter
from tactical.ui.battle.unsaved import SaveGuard
from tactical.ui.battle.view_actions import ViewActions
from tactical.ui.dialogs.base import Menu, TextPage, ask
from tactical.ui.keymap import bindings, cursor_bindings
from tactical.ui.navigation import navigator
from tactical.ui.new_game import new_game
from tactical.ui.widgets import cards
from tactical.ui.widgets.map import CellClicked
from tactical.util.dice import fresh_seed
from tactical.util.errors import BadInputError

_ORDERING = (
    *("confirm", "fire", "next_target", "previous_target", "stop_aiming", "run", "end_turn"),
    *("action_menu", "undo", "take_cover", "reload", "wield", "covering_fire", "door", "delay"),
    *("inspect", "hint", "ability", "pick_up", "bands", "sight", "cover", "threat"),
    *("throw", "repeat", "good_cell"),
)
# Each with the switch that gives it.
_OPTIONAL = {"overwatch": "overwatch", "pass_turn": "free_order", "hide": "hiding"}
_DECLARING = ("announce", "tick", "announce_nothing")
_HASTENING = ("end_all_turns", "auto_finish")
_OVER = ("result", "camp", "replay", "rematch")
_BARRED_IF_BINDING = ("gm_menu", "rematch")
_ALWAYS = (
    *("gm_menu", "overview", "zoom_in", "zoom_out", "briefing", "log", "rules", "reasons"),
    *("faster", "slower"),
)


class BattleScreen(FieldScreen):
    BLANK = True  # the panels cover it
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(*_ORDERING, *_DECLARING, *_HASTENING, "skip", "stop_auto", *_OVER, *_ALWAYS),
        *bindings(*_OPTIONAL, "redo"),
        *[
            Binding(str(index + 1), f"announce_also({index})")
            for index in range(ability_panel.NUMBERED)
        ],
        *bindings("resume", "battle_odds", "home", "close_battle", *GLOBAL_ACTIONS),
        *cursor_bindings(),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.speed = game, settings.load().speed
        self.panels = BattleLayout()
        self.controller = BattleController(game, owner=self, listener=self)
        self._painter = BattlePainter(self.panels, self.controller)
        self._save_guard = SaveGuard(game, self, self.panels)
        self.submitter = Submitter(self.controller, self._painter)
        self._order_actions = OrderActions(
            self.panels, self.controller, self._painter, self.submitter
        )
        self.delegate(self._order_actions, ViewActions(self, self.controller, self._painter))

    def on_mount(self) -> None:
        setup = self.game.battle.setup
        gc.freeze()  # or each full collection walks the whole app, which is felt as a stutter
        self.panels.set_class(mission_status.is_needed(setup), "mission")
        self.panels.set_class(bool(setup.tips), "tutored")
        if len(self.app.screen_stack) > 2:  # it was opened from the editor, say, and not from home
            self.panels.keys.exit_action = "close_battle"
        if self.game.is_binding:
            self.panels.keys.barred = _BARRED_IF_BINDING
        self.show_save_state()
        if len(self.game.recording.steps) == 1:
            battle = self.game.battle
            briefing = cards.briefing(setup, battle.sides, () if battle.see_all else None)
            lines = [*briefing, Text(), *pages.first_steps()]
            self._painter.briefing_open = True
            kind = TextPage if self.game.is_binding else Briefing
            page = kind(setup.title, lines, close="begin")
            page.set_class(self.controller.views_are_private, "opaque")
            ask(self.app, page, self._begin, self._begin)
        else:
            self._start_play()

    def _begin(self, picked: str | None = None) -> None:
        self._painter.briefing_open = False
        self.controller.gm_waiting = picked == "gm_menu"
        # A battle that is refereed from the start has had its opening rolled by the program.
        opening = self.game.recording.steps[0]
        is_typed = any(isinstance(event, DiceTyped) for event in opening.events)
        if isinstance(opening.gm_command, StartRefereeing) and not is_typed:
            self.controller.retype_opening = True
        self._start_play()

    def _start_play(self) -> None:
        viewer = self.controller.playback.side
        if self.controller.views_are_private and viewer is not None:
            self._pass_screen_to(viewer)
        else:
            self.submitter.resume()

    def on_unmount(self) -> None:
        gc.unfreeze()
        self.game.close()
        if self.game.failure:
            navigator(self).unsaved.append(self.game)

    def available(self) -> Sequence[str]:
        return [name for name in self._in_play() if name not in self.panels.keys.barred]

    def _in_play(self) -> Sequence[str]:
        always = [*_ALWAYS, self.panels.keys.exit_action, *GLOBAL_ACTIONS]
        if not self.controller.busy and self._gm_may_undo:
            if not self.orders or self.controller.declaring:
                always.insert(0, "undo")
            if self.game.can_redo:
                always.insert(0, "redo")
        if self.controller.declaring:
            return *_DECLARING, *_HASTENING, "hint", "inspect", "battle_odds", *always
        if self.orders:
            switches = self.orders.view.rules.switches
            optional = [name for name, switch in _OPTIONAL.items() if getattr(switches, switch)]
            return *_ORDERING, *optional, *_HASTENING, "battle_odds", *always
        if self.controller.dice_cancelled:
            return "resume", "battle_odds", *always
        if self.controller.auto_finishing:
            return "stop_auto", "skip", *always
        return ("skip", *always) if self.controller.busy else (*_OVER, *always)

    @property
    def orders(self) -> Orders | None:
        return self.controller.orders

    @property
    def _gm_may_undo(self) -> bool:
        return any(step.gm_command for step in self.game.recording.steps) or is_refereed(
            self.game.battle
        )

    def notes(self) -> list[Text]:
        return pages.checklist_key() if self.controller.declaring else pages.map_key()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        self._save_guard.confirm_leaving(leave)

    # What the controller calls: see `BattleListener`

    def paint(self) -> None:
        self._painter.paint()

    def show_frame(self, frame: Frame) -> None:
        self._painter.show_frame(frame)

    def show_save_state(self) -> None:
        self._save_guard.show_state()

    def play_stopped(self) -> None:
        self._painter.message = None
        if self.controller.turn_ran_out:
            self.submitter.begin_pause()
        self.paint()
        if self.is_active and self.controller.awaits_hand_over:
            self._pass_screen_to(self.game.battle.actor.side)
        elif self.is_active and self.controller.awaits_deployment:
            from tactical.ui.battle.deployment_screen import DeploymentScreen

            self.app.push_screen(DeploymentScreen(self.controller.playback), self._deploy)
        elif self.is_active:
            self.action_result()

    def _pass_screen_to(self, side: int) -> None:
        ask(self.app, HandOverPage(self.game.battle.setup.sides[side].name), self._hand_over)

    def _hand_over(self, _: bool) -> None:
        self.controller.playback.pass_view()
        self.submitter.resume()
        self.paint()  # at once, or the last person's view would show for a moment

    def _deploy(self, command: commands.Deploy | None) -> None:
        if command:
            self.submitter.resume(command)

    # Running the battle

    def on_cell_clicked(self, message: CellClicked) -> None:
        self._order_actions.click(message.cell)

    def action_resume(self) -> None:
        self.submitter.resume()

    def action_gm_menu(self) -> None:
        self.controller.request_gm_menu()
        if not self.controller.busy:
            self.submitter.resume()

    def action_auto_finish(self) -> None:
        def chosen(index: int) -> None:
            if index < len(choices) - 1:
                self.controller.auto_finishing, self.controller.withdrawing = True, index == 1
                self.submitter.resume()

        choices = [("Yes: a veteran plays for you, until you press esc", ""), ("No", "")]
        if self.game.is_binding:
            refusal = "" if self.game.battle.setup.exits else "there is no way out"
            choices.insert(1, ("Withdraw: everyone makes for the nearest way out", refusal))
        ask(self.app, Menu("Let the computer finish the fight?", choices), chosen)

    def action_stop_auto(self) -> None:
        self.controller.auto_finishing = False

    def action_undo(self) -> None:
        if self.controller.can_undo:
            self.controller.undo()
            self.submitter.resume()
        elif self.controller.gm_can_undo:
            self.controller.gm_undo()
            self.submitter.resume()
        elif is_refereed(self.game.battle):
            self._painter.say(self.game.gm_undo_refusal)
        else:
            self._painter.say("Only a step that rolled nothing and revealed nobody can be undone.")

    def action_redo(self) -> None:
        self.controller.gm_redo()
        self.submitter.resume()

    def action_skip(self) -> None:
        self.controller.skip_animation()

    def action_faster(self, step: int = 1) -> None:
        self.speed = settings.faster(self.speed, step)
        self.remember(speed=self.speed)
        self._painter.say(cards.row(f"Animation: {self.speed}."))

    def action_slower(self) -> None:
        self.action_faster(-1)

    # After the battle

    def action_result(self) -> None:
        battle = self.game.battle
        if battle.outcome:
            lines = pages.result(battle, self.game.recording)
            keys = self.panels.keys
            self.open(ResultPage(battle.setup.title, lines, keys.exit_action, keys.barred))

    def action_replay(self) -> None:
        self.before_leaving(lambda: navigator(self).open_replay(self.game.recording, replace=True))

    def action_camp(self) -> None:
        from tactical.campaign.progress import camp_after

        if self.game.is_binding:  # the career's screen lies below, and takes it from there
            self.action_home()
            return
        self._save_guard.retry()
        try:
            if self.game.path is None or self.game.failure:
                raise BadInputError("This battle has no save, so there is no camp after it.")
            navigator(self).open_stage(*camp_after(self.game.path), replace=True)
        except BadInputError as error:
            self.warn(str(error).splitlines())

    def action_rematch(self) -> None:
        def start() -> None:
            setup = self.game.recording.setup
            game = new_game(setup) if self.game.path else Game.start(setup, fresh_seed())
            navigator(self).open_battle(game, replace=True)

        self.before_leaving(start)

    def action_home(self) -> None:
        self.before_leaving(self.app.pop_screen)

    action_close_battle = action_home
