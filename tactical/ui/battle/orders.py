"""The order that a player is putting together: a cursor, a target, a way to attack."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

from attrs import evolve

from tactical.engine.commands import (
    Announce,
    Attack,
    AttackCell,
    Command,
    CoveringFire,
    Drag,
    EndTurn,
    Move,
    Overwatch,
    PassTurn,
    Spray,
    UseAbility,
    uses,
)
from tactical.engine.commands.preview import Position
from tactical.engine.events import AttackBegan
from tactical.engine.mechanics import ability_use
from tactical.engine.mechanics.ability_previews import AbilityPreview
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Phase
from tactical.engine.model.combatant import Combatant, Status
from tactical.grid.cells import NOWHERE, Cell
from tactical.saves.step import RecordedStep
from tactical.ui.battle import cell_aim
from tactical.ui.battle.attack_options import AttackOption, attack_options
from tactical.ui.battle.good_cells import GoodCell
from tactical.ui.battle.threat_preview import Exchange, exchanges
from tactical.ui.battle.turn_choices import TurnChoices
from tactical.util.errors import Refusal


class OrderStage(Enum):
    MOVE = auto()
    AIM = auto()
    COVERING = auto()
    OVERWATCH = auto()
    THROW = auto()  # or any other attack on a cell
    DRAG = auto()
    DECLARE = auto()
    USE = auto()


class Orders:
    """A new one is made after each command, so it can cache whatever it works out."""

    def __init__(self, view: View, last_attack: Attack | None = None) -> None:
        self.view, self.actor, self.turn = view, view.actor, view.turn
        self.last_attack = last_attack  # the actor's
        self.choices = TurnChoices(view)
        self.stage = OrderStage.MOVE
        self.cursor = self.actor.cell
        self.target: Combatant | None = None
        self.options: list[AttackOption] = []
        self.choice = 0  # the highlighted line of the panel's list
        self.subject = 0  # the weapon that is aimed at a cell or held ready, or who is dragged
        # The chosen ability at each target
        self.uses: list[tuple[UseAbility, AbilityPreview | Refusal]] = []
        self.checklist = list(ability_use.announceable(view.rules, self.actor.stats).values())
        self.ticked: tuple[str, ...] = ()
        self._cached_path: tuple[OrderStage | None, Cell, tuple[Cell, ...]] = None, self.cursor, ()
        self._cached_preview: tuple[Move | Drag | None, Position, list[Exchange]] | None = None
        if view.phase is Phase.DECLARE:
            self.stage = OrderStage.DECLARE
            self.choice = next((i for i, p in enumerate(self.checklist) if not p.closed), 0)
        elif self.choices.mid_attack:
            self._aim_next_pull()

    def quick_attack(self) -> tuple[Attack, AttackOdds] | None:
        """The last attack again. Failing that, or from another cell, the best one."""
        if self.stage is not OrderStage.MOVE:
            return None
        if self.cursor != self.actor.cell and not isinstance(self.command(), Move):
            return None
        if not self.path() and self.last_attack and (aim := self.choices.odds_of(self.last_attack)):
            return self.last_attack, aim
        open_to = [(enemy, ours) for enemy, ours, _ in self.exchanges() if ours and ours.odds.worth]
        if not open_to:
            return None
        enemy, aim = max(open_to, key=lambda pair: pair[1].odds.worth)
        return Attack(enemy.id, aim.weapon, aim.mode.name), aim

    @property
    def turn_is_spent(self) -> bool:
        """Whether nothing is left to do or being chosen. Only then does a turn end by itself."""
        return self.stage is OrderStage.MOVE and self.choices.are_spent

    @property
    def order_ends_turn(self) -> bool:
        """Whether the move or the attack that is being chosen would leave the turn spent."""
        if self.stage is not OrderStage.AIM:
            view = self.after_move()
            return not (view.turn.may_move or view.turn.may_act) and Orders(view).turn_is_spent
        after = evolve(self.turn)
        after.act()
        return not (after.may_move or after.may_act)

    @property
    def is_untouched(self) -> bool:
        """Whether the player has yet to choose anything."""
        opening = self.stage in (OrderStage.MOVE, OrderStage.DECLARE)
        return opening and self.cursor == self.actor.cell and not self.ticked

    # Choosing

    def begin(self, stage: OrderStage, subject: int = 0) -> None:
        self.stage, self.subject, self.target = stage, subject, None
        aimed = stage is OrderStage.COVERING and self.choices.enemies
        self.cursor = self.choices.enemies[0].cell if aimed else self.actor.cell

    def start_choosing(self, command: Command) -> bool:
        """Start choosing the cell or target of a command. False if it needs neither."""
        match command:
            case Drag(patient):
                self.begin(OrderStage.DRAG, patient)
            case AttackCell(cell, weapon):
                self.begin(OrderStage.THROW, weapon)
                self.cursor = cell or next(iter(self._suggested_cells()), self.actor.cell)
            case CoveringFire(weapon=weapon):
                self.begin(OrderStage.COVERING, weapon)
            case Overwatch(weapon):
                self.begin(OrderStage.OVERWATCH, weapon)
            case UseAbility(name):
                self.stage, self.uses = OrderStage.USE, previews_by_target(self.view, name)
                self.choose([use for use, _ in self.uses].index(command))
            case _:
                return False
        return True

    def choose(self, index: int) -> None:
        """Highlight a line of the panel's list. The index wraps round."""
        lists = {OrderStage.DECLARE: len(self.checklist), OrderStage.USE: len(self.uses)}
        self.choice = index % lists.get(self.stage, len(self.options))
        if self.stage is OrderStage.USE:
            target = self.uses[self.choice][0].target
            self.target = None if target is None else self.view.unit(target)
            self.cursor = self.uses[self.choice][0].cell or (self.target or self.actor).cell

    def tick(self, index: int) -> str:
        """Tick or clear a line of the checklist. Return the refusal, if there is one."""
        self.choose(index)
        power = self.checklist[self.choice]
        if not power.closed:
            names = {power.name}.symmetric_difference(self.ticked)
            self.ticked = tuple(listed.name for listed in self.checklist if listed.name in names)
        return power.closed

    @property
    def aims_ability_at_cell(self) -> bool:
        return self.stage is OrderStage.USE and bool(self.uses[self.choice][0].cell)

    def _aim_ability_at(self, cell: Cell) -> None:
        """Put that cell first in the list, before the suggested ones."""
        use = UseAbility(self.uses[0][0].name, cell=cell)
        suggested = [pair for pair in previews_by_target(self.view, use.name) if pair[0] != use]
        self.uses = [(use, use.preview(self.view)), *suggested]
        self.choose(0)

    def nudge(self, across: int, down: int) -> None:
        if self.aims_ability_at_cell:
            self._aim_ability_at(self.view.grid.shifted(self.cursor, across, down))
            return
        if self.stage in (OrderStage.AIM, OrderStage.USE, OrderStage.DECLARE):
            step = 1 if across + down > 0 else -1
            if across and self.stage is OrderStage.AIM:
                self.next_target(step)
            else:
                self.choose(self.choice + step)
                while self.stage is OrderStage.AIM and self.options[self.choice].is_folded:
                    self.choose(self.choice + step)
            return
        self.cursor = self.view.grid.shifted(self.cursor, across, down)

    def point_at(self, cell: Cell) -> None:
        """Put the cursor on a cell, and aim if an enemy stands there."""
        if self.aims_ability_at_cell:
            self._aim_ability_at(cell)
            return
        if self.stage is OrderStage.USE:
            for index, (use, _) in enumerate(self.uses):
                if use.target is not None and (u := self.view.unit(use.target)) and u.cell == cell:
                    self.choose(index)
                    return
        if self.stage in (OrderStage.AIM, OrderStage.USE):
            self.begin(OrderStage.MOVE)
        self.cursor = cell
        enemy = self.enemy_at_cursor()
        if self.stage is OrderStage.MOVE and enemy and enemy.active:
            self.aim_at(enemy)

    def next_good_cell(self) -> GoodCell | None:
        """Put the cursor on the best cell to move to, or on the one after that it is on."""
        others = [good for good in self.choices.good_cells if good.cell != self.actor.cell]
        if not others:
            return None
        cells = [good.cell for good in others]
        good = others[(cells.index(self.cursor) + 1) % len(cells) if self.cursor in cells else 0]
        self.begin(OrderStage.MOVE)
        self.cursor = good.cell
        return good

    def enemy_at_cursor(self) -> Combatant | None:
        enemies = [
            unit
            for unit in self.view.in_sight()
            if unit.cell == self.cursor and unit.side != self.view.side
            if unit.status not in (Status.DEAD, Status.CAPTURED)
        ]
        return max(enemies, key=lambda enemy: enemy.active, default=None)

    def aim_at(self, target: Combatant) -> None:
        self.stage, self.target, self.cursor = OrderStage.AIM, target, target.cell
        self.options = attack_options(self.view, target)
        worths = [option.worth for option in self.options]
        self.choice = worths.index(max(worths))

    def aim_at_best(self) -> None:
        # A fallen enemy underfoot is the target only when no other is in sight.
        pointed = self.cursor != self.actor.cell or not self.choices.enemies
        target = self.enemy_at_cursor() if pointed else None
        self.aim_at(target or max(self.choices.enemies_in_line(), key=self.choices.best_worth))

    def next_target(self, step: int) -> None:
        enemies = self.choices.enemies
        if self.stage is OrderStage.USE:
            self.choose(self.choice + step)
        elif self.stage is OrderStage.THROW:
            cells = self._suggested_cells() or [self.cursor]
            index = cells.index(self.cursor) + step if self.cursor in cells else 0
            self.cursor = cells[index % len(cells)]
        elif self.target in enemies:
            self.aim_at(enemies[(enemies.index(self.target) + step) % len(enemies)])
        elif enemies:
            self.aim_at(enemies[0])

    def next_cell_weapon(self) -> str:
        """Start aiming at a cell, or go on to the next weapon. Return why not, if so."""
        slots, cell = cell_aim.ready_weapons(self.view), self.cursor
        if isinstance(slots, str):
            return slots
        if self.stage is OrderStage.THROW and self.subject in slots:
            slot = slots[(slots.index(self.subject) + 1) % len(slots)]
        else:
            slot = slots[0]
        stays = cell != self.actor.cell and not AttackCell(cell, slot).refusal(self.view)
        self.start_choosing(AttackCell(cell if stays else NOWHERE, slot))
        return ""

    def _suggested_cells(self) -> list[Cell]:
        return cell_aim.suggestions(self.view, self.subject)

    # The resulting order

    def path(self) -> tuple[Cell, ...]:
        """The path to the cursor, or as much of it as can be walked this turn."""
        # Cached, since each panel asks for it and a distant cursor needs a search.
        if self._cached_path[:2] != (self.stage, self.cursor):
            self._cached_path = self.stage, self.cursor, self._find_path()
        return self._cached_path[2]

    def _find_path(self) -> tuple[Cell, ...]:
        reach, goal = self.choices.reach, self.cursor
        if not self.view.board.walkable >> goal & 1:
            return ()  # or the whole map would be searched for a way into a wall
        if self.stage is OrderStage.MOVE and self._pass_at_cursor():
            return ()
        within = reach.strike if self.stage is OrderStage.DRAG else reach.walk
        if within and not within >> goal & 1:
            enemies = reach.blocked & ~(1 << goal)
            way = self.view.board.flood(1 << self.actor.cell, enemies).path(goal)
            goal = next((cell for cell in reversed(way) if within >> cell & 1), goal)
        return reach.safest_path(goal) if within >> goal & 1 else ()

    def after_move(self) -> View:
        """The view as it would be at the end of `path`."""
        return self._preview()[0].view

    def exchanges(self) -> list[Exchange]:
        """The attacks that the actor and each enemy could make at the end of `path`."""
        return self._preview()[1]

    @cached_property
    def _position(self) -> Position:
        return Position.of(self.view)

    def _preview(self) -> tuple[Position, list[Exchange]]:
        command = self.command()
        move = command if isinstance(command, Move | Drag) else None
        if self._cached_preview is None or self._cached_preview[0] != move:
            position = self._position.after(move) if move else self._position
            self._cached_preview = move, position, exchanges(position, self.choices.enemies)
        return self._cached_preview[1:]

    def command(self) -> Command | str:
        """The command that confirming would give, or the reason that there is none."""
        command = self._unchecked_command()
        return command if isinstance(command, str) else command.refusal(self.view) or command

    def cursor_needs_run(self) -> bool:
        """Whether the cursor is on a cell that only a run reaches."""
        return self.stage is OrderStage.MOVE and bool(
            (self.choices.run_cells & ~self.choices.reach.walk) >> self.cursor & 1
        )

    def _unchecked_command(self) -> Command | str:
        if self.stage is OrderStage.AIM:
            option = self.options[self.choice]
            return option.aim if isinstance(option.aim, Refusal) else option.command
        if self.stage is OrderStage.DECLARE:
            return Announce(self.ticked)
        if self.stage is OrderStage.USE:
            return self.uses[self.choice][0]
        if self.stage is OrderStage.THROW:
            return AttackCell(self.cursor, self.subject)
        if self.stage is OrderStage.COVERING:
            return CoveringFire(self.cursor, self.subject)
        if self.stage is OrderStage.OVERWATCH:
            return Overwatch(self.subject)
        if self.stage is OrderStage.MOVE and (passing := self._pass_at_cursor()):
            return passing
        if self.cursor == self.actor.cell:
            if self.turn.may_act and not self.actor.work:
                return "Choose a cell with the arrows or the mouse."
            return EndTurn()
        path = self.path()
        if not path:
            return (
                "No way leads there."
                if self.choices.reach.walk
                else "No movement is left this turn."
            )
        return Drag(self.subject, path) if self.stage is OrderStage.DRAG else Move(path)

    def _pass_at_cursor(self) -> PassTurn | None:
        passes = [PassTurn(f.id) for f in self.view.friends if f.cell == self.cursor]
        return next((each for each in passes if not each.refusal(self.view)), None)

    def _aim_next_pull(self) -> None:
        """Aim between pulls: at an enemy that a burst can reach, else the last, else the best."""
        enemies, last = self.choices.within_reach_of_volley, self.last_attack
        bullets = [(enemy, Spray(enemy.id).aim(self.view)) for enemy in enemies]
        sprayed = [foe for foe, aim in bullets if isinstance(aim, AttackOdds) and aim.shots[0].hit]
        same = [enemy for enemy in enemies if last and enemy.id == last.target]
        self.aim_at(max(sprayed or same or enemies, key=self.choices.best_worth))
        if sprayed:
            self.choice = 0


def previews_by_target(view: View, name: str) -> list[tuple[UseAbility, AbilityPreview | Refusal]]:
    """An ability's preview at each target in sight: the best first, then the nearest."""
    away = {unit.id: view.grid.apart(view.actor.cell, unit.cell) for unit in view.in_sight()}
    found = [(use, use.preview(view)) for use in uses(view) if use.name == name]
    found.sort(key=lambda use: 0 if use[0].target is None else away[use[0].target])
    return sorted(found, key=lambda use: math.inf if isinstance(use[1], str) else -use[1].worth)


def last_attack(steps: Sequence[RecordedStep], unit: int) -> Attack | None:
    for step in reversed(steps):
        if isinstance(step.command, Attack) and any(
            isinstance(event, AttackBegan) and event.unit == unit for event in step.events
        ):
            return step.command
    return None
