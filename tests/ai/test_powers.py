"""The computer announces and uses mutations, and looks after its weapons in a long fight."""

import pytest

from benchmarks.support.computer import play_choice
from tactical.ai import Choice, choose, hint
from tactical.ai.belief.enemies import Enemy
from tactical.ai.levels import PLAYERS
from tactical.ai.lookahead.rollout import Rollout
from tactical.ai.turn.outlook import Outlook
from tactical.ai.turn.threats import Threat
from tactical.ai.weights import WEIGHTS
from tactical.engine.commands import Announce, Attack, EndTurn, Move, PickUp, UseAbility
from tactical.engine.commands.execution import play
from tactical.engine.events import ConditionSet, WeaponLanded
from tactical.engine.mechanics import casualties
from tactical.engine.model.battle import Phase
from tactical.engine.model.combatant import Status
from tactical.engine.model.conditions import FUMBLED, NEXT_ROUND, RESTING
from tactical.engine.model.setup import Level
from tactical.rules.mutant_future import counters
from tests.ai.test_missions import Loaded
from tests.ai.test_veteran import set_health, turn
from tests.builders import cell, field, of_kind, pass_to, side, stage, unit, who

THINKERS = ["veteran", "elite"]


def mutant(name, column, row, *weapons, **keys):
    return unit(name, column, row, *weapons, upp=None, **keys)


def scene(grid, ours, theirs, level="veteran", **keys):
    """Every die is a 2, which misses without fumbling."""
    ours = side(*(ours if isinstance(ours, list) else [ours]), ai=level)
    return stage(grid, ours, theirs, ruleset="mutant-future", dice=Loaded(2), **keys)


def announce(referee):
    assert referee.battle.phase is Phase.DECLARE
    choice = choose(referee.view)
    assert choice.why
    play_choice(referee, choice)
    return choice.command.names


def weapons_used(referee):
    actor = referee.battle.actor
    return [actor.weapons[a.weapon].weapon.name for a in of_kind(turn(referee)[0], Attack)]


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("name", ["Energy Ray", "Mind Thrust"])
def test_it_announces_an_attack_and_moves_into_range_for_it(level, name):
    # 60 ft off, with a range of 50 and a half move of 20.
    ann = mutant("Ann", 0, 0, "Club", mutations=[name])
    referee = scene(field(13), ann, mutant("Bob", 12, 0, "Club"), level)
    assert announce(referee) == (name,)
    assert weapons_used(referee) == [name]


def test_it_keeps_a_mutation_while_the_enemy_is_far_off():
    ann = mutant("Ann", 0, 0, mutations=["Energy Ray", "Shriek", "Body Adjustment"])
    assert announce(scene(field(30), ann, mutant("Bob", 29, 0))) == ()


def test_it_announces_one_action_and_a_screen_that_needs_none():
    ann = mutant("Ann", 0, 0, mutations=["Mind Thrust", "Energy Ray", "Force Screen"])
    referee = scene(field(7), ann, mutant("Bob", 6, 0, abilities={"wil": 18}))
    assert set(announce(referee)) == {"Force Screen", "Energy Ray"}


def test_the_recruit_announces_nothing_where_the_hint_would():
    ann = mutant("Ann", 0, 0, mutations=["Energy Ray"])
    view = scene(field(7), ann, mutant("Bob", 6, 0), "recruit").view
    assert choose(view).command == Announce()
    assert hint(view).command == Announce(("Energy Ray",))


@pytest.mark.parametrize("level", THINKERS)
def test_it_heals_itself_only_when_badly_hurt(level):
    ann = mutant("Ann", 0, 0, "Club", mutations=["Body Adjustment"])
    referee = scene(field(2), ann, mutant("Bob", 1, 0, "Club"), level)
    set_health(referee, "Ann", 27)
    assert choose(referee.view).command == Announce()
    set_health(referee, "Ann", 6)
    assert "Body Adjustment" in announce(referee)
    turn(referee)
    assert who(referee, "Ann").stats.health == (30,)


def test_it_shrieks_in_a_crowd_but_not_among_friends():
    ann = mutant("Ann", 1, 1, mutations=["Shriek"])
    rats = mutant("Rat", 2, 1, count=4, hp=2, mook=True)
    referee = scene(field(4, 3), ann, rats)
    assert announce(referee) == ("Shriek",)
    assert UseAbility("Shriek") in turn(referee)[0]
    friends = [ann, mutant("Pup", 0, 1, count=3, hp=2)]
    assert announce(scene(field(4, 3), friends, rats)) == ()


