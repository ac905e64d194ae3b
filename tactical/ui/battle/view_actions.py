"""The battle screen's actions that only show something: overlays and pages."""

from tactical.ui.action_screen import ActionScreen
from tactical.ui.battle import overlays, pages
from tactical.ui.battle.controller import BattleController
from tactical.ui.battle.painter import BattlePainter
from tactical.ui.dialogs.base import Menu, TextPage, ask
from tactical.ui.navigation import navigator
from tactical.ui.widgets import cards


class ViewActions:
    def __init__(
        self, screen: ActionScreen, controller: BattleController, painter: BattlePainter
    ) -> None:
        self._screen, self._controller, self._painter = screen, controller, painter

    def action_battle_odds(self) -> None:
        from tactical.ui.dialogs.odds import OddsPage

        battle = self._controller.game.battle
        hidden = battle.setup.fog and self._controller.playback.side is not None
        page = OddsPage(battle.copy())
        if not hidden:
            self._screen.open(page)
            return
        choices = [("Show them: they use, and list, enemies that you cannot see", ""), ("No", "")]
        ask(
            self._screen.app,
            Menu("The odds from here look through the fog of war", choices),
            lambda index: self._screen.open(page) if index == 0 else None,
        )

    def action_reasons(self) -> None:
        self._painter.show_reasons = not self._painter.show_reasons
        shows = "shows" if self._painter.show_reasons else "hides"
        self._painter.say(
            cards.row(f"The log {shows} the reasons of the computer's combatants in sight.")
        )

    def action_bands(self) -> None:
        self._toggle_overlay(overlays.bands)

    def action_sight(self) -> None:
        self._toggle_overlay(overlays.sight)

    def action_cover(self) -> None:
        self._toggle_overlay(overlays.cover)

    def action_threat(self) -> None:
        self._toggle_overlay(overlays.threat)

    def _toggle_overlay(self, overlay: overlays.Overlay) -> None:
        self._painter.overlay = None if self._painter.overlay is overlay else overlay
        self._painter.paint()

    def action_rules(self) -> None:
        from tactical.aids import reference

        setup = self._controller.game.battle.setup
        navigator(self._screen).open_reference(setup.rules.name, reference.in_battle(setup))

    def action_inspect(self) -> None:
        orders, playback = self._controller.orders, self._controller.playback
        assert orders
        # A carried actor shares its cell with the carrier.
        elsewhere = orders.cursor != orders.actor.cell
        unit = (elsewhere and playback.perspective().at(orders.cursor)) or orders.actor
        sheet = cards.sheet(playback.battle.setup, unit, playback.battle.round, cards.PAGE_WIDTH)
        self._screen.open(TextPage(unit.name, sheet))

    def action_briefing(self) -> None:
        title = self._controller.game.battle.setup.title
        self._screen.open(TextPage(title, pages.briefing(self._controller.playback)))

    def action_log(self) -> None:
        self._screen.open(TextPage("Log", list(self._painter.log), from_end=True))
