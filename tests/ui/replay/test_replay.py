"""The replay viewer, and the ways into it."""

import pytest

from benchmarks.support.random_scenarios import VARIANTS, generated_setup
from tactical.engine.commands import Surrender
from tactical.engine.events import Attacked
from tactical.narration.log import event_line
from tactical.saves import library, reader
from tactical.saves.game import Game
from tactical.saves.timeline import Timeline
from tactical.simulation.curve import tracing
from tactical.simulation.curve.search import CurveBudget
from tactical.ui.replay.moment import ReplayMoment
from tactical.ui.replay.screen import ReplayScreen
from tactical.ui.replay.scrubber import LABEL_WIDTH, Scrubber
from tests.builders import setup_of, unit
from tests.saves.sample_battles import play_on, yard
from tests.ui.driver import AppDriver, async_test

TRACE = Scrubber.trace


@pytest.fixture(autouse=True)
def no_curve(monkeypatch):
    monkeypatch.setattr(Scrubber, "trace", lambda _: None)


@pytest.fixture
def game():
    return play_on(Game.start(yard(), 3, library.new_path(yard())))


def watching(game, **options):
    return AppDriver(replay=reader.load(game.path), **options)


@async_test
async def test_a_large_terminal_lists_everyone_beside_the_map():
    loaded = reader.load(library.find("example-mesh"))
    async with AppDriver(replay=loaded, size=(160, 48)) as player:
        beside = "\n".join(row[108:] for row in player.rows)
        assert all(unit.name in beside for unit in loaded.recording.setup.units)
        assert "more below" not in beside


@pytest.mark.parametrize("ruleset", VARIANTS)
def test_each_view_logs_just_what_that_side_witnessed(ruleset):
    begun = Game.start(generated_setup(1, ruleset), 1).recording
    line = Timeline(play_on(Game.take_over(begun, 1, [1]), steps=40).recording)
    for side in (None, 0, 1):
        battle, told = line.battle(0), []
        for moment, step in enumerate(line.recording.steps, 1):
            for event in step.events:
                told += [said.text for said in [event_line(event, battle, side)] if said]
                event.apply(battle)
            shown = ReplayMoment(line, moment, side)
            assert [text.plain for text in shown.playback.log()] == told
            assert shown.battle == battle


@async_test
async def test_keys_and_clicks_move_through_the_battle(game):
    async with watching(game) as player:
        screen = player.app.screen
        line = screen.timeline
        assert "Paused" in player.text and "Step 1/" in player.text
        reached = []
        for key in ("left", "right", "]", "up", "down", "end", "home", "c"):
            await player.pilot.press(key)
            reached.append(screen.position.moment)
        second, fall = line.rounds[1], line.casualties[0].moment
        before = max(turn for turn in line.turns if turn < second)
        assert reached == [1, 2, second, before, second, line.last, 1, fall]

        await player.press("enter")
        step = game.recording.steps[fall - 1]
        roll = next(event.roll for event in step.events if isinstance(event, Attacked))
        assert f"dice {roll.dice[0]}+{roll.dice[1]}" in player.text
        assert all(label in player.text for label, _ in roll.modifiers)
        await player.press("escape", "home", "v")
        assert "as Crew saw it" in player.text

        column = 1 + LABEL_WIDTH + screen.scrubber.column_of(fall)
        assert player.rows[-3][column] == "×"
        await player.pilot.click(offset=(column, 21))
        assert screen.position.moment == fall
        screen.action_seek(line.last - 2)
        await player.press("space")
        assert "The end" in player.text


@async_test
async def test_taking_over_starts_a_new_save_and_leaves_the_old(game):
    before = game.path.read_bytes()
    async with watching(game) as player:
        await player.press("end", "o")
        assert "The battle is over by now" in player.text
        await player.press("home", "]")
        moment = player.app.screen.position.moment
        await player.press("o")
        await player.click("As every side, with the same dice")
        taken = player.screen.game
        assert [force.control for force in taken.battle.sides] == ["human", "human"]
        assert len(taken.recording.steps) == moment + 1
        assert taken.battle.seed == 3
    assert taken.path != game.path and taken.path.exists()
    assert game.path.read_bytes() == before


