import json
import random
from contextlib import suppress

import pytest

from benchmarks.support.import_samples import SAMPLES
from tactical.cli import main
from tactical.importers.maps import fine_grid, grid_import
from tactical.scenario.draft import Draft
from tactical.util.errors import BadInputError
from tests.importers.vtt_files import building, export, faults, imported
from tests.ui.driver import async_test
from tests.ui.editor.driver import EditorDriver

HUT = {
    "walls": [[1.1 + 0j, 0j, 2j, 1 + 2j], [2 + 2j, 3 + 2j, 3 + 0j, 1.9 + 0j]],
    "doors": [[1.1 + 0j, 1.9 + 0j]],
    "windows": [[1 + 2j, 2 + 2j]],
}
HUT_ROWS = ("###+###", "#.....#", "#.....#", "#.....#", "###|###")
TEXT = json.dumps(export(3 + 2j, **HUT))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "old_hut.dd2vtt"
    path.write_text("\ufeff" + TEXT.replace(",", ",\r\n"), encoding="utf-8")
    return path


@pytest.mark.parametrize("origin", [0j, 40 + 7j, -1.5 - 3j])
def test_a_point_is_in_the_cell_of_twice_its_place_from_the_origin(origin):
    assert imported(export(3 + 2j, **HUT, origin=origin)).rows == HUT_ROWS


def test_walls_are_clipped_and_those_off_the_map_are_reported():
    walls = [[-9000 + 1j, 9000 + 1j], [5j, 5 + 5j]]
    result = imported(export(1 + 2j, walls, doors=[[7j, 8j]]))
    assert result.rows == ("...", "...", "###", "...", "...")
    assert result.notes == ("Left out, being off the edge of the map: 1 wall, 1 door.",)


def test_no_walls_is_open_ground():
    assert imported(export(2 + 1j)).rows == (".....",) * 3


def test_an_object_is_solid():
    pillar = [0.5 + 0.5j, 1.5 + 0.5j, 1.5 + 1.5j, 0.5 + 1.5j, 0.5 + 0.5j]
    assert imported(export(2 + 2j, objects=[pillar])).rows == (".....", *[".###."] * 3, ".....")


def test_a_door_onto_solid_wall_is_reported():
    walls = [[2j, 1 + 2j], [2 + 2j, 3 + 2j], [2.3j, 3 + 2.3j]]
    notes = imported(export(3 + 4j, walls, doors=[[1 + 2j, 2 + 2j]])).notes
    assert "No room is left on both sides of the door at [3, 4]." in notes


@pytest.mark.parametrize("seed", range(20))
def test_rooms_stay_sealed_and_doorways_passable(seed):
    assert faults(building(random.Random(seed))) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not valid JSON at line 1"),
        ('{"a": 1}', "no resolution.map_size"),
        ("[" * 200_000, "nested too deeply"),
        (json.dumps(export(200 + 5j)), "401 x 11 cells, over the limit of 400 x 400"),
        (json.dumps(export(-3 + 5j)), "leaves no ground"),
        *[
            (TEXT.replace("1.1", odd, 1), "line_of_sight: item 1: point 1: expected numbers")
            for odd in ("NaN", "1e300", "9" * 5000, "true", '"1"')
        ],
        (TEXT.replace("true", '"true"'), "portal 1: closed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_not_a_map_is_refused_by_name(file, text, cause):
    file.write_text(text)
    with pytest.raises(BadInputError, match=f"old_hut.dd2vtt: .*{cause}"):
        grid_import.load(file)


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (grid_import, "MEGABYTES", "MB for a map"),
        (grid_import, "MOST_PORTALS", "doors and windows"),
        (fine_grid, "MOST_STROKES", "too intricate"),
    ],
)
def test_limits(monkeypatch, file, module, limit, cause):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(BadInputError, match=cause):
        grid_import.load(file)


def test_mangled_input_gives_a_map_or_a_clear_error(file):
    chance, read = random.Random(1), 0
    odd = ["0", "-0.3", "2.24", "1e-320", "999999", "-999999", "3.25", "1", "null", "[]", "{}"]
    words = TEXT.replace(",", " ,").replace("}", " }").split()
    numbers = [at for at, word in enumerate(words) if word[0].isdigit()]
    for turn in range(400):
        mangled = list(words)
        for at in chance.sample(numbers if turn % 3 else range(len(words)), chance.randint(1, 4)):
            mangled[at] = chance.choice(odd)
        file.write_bytes(" ".join(mangled).encode() if turn % 20 else chance.randbytes(50))
        with suppress(BadInputError):
            assert set("".join(grid_import.load(file).rows)) <= set(".#+/|")
            read += 1
    assert read > 40


def test_the_command_writes_a_scenario_and_overwrites_only_by_force(file):
    path = file.with_suffix(".toml")
    command = ["import", "map", str(file), "-o", str(path)]
    assert main(command) == 0
    assert main([*command, "--ruleset", "lite"]) == 2
    assert main([*command, "--ruleset", "Lite", "--force"]) == 0
    draft = Draft.open(path)
    assert (draft.rows, draft.get(("map", "cell_metres"))) == (HUT_ROWS, 0.75)
    assert (draft.get(("title",)), draft.get(("ruleset",))) == ("Old hut", "lite")


@async_test
async def test_the_editor_imports_in_one_step(file):
    async with EditorDriver(Draft.new()) as gm:
        before = gm.draft.text
        await gm.press("N")
        await gm.enter(str(file))
        await gm.app.workers.wait_for_complete()
        await gm.press()
        await gm.press("enter")
        assert (gm.draft.rows, gm.editor.map_editor.grid.width) == (HUT_ROWS, 7)
        await gm.press("u")
        assert gm.draft.text == before


OPEN_DOOR = SAMPLES / "open-door.uvtt"


def test_an_open_door_in_an_arkenforge_map_stays_passable():
    result = grid_import.load(OPEN_DOOR)
    assert (len(result.rows[0]), len(result.rows)) == (9, 7)
    assert result.rows[3] == "#.../...#"
    assert "1 door and 0 windows" in result.summary


def test_a_wide_open_door_is_open_all_along_and_a_closed_one_stays_closed():
    walls = [[1j, 1 + 1j], [3 + 1j, 4 + 1j], [5 + 1j, 6 + 1j]]
    plan = export(6 + 2j, walls, doors=[[4 + 1j, 5 + 1j]], windows=[[1 + 1j, 3 + 1j]])
    assert imported(plan | {"format": 1}).rows[2] == "###///###+###"


def test_a_window_that_seals_a_room_is_reported():
    result = imported(json.loads(OPEN_DOOR.read_text()) | {"format": 0.3})
    assert result.rows[3] == "#...|...#"
    assert result.notes == (
        "A room has no way in but a window; if that is an open door, repaint it at [4, 3].",
    )
    assert not imported(export(3 + 2j, **HUT)).notes


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("cave.png", b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        ("cave.dd2vtt", b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        ("cave.BMP", b"BM\xf6\0", "a picture"),
        ("cave.tmx", b'<?xml version="1.0"?><map version="1.10" tilewidth="32">', "a Tiled map"),
        ("cave.json", b'{"layers": [' + b"0," * 9000 + b'0], "tilewidth": 32}', "a Tiled map"),
        ("cave.dungeondraft_map", b'{"header": {}, "world": {}}', "Dungeondraft's own save"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_another_kind_of_map_is_told_what_to_export(tmp_path, name, content, what):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInputError, match=f"{name}: this is {what}.*export.* Universal VTT"):
        grid_import.load(tmp_path / name)
