"""Youth penalties, and the zones and weapons that take and give years."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactical.engine.commands import Attack, EndTurn, execution
from tactical.engine.events import StatusChanged, Wounded
from tactical.engine.model.battle import starting_state
from tactical.engine.model.combatant import Status
from tactical.narration.log import event_line
from tactical.rules.traveller.regression.events import Aged
from tactical.rules.traveller.regression.versions import life_of
from tactical.rules.traveller.regression.years import at_age
from tactical.rules.traveller.upp import write
from tests.builders import field, of_kind, setup_of, unit, walk, who
from tests.rules.mesh.helpers import play
from tests.rules.regression.helpers import (
    both,
    nanny,
    nursery,
    sheet_json,
    sheet_lines,
    strike,
    veteran,
    zone,
)

BOB = unit("Bob", 11, 0)


def end_round(referee, *faces):
    execution.play(referee, EndTurn())
    return play(referee, EndTurn(), *faces)


@both
@pytest.mark.parametrize(
    ("ages", "body"),
    [
        ((18, 30), (9, 9, 9)),
        ((14, 17), (8, 9, 8)),
        ((11, 13), (7, 8, 7)),
        ((8, 10), (6, 7, 6)),
        ((5, 7), (4, 6, 5)),
        ((2, 4), (2, 4, 3)),
    ],
)
def test_the_youth_table(ruleset, ages, body):
    for age in ages:
        referee = nursery(ruleset, veteran(ruleset, upp="999999", regressed_to=age), BOB)
        assert tuple(sheet_json(referee)["characteristics"].values()) == (*body, 9, 9, 9)


@both
def test_youth_stops_at_1(ruleset):
    referee = nursery(ruleset, veteran(ruleset, upp="246777", regressed_to=2), BOB)
    assert who(referee, "Ann").stats.health == (1, 1, 1)


def test_the_sheet_gives_the_source_of_each_penalty():
    lines = sheet_lines(nursery("lite", veteran(regressed_to=6), BOB))
    assert lines["Age"] == "6, regressed from 30"
    assert lines["Youth"] == (
        "Young Child: STR -5 (our ruling), DEX -3 (our ruling), END -4 (house rule)"
    )


@both
def test_a_scenario_replaces_the_table(ruleset):
    youth = {"Small": {"ages": [2, 20], "STR": -2}}
    referee = nursery(ruleset, veteran(ruleset, regressed_to=6), BOB, youth=youth)
    assert who(referee, "Ann").stats.full == (5, 7, 7)
    assert sheet_lines(referee)["Youth"] == "Small: STR -2 (this scenario)"


@both
@given(
    st.lists(st.tuples(st.integers(1, 15), st.integers(0, 15)), min_size=3, max_size=3),
    st.lists(st.integers(2, 30), max_size=5),
)
def test_regressing_and_restoring_leaves_the_stats_as_they_were(ruleset, body, ages):
    ann = veteran(ruleset, upp=write([score for score, _ in body]) + "777")
    whole = starting_state(0, setup_of(field(12), ann, BOB, ruleset=ruleset).units[0]).stats
    hurt = stats = whole._replace(health=tuple(max(0, score - wound) for score, wound in body))
    for age in ages:
        stats = at_age(stats, life_of(stats), age)
        assert [left > 0 for left in stats.health] == [left > 0 for left in hurt.health]
        assert all(left <= full for left, full in zip(stats.health, stats.full, strict=True))
    assert at_age(stats, life_of(stats), 30) == hurt


@both
def test_zones_take_and_give_years_and_wounds_stay(ruleset):
    zones = [zone(0, regress="4d6"), zone(1, "the spring", restore="5d6")]
    referee = nursery(ruleset, veteran(ruleset), BOB, map={"zones": zones})
    ann, before = who(referee, "Ann"), sheet_json(referee)
    referee.emit(Wounded(0, (5,), 5, (7, 7, 2)))
    (aged,) = of_kind(end_round(referee, 6, 6, 6, 6), Aged)
    assert (aged.age, ann.stats.health, ann.stats.full) == (6, (2, 4, 1), (2, 4, 3))
    assert referee.battle.setup.rules.display.conditions(ann.stats)[:2] == [
        "age 6 of 30",
        "Young Child (STR -5 DEX -3 END -4)",
    ]
    referee.emit(Wounded(0, (1,), 1, (2, 3, 1)))
    assert of_kind(end_round(referee, 6, 6, 6, 6), Aged)[0].age == 2
    assert ann.active
    assert not of_kind(end_round(referee), Aged)
    walk(referee, (1, 0))
    assert of_kind(end_round(referee, 6, 6, 6, 6, 6), Aged)[0].age == 30
    assert ann.stats.health == (7, 6, 2)
    assert sheet_json(referee) == before


@both
def test_robots_and_the_ageless_are_immune(ruleset):
    zones = [zone(0, size=[12, 1], regress="1d6")]
    others = [nanny(ruleset, 3) | {"age": 150}, BOB]
    referee = nursery(ruleset, unit("Ann", 0, 0, "Ray"), others, map={"zones": zones})
    assert Attack(1, 0, "single").refusal(referee.view) == "A robot cannot be made younger."
    assert "no age" in Attack(2, 0, "single").refusal(referee.view)
    execution.play(referee, EndTurn())
    assert not of_kind(end_round(referee), Aged)


@both
def test_a_weapon_takes_years_in_place_of_wounds(ruleset):
    referee = nursery(ruleset, nanny(ruleset, 3, weapon="Ray"), veteran(ruleset))
    aim = Attack(1, 0, "single").aim(referee.view)
    assert (aim.shots[0].damage, aim.odds.down) == ("2d6 years", 0)
    assert aim.odds.worth > 0
    events = strike(referee, "Ann", 6, 6, 3, 4, mode="single")
    assert of_kind(events, Aged)[0].age == 23
    assert not of_kind(events, Wounded)


@both
@pytest.mark.parametrize(
    ("status", "word"),
    [(Status.UNCONSCIOUS, "disabled"), (Status.DYING, "failing"), (Status.DEAD, "destroyed")],
)
def test_a_fallen_robot_is_described_as_a_machine(ruleset, status, word):
    battle = nursery(ruleset, veteran(ruleset), nanny(ruleset)).battle
    falls = [StatusChanged(0, status), StatusChanged(1, status)]
    ann, nan = [event_line(fall, battle).text for fall in falls]
    assert (word in ann, nan) == (False, f"Nan is {word}.")
    for fall in falls:
        fall.apply(battle)
    assert [unit.state for unit in battle.units] == [status, word]
