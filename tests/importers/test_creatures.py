"""Old-school monsters and Traveller animals."""

import json
import random
import textwrap
import tomllib
from contextlib import suppress
from functools import cache

import pytest

from benchmarks.support.import_samples import SAMPLES, SAVED, mangled, sample
from tactical.cli import main
from tactical.importers import recognition
from tactical.scenario import loader
from tactical.util.errors import BadInputError

TRAVELLER = ("mesh", "lite", "cepheus")
LINE = "AC 6, HD 3+2, #AT 2, D 1d3/1d8, MV 120' (40'), SV L2, ML 8"
HERON = {
    **{"hit_dice": "3+2", "ac": 6, "move": 30, "fly": 60, "save_as": 2, "morale": 8},
    "attacks": [{"name": "Talons", "damage": "1d3", "count": 2}, {"name": "Beak", "damage": "1d8"}],
    "mutations": ["Energy Ray (Heat)", "Night Vision"],
}
book = cache(recognition.printed_rules)


def read(text, ruleset="mutant-future"):
    return recognition.read(text, book(ruleset))


def units(text, ruleset="mutant-future"):
    return [each.unit for each in read(text, ruleset).characters]


def figures(unit):
    return {key: value for key, value in unit.items() if key not in ("name", "notes")}


def wrapped(text, width):
    lines = text.split("\n")
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)


