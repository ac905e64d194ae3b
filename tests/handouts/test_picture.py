"""A battle as a moving picture."""

import re
from xml.etree import ElementTree

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.support.random_scenarios import VARIANTS, generated_setup
from tactical.engine import events
from tactical.engine.commands import Attack, EndTurn, Move
from tactical.engine.commands.execution import open_battle, play
from tactical.engine.gm.changes import PAINTABLE, Paint
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Battle
from tactical.grid.cells import cells_of
from tactical.grid.terrain import CLOUDS, Grid, Terrain
from tactical.grid.terrain_colours import MATERIALS, Palette
from tactical.handouts.picture import export, shapes, sights
from tactical.handouts.picture.animation import Animation
from tactical.handouts.picture.tracks import Pose, Stylesheet, Track
from tactical.handouts.picture.witness import BattleWitness
from tactical.narration.subtitles import Subtitle
from tactical.saves import library, reader
from tactical.saves.game import Game
from tactical.saves.recording import Recording
from tactical.saves.step import RecordedStep
from tests.builders import ScriptedDice, field, setup_of, side, unit
from tests.saves.sample_battles import at_random, play_on

EXAMPLES = ("example-mesh", "example-lite", "example-mutant-future")
HOSTILE = ("<script>x</script>", '"><a href="x', "]]></style>", "&amp; {{ 7*7 }}", "a\uffff日本語")
SVG = "{http://www.w3.org/2000/svg}"


class Script:
    """Records a battle that is played by hand. The sides act in the order listed."""

    def __init__(self, grid, *sides, **keys):
        setup = setup_of(grid, *sides, **keys)
        self.grid, self.dice = setup.board.grid, ScriptedDice(orderly=True)
        self.referee = Referee(Battle.begin(setup, 0), self.dice)
        self.recording = Recording(setup, 0)
        self._record(open_battle(self.referee))

    def play(self, *commands):
        for command in commands:
            self._record(play(self.referee, command))

    def walk(self, *places):
        self.play(Move(tuple(self.grid.cell(*place) for place in places)))

    def seen(self, kind, side=None):
        return [s for s in export.sights_of(self.recording, side) if isinstance(s, kind)]

    def _record(self, happened):
        self.recording.steps.append(RecordedStep(events=tuple(happened)))


def example(name):
    return reader.load(library.find(name)).recording