@pytest.mark.parametrize(("name", "column"), [("Shriek", 6), ("Shriek (Plant)", 10)])
def test_it_risks_no_daily_blast_on_an_enemy_who_can_step_out_of_reach(name, column):
    # Each is just within a half move of 20 ft and the blast's radius. The plant's returns.
    referee = scene(field(14), mutant("Ann", 0, 0, mutations=[name]), mutant("Bob", column, 0))
    assert announce(referee) == (() if name == "Shriek" else (name,))


@pytest.mark.parametrize("level", THINKERS)
def test_it_moves_so_as_to_use_what_it_announced(level):
    # 45 ft off, with a range of 30.
    ann = mutant("Ann", 0, 0, mutations=["Optic Emissions"])
    referee = scene(field(10), ann, mutant("Bob", 9, 0, "Long Bow"), level)
    assert announce(referee) == ("Optic Emissions",)
    done = [type(command) for command in turn(referee)[0]]
    assert done.index(Move) < done.index(UseAbility)


def test_what_an_unseen_enemy_announced_is_not_imagined():
    hid = mutant("Hid", 4, 0, mutations=["Force Screen"])
    referee = scene(["..#.."], mutant("Ann", 0, 0), hid, fog=True)
    play(referee, Announce(("Force Screen",)))
    assert who(referee, "Hid").stats.conditions
    assert not referee.view.determinized(range(2)).units[1].stats.conditions


def test_it_fears_an_enemys_ray_only_while_that_is_ready():
    bob = mutant("Bob", 9, 0, mutations=["Energy Ray"])
    referee = scene(field(10), mutant("Ann", 0, 0), bob)
    play(referee, Announce())
    bob = who(referee, "Bob")

    def threat(waiting):
        outlook = Outlook(referee.view, [Enemy(bob, True, 1, waiting)], None, WEIGHTS)
        return Threat(outlook, outlook.opponents[0]).at(who(referee, "Ann").cell)

    assert threat(waiting=0) > 0
    assert threat(waiting=1) == 0  # too late to announce it for this round
    referee.emit(ConditionSet(bob.id, RESTING + "Energy Ray", 3))
    assert threat(waiting=0) == 0


@pytest.mark.parametrize("level", ["recruit", *THINKERS])
def test_a_turn_with_no_action_is_played_out(level):
    referee = scene(field(5), mutant("Ann", 1, 0, "Axe"), mutant("Bob", 2, 0, "Axe"), level)
    referee.emit(ConditionSet(0, FUMBLED, NEXT_ROUND))
    pass_to(referee, "Ann")
    assert referee.view.turn.hindrance
    assert weapons_used(referee) == []


def test_it_throws_a_spare_weapon_and_keeps_its_only_one():
    moat, bob = ["..~.."], mutant("Bob", 3, 0)
    assert weapons_used(scene(moat, mutant("Ann", 1, 0, "Spear"), bob)) == []
    assert weapons_used(scene(moat, mutant("Ann", 1, 0, "Axe", "Spear"), bob)) == ["Spear"]


def test_it_fetches_the_weapon_that_it_threw():
    referee = scene(field(30), mutant("Ann", 3, 0, "Spear"), mutant("Bob", 29, 0, "Club"))
    referee.emit(WeaponLanded(0, 0, cell(referee, 0, 0)))
    assert PickUp(0, 0) in turn(referee)[0]


@pytest.mark.parametrize(("left", "taken"), [("Laser Rifle", True), ("Sling", False)])
def test_it_takes_a_better_weapon_from_the_fallen(left, taken):
    theirs = [mutant("Bob", 29, 0, "Club"), mutant("Body", 0, 0, left)]
    referee = scene(field(30), mutant("Ann", 3, 0, "Short Bow"), theirs)
    casualties.set_status(referee, who(referee, "Body"), Status.DEAD)
    assert (PickUp(2, 0) in turn(referee)[0]) == taken


def test_a_horde_rushes_a_hero_whom_one_mook_would_shun():
    hero = mutant("Hero", 14, 1, "Long Sword", level=6, armour="Chain Mail")
    for count, blows in (1, []), (6, ["Club"]):
        rats = mutant("Rat", 10, 1, "Club", count=count, hp=4, mook=True)
        assert weapons_used(scene(field(15, 3), rats, hero)) == blows


def test_a_rollout_counts_a_power_without_rolling_it():
    ann = mutant("Ann", 0, 0, mutations=["Vampiric Field"])
    referee = scene(field(4), ann, mutant("Bob", 3, 0))
    announce(referee)
    using, waiting = (
        Rollout(referee.battle, 0, {0: -1, 1: 1}, *[PLAYERS[Level.VETERAN]] * 2) for _ in "ab"
    )
    assert using.worth(Choice(UseAbility("Vampiric Field"))) > waiting.worth(Choice(EndTurn()))
    assert using.battle.units[1].stats.health == (30,)
    assert not using.battle.units[0].stats.condition(counters.SPARE)
