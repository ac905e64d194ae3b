"""What the actor can still do this turn, whatever the player is pointing at."""

from functools import cached_property

from tactical.engine.commands import (
    Attack,
    Command,
    PickUp,
    Reload,
    TakeCover,
    UseAbility,
    has_hasty_attack,
    other_actions,
    uses,
)
from tactical.engine.commands.base import action_refusal, minor_refusal
from tactical.engine.commands.preview import can_attack
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.reach import Reach
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.grid.cells import Cells
from tactical.ui.battle.attack_options import attack_options
from tactical.ui.battle.good_cells import GoodCell, good_cells
from tactical.ui.battle.threat_preview import MOST_COMPARED


class TurnChoices:
    """It caches what it works out, and so holds only until the next command."""

    def __init__(self, view: View) -> None:
        self.view, self.actor, self.turn = view, view.actor, view.turn
        self.reach = Reach(view)

    @cached_property
    def enemies(self) -> list[Combatant]:
        """The active enemies in sight, nearest first."""
        apart = self.view.grid.apart
        return sorted(self.view.enemies(), key=lambda enemy: apart(self.actor.cell, enemy.cell))

    def enemies_in_line(self) -> list[Combatant]:
        sight = self.view.board.line_of_fire(self.actor.cell)
        return [f for f in self.enemies if sight >> f.cell & 1][: 2 * MOST_COMPARED] or self.enemies

    @cached_property
    def run_cells(self) -> Cells:
        return self.reach.run()

    @cached_property
    def good_cells(self) -> list[GoodCell]:
        return good_cells(self.view, self.reach, self.enemies) if self.enemies else []

    @cached_property
    def hasty(self) -> bool:
        """Whether an attack can follow a full move."""
        return has_hasty_attack(self.view)

    @property
    def may_attack(self) -> bool:
        """Whether the turn still allows an attack, whatever the target."""
        return self.mid_attack or self.hasty or not action_refusal(self.view)

    @cached_property
    def has_target(self) -> bool:
        """Whether any enemy can be attacked from where the actor stands."""
        enemies = self.enemies_in_line() if self.may_attack else []
        return any(can_attack(self.view, enemy.id) for enemy in enemies)

    @cached_property
    def mid_attack(self) -> bool:
        """Whether the actor is between the pulls or bullets of an attack that can still hit."""
        under_way = self.turn.may_fire_on or bool(self.turn.burst)
        return under_way and bool(self.within_reach_of_volley)

    @cached_property
    def within_reach_of_volley(self) -> list[Combatant]:
        return [enemy for enemy in self.enemies if self.best_worth(enemy)[0] >= 0]

    def odds_of(self, attack: Attack) -> AttackOdds | None:
        """None unless it is allowed, its target stands and it can hit."""
        aim = attack.aim(self.view) if any(e.id == attack.target for e in self.enemies) else None
        return aim if isinstance(aim, AttackOdds) and aim.shots[0].hit else None

    def best_worth(self, target: Combatant) -> tuple[float, int]:
        return max(option.worth for option in attack_options(self.view, target))

    @cached_property
    def usable_abilities(self) -> list[str]:
        """The names of the abilities that can be used now."""
        return list(dict.fromkeys(u.name for u in uses(self.view) if not u.refusal(self.view)))

    @cached_property
    def can_pick_up(self) -> bool:
        view = self.view
        return any(isinstance(c, PickUp) and not c.refusal(view) for c in other_actions(view))

    @property
    def cover_command(self) -> Command:
        """Take cover, or what the rules have in its place."""
        name = self.view.rules.abilities.for_cover(self.actor.stats)
        return UseAbility(name) if name else TakeCover()

    @property
    def needs_reload(self) -> bool:
        """Whether the weapon in hand is empty, and could be reloaded now."""
        held = self.actor.held
        return not (Reload(held).refusal(self.view) or self.actor.weapons[held].rounds)

    @property
    def are_spent(self) -> bool:
        """Whether neither movement nor an action is left."""
        if self.turn.may_move or self.turn.may_act:
            return False
        if self.turn.budget.has_minor_actions and not minor_refusal(self.view):
            return False
        return not (self.hasty and self.has_target)
