"""Mutant Future, put together from its roles."""

from functools import cached_property

from attrs import Factory, frozen

from tactical.engine.mechanics.ruleset import Attacks, Bursts, Ruleset, Tasks, Wounds
from tactical.engine.mechanics.turn_order import SideInitiative
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.sheet import Stats
from tactical.engine.model.turn import HalfMoveAndAct
from tactical.rules.mutant_future import encumbrance, medicines
from tactical.rules.mutant_future.abilities import MutantAbilities
from tactical.rules.mutant_future.attacks import MutantAttacks
from tactical.rules.mutant_future.bursts import MutantBursts
from tactical.rules.mutant_future.display import MutantDisplay
from tactical.rules.mutant_future.map_tasks import MutantTasks
from tactical.rules.mutant_future.morale import MutantMorale
from tactical.rules.mutant_future.mutation_checks import check_mutation
from tactical.rules.mutant_future.sheet import Switches, lasting_sheet, sheet_of
from tactical.rules.mutant_future.stealth import MutantStealth
from tactical.rules.mutant_future.wounds import MutantWounds
from tactical.util.reading import ErrorReport


@frozen(eq=False, slots=False)
class MutantFuture(Ruleset):
    switches: Switches = Switches()
    # A scenario's own chart for working out weapons, which the camp after the battle needs.
    weapon_chart: dict[str, str] = Factory(dict)

    name = "mutant-future"
    title = "Mutant Future"
    round_limit = 150
    turn_order = SideInitiative()
    action_budget = HalfMoveAndAct()
    morale = MutantMorale()
    stealth = MutantStealth()
    abilities = MutantAbilities()
    display = MutantDisplay()

    @cached_property
    def attacks(self) -> Attacks:
        return MutantAttacks(self.switches)

    @cached_property
    def wounds(self) -> Wounds:
        return MutantWounds(self.switches.damage_kills_unconscious)

    @cached_property
    def tasks(self) -> Tasks:
        return MutantTasks(self.switches.natural_one_counts)

    @cached_property
    def bursts(self) -> Bursts:
        return MutantBursts(self.attacks)

    def pace(self, unit: Combatant) -> tuple[float, float]:
        return self.cached(encumbrance.pace)(sheet_of(unit.stats), unit.weapons)

    def check_sheet(self, stats: Stats) -> None:
        report = ErrorReport("mutations")
        for name, mutation in lasting_sheet(stats).mutations.items():
            check_mutation(mutation, report.at(name))
        for medicine in sheet_of(stats).supplies:
            medicines.check(medicine, report.at(medicine.name))
        report.raise_errors()
