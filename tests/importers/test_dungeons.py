"""Watabou's and donjon's dungeons."""

import json
import random
from contextlib import suppress

import pytest

from benchmarks.support.import_samples import SAVED, mangled, sample
from tactical.importers.maps import grid_import
from tactical.util.errors import BadInputError

DUNGEONS = {
    "watabou.json": ("#########", "######..#", "##...#..#", "#....+..#", "##...#..#", "#########"),
    "donjon.tsv": ("#######", "#..#..#", "#..+..#", "#..#..#", "#######"),
    "donjon.json": ("#######", "#...###", "#...+..", "#...##.", "#######"),
}


def watabou(*rects, **rest):
    return json.dumps({"rects": [dict(zip("xywh", rect, strict=True)) for rect in rects], **rest})


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("file", DUNGEONS)
def test_the_samples(file, saved):
    text = SAVED[saved](sample(file)).replace("NULL", "null")
    assert grid_import.read(text).rows == DUNGEONS[file]


@pytest.mark.parametrize("parting", ",;")
def test_a_table_saved_by_a_spreadsheet_under_a_title(parting):
    found = grid_import.read("The Pit\n\n" + sample("donjon.tsv").replace("\t", parting))
    assert (found.title, found.rows) == ("The Pit", DUNGEONS["donjon.tsv"])


@pytest.mark.parametrize("file", DUNGEONS)
def test_a_paste_with_a_markdown_fence_and_blank_lines(file):
    text = "```text\n" + sample(file).replace("\n", "\n\n") + "\n```\n"
    assert grid_import.read(text).rows == DUNGEONS[file]


def test_the_title_and_story_brief_a_scenario_that_loads():
    draft = grid_import.read(sample("watabou.json")).scenario("mesh")
    for side, at in enumerate(([1, 3], [7, 1])):
        draft.append(("sides", side, "units"), {"name": f"U{side}", "at": at, "upp": "777777"})
    setup = draft.check().setup
    assert (setup.title, setup.briefing) == ("Pump House", "Nobody has been here for years.")


def test_a_round_room_loses_its_corners_but_not_a_way_in():
    room = {"x": 0, "y": 0, "w": 5, "h": 5, "rotunda": True}
    text = json.dumps({"rects": [room], "doors": [{"x": 5, "y": 0, "type": 6}], "notes": [{}]})
    found = grid_import.read(text)
    assert found.rows[1:6] == ("##....+#", "#.....##", "#.....##", "#.....##", "##...###")
    assert found.notes == ("Left out: 1 room note.",)


@pytest.mark.parametrize(
    ("file", "door", "secret", "place"),
    [
        ("watabou.json", '"type": 1', '"type": 6', [5, 3]),
        ("donjon.tsv", "DR", "DSR", [3, 2]),
        ("donjon.json", "131076", "1048580", [4, 2]),
    ],
)
def test_a_secret_door_is_listed_until_another_map_replaces_it(file, door, secret, place):
    found = grid_import.read(sample(file).replace(door, secret))
    assert found.rows == DUNGEONS[file] and found.summary.endswith("1 door (1 secret).")
    draft = found.scenario("mesh")
    assert draft.get(("map", "secret_doors")) == [place]
    grid_import.read(sample(file)).put_into(draft)
    assert not draft.get(("map", "secret_doors"))


@pytest.mark.parametrize("seed", range(5))
def test_a_dungeon_written_in_each_format_is_read_back(seed):
    rng = random.Random(seed)
    inner = ["#." + "".join(rng.choices("#..+", k=9)) + ".#" for _ in range(rng.randint(2, 9))]
    rows = ("#" * 13, *inner, "#" * 13)
    cells = [(x - 6, y - 3, glyph) for y, row in enumerate(rows) for x, glyph in enumerate(row)]
    doors = [{"x": x, "y": y, "type": rng.choice([1, 4, 5, 6, 7])} for x, y, g in cells if g == "+"]
    codes = {"#": [""], ".": ["F", "SU", "SDD"], "+": ["DL", "DST", "DPB"]}
    masks = {"#": [0, 16], ".": [4, 66, 65540], "+": [131076, 262148, 1048580]}
    for text in (
        watabou(*[(x, y, 1, 1) for x, y, glyph in cells if glyph != "#"], doors=doors),
        "\n".join("\t".join(rng.choice(codes[glyph]) for glyph in row) for row in rows),
        json.dumps({"cells": [[rng.choice(masks[glyph]) for glyph in row] for row in rows]}),
    ):
        assert grid_import.read(text).rows == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (watabou((0, 0, 10**9, 2)), "over the limit of 400 x 400"),
        (watabou(*[(0, 0, 300, 300)] * 6), "500,000 squares"),
        (watabou((0, "a", 1, 1)), "rect 1: y: expected a whole number"),
        (watabou((0, 0, 1, 1))[:-3], "not valid JSON"),
        ('{"cells": [[0, 16]]}', "no floor"),
        ('{"cells": [[0, 16]]}' + " " * 6_000_000, "limit of 5 MB"),
        ("F\tF\tF\nF\tQ\tF", 'line 2, cell 2: "Q"'),
        ("F\tF\n" * 401, "over the limit of 400 x 400"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(BadInputError, match=cause):
        grid_import.read(text)


@pytest.mark.parametrize("file", DUNGEONS)
def test_a_mangled_file_is_a_map_or_an_error(file):
    rng = random.Random(file)
    for _ in range(150):
        with suppress(BadInputError):
            rows = grid_import.read(mangled(sample(file), rng)).rows
            assert len(set(map(len, rows))) == 1
