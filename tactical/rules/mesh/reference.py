"""Mesh in the rules reference. Every number is read from the code that uses it."""

from collections.abc import Callable
from typing import cast

from tactical.engine.mechanics.ruleset import RUNNING
from tactical.rules.common import topics
from tactical.rules.common.burst_reference import area_weapons
from tactical.rules.common.recovery import duration
from tactical.rules.common.topics import B, H, R, Topic, row, rules, signed
from tactical.rules.mesh import attacks, bursts, recovery, tasks
from tactical.rules.mesh.loader import HIGH_STELLAR, MeshLoader, WeaponEntry
from tactical.rules.mesh.ruleset import Mesh
from tactical.rules.mesh.sheet import BACKPACK, BANDS, ENCOUNTER_MOVE, MeshWeapon
from tactical.rules.traveller import reference as traveller
from tactical.rules.traveller.loader import SPARE_CLIPS
from tactical.rules.traveller.psionics import reference as psionics
from tactical.rules.traveller.regression import reference as regression
from tactical.rules.traveller.regression.display import effect
from tactical.util.text import listing


def attack(loader: MeshLoader) -> Topic:
    ducking = [f"{n} at {BANDS[band].name}" for band, n in attacks.TAKING_COVER.items()]
    return rules(
        "An attack",
        (B, "To hit", f"{attacks.TO_HIT}+ on 2d6 with the modifiers. No natural roll is special."),
        (B, "Skill", "The best of the weapon's own skill and its groups."),
        (B, "Untrained", f"{attacks.UNTRAINED} with a weapon for which no skill is listed, and "
            f"melee attacks on the untrained get {attacks.UNTRAINED_DEFENDER:+}."),
        (H, "Attribute", "The weapon's penalty or bonus, by unwounded DEX for a gun and STR in "
            "melee."),
        (H, "Range", f"{attacks.BEYOND} a band beyond the base range, {attacks.NEARER:+} a band "
            "nearer. No gun fires at close range."),
        (H, "Rifle at short", f"{attacks.RIFLE_AT_SHORT} in place of the range modifier."),
        (R, "Rifles", "They are the guns with Rifle in their name."),
        (H, "Armour", "Its ballistic, energy or melee figure. Piercing halves it, toward zero."),
        (R, "Energy", "The lasers and the Plasma Rifle meet the energy figure."),
        (B, "Cover", f"{attacks.COVER}, or {attacks.CONCEALMENT} for concealment, against guns."),
        (B, "Taking cover", f"Against guns, a further {', '.join(ducking)} and beyond."),
        (R, "Light", f"{topics.in_poor_light(attacks.LIGHT)}. Night optics cancel it."),
        (B, "Parry", "Minus the defender's skill with the melee weapon in hand."),
        (B, "Weakened blow", "The weapon's figure, once the attacker has struck END blows."),
        (B, "Gun in melee", "It is swung as a Cudgel."),
        (R, "In contact", "Nobody shoots in base contact, or in a turn begun there. Switch: "
            "fire_after_disengaging."),
    )  # fmt: skip


def fire_modes(loader: MeshLoader) -> Topic:
    burst = f"{attacks.BURST} rounds"
    return rules(
        "Fire modes",
        (H, "single", "One round."),
        (H, "rapid", f"1 + DEX // {attacks.DEX_A_PULL} pulls, each at 1 less than the one before, "
            "without a stock or a telescopic or infra-red sight."),
        (R, "First pull", "It is penalised too. Switch: rapid_fire_first_shot_free."),
        (R, "Rapid laser", "A laser sight still counts. Switch: laser_sight_blocks_rapid_fire."),
        (H, "hose", f"Automatics: {burst} at {attacks.HOSE}, with half as many damage dice again, "
            "rounded up."),
        (H, "spray", f"Automatics: {burst}. While bullets hit, the next may go to another enemy "
            f"near the first, at {attacks.SPRAY}."),
        (H, "rapid-hose", "Each pull is a burst, and the modifiers add. So too rapid-spray."),
        (H, "covering", f"Automatics: {burst} on an area. An enemy who enters it, or acts in it "
            "without taking cover, is shot at with range and armour modifiers only."),
        (R, "Covered", "Until the shooter's next turn, or until the shooter drops or is engaged. "
            "Each enemy is shot at once."),
        (R, "Near", "Next to the first target or aim point, or within a tenth of the range of it."),
        (R, "Ammunition", f"A gun has {SPARE_CLIPS} spare clips. A pull needs all its rounds."),
    )  # fmt: skip


def burst_rules(loader: MeshLoader) -> Topic:
    return rules(
        "Grenades and bursts",
        (R, "Placing it", f"{attacks.TO_HIT}+ on 2d6, as a shot at no armour; {bursts.UNSEEN} "
            f"if the cell is unseen. A throw has -1 for each full {bursts.THROW_STEP} m, in place "
            "of range."),
        (R, "In the burst", f"It reaches each one on {attacks.TO_HIT}+ on 2d6, with +1 for each "
            f"of its dice past {bursts.PLAIN_DICE}, ballistic armour and cover."),
        (R, "Stun burst", "If it reaches, it knocks out when its dice come to more than END."),
        (R, "Gas", f"{attacks.TO_HIT}+ on 2d6, with the END DM, resists it."),
    )  # fmt: skip


def guns(loader: MeshLoader) -> Topic:
    def cells(name: str, entry: WeaponEntry) -> tuple[object, ...] | None:
        gun = loader.weapons[name]
        if gun.burst or not gun.is_gun:
            return None
        reach = f"{gun.bands[gun.base].name}-{gun.bands[-1].name}"
        return _damage(gun), reach, _aptitude(gun), gun.clip or "-", _traits(gun)

    columns = "weapon", "damage", "range", "DEX", "clip", "traits; skills"
    note = "The range runs from the base band to the longest. Gun Combat fires any of them."
    return Topic("Guns", columns, topics.entries(loader.entries, cells), note)


