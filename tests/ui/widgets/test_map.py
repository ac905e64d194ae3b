"""The map is read here as plain text, so whatever these tests find needs no colour."""

import re

import pytest
from rich.text import Text

from tactical.engine.commands import TakeCover
from tactical.engine.commands.preview import Position
from tactical.engine.events import Attacked, StatusChanged, Wounded
from tactical.engine.model.combatant import Status
from tactical.engine.model.rolls import Roll
from tactical.grid.board import Board
from tactical.grid.cells import each
from tactical.grid.terrain import Terrain
from tactical.grid.terrain_colours import Palette, terrain_colours
from tactical.scenario import loader
from tactical.ui.battle import overlays
from tactical.ui.battle.animation import frames_before
from tactical.ui.battle.attack_panel import attack_table
from tactical.ui.battle.legend import LegendEntry, badge_entries, legend_text
from tactical.ui.battle.map_key import map_symbols
from tactical.ui.battle.orders import Orders
from tactical.ui.battle.playback import Playback
from tactical.ui.widgets.map_rows import RowRenderer, ground_rows
from tactical.ui.widgets.map_stamps import stamps_by_line
from tactical.ui.widgets.map_window import SIZES, Window
from tactical.ui.widgets.perspective import Perspective, scene_of
from tactical.ui.widgets.scene import BADGES, Scene
from tactical.ui.widgets.terrain import TERRAIN, variant_cells
from tactical.ui.widgets.theme import Look
from tests.builders import cell, field, play, setup_of, stage, unit, walk, who
from tests.ui.driver import AppDriver, async_test, first_to_act

each_size = pytest.mark.parametrize("size", SIZES, ids=str)
SMALL = SIZES[0]


def scene(referee, side=0):
    return scene_of(referee.battle, Perspective.of(referee.battle, side))


def drawn(shown, size, ascii_only=False):
    """The whole map's lines, and the window that says where each cell is in them."""
    grid = shown.board.grid
    window = Window(grid, size, grid.width, grid.height, x=0, y=0)
    look = Look(True, ascii_only, True)
    renderer = RowRenderer(look, shown.palette, shown.dusk, size)
    stamps, lines = stamps_by_line(shown, window, look), []
    for row in ground_rows(shown, window):
        for index in range(size.height):
            lines.append(renderer.line("", row, index, stamps.get(len(lines), ())).text)
    return lines, window


def text_of(shown, size):
    return "\n".join(drawn(shown, size)[0])


def in_cell(shown, size, place):
    lines, window = drawn(shown, size)
    x, y = window.corner(shown.board.grid.cell(*place))
    return "".join(line[x : x + size.width] for line in lines[y : y + size.height])


def badges(referee, name):
    return [badge.name for badge in scene(referee).tokens[who(referee, name).cell].badges]


def aiming_at(referee, name):
    orders = Orders(referee.view)
    orders.aim_at(who(referee, name))
    return overlays.with_orders(scene(referee), orders, None, 80)


@each_size
@pytest.mark.parametrize("ascii_only", [False, True])
def test_every_terrain_has_a_picture_of_its_own(size, ascii_only):
    pictures = set()
    for terrain in Terrain:
        board = Board.of([".."]).with_terrain(1 << 5, terrain)
        lines, _ = drawn(Scene(board, {}, board.grid.everywhere), size, ascii_only)
        assert {len(line) for line in lines} == {2 * size.width}
        pictures.add(tuple(lines))
    assert len(pictures) == len(Terrain)


@pytest.mark.parametrize("palette", Palette)
@pytest.mark.parametrize("dark", [True, False])
def test_every_terrain_has_a_colour_of_its_own(palette, dark):
    assert len({terrain_colours(palette, kind, dark) for kind in Terrain}) == len(Terrain)


def test_floor_between_two_waters_is_a_bridge():
    board = Board.of([".~.", "...", "...", ".~.", "..."])
    assert [board.grid.place(c) for c in each(variant_cells(board))] == [(1, 1), (1, 2)]


@each_size
@pytest.mark.parametrize(("health", "mark"), [((7, 7, 7), ""), ((7, 7, 6), "♥"), ((4, 3, 3), "‼")])
def test_a_wound_is_marked_just_after_the_tag(size, health, mark):
    referee = stage(field(9, 3), unit("Ann", 1, 1), unit("Bob", 6, 1))
    bob = who(referee, "Bob")
    bob.stats = bob.stats._replace(health=health)
    assert re.findall("Bo([♥‼]?)", text_of(scene(referee), size)) == [mark]


