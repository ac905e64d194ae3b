"""What holds in every battle, whatever the map and whoever gives the commands."""

import random

import pytest

from benchmarks.support.computer import play_choice
from benchmarks.support.invariants import any_legal, check_state, either, the_computer
from benchmarks.support.random_battles import RandomBattle
from benchmarks.support.random_scenarios import VARIANTS, generated_setup
from benchmarks.support.random_setups import any_setup
from benchmarks.support.reached import Reached
from tactical.engine import commands
from tactical.engine.commands import execution
from tactical.engine.commands.execution import open_battle, play
from tactical.engine.mechanics.reach import Reach
from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.battle import Battle
from tactical.grid.cells import each
from tactical.saves.game import Game
from tactical.util.errors import RefusedError

# The later variants share the turn machine that the first two search, so fewer battles will do.
SEEDS = dict.fromkeys(VARIANTS, 6) | {"mesh": 25, "mutant-future": 25, "cepheus": 12}


def battles(step=1):
    cases = [(ruleset, seed) for ruleset, count in SEEDS.items() for seed in range(0, count, step)]
    return pytest.mark.parametrize(("ruleset", "seed"), cases)


def random_command(view, rng):
    """Well formed, but with no regard for the rules."""
    grid = view.grid
    unit, index = rng.randint(-1, len(view.setup.units)), rng.randint(-1, 3)
    path = [view.actor.cell]
    for _ in range(rng.randint(0, 6)):
        path.append(path[-1] + rng.choice(grid.straight + grid.diagonal))
    cell = rng.choice([path[-1], rng.randint(-3, grid.size + 3)])
    mode = rng.choice(["single", "melee", "rapid", "spray", "covering", "hasty", "no such"])
    powers = ["Shriek", "Optic Emissions", "Energy Ray", "Force Screen", "Bandage", "no such"]
    powers += ["Aim", "Aid", "Struggle", "Telepathy", "Crouch", "Hasten", "Grapple"]
    return rng.choice(
        [
            commands.Announce(tuple(rng.choices(powers, k=rng.randint(0, 2)))),
            commands.UseAbility(rng.choice(powers), rng.choice([None, unit])),
            commands.Move(tuple(path[1:])),
            commands.Move((cell,)),
            commands.Run(cell),
            commands.Drag(unit, tuple(path[1:])),
            commands.UseDoor(cell),
            commands.Attack(unit, index, mode),
            commands.Spray(unit),
            commands.CoveringFire(cell, index),
            commands.Wield(index),
            commands.ChangeGrip(),
            commands.AidTask(unit),
            commands.Reload(index),
            commands.PickUp(unit, index),
            commands.Stabilise(unit),
            commands.AttemptTask(index, rng.choice(["normal", "hasty", "no such"])),
            commands.Delay(),
            commands.Overwatch(index),
            commands.Hide(),
            commands.Deploy((unit,), (cell,)),
            commands.PassTurn(unit),
        ]
    )


def opened_battle(ruleset, seed):
    referee = Referee(Battle.begin(generated_setup(seed, ruleset), seed))
    return referee, open_battle(referee), random.Random(seed)


@pytest.mark.parametrize("player", [any_legal, the_computer, either])
@battles()
def test_a_battle_ends_and_its_events_rebuild_it(ruleset, seed, player):
    referee, events, rng = opened_battle(ruleset, seed)
    battle = referee.battle
    replayed = Battle.begin(battle.setup, seed)
    for _ in range(20 * len(battle.units) * battle.setup.round_limit):
        for event in events:
            event.apply(replayed)
        assert replayed == battle
        assert battle.rolled == referee.dice.position
        check_state(battle)
        if battle.outcome:
            return
        events = play_choice(referee, player(referee.view, rng))
    pytest.fail("the battle never ends")


@pytest.mark.parametrize("seed", [1, 14, 21])  # a mission, two typed forces and a random file
def test_a_random_battle_is_sound_and_counts_what_it_reached(seed, tmp_path):
    reached = Reached()
    steps = RandomBattle(any_setup(seed // 10), seed, tmp_path / "a.jsonl", reached).fight()
    assert sum(reached.counts[who].total() for who in ("Commands", "GM's commands")) >= steps - 1
    assert reached.missed("Events", ["BattleEnded", "No such"]) == ["No such"]


@battles(3)
def test_every_offered_command_is_accepted(ruleset, seed):
    referee, _, rng = opened_battle(ruleset, seed)
    while not referee.battle.outcome:
        view = referee.view
        if rng.random() < 0.15:
            offered, reach = list(commands.legal_commands(view)), Reach(view)
            assert [command for command in offered if command.refusal(view)] == []
            for command in rng.sample(offered, min(8, len(offered))):
                trial = Referee(referee.battle.copy())
                execution.play(trial, command)
                check_state(trial.battle)
            for cell in each(reach.strike):
                trial = Referee(referee.battle.copy())
                execution.play(trial, commands.Move(reach.safest_path(cell)))
                battle = trial.battle
                if battle.turn and battle.actor.id == view.actor.id and battle.actor.cell == cell:
                    assert battle.turn.may_act
        play_choice(referee, either(view, rng))


@battles(2)
def test_a_refused_command_changes_nothing(ruleset, seed):
    referee, _, rng = opened_battle(ruleset, seed)
    battle = referee.battle
    while not battle.outcome:
        before = repr(battle), referee.dice.position
        try:
            for _ in range(5):
                command = random_command(referee.view, rng)
                if not command.refusal(referee.view):
                    break
            play(referee, command)
        except RefusedError as refusal:
            assert str(refusal).endswith(".")
            assert (repr(battle), referee.dice.position) == before
            play_choice(referee, either(referee.view, rng))
        check_state(battle)
    with pytest.raises(RefusedError, match="over"):
        play(referee, commands.EndTurn())


@battles()
def test_a_copy_is_independent_and_plays_on_alike(ruleset, seed):
    referee, _, rng = opened_battle(ruleset, seed)
    for _ in range(rng.randrange(30)):
        if not referee.battle.outcome:
            play_choice(referee, either(referee.view, rng))
    twin = Referee(referee.battle.copy())
    before, played = repr(twin.battle), []
    while not referee.battle.outcome:
        choice = the_computer(referee.view, rng)
        played.append((choice, play_choice(referee, choice)))
    assert repr(twin.battle) == before
    for choice, events in played:
        assert the_computer(twin.view, rng) == choice
        assert play_choice(twin, choice) == events
    assert twin.battle == referee.battle


@battles(3)
def test_a_save_gives_back_the_battle_and_plays_on_alike(ruleset, seed, tmp_path):
    game = Game.start(generated_setup(seed, ruleset), seed, tmp_path / "a.jsonl")
    rng = random.Random(seed)
    for _ in range(rng.randrange(60)):
        if not game.battle.outcome:
            game.play(*either(game.referee.view, rng))
    twin = Referee(Game.resume(game.path).battle)
    assert repr(twin.battle) == repr(game.battle)
    while not game.battle.outcome:
        choice = the_computer(game.referee.view, rng)
        assert the_computer(twin.view, rng) == choice
        game.play(*choice)
        play_choice(twin, choice)
    assert repr(Game.resume(game.path).battle) == repr(game.battle) == repr(twin.battle)
