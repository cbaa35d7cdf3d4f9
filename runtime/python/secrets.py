"""Secrets."""

from __future__ import annotations

import re

from .facts import SECRET_PATTERNS, SECRET_PLACEHOLDER
from .text import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator


def secret_patterns(text: str, uses: str) -> Iterator[tuple[str, re.Pattern[str]]]:
    """Compiling all the patterns would take longer than the rest of the hook, so only those with a hint in the text."""
    lowered = text.lower()
    for use, name, hints, pattern in SECRET_PATTERNS:
        searched = lowered if pattern.startswith("(?i)") else text
        if use in uses and any(map(searched.__contains__, hints.split(" "))):
            yield name, re.compile(pattern, re.ASCII)


def hide_secrets(text: str, limit: int, uses: str = "block hide") -> str:
    """The start of a message, without keys and tokens. Code such as `token: string` is spared."""
    # More than is kept, so that the cut cannot leave half a secret unrecognised.
    text = text[: limit + 10_000]
    for _, pattern in secret_patterns(text, uses):
        text = pattern.sub(r"\1[redacted]", text)
    return clip(text, limit)


def redact(text: str, limit: int = 500) -> str:
    """The start of a text for a log, also without any value that is named like a secret."""
    return hide_secrets(text, limit, "block hide log")


def find_secret(text: str, is_known: Callable[[str], bool]) -> str | None:
    """The kind of the first certain secret, such as "a GitHub token". Never the secret itself."""
    for name, pattern in secret_patterns(text, "block"):
        for found in pattern.finditer(text):
            if not re.search(SECRET_PLACEHOLDER, found[2]) and not is_known(found[2]):
                return name
    return None
