"""Commands that handle weapons, tend the dying or attempt a task."""

from attrs import define

from tactical.engine.commands.base import (
    Command,
    action_refusal,
    hands_refusal,
    minor_refusal,
    morale_refusal,
    take_in_hand,
    weapon_refusal,
)
from tactical.engine.events import (
    AbilityUsed,
    ExtendedActionBegan,
    GripChanged,
    PickedUp,
    Reloaded,
    Wielded,
)
from tactical.engine.mechanics import extended_actions, fog, movement
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import TaskAid, TaskPace
from tactical.engine.mechanics.view import LooseWeapon, View
from tactical.engine.model.combatant import ActionKind, Combatant, ExtendedAction, Status
from tactical.engine.model.setup import Feature, FeatureId, UnitId
from tactical.util.errors import Refusal


@define
class Wield(Command):
    """Change the weapon in hand. The action budget says what that costs."""

    weapon: int

    springs_triggers = False
    breaks_work = False
    ends_hiding = False

    def refusal(self, view: View) -> str:
        if self.weapon == view.actor.held:
            return "Already in hand."
        refusal = view.turn.budget.why_no_swap(view.turn, then_acts=False)
        return refusal or weapon_refusal(view, self.weapon, then_acts=False)

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        referee.emit(Wielded(actor.id, self.weapon))


@define
class ChangeGrip(Command):
    """Put a second hand to the weapon in hand, or take it off. It counts as changing weapons."""

    springs_triggers = False
    breaks_work = False

    def refusal(self, view: View) -> str:
        actor = view.actor
        if not actor.weapon.other_grip:
            return f"The {actor.weapon.name} has no choice of grip."
        if not actor.stats.sheet.has_spare_hand:
            return f"{actor.name} has no hand to spare."
        return "Already changed weapons this turn." if view.turn.swapped else ""

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        referee.emit(GripChanged(actor.id))


@define
class Reload(Command):
    weapon: int

    ends_hiding = False

    def refusal(self, view: View) -> str:
        if refusal := weapon_refusal(view, self.weapon, then_acts=False):
            return refusal
        weapon, rounds, clips, _ = view.actor.weapons[self.weapon]
        if weapon.is_grenade or not weapon.clip:
            return f"Nothing to load in the {weapon.name}."
        if rounds == weapon.clip:
            return f"The {weapon.name} is full."
        if not clips:
            return f"Nothing left to reload the {weapon.name} with."
        return minor_refusal(view, weapon.reload_actions + (self.weapon != view.actor.held))

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        weapon, _, clips, _ = actor.weapons[self.weapon]
        take_in_hand(referee, actor, self.weapon)
        referee.emit(Reloaded(actor.id, self.weapon, weapon.clip, clips - 1))


@define
class PickUp(Command):
    """Take in hand a weapon from the ground, or from someone who is out of the fight."""

    owner: UnitId
    weapon: int

    ends_hiding = False

    def refusal(self, view: View) -> str:
        if loose := self.loose(view):
            if not movement.within_reach(view.board, view.actor, loose.cell):
                return f"The {loose.carried.weapon.name} is not within reach."
            return hands_refusal(view) or action_refusal(view)
        owner = view.unit(self.owner)
        if owner is None or not 0 <= self.weapon < len(owner.weapons):
            return "No such weapon is in sight."
        return f"The {owner.weapons[self.weapon].weapon.name} cannot be taken from {owner.name}."

    def loose(self, view: View) -> LooseWeapon | None:
        return next((one for one in view.loose() if one[:2] == (self.owner, self.weapon)), None)

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        referee.emit(PickedUp(actor.id, self.owner, self.weapon))
        fog.update_sightings(referee)  # it may have a night sight


@define
class Stabilise(Command):
    """Start first aid on a dying combatant. It continues while later turns are only ended."""

    patient: UnitId

    ends_hiding = False

    def refusal(self, view: View) -> str:
        patient = view.unit(self.patient)
        if patient is None or patient.status is not Status.DYING:
            return "Only the dying need stabilising."
        if not movement.within_reach(view.board, view.actor, patient.cell):
            return f"{patient.name} is not within reach."
        return _extended_action_refusal(view, ActionKind.STABILISE, self.patient)

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        medic = referee.rules.tasks.works_as_medic(referee, actor)
        rounds = (
            extended_actions.ROUNDS_WITH_MEDICAL if medic else extended_actions.ROUNDS_TO_STABILISE
        )
        referee.emit(
            ExtendedActionBegan(
                actor.id, ExtendedAction(ActionKind.STABILISE, self.patient, rounds)
            )
        )


@define
class AttemptTask(Command):
    """Begin the task at a map feature. It is rolled when its time has been spent."""

    feature: FeatureId
    pace: str

    def refusal(self, view: View) -> str:
        if not 0 <= self.feature < len(view.setup.features):
            return "There is no such feature."
        feature = view.setup.features[self.feature]
        if any(done == self.feature for done, _ in view.done):
            return f"The task at {feature.name} is done."
        if not movement.within_reach(view.board, view.actor, feature.cell):
            return f"Not within reach of {feature.name}."
        if self.task(view) is None:
            return f"It cannot be done at a {self.pace} pace."
        return _extended_action_refusal(view, ActionKind.TASK, self.feature)

    def task(self, view: View) -> TaskPace | None:
        tasks = view.rules.tasks.paces(view.actor.stats, view.setup.features[self.feature])
        return next((task for task in tasks if task.pace == self.pace), None)

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        task = self.task(referee.views[actor.side])
        assert task
        referee.emit(
            ExtendedActionBegan(
                actor.id, ExtendedAction(ActionKind.TASK, self.feature, task.rounds, self.pace)
            )
        )


@define
class AidTask(Command):
    """Spend the action on helping a friend who is at work on a map task."""

    worker: UnitId

    def refusal(self, view: View) -> str:
        aid = self.aid(view)
        return aid if isinstance(aid, Refusal) else ""

    def aid(self, view: View) -> TaskAid | Refusal:
        actor, worker, feature = view.actor, view.unit(self.worker), self._feature(view)
        if not (worker and feature):
            return Refusal("Only a friend at work on a task can be aided.")
        if not any(
            movement.within_reach(view.board, actor, c) for c in (worker.cell, feature.cell)
        ):
            return Refusal(f"Not within reach of {worker.name} or {feature.name}.")
        if refusal := hands_refusal(view) or morale_refusal(view) or action_refusal(view):
            return Refusal(refusal)
        return view.rules.tasks.aid(actor.stats, worker, feature)

    def resolve(self, referee: Referee, actor: Combatant) -> None:
        feature = self._feature(referee.views[actor.side])
        assert feature
        referee.emit(AbilityUsed(actor.id, "Aid", self.worker))
        referee.rules.tasks.give_aid(referee, actor, referee.battle.units[self.worker], feature)

    def _feature(self, view: View) -> Feature | None:
        worker = view.unit(self.worker)
        if worker is None or worker is view.actor or worker.side != view.side:
            return None
        if worker.work and worker.work.job is ActionKind.TASK:
            return view.setup.features[worker.work.subject]
        return None


def _extended_action_refusal(view: View, job: ActionKind, subject: int) -> str:
    actor = view.actor
    if refusal := hands_refusal(view) or morale_refusal(view):
        return refusal
    if actor.work and actor.work[:2] == (job, subject):
        return "Already at it: end the turn to carry on."
    if any(movement.within_reach(view.board, actor, enemy.cell) for enemy in view.enemies()):
        return "Not with an enemy in base contact."
    return action_refusal(view)
