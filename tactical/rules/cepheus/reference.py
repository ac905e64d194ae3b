"""Cepheus in the rules reference. Every number is read from the code that uses it."""

from collections.abc import Callable

from tactical.rules.cepheus import (
    attacks,
    bursts,
    chargen,
    checks,
    drugs,
    grappling,
    initiative,
    manoeuvres,
    map_tasks,
    modes,
    reactions,
    recovery,
    robots,
    skills,
    task_system,
    upkeep,
)
from tactical.rules.cepheus.animals import SUBTYPES
from tactical.rules.cepheus.details import MOST_SENSIBLE
from tactical.rules.cepheus.loader import SPARE_MISSILES, ArmourEntry, CepheusLoader, WeaponEntry
from tactical.rules.cepheus.sheet import BANDS, CLASSES, MOVE
from tactical.rules.common import topics
from tactical.rules.common.burst_reference import area_weapons
from tactical.rules.common.recovery import duration
from tactical.rules.common.topics import B, R, Topic, row, rules, signed, spans
from tactical.rules.traveller import morale
from tactical.rules.traveller import reference as traveller
from tactical.rules.traveller.checks import EXCEPTIONAL, NEEDS, UNSKILLED, characteristic_dm
from tactical.rules.traveller.damage import CRAWL
from tactical.rules.traveller.loader import SPARE_CLIPS
from tactical.rules.traveller.psionics import reference as psionics
from tactical.util.text import listing

#: The common rules that these take the place of.
REPLACES = (
    *("Initiative", "Other ties", "Turn order", "Delay", "Move", "Split move", "Run", "Contact"),
    *("Retreat", "Take cover", "Change weapon", "Reload", "Scatter", "Sight"),
)


def check_rules(loader: CepheusLoader) -> Topic:
    ladder = listing(*(f"{name} {signed(dm)}" for name, dm in checks.LADDER.items()))
    dms = spans(range(18), lambda score: (signed(characteristic_dm(score)),))
    aid = listing(*(f"{result} {dm:+}" for _, result, dm in task_system.RESULTS))
    return rules(
        "Checks",
        (B, "A check", f"{NEEDS} + skill + characteristic DM + difficulty. No skill is "
            f"{UNSKILLED}, less each level of Jack-of-All-Trades."),
        (B, "Effect", f"The total less 8. It is exceptional from {EXCEPTIONAL} either way."),
        (B, "DM", f"By characteristic: {listing(*(f'{dm} at {span}' for span, dm in dms))}."),
        (B, "Difficulty", f"{ladder}."),
        (B, "Time", f"1d6 times one of: {listing(*task_system.INCREMENTS)}. Each row slower is +1 "
            "and each row faster -1, for two rows at most."),
        (B, "Aid", f"By the helper's result: {aid}."),
        (R, "A map task's pace", f"One row only, which is {map_tasks.ROW} times the rounds or "
            "that share of them. A wound restarts it."),
        (B, "Cascades", "With one specialty, the others of its cascade count at 0."),
        (R, "No specialty", "A cascade such as Gun Combat that names none counts in full."),
        (B, "Fatigue", f"{checks.FATIGUED} on every check."),
    )  # fmt: skip


def order(loader: CepheusLoader) -> Topic:
    return rules(
        "Initiative",
        (B, "The throw", "2d6 + DEX DM, once for the battle. The highest acts first, and on a "
            "tie the higher DEX."),
        (R, "Further ties", "They go by listed order."),
        (B, "Surprise", f"Against the surprised, the others take {initiative.READY} for the dice."),
        (R, "Who is surprised", f"If the scenario asks, a side that is beaten by "
            f"{morale.LEAD_TO_SURPRISE} on 1d6, as in Mesh. None reacts before acting."),
        (B, "Tactics", "One check as the battle begins. Its Effect goes to the whole side."),
        (R, "The tactician", "The best who has the skill, on INT or EDU. Failure costs nothing. "
            "Switch: poor_tactics_count."),
        (B, "Lead", "A significant action: a Leadership check, whose Effect goes to one friend."),
        (R, "Being led", "It is on SOC, lasts the battle, and helps each friend once."),
        (B, "Hasten", f"{initiative.HASTE:+} initiative for a round, and "
            f"{checks.HASTENED} on checks."),
        (R, "When to hasten", "It is declared in one's turn, for the next round."),
        (B, "Passing changes", "For this round if one has yet to act, and else for the next."),
        (R, "Delay", "One acts after everyone else, and keeps that count. To interrupt a move, "
            "use the switch overwatch."),
        (B, "Never acting", "Whoever delays and then does nothing leads the next round."),
        (R, "Morale", "The book has none. If the scenario asks, it is thrown as in Mesh."),
    )  # fmt: skip


