"""Fills the battle screen's panels from the state of play."""

from rich.text import Text

from tactical.engine.gm.commands import is_refereed
from tactical.engine.model.battle import BEFORE_TURNS, Phase
from tactical.ui.battle import key_bar, order_panel, overlays, pages
from tactical.ui.battle.animation import Frame
from tactical.ui.battle.controller import BattleController
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.battle.order_prompt import prompt
from tactical.ui.battle.orders import Orders
from tactical.ui.battle.tips import TipTracker
from tactical.ui.widgets import cards
from tactical.ui.widgets.perspective import Perspective, scene_of
from tactical.ui.widgets.roster import fitted_roster
from tactical.ui.widgets.scene import Scene


class BattlePainter:
    def __init__(self, panels: BattleLayout, controller: BattleController) -> None:
        self._panels, self._controller = panels, controller
        self.tips = TipTracker(controller.game.recording)
        self.overlay: overlays.Overlay | None = None
        self.show_reasons = False  # whether the log gives the computer's reasons
        self.briefing_open = False
        self.message: Text | None = None  # replaces the prompt during an animation

    @property
    def log(self) -> list[Text]:
        return self._controller.playback.log(self.show_reasons)

    def paint(self) -> None:
        if self._panels.is_laid_out:
            playback = self._controller.playback
            perspective = playback.perspective()
            self._panels.show_summary(playback, perspective)
            orders = self._controller.orders
            self._panels.show_recap(playback.recap(orders.view.side) if orders else None)
            self.paint_field(perspective)

    def paint_field(self, perspective: Perspective) -> None:
        """Paint everything that moving the cursor can change."""
        panels, controller, orders = self._panels, self._controller, self._controller.orders
        scene = scene_of(controller.playback.battle, perspective)
        follow = [perspective.actor.cell] if perspective.actor else []
        if orders:
            scene = self._paint_orders(orders, perspective, scene)
            follow.append(orders.cursor)
        else:
            self._paint_waiting(perspective)
        if controller.dice_cancelled:
            waits = cards.keyed("The computer waits. ", "enter", " asks for its dice again.")
            if controller.awaits_hand_over:
                waits = cards.keyed("Your turn is over. ", "enter", " hands the screen over.")
            elif controller.awaits_deployment:
                waits = cards.keyed("The battle waits. ", "enter", " goes back to the deployment.")
            panels.prompt.show([waits])
            panels.keys.offer("resume", "gm_menu", "battle_odds", "log", "overview", "home", "help")
        elif controller.gm_waiting:
            panels.prompt.show([cards.row("Play waits for the GM.")])
            panels.keys.offer()
        elif self.briefing_open:
            panels.prompt.show([])
            panels.keys.offer()
        panels.show_tip(self.tips.tip(orders) if orders else None)
        panels.show(scene, follow, self.log)

    def show_frame(self, frame: Frame) -> None:
        self.paint()
        self._panels.show(frame.scene, frame.follow, self.log)

    def say(self, message: str | Text) -> None:
        """Show a message in place of the prompt, until the next key. A plain one is a warning."""
        self.paint()
        self.message = cards.row((message, "warning")) if isinstance(message, str) else message
        self._panels.prompt.show([self.message])

    def _paint_orders(self, orders: Orders, perspective: Perspective, scene: Scene) -> Scene:
        """Return the scene with the cursor, the overlay and the planned order added."""
        panels = self._panels
        scene, legend = overlays.with_orders(scene, orders, self.overlay, panels.legend.size.width)
        panels.legend.show([legend])
        self._show_panel(
            order_panel.panel(orders, perspective, scene, *panels.panel.size), perspective
        )
        panels.prompt.show([prompt(orders)])
        refereed = is_refereed(self._controller.game.battle)
        key_bar.offer(panels.keys, orders, refereed or self._controller.can_undo, refereed)
        return scene

    def _show_panel(self, lines: list[Text], perspective: Perspective) -> None:
        """The roster takes the free rows, at the foot so that the cursor does not shift it."""
        panel = self._panels.panel
        width, height = panel.size
        free = height - sum(len(panel.wrap(line, width)) for line in lines)
        roster = fitted_roster(perspective, width, free)
        panel.show([*lines, *[Text()] * (free - len(roster)), *roster])

    def _paint_waiting(self, perspective: Perspective) -> None:
        """Paint the panels while no person is giving orders."""
        panels, battle, busy = self._panels, self._controller.playback.battle, self._controller.busy
        actor, width = perspective.actor, panels.panel.size.width
        lines = cards.card(battle.setup, actor, battle.round, width) if actor else []
        panels.legend.show([])
        self._show_panel(lines, perspective)
        if battle.outcome:
            over = cards.keyed("The battle is over. ", "enter", " shows the result.")
            panels.prompt.show([cards.row(pages.verdict(battle), over)])
        elif busy:
            status = f"{actor.name if actor else 'Someone unseen'} is acting…"
            if battle.phase in (Phase.INITIATIVE, *BEFORE_TURNS):
                status = "The round begins…"  # or it would reveal that an unseen enemy announces
            panels.prompt.show([self.message or cards.row(status)])
        first: tuple[str, ...] = (
            ("skip", "faster", "slower") if busy else ("result", "camp", "replay", "rematch")
        )
        if busy and self._controller.auto_finishing:
            first = "stop_auto", *first
        panels.keys.offer(*first, "gm_menu", "log", "reasons", "overview", "home", "help")
