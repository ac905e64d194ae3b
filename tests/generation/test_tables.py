"""A GM's own tables, and rosters."""

import re
from pathlib import Path

import pytest

from tactical.generation.missions import draw_mission
from tactical.generation.party import from_roster, party_for, ready_crew
from tactical.generation.scenarios import scenario_table
from tactical.generation.tables import load_tables
from tactical.scenario import loader
from tactical.util.errors import BadInputError

PAGE = Path(__file__).parents[2] / "docs/reference/generator.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
ROSTER = """format = 1
ruleset = "Lite"
include = ["house.toml"]
[weapons.Zapper]
damage = "4D"
[[units]]
name = "Hand"
count = 2
upp = "888888"
skills = { "Gun Combat (Slug Pistol)" = 2 }
weapons = ["Zapper"]
"""
HOUSE = """[house_rules]
overwatch = false
[weapons.Zapper]
range = "pistol"
damage = "2D"
skill = "Gun Combat (Slug Pistol)"
"""


@pytest.fixture
def own_tables(user_folder):
    def write(text):
        (user_folder / "generator").mkdir(parents=True, exist_ok=True)
        (user_folder / "generator/mine.toml").write_text(text, "utf-8")

    return write


def test_the_manual_s_example_adds_a_faction_and_changes_only_the_seeds_that_it_must(own_tables):
    party = ready_crew("mesh", 1)
    before = [draw_mission(party, seed) for seed in range(60)]
    own_tables(EXAMPLE)
    after = [draw_mission(party, seed) for seed in range(60)]
    for old, new in zip(before, after, strict=True):
        assert new.place.name != "marsh"
        if old.place.name != "marsh" and new.faction.name != "strikers":
            assert (new.place, new.faction, new.job) == (old.place, old.faction, old.job)
    strikers = next(mission for mission in after if mission.faction.name == "strikers")
    assert loader.build(scenario_table(strikers, party, 100)).setup.sides[1].name == "Dockers"
    assert "Admiral Okonkwo" in load_tables("lite").people.patrons
    assert "strikers" not in load_tables("mutant-future").factions


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "format 2 is not one"),
        ('rulesets = ["mesj"]', 'rulesets: unknown ruleset "mesj"'),
        ('[places.cave]\nlayout = "mine"', 'place "cave": "called" is missing'),
        ('[places.ship]\nlayout = "shop"', 'place "ship": layout: unknown layout "shop"'),
        ("[places.ship]\nsize = [10, 20]", "size: 10 is outside the limit of 24 to 80"),
        ('[places.ship]\nexit = "The Bridge"', "a different name for each"),
        ("[places.ship]\nabout = []", "about: is empty"),
        (
            '[jobs.raid]\norders = ["Take {lot}."]',
            'orders: unknown blank "lot"; did you mean "loot"',
        ),
        ('[jobs.raid]\nobjectives = [{ kind = "win" }]', 'objective 1: kind: unknown choice "win"'),
        ('[jobs.raid]\nobjectives = [{ kind = "hold", zone = "x", rounds = 2 }]', 'zone "x"'),
        ('[jobs.raid]\nstart = "goal"', "toward: is where the job starts"),
        ('[factions.pirates]\nplaces = ["shp"]', 'places: unknown place "shp"'),
        ('[factions.pirates]\ntroops = [{ like = "Pirat" }]', 'unknown combatant "Pirat"'),
        ('[factions.pirates]\ntroops = [{ like = "2 Pirates" }]', "more than one combatant"),
        ('[factions.pirates]\nleader = [{ like = "Thug", upp = "7" }]', "leader: row 1: upp"),
        ('[factions.pirates]\ntroops = [{ like = "Thug", count = 2 }]', "set by the generator"),
        ('[factions.pirates]\ntroops = [{ like = "Thug", most = 2 }]', 'one without "most"'),
        ('[complications.none]\nmidway = { regres = "1d6" }', 'unknown key "regres"'),
    ],
)
def test_a_bad_row_is_named_with_its_file(own_tables, text, message):
    own_tables(text)
    with pytest.raises(BadInputError, match=rf"mine\.toml: .*{re.escape(message)}"):
        load_tables("mesh")


def test_a_roster_s_people_and_rules_are_copied_into_the_scenario(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE, "utf-8")
    (path := tmp_path / "party.toml").write_text(ROSTER, "utf-8")
    party = from_roster(path)
    setup = loader.build(scenario_table(draw_mission(party, 1, job="raid"), party, 50)).setup
    ours = [unit for unit in setup.units if unit.side == 0]
    assert [unit.name for unit in ours] == ["Hand 1", "Hand 2"]
    assert ours[0].sheet.weapons[0].damage.number == 4
    assert setup.rules.switches.free_order and not setup.rules.switches.overwatch
    with pytest.raises(BadInputError, match='is for "lite", not "mesh"'):
        party_for("mesh", path, 1)
    path.write_text(ROSTER.replace("count = 2", "count = 13"), "utf-8")
    with pytest.raises(BadInputError, match="over the limit of 12"):
        from_roster(path)


def test_a_file_of_characters_is_said_not_to_be_a_roster(tmp_path):
    (path := tmp_path / "crew.txt").write_text("Vega 7B8965 Age 30 Rifle-2")
    with pytest.raises(BadInputError, match=r"is not a roster.*`tactical import` can make one"):
        from_roster(path)
