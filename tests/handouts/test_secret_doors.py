"""The players are shown a secret door, and the rooms behind it, only once they find it."""

import pytest

from tactical.engine.commands import Move, UseDoor
from tactical.engine.mechanics import redaction
from tactical.handouts import page, printed_map
from tactical.handouts.picture import export
from tactical.saves import reader
from tactical.saves.game import Game
from tactical.scenario import loader, map_edits
from tactical.scenario.draft import Draft
from tactical.ui.replay.follower import PlayersView
from tactical.util.errors import BadInputError
from tests.ui.driver import first_to_act, scenario, unit

DUNGEON = ["#########", "#..+..+.#", "#+#######", "#..+..###", "#########"]
UNFOUND = ["#########", "#..######", "#+#######", "#..+..###", "#########"]
ONE_FOUND = ["#########", "#..+..###", "#+#######", "#..+..###", "#########"]
MAP = """secret_doors = [[3, 1], [6, 1]]
zones = [{ name = "the bolthole", at = [7, 1], exit = true }]
"""
TEXT = scenario(unit("Vega", (2, 1)), unit("Raider", (7, 1)), "\n".join(DUNGEON), extra=MAP)


@pytest.mark.parametrize("fog", ["true", "false"])
def test_the_handout_is_that_of_a_map_with_no_such_rooms(fog):
    setup = loader.parse(f"fog = {fog}\n{TEXT}").setup
    shown = page.for_players(setup).map
    assert (shown.rows, shown.places) == (UNFOUND, [])


def test_a_door_that_was_opened_stays_on_the_players_screen(tmp_path):
    def shown():
        battle = PlayersView.of(reader.load(game.path), 0).playback.battle
        return printed_map.of_battle(battle).rows

    setup = loader.parse(TEXT).setup
    game = Game.start(setup, first_to_act(setup).recording.seed, tmp_path / "save.jsonl")
    door = setup.board.grid.cell(3, 1)
    assert shown() == UNFOUND
    game.play(UseDoor(door))
    assert shown() == [ONE_FOUND[0], "#../..###", *ONE_FOUND[2:]]
    game.play(Move((door,)))
    game.play(Move((door - 1,)))
    game.play(UseDoor(door))
    assert shown() == ONE_FOUND


def test_a_room_with_another_way_in_is_shown():
    setup = loader.parse(TEXT.replace("#+#######", "#+##+####")).setup
    assert redaction.before_battle(setup, 0).setup.rows[1] == "#..#..###"


def test_a_place_that_is_no_door_is_refused():
    with pytest.raises(BadInputError, match=r"secret_doors.*\[4, 1\] is not a closed door"):
        loader.parse(TEXT.replace("[3, 1]", "[4, 1]"))


def test_a_door_that_is_cut_off_the_map_leaves_the_list():
    draft = Draft(TEXT)
    assert "There is no longer a secret door at [6, 1]" in map_edits.resize(draft, 6, 5)
    assert draft.get(("map", "secret_doors")) == [[3, 1]]


def test_a_sides_picture_is_that_of_a_map_with_no_such_rooms():
    def picture(rows, extra, side):
        ground = "\n".join([*rows, "#.......#", "#########"])
        text = scenario(unit("Vega", (2, 1)), unit("Raider", (7, 5)), ground, extra=extra)
        return export.render(Game.start(loader.parse(text).setup, 1).recording, side)

    rooms = [DUNGEON[0], "#..+.;+.#", *DUNGEON[2:]]
    secrets = MAP + 'features = [{ name = "the idol", at = [4, 1] }]'
    assert picture(rooms, secrets, 0) == picture(UNFOUND, "", 0)
    assert picture(rooms, secrets, None) != picture(UNFOUND, "", None)