FORMS = SAVED | {
    **{f"wrapped at {n}": lambda text, n=n: wrapped(text, n) for n in (24, 30, 36, 42)},
    "double spaced": lambda text: text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("saved", FORMS)
def test_the_stat_block(saved):
    (unit,) = units(FORMS[saved](sample("monster-block.txt")))
    assert (unit["name"].lower(), figures(unit)) == ("slag heron", HERON)
    for kept in ("1d4 (2d6)", "neutral", "xp: 135", "cooling ponds of dead foundries"):
        assert kept in unit["notes"].lower()


@pytest.mark.parametrize("saved", FORMS)
@pytest.mark.parametrize("parting", [", ", "; ", " "])
def test_a_modules_line(saved, parting):
    (unit,) = units(FORMS[saved]("Orcs (3): " + LINE.replace(", ", parting) + ". They sleep."))
    assert [attack["damage"] for attack in unit.pop("attacks")] == ["1d3", "1d8"]
    assert (unit["name"].lower(), unit["notes"].lower()) == ("orcs", "they sleep.")
    wanted = {"count": 3, "hit_dice": "3+2", "ac": 6, "move": 40, "save_as": 2, "morale": 8}
    assert figures(unit) == wanted


@pytest.mark.parametrize(
    ("attacks", "damage", "blows"),
    [
        ("5 (branches)", "2d10", "5 Branches 2d10"),
        ("3 (2 claws, bite)", "1d3/1d6", "2 Claws 1d3, 1 Bite 1d6"),
        ("3 (claw, claw, bite)", "1-4/1-4/2-8", "2 Claw 1d4, 1 Bite 2d4"),
        ("1 (kick or gore)", "1d4 or 3d4", "1 Kick 1d4, or 1 Gore 3d4"),
        ("1 or 2 (gore, or 2 arms)", "1d8, or 1d6 / 1d6 + slime", "1 Gore 1d8, or 2 Arms 1d6"),
        ("2 claws or 1 bite", "1d4/1d4/1d8", "2 Claws 1d4, or 1 Bite 1d8"),
        ("2 (1 bite, 1 weapon)", "1d8, and by weapon", "1 Bite 1d8, 1 Weapon 1d6"),
        ("2 (bite, sting)", "1d6, poison/1d4+1", "1 Bite 1d6, 1 Sting 1d4+1"),
        ("2 x claw (1d8), 1 x bite (1d6)", "", "2 Claw 1d8, 1 Bite 1d6"),
    ],
)
def test_attacks_are_matched_with_their_damage(attacks, damage, blows):
    text = f"Thing\nArmor Class: 5\nHit Dice: 2\nAttacks: {attacks}\n"
    (unit,) = units(text + (damage and f"Damage: {damage}"))
    found = [
        f"{'or ' if a.get('instead') else ''}{a.get('count', 1)} {a['name']} {a['damage']}"
        for a in unit["attacks"]
    ]
    assert ", ".join(found) == blows


def test_figures_in_a_description_are_not_the_monsters_own():
    prose = "Its Morale 11 at home, with damage 2d6. Its young (AC 8, HD 1) stay in the nest."
    heron, young = units(sample("monster-block.txt").replace("Mutations", f"{prose}\n\nMutations"))
    assert (figures(heron), figures(young)) == (HERON, {"hit_dice": 1, "ac": 8})


def test_a_description_wrapped_at_a_label_keeps_the_mutations():
    text = sample("monster-block.txt").replace("foundries.\n\n", "foundries, and do\ndamage 1d4.\n")
    assert figures(*units(text)) == HERON


@pytest.mark.parametrize("brackets", ["()", "[]"])
def test_a_line_in_brackets_ends_with_them(brackets):
    line = "AL C, AC 6, HD 1, #AT 1, DG 2d6 acid, mutations: shriek".join(brackets)
    (unit,) = units(f"Goblins (4) {line} guard the door.")
    assert (unit["name"], unit["count"], unit["mutations"]) == ("Goblins", 4, ["Shriek"])
    assert unit["attacks"] == [{"name": "Attack", "damage": "2d6", "type": "acid"}]


def test_kinds_side_by_side_and_in_rows():
    columns = "Bear\n\tBlack\tCave\nArmor Class:\t6\t5\nHit Dice:\t4\t7\nMorale:\t9\n"
    rows = 'Name,AC,HD,Morale\n"Bear, Black",6,4,9\n"Bear, Cave",5,7,9\n'
    assert (
        units(columns)
        == units(rows)
        == [
            {"name": "Bear, Black", "hit_dice": 4, "ac": 6, "morale": 9},
            {"name": "Bear, Cave", "hit_dice": 7, "ac": 5, "morale": 9},
        ]
    )


def test_what_has_no_rule_is_kept_and_said():
    text = sample("monster-block.txt").replace("Fly", "Swim").replace("1d8", "1d8 + rust")
    imported = read(text + ", Second Stomach")
    for words in ("Swim", "rust", "Second Stomach"):
        assert words in imported.characters[0].unit["notes"]
        assert any(words in remark.text for remark in imported.unused)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("3+2", "lots", 8, 'Hit Dice "lots" cannot be read'),
        ("Class:  6", "Class:  14", 7, "write the descending figure, 5"),
        ("1d8", "1d8 / 1d6", 10, "does not match the attacks"),
        ("3+2", "500", 1, "outside the limit"),
    ],
)
def test_a_faulty_block_is_skipped_with_its_cause(old, new, line, cause):
    imported = read(sample("monster-block.txt").replace(old, new) + f"\n\nOrc: {LINE}")
    assert [each.name for each in imported.characters] == ["Orc"]
    assert [(each.line, cause in each.text) for each in imported.refused] == [(line, True)]


@pytest.mark.parametrize("seed", range(10))
def test_monsters_written_out_are_read_back(seed):
    rng, text, wanted = random.Random(seed), "", []
    for name in ("Ash Wolf", "Glass Crab", "Mire Ox", "Pale Moth"):
        unit = {"hit_dice": f"{rng.randint(2, 20)}{rng.choice('+-')}{rng.randint(1, 2)}"}
        unit |= {"ac": rng.randint(-3, 9), "move": 5 * rng.randint(1, 20)}
        unit |= {"save_as": rng.randint(1, 15), "morale": rng.randint(2, 12)}
        count, claw, bite = rng.randint(2, 4), f"1d{rng.choice('468')}", f"{rng.randint(1, 4)}d6+1"
        unit["attacks"] = [
            {"name": "Claws", "damage": claw, "count": count},
            {"name": "Bite", "damage": bite},
        ]
        fields = [
            ("Armor Class", "AC", unit["ac"]),
            ("Hit Dice", "HD", unit["hit_dice"]),
            ("Movement", "MV", f"{3 * unit['move']}' ({unit['move']}')"),
            ("Attacks", "#AT", f"{count + 1} ({count} claws, 1 bite)"),
            ("Damage", "D", "/".join([claw] * count + [bite])),
            ("Save", "SV", f"L{unit['save_as']}"),
            ("Morale", "ML", unit["morale"]),
        ]
        rng.shuffle(fields)
        block = "\n".join(f"**{label}:** {value}" for label, _, value in fields)
        line = ", ".join(f"{label} {value}" for _, label, value in fields)
        text += rng.choice([f"## {name}\n{block}", wrapped(f"{name}: {line}", rng.randint(30, 90))])
        text += rng.choice(["\n", "\n\n", "\n\nIt hunts by night, in packs of 3.\n\n"])
        wanted.append((name, unit))
    assert [(unit["name"], figures(unit)) for unit in units(text)] == wanted


