"""Every named action. The bindings, the key bar, the help and the palette all come from here."""

from typing import NamedTuple

from textual.binding import Binding, BindingType


class Action(NamedTuple):
    keys: str
    label: str
    help: str

    @property
    def key(self) -> str:
        """The first key, as it is printed."""
        first = self.keys.partition(",")[0]
        return _PRINTED.get(first, first)


_PRINTED = {"question_mark": "?", "escape": "esc", "plus": "+", "minus": "-", "colon": ":"}
_PRINTED |= {"slash": "/"}
_PRINTED |= {"left_square_bracket": "[", "right_square_bracket": "]"}
_PRINTED |= {"exclamation_mark": "!", "full_stop": "."}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

ACTIONS = {
    "confirm": Action("enter", "confirm", "Do what the line above the keys says"),
    "fire": Action("f", "fire", "Aim at the best target; again to attack"),
    "target": Action("tab", "target", "Aim at the next enemy"),
    "target_back": Action("shift+tab", "previous target", "Aim at the previous enemy"),
    "move": Action("escape,m", "back", "Stop aiming, and put the cursor back on the actor"),
    "run": Action("s", "run", "Run to the cursor: no attack this turn or next round"),
    "take_cover": Action(
        "c", "take cover", "Take cover: stay put, harder to hit until the next turn"
    ),
    "reload": Action("r", "reload", "Reload the weapon in hand"),
    "wield": Action("w", "weapon", "Change weapons: free, once a turn"),
    "covering_fire": Action(
        "v", "covering fire", "Covering fire: sweep an area until the next turn"
    ),
    "door": Action("o", "door", "Open or shut a door within reach"),
    "delay": Action("d", "delay", "Delay: act after everyone else this round"),
    "power": Action("p", "power", "Use a power, such as a mutation, with its odds"),
    "pick_up": Action("g", "pick up", "Pick up a weapon within reach"),
    "announce": Action("enter", "announce", "Announce what is ticked, if anything"),
    "tick": Action("space,x", "tick", "Tick the chosen power, or clear it"),
    "announce_nothing": Action("e", "nothing", "Announce nothing this round"),
    "more": Action("a", "actions", "Every other action: stabilise, drag, pick up, tasks, leave"),
    "undo": Action("u", "undo", "Undo a move that rolled and revealed nothing"),
    "end_turn": Action("e", "end turn", "End this combatant's turn"),
    "hint": Action("h", "hint", "What a veteran would do now, and why"),
    "reasons": Action("y", "why", "Show or hide the computer's reasons in the log"),
    "bands": Action(
        "1", "range bands", "Overlay the range bands of the weapon in hand, or being aimed"
    ),
    "sight": Action("2", "line of sight", "Overlay what can be seen from the cursor"),
    "cover": Action("3", "cover", "Overlay the cells with cover from the enemies in sight"),
    "threat": Action("4", "threat", "Overlay the cells that enemies in sight can attack"),
    "overview": Action("z", "overview", "Show the whole map, or close up again"),
    "inspect": Action("i", "inspect", "The sheet of whoever is under the cursor"),
    "briefing": Action("b", "briefing", "The briefing, the objectives and the roster"),
    "log": Action("l", "log", "The whole log"),
    "referee": Action("j", "GM", "The GM's menu: wounds, places, typed dice, sides, seeing all"),
    "odds_now": Action("k", "odds", "Fight on from here many times, and show the odds"),
    "go_on": Action("enter", "go on", "Let the computer go on"),
    "settle": Action("enter", "set", "Use what is filled in"),
    "cancel": Action("escape", "cancel", "Change nothing"),
    "skip": Action("space", "skip", "Skip the animation until it is your turn"),
    "faster": Action("plus,equals_sign", "faster", "Speed the animation up"),
    "slower": Action("minus", "slower", "Slow the animation down"),
    "result": Action("enter", "result", "The result, the casualties and the luck"),
    "rematch": Action("n", "rematch", "The same scenario with new dice"),
    "camp": Action("c", "camp", "The time after the battle: wounds, loot and the next fight"),
    "next_member": Action("tab,down", "choose", "Choose the next of the party; or use the arrows"),
    "previous_member": Action("shift+tab,up", "previous", "Choose the one before"),
    "treat": Action("m", "medic", "Say who treats the chosen one, with the exact chances"),
    "gear": Action("g,enter", "gear", "The chosen one's gear: hand over, reload, wield or drop"),
    "stay": Action("s", "stay", "Have the chosen one sit out the next battle, or come after all"),
    "member_sheet": Action("i", "sheet", "The chosen one's sheet"),
    "rest": Action("r", "rest", "Pass time, after seeing what it would heal"),
    "loot": Action("l", "loot", "Take what was found on the field"),
    "work_out": Action("w", "work out", "Work out an artifact, roll by roll"),
    "comfort": Action("c", "comfort", "Say whether the party rests in comfort"),
    "march": Action("n", "next battle", "Go on to another battle with this party"),
    "journal": Action("j", "journal", "All that has happened in this camp, with every die"),
    "story": Action("b", "story", "The campaign so far, and what comes next"),
    "break_camp": Action("q", "home", "Back to the home screen: the camp is saved"),
    "replay": Action("w", "replay", "Watch the battle in the replay viewer"),
    "play": Action("space", "play", "Play or pause"),
    "step_on": Action("right", "step", "One step on"),
    "step_back": Action("left", "step back", "One step back"),
    "turn_on": Action("down", "turn", "To the start of the next turn"),
    "turn_back": Action("up", "turn back", "To the start of this turn, or the one before"),
    "round_on": Action("right_square_bracket,pagedown", "round", "To the start of the next round"),
    "round_back": Action(
        "left_square_bracket,pageup", "round back", "To the start of this round, or the one before"
    ),
    "casualty_on": Action("c", "casualty", "To the next casualty"),
    "casualty_back": Action("x", "casualty back", "To the casualty before"),
    "to_start": Action("home,0", "start", "To the start of the battle"),
    "to_end": Action("end,9", "end", "To the end of the recording"),
    "turning_point": Action("p", "turning point", "To just before the turning point"),
    "viewpoint": Action("v", "view", "See all, or as each side saw it"),
    "details": Action("enter", "dice", "This step in full, with every die and modifier"),
    "odds_then": Action("k", "odds", "The odds from here, by fighting on many times"),
    "take_over": Action("o", "take over", "Take over from here as any side, in a new save"),
    "curve": Action("s", "curve", "Stop working out the chances to win, or go on"),
    "outcome": Action("r", "result", "The result, the casualties and the luck"),
    "account": Action("a", "story", "The whole battle in prose, to copy into a play report"),
    "copy_story": Action("c", "copy", "Copy the story to the clipboard"),
    "sheets": Action("i", "inspect", "A combatant's sheet at this moment; or click on one"),
    "close_replay": Action("q,escape", "back", "Leave the replay"),
    "typical": Action("1", "watch typical", "Watch a typical battle"),
    "best": Action("2", "best", "Watch the best battle for the first side"),
    "worst": Action("3", "worst", "Watch the worst battle for the first side"),
    "rename": Action("r", "rename", "Rename the chosen save"),
    "delete": Action("d,delete", "delete", "Delete the chosen save or progress, after asking"),
    "open": Action("enter", "play", "Start or resume the chosen battle"),
    "options": Action("o", "options", "Choose who plays each side, how well, and the fog of war"),
    "odds": Action("k", "simulate odds", "Fight the scenario many times, and show the odds"),
    "aids": Action("a", "table aids", "A task's odds, converting a character, and the like"),
    "open_file": Action("f", "open file", "Open a save, a scenario or a campaign from any folder"),
    "new_scenario": Action("n", "new", "Make a new scenario in the editor"),
    "edit_scenario": Action("e", "edit", "Open the chosen scenario in the editor"),
    "apply": Action("enter,space", "apply", "Do what the line above the keys says"),
    "let_go": Action("escape", "put down", "Give up this shape or move, or put the tool down"),
    "shift": Action("m", "move", "Move what is under the cursor"),
    "duplicate": Action("c", "copy", "Copy what is under the cursor to another cell"),
    "erase": Action("d,delete", "delete", "Delete what is under the cursor"),
    "recruit": Action("a", "add someone", "Add a combatant here: ready-made, or your own"),
    "characters": Action("j", "paste", "Paste Traveller characters, or read a file of them"),
    "read_characters": Action("tab", "read them", "Show what is read, before anything is added"),
    "enlist": Action("enter", "add them", "Choose a side, and add the characters to it"),
    "zone": Action("z", "zone", "Draw a zone, such as an exit or a place to hold"),
    "task": Action("k", "task", "Put a task here, such as a lock or a console"),
    "starting_map": Action("n", "new map", "Start from a deck, streets, ruins or open ground"),
    "import_map": Action("N", "import map", "Import a Universal VTT map, as from Dungeondraft"),
    "resize": Action("r", "size", "Change the size of the map"),
    "next_seed": Action("right", "another", "Another map of this kind"),
    "seed_before": Action("left", "the one before", "The map of this kind before"),
    "next_piece": Action("tab", "next", "Go to the next combatant, task or zone"),
    "previous_piece": Action("shift+tab", "previous", "Go to the one before"),
    "wide_map": Action(
        "full_stop", "wide map", "Give the map the whole width, or bring the panel back"
    ),
    "whole_map": Action("Z", "overview", "Show the whole map, or close up again"),
    "brush": Action("b", "brush", "Paint a cell at a time"),
    "line": Action("l", "line", "Paint a line between two cells"),
    "box": Action("x", "box", "Paint the outline of a box; again for a solid one"),
    "fill": Action("f", "fill", "Paint a whole area of one terrain"),
    "scenario": Action("e", "scenario", "Title, briefing, light, switches, own weapons and armour"),
    "sides": Action("s", "sides", "The sides, who plays them, and their objectives"),
    "menu": Action("M", "menu", "Every step from an idea to a handout, in one list"),
    "objective": Action("O", "objective", "Give a side an objective, such as a place to hold"),
    "house_rules": Action("H", "house rules", "Switch a house rule on or off"),
    "use_roster": Action("R", "roster", "Bring in a party that is kept in a roster or a camp"),
    "use_rules": Action("I", "include", "Include a file of house rules"),
    "share": Action("K", "keep", "Keep a side or the house rules, for other scenarios"),
    "play_test": Action("p", "play", "Play the scenario as it stands, and come back"),
    "live_odds": Action("o", "odds", "Stop the odds and list the combatants, or start them again"),
    "heat": Action("h", "heat", "Overlay where people fall in the simulated battles"),
    "watch_typical": Action("v", "watch", "Watch a typical simulated battle"),
    "watch_best": Action("right_square_bracket", "best", "Watch the first side's best battle"),
    "watch_worst": Action("left_square_bracket", "worst", "Watch the first side's worst battle"),
    "balance": Action("g", "balance", "Change the opposition until the odds are as wanted"),
    "take_changes": Action("enter", "accept", "Make these changes, as one step to undo"),
    "save": Action("w,ctrl+s", "save", "Save the scenario"),
    "save_as": Action("W", "save as", "Save it under another name"),
    "take_back": Action("u,ctrl+z", "undo", "Undo the last change"),
    "put_back": Action("y,ctrl+y", "redo", "Redo what was undone"),
    "problems": Action("exclamation_mark", "problems", "Every error and warning"),
    "close_editor": Action("q", "home", "Leave the editor, after asking about unsaved work"),
    "change": Action("enter", "edit", "Change this, or open it"),
    "less": Action("left,minus", "less", "One less, or earlier in its list"),
    "further": Action("right,plus", "step", "One more, or later in its list"),
    "add_item": Action("a", "add", "Add one to this list"),
    "clear": Action("d,delete", "clear", "Remove this, or go back to its default"),
    "up_a_page": Action("escape,q", "back", "Back to the page before"),
    "rules": Action("slash", "rules", "Search the rules and tables"),
    "ruleset": Action("tab", "next ruleset", "Turn to the next ruleset"),
    "close_rules": Action("escape", "back", "Close the rules"),
    "handout": Action("p", "print", "Write a page to print: a handout, or a battle's report"),
    "print_draft": Action("P", "print", "Write a handout of the scenario as it stands"),
    "roll": Action("enter", "roll", "Roll the dice"),
    "copy": Action("enter", "copy", "Copy the answer to the clipboard"),
    "copy_roll": Action("f2", "copy", "Copy the answer to the clipboard"),
    "next_roll": Action("enter,space", "roll", "Make the next roll"),
    "last_roll": Action("e,end", "roll to the end", "Make all the rolls that are left"),
    "leave_chart": Action("escape,q", "back", "Leave the chart"),
    "next_field": Action("down,tab", "next field", "Go to the next field"),
    "previous_field": Action("up,shift+tab", "previous field", "Go to the field before"),
    "read_on": Action("pagedown", "more", "Scroll the answer down"),
    "read_back": Action("pageup", "scroll back", "Scroll the answer up"),
    "back": Action("escape,q", "home", "Back to the home screen"),
    "stop": Action("s", "stop", "Stop simulating, and keep the figures so far"),
    "home": Action("q", "home", "Back to the home screen: the battle is saved"),
    "come_back": Action("q", "back", "Leave the battle, for the screen that it was opened from"),
    "leave": Action("q", "quit", "Leave the program"),
    "close": Action("enter,escape,q,space,question_mark", "close", "Close this page"),
    "theme": Action("t", "theme", "Switch between dark and light"),
    "palette": Action("colon", "palette", "Search the actions by name"),
    "help": Action("question_mark", "help", "The keys that apply now"),
}


def bindings(*names: str) -> list[BindingType]:
    return [
        Binding(action.keys, name, action.label, tooltip=action.help, id=name)
        for name in names
        for action in [ACTIONS[name]]
    ]


def nudges() -> list[BindingType]:
    """The arrows move a cursor one cell, or with shift five."""
    return [
        Binding(shift + key, f"nudge({far * x}, {far * y})")
        for shift, far in (("", 1), ("shift+", 5))
        for key, (x, y) in _ARROWS.items()
    ]


def refused(name: str, refusal: str) -> str:
    return refusal if refusal.startswith(f"{name} ") else f"{name}: {refusal}"
