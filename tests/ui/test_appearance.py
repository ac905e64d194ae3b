"""What the screen shows, and what it keeps back."""

from fractions import Fraction

import pytest
from rich.cells import cell_len

from tactical.narration.captions import tags
from tactical.util.text import percent
from tests.ui.driver import AppDriver, async_test, game_of, scenario, unit

TWO_ROOMS = """
############
#....#.....#
#....+.....#
#....#.....#
############
"""


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (Fraction(1, 1296), "<1%"),
        (Fraction(10, 36), "28%"),
        (0.999, ">99%"),
        (1, "100%"),
    ],
)
def test_only_the_certain_and_the_impossible_look_it(chance, shown):
    assert percent(chance) == shown


def test_tags_differ_and_are_two_columns_wide():
    names = (
        "Vega",
        "Vera",
        "龍",
        "龍 2",
        "???",
        "X",
        "ßeta",
        "e\u0301",
        *[f"R {n}" for n in range(192)],
    )
    given = tags(names)
    assert given[:3] == ["Ve", "Vr", "龍"]
    assert len(set(given)) == len(names)
    assert set(map(cell_len, given)) == {2}


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("Captain Ria", "Ri"),
        ("Lt. Cmdr. McRae", "Mc"),
        ("Old Man Tusk", "Tu"),
        ("Hill Grazer 2", "G2"),
        ("Sergeant Olo the Big", "Ol"),
        ("Hired gun", "Hi"),
        ("Vega, Medic", "Ve"),
        ("Vega (Medic)", "Ve"),
        ("Henry VIII", "He"),
        ("Ria Jr.", "Ri"),
    ],
)
def test_a_tag_passes_over_a_title(name, tag):
    assert tags((name,)) == [tag]


@async_test
async def test_an_unseen_enemy_is_shown_nowhere():
    text = scenario(unit("Vega", (4, 2)), unit("Lurker", (9, 2)), TWO_ROOMS)
    async with AppDriver(game_of(text), size=(160, 48)) as player:
        for key in ("enter", "f", "4", "z", "z", "b", "escape", "l", "escape"):
            await player.press(key)
            assert "Lu" not in player.text
        await player.press("o")
        assert "Lu Lurker" in player.text
        await player.press("o")
        assert "Lu?" in player.text
        assert "out of sight" in player.text


@async_test
async def test_wide_names_keep_the_map_aligned():
    text = scenario(unit("龍之介", (1, 1)), unit("兵", (9, 2), more="count = 2"))
    async with AppDriver(game_of(text)) as player:
        await player.press("enter")
        await player.press(*["less_than_sign"] * 4)
        walls = [row[: row.rindex("█")] for row in player.rows if "█" in row]
        assert len(walls) == 5
        assert len(set(map(cell_len, walls))) == 1


@async_test
async def test_ascii_draws_nothing_else_at_any_size(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    text = scenario(unit("Vega", (1, 1)), unit("Raider", (9, 2)))
    async with AppDriver(game_of(text), ascii_only=True) as player:
        assert player.text.isascii()
        for key in ("enter", "right", "1", "2", "3", "t", "f", "a", "escape", "?", "escape", "z"):
            await player.press(key)
            assert player.text.isascii(), key
        for size in ((20, 6), (200, 60), (80, 24)):
            await player.pilot.resize_terminal(*size)
            await player.press("z")
            assert player.text.isascii()
        assert "##" in player.text
        await player.press("colon")
        assert "End turn (e)" in [c.title for c in player.app.get_system_commands(player.screen)]
        assert player.text.isascii()


@async_test
async def test_the_map_holds_still_for_a_second_click_and_follows_the_keys():
    field = "\n" + ("." * 120 + "\n") * 40
    async with AppDriver(
        game_of(scenario(unit("Vega", (60, 20)), unit("Raider", (119, 39)), field))
    ) as player:
        await player.press("enter")
        view, grid = player.screen.panels.map, player.battle.board.grid
        edge = grid.cell(63, 22)
        place = view.window.corner(edge)
        await player.click_cell(edge)
        assert view.window.corner(edge) == place
        await player.press(*["shift+right"] * 8)
        x, y = view.window.corner(grid.cell(103, 22))
        assert player.rows[y + 1][x : x + 2] == "[]"
        assert player.rows[1].index("100") == view.window.corner(grid.cell(100, 22))[0]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        ((), "First fight"),
        (("enter", "enter", "colon", *"undo"), "Undo"),
        (("n",), "Mesh"),
    ],
)
@async_test
async def test_without_colour_a_list_shows_its_cursor_in_reverse(monkeypatch, theme, keys, chosen):
    monkeypatch.setenv("NO_COLOR", "1")
    async with AppDriver() as player:
        player.app.theme = f"tactical-{theme}"
        await player.press(*keys)
        rows = player.app.screen._compositor.render_strips()
        greys = [(part.text, part.style.bgcolor.triplet.red) for row in rows for part in row]
        inverse = range(200, 256) if theme == "dark" else range(56)
        assert chosen in "".join(text for text, grey in greys if grey in inverse)