def sheets(text, ruleset):
    """Each unit in a scenario that has the tables that the import prints."""
    grid = "\n".join(["." * 12] * 6)
    head = f'ruleset = "{ruleset}"\n[map]\ngrid = """\n{grid}"""\n'
    tables = read(text, ruleset).tables()
    foe = "hit_dice = 1" if ruleset == "mutant-future" else 'upp = "777777"'
    other = f'[[sides]]\nname = "B"\n[[sides.units]]\nname = "Foe"\nat = [9, 5]\n{foe}\n'
    return loader.parse(f'{head}{other}[[sides]]\nname = "A"\n{tables}').setup.units[1:]


@pytest.mark.parametrize("saved", FORMS)
def test_the_cepheus_animal(saved):
    (unit,) = sheets(FORMS[saved](sample("animal-cepheus.txt")), "lite")
    sheet = unit.sheet
    assert (unit.name.lower(), sheet.upp[:4], sheet.pace) == ("ridge snapper", (11, 9, 8, 1), 9)
    assert [(w.name, str(w.damage), sheet.skills[w.skill]) for w in sheet.weapons] == [
        ("Teeth 2D", "2d6", 2)
    ]
    assert (sheet.protection.rating, sheet.has_hands) == (2, False)
    assert "100kg" in unit.notes.lower()


@pytest.mark.parametrize("saved", FORMS)
def test_the_classic_table(saved):
    found = sheets(FORMS[saved](sample("animal-classic.txt")), "mesh")
    assert [
        (x.name.lower(), x.sheet.health, x.sheet.weapons[0].dice, x.sheet.armour) for x in found
    ] == [("pouncer", (12,), 1, ""), *[(f"killer {n}", (19,), 4, "Mesh") for n in (1, 2, 3)]]


@pytest.mark.parametrize("seed", range(10))
def test_animals_written_out_are_read_back(seed):
    rng = random.Random(seed)
    scores, dice, points = [rng.randint(1, 15) for _ in range(6)], rng.randint(1, 6), seed + 1
    upp = "".join(f"{score:X}" for score in scores)
    gear = f"Claws ({dice}d6); Shell ({points}); Speed: 6m"
    for text in (
        f"Tusker\n50kg Hunter (Omnivore), Hill Walker, {upp}, #App: 2d6\nRecon-1\n{gear}",
        f"Type STR DEX END INT INST PCK\nTusker {' '.join(map(str, scores))}\nRecon 1\n{gear}",
    ):
        (unit,) = units(text, "cepheus")
        assert [unit[key] for key in ("name", "upp", "weapons", "armour", "move")] == [
            *("Tusker", upp, [f"Claws {dice}D"], f"Shell {points}", 6)
        ]
    hits, count = [rng.randint(1, 40), rng.randint(1, 20)], rng.randint(2, 9)
    cells = ["400kg", f"{hits[0]}/{hits[1]}", "jack", f"{int(3.5 * dice)} horns", "A5 F7 S2"]
    rng.shuffle(cells)
    (unit,) = units(f"7 {count} Grazers " + rng.choice(" \t").join(cells), "mesh")
    assert [unit[key] for key in ("name", "count", "hits", "weapons", "armour", "move")] == [
        *("Grazer", count, hits, [f"Horns {dice}D"], "Jack", 24)
    ]