def turn(loader: CepheusLoader) -> Topic:
    return rules(
        "A turn",
        (B, "Actions", "One significant action and one minor, or three minor, in any order."),
        (B, "Significant", "An attack, a power, a grapple or a task."),
        (B, "Minor", f"Moving {MOVE} m, aiming, changing stance, drawing a weapon or reloading."),
        (R, "Moving", "What is left of a move is lost to the next action. There is no run."),
        (B, "Crouched", "Half the move. Cover counts a step better."),
        (B, "Prone", "Cover counts a step better. No dodge and no melee attack, but a parry."),
        (R, "Crawling", f"The prone move {CRAWL} m in a minor action."),
        (B, "Aim", f"+1 a minor action, to {manoeuvres.MOST_AIM:+}, on the next shot at that "
            f"target. Aiming to kill is {manoeuvres.TO_KILL:+} damage instead."),
        (R, "Losing aim", "By any other action, a reaction or a hit."),
        (R, "Slow reloads", "One that the book gives a round or more takes the whole turn. What "
            "was left in the old clip is lost."),
        (R, "Ammunition", f"A gun has {SPARE_CLIPS} spare clips, and a bow {SPARE_MISSILES}."),
        (R, "Base contact", "It neither ends nor slows a move. Switch: contact_stops_movement."),
        (R, "Bumping", "Coming into contact with an unseen enemy does end a move."),
    )  # fmt: skip


def attack(loader: CepheusLoader) -> Topic:
    grades = zip(attacks.COVER_NAMES[1:], attacks.COVER[1:], strict=True)
    return rules(
        "An attack",
        (B, "To hit", "Skill + DEX DM, or in melee the better of STR and DEX. A throw takes "
            "Athletics."),
        (R, "Neighbours", "Base contact is Personal range, but Close for a throw or a weapon of "
            "extended reach. Switch: neighbours_at_close."),
        (B, "Cover", f"{listing(*(f'{name} {signed(dm)}' for name, dm in grades))}."),
        (R, "What gives cover", "Foliage and a wall's corner are a quarter, low cover is half, "
            "and a window three-quarters. Sight is mutual, and nobody blocks it."),
        (B, "A moving target", f"-1 for each whole {upkeep.MOVING_STEP} m."),
        (R, "How far it moved", "The cells that it crossed in its last turn."),
        (B, "A prone target", f"To shoot it, {attacks.PRONE_AT_PERSONAL:+} at Personal range and "
            f"{attacks.PRONE} further off."),
        (R, "Further off", "From Short range. Switch: prone_from_medium."),
        (B, "Light", f"To shoot, {topics.in_poor_light(attacks.LIGHT)}. Night optics cancel it."),
        (B, "Smoke", "-1, or -2 if thick, and double for a laser. Infra-red cancels it."),
        (R, "Where smoke counts", "In the attacker's cell or the target's."),
        (B, "Into a melee", f"{attacks.INTO_MELEE}, and on {attacks.STRAY_ON}+ on 1d6 a miss hits "
            "the bystander."),
        (R, "The bystander", "The first enemy of the target who is in base contact with it. It "
            "takes the dice with no Effect."),
        (B, "Fittings", "A laser or telescopic sight is +1 on an aimed shot. A stock makes a "
            "pistol's range class shotgun."),
        (B, "Coup de grace", "A blow within Close range, or a shot in contact, kills the fallen."),
    )  # fmt: skip


