"""The whole map, at the size that there is room for."""

import pytest

from tests.ui.driver import AppDriver, async_test, game_of, scenario, unit


@pytest.mark.parametrize(
    ("width", "shown", "cell"),
    [(12, "OkLi", (2, 2)), (30, "OL", (2, 2)), (60, "L", (2, 0))],
    ids=["two columns a cell", "a column a cell", "a column for two cells"],
)
@async_test
async def test_tags_are_whole_where_they_fit_and_a_click_finds_the_cell(width, shown, cell):
    grid = f"\n{'.' * width}" * 8
    ours = unit("Vega", (9, 6)) + unit("Okoro", (2, 2)) + unit("Lind", (3, 2))
    async with AppDriver(game_of(scenario(ours, unit("Raider", (11, 7)), grid))) as player:
        await player.press("enter", "z")
        overview = player.screen.panels.overview
        y, row = next((y, s.text) for y, s in enumerate(overview.draw()) if shown in s.text)
        await player.pilot.click(overview, offset=(row.index(shown), y))
        await player.settle()
        assert player.battle.board.grid.place(player.screen.panels.map.scene.cursor) == cell
