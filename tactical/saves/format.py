"""Every tag and key that a save holds. Each ruleset adds its own in its `save_format.py`.

Released saves depend on these strings, so never change or remove one. Classes and attributes can
be renamed freely. A new attribute needs a default, and goes last in a named tuple.
"""

from tactical.engine import commands, events
from tactical.engine.events import gm
from tactical.engine.gm import changes, corrections, improvising
from tactical.engine.gm import commands as gm_commands
from tactical.engine.model.bursts import Burst
from tactical.engine.model.combatant import ExtendedAction, Initiative
from tactical.engine.model.plan import Order, Plan
from tactical.engine.model.rolls import Modifier, Roll
from tactical.engine.model.setup import (
    AbsentMember,
    ArtifactChart,
    Feature,
    Objective,
    Setup,
    Side,
    Tip,
    Unit,
    Zone,
)
from tactical.engine.model.sheet import RangeBand, Supply
from tactical.saves.step import RecordedStep
from tactical.util.dice import DicePool
from tactical.util.stored import Stored

COMMANDS = (
    Stored(commands.Wield, "weapon", tag="wield"),
    Stored(commands.ChangeGrip, tag="change-grip"),
    Stored(commands.AidTask, "worker", tag="aid-task"),
    Stored(commands.Reload, "weapon", tag="reload"),
    Stored(commands.PickUp, "owner weapon", tag="pick-up"),
    Stored(commands.Stabilise, "patient", tag="stabilise"),
    Stored(commands.AttemptTask, "feature pace", tag="attempt"),
    Stored(commands.Attack, "target weapon mode", tag="attack"),
    Stored(commands.Spray, "target", tag="spray"),
    Stored(commands.CoveringFire, "cell weapon", tag="covering-fire"),
    Stored(commands.AttackCell, "cell weapon", tag="attack-cell"),
    Stored(commands.Move, "path", tag="move"),
    Stored(commands.Run, "to", tag="run"),
    Stored(commands.Drag, "patient path", tag="drag"),
    Stored(commands.UseDoor, "cell", tag="door"),
    Stored(commands.Announce, "names", tag="declare"),
    Stored(commands.UseAbility, "name target cell", tag="use"),
    Stored(commands.EndTurn, tag="end-turn"),
    Stored(commands.Delay, tag="delay"),
    Stored(commands.TakeCover, tag="take-cover"),
    Stored(commands.Leave, tag="leave"),
    Stored(commands.Surrender, tag="surrender"),
    Stored(commands.Deploy, "units cells", tag="deploy"),
    Stored(commands.Hide, tag="hide"),
    Stored(commands.Overwatch, "weapon", tag="overwatch"),
    Stored(commands.PassTurn, "to", tag="pass-turn"),
)

GM_COMMANDS = (
    Stored(gm_commands.HandOver, "side control level", tag="hand-over"),
    Stored(gm_commands.TypeDice, "sides", tag="type-dice"),
    Stored(gm_commands.SeeAll, "on", tag="see-all"),
    Stored(gm_commands.TakeOver, "sides seed", tag="take-over"),
    Stored(corrections.SetWounds, "unit health status", tag="set-wounds"),
    Stored(corrections.PlaceUnit, "unit cell", tag="place"),
    Stored(gm_commands.StartRefereeing, tag="referee"),
    Stored(changes.AddUnits, "units", tag="add"),
    Stored(changes.RemoveUnit, "unit", tag="remove"),
    Stored(changes.GiveWeapon, "unit weapon", tag="give-weapon"),
    Stored(changes.TakeWeapon, "unit weapon", tag="take-weapon"),
    Stored(changes.ChangeArmour, "unit sheet", tag="change-armour"),
    Stored(changes.SetCondition, "unit condition value", tag="set-condition"),
    Stored(changes.Paint, "terrain cells", tag="paint"),
    Stored(changes.ActNext, "unit", tag="act-next"),
    Stored(improvising.Note, "text secret pool needs rolled modifiers", tag="note"),
    Stored(improvising.RollTask, "unit task", tag="roll-task"),
)