@async_test
async def test_taking_over_is_from_where_the_menu_was_opened(game):
    async with watching(game) as player:
        screen = player.app.screen
        await player.press("]", "o")
        moment = screen.position.moment
        # A click on the timeline that was still on its way.
        screen.post_message(Scrubber.Seek(screen.timeline.last))
        await player.settle()
        assert screen.position.moment == moment  # it was dropped
        await player.click("As every side, with the same dice")
        assert player.screen.game.recording.steps[:-1] == game.recording.steps[:moment]


@pytest.mark.parametrize("sound", [0, 9])
@async_test
async def test_a_damaged_save_is_watched_up_to_the_damage(game, sound):
    lines = game.path.read_bytes().splitlines()
    lines[sound + 1] = b"{oops"
    game.path.write_bytes(b"\n".join(lines))
    async with watching(game) as player:
        assert "This save is damaged" in player.text
        await player.press("escape", "end")
        assert f"Step {sound}/{sound}" in player.text
        assert "Damaged after this" in player.text


@async_test
async def test_the_curve_names_a_turning_point(monkeypatch):
    monkeypatch.setattr(Scrubber, "trace", TRACE)
    monkeypatch.setattr(tracing, "BUDGET", CurveBudget(first=16, final=32, most=64))
    ann, bob = unit("Ann", 0, 0, "SMG"), unit("Bob", 4, 0, "SMG")
    game = Game.start(setup_of(["....."], ann, bob), 1, library.new_path(yard()))
    loser = game.battle.actor
    winner = game.battle.setup.sides[1 - loser.side].name
    game.play(Surrender())
    async with watching(game, ascii_only=True) as player:
        assert f"Turning point: {winner}" in player.text
        assert f"to 100% by choice: {loser.name} surrenders" in player.text
        assert f"surrenders. Round 1: {loser.name} captured." in " ".join(player.text.split())
        await player.press("end")
        assert any(row.split()[:2] == [winner, "100%"] for row in player.rows)
        await player.press("p")
        assert "Step 1/2" in player.text


@async_test
async def test_a_turning_point_is_said_to_be_missing_only_once_that_is_decided(game):
    async with watching(game) as player:
        await player.press("p")
        assert "No turning point has been found yet" in player.text
        scrubber = player.app.screen.scrubber
        scrubber.post_message(Scrubber.Traced(tracing.WinCurve(decided=True)))
        await player.press("home")
        assert "No turning point: no one step" in player.text


@async_test
async def test_the_home_screen_lists_watches_renames_and_deletes(game):
    async with AppDriver(size=(100, 50)) as player:
        await player.click("Saves and examples")
        await player.press("enter")
        assert f"round {game.battle.round}" in player.text
        await player.press("enter")
        assert isinstance(player.app.screen, ReplayScreen)
        await player.press("q", "r", "slash", "enter")
        assert "cannot hold" in player.text
        await player.press("backspace", "x", "enter")
        assert [save.path.stem for save in library.saved_battles()] == ["x"]
        await player.press("d", "enter")
        assert library.saved_battles()
        await player.press("d", "down", "enter")
        assert not library.saved_battles()
        assert "The yard" not in player.text
        await player.press("d", "enter")  # the next is an example, which cannot be deleted
        assert isinstance(player.app.screen, ReplayScreen)


@pytest.mark.parametrize("keys", [["w"], ["escape", "w"]])
@async_test
async def test_a_battles_end_offers_its_replay(game, keys):
    async with AppDriver(game) as player:
        assert "w replay  n rematch  q home" in player.text
        await player.press(*keys)
        assert player.app.screen.timeline.last == len(game.recording.steps)


@async_test
async def test_the_odds_open_the_very_battle_that_they_name(monkeypatch):
    monkeypatch.setattr("tactical.ui.dialogs.odds.BATTLES", 1)
    async with AppDriver() as player:
        await player.press("k")
        ((ending, seed),) = player.app.screen.panel.tally.seeds.items()
        await player.press("3")
        battle = player.app.screen.timeline.recording.battle()
        assert (battle.seed, *battle.outcome, battle.round) == (seed, *ending[:3])


def test_the_command_needs_a_save_and_a_terminal(tactical, game):
    code, _, err = tactical("replay", "nothing")
    assert code == 2 and "no saved battle" in err
    code, _, err = tactical("replay", str(game.path))
    assert code == 2 and "needs a terminal" in err
