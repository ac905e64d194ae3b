"""Editing, undoing and saving a draft."""

import copy
import random
import tomllib

import pytest

from tactical.rules import LOADERS
from tactical.scenario import library
from tactical.scenario.draft import Draft
from tactical.util.errors import BadInputError
from tactical.util.files import ChangedOnDiskError, OverwriteError
from tactical.util.folders import bundled_folder

TEXT = """\
# For Friday.
title = 'Hold'  # a working title

[map]
grid = '''
  ######
  #....#
  #....#
  ######
'''

[[sides]]
name = "Crew"

# Sam's character.
[[sides.units]]
name = "Vega"
at = [1, 1]
upp = "777777"
armor = "Jack"  # borrowed
weapons = [
    "Dagger",  # hidden
    "SMG",  # loud
]

# The opposition.
[[sides]]
name = "Raiders"
units = [{ name = "Raider", at = [4, 2], upp = "777777" }]
"""
VEGA, RAIDER = ("sides", 0, "units", 0), ("sides", 1, "units", 0)
ENCODINGS = [
    lambda text: text,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
]


@pytest.mark.parametrize("encode", ENCODINGS)
def test_opening_and_saving_changes_no_byte(tmp_path, encode):
    for bundled in bundled_folder("scenarios").glob("*.toml"):
        path, raw = tmp_path / bundled.name, encode(bundled.read_text("utf-8")).encode()
        path.write_bytes(raw)
        draft = Draft.open(path)
        draft.set_rows(draft.rows)
        draft.set(("sides",), draft.get(("sides",)))
        assert not draft.dirty
        draft.save()
        assert path.read_bytes() == raw


@pytest.mark.parametrize("encode", ENCODINGS)
@pytest.mark.parametrize(
    ("keys", "value", "old", "new"),
    [
        (("title",), 'A "b" \\', "'Hold'", r'"A \"b\" \\"'),
        (("fog",), False, "title\n", "title\nfog = false\n"),
        ((*VEGA, "armour"), "Cloth", '"Jack"', '"Cloth"'),
        ((*VEGA, "armour"), None, 'armor = "Jack"  # borrowed\n', ""),
        ((*VEGA, "weapons", 1), "Axe", '"SMG"', '"Axe"'),
        ((*VEGA, "weapons"), ["SMG"], '    "Dagger",  # hidden\n', ""),
        ((*VEGA, "weapons", 2), "Axe", "# loud\n", '# loud\n    "Axe",\n'),
        ((*VEGA, "skills", "Gun Combat"), 1, "\n]\n", '\n]\nskills = { "Gun Combat" = 1 }\n'),
        ((*RAIDER, "count"), 2, '"777777" }', '"777777", count = 2 }'),
        ((*RAIDER, "at"), None, "at = [4, 2], ", ""),
        (("sides", 1, "units", 1), {"name": "B"}, " }]", ' }, { name = "B" }]'),
        (("sides", 0, "units", 1), {"name": "B"}, "\n]\n", '\n]\n\n[[sides.units]]\nname = "B"\n'),
        (("sides", 0, "ai"), "elite", '"Crew"\n', '"Crew"\nai = "elite"\n'),
        (("house_rules", "a"), True, "[map]", "[house_rules]\na = true\n\n[map]"),
        (("map", "zones", 0), {"at": (1, 1)}, "#\n'''\n", "#\n'''\n\n[[map.zones]]\nat = [1, 1]\n"),
        (VEGA, None, TEXT[TEXT.index("# Sam") : TEXT.index("# The opp")], ""),
    ],
)
def test_an_edit_touches_nothing_else(encode, keys, value, old, new):
    draft = Draft(encode(TEXT))
    draft.set(keys, value)
    assert draft.text == encode(TEXT.replace(old, new))


def test_a_key_is_found_by_its_alias():
    draft = Draft("fog_of_war = true")
    draft.set(("fog",), False)
    assert draft.text == "fog_of_war = false\n"


UNUSUAL_TOML = """\
map.light = "dim"
weapons."a.b".damage = '''x = [ # '''
[[sides]] # [one]
name = "A # ]"
skills.Medical = 1
[armour.Hide]
melee = -1
[[ sides . units ]]
u = { a.b = 1, c = true, d = [[1, 2], { e = 1.5 }] }
[sides.units.skills]
Pistol = 1
[[sides]]
units = []
[armour.Scale]
"""


def paths(value, keys=()):
    yield keys, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*keys, key))


