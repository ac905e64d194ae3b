"""The layouts in which characters come: generators' sheets, books' boxes, cards and tables."""

import tomllib

import pytest

from benchmarks.support.import_samples import SAMPLES
from tactical.importers import characters

TESSALY = ("69A874", 30, {"Gun Combat (shotgun)": 1, "Recon": 2}, ["Shotgun"])


def sample(name, ruleset="mesh"):
    return characters.read((SAMPLES / name).read_text(encoding="utf-8"), ruleset)


def figures(who):
    return who.name, who.upp, who.age, who.skills, who.unit.get("weapons"), who.unit.get("armour")


def unit(text, ruleset="mesh"):
    (who,) = characters.read(f"Ann 777777\n{text}", ruleset).characters
    return who.unit


@pytest.mark.parametrize(
    ("file", "people"),
    [
        (
            "generator-sheet.md",
            [
                ("Tessaly Orrin", *TESSALY, None),
                ("Hobb Vantry", "B57695", 46, {"Melee (blade)": 2}, ["Cutlass"], "Jack"),
            ],
        ),
        ("generator-text.txt", [("Orrin, Tessaly", *TESSALY, "Cloth")]),
        (
            "markdown-sheet.md",
            [
                (
                    "Petra Solano",
                    "6A8B95",
                    38,
                    {"Pilot": 1, "Gun Combat (Slug)": 2},
                    ["Auto Pistol"],
                    "Cloth",
                )
            ],
        ),
        ("card-upp-and-table.md", [("Ilse Varrow", "88A596", 31, {"Admin": 1, "Blade": 2})]),
        (
            "mongoose-box.txt",
            [
                (
                    "WHARF BRUISER",
                    "A79543",
                    29,
                    {"Gun Combat (slug)": 1, "Melee (blade)": 2, "Recon": 1},
                    ["Auto Pistol", "Cutlass"],
                    "Cloth",
                )
            ],
        ),
        (
            "typed-lines.txt",
            [
                ("Ex-marine Dov Aske", "9A7654", 30, {"Rifle": 2, "Brawling": 1}),
                ("Lady Senna Roake", "5869AB", None, {"Gun Combat": 1, "Carousing": 2}),
            ],
        ),
        ("colon-rows.txt", [("Mina Tolle", "86A753", 33, {"Brawling": 2, "Blade": 1})]),
        ("multiline-cell.csv", [("Ann Lee second line", "8B9378"), ("Bob Ray",), ("Cy Dunn",)]),
    ],
)
def test_the_samples(file, people):
    imported = sample(file)
    assert len(imported.characters) == len(people)
    for who, expected in zip(imported.characters, people, strict=True):
        assert figures(who)[: len(expected)] == expected
    assert not imported.skipped


def test_a_party_in_a_spreadsheet():
    imported = sample("party.csv")
    (neve,) = imported.characters
    assert (neve.name, neve.upp) == ("Neve Harrow", "897685")
    assert neve.unit["skills"] == {"Rifle": 2, "Energy Weapons": 0}
    assert neve.unit["weapons"] == ["Auto Pistol", "Dagger"]
    assert imported.skipped == [(3, "Osk Bellamy is dead")]
    lite = sample("party.csv", "lite").characters[0]
    assert lite.unit["skills"] == {"Gun Combat (Slug Rifle)": 2}


@pytest.mark.parametrize(
    ("file", "what"),
    [
        ("animal-cepheus.txt", "Ridge Snapper looks like an animal"),
        ("animal-classic.txt", "looks like an animal"),
        ("monster-block.txt", "Slag Heron looks like a monster"),
    ],
)
def test_text_with_no_characters_is_refused_with_what_it_looks_like(file, what):
    imported = sample(file)
    assert not imported.characters
    (only,) = imported.skipped
    assert what in only.text


@pytest.mark.parametrize("file", ["animal-cepheus.txt", "animal-classic.txt", "monster-block.txt"])
def test_an_animals_skills_go_to_no_character(file):
    text = f"Ann 777777\nRifle-1\n\n{(SAMPLES / file).read_text()}\nEve 888888\nBlade-1"
    imported = characters.read(text)
    assert [figures(who) for who in imported.characters] == [
        ("Ann", "777777", None, {"Rifle": 1}, ["Carbine"], None),
        ("Eve", "888888", None, {"Blade": 1}, ["Blade"], None),
    ]
    assert len(imported.skipped) == 1


