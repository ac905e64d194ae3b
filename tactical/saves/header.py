"""A save's first line: the format, the seed and the whole resolved scenario."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_args, get_type_hints

from attrs import evolve
from cattrs import Converter

from tactical.engine.model.rules import Rules
from tactical.engine.model.setup import PLAYERS, Setup, Zone
from tactical.grid.board import Board
from tactical.rules import LOADERS
from tactical.saves import checks, codec
from tactical.saves.codec import exactly
from tactical.util.errors import BadInputError

FORMAT = 1

_PROSE = ("briefing", "victory", "defeat")  # the only texts that may run to several lines

_LISTS = {"unit": "units", "side": "sides", "zone": "zones", "feature": "features"}


def counts(setup: Setup) -> dict[str, int]:
    """How many there are of each thing that an id can stand for."""
    return {name: len(getattr(setup, key)) for name, key in _LISTS.items()}


def write(setup: Setup, seed: int, battle_id: str = "") -> dict[str, Any]:
    """The header as JSON. It spells out every default, so that changing one changes no save."""
    loader = LOADERS[setup.rules.name]
    converter = codec.make_converter(
        setup.board.grid, counts(setup), loader.save_format, omit_defaults=False
    )
    converter.register_unstructure_hook_func(lambda kind: kind is Rules, converter.unstructure)
    converter.register_unstructure_hook_func(
        lambda kind: kind is Zone, converter.get_unstructure_hook(loader.zone)
    )
    weapons = _write_as_index(converter, _weapon_class(loader.sheet))
    sheets = _write_as_index(converter, loader.sheet)
    scenario = converter.unstructure(_without_gm_notes(setup))
    if not setup.secret_doors:  # the header seeds the camp's dice, which must stay as they are
        del scenario["secret_doors"]
    return {
        "format": FORMAT,
        "seed": seed,
        **({"id": battle_id} if battle_id else {}),
        "ruleset": setup.rules.name,
        "scenario": scenario,
        "sheets": sheets,
        "weapons": weapons,
    }


def step_converter(setup: Setup, limits: Mapping[str, int]) -> Converter:
    """For a save's later lines. A sheet or a weapon in one is spelled out, as in the header."""
    loader, grid = LOADERS[setup.rules.name], setup.board.grid
    converter = codec.make_converter(grid, limits, loader.save_format, omit_defaults=True)

    @cache
    def in_full() -> Converter:
        return codec.make_converter(grid, limits, loader.save_format, omit_defaults=False)

    def spell_out(kind: type) -> None:
        converter.register_unstructure_hook_func(
            _is_base_of(kind), lambda value: in_full().unstructure(value, kind)
        )
        converter.register_structure_hook_func(
            _is_base_of(kind), lambda value, _: in_full().structure(exactly(dict, value), kind)
        )

    spell_out(loader.sheet)
    spell_out(_weapon_class(loader.sheet))
    return converter


def check_format(raw: Any) -> None:
    """Refuse what is not a save, or is one that this version cannot read."""
    version = raw.get("format") if isinstance(raw, dict) else None
    if type(version) is not int or version < 1:
        raise BadInputError("this is not a saved battle")
    if version > FORMAT:
        raise BadInputError(
            f"this save is in format {version}, and this version of tactical reads up to"
            f" format {FORMAT}; upgrade to open it"
        )


def read(raw: Any) -> tuple[Setup, int]:
    """The setup and the seed. Raises one of codec.MALFORMED if the line is damaged."""
    check_format(raw)
    seed, scenario = raw["seed"], exactly(dict, raw["scenario"])
    if type(seed) is not int:
        raise ValueError("the seed is not a whole number")
    if (name := exactly(str, raw["ruleset"])) not in LOADERS:
        raise BadInputError(f'this version of tactical has no ruleset "{name:.60}"')
    loader = LOADERS[name]

    rows = [exactly(str, row) for row in exactly(list, scenario["rows"])]
    cell_metres = exactly(float, scenario["cell_metres"])
    checks.check_map(rows, cell_metres)
    sizes = {name: len(exactly(list, scenario.get(key, []))) for name, key in _LISTS.items()}
    grid = Board.of(rows, cell_metres).grid
    converter = codec.make_converter(grid, sizes, loader.save_format, omit_defaults=False)
    converter.register_structure_hook_func(
        lambda kind: kind is Rules,
        lambda value, _: converter.structure(exactly(dict, value), loader.ruleset),
    )
    if loader.zone is not Zone:
        converter.register_structure_hook_func(
            lambda kind: kind is Zone, lambda value, _: converter.structure(value, loader.zone)
        )
    _read_as_index(converter, _weapon_class(loader.sheet), raw["weapons"], "weapon")
    _read_as_index(converter, loader.sheet, raw["sheets"], "sheet")
    prose = {key: scenario.pop(key, "") for key in _PROSE}
    for text in prose.values():
        exactly(str, text.replace("\n", " ") if isinstance(text, str) else text)
    setup = evolve(converter.structure(scenario, Setup), **prose)
    checks.check_setup(setup)
    return setup, seed


def battle_id(raw: Any) -> str:
    """Which campaign battle a header belongs to, or "". It raises as `read` does."""
    found: str = exactly(str, exactly(dict, raw).get("id", ""))
    return found


def _without_gm_notes(setup: Setup) -> Setup:
    """Drop the notes on the GM's sides, since a save may be sent to the players."""
    units = [unit if unit.side == PLAYERS else evolve(unit, notes="") for unit in setup.units]
    return evolve(setup, units=tuple(units))


def _weapon_class(sheet: type) -> Any:
    return get_args(get_type_hints(sheet)["weapons"])[0]


def _is_base_of(kind: type) -> Callable[[Any], bool]:
    return lambda declared: declared in kind.__mro__[:-1]


def _write_as_index(converter: Converter, kind: Any) -> list[Any]:
    """Write each `kind` as an index into the list returned, so that shared ones stay shared."""
    listed: list[Any] = []
    indexes: dict[Any, int] = {}
    in_full = converter.get_unstructure_hook(kind)

    def index(value: Any) -> int:
        if value not in indexes:
            indexes[value] = len(listed)
            listed.append(in_full(value))
        return indexes[value]

    converter.register_unstructure_hook_func(_is_base_of(kind), index)
    return listed


def _read_as_index(converter: Converter, kind: Any, raw: Any, name: str) -> None:
    """Read each `kind` as an index into the list `raw`."""
    in_full = converter.get_structure_hook(kind)
    listed = [in_full(exactly(dict, entry), kind) for entry in exactly(list, raw)]
    index = codec.index_reader(name, {name: len(listed)})
    converter.register_structure_hook_func(
        _is_base_of(kind), lambda value, _: listed[index(value, _)]
    )
