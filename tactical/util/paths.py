"""Paths as people type or drop them, and file names that every system accepts."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from tactical.util.errors import BadInputError
from tactical.util.text import printable

ON_WINDOWS = os.name == "nt"
LONGEST_NAME = 255  # bytes

_WINDOWS_PATH = re.compile(r"""["']?([A-Za-z]:[\\/]|\\\\)""")
_ESCAPED = re.compile(r"\\([^\w.-])")
FORBIDDEN = '<>:"/\\|?*'
# Windows takes these for devices, whatever suffix follows.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *", re.IGNORECASE)


def from_typed(text: str) -> Path:
    """The path in a text box, which a terminal may have escaped, quoted or made a file:// URL.

    A relative path stays relative, and an unknown `~user` stays as it is.
    """
    text = text.strip()
    if not os.path.lexists(text):
        text = _unquoted(text)
    if "\0" in text:
        raise BadInputError(printable(f"{text}: a path cannot hold a null character"))
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on "~typo"


def real(path: Path | str) -> Path:
    """The absolute path, with its links followed."""
    try:
        return Path(os.path.realpath(path))
    except FileNotFoundError:
        raise BadInputError("the working folder has been deleted; give a full path") from None


def check_name(name: str) -> None:
    """Refuse a file name that Windows would, on any system, so that files can be sent to anyone."""
    if fault := _fault(name):
        raise BadInputError(printable(fault))


def slug(title: str) -> str:
    """A valid file name, without a suffix, made from any title."""
    name = "-".join(re.findall(r"\w+", title.lower()))[:60] or "untitled"
    return f"{name}-1" if _DEVICE.fullmatch(name) else name


def valid_name(stem: str, suffix: str) -> str:
    """The two joined, with the stem made a slug if the name would not be valid."""
    return slug(stem) + suffix if _fault(stem + suffix) else stem + suffix


def _unquoted(text: str) -> str:
    if ON_WINDOWS or _WINDOWS_PATH.match(text):  # a backslash there is no escape
        if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
            text = text[1:-1]
    elif text.startswith(("'", '"')):
        with suppress(ValueError):  # the quote is never closed, so it is part of the name
            text = " ".join(shlex.split(text))
    else:
        text = _ESCAPED.sub(r"\1", text)
    if url := re.fullmatch(r"file://(?:localhost)?(/.*)", text, re.IGNORECASE):
        from urllib.request import url2pathname  # slow to import

        return url2pathname(url[1])
    return text


def _fault(name: str) -> str:
    """Why Windows would refuse the name, if it would."""
    for character in name:
        if character in FORBIDDEN or character < " ":
            return f"a file's name cannot hold {character} (Windows forbids {' '.join(FORBIDDEN)})"
    if device := _DEVICE.fullmatch(name.partition(".")[0]):
        return f'Windows reserves the name "{device[1]}" for a device; choose another'
    if name.endswith((".", " ")):
        return "a file's name cannot end with a dot or a space, which Windows drops"
    if len(name.encode(errors="replace")) > LONGEST_NAME:
        return f"the file's name is over the limit of {LONGEST_NAME} bytes"
    return ""
