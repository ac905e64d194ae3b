"""The README and docs/, held to the product: their links, commands and TOML."""

import json
import re
import shlex
import tomllib
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tactical.campaign import campaign_file
from tactical.generation import fitting
from tactical.scenario import loader
from tactical.simulation.balance import search
from tactical.simulation.explain import search as explaining
from tests.generation.test_fitting import ROUGH_FIT
from tests.importers.vtt_files import export

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FEW_BATTLES = {
    "simulate": ["-n", "2", "--jobs", "1"],
    "handout": ["-n", "0"],
    "versus": ["-n", "2"],
}
FULL_SCREEN = {"play", "resume", "replay", "edit", "camp", "campaign", "career"}
RULESETS = {"cepheus": "cepheus", "lite": "lite", "regression": "lite"}
RULESETS |= dict.fromkeys(("mutant-future", "mutations", "artifacts"), "mutant-future")


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    """Each code block, with the name of the file that the words before it say it is."""
    found = tokens(page)
    for index, token in enumerate(found):
        if token.type == "fence":
            named = re.search(r"`(\w+\.\w+)`:$", found[index - 2].content)
            yield token.info, named and named[1], token.content


def commands(page):
    """Each command's words, and what it is shown to print."""
    for _, _, text in blocks(page):
        for line in re.findall(r"^tactical .*", text, re.M):
            yield shlex.split(line, comments=True)[1:], None
        for line, shown in re.findall(r"^\$ (tactical .*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            yield shlex.split(line)[1:], shown
    for line in re.findall(r"`tactical ([a-z-]+ [^`A-Z]+)`", page.read_text("utf-8")):
        yield shlex.split(line), None


def tables(page):
    return [text for kind, name, text in blocks(page) if kind == "toml" and not name]


def anchors(page):
    found = tokens(page)
    headings = [found[at + 1].content for at, t in enumerate(found) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for token in tokens(page):
        for child in token.children or ():
            if target := child.attrs.get("href") or child.attrs.get("src"):
                path, _, anchor = target.partition("#")
                yield (page.parent / path).resolve() if path else page, anchor


def each_page(having):
    pages = [page for page in PAGES if any(having(page))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """The current folder, with the files that the page's examples name."""
    monkeypatch.chdir(tmp_path)
    for _, name, text in blocks(page):
        if name:
            (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "tomb.dd2vtt").write_text(json.dumps(export(6 + 4j)), "utf-8")
    return tmp_path


@each_page(links)
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        assert path.is_file()
        assert not anchor or anchor in anchors(path), f"{path.name}#{anchor}"


def test_every_page_is_listed_in_an_index():
    indexes = [page for page in PAGES if page.name == "README.md"]
    assert set(PAGES[1:]) <= {path for index in indexes for path, _ in links(index)}


def test_every_screenshot_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {path for page in PAGES for path, _ in links(page)}


def test_every_page_that_the_source_names_exists():
    files = [*ROOT.glob("tactical/**/*.py"), *ROOT.glob("tactical/**/*.toml")]
    files += [*ROOT.glob("scenarios/**/*.toml"), *ROOT.glob("campaigns/**/*.toml")]
    for file in files:
        for name in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8")):
            assert (ROOT / name).is_file(), f"{file} names {name}"


def test_every_command_is_listed(tactical):
    names = re.findall(r"^    ([a-z-]+)", tactical("--help")[1], re.M)
    page = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    listed = re.findall(r"`([a-z-]+)`", " ".join(re.findall(r"^\|(.*?)\|", page, re.M)))
    assert "roll-character" in names
    assert set(names) <= set(listed)


@each_page(commands)
def test_every_command_does_as_shown(page, folder, tactical, monkeypatch):
    monkeypatch.setattr(search, "BUDGET", search.BattleBudget(2, 2, 6, 2))
    monkeypatch.setattr(explaining, "BUDGET", explaining.ExplainBudget(((2, 1),), 2, 1, 1))
    for name, value in ROUGH_FIT.items():
        monkeypatch.setattr(fitting, name, value)
    for words, shown in commands(page):
        code, out, err = tactical(*words, *FEW_BATTLES.get(words[0], ()))
        if words[0] in FULL_SCREEN and "-o" not in words:
            assert "needs a terminal" in err
            continue
        assert code == 0, err
        assert out or words[0] != "rules", f"{words} finds no rule"
        if shown:
            # A terminal mixes the two streams, so each is matched apart.
            notes = err.splitlines(keepends=True)
            lines = shown.splitlines(keepends=True)
            assert [line for line in lines if line in notes] == notes
            wanted = [line for line in lines if line not in notes]
            pattern = "".join("(.*\n)*" if s == "...\n" else re.escape(s) for s in wanted)
            assert re.fullmatch(pattern, out), out


def completed(part, ruleset):
    """A part of a scenario, on an open map and with two sides."""
    body = {} if ruleset == "mutant-future" else {"upp": "777777"}
    sides = part.get("sides", {})
    (first,) = sides if isinstance(sides, list) else [sides]
    ours = {"name": "Ours", "units": [{"name": "Ann", "at": [0, 0], **body}]} | first
    theirs = {"name": "Theirs", "units": [{"name": "Bob", "at": [11, 3], **body}]}
    board = {"grid": ("." * 12 + "\n") * 4} | part.get("map", {})
    return part | {"ruleset": ruleset, "map": board, "sides": [ours, theirs]}


@each_page(tables)
def test_every_toml_example_loads(page, folder):
    path = folder / "example.toml"
    for text in tables(page):
        path.write_text(text, "utf-8")
        table = tomllib.loads(text)
        if "battles" in table:
            assert not campaign_file.load(path).warnings
        elif "title" in table:
            assert not loader.load(path).warnings
        else:
            whole = completed(table, RULESETS.get(page.stem, "mesh"))
            assert len(loader.build(whole, str(path)).setup.sides) == 2
