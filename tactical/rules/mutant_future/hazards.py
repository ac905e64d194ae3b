"""Poison, radiation and conditions, as the effects that a hit or a mutation carries."""

from fractions import Fraction

from tactical.engine.mechanics.abilities import Effect
from tactical.engine.mechanics.control import TakeControl
from tactical.engine.mechanics.effects import Inflict
from tactical.engine.model.conditions import BLIND, CONDITIONS, HAMPERED, PARALYSED, POSSESSED
from tactical.engine.model.sheet import Stats
from tactical.rules.mutant_future.charts import Save
from tactical.rules.mutant_future.effects import Damage, OfType, SavingThrow, Slay
from tactical.rules.mutant_future.harm import DamageType, OnHit
from tactical.rules.mutant_future.mutation import Mutation
from tactical.rules.mutant_future.sheet import sheet_of
from tactical.util.dice import DicePool

MILD = 3  # the highest class of poison that a save stops altogether
PARALYSING = 11  # the classes above it kill
PARALYSIS, STIFFNESS = DicePool(2), DicePool(1)  # rounds: after a failed save, and a good one
# To the computer, where a drop is 1.
WORTH_HELPLESS, WORTH_HINDERED = 0.7, 0.1


def poison(strength: int) -> Effect:
    type = DamageType.POISON
    failed: Effect = Damage(DicePool(strength), type=type)
    saved: tuple[Effect, ...] = ()
    if strength > PARALYSING:
        failed, saved = Slay(), (Damage(DicePool(strength - PARALYSING), type=type),)
    elif strength == PARALYSING:
        failed, saved = Inflict(PARALYSED, PARALYSIS), (Inflict(HAMPERED, STIFFNESS),)
    elif strength > MILD:
        saved = (Damage(DicePool(strength), type=type, halved=True),)
    return OfType(type, (SavingThrow(Save.DEATH, (failed,), saved, type),))


def radiation(strength: int) -> Effect:
    type, dice = DamageType.RADIATION, DicePool(strength)
    failed, saved = Damage(dice, type=type), Damage(dice, type=type, halved=True)
    return OfType(type, (SavingThrow(Save.RADIATION, (failed,), (saved,), type),))


def condition(name: str, rounds: DicePool) -> Effect:
    return (
        TakeControl(rounds, name == POSSESSED)
        if CONDITIONS[name].compels
        else Inflict(name, rounds)
    )


def effects_of(
    keys: OnHit, avoided: tuple[Effect, ...] = (), otherwise: tuple[Effect, ...] = ()
) -> tuple[Effect, ...]:
    """The save, if there is one, is against `avoided` and the condition. Poison has its own."""
    if keys.inflicts and keys.lasts:
        avoided += (condition(keys.inflicts, keys.lasts),)
    if avoided and keys.save:
        avoided = (SavingThrow(keys.save, avoided, otherwise, keys.type),)
    if avoided and keys.type is not DamageType.PLAIN:
        avoided = (OfType(keys.type, avoided),)
    if keys.poison:
        avoided += (poison(keys.poison),)
    if keys.radiation:
        avoided += (radiation(keys.radiation),)
    return avoided


def of_mutation(row: Mutation, more_dice: int = 0) -> tuple[Effect, ...]:
    """Its damage, blinding, condition, poison and radiation, behind its save."""
    avoided: tuple[Effect, ...] = ()
    otherwise: tuple[Effect, ...] = ()
    if row.damage:
        dice = row.damage._replace(number=row.damage.number + more_dice)
        avoided = (Damage(dice, row.drains, row.type),)
        otherwise = (Damage(dice, row.drains, row.type, halved=True),) if row.save_halves else ()
    if row.blinds:
        avoided += (Inflict(BLIND, row.blinds),)
    return effects_of(row, avoided, otherwise)


def affliction(effects: tuple[Effect, ...], target: Stats) -> float:
    """What the conditions among a hit's effects are worth to the computer."""
    worth = 0.0
    for effect in effects:
        match effect:
            case OfType(type, inner) if not sheet_of(target).is_immune(type):
                worth += affliction(inner, target)
            case SavingThrow():
                fails: Fraction = effect.fails(target)
                worth += float(fails) * affliction(effect.effects, target)
            case TakeControl():
                worth += WORTH_HELPLESS
            case Inflict(name) if not target.condition(name):
                worth += WORTH_HELPLESS if CONDITIONS[name].no_action else WORTH_HINDERED
    return min(worth, WORTH_HELPLESS)


def describe(keys: OnHit) -> list[str]:
    """What a hit does besides damage, in a few words each."""
    found = []
    if keys.inflicts:
        found.append(f"{CONDITIONS[keys.inflicts].label} for {keys.lasts} rounds")
    if keys.poison:
        found.append(f"class {keys.poison} poison")
    if keys.radiation:
        found.append(f"class {keys.radiation} radiation")
    return found