EVENTS = (
    Stored(events.AttackBegan, "unit weapon mode rounds fired pulls", tag="pulled"),
    Stored(events.Attacked, "unit target weapon mode roll hit chance melee", tag="attacked"),
    Stored(events.Sprayed, "burst", tag="sprayed"),
    Stored(events.CoveringLaid, "unit weapon aim cells", tag="covering-laid"),
    Stored(events.TriggerSprung, "unit shooter=owner reaction spent", tag="caught"),
    Stored(events.OverwatchSet, "unit weapon", tag="overwatch-set"),
    Stored(events.TriggerCancelled, "unit", tag="covering-lifted"),
    Stored(events.AbilityUsed, "unit power target whole_turn", tag="used"),
    Stored(events.Compelled, "unit target weapon rounds", tag="compelled"),
    Stored(events.Displaced, "unit cell how", tag="displaced"),
    Stored(
        events.CellAttacked, "unit weapon rounds aim roll hit chance landed", tag="cell-attacked"
    ),
    Stored(events.Exploded, "name cell cells harmful", tag="exploded"),
    Stored(events.Caught, "unit cause by", tag="caught-in"),
    Stored(events.TerrainChanged, "terrain cells", tag="terrain-changed"),
    Stored(events.CloudFormed, "terrain cells until", tag="cloud-formed"),
    Stored(events.CloudsFaded, tag="clouds-faded"),
    Stored(events.Sighted, "side unit", tag="sighted"),
    Stored(events.Sensed, "unit target intent", tag="sensed"),
    Stored(events.LastSeen, "side unit cell", tag="last-seen"),
    Stored(events.Moved, "unit path cost stopped ran", tag="moved"),
    Stored(events.DoorMoved, "unit cell closed cost", tag="door-moved"),
    Stored(events.Dragged, "unit patient cell", tag="dragged"),
    Stored(events.Grabbed, "unit carrier", tag="grabbed"),
    Stored(events.Released, "unit cell why", tag="released"),
    Stored(events.Arrived, "unit cell", tag="arrived"),
    Stored(events.LeftMap, "unit cell", tag="left"),
    Stored(events.TookCover, "unit", tag="took-cover"),
    Stored(events.AskedToDeploy, "unit", tag="asked-to-deploy"),
    Stored(events.Deployed, "side units cells", tag="deployed"),
    Stored(events.DeploymentEnded, tag="deployment-ended"),
    Stored(events.RoundBegan, "round", tag="round-began"),
    Stored(events.AskedToAnnounce, "unit", tag="asked"),
    Stored(events.Announced, "unit power", tag="declared"),
    Stored(events.InitiativeRolled, "rolls order", tag="initiative-rolled"),
    Stored(events.InitiativeSet, "unit initiative roll text", tag="initiative-set"),
    Stored(events.OrderChanged, "queue", tag="order-changed"),
    Stored(events.MinorActionSpent, "unit move", tag="minor-action"),
    Stored(events.SideRolled, "side what roll passed", tag="side-rolled"),
    Stored(events.Surprised, "sides", tag="surprised"),
    Stored(events.MoraleBroke, "side at_bay", tag="broke"),
    Stored(events.TurnBegan, "unit move run engaged delayed hindrance rooted", tag="turn-began"),
    Stored(events.Delayed, "unit", tag="delayed"),
    Stored(events.TurnPassed, "order", tag="turn-passed"),
    Stored(events.Planned, "side plan", tag="planned"),
    Stored(events.RoundEnded, tag="round-ended"),
    Stored(events.BattleEnded, "winner reason", tag="ended"),
    Stored(events.DiceUsed, "position", tag="dice-used"),
    Stored(events.Wielded, "unit weapon", tag="wielded"),
    Stored(events.GripChanged, "unit", tag="grip-changed"),
    Stored(events.Reloaded, "unit weapon rounds clips", tag="reloaded"),
    Stored(events.WeaponLanded, "unit weapon cell", tag="landed"),
    Stored(events.PickedUp, "unit owner weapon", tag="picked-up"),
    Stored(events.ExtendedActionBegan, "unit work", tag="work-began"),
    Stored(events.ExtendedActionChanged, "unit work broken", tag="worked"),
    Stored(events.FeatureDone, "unit feature", tag="feature-done"),
    Stored(events.ZoneHeld, "side rounds", tag="held"),
    Stored(events.Wounded, "unit dice damage health how", tag="wounded"),
    Stored(events.Healed, "unit health how", tag="healed"),
    Stored(events.StatusChanged, "unit status why", tag="status-changed"),
    Stored(events.Checked, "unit what roll passed", tag="checked"),
    Stored(events.ConditionSet, "unit mark=condition value told=text", tag="marked"),
    Stored(gm.HandedOver, "side control level", tag="handed-over"),
    Stored(gm.Reseeded, "seed", tag="reseeded"),
    Stored(gm.ManualDiceSet, "sides", tag="typing-set"),
    Stored(gm.DiceTyped, "roll dice", tag="dice-typed"),
    Stored(gm.SeeAllSet, "on", tag="unveiled"),
    Stored(gm.HealthSet, "unit health", tag="health-set"),
    Stored(gm.Placed, "unit cell", tag="placed"),
    Stored(gm.TurnReset, "move run engaged hindrance rooted", tag="turn-reset"),
    Stored(gm.Reopened, tag="reopened"),
    Stored(gm.Joined, "newcomer", tag="joined"),
    Stored(gm.Removed, "unit", tag="removed"),
    Stored(gm.WeaponGiven, "unit weapon", tag="weapon-given"),
    Stored(gm.WeaponTaken, "unit weapon", tag="weapon-taken"),
    Stored(gm.ArmourChanged, "unit sheet", tag="armour-changed"),
    Stored(gm.Painted, "terrain cells", tag="painted"),
    Stored(gm.OrderSet, "queue delayed at_once", tag="order-set"),
    Stored(gm.Noted, "text secret roll", tag="noted"),
)

