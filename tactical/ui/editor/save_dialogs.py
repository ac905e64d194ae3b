"""What the editor's ways of saving share: reading a typed file name, and asking to overwrite."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from tactical.ui.action_screen import ActionScreen
from tactical.ui.dialogs.overwrite import ask_to_overwrite
from tactical.util import paths
from tactical.util.errors import BadInputError
from tactical.util.files import OverwriteError, make_folder
from tactical.util.folders import user_folder
from tactical.util.text import check_text, printable


def name_advice(name: str) -> str:
    return f"A name goes in your scenarios folder; a path, such as ./{name}, anywhere."


def parse_file_name(typed: str) -> Path:
    """The .toml file for a typed name or path. A plain name is in the user's scenarios folder."""
    check_text(typed)
    path = paths.from_typed(typed)
    is_plain = str(path) == path.name and not re.match(r"""["']?\.[/\\]""", typed)
    if typed.endswith(("/", os.sep)) or not path.name.lower().removesuffix(".toml").strip("."):
        raise ValueError("Give the file a name.")
    name = path.name if path.suffix.lower() == ".toml" else f"{path.name}.toml"
    paths.check_name(name)
    return (user_folder("scenarios") if is_plain else paths.real(path.parent)) / name


def write_or_ask(
    screen: ActionScreen,
    path: Path,
    *,
    write: Callable[[bool], None],
    ask_other_name: Callable[[], None],
    notice: str,
    then: Callable[[], object],
) -> None:
    """Call `write(force)`, asking before it replaces a file. `notice` and `then` follow success."""

    def attempt(force: bool) -> None:
        try:
            if path.parent == user_folder("scenarios"):
                make_folder(path.parent)
            write(force)
        except OverwriteError as refusal:
            ask_to_overwrite(screen.app, path, refusal, lambda: attempt(force=True), ask_other_name)
        except BadInputError as error:
            screen.warn([printable(f"Not saved. {error}")])
        else:
            screen.app.clear_notifications()
            screen.notify(notice, markup=False, timeout=4)
            then()

    attempt(force=False)
