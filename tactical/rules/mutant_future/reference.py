"""Mutant Future in the rules reference. Every number is read from the code that uses it."""

from collections.abc import Callable
from typing import cast

from tactical.engine.mechanics.ruleset import RUNNING
from tactical.engine.model.conditions import BLIND, CONDITIONS, AttackDice
from tactical.rules.common import flowcharts, topics
from tactical.rules.common.burst_reference import area_weapons
from tactical.rules.common.recovery import DAY, duration
from tactical.rules.common.topics import B, H, R, Topic, row, rules, signed, spans
from tactical.rules.mutant_future import (
    artifacts,
    attacks,
    bursts,
    chargen,
    charts,
    checks,
    encumbrance,
    loader,
    map_tasks,
    medicines,
    mental,
    meta_skills,
    morale,
    mutation_reference,
    recovery,
)
from tactical.rules.mutant_future.loader import MutantLoader
from tactical.rules.mutant_future.ruleset import MutantFuture
from tactical.rules.mutant_future.sheet import Kind
from tactical.rules.mutant_future.table_rows import WeaponEntry
from tactical.util.text import listing

_SCORES, _LEVELS = range(3, 22), range(23)  # as far as the charts go


def attack(loader: MutantLoader) -> Topic:
    return rules(
        "An attack",
        (B, "To hit", "1d20 with the modifiers must reach THAC0 - AC. A natural 20 hits, a "
            "natural 1 misses, and a hit deals at least 1."),
        (B, "Range", f"{listing(*(f'{n:+} at {band}' for band, n in attacks.RANGE.items()))}."),
        (R, "Cover", f"Against missiles, {attacks.COVER}; concealment is {attacks.CONCEALMENT}."),
        (R, "Taking cover", f"A further {attacks.BEHIND_COVER} behind cover, or "
            f"{attacks.IN_THE_OPEN} elsewhere."),
        (R, "Light", f"{topics.in_poor_light(attacks.LIGHT)}."),
        (B, "Blinded", f"{CONDITIONS[BLIND].to_hit[AttackDice.D20]} to hit, and AC "
            f"{CONDITIONS[BLIND].to_be_hit[AttackDice.D20]:+}."),
        (H, "Critical", f"A natural {attacks.THREAT} threatens, as does a "
            f"{attacks.ANCIENT_THREAT} that hits with an ancient weapon. If a second roll hits, "
            "damage is the most that the dice allow, and a mook is out."),
        (H, "Fumble", "A natural 1, a second roll that misses and a failed DEX check cost the "
            "next round's action."),
        (R, "After a fumble", "This round's attacks go on, and next round one may move or run."),
        (R, "In contact", "Nobody shoots or throws in base contact, or in a turn begun there. "
            "Switch: fire_after_disengaging."),
        (R, "Point blank", "Only the Mesh article forbids shooting in base contact. Where it is "
            "allowed, it counts as the nearest range. Switch: fire_in_contact."),
        (R, "Grip", "Going from one hand to two, or back, counts as the turn's change of weapon. "
            "A shield leaves only one."),
        (R, "Throwing", "STR adds nothing, and the weapon lands in its target's cell."),
        (R, "Mental attack", f"{mental.NEEDS} + the defender's WIL - the attacker's, or more, "
            "on 1d20. It needs sight, and ignores range, cover and light."),
        (H, "Announcing", "An active mutation is announced before initiative, or is not used."),
        (R, "Announced", "That spends the use, whatever comes of it."),
    )  # fmt: skip


def burst_rules(loader: MutantLoader) -> Topic:
    return rules(
        "Grenades and bursts",
        (R, "Placing it", f"An attack on AC {bursts.CELL_AC}, with no critical or fumble, at "
            f"{bursts.UNSEEN} if the cell is unseen. Each {bursts.POINTS_A_STEP} points short, or "
            "part of them, are a step of scatter."),
        (R, "In the burst", "Cover halves the number of dice, and so does a save against energy."),
        (R, "Stun burst", f"A save against stun, at +{bursts.COVER_AGAINST_STUN} in cover, avoids "
            "it. Otherwise it knocks out if its dice reach a third of the hit points left."),
        (R, "Gas", "A save against poison or death resists it."),
    )  # fmt: skip


def weapons(loader: MutantLoader) -> Topic:
    def cells(name: str, carried: WeaponEntry) -> tuple[object, ...] | None:
        if carried.radius:
            return None
        notes = listing(
            carried.two_hands and f"{carried.two_hands} in two hands",
            carried.two_handed and "two hands",
            carried.thrown and "thrown",
            carried.attacks > 1 and f"{carried.attacks} attacks",
            carried.shots and f"holds {carried.shots}",
            carried.reloads and f"{carried.reloads} reloads",
            carried.bulky and "bulky",
            carried.burden and f"{carried.burden} ft off the move",
            carried.ancient and "ancient",
        )
        return carried.damage, "/".join(map(str, carried.range or ())) or "melee", notes

    rows = topics.entries(loader.entries, cells)
    note = "All ammunition, and the Heavy Crossbow's ranges, are our rulings."
    return Topic("Weapons", ("weapon", "damage", "range, ft", "notes"), rows, note)