def without_empty_tables(value):
    """A table with no heading of its own disappears along with its last child."""
    if isinstance(value, dict):
        return {
            key: kept for key in value if (kept := without_empty_tables(value[key])) not in ({}, [])
        }
    return [without_empty_tables(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(60))
def test_random_edits_match_the_same_edits_on_plain_values(seed):
    chance, draft = random.Random(seed), Draft([TEXT, UNUSUAL_TOML][seed % 2])
    values = [None, 0, True, "é\"'''\n", "a\nb'", [], [1, 2], {}, {"x": 1}, [{"name": "N"}]]
    for _ in range(12):
        model, value = copy.deepcopy(draft.table), chance.choice(values)
        keys, holder = chance.choice([p for p in paths(model) if isinstance(p[1], dict | list)])
        if isinstance(holder, dict):
            key = chance.choice([*holder, "units", "zones", "map", "new"])
            holder[key] = value
        else:
            key = chance.randrange(len(holder) + 1)
            if holder and isinstance(holder[0], dict) and value is not None:
                value = {"name": value}
            holder[key : key + 1] = [value]
        if value is None:
            del holder[key]
        draft.set((*keys, key), value)
        assert without_empty_tables(tomllib.loads(draft.text)) == without_empty_tables(model)


def test_painting_keeps_the_indent():
    draft = Draft(TEXT)
    draft.set_rows(["######", "#.=..#", "#....#", "######"])
    assert draft.text == TEXT.replace("#....#", "#.=..#", 1)


def test_places_shift_when_a_blank_margin_is_cut_off():
    draft = Draft(TEXT)
    draft.set_rows(["      ", " .=..#", " ....#", " #####"])
    assert draft.rows == (".=..#", "....#", "#####")
    assert list(draft.places().values()) == [(0, 0), (3, 1)]


def test_undo_and_redo_go_by_steps():
    draft = Draft(TEXT)
    with draft.step():
        draft.set(("title",), "New")
        draft.remove(VEGA)
    edited = draft.text
    assert draft.dirty and draft.undo()
    assert (draft.text, draft.dirty, draft.undo()) == (TEXT, False, False)
    assert draft.redo() and draft.text == edited
    draft.undo()
    draft.set(("fog",), False)
    assert not draft.redo()


def test_a_step_that_raises_is_rolled_back():
    draft = Draft(TEXT)
    with pytest.raises(IndexError), draft.step():
        draft.set(("title",), "New")
        draft.set(("sides", 7, "name"), "Far")
    assert (draft.text, draft.undo()) == (TEXT, False)


@pytest.mark.parametrize("ruleset", list(LOADERS))
def test_a_scenario_from_nothing_with_every_ready_made_opponent(tmp_path, ruleset):
    draft, opponents = Draft.new(ruleset), LOADERS[ruleset].ready_made()[:8]
    errors = draft.check().errors
    assert ["has nobody on it" in error for error in errors] == [True, True]
    assert draft.check().setup is None
    draft.save(tmp_path / "new.toml")
    for number, unit in enumerate(opponents):
        draft.append(("sides", number % 2, "units"), {**unit, "at": (1 + number, 1)})
    draft.save()
    setup, problems = Draft.open(tmp_path / "new.toml").check()
    assert (problems, len(setup.units)) == ((), 8)
    assert all(unit["notes"] for unit in opponents)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "hold.toml").write_bytes(TEXT.encode())
    return tmp_path / "hold.toml"


@pytest.mark.parametrize("theirs", [b"title = 'Theirs'", b"\xff"])
def test_a_file_changed_meanwhile_is_overwritten_only_by_force(path, theirs):
    draft = Draft.open(path)
    path.write_bytes(theirs)
    with pytest.raises(ChangedOnDiskError):
        draft.save()
    assert path.read_bytes() == theirs
    draft.save(force=True)
    assert path.read_bytes() == TEXT.encode()


def test_another_file_is_overwritten_only_by_force(path):
    with pytest.raises(OverwriteError, match="already exists"):
        Draft.new().save(path)
    assert path.read_bytes() == TEXT.encode()


def test_a_failed_save_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    draft = Draft.open(path)
    draft.set(("title",), "New")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInputError, match="No space left"):
        draft.save()
    assert draft.dirty and path.read_bytes() == TEXT.encode()
    assert list(path.parent.iterdir()) == [path]


def test_saving_elsewhere_keeps_includes_working(path):
    (path.parent / "house.toml").write_text("surprise = true")
    (path.parent / "party.toml").write_text(
        'format = 1\nruleset = "mesh"\nunits = [{ name = "Lind", upp = "777777" }]'
    )
    (path.parent / "later").mkdir()
    draft = Draft.open(path)
    draft.set(("include",), ["house.toml"])
    draft.set(("sides", 0), draft.get(("sides", 0)) | {"roster": "party.toml", "at": [1, 1]})
    draft.set(("title",), "New")
    draft.save(path.parent / "later" / "hold.toml")
    assert 'include = ["../house.toml"]' in draft.text and not draft.dirty
    draft.undo()
    setup = draft.check().setup
    assert (setup.title, setup.surprise, setup.units[0].name) == ("Hold", True, "Lind")


def test_the_users_folder_is_made_for_a_first_scenario(tmp_path, monkeypatch):
    monkeypatch.setenv("TACTICAL_HOME", str(tmp_path / "home"))
    Draft(TEXT).save(tmp_path / "home" / "scenarios" / "hold.toml")
    assert library.find("hold").read_bytes() == TEXT.encode()
