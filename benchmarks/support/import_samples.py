"""The importers' samples, and the same files as people save or mangle them."""

import re
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"

SAVED = {
    "clean": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "curly": lambda text: re.sub(r'"([^"]*)"', "\u201c\\1\u201d", text).replace("'", "\u2019"),
    "upper": str.upper,
    "lower": str.lower,
}
_SCRAPS = ["", "\n", "\t", "(", ")", "0", "-", "9" * 30, '"', "null", "[]", "{}", " or ", "/", "\0"]


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def mangled(text, rng):
    """With a few words or marks replaced, and perhaps cut short."""
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        pieces[rng.randrange(len(pieces))] = rng.choice([*_SCRAPS, rng.choice(pieces)])
    return "".join(pieces[: rng.choice([len(pieces)] * 4 + [rng.randrange(len(pieces))])])