def armour(loader: MutantLoader) -> Topic:
    rows = topics.entries(loader.armour, lambda _, a: (a.ac, f"{a.move} ft"))
    note = "Where the move is a house rule, the AC is the base game's. A shield is one better."
    return Topic("Armour", ("armour", "AC", "move"), rows, note)


def medicine_table(loader: MutantLoader) -> Topic:
    rows = topics.entries(loader.medicines, lambda _, one: (one.charges, medicines.summary(one)))
    note = (
        "Using one is an action, on oneself or on a friend in contact. Each kind is an item. "
        f"Looted, it must first be worked out on chart {medicines.CHART}."
    )
    return Topic("Medicines", ("medicine", "charges", "effect"), rows, note)


def moving(loader: MutantLoader) -> Topic:
    step = f"{encumbrance.STEP} ft"
    return rules(
        "Encumbrance",
        (H, "Bulk", f"A shield, or a two-handed or bulky weapon, takes {step} off the move."),
        (H, "Items", f"Each full {encumbrance.ITEMS_A_STEP} items take {step} more."),
        (H, "Quiver", "It is an item."),
        (R, "Bows", "Each bow or crossbow comes with a quiver. While one, or a two-handed "
            "weapon, is in hand, a shield is slung, and does nothing for AC."),
        (H, "Ancient gear", "It slows its bearer by a figure that the GM sets."),
        (R, "Counting", "Bulk counts once. Weapons are items; armour and the shield are not."),
        (R, "Rounding", f"Mutations scale what is left, down to a multiple of {step}, never 0."),
        (H, "Running", f"{RUNNING} x the encounter move. A turn's is {encumbrance.A_TURN} x."),
    )  # fmt: skip


def hit_points(_: MutantLoader) -> Topic:
    return rules(
        "Hit points",
        (H, "Pure human", f"{loader.HUMAN_HP} x CON."),
        (H, "Mutant", f"{loader.MUTANT_HP} x CON, for mutant animals too."),
        (R, "Replicant", f"{loader.MUTANT_HP} x CON."),
        (B, "Android", f"{loader.ANDROID_HP}."),
        (R, "Creature", f"{loader.HP_A_HIT_DIE} a hit die, rounded down, and any plus."),
        (H, "Dying", "With none left, save against death at each round's end."),
        (R, "Mook", "Out when none are left, with no saves."),
        (R, "Order", "Damage meets a screen first, then spare HP, then real ones."),
        (R, "Bandaging", "An action: one's own, or that of a friend in contact with Medical."),
    )  # fmt: skip


def abilities(loader: MutantLoader) -> Topic:
    columns_by_score = charts.to_hit, charts.to_damage, charts.to_ac
    chart = spans(
        _SCORES, lambda score: tuple(signed(column(score)) for column in columns_by_score)
    )
    columns = "score", "to hit (STR, or DEX for missiles)", "damage (STR)", "AC (DEX)"
    return Topic("Abilities", columns, tuple(row(B, *cells) for cells in chart))


def thac0(loader: MutantLoader) -> Topic:
    by_level = spans(_LEVELS, lambda level: (charts.thac0(level, 0),))
    by_dice = spans(_LEVELS[1:], lambda dice: (charts.thac0(0, dice),))
    dice = {needs: span for span, needs in by_dice}
    rows = [row(B, span, dice.get(needs, ""), needs) for span, needs in by_level]
    return Topic("THAC0", ("level", "hit dice", "to hit AC 0"), tuple(rows))


def saves(loader: MutantLoader) -> Topic:
    chart = spans(_LEVELS, lambda level: tuple(charts.save(kind, level) for kind in charts.Save))
    rows, note = tuple(row(B, *cells) for cells in chart), "This or more on 1d20."
    return Topic("Saving throws", ("level or hit dice", *charts.Save), rows, note)


def other_checks(loader: MutantLoader) -> Topic:
    ladder = listing(*(f"{n} {signed(checks.DIFFICULTIES[n])}" for n in checks.DIFFICULTIES))
    return rules(
        "Checks, surprise and morale",
        (B, "Ability check", "1d20 at or under the score. A 1 passes, and a 20 fails."),
        (R, "Map task", f"An ability check, adding to the die: {ladder}, and "
            f"{checks.UNSKILLED:+} without the skill."),
        (B, "Surprise", f"A side that rolls under {morale.ALERT} on 1d6 loses the first round."),
        (B, "Morale", "2d6 at or under the side's score, after its first loss and at half down."),
        (R, "Usual morale", f"The side's own score, or else the best among those standing: "
            f"a creature's own, and {morale.MORALE} for anyone without."),
        (R, "Broken", "They flee the map. With no way out they keep away, and fight if cornered."),
    )  # fmt: skip


def skills(loader: MutantLoader) -> Topic:
    rows = tuple(row(R, name, meta_skills.USES[name]) for name in loader.skills)
    note = (
        f"The house rules give each character {chargen.META_SKILLS}, from these or newly named. "
        "Any of them also counts at a map task that names it, and then no other does."
    )
    return Topic("Meta-skills", ("meta-skill", "what it counts for"), rows, note)


