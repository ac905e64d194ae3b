"""Where things fall on the screen: what wraps, what gives way and what stays in view."""

import pytest
from rich.text import Text

from tactical.ui.dialogs.base import Menu, TextPage
from tactical.ui.widgets.lines import Items, Lines
from tactical.ui.widgets.theme import inks
from tests.ui.driver import AppDriver, async_test, game_of, scenario, unit
from tests.ui.editor.driver import EditorDriver

DUEL = unit("Vega", (1, 1)), unit("Raider", (9, 2))


@pytest.mark.parametrize(
    ("kind", "line", "rows"),
    [
        (Lines, "no indent of its own here", ["no indent of its own", "here"]),
        (Lines, "  each 8 hours: 3 HP more", ["  each 8 hours: 3 HP", "  more"]),
        (Lines, "0:30  The party rests on.", ["0:30  The party", "      rests on."]),
        (Lines, "    f  Aim at the nearest", ["    f  Aim at the", "       nearest"]),
        (Lines, "龍之  wide names line up", ["龍之  wide names", "      line up"]),
        (Items, "Rifle: 2 clips of 10", ["Rifle: 2 clips of 10"]),
        (Items, "Rifle: 2 spare clips of 10", ["Rifle: 2 spare", "  clips of 10"]),
    ],
)
def test_what_runs_over_keeps_its_indent(monkeypatch, kind, line, rows):
    monkeypatch.setattr(kind, "inks", inks(dark=True))
    assert [row.text.rstrip() for row in kind(id="lines").wrap(Text(line), 20)] == rows


@async_test
async def test_a_long_choice_does_not_look_like_two():
    async with AppDriver() as player:
        await player.app.push_screen(Menu("Which?", [("first " + "word " * 12 + "last", "")]))
        await player.settle()
        starts, ends = (next(r.index(w) for r in player.rows if w in r) for w in ("first", "last"))
        assert ends > starts


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@async_test
async def test_a_long_page_fills_its_frame(size):
    async with AppDriver(size=size) as player:
        await player.app.push_screen(TextPage("Long", [Text("line")] * 100))
        await player.settle()
        more, _, keys, border = player.rows[-4:]
        assert "more below" in more and "enter close" in keys and "╰" in border


@async_test
async def test_a_long_title_gives_way_to_the_order_of_turns():
    title = "The long and winding affair of the missing cargo"
    async with AppDriver(game_of(scenario(*DUEL, top=f'title = "{title}"'))) as player:
        await player.press("enter")
        assert player.rows[0].strip() == "Round 1  Crew 1 v Raiders 1 seen  Ve Ra"
        await player.pilot.resize_terminal(120, 24)
        await player.settle()
        assert player.rows[0].startswith(f" {title}  Round 1")


@async_test
async def test_the_sides_are_named_when_they_take_the_place_of_the_odds():
    async with EditorDriver(scenario(*DUEL)) as gm:
        await gm.press("e")
        assert "g balance" not in gm.text  # a form takes the keys
        await gm.press("escape", "2", "b", "tab", "enter")
        assert "is wall" in gm.text
        assert "── Crew ──" in gm.text and "── Raiders ──" in gm.text