PARTS = (
    Stored(RecordedStep, "command events why fiat=gm_command stand_in"),
    Stored(
        Setup,
        "title rules rows sides units briefing cell_metres light fog surprise round_limit zones"
        " features tips behind lost charts victory defeat palette secret_doors",
    ),
    Stored(Side, "name control level ruthless morale objectives goal temperament deploy"),
    Stored(Objective, "kind units zone feature count rounds"),
    Stored(Unit, "name side cell sheet leader arrives captive notes temperament"),
    Stored(AbsentMember, "name sheet leader progress notes temperament"),
    # The first release wrote a ruleset's own keys into the zones of every ruleset.
    Stored(Zone, "name corner width height exit", dropped="regress restore"),
    Stored(Feature, "name cell difficulty skill characteristic rounds locks chart disables heals"),
    Stored(Tip, "when text round"),
    Stored(ArtifactChart, "name nodes covers aliases"),
    Stored(Supply, "name charges understood"),
    Stored(RangeBand, "name metres"),
    Stored(Burst, "radii dice stuns smoke fire inflicts lasts thrown"),
    Stored(DicePool, "number sides bonus"),
    Stored(Roll, "dice modifiers needs under"),
    Stored(Plan, "round tactic orders place gap distance committed"),
    Stored(Order, "unit role target"),
    Stored(Initiative, "score now later"),
    Stored(Modifier, "label value"),
    Stored(ExtendedAction, "job subject rounds pace"),
)

ROWS = (*COMMANDS, *GM_COMMANDS, *EVENTS, *PARTS)
TAGS = {row.cls: row.tag for row in ROWS if row.tag}
