"""A handout as HTML or Markdown. In both, every value is escaped unless a template says not."""

import html
import re
from pathlib import Path

from jinja2 import Template
from markupsafe import Markup

from tactical.handouts.environment import environment
from tactical.util import files
from tactical.util.caches import process_cache
from tactical.util.errors import BadInputError
from tactical.util.text import printable

BATTLES = 1000

_FORMATS = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md"}
_INLINE = re.compile(r"[\\`*_\[\]|~#$]")
# What would begin a list or a rule, or underline the line before.
_OPENING = re.compile(r"^\d+(?=[.)]( |$))|^(?=[-+]( |$)|[-= ]+$)")


def check(path: Path, force: bool) -> None:
    """Refuse what cannot be written, before any battle is fought for it."""
    if path.suffix.lower() not in _FORMATS:
        raise BadInputError(printable(f"{path}: end the name with .html or .md, to say which kind"))
    files.check_writable(path, force)


def write(page: object, path: Path, force: bool, kind: str = "page") -> None:
    files.write_text(path, render(page, path.suffix, kind), force)


def render(page: object, suffix: str, kind: str = "page") -> str:
    """`kind` names the template: "page" for a Handout, or "chronicle" for a Chronicle."""
    return _template(f"{kind}.{_FORMATS[suffix.lower()]}").render(page=page)


@process_cache(4)
def _template(name: str) -> Template:
    is_html = name.endswith(".html")
    templates = environment(autoescape=is_html, finalize=None if is_html else _as_markdown)
    return templates.get_template(name)


def _as_markdown(value: object) -> str:
    if isinstance(value, Markup):
        return value
    text = html.escape(_INLINE.sub(r"\\\g<0>", " ".join(str(value).split())), quote=False)
    return _OPENING.sub(r"\g<0>\\", text) if text else ""
