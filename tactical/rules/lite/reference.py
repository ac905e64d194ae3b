"""Traveller Lite in the rules reference. Every number is read from the code that uses it."""

from collections.abc import Callable

from tactical.engine.mechanics.ruleset import RUNNING
from tactical.rules.common import topics
from tactical.rules.common.burst_reference import area_weapons
from tactical.rules.common.recovery import duration
from tactical.rules.common.tables import tables
from tactical.rules.common.topics import B, H, R, Topic, row, rules, signed, spans
from tactical.rules.lite import attacks, bursts, recovery, tasks
from tactical.rules.lite.loader import CLASSES, ArmourEntry, LiteLoader, WeaponEntry
from tactical.rules.lite.map_tasks import SECONDS_A_ROUND
from tactical.rules.lite.sheet import BANDS
from tactical.rules.lite.wounds import ENCOUNTER_MOVE
from tactical.rules.traveller import checks
from tactical.rules.traveller import reference as traveller
from tactical.rules.traveller.damage import CRAWL
from tactical.rules.traveller.loader import SPARE_CLIPS
from tactical.rules.traveller.psionics import reference as psionics
from tactical.rules.traveller.regression import reference as regression
from tactical.rules.traveller.regression.display import effect
from tactical.util.text import listing


def task_rules(loader: LiteLoader) -> Topic:
    ladder = listing(*(f"{name} {signed(dm)}" for name, dm in tasks.LADDER.items()))
    dms = spans(range(18), lambda score: (signed(checks.characteristic_dm(score)),))
    return rules(
        "Tasks",
        (B, "A task", f"{checks.NEEDS} + skill + characteristic DM + difficulty + equipment. No "
            f"skill is {checks.UNSKILLED}."),
        (B, "DM", f"By characteristic: {listing(*(f'{dm} at {span}' for span, dm in dms))}."),
        (H, "Difficulty", f"{ladder}."),
        (H, "Mundane", "Not rolled. It succeeds for the skilled, with their level as its Effect. "
            "Where no skill applies, a characteristic DM of 0 or more serves instead."),
        (H, "Equipment", "Only the best bonus and the worst penalty count."),
        (H, "Pace", "Caution is one step easier for the next longer increment, and haste one step "
            "harder for the next shorter. Neither passes an end of the ladder."),
        (R, "Increments", f"{listing(*tasks.INCREMENTS)}. A round is {SECONDS_A_ROUND} seconds."),
        (R, "Aiding a task", "An action beside a friend at work: an Average task on the same skill "
            "and characteristic, whose aid goes on the friend's roll. One aid counts."),
        (H, "Cascades", "A cascade skill takes a specialty at level 1. Its other specialties "
            "count at half, rounded down."),
        (H, "Learning", "Basic training gives three skills at level 0. A specialty rises by one "
            "level a term at most, and further gains are lost. In point-buy its ranks above 0 "
            "cost double."),
        (H, "Converting", "Drop the extra basic skills that are still at 0, keep the highest "
            "specialty of each cascade, and cap it at the terms that could raise it."),
    )  # fmt: skip


def effects(loader: LiteLoader) -> Topic:
    totals = range(checks.TARGET - tasks.MOST_EFFECT, checks.TARGET + tasks.MOST_EFFECT + 1)
    rows = [
        row(H, n, signed(tasks.effect(n)), tasks.half_effect(n), signed(tasks.aid(n)), result)
        for n in totals
        for result in [tasks.result(n)]
    ]
    note = "Totals past either end count as the end. Where each result begins is our ruling."
    return Topic("Effect", ("total", "Effect", "half", "aid", "result"), tuple(rows), note)


def cascades(loader: LiteLoader) -> Topic:
    rows = [
        row(B, name, listing(*(line.partition("|")[0] for line in specialties)) or "any")
        for name, specialties in tables(__name__)["cascades"].items()
    ]
    return Topic("Cascade skills", ("skill", "specialties"), tuple(rows))


def attack(loader: LiteLoader) -> Topic:
    fittings = [
        f"{fitting} {dm:+}" + (f" from {BANDS[nearest].name} range" if nearest else "")
        for fitting, (dm, nearest) in attacks.FITTING_DMS.items()
    ]
    burst = f"Automatics: {attacks.BURST} rounds"
    return rules(
        "An attack",
        (B, "To hit", "A task on DEX, or in melee on the better of STR and DEX."),
        (R, "Fittings", f"As equipment: {listing(*fittings)}."),
        (B, "Cover", f"Against guns, {attacks.COVER}, or {attacks.TAKING_COVER} if taking cover."),
        (B, "Concealment", f"{attacks.CONCEALMENT}; or {attacks.DUCKING} for taking cover in the "
            "open."),
        (B, "Light", f"{topics.in_poor_light(attacks.LIGHT)}. Night optics or an infra-red sight "
            "cancel it."),
        (B, "Parry", "Minus the defender's skill with the melee weapon in hand, or empty hands."),
        (B, "burst-aim", f"{burst}, at {attacks.BURST_AIM:+}."),
        (B, "burst-damage", f"{burst}, for {attacks.BURST_DICE}d6 more."),
        (R, "hasty", "One step harder, but it can follow a full move."),
        (R, "cautious", "One step easier, in the round after a whole turn of Aim. A wound spoils "
            "the aim."),
        (R, "Aid", "A task on INT and Recon or Tactics, whose aid goes on a friend's next attack."),
        (R, "Ammunition", f"A gun has {SPARE_CLIPS} spare clips."),
        (R, "In contact", "A gun fires in base contact too. Switch: fire_in_contact."),
    )  # fmt: skip


