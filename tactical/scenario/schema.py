"""The keys and types of a scenario file's tables. Each ruleset defines a unit's keys."""

from typing import Annotated, Any, TypeAlias

from attrs import Factory, field, frozen

from tactical.engine.model.setup import (
    MOST_COMBATANTS,
    MOST_ROUNDS,
    Control,
    Level,
    Light,
    ObjectiveKind,
    Temperament,
    TipMoment,
)
from tactical.grid.terrain import LARGEST_SIDE
from tactical.grid.terrain_colours import Palette
from tactical.scenario.library import DEFAULT_RULESET, Difficulty
from tactical.util.dice import DicePool
from tactical.util.reading import Between, Prose, Table, required

FORMAT = 1

Place: TypeAlias = tuple[int, int]
Rounds: TypeAlias = Annotated[int, Between(1, MOST_ROUNDS)]
Extent: TypeAlias = Annotated[int, Between(1, LARGEST_SIDE)]


@frozen(kw_only=True)
class RulesSpec:
    """The keys allowed in an included file. None leaves a key to another file or to its default."""

    format: int = FORMAT
    ruleset: str = ""
    include: tuple[str, ...] = ()
    round_limit: int | None = None
    tech_level: Annotated[int, Between(0, 33)] | None = None
    fog: bool | None = field(default=None, metadata={"aliases": ["fog_of_war"]})
    surprise: bool | None = None
    morale: bool | None = None
    house_rules: Table = Factory(dict)
    weapons: dict[str, Table] = Factory(dict)
    armour: dict[str, Table] = Factory(dict)
    mutations: dict[str, Table] = Factory(dict)
    youth: dict[str, Table] = Factory(dict)
    charts: dict[str, Table] = Factory(dict)
    medicines: dict[str, Table] = Factory(dict)


@frozen(kw_only=True)
class ScenarioSpec(RulesSpec):
    title: str = ""
    ruleset: str = DEFAULT_RULESET
    briefing: Prose = Prose("")
    victory: Prose = Prose("")
    defeat: Prose = Prose("")
    difficulty: Difficulty | None = None
    tips: tuple[Table, ...] = ()
    map: Table | None = required(None)
    sides: tuple[Table, ...] | None = required(None)


@frozen(kw_only=True)
class TipSpec:
    when: TipMoment = required(TipMoment.TURN, '"aiming"')
    text: str = required("", '"Mind the door."')
    round: Rounds = 1


@frozen(kw_only=True)
class MapSpec:
    grid: Any = required(None, "'''the rows of the map'''")
    cell_metres: Annotated[float, Between(0.5, 10)] = 1.5
    light: Light = Light.DAY
    palette: Palette = Palette.TOWN
    zones: tuple[Table, ...] = ()
    features: tuple[Table, ...] = ()
    secret_doors: tuple[Place, ...] = ()


@frozen(kw_only=True)
class ZoneSpec:
    name: str = required("", '"the airlock"')
    at: Place | None = required(None, "[column, row]")
    size: tuple[Extent, Extent] = (1, 1)
    exit: bool = False
    regress: DicePool | None = None
    restore: DicePool | None = None


@frozen(kw_only=True)
class FeatureSpec:
    name: str = required("", '"the console"')
    at: Place | None = required(None, "[column, row]")
    difficulty: str = ""
    skill: str = ""
    characteristic: str = ""
    rounds: Rounds = 2
    unlocks: tuple[Place, ...] = ()
    chart: str = ""
    disables: tuple[str, ...] = ()
    heals: DicePool | None = None


@frozen(kw_only=True)
class SideSpec:
    name: str = required("", '"Crew"')
    control: Control | None = None
    ai: Level = Level.VETERAN
    temperament: Temperament | None = None
    ruthless: bool = False
    morale: Any = None  # true, false, or the side's own number
    objectives: tuple[Table, ...] = ()
    goal: str = ""
    deploy: str = ""
    roster: str = ""
    at: Place | None = None  # where the roster's people gather
    places: dict[str, Place] = Factory(dict)  # or where each of them stands, by name
    units: tuple[Table, ...] | None = None


@frozen(kw_only=True)
class ObjectiveSpec:
    kind: ObjectiveKind | None = required(None, '"hold"')
    units: tuple[str, ...] = ()
    zone: str = ""
    feature: str = ""
    count: Annotated[int, Between(1, MOST_COMBATANTS)] | None = None
    rounds: Rounds | None = None