def test_cover_is_from_the_actor_and_for_a_friend_from_every_enemy():
    rows = ["...........", "..=.....=..", "..........."]
    ours = [unit("Ann", 3, 1), unit("Cy", 1, 1)]
    referee = stage(rows, ours, [unit("Bob", 9, 1), unit("Di", 7, 1)])
    assert [badges(referee, name) for name in ("Ann", "Cy", "Bob", "Di")] == [
        *([], ["in cover"], ["in cover"], [])
    ]
    flanked = stage(rows, ours, [unit("Bob", 9, 1), unit("Di", 1, 0)])
    assert badges(flanked, "Cy") == []


def test_taking_cover_and_conditions_have_marks():
    referee = stage(field(9), unit("Ann", 0, 0), unit("Bob", 8, 0))
    play(referee, TakeCover())
    bob = who(referee, "Bob")
    bob.stats = bob.stats.with_condition("blind", 2).with_condition("spent Shriek", 1)
    assert (badges(referee, "Ann"), badges(referee, "Bob")) == (["taking cover"], ["a condition"])


@each_size
@pytest.mark.parametrize("place", [(2, 1), (3, 1), (4, 1), (2, 2), (4, 2), (2, 3), (3, 3), (4, 3)])
def test_base_contact_is_marked_in_every_direction(size, place):
    text = text_of(scene(stage(field(7, 5), unit("Ann", 3, 2), unit("Bob", *place))), size)
    assert "×" in text and "An" in text and "Bo" in text


@each_size
def test_there_is_no_contact_with_a_friend_or_round_a_corner(size):
    referee = stage([".#.", "...", "..."], [unit("Ann", 0, 0), unit("Cy", 0, 1)], unit("Bob", 2, 0))
    assert "×" not in text_of(scene(referee), size)
    assert not scene(stage([".#", "#."], unit("Ann", 0, 0), unit("Bob", 1, 1))).contacts


def test_the_contact_mark_never_joins_two_who_are_apart():
    ours = [unit("Ann", 1, 0), unit("Cy", 2, 1)]
    referee = stage(field(7, 2), ours, [unit("Bob", 3, 0), unit("Di", 4, 0)])
    text = text_of(scene(referee), SMALL)
    assert re.findall(r"\w*×\w*", text) == ["Cy×"]


def test_the_legend_of_a_small_screen_names_who_bears_each_mark():
    rows = ["..........", ".......=..", ".........."]
    foes = [unit("Bob", 2, 0), unit("Di", 2, 2), unit("Ed", 8, 1)]
    referee = stage(rows, [unit("Ann", 0, 1), unit("Cy", 3, 1)], foes)
    for name, health in (("Cy", (2, 2, 2)), ("Di", (7, 7, 6))):
        who(referee, name).stats = who(referee, name).stats._replace(health=health)
    shown = scene(referee)._replace(cursor=cell(referee, 2, 0))
    assert legend_text(badge_entries(shown), 41).plain.splitlines() == [
        "× base contact Bo-Cy Cy-Di  ♥ hurt Di",
        "‼ badly hurt Cy  ◘ in cover Ed",
    ]


def test_the_legend_counts_the_bearers_that_do_not_fit():
    entry = LegendEntry("♥", "hurt", "hurt", ("G1", "G2", "G3", "G4"))
    assert legend_text([entry], 15).plain.strip() == "♥ hurt G1 G2 +2"


@each_size
def test_a_crowd_stays_apart(size):
    crowd = [unit(f"Gnawer {number}", 1 + i, 0) for i, number in enumerate((3, 1, 4, 8, 9))]
    text = text_of(scene(stage(field(7, 4), unit("Ann", 0, 3), crowd)), size)
    assert re.findall(r"G?(\d)", text) == list("31489")
    assert not re.search(r"\dG|\d\d", text)


def test_the_fallen_keep_their_tags():
    referee = stage(field(9), unit("Ann", 0, 0), [unit("Raider 1", 3, 0), unit("Boss 1", 6, 0)])
    for fallen in (1, 2):
        StatusChanged(fallen, Status.DEAD).apply(referee.battle)
    assert re.findall("(..)†", text_of(scene(referee), SMALL)) == ["R1", "B1"]


@each_size
def test_the_cursor_changes_no_other_cell(size):
    referee = stage([".....", ".=.=.", "....."], unit("Ann", 2, 1), unit("Bob", 4, 2))
    plain = scene(referee)
    for place in ((2, 1), (2, 0), (1, 1)):
        pointed = plain._replace(cursor=cell(referee, *place))
        for crate in ((1, 1), (3, 1)) if place != (1, 1) else ((3, 1),):
            assert in_cell(pointed, size, crate) == in_cell(plain, size, crate)


