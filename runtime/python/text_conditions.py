"""Conditions on the payload's text."""

from __future__ import annotations

import json
import re

from .globs import file_path
from .place import Place
from .secrets import find_secret, hide_secrets
from .text import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .hook import Payload


def field(payload: Payload, path: str) -> str | None:
    """A payload field by its dotted path, as text or else as JSON. `a|b` is the first that is there."""
    path, _, others = path.partition("|")
    value: Any = payload
    for key in path.split("."):
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        value = value.get(key) if isinstance(value, dict) else None
    if value is None and others:
        return field(payload, others)
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def field_text(payload: Payload, path: str) -> str:
    """The start of a field, for a message."""
    return hide_secrets(field(payload, path) or "", 2000)


def matches(payload: Payload, path: str, pattern: str) -> str | None:
    """The part of a field that matches a regular expression."""
    text = field(payload, path)
    found = None if text is None else re.search(pattern, text)
    # A match of no characters is still a match, and must not read as false.
    return found and (clip(found[0], 2000) or "(empty)")


def tool_words(payload: Payload, pattern: str) -> str | None:
    """As `matches`, on the tool's name without its server, as lower-case words."""
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", re.sub("^mcp__.*?__", "", payload["tool_name"]))
    return matches({"words": " ".join(words).lower()}, "words", pattern)


def lacks(payload: Payload, path: str, sections: list[str]) -> str | None:
    """The sections that no line of a field starts with, as a heading, a label or a list item."""
    text = field(payload, path)
    if text is None:
        return None
    starts = "".join("\n" + line.lstrip(" \t\r\xa0#*_>0123456789.)-") for line in text.lower().split("\n"))
    return ", ".join(section for section in sections if "\n" + section.lower() not in starts) or None


def secret_in_prompt(payload: Payload, allow: list[str]) -> str | None:
    """The kind of secret in the prompt. `allow` holds secrets that are none."""
    return find_secret(field(payload, "prompt") or "", allow.__contains__)


def secret_in_call(payload: Payload, place: Place, allow: list[str]) -> str | None:
    """The kind of secret that a tool is about to add. `allow` holds globs for files, or secrets that are none."""
    given = payload["tool_input"]
    edits = [given, *given["edits"]] if isinstance(given.get("edits"), list) else [given]
    keys = "content", "new_string", "new_source", "command"
    added = "\n".join(field(edit, key) or "" for edit in edits for key in keys)
    before = "\n".join(field(edit, "old_string") or "" for edit in edits)
    kind = find_secret(added, lambda found: found in allow or found in before)
    return None if kind and file_path(payload, place, allow, []) else kind