def working_out(loader: MutantLoader) -> Topic:
    ladder = spans(_SCORES, lambda score: (signed(artifacts.modifier(score)),))
    start, finish, mishap = flowcharts.START, flowcharts.FINISH, flowcharts.MISHAP
    return rules(
        "Working out an artifact",
        (H, "Technology roll", f"Walk a flowchart from {start} to {finish}, on "
            f"1d{flowcharts.DIE} and the INT modifier. Low rolls lead onward."),
        (H, "INT modifier", f"{listing(*(f'{dm} at {span}' for span, dm in ladder))}."),
        (R, "The total", f"It is held within 1 to {flowcharts.DIE}. Switch: natural_one_counts."),
        (B, "Time", f"{artifacts.ROLLS_AN_HOUR} rolls an hour, and one more for each helper."),
        (B, "Mishap", f"{mishap} leads back to {start}, and one time in {flowcharts.GOES_OFF} the "
            "thing goes off in the user's hands."),
        (R, "In a fight", f"An attempt at a map task with a chart is {map_tasks.CHART_ROLLS} "
            "rolls, from where that worker had got to. If it goes off, the worker takes "
            f"{map_tasks.SHOCK}."),
        *((chart.source, f"Chart {name}", f"For {chart.covers or 'anything'}.")
            for name in loader.charts for chart in [loader.charts[name]]),
    )  # fmt: skip


def artifact_charts(loader: MutantLoader) -> Topic:
    assert loader.artifacts
    rows = tuple(
        row(loader.charts[name].source, name, node, listing(*(f"{e.span} {e.to}" for e in edges)))
        for name in loader.charts
        for node, edges in loader.artifacts.charts[name].nodes.items()
    )
    note = "From a fan's transcription. A second source agrees with A; B and C are unconfirmed."
    return Topic("Artifact flowcharts", ("chart", "node", "where each total leads"), rows, note)


def new_characters(loader: MutantLoader) -> Topic:
    die = f"1d{chargen.MUTATIONS_DIE}"
    return rules(
        "Rolling a character",
        (B, "Abilities", "3d6 each, in order."),
        (H, "Plants", "No character is a mutant plant."),
        (B, "Mutations", f"{die} physical and {die} mental, each on 1d100."),
        (H, chargen.BARRED, "It is rolled again, and that roll cannot give a drawback."),
        (R, "Repeats", "A mutation that is already held is rolled again."),
        (B, "Varieties", "A mutation's variety, class or height is rolled too."),
        (R, "The made", f"Each of their {chargen.GIFTS} is from either table, at even odds."),
        (R, "Gear", "A melee weapon, a missile weapon and armour, each rolled, and "
            f"{listing(*chargen.gear()['items'])}."),
    )  # fmt: skip


def mutation_rolls(loader: MutantLoader) -> Topic:
    rows = []
    for sort in chargen.SORTS:
        least = 1
        for top, name, drawback in chargen.mutation_table(sort):
            span = top if top == least else f"{least}-{top}"
            rows.append(row(B, sort, span, f"{name} (drawback)" if drawback else name))
            least = top + 1
    return Topic("Mutations by the dice", ("table", "1d100", "result"), tuple(rows))


def in_camp(loader: MutantLoader) -> Topic:
    heals = dict(recovery.HEALS)
    creature = heals.pop(Kind.CREATURE)
    by_kind = listing(*(f"{kind} {points}" for kind, points in heals.items()))
    return rules(
        "Rest in camp",
        (H, "A rest", f"Each {duration(recovery.REST)} heals HP by kind: {by_kind}."),
        (R, "Creatures", f"They heal {creature}."),
        (H, "Treatment", "An INT check by someone with Medical doubles it. For an android, one "
            f"with Tinkering makes it {recovery.REPAIRED}."),
        (H, "Comfort and CON", f"{recovery.COMFORT:+} in great comfort. One HP more from CON "
            f"{recovery.HIGH_CON}, and another from CON {recovery.EXCEPTIONAL_CON}."),
        (H, "The carer", f"{recovery.CARING} for whoever treats anyone, themselves included."),
        (R, "The order", "Treatment comes first, then the rest. It is never below 0."),
        (R, "Once a day", f"A spent mutation is ready after {duration(DAY)} in camp."),
        (R, "Looted weapons", "An ancient one must be worked out, unless the party knows its "
            "kind. If it goes off, the worker takes its damage, and the sitting ends."),
    )  # fmt: skip


TOPICS: tuple[Callable[[MutantLoader], Topic], ...] = (
    attack,
    weapons,
    lambda loader: area_weapons(loader.entries, loader.weapons, loader.rules.display),
    burst_rules,
    armour,
    medicine_table,
    moving,
    hit_points,
    *mutation_reference.TOPICS,
    abilities,
    thac0,
    saves,
    other_checks,
    skills,
    in_camp,
    working_out,
    artifact_charts,
    new_characters,
    mutation_rolls,
    lambda loader: topics.switches(cast(MutantFuture, loader.rules).switches),
)
