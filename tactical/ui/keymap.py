"""Every named action. The bindings, the key bar, the help and the palette all come from here.

A job that several screens do has one key, which does nothing else anywhere: `tests/ui/test_keys.py`
lists them. The other letters belong to each screen's own work.
"""

from typing import NamedTuple

from textual.binding import Binding, BindingType

HELD_KEY_SECONDS = 0.4  # a key that comes sooner than this after the last may be held down


class KeyAction(NamedTuple):
    keys: str
    label: str
    help: str

    @property
    def key(self) -> str:
        """The first key, as the key bar shows it."""
        first = self.keys.partition(",")[0]
        return _PRINTED.get(first, first)


_PRINTED = {"question_mark": "?", "escape": "esc", "plus": "+", "minus": "-", "colon": ":"}
_PRINTED |= {"slash": "/", "greater_than_sign": ">", "less_than_sign": "<"}
_PRINTED |= {"left_square_bracket": "[", "right_square_bracket": "]"}
_PRINTED |= {"exclamation_mark": "!", "full_stop": ".", "dollar_sign": "$"}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

ACTIONS = {
    "confirm": KeyAction("enter", "confirm", "Do what the line above the keys says"),
    "fire": KeyAction("f", "fire", "Aim at the best target; again to attack"),
    "repeat": KeyAction(
        "F", "quick attack", "Attack with every pull: as aimed, as last time, or the best"
    ),
    "good_cell": KeyAction(
        "C", "good cell", "Put the cursor on the next cell with cover and a shot"
    ),
    "next_target": KeyAction("tab", "target", "Aim at the next enemy"),
    "previous_target": KeyAction("shift+tab", "previous target", "Aim at the previous enemy"),
    "stop_aiming": KeyAction(
        "escape,m", "back", "Stop aiming, and put the cursor back on the actor"
    ),
    "run": KeyAction("s", "run", "Run to the cursor: no attack this turn or next round"),
    "take_cover": KeyAction(
        "c", "take cover", "Take cover: stay put, harder to hit until the next turn"
    ),
    "reload": KeyAction("r", "reload", "Reload the weapon in hand"),
    "wield": KeyAction("w", "weapon", "Change weapons or grip"),
    "covering_fire": KeyAction(
        "v", "covering fire", "Covering fire: sweep an area until the next turn"
    ),
    "overwatch": KeyAction("V", "overwatch", "Hold a shot for the first enemy to move in sight"),
    "hide": KeyAction("H", "hide", "Roll to hide in foliage, smoke or darkness, and end the turn"),
    "pass_turn": KeyAction("n", "next", "Let your next combatant act first; or click one twice"),
    "throw": KeyAction(
        "x",
        "throw",
        "Throw a grenade, fire a launcher or shoot a barrel; again for the next weapon",
    ),
    "door": KeyAction("o", "door", "Open or shut a door within reach"),
    "delay": KeyAction("d", "delay", "Delay: act after everyone else this round"),
    "ability": KeyAction("p", "power", "Use a power or a manoeuvre, such as aiming, with its odds"),
    "pick_up": KeyAction("g", "pick up", "Pick up a weapon within reach"),
    "announce": KeyAction("enter", "announce", "Announce what is ticked, if anything"),
    "tick": KeyAction("space,x", "tick", "Tick the chosen power, or clear it"),
    "announce_nothing": KeyAction("e", "nothing", "Announce nothing this round"),
    "action_menu": KeyAction(
        "a", "actions", "Every other action: stabilise, drag, pick up, tasks, leave"
    ),
    "undo": KeyAction(
        "u", "undo", "Undo a step that rolled and revealed nothing; as the GM, any step"
    ),
    "redo": KeyAction("U", "redo", "Put back the step that was undone, with the same dice"),
    "end_turn": KeyAction("e", "end turn", "End this combatant's turn"),
    "end_all_turns": KeyAction("E", "end all", "End all your turns that remain this round"),
    "auto_finish": KeyAction("A", "auto", "Let the computer finish the fight for you"),
    "stop_auto": KeyAction("escape", "take over", "Stop the computer from playing for you"),
    "hint": KeyAction("h", "hint", "What a veteran would do now, and why"),
    "reasons": KeyAction("y", "why", "Show or hide the computer's reasons in the log"),
    "bands": KeyAction(
        "1", "range bands", "Overlay the range bands of the weapon in hand, or being aimed"
    ),
    "sight": KeyAction("2", "line of sight", "Overlay what can be seen from the cursor"),
    "cover": KeyAction("3", "cover", "Overlay the cells with cover from the enemies in sight"),
    "threat": KeyAction("4", "threat", "Overlay the cells that enemies in sight can attack"),
    "overview": KeyAction("z", "overview", "Show the whole map, or close up again"),
    "zoom_in": KeyAction("greater_than_sign", "zoom in", "Draw the map's cells larger"),
    "zoom_out": KeyAction("less_than_sign", "zoom out", "Draw the map's cells smaller"),
    "inspect": KeyAction("i", "inspect", "The sheet of whoever is under the cursor"),
    "briefing": KeyAction("b", "briefing", "The briefing, the objectives and the roster"),
    "log": KeyAction("l", "log", "The whole log"),
    "gm_menu": KeyAction("j", "GM", "The GM's menu: referee, correct, add, improvise"),
    "battle_odds": KeyAction("k", "odds", "Fight on from here many times, and show the odds"),
    "resume": KeyAction("enter", "go on", "Let the computer go on"),
    "take_screen": KeyAction("enter", "ready", "Show what your side knows"),
    "accept": KeyAction("enter", "set", "Use what is filled in"),
    "deploy": KeyAction("enter", "begin", "Take these places, and begin the battle"),
    "next_to_place": KeyAction("tab,n", "next", "Choose the next combatant; or click on one"),
    "previous_to_place": KeyAction("shift+tab", "previous", "Choose the one before"),
    "suggest_places": KeyAction("h", "hint", "Place everyone as a veteran would"),
    "reset_places": KeyAction("u", "undo", "Put everyone back where the scenario has them"),
    "leave_deployment": KeyAction("escape,q", "back", "Leave the deployment until later"),
    "cancel": KeyAction("escape", "cancel", "Change nothing"),
    "skip": KeyAction("space", "skip", "Skip the animation until it is your turn"),
    "faster": KeyAction("plus,equals_sign", "faster", "Speed the animation up"),
    "slower": KeyAction("minus", "slower", "Slow the animation down"),
    "result": KeyAction("enter", "result", "The result, the casualties and the luck"),
    "rematch": KeyAction("n", "rematch", "The same scenario with new dice"),
    "camp": KeyAction("c", "camp", "The time after the battle: wounds, loot and the next fight"),
    "next_member": KeyAction(
        "tab,down", "choose", "Choose the next of the party; or use the arrows"
    ),
    "previous_member": KeyAction("shift+tab,up", "previous", "Choose the one before"),
    "treat": KeyAction("m", "medic", "Say who treats the chosen one, in place of the best carer"),
    "gear": KeyAction("g,enter", "gear", "The chosen one's gear: hand over, reload, wield or drop"),
    "stay": KeyAction(
        "s", "stay", "Have the chosen one sit out the next battle, or come after all"
    ),
    "member_sheet": KeyAction("i", "inspect", "The chosen one's sheet"),
    "rest": KeyAction("r", "rest", "Pass time, after seeing what it would heal"),
    "loot": KeyAction("l", "loot", "Take what was found on the field"),
    "work_out": KeyAction("w", "work out", "Work out an artifact, roll by roll"),
    "comfort": KeyAction("c", "comfort", "Say whether the party rests in comfort"),
    "next_battle": KeyAction("n", "next battle", "Go on to another battle with this party"),
    "journal": KeyAction("j", "journal", "All that has happened in this camp, with every die"),
    "story": KeyAction("b", "story", "The campaign so far, and what comes next"),
    "close_camp": KeyAction("q,escape", "home", "Back to the home screen: the camp is saved"),
    "to_jobs": KeyAction("q,n,escape", "jobs", "Back to the jobs on offer"),
    "take_job": KeyAction("enter,n", "go", "Set out on the chosen job, after seeing who goes"),
    "next_job": KeyAction("right", "job", "Choose the next job; or press its number"),
    "previous_job": KeyAction("left", "job before", "Choose the job before"),
    "resume_job": KeyAction("enter", "go on", "Go on with the job that is under way"),
    "play_on": KeyAction("enter", "play on", "Go on taking jobs, after the ending"),
    "member_gear": KeyAction("g", "gear", "The chosen one's gear: hand over, wield or store"),
    "buy": KeyAction("o", "buy", "Outfit the chosen one: weapons, armour, grenades, medicines"),
    "sell": KeyAction("dollar_sign", "sell", "Sell loot, and whatever else is in the stores"),
    "doctor": KeyAction("m", "doctor", "Pay to have wounds treated"),
    "train": KeyAction("e", "train", "What the chosen one trains; or rename or dismiss them"),
    "hire": KeyAction("a", "hire", "Add someone to the crew"),
    "rest_week": KeyAction("r", "rest", "Pass a week: wounds heal, and other jobs are offered"),
    "make_camp": KeyAction("c", "camp", "The camp: first aid, a short rest, and artifacts"),
    "chronicle": KeyAction("b", "story", "The chronicle so far, with the rivals and patrons"),
    "print_chronicle": KeyAction("P,p", "print", "Write the chronicle as a page to print"),
    "replays": KeyAction("w", "replay", "Watch how one of the crew fell, or a whole job"),
    "close_career": KeyAction("q,escape", "home", "Back to the home screen: the career is saved"),
    "begin_career": KeyAction("enter", "begin", "Begin the career with this crew"),
    "roll_crew": KeyAction("n", "roll again", "Roll another crew"),
    "rename_member": KeyAction("r", "rename", "Give the chosen one another name"),
    "name_crew": KeyAction("R", "crew's name", "Name the crew, and so the career"),
    "import_crew": KeyAction("f", "from a file", "Bring in a roster, or a file of characters"),
    "replay": KeyAction("w", "replay", "Watch the battle in the replay viewer"),
    "play": KeyAction("space", "play", "Play or pause"),
    "next_step": KeyAction("right", "step", "One step on"),
    "previous_step": KeyAction("left", "step back", "One step back"),
    "next_turn": KeyAction("down", "turn", "To the start of the next turn"),
    "previous_turn": KeyAction("up", "turn back", "To the start of this turn, or the one before"),
    "next_round": KeyAction(
        "right_square_bracket,pagedown", "round", "To the start of the next round"
    ),
    "previous_round": KeyAction(
        "left_square_bracket,pageup", "round back", "To the start of this round, or the one before"
    ),
    "next_casualty": KeyAction("c", "casualty", "To the next casualty"),
    "previous_casualty": KeyAction("x", "casualty back", "To the casualty before"),
    "to_start": KeyAction("home,0", "start", "To the start of the battle"),
    "to_end": KeyAction("end,9", "end", "To the end of the recording"),
    "turning_point": KeyAction("p", "turning point", "To just before the turning point"),
    "viewpoint": KeyAction("v", "view", "See all, or as each side saw it"),
    "details": KeyAction("enter", "dice", "This step in full, with every die and modifier"),
    "replay_odds": KeyAction("k", "odds", "The odds from here, by fighting on many times"),
    "take_over": KeyAction("o", "take over", "Take over from here as any side, in a new save"),
    "curve": KeyAction("s", "curve", "Stop working out the chances to win, or go on"),
    "replay_result": KeyAction("r", "result", "The result, the casualties and the luck"),
    "battle_story": KeyAction(
        "a", "story", "The whole battle in prose, to copy into a play report"
    ),
    "picture": KeyAction("P", "picture", "Write this view as a moving picture, to share"),
    "copy_story": KeyAction("c", "copy", "Copy the story to the clipboard"),
    "choose_sheet": KeyAction(
        "i", "inspect", "A combatant's sheet at this moment; or click on one"
    ),
    "close_replay": KeyAction("q,escape", "back", "Leave the replay"),
    "typical": KeyAction("1", "watch typical", "Watch a typical battle"),
    "best": KeyAction("2", "best", "Watch the best battle for the first side"),
    "worst": KeyAction("3", "worst", "Watch the worst battle for the first side"),
    "rename": KeyAction("r", "rename", "Rename the chosen save"),
    "delete": KeyAction("d,delete", "delete", "Delete the chosen save or progress, after asking"),
    "open": KeyAction("enter", "play", "Start, resume or open what is chosen"),
    "options": KeyAction(
        "o", "options", "Choose who plays each side, how well, and the fog of war"
    ),
    "odds": KeyAction("k", "odds", "Fight the scenario many times, and show the odds"),
    "aids": KeyAction("a", "table aids", "A task's odds, converting a character, and the like"),
    "open_file": KeyAction(
        "f", "open file", "Open a save, a scenario or a campaign from any folder"
    ),
    "new_scenario": KeyAction("n", "new", "Make a new scenario in the editor"),
    "versus": KeyAction("v", "versus", "The odds of one typed force against another"),
    "play_versus": KeyAction("enter", "play", "Play this fight"),
    "list_people": KeyAction("f6", "who", "List the ready-made combatants, and add one"),
    "next_ground": KeyAction("f3", "ground", "Open ground, cover or rooms"),
    "next_rules": KeyAction("f4", "next ruleset", "Turn to the next ruleset"),
    "edit_versus": KeyAction("f5", "edit", "Open this fight in the editor"),
    "edit_scenario": KeyAction("e", "edit", "Open the chosen scenario in the editor"),
    "apply": KeyAction("enter,space", "apply", "Do what the line above the keys says"),
    "let_go": KeyAction("escape", "put down", "Give up this shape or move, or put the tool down"),
    "shift": KeyAction("m", "move", "Move what is under the cursor"),
    "duplicate": KeyAction("c", "copy", "Copy what is under the cursor to another cell"),
    "erase": KeyAction("d,delete", "delete", "Delete what is under the cursor"),
    "recruit": KeyAction("a", "add someone", "Add a combatant here: ready-made, or your own"),
    "characters": KeyAction("j", "paste", "Paste characters, creatures or a map, or read a file"),
    "read_characters": KeyAction("tab", "read them", "Show what is read, before anything is added"),
    "enlist": KeyAction("enter", "add them", "Take what was read"),
    "mend": KeyAction("m", "mend", "Change a field, or a line that was not understood"),
    "zone": KeyAction("Z", "zone", "Draw a zone, such as an exit or a place to hold"),
    "task": KeyAction("T", "task", "Put a task here, such as a lock or a console"),
    "starting_map": KeyAction("n", "new map", "Start from a deck, streets, ruins or open ground"),
    "import_map": KeyAction("N", "import map", "Import a Universal VTT, Watabou or donjon map"),
    "resize": KeyAction("r", "size", "Change the size of the map"),
    "next_seed": KeyAction("right", "another", "Another map of this kind"),
    "seed_before": KeyAction("left", "the one before", "The map of this kind before"),
    "next_piece": KeyAction("tab", "next", "Go to the next combatant, task or zone"),
    "previous_piece": KeyAction("shift+tab", "previous", "Go to the one before"),
    "wide_map": KeyAction(
        "full_stop", "wide map", "Give the map the whole width, or bring the panel back"
    ),
    "whole_map": KeyAction("z", "overview", "Show the whole map, or close up again"),
    "brush": KeyAction("b", "brush", "Paint a cell at a time"),
    "line": KeyAction("l", "line", "Paint a line between two cells"),
    "box": KeyAction("x", "box", "Paint the outline of a box; again for a solid one"),
    "fill": KeyAction("f", "fill", "Paint a whole area of one terrain"),
    "scenario": KeyAction(
        "e", "scenario", "Title, briefing, light, switches, own weapons and armour"
    ),
    "sides": KeyAction("s", "sides", "The sides, who plays them, and their objectives"),
    "menu": KeyAction("M", "menu", "Every step from an idea to a handout, in one list"),
    "objective": KeyAction("O", "objective", "Give a side an objective, such as a place to hold"),
    "house_rules": KeyAction("H", "house rules", "Switch a house rule on or off"),
    "use_roster": KeyAction("R", "roster", "Bring in a party that is kept in a roster or a camp"),
    "use_rules": KeyAction("I", "include", "Include a file of house rules"),
    "share": KeyAction("K", "keep", "Keep a side or the house rules, for other scenarios"),
    "play_test": KeyAction("p", "play", "Play the scenario as it stands, and come back"),
    "live_odds": KeyAction(
        "k,o", "odds", "Stop the odds and list the combatants, or start them again"
    ),
    "heat": KeyAction("h", "heat", "Overlay where people fall in the simulated battles"),
    "watch_typical": KeyAction("v", "watch", "Watch a typical simulated battle"),
    "watch_best": KeyAction("right_square_bracket", "best", "Watch the first side's best battle"),
    "watch_worst": KeyAction("left_square_bracket", "worst", "Watch the first side's worst battle"),
    "balance": KeyAction("g", "balance", "Change the opposition until the odds are as wanted"),
    "explain": KeyAction("X", "explain", "The single changes that most move the odds"),
    "take_changes": KeyAction("enter", "accept", "Make these changes, as one step to undo"),
    "save": KeyAction("w,ctrl+s", "save", "Save the scenario"),
    "save_as": KeyAction("W", "save as", "Save it under another name"),
    "take_back": KeyAction("u,ctrl+z", "undo", "Undo the last change"),
    "put_back": KeyAction("U,y,ctrl+y", "redo", "Redo what was undone"),
    "problems": KeyAction("exclamation_mark", "problems", "Every error and warning"),
    "close_editor": KeyAction("q", "home", "Leave the editor, after asking about unsaved work"),
    "change": KeyAction("enter", "edit", "Change this, or open it"),
    "less": KeyAction("left,minus", "less", "One less, or earlier in its list"),
    "further": KeyAction("right,plus", "step", "One more, or later in its list"),
    "add_item": KeyAction("a", "add", "Add one to this list"),
    "clear": KeyAction("d,delete", "clear", "Remove this, or go back to its default"),
    "up_a_page": KeyAction("escape,q", "back", "Back to the page before"),
    "rules": KeyAction("slash", "rules", "Search the rules and tables"),
    "ruleset": KeyAction("tab,f4", "next ruleset", "Turn to the next ruleset"),
    "close_rules": KeyAction("escape", "back", "Close the rules"),
    "follow": KeyAction(
        "W", "follow", "Show the players this battle, as it is played in another terminal"
    ),
    "close_follower": KeyAction("q", "quit", "End the program"),
    "handout": KeyAction("P,p", "print", "Write a page to print: a handout, or a battle's report"),
    "print_draft": KeyAction("P", "print", "Write a handout of the scenario as it stands"),
    "roll": KeyAction("enter", "roll", "Roll the dice"),
    "copy": KeyAction("enter", "copy", "Copy the answer to the clipboard"),
    "copy_roll": KeyAction("f2", "copy", "Copy the answer to the clipboard"),
    "next_roll": KeyAction("enter,space", "roll", "Make the next roll"),
    "last_roll": KeyAction("e,end", "roll to the end", "Make all the rolls that are left"),
    "leave_chart": KeyAction("escape,q", "back", "Leave the chart"),
    "next_field": KeyAction("down,tab", "next field", "Go to the next field"),
    "previous_field": KeyAction("up,shift+tab", "previous field", "Go to the field before"),
    "scroll_answer_down": KeyAction("pagedown", "more", "Scroll the answer down"),
    "scroll_answer_up": KeyAction("pageup", "scroll back", "Scroll the answer up"),
    "back": KeyAction("escape,q", "home", "Back to the home screen"),
    "stop": KeyAction("s", "stop", "Stop simulating, and keep the figures so far"),
    "home": KeyAction("q", "home", "Back to the home screen: the battle is saved"),
    "close_battle": KeyAction(
        "q", "back", "Leave the battle, for the screen that it was opened from"
    ),
    "exit_app": KeyAction("q", "quit", "Leave the program"),
    "close": KeyAction("enter,escape,q,space,question_mark", "close", "Close this page"),
    "theme": KeyAction("t", "theme", "Switch between dark and light"),
    "palette": KeyAction("colon", "palette", "Search the actions by name"),
    "help": KeyAction("question_mark", "help", "The keys that apply now"),
}


def bindings(*names: str) -> list[BindingType]:
    return [
        Binding(action.keys, name, action.label, tooltip=action.help, id=name)
        for name in names
        for action in [ACTIONS[name]]
    ]


def cursor_bindings() -> list[BindingType]:
    """The arrows move a cursor one cell, or with shift five."""
    return [
        Binding(shift + key, f"nudge({cells * x}, {cells * y})")
        for shift, cells in (("", 1), ("shift+", 5))
        for key, (x, y) in _ARROWS.items()
    ]


def refused(name: str, refusal: str) -> str:
    """A refused choice as one line, without giving its name twice."""
    return refusal if refusal.startswith(f"{name} ") else f"{name}: {refusal}"