def texts(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_is_small_and_needs_nothing_from_outside(name):
    svg = export.render(example(name))
    elements = list(ElementTree.fromstring(svg).iter())
    assert len(svg.encode()) < 2_000_000
    assert not {each.tag.removeprefix(SVG) for each in elements} & {"script", "image", "a"}
    assert not [key for each in elements for key in each.attrib if re.match("on|.*href", key)]
    assert set(re.findall(r"url\((.*?)\)", svg)) <= {f"#{each.get('id')}" for each in elements}
    classes = {each.get("class").split()[1] for each in elements if each.get("class")}
    assert classes == set(re.findall(r"@keyframes (\w+)", svg))


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_ends_as_the_battle_does_and_shows_every_attack(name):
    recording = example(name)
    battle, seen = recording.battle(), list(export.sights_of(recording, None))
    animation = Animation(battle.board.grid, seen)
    for fighter in battle.units:
        if fighter.cell and fighter.carrier is None:
            column, row = battle.board.grid.place(fighter.cell)
            pose = animation.tokens[fighter.id].place.at(animation.length)
            assert (pose.x, pose.y) == (32 * column + 16, 32 * row + 16)
    attacks = [e.hit for e in recording.events() if isinstance(e, events.Attacked)]
    strikes = [s for s in seen if isinstance(s, sights.StrikeSeen)]
    assert [s.hit for s in strikes if s.kind != "ability"] == attacks
    assert [number for _, number in animation.rounds] == list(range(1, battle.round + 1))


def test_a_shot_has_its_tracer_damage_and_subtitle_in_the_still_frame():
    script = Script(field(8), unit("Ann", 0, 0, "Carbine"), unit("Bob", 5, 0))
    script.dice.feed(6, 6, 4, 4, 4, *[1] * 5)
    script.play(Attack(1, 0, "single"))
    damage = next(e.damage for e in script.recording.events() if isinstance(e, events.Wounded))
    subtitle = f"Ann fires the Carbine at Bob and hits, for {damage} damage."
    assert script.seen(Subtitle)[0].text == subtitle

    def showing(element):
        if float(element.get("opacity", 1)) > 0:
            yield element
            for child in element:
                yield from showing(child)

    still = list(showing(ElementTree.fromstring(export.render(script.recording))))
    words = [each.text for each in still if each.tag == f"{SVG}text"]
    assert f"\u2212{damage}" in words
    assert "Victory for Red" not in words
    # From the edge of Ann's cell to the middle of Bob's is 4.5 cells, or 144 units.
    assert "translate(32,16) scale(1.44,1)" in [each.get("transform") for each in still]


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text(text):
    def picture(name):
        script = Script(
            field(8),
            side(unit(name, 0, 0, "Carbine"), name=name),
            unit("Bob", 5, 0),
            title=name,
            map={"zones": [{"name": name, "at": [1, 0]}]},
        )
        script.dice.feed(1, 1)
        script.play(Attack(1, 0, "single"))
        return export.render(script.recording, 0)

    hostile, plain = (ElementTree.fromstring(picture(name)) for name in (text, "Ann"))
    assert [(e.tag, e.keys()) for e in hostile.iter()] == [(e.tag, e.keys()) for e in plain.iter()]
    assert hostile.find(f"{SVG}style").text == plain.find(f"{SVG}style").text
    shown = text.replace("\uffff", "\ufffd")
    assert f"{shown} fires the Carbine at Bob and misses." in texts(picture(text))


# The fog of war

TWO_ROOMS = ["###########", "#...#..+..#", "###########"]


@settings(max_examples=15, deadline=None)
@given(
    name=st.sampled_from(["Anna", "Zed", "Lurker 9"]),
    stops=st.lists(st.sampled_from([5, 6, 8, 9]), min_size=3, max_size=3),
)
def test_nothing_done_out_of_sight_changes_a_byte(name, stops):
    def picture(name, stops, viewer):
        script = Script(TWO_ROOMS, unit("Ann", 1, 1), unit(name, 6, 1), fog=True)
        for ours, theirs in zip((2, 3, 2), stops, strict=True):
            script.walk((ours, 1))
            script.play(EndTurn())
            at, _ = script.grid.place(script.referee.battle.actor.cell)
            step = 1 if theirs > at else -1
            if theirs != at:
                script.walk(*((column, 1) for column in range(at + step, theirs + step, step)))
            script.play(EndTurn())
        return export.render(script.recording, viewer)

    assert picture(name, stops, 0) == picture("Bob", [6, 6, 6], 0)
    assert picture(name, stops, None) != picture("Bob", [6, 6, 6], None)


def test_an_enemy_who_crosses_a_gap_shows_only_there():
    rows = [".......", "###.###", "###.###", "###.###", "###.###"]
    script = Script(rows, unit("Ann", 3, 4), unit("Bob", 0, 0), fog=True)
    script.play(EndTurn())
    script.walk(*((column, 0) for column in range(1, 7)))
    places = [s.cell for s in script.seen(sights.UnitSeen, 0) if s.name == "Bob"]
    places += [cell for walk in script.seen(sights.WalkSeen, 0) for cell in walk.path]
    assert [script.grid.place(cell) for cell in places] == [(3, 0)]
    assert script.seen(sights.UnitLost, 0) == [sights.UnitLost(1, remembered=True)]


@pytest.mark.parametrize("ruleset", VARIANTS)
@pytest.mark.parametrize("seed", range(3))
def test_a_side_is_shown_only_what_was_in_its_sight(ruleset, seed):
    setup = evolve(generated_setup(seed, ruleset), fog=True)
    recording = play_on(Game.start(setup, seed), at_random, steps=120).recording
    for viewer in range(len(setup.sides)):
        battle, met = Battle.begin(setup, seed), set()
        witness, view = BattleWitness(battle, viewer), View(battle, viewer)
        met |= {s.unit for s in witness.opening() if isinstance(s, sights.UnitSeen)}
        for event in recording.events():
            known = view.field_of_view() | cells_of(friend.cell for friend in view.friends)
            seen = list(witness.follow(event))
            known |= view.field_of_view() | cells_of(friend.cell for friend in view.friends)
            for sight in seen:
                match sight:
                    case sights.UnitSeen(unit=who, cell=cell):
                        met.add(who)
                        assert known >> cell & 1
                    case sights.WalkSeen(who, path) if setup.units[who].side != viewer:
                        assert not cells_of(path) & ~known
                    case sights.StrikeSeen(start=start, end=end):
                        assert not cells_of((start, end)) & ~known
                    case sights.LabelSeen(cell, text) if text != "?":
                        assert known >> cell & 1
                    case sights.DoorSeen(cell):
                        assert view.grid.around(known) >> cell & 1
        renamed = [
            each if index in met else evolve(each, name=f"Secret {index}")
            for index, each in enumerate(setup.units)
        ]
        disguised = Recording(evolve(setup, units=tuple(renamed)), seed, recording.steps)
        assert export.render(disguised, viewer) == export.render(recording, viewer)


def test_another_sides_objective_is_not_drawn():
    theirs = side(unit("Bob", 6, 1), objectives=[{"kind": "hold", "zone": "Vault", "rounds": 3}])
    zones = {"zones": [{"name": "Vault", "at": [2, 1]}]}
    recording = Script(TWO_ROOMS, unit("Ann", 1, 1), theirs, fog=True, map=zones).recording
    assert "Vault" not in export.render(recording, 0)
    assert "Vault" in texts(export.render(recording, 1))


# Timing and drawing


def test_quiet_rounds_pass_quickly():
    script = Script(TWO_ROOMS, unit("Ann", 1, 1), unit("Bob", 6, 1))
    script.play(*[EndTurn()] * 6)
    rounds = Animation(script.grid, export.sights_of(script.recording, None)).rounds
    assert rounds[3][0] - rounds[1][0] < 0.5


def test_a_track_holds_glides_and_jumps():
    track = Track(Pose())
    track.glide(2, 2, x=10)
    track.jump(5, opacity=0)
    stylesheet = Stylesheet(length=10, still=3)
    assert stylesheet.attributes(track) == 'class="a k0" transform="translate(5,0)"'
    assert stylesheet.rules() == (
        ".k0{animation-name:k0}@keyframes k0{0%{transform:translate(0px,0px);opacity:1}"
        "20%{transform:translate(0px,0px);opacity:1;animation-timing-function:linear}"
        "40%{transform:translate(10px,0px);opacity:1}50%{transform:translate(10px,0px);opacity:0}"
        "100%{transform:translate(10px,0px);opacity:0}}"
    )


@given(st.lists(st.text("#.", min_size=5, max_size=5), min_size=5, max_size=5))
def test_an_outline_encloses_just_its_cells(rows):
    grid, crossings = Grid(rows), []
    for loop in re.findall(r"M(.*?)z", shapes.outline(grid, grid.having("#"))):
        numbers = [int(number) // shapes.CELL for number in loop.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        for (x, y), (_, to_y) in zip(points, points[1:] + points[:1], strict=True):
            crossings += [(x, row) for row in range(min(y, to_y), max(y, to_y))]
    for row, glyphs in enumerate(rows):
        for column, glyph in enumerate(glyphs):
            to_the_left = sum(x <= column and y == row for x, y in crossings)
            assert to_the_left % 2 == (glyph == "#")


def test_the_ground_has_the_scenarios_palette():
    script = Script(field(8), unit("Ann", 0, 0), unit("Bob", 5, 0), map={"palette": "desert"})
    svg = export.render(script.recording)
    grounds = [palette for palette in Palette if f'fill="{MATERIALS[palette].ground}"' in svg]
    assert grounds == [Palette.DESERT]


def test_a_large_map_is_cropped_to_the_part_in_play():
    script = Script(field(200, 200), unit("Ann", 100, 50), unit("Bob", 139, 69))
    view_box = ElementTree.fromstring(export.render(script.recording)).findall(f"{SVG}svg")[1]
    assert view_box.get("viewBox") == " ".join(str(32 * cells) for cells in (96, 46, 48, 28))


# The command


def test_the_command_overwrites_only_by_force(tactical, tmp_path):
    path = tmp_path / "battle.SVG"
    assert tactical("replay", "example-mesh", "-o", str(path), "--side", "crew")[0] == 0
    assert "Mesh · as seen by Crew" in texts(path.read_text("utf-8"))
    assert tactical("replay", "example-mesh", "-o", str(path))[0] == 2
    assert tactical("replay", "example-mesh", "-o", str(path), "--force")[0] == 0
    assert "Victory for Crew" in texts(path.read_text("utf-8"))
    assert "as seen by" not in path.read_text("utf-8")


def test_a_damaged_save_is_drawn_as_far_as_it_goes(tactical, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = library.find("example-mesh").read_text("utf-8").splitlines(keepends=True)
    (tmp_path / "cut.jsonl").write_text("".join([*lines[:30], "?\n", *lines[30:]]), "utf-8")
    code, _, err = tactical("replay", "cut.jsonl", "-o", "cut.svg")
    assert (code, err.splitlines()[-1]) == (0, "The picture stops before that line.")
    assert "Unfinished" in texts((tmp_path / "cut.svg").read_text("utf-8"))


@pytest.mark.parametrize(
    ("arguments", "limit", "message"),
    [
        (["-o", "battle.gif"], None, "end the name with .svg"),
        (["-o", "battle.svg", "--side", "Nobody"], None, "--side: "),
        (["--side", "Crew"], None, "it goes with -o"),
        (["-o", "battle.svg"], "MOST_STEPS", "109 steps, over the limit of 0"),
        (["-o", "battle.svg"], "MOST_MEGABYTES", "over the limit of 0 MB"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(
    tactical, tmp_path, monkeypatch, arguments, limit, message
):
    monkeypatch.chdir(tmp_path)
    if limit:
        monkeypatch.setattr(export, limit, 0)
    code, _, err = tactical("replay", "example-mesh", *arguments)
    assert code == 2
    assert message in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("terrain", [kind for kind in PAINTABLE if kind not in CLOUDS])
def test_all_that_the_gm_paints_is_drawn(terrain):
    under = "=" if terrain is Terrain.FLOOR else "."
    game = Game.start(setup_of([f"..{under}.."], unit("Ann", 0, 0), unit("Bob", 4, 0)), 1)
    cell = game.battle.board.grid.cell(2, 0)
    before = export.render(game.recording)
    game.apply_gm(Paint(terrain, (cell,)))
    assert sights.TerrainSeen(terrain, 1 << cell) in export.sights_of(game.recording, None)
    layer = 'clip-path="url(#crop)"'
    assert export.render(game.recording).count(layer) > before.count(layer)