def reacting(loader: CepheusLoader) -> Topic:
    return rules(
        "Reactions",
        (B, "Dodge", f"{reactions.DODGE} on the attack, or {reactions.DODGE_IN_COVER} with cover."),
        (B, "Parry", "In melee, minus the defender's skill."),
        (R, "What parries", "The melee weapon in hand, or empty hands. A gun does not."),
        (B, "The price", f"Each is {reactions.PRICE}, and they add up."),
        (R, "How long", "Until the end of one's next turn. Switch: reactions_carry_over."),
        (B, "Against a burst", "A dodge is 1d6 off the damage. A dive halves it, ends prone, and "
            "loses the next significant action."),
        (R, "The policy", "Each combatant is sensible, or reacts always or never, or is asked "
            "each time. Changing that is free."),
        (R, "Sensible", f"It reacts to what could wound it, if that takes over "
            f"{reactions.SENSIBLE_GAIN} off the chance, up to {MOST_SENSIBLE} times between turns, "
            f"and never while aiming. It dives if that takes {bursts.DIVE_TO_SAVE} off the chance "
            "to be dropped."),
    )  # fmt: skip


def special_fire(loader: CepheusLoader) -> Topic:
    def damage(dice: int, points: int) -> str:
        return f"+{dice}d6" if dice else f"{points:+}"

    listed = [f"{n} rounds {dm:+} or {damage(*more)}" for n, (dm, *more) in modes.BURSTS.items()]
    return rules(
        "Special fire",
        (B, "burst-hit, burst-damage", f"To hit, or to damage: {listing(*listed)}."),
        (R, "Burst only", "Rounds too few for a burst go as single shots."),
        (B, "panic", f"A slug gun empties its clip at {modes.PANIC}, for a burst's damage."),
        (R, "Between rows", "The largest row that is not above the rounds fired."),
        (B, "suppress", f"A shot at {modes.SUPPRESSING} for double the rounds, and no damage. The "
            f"target loses the Effect in initiative, and is at {checks.SUPPRESSED} this round and "
            "next. Robots, battle dress and the fearless are immune."),
        (B, "Blind fire", "At skill 0, on the lower two of 3d6. A hit goes to a random body in "
            "the line."),
        (R, "Where it goes", "To the nearest known enemy whom smoke or darkness hides."),
        (B, "Flechettes", f"From Medium range, {attacks.FLECHETTE_DM:+} and "
            f"{attacks.FLECHETTE_DICE}d6."),
        (B, "Heavy guns", "A PGMP is -1 for each point of STR lacking. An FGMP needs its STR."),
        (R, "Their STR", "It is counted without wounds."),
    )  # fmt: skip


def grapple(loader: CepheusLoader) -> Topic:
    return rules(
        "Grappling",
        (B, "The check", f"Opposed {grappling.SKILL}, in base contact. A tie goes to the higher "
            "characteristic, and is then thrown again."),
        (B, "A hold", "Neither moves, or does anything but grapple."),
        (B, "Results", f"The winner hurts for {grappling.HURT} + the margin, disarms, knocks "
            f"prone, throws {grappling.THROW} m for 1d6, or escapes {MOVE} m."),
        (R, "Opening", "The first win holds, hurts and ends the turn. A first loss does nothing."),
        (R, "Losing in a hold", "The defender hurts the attacker."),
        (R, "Armour", "Only a robot's counts. Switch: armour_stops_grappling."),
    )  # fmt: skip


