"""The condition on text that a call adds to a file."""

from __future__ import annotations

import json
import re

from ..actions.work_dir import read_file
from ..globs import matching_file
from ..paths import resolve_path
from ..place import Place
from ..text import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..hook import Payload

    # A file, and its text or a part of it: as a call would leave it, and as it is.
    Change = tuple[str, str, str]


def plain_text(value: object) -> str:
    return value.replace("\r\n", "\n") if isinstance(value, str) else ""


def current_text(path: str) -> str:
    try:
        return read_file(path, 4_000_000)
    except (OSError, ValueError):
        return ""


def cell_source(notebook: str, cell_id: object) -> str:
    try:
        cells = json.loads(notebook)["cells"]
        named = [cell for cell in cells if cell.get("id") == cell_id]
        named += [cell for at, cell in enumerate(cells) if cell_id == f"cell-{at}"]
        return plain_text("".join(named[0]["source"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        return ""


def changes_by_tool(given: dict[str, Any], path: str) -> Iterator[Change]:
    current = current_text(path)
    if "new_source" in given:
        before = "" if given.get("edit_mode") == "insert" else cell_source(current, given.get("cell_id"))
        if given.get("edit_mode") != "delete":
            yield path, plain_text(given["new_source"]), before
    elif "content" in given:
        yield path, plain_text(given["content"]), current
    else:
        for edit in given.get("edits") or [given]:
            old, text = plain_text(edit.get("old_string")), plain_text(edit.get("new_string"))
            if old and old in current:
                # The whole file, since an edit can complete a text that starts beside it.
                yield path, current.replace(old, text, -1 if edit.get("replace_all") else 1), current
            else:
                yield path, text, old


def changes_by_shell(payload: Payload, place: Place) -> Iterator[Change]:
    from ..shell.options import Options
    from ..shell.values import shown
    from ..shell.walk import walk_of
    from .written_secret import edits_by

    walk = walk_of(payload, place)
    if walk.is_cut_short:
        # What could not be followed might write any of the line's text.
        yield resolve_path("any", place.cwd, place), walk.line, ""
        return
    has_tee = any(each.program == "tee" and not Options(each.args).has("-a --append") for each in walk.commands)
    for path, text in walk.files.items():
        is_replaced = has_tee or any(path in each.replaced for each in walk.commands)
        yield path, shown(text), current_text(path) if is_replaced else ""
    for path, text, searched in edits_by(walk.commands):
        yield path, text, searched.replace("\\", "")


def added_match(pattern: str, after: str, before: str) -> str | None:
    """A match that `after` has more often than `before`: a new one, if there is one."""
    found = [each[0] for each in re.finditer(pattern, after)]
    known = [each[0] for each in re.finditer(pattern, before)] if found else []
    if len(found) <= len(known):
        return None
    return clip(min(found, key=set(known).__contains__).strip() or "(empty)", 200)


def adds(payload: Payload, place: Place, patterns: list[str], globs: list[str], allow: list[str]) -> str | None:
    """The text, matching one of `patterns`, that a file tool or a shell command would add to a file in `globs`."""
    given = payload["tool_input"]
    named = given.get("file_path") or given.get("notebook_path")
    is_file_tool = isinstance(named, str)
    changes = (
        changes_by_tool(given, resolve_path(named, place.cwd, place))
        if is_file_tool
        else changes_by_shell(payload, place)
    )
    # As exceptions, since .gitignore's grammar cannot leave out a file whose folder matches.
    allow = [*allow, *(glob[1:] for glob in globs if glob.startswith("!"))]
    for path, after, before in changes:
        if not path.startswith("/dev/") and matching_file(path, False, place, globs, allow):
            for pattern in patterns:
                if added := added_match(pattern, after, before):
                    return added
    return None