def melee_weapons(loader: MeshLoader) -> Topic:
    def cells(name: str, entry: WeaponEntry) -> tuple[object, ...] | None:
        carried = loader.weapons[name]
        return (
            None
            if carried.is_gun
            else (_damage(carried), _aptitude(carried), carried.weakened, _traits(carried))
        )

    columns = "weapon", "damage", "STR", "weakened", "traits; skills"
    return Topic("Melee weapons", columns, topics.entries(loader.entries, cells))


def armour(loader: MeshLoader) -> Topic:
    rows = topics.entries(loader.armour, lambda _, a: (a.ballistic, a.energy, a.melee))
    return Topic("Armour", ("armour", "ballistic", "energy", "melee"), rows, "Added to the attack.")


def equipment(loader: MeshLoader) -> Topic:
    beyond = f"a band beyond the base range, not {attacks.BEYOND}"
    return rules(
        "Fittings and movement",
        (H, "telescopic sight", f"Rifles: {attacks.WITH_SIGHT} {beyond}."),
        (H, "infra-red sight", "Rifles: as a telescopic sight."),
        (R, "Infra-red", "That sight also cancels the penalty for light."),
        (H, "stock", f"Small arms: {attacks.WITH_STOCK} {beyond}."),
        (H, "laser sight", f"{attacks.LASER_SIGHT:+} out to long range."),
        (R, "What fits", "Small arms are the pistols and the Sub Machine Gun. Any gun takes a "
            "laser sight."),
        (H, "Energy weapons", f"They need High Stellar technology: level {HIGH_STELLAR}."),
        (R, "Backpack", f"It takes {BACKPACK} m off the encounter move, and cannot be reloaded."),
        (R, "Move", f"{ENCOUNTER_MOVE} m, or {RUNNING * ENCOUNTER_MOVE} m running."),
    )  # fmt: skip


def wounds(loader: MeshLoader) -> Topic:
    return rules(
        "Wounds",
        (B, "First blood", "The first hit's whole sum goes on STR, DEX or END at random, and what "
            "is left over on another."),
        (R, "Later hits", "Die by die on the highest characteristic left. Switch: random_wounds."),
        (B, "Zeros", "One is unconscious, two are dying, and three are dead."),
        (R, "Death save", f"{tasks.LADDER['Routine']}+ on 2d6 + unwounded END // "
            f"{tasks.SCORE_A_POINT}. A double six stabilises. Switch: death_saves."),
        (B, "Beasts", "So many hits to drop, and so many more to kill."),
    )  # fmt: skip


def task_ladder(loader: MeshLoader) -> Topic:
    rows = [row(H, name, f"{needs}+") for name, needs in tasks.LADDER.items()]
    rows += [
        row(H, name, f"{abs(steps)} {'harder' if steps > 0 else 'easier'}, for {time} x the time")
        for name, (steps, time) in tasks.PACES.items()
        if steps
    ]
    rows.append(row(R, "ladder's ends", "no pace passes them"))
    note = f"2d6 + skill + characteristic // {tasks.SCORE_A_POINT}. A pace moves along the ladder."
    return Topic("Tasks", ("difficulty or pace", "needs"), tuple(rows), note)


def _damage(weapon: MeshWeapon) -> str:
    return effect(weapon) or f"{weapon.dice}d6"


def _aptitude(weapon: MeshWeapon) -> str:
    (low, penalty), (high, bonus) = weapon.required, weapon.advantage
    return listing(penalty and f"<{low} {signed(penalty)}", bonus and f"{high}+ {signed(bonus)}")


def _traits(weapon: MeshWeapon) -> str:
    return "; ".join(filter(None, (listing(*weapon.traits), listing(*weapon.skill_groups))))


def in_camp(loader: MeshLoader) -> Topic:
    treatment = duration(recovery.TREATMENT)
    return rules(
        "Recovery in camp",
        (B, "After the fight", "With at most one zero, each hurt characteristic returns halfway, "
            "rounded down."),
        (B, "Light wounds", f"They heal after {duration(recovery.REST)} of rest, or {treatment} "
            f"with Medical-{recovery.MEDIC}."),
        (B, "Grave wounds", "Two zeros become 1, and recovery needs "
            f"Medical-{recovery.SURGEON} and {recovery.CONVALESCENCE} days."),
        (R, "Convalescence", f"The days are rolled after {treatment} of treatment. A battle "
            "begins any rest or convalescence again."),
        (R, "Old wounds", "They lower the characteristics for the next fight, whose first hit is "
            "first blood."),
        (H, "Backpacks", f"They recharge a shot every {duration(recovery.RECHARGE)}."),
    )  # fmt: skip


TOPICS: tuple[Callable[[MeshLoader], Topic], ...] = (
    attack,
    lambda loader: traveller.range_bands(BANDS, H),
    fire_modes,
    guns,
    lambda loader: area_weapons(loader.entries, loader.weapons, loader.rules.display),
    burst_rules,
    melee_weapons,
    armour,
    equipment,
    wounds,
    in_camp,
    task_ladder,
    lambda loader: topics.switches(cast(Mesh, loader.rules).switches),
    traveller.surprise_and_morale,
    traveller.quick_opponents,
    lambda loader: psionics.psi(),
    lambda loader: psionics.power_table(),
    lambda loader: regression.growing_younger(),
    lambda loader: regression.youth(loader.life_reader),
)
