"""Creatures as the book prints them, flight, and what the races roll."""

import pytest

from tactical.aids.reference import default_rules
from tactical.engine.commands import Move
from tactical.engine.events import SideRolled
from tactical.engine.mechanics.reach import Reach
from tactical.engine.model.battle import starting_state
from tactical.engine.model.combatant import Status
from tactical.engine.model.conditions import LOST
from tactical.rules.common.chargen import ChargenOptions
from tactical.rules.common.export import TableExporter
from tactical.rules.mutant_future import chargen, creatures, export, mutation_rows
from tactical.util.dice import SeededDice
from tactical.util.errors import BadInputError
from tactical.util.reading import ErrorReport
from tests.builders import cell, of_kind, path, side, where, who
from tests.engine.helpers import fell
from tests.rules.mutant_future.helpers import (
    aim,
    duel,
    mutant,
    next_round,
    play,
    sheet_json,
    stage,
)

LOADER = default_rules("mutant-future")


@pytest.mark.parametrize(
    ("keys", "hp", "thac0", "death_save"),
    [
        ({"hit_dice": 4}, 18, 16, 10),
        ({"hit_dice": "4+3"}, 21, 15, 10),
        ({"hd": " 1 - 1", "save_as": 0}, 3, 19, 14),
        ({"creature": "spidergoat"}, 18, 16, 12),
        ({"creature": "Spidergoat", "hit_dice": 8, "save_as": 7}, 36, 12, 8),
        ({"creature": "Mountain Lion"}, 15, 16, 12),
        ({"creature": "Tripod"}, 135, 5, 4),
    ],
)
def test_hit_dice_and_the_level_of_saves(keys, hp, thac0, death_save):
    found = sheet_json(**keys)
    assert (found["hp"], found["thac0"], found["saves"]["death"]) == (hp, thac0, death_save)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hit_dice": "four"}, '"4\\+3"'),
        ({"hit_dice": 0}, "1 to 99"),
        ({"creature": "Spider Gout"}, 'did you mean "Spidergoat"'),
        ({"hit_dice": 1, "attacks": [{"name": "Bite"}]}, '"damage" is missing'),
    ],
)
def test_a_faulty_creature_is_refused(keys, cause):
    with pytest.raises(BadInputError, match=cause):
        sheet_json(**keys)


def test_balancing_keeps_the_plus_of_hit_dice():
    wolf = {"name": "Wolf", "at": [0, 0], "creature": "Wolf"}
    assert next(LOADER.adjustments(wolf, 1)).table == wolf | {"hit_dice": "3+2"}


@pytest.mark.parametrize("direction", [1, -1])
def test_every_creature_of_the_bestiary_can_be_balanced(direction):
    for name in creatures.bestiary():
        table = {"name": name, "at": [0, 0], "creature": name}
        for step in LOADER.adjustments(table, direction):
            report = ErrorReport("")
            _, sheet = LOADER.read_unit(step.table, report)
            assert not report.errors
            assert step.what != "weapon" or sheet.weapons[0].name == step.after


def test_balancing_swaps_a_weapon_that_only_the_bestiary_lists():
    eloi = {"name": "Eloi", "at": [0, 0], "creature": "Eloi"}
    swap = next(step for step in LOADER.adjustments(eloi, 1) if step.what == "weapon")
    assert (swap.before, swap.table) == ("Club", eloi | {"weapons": [swap.after]})


def test_alternatives_are_routines_of_their_own():
    referee = duel(ann={"creature": "Serpentoid"})
    routines = [aim(referee, weapon=name).shots for name in ("Claws and Bite", "Tail")]
    damage = [[shot.damage for shot in shots] for shots in routines]
    assert damage == [["1d8", "1d8", "1d10"], ["2d6"]]


def test_only_the_sting_of_a_routine_is_poisoned():
    shots = aim(duel(ann={"creature": "Giant Scorpion"})).shots
    assert [bool(shot.effects) for shot in shots] == [False, False, True]


def test_a_side_without_a_score_has_its_creatures_morale():
    pack = [mutant(name, 9 + n, creature="Dire Wolf") for n, name in enumerate(["Bob", "Cy", "Ed"])]
    referee = stage(mutant("Ann", 0), side(*pack, morale=True))
    fell(referee, "Bob", Status.DEAD)
    (rolled,) = of_kind(next_round(referee, 4, 4), SideRolled)
    assert (rolled.roll.needs, rolled.passed) == (8, True)


def test_a_rooted_plant_cannot_take_even_one_step():
    referee = duel(cells=5, ann={"creature": "Flame Plant"})
    assert Move(path(referee, (1, 0))).refusal(referee.view) == "Ann cannot move."


