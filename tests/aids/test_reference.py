from pathlib import Path

import attrs
import pytest

from tactical.aids import reference
from tactical.rules import LOADERS
from tactical.rules.common.topics import R
from tactical.rules.mesh import attacks
from tactical.scenario import loader
from tests.ui.driver import scenario, unit

HOUSE = """
[house_rules]
death_saves = false
[weapons.SMG]
clip = 12
[weapons.Needler]
damage = "2D"
"""


@pytest.fixture
def look_up(as_json):
    def rows(*words):
        return [row for topic in as_json("rules", *words)["topics"] for row in topic["rows"]]

    return rows


def test_a_gun_as_the_house_rules_print_it(look_up):
    (gauss,) = look_up("gauss rifle", "--ruleset", "MESH")
    assert gauss["DEX"] == "<8 -2, 11+ +2"
    assert (gauss["damage"], gauss["clip"], gauss["source"]) == ("4d6", "40", "house rule")


def test_each_row_shows_its_source(look_up):
    wounds = {row["rule"]: row["source"] for row in look_up("mesh", "wounds") if "rule" in row}
    assert (wounds["First blood"], wounds["Later hits"]) == ("base game", "our ruling")
    (child,) = look_up("young child", "ages")
    assert (child["END"], child["source"], child["except"]) == (
        "-4",
        "our ruling",
        "END: house rule",
    )


def test_charts_are_read_off_the_engine(look_up):
    saves = look_up("saving throws", "--ruleset", "mf")
    assert list(saves[1].values()) == ["1-3", "15", "12", "14", "13", "base game"]
    thac0 = [tuple(row.values())[:3] for row in look_up("thac0", "level")]
    assert thac0[:3] == [("0", "", "20"), ("1-2", "1", "19"), ("3", "2", "18")]


def test_a_changed_number_reaches_the_reference(look_up, monkeypatch):
    monkeypatch.setattr(attacks, "COVER", -9)
    assert look_up("concealment", "--ruleset", "mesh")[0]["effect"].startswith("-9,")


@pytest.mark.parametrize("query", ["smg", "SUB-machine", "submachinegun", " sub  mach "])
def test_a_name_is_found_as_people_type_it(look_up, query):
    assert [row["weapon"] for row in look_up(query, "--ruleset", "lite")] == ["Sub Machine Gun"]


def test_a_glyph_is_found(look_up):
    assert [row["terrain"] for row in look_up("%")] == ["foliage"]


def test_a_scenario_adds_its_own_rows(look_up, tmp_path):
    file = tmp_path / "own.toml"
    file.write_text(scenario(unit("A", (1, 1)), unit("B", (9, 1)), top=HOUSE), encoding="utf-8")
    rows = look_up("--scenario", str(file))
    smg, needler, switch = [row for row in rows if row["source"] == "this scenario"]
    assert (smg["weapon"], smg["clip"], needler["weapon"]) == ("Sub Machine Gun", "12", "Needler")
    assert (switch["switch"], switch["set to"]) == ("death_saves", "false")


def test_a_battle_shows_its_switches_but_no_hidden_enemys_weapon():
    text = scenario(unit("A", (1, 1), '"SMG"'), unit("B", (9, 1), '"Needler"'), top=HOUSE)
    topics = reference.in_battle(loader.parse(text).setup)
    own = [row.cells for t in topics for row in t.rows if row.source == "this scenario"]
    assert [cells[0] for cells in own] == ["death_saves", "Sub Machine Gun", "Hands"]
    assert "12/12 rounds" in own[1][1]


@pytest.mark.parametrize("name", list(LOADERS))
def test_every_entry_of_the_tables_can_be_found(name):
    book = reference.default_rules(name)
    named = {
        word
        for topic in reference.topics(book)
        for row in topic.rows
        for word in (row.cells[0], *row.aliases)
    }
    assert {*book.entries, *book.armour, *getattr(book, "mutations", ())} <= named


def test_it_all_fits_80_columns_and_says_nothing_twice():
    topics = reference.every_topic()
    assert len({(topic.chapter, topic.title) for topic in topics}) == len(topics)
    assert max(len(text) for topic in topics for text, _ in reference.lines(topic, 78)) <= 78


def test_mistakes(tactical):
    assert tactical("rules", "zzz")[:2] == (0, "")
    code, _, err = tactical("rules", "--ruleset", "mash")
    assert (code, 'did you mean "mesh"' in err) == (2, True)


@pytest.mark.parametrize("name", list(LOADERS))
def test_every_switch_is_named_by_its_ruling_and_listed_in_the_manual(name):
    book = reference.default_rules(name)
    rulings = [row for topic in reference.topics(book) for row in topic.rows if row.source == R]
    page = (Path(__file__).parents[2] / "docs/rules" / f"{name}.md").read_text(encoding="utf-8")
    common = (Path(__file__).parents[2] / "docs/rules/battlefield.md").read_text(encoding="utf-8")
    for switch in attrs.asdict(book.rules.switches):
        assert any(f"Switch: {switch}." in row.cells[-1] for row in rulings)
        assert f"`{switch}`" in page.partition("## Switches")[2] + common


def test_range_bands_are_the_house_rules_in_mesh_and_the_base_games_in_lite(look_up):
    for ruleset, source in ("mesh", "house rule"), ("lite", "base game"):
        (medium,) = look_up("range bands medium", "--ruleset", ruleset)
        assert (medium["reach"], medium["source"]) == ("to 50 m", source)
