"""Files that are spoilt, or saved in another way. The `fuzz_files` benchmark goes further."""

import pytest
from rich.cells import cell_len

from benchmarks.fuzz_files import KINDS
from benchmarks.support.file_fuzzer import (
    CHARACTER,
    refereed,
    small_table,
    split_up,
    write_toml,
)
from tactical.saves import reader
from tactical.ui import settings

READERS = [["check"], ["edit"], ["convert"], ["rules", "--scenario"], ["artifact", "--house"]]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_a_corrupted_file_loads_or_gives_a_clear_error(kind, seed, user_folder):
    assert KINDS[kind](seed, user_folder) in (True, False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"title = " + b"[" * 100_000, "nested too deeply"),
        (b"title = " + b"[" * 200 + b"]" * 200, "nested too deeply"),
        (b"a." * 100_000 + b"a = 1", "nested too deeply"),
        (b"[" + b"'a' . " * 100_000 + b"a]", "nested too deeply"),
        (b"level = " + b"9" * 5000, "too many digits"),
        (b"level = 0x" + b"f" * 5000, "too many digits"),
        ('title = "Zoë"'.encode("cp1252"), "line 1 is not UTF-8"),
        ('title = "Zoe"'.encode("utf-16"), "line 1 is not UTF-8"),
        ('title = "Zoe"'.encode("utf-16-le"), "save the file as UTF-8"),
        ("title = “Zoe”".encode(), "left double quotation mark"),
        ('\r\ntitle\xa0= "Zoe"'.encode(), "no-break space"),
        (b'title = "Zoe"\rfog = true\r', "line ends"),
        (b'```toml\ntitle = "Zoe"\n```', "in: ```toml"),
    ],
    ids=range(13),
)
def test_toml_that_cannot_be_read_is_refused_by_its_cause(tactical, tmp_path, content, cause):
    (tmp_path / "a.toml").write_bytes(content)
    for command in READERS:
        code, _, err = tactical(*command, str(tmp_path / "a.toml"))
        assert code == 2 and cause in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (b"{}", "records nothing"),
        (b"0" * (reader.LONGEST_LINE + 1), "16 MB"),
    ],
    ids=range(4),
)
def test_an_unreadable_line_of_a_save_is_refused_by_its_cause(tactical, tmp_path, line, cause):
    lines = refereed(0, tmp_path / "a.jsonl", 0).read_bytes().splitlines()
    (tmp_path / "a.jsonl").write_bytes(b"\n".join([*lines, line, lines[1]]))
    code, _, err = tactical("log", str(tmp_path / "a.jsonl"))
    assert code == 2 and "line 3 is damaged" in err and cause in err


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_save_in_another_encoding_is_refused_by_its_cause(tactical, tmp_path, encoding):
    path = refereed(0, tmp_path / "a.jsonl", 0)
    path.write_text(path.read_text("utf-8").replace("Generated", "Généré"), encoding)
    code, _, err = tactical("log", str(path))
    assert code == 2 and "save the file as UTF-8" in err


def test_line_ends_a_bom_and_stray_spaces_change_no_kind_of_file(tactical, tmp_path):
    paths = split_up(small_table(3), tmp_path)
    paths += [write_toml(tmp_path / "ash.toml", CHARACTER), refereed(0, tmp_path / "a.jsonl", 9)]
    commands = [("run", paths[0], "--seed", 1), ("convert", paths[3]), ("log", paths[4])]
    clean = [tactical(*map(str, command)) for command in commands]
    for path in paths:
        path.write_text(path.read_text("utf-8").replace("\n", " \r\n"), "utf-8-sig", newline="")
    assert [code for code, _, _ in clean] == [0, 0, 0]
    assert [tactical(*map(str, command)) for command in commands] == clean


def test_case_changes_neither_a_suffix_nor_a_setting(as_json, user_folder):
    (user_folder / "scenarios").mkdir()
    write_toml(user_folder / "scenarios" / "MINE.TOML", small_table(0))
    (user_folder / settings.FILE).write_text('{"Theme": " LIGHT "}')
    assert as_json("list")["scenarios"][-1]["name"] == "MINE"
    assert settings.load().theme == "light"


def test_wide_names_leave_the_typed_map_and_the_tables_aligned(tactical, tmp_path):
    names = ["龍王", "Zoe\u0308", "Ørn 👩"]
    units = [{"name": name, "at": [1 + n, 1], "upp": "777777"} for n, name in enumerate(names)]
    sides = [{"name": "赤組", "units": units[:2]}, {"name": "Blue", "units": units[2:]}]
    table = {"round_limit": 1, "map": {"grid": "######\n#....#\n######\n"}, "sides": sides}
    path, page = str(write_toml(tmp_path / "a.toml", table)), tmp_path / "a.md"
    tactical("handout", path, "-n", "0", "-o", str(page))
    rows = [line for line in page.read_text("utf-8").splitlines() if line.endswith("##")]
    assert [cell_len(row) for row in rows] == [16] * 3
    _, out, _ = tactical("simulate", path, "-n", "1", "--jobs", "1")
    rows = [line for line in out.splitlines() if line.strip().startswith(("龍", "Zoë", "Ørn"))]
    assert len(rows) == 3 and len({cell_len(row[: row.index("%")]) for row in rows}) == 1
