import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tactical.engine.model.battle import Battle
from tactical.handouts import export, page, printed_map, to_hit
from tactical.handouts.table import ChanceCell
from tactical.scenario import loader
from tests.ui.driver import scenario, unit

NAMES = ["<script>alert(1)</script>", "a|b", "*x* _y_", "`tick` ```", "[l](u) &amp; \\", "# ~~z~~"]
LISTS = ["1. one", "- two", "---", "+ four", "> five", "<!-- six"]


class Reading(HTMLParser):
    """The tags of a page, and the text between them."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.texts.append(data)


def read(text, suffix):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return Reading(markdown.render(text) if suffix == ".md" else text)


def everything_called(name):
    top = f"title = '{name}'\nbriefing = '{name}'\n[weapons.'{name}']\ndamage = '4D'"
    zone = f"[[map.zones]]\nname = '{name}'\nat = [4, 2]"
    text = scenario(unit("@", (1, 1), f"'{name}'"), unit("Foe", (2, 1)), top=top, extra=zone)
    return text.replace('"@"', f"'{name}'").replace('"Crew"', f"'{name}'")


def tables_of(ours, theirs, **options):
    setup = loader.parse(scenario(ours, theirs, **options)).setup
    return to_hit.tables(Battle.begin(setup, 0))


def rows_of(table):
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_names_stay_text(suffix):
    def written(name):
        setup = loader.parse(everything_called(name)).setup
        return read(export.render(page.compose(setup), suffix), suffix)

    plain = written("Zyzzy")
    for name in NAMES + LISTS:
        odd = written(name)
        assert odd.tags == plain.tags, name
        assert sum(name in text for text in odd.texts) >= sum("Zyzzy" in t for t in plain.texts) > 8


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_names_stay_text_in_a_report(tactical, tmp_path, suffix):
    name, source, save = "<script>a|b *x* `y`", tmp_path / "s.toml", tmp_path / "s.jsonl"
    source.write_text(everything_called(name), encoding="utf-8")
    tactical("run", str(source), "--seed", "1", "--save", str(save))
    assert tactical("handout", str(save), "-o", str(tmp_path / f"r{suffix}"))[0] == 0
    report = read((tmp_path / f"r{suffix}").read_text("utf-8"), suffix)
    assert not {"script", "em"} & set(report.tags)
    assert any(" faced " in text and name in text for text in report.texts)


@pytest.mark.parametrize("name", ["hold", "crater", "nursery", "example-lite"])
def test_a_page_needs_nothing_from_outside(tactical, tmp_path, name):
    file = tmp_path / "page.HTML"
    assert tactical("handout", name, "-o", str(file), "-n", "0")[0] == 0
    html = file.read_text("utf-8")
    assert not {"script", "link", "img"} & set(Reading(html).tags)
    assert not {"src", "href"} & Reading(html).attributes
    assert not re.search(r"url\((?!#)|@import", html)
    assert "Simulated risks" not in html


def test_mesh_chances_by_band():
    # DEX 10 gives the Carbine +1, short range +1 more, and Cloth -4. Cover is -4.
    foes = unit("Bare", (9, 1)) + unit("Clad", (9, 2), more='armour = "Cloth"')
    table = tables_of(unit("Ann", (1, 1)), foes)[0]
    bare, clad, rapid = rows_of(table)[:3]
    assert table.title == "Ann (Crew): 8+ on 2d6"
    assert (bare["Target"], clad["Target"]) == ("Bare", "Clad")
    assert bare["Short 5 m"] == ChanceCell("+2", "72%", "17%")
    assert bare["Medium 50 m"] == ChanceCell("+1", "58%", "8%")
    assert clad["Medium 50 m"] == ChanceCell("-3", "8%", "0%")
    assert bare["Close"] == ""
    assert rapid["Mode"] == "rapid, rapid-spray x3 (then -1, -2)"
    assert "Long 250 m" not in table.columns  # the room is not that big


def test_mutant_future_chances_by_band():
    def mutant(name, column):
        return f'[[sides.units]]\nname = "{name}"\nat = [{column}, 1]\nweapons = ["Sling"]\n'

    # THAC0 19 against AC 9 is 10+. Short range is +1, dim light -1, and cover -2.
    top, dim = 'ruleset = "mutant-future"', 'light = "dim"'
    sling = rows_of(tables_of(mutant("Ann", 1), mutant("Bob", 9), top=top, extra=dim)[0])[0]
    assert sling["Short 40 ft"] == ChanceCell("+0", "55%", "45%")
    assert sling["Medium 80 ft"] == ChanceCell("-1", "50%", "40%")


def test_the_edu_check_is_in_the_chance():
    # 15 in 36 to have skill 2 (26 in 36), or else to be unskilled (3 in 36): 453 in 1296.
    past = (
        'skills = { "Gun Combat (Slug Rifle)" = 2 }\nage = 30\nregressed_to = 18\n'
        "history = [{ age = 18, skills = {} }]"
    )
    ann = unit("Ann", (1, 1), '"Rifle"', "777777", past)
    rifle = rows_of(tables_of(ann, unit("Bob", (9, 1)), top='ruleset = "lite"')[0])[0]
    assert rifle["Short 12 m"][:2] == ("+2", "35%")


def test_like_combatants_share_a_block_but_not_their_wounds():
    foes = unit("Thug", (9, 1), more="count = 3") + unit("Twin", (9, 3))
    setup = loader.parse(scenario(unit("Ann", (1, 1), upp="5A6777"), foes)).setup
    crew, raiders = page.compose(setup).forces
    assert [(block.name, len(block.members)) for block in raiders.blocks] == [("Thug 1-3, Twin", 4)]
    assert [len(gauge.boxes) for gauge in crew.blocks[0].members[0].gauges] == [5, 10, 6]


def test_large_forces_are_bounded_and_say_so():
    def army(name, row):
        skill = "skills = {{ Brawling = {} }}".format
        return "".join(unit(f"{name}{n}", (n, row), more=skill(n)) for n in range(15))

    *tables, rest = tables_of(army("A", 0), army("B", 2), grid="\n".join(["." * 15] * 3))
    assert len(tables) == 24
    assert max(len(table.rows) for table in tables) <= 16
    assert "leaves out 6" in rest.note


def test_the_map_as_text():
    text = scenario(unit("Ann", (1, 1)), unit("Bob", (3, 1)), grid="\n#####\n#.=.+\n#####\n")
    lines = printed_map.of_battle(Battle.begin(loader.parse(text).setup, 0)).as_text().split("\n")
    assert lines[1:4] == ["  0 ##########", "  1 ##An==Bo+", "  2 ##########"]
    assert lines[-1] == ". floor   = low cover   + closed door   # wall"


def test_the_risks_are_the_simulators(tactical, as_json, tmp_path):
    options = "duel", "-n", "10", "--seed", "3"
    tactical("handout", *options, "-o", str(tmp_path / "duel.md"))
    text, figures = (tmp_path / "duel.md").read_text("utf-8"), as_json("simulate", *options)
    for side in figures["sides"]:
        assert f"| {side['name']} | {side['rate']:.0%} |" in text
    for each in figures["units"]:
        assert f"| {each['name']} | {each['side']} | {each['down']:.0%} |" in text


def test_a_report_tells_what_the_log_does(tactical, as_json, tmp_path):
    tactical("handout", "example-mesh", "-o", str(tmp_path / "report.md"))
    text, log = (tmp_path / "report.md").read_text("utf-8"), as_json("log", "example-mesh")
    assert f"**{log['winner']} won as the last side standing.**" in text
    assert f"to {log['rounds']}). " in text.partition("The story")[2]
    assert f"The end. {log['winner']} won" in text
    for each in log["units"]:
        assert f"| {each['name']} | {each['side']} | {each['status']}, " in text
    assert "Simulated risks" not in text


def test_a_file_is_replaced_only_by_force(tactical, tmp_path):
    file = tmp_path / "mine.md"
    file.write_text("mine", encoding="utf-8")
    code, _, err = tactical("handout", "duel", "-o", str(file))
    assert (code, "--force" in err, file.read_text("utf-8")) == (2, True, "mine")
    assert tactical("handout", "duel", "-o", str(file), "--force", "-n", "-1")[0] == 2
    assert file.read_text("utf-8") == "mine"
    assert tactical("handout", "duel", "-o", str(file), "--force", "-n", "0")[0] == 0
    assert file.read_text("utf-8").startswith("# ")


@pytest.mark.parametrize(("name", "cause"), [("a.pdf", ".html or .md"), ("no/a.md", "folder")])
def test_a_bad_name_is_refused(tactical, tmp_path, name, cause):
    code, _, err = tactical("handout", "duel", "-o", str(tmp_path / name))
    assert (code, cause in err, list(tmp_path.iterdir())) == (2, True, [])