def burst_rules(loader: CepheusLoader) -> Topic:
    return rules(
        "Grenades and bursts",
        (B, "Placing it", "An attack on DEX, with Athletics or Heavy Weapons."),
        (R, "An unseen cell", f"{bursts.UNSEEN}."),
        (R, "A miss", f"It lands {bursts.SCATTER} - Effect metres off, in the direction of 1d8, "
            "and stops at a wall. Switch: scatter_as_printed."),
        (B, "In the burst", "Its dice less armour, with no Effect added."),
        (R, "Cover from it", "Half as many dice, rounded down. Switch: cover_halves_blasts."),
        (B, "Stun burst", "Its dice less armour come off an END check. Failure knocks out."),
        (R, "Gas", "An END check resists it."),
    )  # fmt: skip


def weapons(loader: CepheusLoader) -> Topic:
    def cells(name: str, entry: WeaponEntry) -> tuple[object, ...] | None:
        weapon = loader.weapons[name]
        if weapon.burst:
            return None
        notes = listing(
            weapon.skill,
            *[f"burst {size}" for size in weapon.bursts],
            weapon.reload > 1 and f"reload {weapon.reload}",
            (weapon.strength or weapon.least_strength)
            and f"STR {weapon.strength or weapon.least_strength}",
            *weapon.traits,
        )
        return weapon.damage, weapon.range, weapon.clip or "-", notes

    columns = "weapon", "damage", "class", "clip", "skill, traits"
    note = f"An animal's weapon does 1d6 for each {chargen.STRENGTH_A_DIE} STR, or part of that."
    return Topic("Weapons", columns, topics.entries(loader.entries, cells), note)


def armour(loader: CepheusLoader) -> Topic:
    def cells(name: str, worn: ArmourEntry) -> tuple[object, ...]:
        notes = listing(
            worn.ablates and "each laser hit wears it down",
            worn.skill and f"needs {worn.skill}",
            worn.boost and f"STR and DEX {worn.boost:+}",
            worn.innate and "part of the body",
        )
        return worn.rating, worn.against_lasers, notes

    note = f"Taken off the damage. Without its skill, checks on STR and DEX are at {UNSKILLED}."
    columns = "armour", "rating", "lasers", "notes"
    return Topic("Armour", columns, topics.entries(loader.armour, cells), note)


def wounds(loader: CepheusLoader) -> Topic:
    return rules(
        "Wounds",
        (B, "Damage", f"The dice + Effect - armour, and at least 1 from Effect {EXCEPTIONAL}."),
        (B, "First wound", "It goes to END, and what is left over to STR or DEX."),
        (R, "The victim's choice", "Whole to the highest score, and the rest to the next."),
        (B, "Serious wounds", f"With STR, DEX and END all hurt: {CRAWL} m a round, and no minor "
            "action beside the significant one."),
        (B, "Zeros", "Two are unconscious, and three dead."),
        (R, "Waking", "Not during the battle."),
        (R, "Dying", "Nobody ever is. If switched on, two zeros are, and the death save is a "
            "Routine END check. Switch: death_saves."),
    )  # fmt: skip


def drug_table(loader: CepheusLoader) -> Topic:
    rows = tuple(row(B, name, drug.summary) for name, drug in drugs.ROWS.items())
    crash = max(drug.crash for drug in drugs.ROWS.values())
    note = (
        "Taking one is a significant action. After the battle the first two leave their user "
        f"fatigued, and the accelerator does {crash} damage, the mean of its 2d6 (our rulings)."
    )
    return Topic("Drugs", ("drug", "effect"), rows, note)


def robot_rules(loader: CepheusLoader) -> Topic:
    def rolls(place: str) -> str:
        return listing(*(total for total, each in robots.PLACES.items() if each == place))

    steps = [f"{3 * n + 1}: {'+'.join(map(str, each))}" for n, each in enumerate(robots.GROUPS)]
    return rules(
        "Robots",
        (B, "Hits", f"By the damage past armour, from {'; '.join(steps)}. Each group is placed on "
            "2d6."),
        (B, f"Hull ({rolls(robots.HULL)})", "1 off Hull, then Structure. At 0, destroyed."),
        (B, f"Armour ({rolls(robots.ARMOUR)})", "1 off its armour."),
        *[
            (B, f"{system.capitalize()} ({rolls(system)})", f"Hit by hit: {'; '.join(results)}.")
            for system, results in robots.RESULTS.items()
        ],
        (R, "Further hits", "They do nothing to a ruined system. A weapon hit counts for all its "
            "weapons. What the mind hurls comes straight off Hull and Structure."),
        (R, "Repairs", f"Systems after the battle, and {recovery.REPAIRS} point a day."),
    )  # fmt: skip


