"""Reading users' text, making it safe for a terminal, and formatting numbers."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, BinaryIO, SupportsFloat

from tactical.util.errors import BadInputError

BOM = "\ufeff"
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

DEEPEST = 32  # lists and tables within each other
# tomllib's time and memory grow with the square of a dotted key's length, so it must not see one.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{DEEPEST}}}")


def printable(text: str) -> str:
    """Text that is safe to send to a terminal."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def without_colours(text: str) -> str:
    """Without the terminal's colour codes, which a generator's saved output can hold."""
    return re.sub(r"\x1b\[[\d;]{0,40}m", "", text)


def check_text(text: str) -> None:
    """Refuse what could move a terminal's cursor or reverse its text."""
    if found := _UNSAFE.search(text):
        raise ValueError(f"holds the control character U+{ord(found[0]):04X}; remove it")


def read_text(path: Path, megabytes: int, kind: str, keep_bom: bool = False) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), megabytes, kind, keep_bom)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be read: {error.strerror}") from None


def read_stream(
    file: BinaryIO, source: str, megabytes: int, kind: str, keep_bom: bool = False
) -> str:
    raw = file.read(megabytes * 2**20 + 1)
    if len(raw) > megabytes * 2**20:
        raise BadInputError(f"{source}: over the limit of {megabytes} MB for a {kind}")
    try:
        return raw.decode("utf-8" if keep_bom else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInputError(f"{source}: line {line} is not UTF-8; save the file as UTF-8") from None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Parse TOML, refusing values too deep or too large to copy, print and write."""
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        table = tomllib.loads(text.removeprefix(BOM))
        _check_size(table, DEEPEST)
    except tomllib.TOMLDecodeError as error:
        cause = f"not valid TOML: {error}{_error_context(text, str(error))}"
    except RecursionError:
        cause = f"brackets or dotted keys are nested too deeply; the limit is {DEEPEST}"
    except ValueError:
        cause = "a number has too many digits"
    else:
        return table
    raise BadInputError(printable(f"{source}: {cause}"))


def _error_context(text: str, error: str) -> str:
    """Describes the text where the parser stopped, naming any look-alike character."""
    if not (place := re.search(r"line (\d+), column (\d+)\)$", error)):
        return ""
    line = text.removeprefix(BOM).replace("\r\n", "\n").split("\n")[int(place[1]) - 1]
    rest = line[int(place[2]) - 1 :]
    if not rest or " " <= rest[0] <= "~":
        return f", in: {line.strip()[:60]}"
    if rest[0] == "\r":
        return "; save the file with LF or CRLF line ends"
    if "\x00" in rest:
        return "; save the file as UTF-8"
    name = unicodedata.name(rest[0], "control character").lower()
    return f"; replace the {name} (U+{ord(rest[0]):04X}) there, or put it in plain quotes"


def _check_size(value: object, depth_left: int) -> None:
    if isinstance(value, dict | list):
        if not depth_left:
            raise RecursionError
        for inner in value.values() if isinstance(value, dict) else value:
            _check_size(inner, depth_left - 1)
    elif isinstance(value, int):
        str(value)  # hexadecimal can hold more digits than Python will print


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def listing(*parts: object) -> str:
    """Those that are not empty, zero or false, parted by commas."""
    return ", ".join(str(part) for part in parts if part)


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """A chance as a percentage. Only exactly 0 is shown as 0%, and only exactly 1 as 100%."""
    chance, least = float(chance), 10.0 ** -(places + 2)
    text = f"{chance:.{places}%}"
    if chance > 0 and text == f"{0:.{places}%}":
        return f"<{least:.{places}%}"
    if chance < 1 and text == f"{1:.{places}%}":
        return f">{1 - least:.{places}%}"
    return text