def ranges(loader: LiteLoader) -> Topic:
    dms = {name: [tasks.LADDER[difficulty] for difficulty in CLASSES[name]] for name in CLASSES}
    return traveller.difficulty_by_range(BANDS, dms, R)


def burst_rules(loader: LiteLoader) -> Topic:
    return rules(
        "Grenades and bursts",
        (R, "Placing it", f"An ordinary attack, at {bursts.UNSEEN} if the cell is unseen. Nobody "
            "is unskilled at throwing."),
        (B, "In the burst", "Its dice less armour, with no Effect added."),
        (R, "Cover from it", "Half as many dice, rounded down."),
        (B, "Stun burst", "Its dice less armour come off an END task. Failure knocks out."),
        (R, "Gas", "An END task resists it."),
    )  # fmt: skip


def weapons(loader: LiteLoader) -> Topic:
    def cells(name: str, entry: WeaponEntry) -> tuple[object, ...] | None:
        carried = loader.weapons[name]
        if carried.burst:
            return None
        notes = listing(
            carried.skill, *carried.traits, carried.attack_dm and f"attacks {carried.attack_dm:+}"
        )
        return effect(carried) or carried.damage, entry.range, carried.clip or "-", notes

    columns = "weapon", "damage", "class", "clip", "skill, traits"
    return Topic("Weapons", columns, topics.entries(loader.entries, cells))


def armour(loader: LiteLoader) -> Topic:
    def cells(name: str, worn: ArmourEntry) -> tuple[object, ...]:
        notes = listing(
            worn.ablates and "each laser hit wears it down",
            worn.attack_dm and f"own attacks {worn.attack_dm:+}",
        )
        return worn.rating, worn.against_lasers, notes

    rows = topics.entries(loader.armour, cells)
    return Topic("Armour", ("armour", "rating", "lasers", "notes"), rows, "Taken off the damage.")


def wounds(loader: LiteLoader) -> Topic:
    return rules(
        "Wounds and movement",
        (B, "Damage", f"The dice + Effect - armour, and at least 1 at Effect {tasks.MOST_EFFECT}."),
        (B, "First wound", "It goes to END, and what is left over to the higher of STR and DEX."),
        (R, "Later wounds", "Whole to the highest characteristic, and the rest to the next."),
        (B, "Zeros", "Two are unconscious, and three dead. Nobody is ever dying."),
        (B, "Lowered DMs", "Wounds lower the characteristic DMs at once."),
        (R, "Move", f"{ENCOUNTER_MOVE} m, or {RUNNING * ENCOUNTER_MOVE} m running."),
        (B, "Serious wounds", f"With STR, DEX and END all hurt, the move is {CRAWL} m."),
    )  # fmt: skip


def in_camp(loader: LiteLoader) -> Topic:
    return rules(
        "Recovery in camp",
        (B, "First aid", f"A Medical task that restores {recovery.POINTS_AN_EFFECT} points for "
            f"each of its Effect, at {recovery.ON_ONESELF} on oneself."),
        (R, "The task", f"Average, on EDU, in {duration(recovery.FIRST_AID)}: once for each "
            "patient after a battle."),
        (R, "Aid", "The best other medic aids it, if that does good on average."),
        (B, "A day's rest", f"It heals {recovery.HEALING} + END DM."),
        (R, "Healing", "Each point goes to the lowest hurt characteristic. A poor roll does no "
            "harm."),
    )  # fmt: skip


TOPICS: tuple[Callable[[LiteLoader], Topic], ...] = (
    task_rules,
    effects,
    attack,
    lambda loader: traveller.range_bands(BANDS, B),
    ranges,
    weapons,
    lambda loader: area_weapons(loader.entries, loader.weapons, loader.rules.display),
    burst_rules,
    armour,
    wounds,
    in_camp,
    cascades,
    traveller.surprise_and_morale,
    traveller.quick_opponents,
    lambda loader: psionics.psi(),
    lambda loader: psionics.power_table(),
    lambda loader: regression.growing_younger(),
    lambda loader: regression.youth(loader.life_reader),
    lambda loader: topics.switches(loader.rules.switches),
)