def behaviours(loader: CepheusLoader) -> Topic:
    rows = [
        row(B, n, s.type, s.flight_text, s.attack_text) for n in SUBTYPES for s in [SUBTYPES[n]]
    ]
    note = "On 2d6. On neither, it stands still."
    return Topic("Animal behaviour", ("subtype", "type", "flees", "attacks"), tuple(rows), note)


def animal_rules(loader: CepheusLoader) -> Topic:
    return rules(
        "Animals",
        (B, "Rolling one", "Terrain, type, subtype, size, weapons and armour. Instinct stands in "
            "the place of EDU, and Pack in that of SOC."),
        (R, "Rolled details", "Each has Natural Weapons at 0 or better, no score passes 33, and "
            "on the map every animal walks."),
        (R, "The urge", "A side that is all animals with a behaviour stands still until it sees "
            "an enemy or is attacked. Then it throws as one, as each round begins."),
        (R, "Once it fights", "It throws again after each fall. Once attacked, it fights unless "
            "it flees."),
        (R, "Surprise and size", "It has surprise until it is attacked, unless it is surprised. "
            "The bigger is the one with more STR."),
    )  # fmt: skip


def in_camp(loader: CepheusLoader) -> Topic:
    return rules(
        "Recovery in camp",
        (B, "First aid", f"A Medicine check that restores {recovery.POINTS_AN_EFFECT} times its "
            f"Effect within {duration(recovery.FIRST_AID)}, or the Effect within the hour. "
            f"{recovery.ON_ONESELF} on oneself, and {recovery.OTHER_SPECIES} on an animal."),
        (B, "Surgery", "For the seriously wounded, in a sickbay. It restores as first aid does, "
            f"and failure costs the Effect. {recovery.SURGERY_ON_ONESELF} on oneself."),
        (R, "The checks", f"Average, on EDU. First aid takes {duration(recovery.FIRST_AID)}, once. "
            f"Surgery takes {duration(recovery.SURGERY)}, once a day, and needs the skill."),
        (B, "A day", f"END DM, + {recovery.RESTING} at rest, + {recovery.ACTIVE} if active, or + "
            f"{recovery.IN_CARE} + Medicine in a sickbay. The seriously wounded get only the DM."),
        (R, "The sickbay", "It is the camp's comfort. Its care replaces rest only if better. "
            "Whoever treats another is active."),
        (R, "Healing", "Each point goes to the lowest hurt characteristic. Getting worse never "
            "takes a characteristic's last point."),
        (B, "Rest from fatigue", f"{recovery.FATIGUE_HOURS} hours, less the END DM."),
    )  # fmt: skip


def cascades(loader: CepheusLoader) -> Topic:
    rows = [row(B, name, listing(*members)) for name, members in skills.cascades().items()]
    return Topic("Cascade skills", ("skill", "specialties"), tuple(rows))


TOPICS: tuple[Callable[[CepheusLoader], Topic], ...] = (
    check_rules,
    order,
    turn,
    attack,
    reacting,
    special_fire,
    grapple,
    lambda loader: traveller.range_bands(BANDS, B),
    lambda loader: traveller.difficulty_by_range(BANDS, CLASSES, B),
    weapons,
    lambda loader: area_weapons(loader.entries, loader.weapons, loader.rules.display),
    burst_rules,
    armour,
    wounds,
    drug_table,
    robot_rules,
    behaviours,
    animal_rules,
    in_camp,
    cascades,
    traveller.quick_opponents,
    lambda loader: psionics.psi(),
    lambda loader: psionics.power_table(),
    lambda loader: topics.switches(loader.rules.switches),
)
