"""The battle screen's actions that make up an order and give it."""

import asyncio

from tactical.engine import commands
from tactical.engine.mechanics import ability_use
from tactical.engine.mechanics.view import View
from tactical.grid.cells import Cell
from tactical.ui.battle.controller import BattleController
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.battle.order_prompt import good_cell_prompt
from tactical.ui.battle.orders import Orders, OrderStage
from tactical.ui.battle.painter import BattlePainter
from tactical.ui.battle.standing_orders import FullAttack, PassRound, passing
from tactical.ui.battle.submitter import Submitter
from tactical.ui.dialogs.base import Menu, ask
from tactical.ui.keymap import ACTIONS
from tactical.ui.widgets import cards


class OrderActions:
    def __init__(
        self,
        panels: BattleLayout,
        controller: BattleController,
        painter: BattlePainter,
        submitter: Submitter,
    ) -> None:
        self._panels, self._controller, self._painter = panels, controller, painter
        self._submitter, self._submit = submitter, submitter.submit

    @property
    def _orders(self) -> Orders:
        assert self._controller.orders  # the actions that use this are not available otherwise
        return self._controller.orders

    # Choosing a cell or a target

    def click(self, cell: Cell) -> None:
        orders = self._controller.orders
        if self._panels.shows_overview:
            self._panels.toggle_overview()
        elif (
            orders and not self._controller.declaring and cell == orders.cursor != orders.actor.cell
        ):
            self.action_confirm()
            return
        if orders:
            orders.point_at(cell)
            self._painter.paint()

    def action_nudge(self, across: int, down: int) -> None:
        if self._controller.orders and self._panels.is_laid_out:
            self._controller.orders.nudge(across, down)
            self._painter.paint_field(self._controller.playback.perspective())

    def action_choose(self, index: int) -> None:
        if self._controller.orders and self._controller.orders.choice == index:
            self.action_confirm()
        elif self._controller.orders:
            self._controller.orders.choose(index)
            self._painter.paint()

    def action_aim(self, unit: int) -> None:
        if self._controller.orders and (target := self._controller.orders.view.unit(unit)):
            self._controller.orders.aim_at(target)
            self._painter.paint()

    def action_confirm(self) -> None:
        orders = self._orders
        pointing = orders.stage is OrderStage.MOVE and orders.cursor != orders.actor.cell
        if pointing and orders.enemy_at_cursor() and not orders.path():
            self.action_fire()
        else:
            self._submit(orders.command())

    def action_fire(self) -> None:
        orders = self._orders
        if orders.stage in (OrderStage.AIM, OrderStage.THROW):
            self.action_confirm()
        elif not orders.choices.may_attack:
            warning = f"{orders.actor.name} cannot attack now. ", "warning"
            self._painter.say(cards.row(warning, cards.keyed("", "e", " ends the turn.")))
        elif orders.choices.enemies or orders.enemy_at_cursor():
            orders.aim_at_best()
            self._painter.paint()
        else:
            self._painter.say("No enemy is in sight. Move up to find them.")

    def action_repeat(self) -> None:
        orders = self._orders
        if orders.stage is OrderStage.AIM:
            aimed = orders.command()
            if isinstance(aimed, commands.Attack):
                self._submit(aimed, FullAttack(orders, aimed, orders.actor.cell))
            else:
                self._submit(aimed)
        elif quick := orders.quick_attack():
            attack, path = quick[0], orders.path()
            then = FullAttack(orders, attack, path[-1] if path else orders.actor.cell)
            self._submit(commands.Move(path) if path else attack, then)
        elif not self._submitter.is_too_soon():
            self._painter.say(f"{orders.actor.name} has no attack that could hit from there.")

    def action_good_cell(self) -> None:
        orders = self._orders
        if good := orders.next_good_cell():
            self._painter.say(good_cell_prompt(orders, good))
        elif not orders.choices.enemies:
            self._painter.say("No enemy is in sight, so no cell is better than another.")
        elif not orders.choices.reach.walk:
            self._painter.say("No movement is left this turn.")
        elif orders.choices.good_cells:
            self._painter.say("No cell in reach is as good as this one.")
        else:
            self._painter.say("No cell in reach has cover or a shot.")

    def action_next_target(self, step: int = 1) -> None:
        if self._orders.choices.enemies or self._orders.stage in (OrderStage.USE, OrderStage.THROW):
            self._orders.next_target(step)
            self._painter.paint()
        else:
            self._painter.say("No enemy is in sight.")

    def action_previous_target(self) -> None:
        self.action_next_target(-1)

    def action_stop_aiming(self) -> None:
        orders = self._orders
        orders.begin(OrderStage.MOVE)
        self._painter.overlay = None
        if orders.turn_is_spent:
            self._submitter.resume(commands.EndTurn())
            self._controller.turn_ran_out = True
        else:
            self._painter.paint()

    # Announcing

    def action_tick(self, index: int | None = None) -> None:
        if closed := self._orders.tick(self._orders.choice if index is None else index):
            self._painter.say(closed)
        else:
            self._painter.paint()

    def action_announce(self) -> None:
        self._submit(self._orders.command())

    def action_announce_also(self, index: int) -> None:
        if self._controller.declaring and index < len(self._orders.checklist):
            names = *self._orders.ticked, self._orders.checklist[index].name
            self._submit(commands.Announce(tuple(dict.fromkeys(names))))

    def action_announce_nothing(self) -> None:
        self._submit(commands.Announce())

    # Commands

    def action_run(self) -> None:
        self._submit(commands.Run(self._orders.cursor))

    def action_end_turn(self) -> None:
        self._submit(commands.EndTurn())

    def action_end_all_turns(self) -> None:
        self._submit(passing(self._orders), PassRound(self._orders.view))

    def action_take_cover(self) -> None:
        self._submit(self._orders.choices.cover_command)

    def action_delay(self) -> None:
        self._submit(commands.Delay())

    def action_reload(self) -> None:
        self._submit(commands.Reload(self._orders.actor.held))

    def action_wield(self) -> None:
        self._offer_commands("wield", (commands.Wield, commands.ChangeGrip))

    def action_ability(self) -> None:
        actor, view = self._orders.actor, self._orders.view
        if_none = f"{actor.name} has no power to use."
        if attacks := [
            a.weapon.name
            for i, a in enumerate(actor.weapons)
            if ability_use.must_announce(view.rules, view.actor, i)
        ]:
            if_none = f"{attacks[0]} is an attack: once it is announced, fire it like a weapon."
        self._offer_commands("ability", commands.UseAbility, if_none)

    def action_pick_up(self) -> None:
        self._offer_commands("pick_up", commands.PickUp, "No loose weapon is within reach.")

    def action_door(self) -> None:
        self._offer_commands("door", commands.UseDoor, "No door is within reach.")

    def action_throw(self) -> None:
        if refusal := self._orders.next_cell_weapon():
            self._painter.say(refusal)
        else:
            self._painter.paint()

    def action_covering_fire(self) -> None:
        self._offer_commands("covering_fire", commands.CoveringFire)

    def action_overwatch(self) -> None:
        if self._orders.stage is OrderStage.OVERWATCH:
            self.action_confirm()
        else:
            self._offer_commands("overwatch", commands.Overwatch)

    def action_hide(self) -> None:
        self._submit(commands.Hide())

    def action_pass_turn(self) -> None:
        friends = self._orders.view.may_go_first()
        self._submit(commands.PassTurn(friends[0]) if friends else "Nobody else can act now.")

    def action_action_menu(self) -> None:
        self._offer_commands("action_menu", commands.Command)

    def _offer_commands(
        self, action: str, kind: type | tuple[type, ...], if_none: str = ""
    ) -> None:
        """Offer the commands of one kind in a menu, or pick the only one at once."""
        from tactical.ui.battle import action_menu

        label = ACTIONS[action].label
        if action == "ability":
            label = self._orders.view.rules.display.abilities_label
        entries = [e for e in action_menu.entries(self._orders.view) if isinstance(e.command, kind)]

        def chosen(index: int) -> None:
            match entries[index]:
                case action_menu.MenuEntry(refusal=refusal) if refusal:
                    self._painter.say(refusal)
                case action_menu.MenuEntry(command=command) if self._orders.start_choosing(command):
                    self._painter.paint()
                case action_menu.MenuEntry(command=command):
                    self._submit(command)

        if len(entries) > 1:
            choices = [(entry.label, entry.refusal) for entry in entries]
            ask(self._panels.app, Menu(label.capitalize(), choices), chosen)
        elif entries:
            chosen(0)
        else:
            self._painter.say(if_none)

    # Hints

    def action_hint(self) -> None:
        self._painter.say(cards.row("Thinking…"))
        self._panels.run_worker(self._find_hint(self._orders))

    async def _find_hint(self, orders: Orders) -> None:
        from tactical import ai
        from tactical.ui.battle import hints

        # It works on a copy, since the player may act meanwhile.
        choice = await asyncio.to_thread(
            ai.hint, View(self._controller.game.battle.copy(), orders.view.side)
        )
        if self._controller.orders is orders:
            self._painter.say(hints.apply_hint(orders, choice))