@pytest.mark.parametrize(
    ("keys", "columns"),
    [
        ({"move": 30}, [1, 2, 3]),
        ({"move": 30, "mutations": ["Increased Balance"]}, [1, 2, 3]),
        ({"move": 5, "fly": 30}, [1, 2, 3, 6]),
    ],
)
def test_a_flier_crosses_water_but_lands_on_the_ground(keys, columns):
    referee = stage(mutant("Ann", 0, **keys), mutant("Bob", 11), grid=[".:::~~......"])
    reach = Reach(referee.view)
    assert [n for n in range(12) if reach.walk >> cell(referee, n, 0) & 1] == columns
    assert Move(path(referee, *[(n, 0) for n in range(1, 5)])).refusal(referee.view)
    play(referee, Move(reach.path(cell(referee, columns[-1], 0))))
    assert where(referee, "Ann") == (columns[-1], 0)


def test_increased_balance_is_not_slowed_by_rough_ground():
    ann = mutant("Ann", 0, mutations=["Increased Balance"])
    referee = stage(ann, mutant("Bob", 11), grid=["." + ":" * 10 + "."])
    assert Reach(referee.view).walk.bit_count() == 8


def exported(referee, stats=None):
    exporter, ann = TableExporter(export.__name__), who(referee, "Ann")
    return export.unit(stats or ann.stats, ann.weapons, exporter), exporter.tables


def test_every_creature_and_mutation_comes_back_from_the_camp_as_it_went():
    assert len(list(creatures.bestiary())) >= 60
    units = [{"creature": name} for name in creatures.bestiary()]
    units += [{"mutations": [name]} for name in mutation_rows.as_listed(mutation_rows.builtin())]
    for keys in *units, {"mutations": ["Gigantism (9 ft)", "Toxic Weapon (Spray, Class 7)"]}:
        referee = stage({"name": "Ann", "at": [0, 0], **keys}, mutant("Bob", 2), grid=["..."])
        unit, tables = exported(referee)
        again = stage(
            {"name": "Ann", "at": [0, 0], **unit}, mutant("Bob", 2), grid=["..."], **tables
        )
        block = referee.rules.display.stat_block
        before, after = (starting_state(0, one.battle.setup.units[0]) for one in (referee, again))
        assert block(before) == block(after), keys


def test_a_stripped_mutation_stays_lost_and_a_gms_own_keeps_its_figures():
    own = {"Gigantism": {"saves": {"poison": 2}, "immune": ["cold"]}}
    referee = duel(ann={"mutations": ["Natural Armor", "Gigantism"]}, mutations=own)
    unit, tables = exported(
        referee, who(referee, "Ann").stats.with_condition(LOST + "Natural Armor", 1)
    )
    assert (unit["mutations"], "ac" in unit, tables) == (["Gigantism"], False, {"mutations": own})


def rolled(kind, seed):
    return LOADER.roll_character(SeededDice(seed), ChargenOptions(kind)).unit


@pytest.mark.parametrize("kind", ["android", "synthetic android", "replicant"])
def test_the_made_have_three_beneficial_mutations(kind):
    rows = [row for sort in chargen.SORTS for row in chargen.mutation_table(sort)]
    barred = ("Plane Shift", *(row.name for row in rows if row.drawback))
    for seed in range(30):
        held = rolled(kind, seed)["mutations"]
        assert len(held) == 3 and not any(name.startswith(barred) for name in held)


def test_a_pure_human_adds_3_to_int_cha_and_con_and_an_animal_has_a_bite():
    for seed in range(40):
        plain, human = (rolled(kind, seed)["abilities"] for kind in ("mutant", "pure-human"))
        raised = {key: plain[key] + 3 for key in ("int", "cha")} | {
            "con": min(18, plain["con"] + 3)
        }
        assert human == plain | raised
    bites = {rolled("mutant-animal", seed)["attacks"][0]["damage"] for seed in range(20)}
    assert bites == {"1d4", "1d6", "1d8"}


def test_varieties_classes_and_heights_are_rolled():
    held = {name for seed in range(400) for name in rolled("mutant", seed)["mutations"]}
    rays = {name for name in held if name.startswith("Energy Ray")}
    assert rays == {f"Energy Ray ({n})" for n in ("Heat", "Cold", "Radiation", "Electricity")}
    heights = {
        name: mutation_rows.find(LOADER.mutations, name)[1].height
        for name in held
        if name.endswith(" ft)")
    }
    assert {n for name, n in heights.items() if "Dwarf" in name} == {1, 2, 3, 4}
    assert all(9 <= n <= 24 for name, n in heights.items() if "Gigant" in name)
    assert len({name for name in held if "Slime (Class" in name}) > 3