def test_an_animal_with_a_faulty_upp_is_skipped_and_lends_nothing():
    text = sample("animal-cepheus.txt")
    imported = read(text + text.replace("B98163", "B9816").replace("Teeth", "Horns"), "mesh")
    assert [each.unit["weapons"] for each in imported.characters] == [["Teeth 2D"]]
    assert [(each.line, "no UPP" in each.text) for each in imported.refused] == [(6, True)]


def test_a_second_edition_animal():
    text = "Animal Hits Speed\nSand Cat 22 9 m\nSkills Melee (bite) 2\nAttacks Bite (2D)\n"
    (unit,) = units(text + "Traits Large (+1), Armour (+3)\nBehaviour Carnivore, Pouncer", "mesh")
    assert [unit[key] for key in ("name", "hits", "move", "weapons", "armour")] == [
        *("Sand Cat", [22, 0], 9, ["Bite 2D"], "Armour 3")
    ]
    assert "Large (+1)" in unit["notes"]


FILES = [
    ("monster-block.txt", "mutant-future"),
    *[
        (file, ruleset)
        for file in ("animal-cepheus.txt", "animal-classic.txt", "twodsix-actor.json")
        for ruleset in TRAVELLER
    ],
]


@pytest.mark.parametrize(("file", "ruleset"), FILES)
def test_each_goes_into_a_scenario_and_a_mangled_one_does_or_is_refused(file, ruleset):
    assert sheets(sample(file), ruleset)
    rng = random.Random(file + ruleset)
    for _ in range(25):
        text, imported = mangled(sample(file), rng), None
        with suppress(BadInputError):
            imported = read(text, ruleset)
        if imported and imported.characters:
            assert len(tomllib.loads(imported.roster())["units"]) == len(imported.characters)


@pytest.mark.parametrize(
    ("text", "limit"),
    [(f"{LINE}\n" * 1001, "1,000 creatures"), ("x" * 5001, "5,000"), ("a\n" * 30_001, "30,000")],
    ids=["creatures", "line", "lines"],
)
def test_limits(text, limit):
    with pytest.raises(BadInputError, match=f"limit of {limit}"):
        read(text)


def test_the_command_gives_json_and_a_roster(capsys, tmp_path):
    file, roster = str(SAMPLES / "animal-cepheus.txt"), tmp_path / "pack.toml"
    assert (
        main(["import", "creatures", file, "--ruleset", "lite", "--json", "-o", str(roster)]) == 0
    )
    (found,) = json.loads(capsys.readouterr().out)["creatures"]
    assert list(found) == ["line", "name", "unit", "weapons", "armour"]
    assert (
        tomllib.loads(roster.read_text())["armour"] == found["armour"] == {"Hide 2": {"rating": 2}}
    )


@pytest.mark.parametrize("command", ["characters", "creatures", "map"])
@pytest.mark.parametrize(
    ("file", "right"),
    [
        *[
            (file, "map")
            for file in ("watabou.json", "donjon.tsv", "donjon.json", "open-door.uvtt")
        ],
        *[(file, "characters") for file in ("party.csv", "mongoose-box.txt", "twodsix-actor.json")],
        *[(f"{x}.txt", "creatures") for x in ("monster-block", "animal-classic", "animal-cepheus")],
    ],
)
def test_the_wrong_command_names_the_right_one(command, file, right, capsys, tmp_path):
    status = main(["import", command, str(SAMPLES / file), "-o", str(tmp_path / "out.toml")])
    told = f"use `tactical import {right} " in " ".join(capsys.readouterr().err.split())
    assert (status, told) == ((0, False) if command == right else (2, True))


def test_a_terminals_colours_are_passed_over():
    plain = sample("animal-cepheus.txt")
    coloured = "".join(f"\x1b[32m{line}\x1b[0m\n" for line in plain.splitlines())
    assert units(coloured, "mesh") == units(plain, "mesh")