def test_reach_is_marked_only_on_its_rim():
    referee = stage(field(30), unit("Ann", 0, 0), unit("Bob", 29, 0))
    shown, _ = overlays.with_orders(scene(referee), Orders(referee.view), None, 80)
    # 6 m and 12 m, in cells of 1.5 m.
    assert [text_of(shown, SMALL).index(mark) // 2 for mark in "•◦"] == [4, 8]
    assert text_of(shown, SMALL).count("•") == 1


def test_ground_is_seen_remembered_or_unseen():
    rows = [".....", "###.#", "....."]
    referee = stage([*rows, "#####", "....."], unit("Ann", 0, 0), unit("Bob", 0, 4), fog=True)
    assert in_cell(scene(referee), SMALL, (1, 2)) == "  "
    walk(referee, (1, 0), (2, 0), (3, 0), (3, 1), (3, 2))
    assert [in_cell(scene(referee), SMALL, p) for p in ((1, 2), (0, 0), (2, 4))] == [
        "· ",
        "˙ ",
        "  ",
    ]


@each_size
def test_aiming_draws_a_line_through_the_first_cells_of_the_next_band(size):
    referee = stage(field(14, 5), unit("Ann", 0, 2, "Carbine"), unit("Bob", 2, 0))
    shown, _ = aiming_at(referee, "Bob")
    # Short range ends at 5 m, so 4.5 m is within it and 6 m is not.
    assert ["│" in in_cell(shown, size, (column, 2)) for column in (3, 4, 5)] == [
        False,
        True,
        False,
    ]
    assert "▸ medium" in text_of(shown, size)
    assert size == SMALL or "▸ medium, over 5 m" in text_of(shown, size)


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
def test_lines_cross_walls_and_pass_behind_crates(size):
    rows = ["." * 14, "....#.........", "....=.........", "." * 14, "." * 14]
    referee = stage(rows, unit("Ann", 0, 2, "Carbine"), unit("Bob", 8, 2))
    shown, _ = aiming_at(referee, "Bob")
    assert "│" in in_cell(shown, size, (4, 1))
    assert in_cell(shown, size, (4, 2)) == in_cell(scene(referee), size, (4, 2))


def test_the_panel_gives_the_next_band_and_one_state_of_cover():
    referee = stage(field(14), unit("Ann", 0, 0, "Carbine"), unit("Bob", 9, 0))
    who(referee, "Bob").taking_cover = True
    orders = Orders(referee.view)
    orders.aim_at(who(referee, "Bob"))
    text = " ".join(line.plain for line in attack_table(orders, 35, 20))
    assert "next: long, over 50 m" in text
    assert "medium, taking cover" in text and "in the open" not in text


def test_threat_is_graded_by_the_chance_that_any_enemy_drops_the_actor():
    rows = ["..=.........", "............"]
    foes = [unit("Bob", 11, 0, "Carbine"), unit("Di", 11, 1, "Shotgun")]
    referee = stage(rows, unit("Ann", 0, 0), foes)
    layers, met = overlays.threat(Orders(referee.view)).layers, set()
    for column in range(10):
        who(referee, "Ann").cell = at = cell(referee, column, 0)
        first, second = (Position.of(referee.view).threat(foe).aim.odds.down for foe in (1, 2))
        chance = first + second - first * second
        grade = str(1 + sum(chance >= least for least in (0.1, 0.25, 0.5)))
        assert [layer.mark for layer in layers if layer.cells >> at & 1] == [grade]
        met.add(grade)
    assert len(met) > 1


def test_threat_promises_no_safety_from_wounds_that_add_up():
    foes = [unit(f"Foe {row}", 11, row, "Auto Pistol") for row in range(6)]
    referee = stage(field(12, 6), unit("Ann", 0, 0, upp="FFF777"), foes)
    drawing, here = overlays.threat(Orders(referee.view)), who(referee, "Ann").cell
    [mark] = [layer.mark for layer in drawing.layers if layer.cells >> here & 1]
    names = {entry.mark: entry.name for entry in drawing.legend}
    assert names.pop(mark) == "open to attack"
    assert all(name.startswith("drop at least") for name in names.values())


def test_a_blow_is_a_tracer_an_impact_rising_damage_and_a_fall():
    referee = stage(field(12, 4), unit("Ann", 0, 3, "Carbine"), unit("Bob", 10, 3))
    playback = Playback(referee.battle, [0], fixed=True)
    shot = Attacked(0, 1, "Carbine", "single", Roll((6, 6), (), 8), hit=True, chance=0.5)
    events = shot, Wounded(1, (3, 3, 3), 9, (7, 5, 0)), StatusChanged(1, Status.UNCONSCIOUS)
    frames = [frame for event in events for frame in playback.animate(event)]
    texts = [text_of(frame.scene, SMALL) for frame in frames]
    heads = [text.rindex("•") for text in texts[:3]]
    assert heads == sorted(set(heads))
    assert "**" in texts[3]
    assert [text[: text.index("-9")].count("\n") for text in texts[4:6]] == [2, 1]
    assert "unconscious" in texts[-1] and "Bo†" in texts[-1]
    assert sum(frame.seconds for frame in frames) < 1.2


def test_an_unseen_shooter_is_marked_for_its_target_alone():
    sides = unit("Ann", 0, 0), unit("Bob", 20, 0, "Carbine"), unit("Cy", 1, 0)
    referee = stage(field(21), *sides, fog=True, map={"light": "dark"})
    shot = Attacked(1, 0, "Carbine", "single", Roll((1, 1), (), 8), hit=False, chance=0.5)
    for side, is_marked in ((0, True), (2, False)):
        frames = list(Playback(referee.battle.copy(), [side], fixed=True).animate(shot))
        assert {"??" in text_of(frame.scene, SMALL) for frame in frames} == {is_marked}
        assert {cell(referee, 20, 0) in frame.follow for frame in frames} == {is_marked}


def test_the_key_explains_every_mark_and_terrain():
    key = " ".join(line.plain for line in map_symbols())
    names = [badge.name for badge in BADGES] + [style.name for style in TERRAIN.values()]
    assert [name for name in names if name not in key] == ["outside"]


@async_test
async def test_hold_fills_most_of_its_panel_and_the_keys_zoom():
    async with AppDriver(first_to_act(loader.load("hold").setup), size=(140, 40)) as player:
        await player.press("enter")
        view = player.screen.panels.map
        fitted = view.window
        assert (fitted.across, fitted.down) == (24, 13)
        assert (fitted.right - fitted.x) * (fitted.bottom - fitted.y) > 0.7 * view.size.area
        await player.press("greater_than_sign")
        assert view.window.size > fitted.size and view.window.shows(player.battle.actor.cell)
        await player.press(*["less_than_sign"] * 4)
        assert view.window.size == SMALL


@async_test
async def test_both_ends_of_a_shot_are_on_a_small_screen_or_at_its_edge():
    places = {"Near": (44, 20), "East": (59, 22), "West": (0, 20), "Up": (30, 0), "Low": (31, 39)}
    foes = [unit(name, *place) for name, place in places.items()]
    setup = setup_of(field(60, 40), unit("Ann", 30, 20, "Rifle"), foes)
    async with AppDriver(first_to_act(setup)) as player:
        await player.press("enter", "f")
        view, arrows = player.screen.panels.map, set()
        for _ in places:
            text = "\n".join(
                row[: view.size.width] for row in player.rows[1 : view.size.height + 1]
            )
            for combatant in player.battle.units:
                tag = combatant.name[:2]
                (mark,) = re.findall(f"[◂▲▼]?{tag}▸?", text)
                assert (mark == tag) == view.window.shows(combatant.cell)
                arrows.add(mark.replace(tag, ""))
            assert view.window.shows(player.screen.orders.cursor)
            if player.screen.orders.target.name == "Near":
                assert view.window.shows(player.battle.actor.cell)
            await player.press("tab")
        assert arrows == {"", "◂", "▸", "▲", "▼"}


@async_test
async def test_both_ends_of_a_shot_suffered_are_on_a_small_screen_or_at_its_edge():
    places = {"Near": (34, 20), "East": (59, 22), "West": (0, 20), "Up": (30, 0), "Low": (31, 39)}
    foes = [unit(name, *place, "Rifle") for name, place in places.items()]
    setup = setup_of(field(60, 40), unit("Ann", 30, 20), foes)
    async with AppDriver(first_to_act(setup)) as player:
        await player.press("enter")
        view, arrows = player.screen.panels.map, set()
        for shooter, name in enumerate(places, 1):
            shot = Attacked(shooter, 0, "Rifle", "single", Roll((1, 1), (), 8), False, 0.5)
            for frame in frames_before(shot, player.battle, 0):
                view.show(frame.scene, *frame.follow)
                text = "\n".join(strip.text for strip in view.draw())
                (mark,) = re.findall(f"[◂▲▼]?{name[:2]}▸?", text)
                arrows.add(mark.replace(name[:2], ""))
                assert view.window.shows(player.battle.units[0].cell) and "An" in text
        assert arrows == {"", "◂", "▸", "▲", "▼"}


@async_test
async def test_the_log_never_begins_with_the_end_of_a_line():
    async with AppDriver(first_to_act(loader.load("hold").setup)) as player:
        await player.press("enter")
        log = player.screen.panels.battle_log
        log.show(
            [Text("First " + "word " * 20 + "last."), *[Text("Next.")] * (log.size.height - 1)]
        )
        top = log.draw()[0].text
        assert top.startswith("First word") and top.endswith("…")
