"""Active mutations and bandaging, as abilities made of effects."""

from tactical.engine.mechanics.abilities import Ability, Effect, Targeting, Timing
from tactical.engine.mechanics.boosts import BoostNextAttack
from tactical.engine.mechanics.displacement import Disarm, Push, Teleport
from tactical.engine.mechanics.effects import SetCondition
from tactical.engine.mechanics.healing import Cure, HealFully
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Abilities
from tactical.engine.model.conditions import (
    BLEEDING,
    INVISIBLE,
    NEXT_ROUND,
    SLOWED,
    USING,
)
from tactical.engine.model.sheet import Stats
from tactical.rules.mutant_future import hazards, medicines, meta_skills, powers, upkeep
from tactical.rules.mutant_future.charts import WIL
from tactical.rules.mutant_future.effects import Slay, ToOneHitPoint
from tactical.rules.mutant_future.mental import LendWill, MentalAttack
from tactical.rules.mutant_future.mutation import Mutation, MutationKind, When
from tactical.rules.mutant_future.mutation_text import mutation_line
from tactical.rules.mutant_future.sheet import MutantSheet, metres, sheet_of

BANDAGE = "Bandage"
BANDAGE_A_FRIEND = "Bandage a friend"
BANDAGES = (BANDAGE, BANDAGE_A_FRIEND)

DESPERATE = 4  # it has no more than one part in so many of its hit points

_BANDAGE_A_FRIEND = Ability(
    name=BANDAGE_A_FRIEND,
    summary="stops the bleeding of one in reach",
    effects=(Cure(BLEEDING),),
    targeting=Targeting.FRIEND,
    metres=0,
)
_DIRECT = Ability(
    name=meta_skills.TACTICS,
    summary=meta_skills.USES[meta_skills.TACTICS],
    effects=(BoostNextAttack(meta_skills.DIRECTED),),
    targeting=Targeting.FRIEND,
)


class MutantAbilities(Abilities):
    def of(self, stats: Stats) -> tuple[Ability, ...]:
        sheet = sheet_of(stats)
        found = [_from_mutation(stats, name, mutation) for name, mutation in sheet.active.items()]
        if sheet.has_hands and sheet.bleeds:
            closed = "" if stats.condition(BLEEDING) else "Not bleeding."
            summary = "stops one's own bleeding"
            found.append(
                Ability(name=BANDAGE, summary=summary, effects=(Cure(BLEEDING),), closed=closed)
            )
        if sheet.has_hands and sheet.knows("Medical"):
            found.append(_BANDAGE_A_FRIEND)
        if sheet.knows(meta_skills.TACTICS):
            found.append(_DIRECT)
        found += medicines.abilities(stats)
        return tuple(found)

    def begin_round(self, referee: Referee) -> None:
        upkeep.begin_round(referee)


def _from_mutation(stats: Stats, name: str, row: Mutation) -> Ability:
    sheet, feet, closed = sheet_of(stats), row.range or row.radius, ""
    if row.adds_wil:
        feet += sheet.abilities[WIL]
    if row.when is When.DESPERATE and DESPERATE * stats.health[0] > stats.full[0]:
        closed = f"{name} is only for when it is close to death."
    elif row.invisible and stats.condition(INVISIBLE):
        closed = "Invisible already."
    timing = Timing.WEAPON if row.is_attack_roll else Timing.ACTION
    if row.effect in (MutationKind.SCREEN, MutationKind.BOOST):
        timing = Timing.ANNOUNCEMENT
    return Ability(
        name=name,
        summary=mutation_line(row),
        effects=() if row.is_attack_roll else _staged(sheet, name, row),
        side_effects=_costs(sheet, row),
        targeting=_targeting(row),
        metres=metres(feet) if feet or row.effect is not MutationKind.TELEPORT else None,
        timing=timing,
        announced=True,
        every=row.every,
        once_a_day=row.once_a_day,
        closed=closed,
        whole_turn=row.turns_back or bool(row.idle),
    )


def _targeting(row: Mutation) -> Targeting:
    match row.effect:
        case MutationKind.TELEPORT:
            return Targeting.CELL
        case MutationKind.LINK:
            return Targeting.FRIEND
        case MutationKind.MISSILE | MutationKind.MENTAL | MutationKind.BLAST:
            return Targeting.ENEMY if row.range else Targeting.AROUND
    return Targeting.SELF


def _staged(sheet: MutantSheet, name: str, row: Mutation) -> tuple[Effect, ...]:
    """Its effects, by the round of use if that matters."""
    dice = row.damage or row.soaks
    rises = max(0, row.builds - dice.number) if dice else 0
    stages = [_effects(sheet, name, row, more) for more in range(rises + 1)]
    stages = [()] * (row.after - 1) + stages
    return stages[0] if len(stages) == 1 else (powers.Stages(name, tuple(stages)),)


def _effects(sheet: MutantSheet, name: str, row: Mutation, more_dice: int) -> tuple[Effect, ...]:
    match row.effect:
        case MutationKind.HEAL:
            return (HealFully(),)
        case MutationKind.TELEPORT:
            return (Teleport(),)
        case MutationKind.LINK:
            return (LendWill(),)
        case MutationKind.BOOST:
            return (
                powers.Transform(INVISIBLE if row.invisible else USING + name, row.lasts, row.idle),
            )
        case MutationKind.SCREEN if row.soaks:
            dice = row.soaks._replace(number=row.soaks.number + more_dice)
            if row.turns_back:
                return (powers.TurnDamage(dice),)
            return (powers.RaiseScreen(dice, metres(row.radius)),)
    listed: list[tuple[object, Effect]] = [
        (row.to_one_hp, ToOneHitPoint()),
        (row.slays, Slay(min(100, row.slays * sheet.abilities[WIL]))),
        (row.disarms, Disarm()),
        (row.pushes, Push(metres(row.pushes))),
        (row.strips, powers.StripMutation()),
    ]
    effects = (
        *[effect for wanted, effect in listed if wanted],
        *hazards.of_mutation(row, more_dice),
    )
    if row.effect is MutationKind.MENTAL:
        effects = (MentalAttack(effects),)
    if row.largest:
        effects = (powers.UpToSize(row.largest, effects),)
    if row.range and row.radius:
        effects = (powers.AroundTarget(metres(row.radius), effects),)
    return effects


def _costs(sheet: MutantSheet, row: Mutation) -> tuple[Effect, ...]:
    costs = list(hazards.of_mutation(row) if row.hits_self else ())
    if sheet.slow and row.effect in (MutationKind.BLAST, MutationKind.MENTAL):
        costs.append(SetCondition(SLOWED, NEXT_ROUND))
    if row.exhausts:
        costs.append(powers.Exhaust(row.exhausts))
    if row.collapses:
        costs.append(powers.Collapse())
    return tuple(costs)
