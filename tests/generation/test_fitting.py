"""Fitting a battle to a difficulty."""

import math
import tomllib
from contextlib import closing
from random import Random

import pytest

from tactical.ai import fight
from tactical.engine.model.battle import Battle
from tactical.generation import fitting, trials
from tactical.generation.forces import Grade
from tactical.generation.missions import draw_mission
from tactical.generation.party import ready_crew
from tactical.generation.scenarios import ScenarioWriter
from tactical.generation.strength_curve import Force, StrengthCurve
from tactical.generation.trials import Arena, Trial
from tactical.scenario import loader
from tactical.scenario.library import Difficulty
from tactical.simulation.balance.forecast import WinRecord
from tactical.simulation.workers import WorkerPool
from tactical.util.errors import BadInputError

ROUGH_FIT = {"FIRST_BATCHES": (2,), "MOST_BATTLES": 2, "ACCEPTABLE": 1}


@pytest.fixture
def rough_fit(monkeypatch):
    for name, value in ROUGH_FIT.items():
        monkeypatch.setattr(fitting, name, value)


def generated(monkeypatch, difficulty, outcome, seed=1, force=lambda mission, strength: strength):
    """With battles that `outcome(mission's number, the force's worth, dice)` decides."""
    missions = []

    class Writer:
        def __init__(self, mission, _party):
            missions.append(mission)

        def budget(self, strength):
            return strength

        def enemies(self, strength, _scale):
            return [Grade({"name": "Guard"}, force(len(missions), strength), None)]

        def table(self, strength, *_):
            return {"briefing": "", "sides": force(len(missions), strength)}

    def run(_arena, _workers, strength, seeds):
        yield [outcome(len(missions), strength, Random(f"{seed} {n}")) for n in seeds]

    monkeypatch.setattr(fitting, "ScenarioWriter", Writer)
    monkeypatch.setattr(fitting.forces, "party_strength", lambda party: 100)
    monkeypatch.setattr(fitting, "match_warnings", lambda table: [])
    monkeypatch.setattr(Arena, "run", run)
    *_, last = fitting.generate(ready_crew("mesh", 1), seed, difficulty, None)
    return last


def chance(strength, even, steepness=3.0):
    return 1 / (1 + (strength / even) ** steepness)


def trial(won, rounds=8, stalled=False):
    return Trial(won, stalled, rounds, any_down=False, any_dead=False)


@pytest.mark.parametrize("difficulty", list(Difficulty))
def test_the_fit_finds_the_strength_at_which_a_known_curve_gives_the_chance(
    monkeypatch, difficulty
):
    misses = []
    for seed, (even, steepness) in enumerate([(60, 3), (100, 5), (130, 2.5), (170, 4)] * 2):

        def outcome(_mission, strength, dice, curve=(even, steepness)):
            return trial(dice.random() < chance(strength, *curve))

        last = generated(monkeypatch, difficulty, outcome, seed)
        assert not last.thrown_away and last.battles <= fitting.MOST_BATTLES
        misses.append(chance(last.result.strength, even, steepness) - difficulty.win_percent / 100)
    assert math.sqrt(sum(miss**2 for miss in misses) / len(misses)) < 0.08


def test_battles_that_stall_or_end_at_once_or_cannot_be_lost_are_thrown_away(monkeypatch):
    def outcome(mission, strength, dice):
        won = dice.random() < chance(strength, 100)
        flawed = [trial(False, 40, stalled=True), trial(won, 30), trial(won, 2), trial(True)]
        return flawed[mission - 1] if mission <= len(flawed) else trial(won)

    last = generated(monkeypatch, Difficulty.HARD, outcome)
    assert last.thrown_away == (*[trials.STALLS] * 2, trials.TOO_SUDDEN, fitting.OUT_OF_REACH)
    assert last.result.table["briefing"].endswith("(Seed 1, hard.)")


@pytest.mark.parametrize("seed", range(4))
def test_a_faction_whose_forces_are_all_too_weak_or_too_strong_is_thrown_away(monkeypatch, seed):
    """The first has only two, against which the party wins 89% and 11%."""

    def force(mission, strength):
        return strength if mission > 1 else 50 if strength < 200 else 200

    def outcome(_mission, worth, dice):
        return trial(dice.random() < chance(worth, 100))

    last = generated(monkeypatch, Difficulty.HARD, outcome, seed, force)
    assert last.thrown_away == (fitting.OUT_OF_REACH,)


def test_forces_that_are_level_on_paper_are_told_apart_if_their_troops_differ():
    plain, mixed = Force(1.65, {"Minder": 1}), Force(1.7, {"Minder": 0.7, "Duellist": 0.3})
    records = {0: WinRecord(35, 48), 1: WinRecord(12, 44)}
    curve = StrengthCurve([plain, mixed], records)
    assert curve.chance(0) == pytest.approx(35 / 48, abs=0.07)
    assert curve.chance(1) == pytest.approx(12 / 44, abs=0.07)


def test_a_party_that_nothing_suits_is_told_so(monkeypatch):
    with pytest.raises(BadInputError, match=r"none of 12 battles could be made easy.*no force"):
        generated(monkeypatch, Difficulty.EASY, lambda *_: trial(False))


def test_trials_that_share_their_sheets_are_the_battles_of_the_file():
    party = ready_crew("mutant-future", 2)
    writer = ScenarioWriter(draw_mission(party, 2, job="raid", complication="none"), party)
    arena = Arena(writer.table(80), len(party.units))
    for strength in 80, 110:
        table = writer.table(strength, 80)
        *_, done = arena.run(None, table["sides"], range(3))
        setup = loader.build(table).setup
        battles = [fight(Battle.begin(setup, seed)) for seed in range(3)]
        assert [(t.won, t.rounds) for t in done] == [(b.outcome[0] == 0, b.round) for b in battles]


def test_the_command_writes_the_same_file_as_one_worker_does(tactical, tmp_path, rough_fit):
    path = tmp_path / "new.toml"
    options = "--ruleset", "MF", "--seed", "5", "--difficulty", "Hard", "-o", str(path)
    code, out, _ = tactical("generate", *options)
    with closing(WorkerPool(1)) as workers:
        *_, alone = fitting.generate(ready_crew("mutant-future", 5), 5, Difficulty.HARD, workers)
    assert code == 0 and path.read_text("utf-8") == alone.result.text
    table = tomllib.loads(alone.result.text)
    assert table["difficulty"] == "hard" and out.startswith(table["title"])
    assert "already exists" in tactical("generate", *options)[2]
    assert "use one of: easy" in tactical("generate", "--difficulty", "x", "-o", "y.toml")[2]
