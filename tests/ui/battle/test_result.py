"""Victory and defeat: on the result's page, in the save and on the home screen."""

import pytest

from tactical.engine.commands import EndTurn, Surrender
from tactical.engine.gm.commands import TypeDice
from tactical.saves import library, reader
from tactical.saves.game import Game
from tactical.scenario import library as scenarios
from tactical.scenario import loader
from tactical.ui.battle import pages
from tactical.util.errors import BadInputError
from tests.ui.battle.test_whole_battles import keep
from tests.ui.driver import AppDriver, async_test, game_of, scenario, unit

TOP = '''title = "Test"
difficulty = "Hard"
victory = """The [/x] ship
is saved.

All cheer."""
defeat = "The ship is lost."
'''
TEXT = scenario(unit("Vega", (1, 1)), unit("Raider", (10, 3)), top=TOP)
AS_RAIDERS = TEXT.replace('"computer"', '"human"').replace('"Crew"', '"Crew"\ncontrol = "computer"')


def ended(text, loser, round=1, gm=False):
    """A saved battle in which one side surrenders."""
    setup = loader.parse(text).setup
    game = Game.start(setup, 0, library.new_path(setup))
    while (game.battle.actor.side, game.battle.round) != (loser, round):
        game.play(EndTurn())
    if gm:
        game.apply_gm(TypeDice((0,)))
    game.play(Surrender())
    return game


@pytest.mark.parametrize(
    ("text", "loser", "opening", "epilogue"),
    [
        (TEXT, 1, "Victory. Crew", ["The [/x] ship is saved.", "All cheer."]),
        (TEXT, 0, "Defeat. Raiders", ["The ship is lost."]),
        (AS_RAIDERS, 0, "Victory. Raiders", ["The ship is lost."]),
        (TEXT.replace('"computer"', '"human"'), 0, "Raiders", ["The ship is lost."]),
    ],
)
def test_the_result_is_worded_for_the_person_playing(text, loser, opening, epilogue):
    saved = reader.load(ended(text, loser).path)
    lines = [line.plain for line in pages.result(saved.battle, saved.recording)]
    assert lines[0].startswith(opening)
    assert [line for line in lines if "ship" in line or "cheer" in line] == epilogue


@async_test
async def test_no_epilogue_shows_early():
    async with AppDriver(game_of(TEXT), (140, 40)) as player:
        for key in "enter", "b", "enter":
            assert "ship" not in player.text
            await player.press(key)


@async_test
async def test_home_shows_the_difficulty_and_the_best_result(user_folder):
    keep(user_folder, "test.toml", TEXT)
    for loser, round in (0, 1), (1, 3), (1, 2):
        ended(TEXT, loser, round)
    ended(TEXT, 1, gm=True)
    ended(AS_RAIDERS, 1)
    async with AppDriver(size=(140, 40)) as player:
        await player.click("Test · Mesh, won, hard")
        assert "Hard: a veteran wins about 45%." in player.text
        assert "Your best: victory in round 2." in player.text
        assert "ship" not in player.text


@async_test
async def test_a_fight_that_the_computer_finished_is_not_your_best():
    sure = unit("Vega", (1, 1), more="skills = { Carbine = 9 }")
    setup = loader.parse(scenario(sure, unit("Raider", (10, 3), weapons=""))).setup
    game = Game.start(setup, 0, library.new_path(setup))
    async with AppDriver(game) as player:
        await player.press("enter", "A", "enter")
    assert reader.load(game.path).battle.outcome.winner == 0
    assert library.best_results(library.saved_battles()) == {}
    lost = ended(TEXT, 0)
    assert library.best_results(library.saved_battles())["Test"].path == lost.path


def test_an_unknown_difficulty_is_refused_with_the_choices():
    with pytest.raises(BadInputError, match=r"difficulty.*deadly"):
        loader.parse(TEXT.replace('"Hard"', '"tricky"'))


def test_every_bundled_scenario_has_a_difficulty_and_both_epilogues():
    for entry in scenarios.listing():
        setup = loader.load(entry.path).setup
        assert entry.difficulty and setup.victory and setup.defeat, entry.name