LAYOUTS = tomllib.loads((SAMPLES / "layouts.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("joint", ["\n\n", "\n\n---\n\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts(layout, joint):
    text = LAYOUTS[layout]
    imported = characters.read(text + joint + text.replace("Ann", "Eve").replace("30", "34"))
    skills = {"Gun Combat (slug)": 2, "Vacc Suit": 1}
    assert [figures(who) for who in imported.characters] == [
        (name, "789ABC", age, skills, ["Shotgun"], "Cloth")
        for name, age in (("Ann Lee", 30), ("Eve Lee", 34))
    ]
    assert not imported.refused


@pytest.mark.parametrize("title", ["# The Crew", "# Far Hope", "Crew of the Far Hope"])
@pytest.mark.parametrize("names", [["Ann Lee"], ["Ann Lee", "Eve Lee"]])
def test_a_title_is_nobody(title, names):
    sheets = "".join(f"\n\n## {name}\nUPP: 789ABC\n### Skills\nRifle-1" for name in names)
    imported = characters.read(title + sheets)
    assert [who.name for who in imported.characters] == names
    assert not imported.refused


@pytest.mark.parametrize(
    "text",
    [
        "Name,UPP,Status\nBob,777777,Dead",
        "Status;UPP;Name\nKIA;777777;Bob",
        "Name,UPP,Alive\nBob,777777,no",
        "Name,UPP,Deceased\nBob,777777,TRUE",
        "Name,UPP,Notes\nBob,777777,Died in service",
        "Name,UPP\nBob (dead),777777",
        "Name: Bob\nStatus: deceased\nUPP: 777777",
        "# Bob (deceased)\nUPP: 777777",
        "# Bob \u2020\nUPP: 777777",
        "# Bob\nUPP: 777777\n## Career History\n- Term 2: Died in service",
        "Bob,777777,30,Rifle-1,dead",
    ],
)
def test_the_dead_stay_dead(text):
    imported = characters.read(text)
    assert not imported.characters
    assert [remark.text for remark in imported.skipped] == ["Bob is dead"]


@pytest.mark.parametrize(
    "text",
    [
        "# Ann\nUPP: 777777\n## Skills\nRifle-1\n# Bob\n## Skills\nRifle-3",
        "Name,UPP,Skills\nAnn,777777,Rifle-1\nBob,,Rifle-3",
        "Name,UPP,Skills\nAnn,777777,Rifle-1\nBob,7.78E+05,Rifle-3",
        "Name: Ann\nUPP: 777777\nSkills: Rifle-1\nName: Bob\nSkills: Rifle-3",
    ],
)
def test_the_skills_of_someone_with_a_bad_upp_go_to_nobody_else(text):
    imported = characters.read(text)
    assert [(who.name, who.skills) for who in imported.characters] == [("Ann", {"Rifle": 1})]
    assert [remark.text[:4] for remark in imported.refused] == ["Bob "]


@pytest.mark.parametrize("ruleset", ["mesh", "lite"])
@pytest.mark.parametrize("skill", ["Gun Combat (Zapper)", "Melee (Whip)"])
def test_an_unknown_specialty_is_not_every_weapon(skill, ruleset):
    ann = unit(f"{skill}-3", ruleset)
    assert ("skills" in ann, ann["notes"]) == (False, f"{skill}-3")


@pytest.mark.parametrize("label", ["", "Weapons: ", "## Equipment\n- "])
@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Gauss Rifle (laser sight)", {"fittings": ["laser sight"]}),
        ("Gauss Rifle w/ laser sight", {"fittings": ["laser sight"]}),
        ("Gauss Rifle with a scope", {"fittings": ["telescopic sight"]}),
        ("Gauss Rifle (6 clips)", {"clips": 6}),
        ("Gauss Rifle + 6 spare mags", {"clips": 6}),
        ("Gauss Rifle (4D, laser sight, 6 clips)", {"fittings": ["laser sight"], "clips": 6}),
        ("Gauss Rifle, laser sight, 6 clips", {"fittings": ["laser sight"], "clips": 6}),
    ],
)
def test_a_gun_keeps_its_fittings_and_clips(label, text, keys):
    assert unit(label + text)["weapons"] == [{"name": "Gauss Rifle", **keys}]


@pytest.mark.parametrize(
    ("text", "weapon", "notes"),
    [
        ("Dagger (laser sight)", "Dagger", "Dagger (laser sight)"),
        ("Carbine (silencer)", "Carbine", "Carbine (silencer)"),
        ("Carbine, Medkit", "Carbine", "Medkit"),
        ("Medkit, Carbine", "Carbine", "Medkit"),
        ("Carbine\nMedkit, Rope", "Carbine", "Medkit, Rope"),
        ("Equipment: Carbine, Medkit (TL10)", "Carbine", "Medkit (TL10)"),
    ],
)
def test_what_the_rules_lack_is_reported_and_kept_in_the_notes(text, weapon, notes):
    imported = characters.read(f"Ann 777777\n{text}")
    ann = imported.characters[0].unit
    assert (ann["weapons"], ann["notes"]) == ([weapon], notes)
    assert len(imported.skipped) == 1


def test_only_people_are_counted_as_skipped():
    text = "Ann 777777\nWeapons: Bazooka, Whip"
    assert characters.read(text).summary == "1 character read; 2 details not used."
    assert not any("skipped" in remark for remark in characters.read(text).remarks())
    assert (
        characters.read("Ann 777777\nBob 777777 (dead)").summary == "1 character read, 1 skipped."
    )


def test_a_row_of_totals_is_nobody():
    text = "Name,STR,DEX,END,INT,EDU,SOC\nAnn,7,7,7,7,7,7\nSum Yee,6,6,6,6,6,6\nTotal" + ",13" * 6
    imported = characters.read(text)
    assert [who.name for who in imported.characters] == ["Ann", "Sum Yee"]
    assert not imported.skipped


def test_an_age_with_an_exponent_is_not_its_first_digit():
    imported = characters.read("Name,UPP,Age\nAnn,777777,3.00E+01")
    assert imported.characters[0].age is None
    assert "3.00E+01" in imported.unused[0].text
