"""Text that is unknown, because nothing runs.

Such a piece stands in its string as a marker made of Unicode noncharacters, which survives quoting, word splitting and
being parsed again by `sh -c` or `eval`.
"""

from __future__ import annotations

import re

from ..paths import join_path

# Text that is unknown, because nothing runs, stands as a marker: this, a letter for its kind, a name, and U+FDD1.
MARK = "\ufdd0"
SOMETHING = "\ufdd0s\ufdd1"
SEALS = {ord(char): 0xFDD2 + at for at, char in enumerate(" '\"()&;$|<>{}#`")}
UNSEALS = {seal: char for char, seal in SEALS.items()}


def marker(kind: str, name: object) -> str:
    """The kinds: "v" for a variable, "o" for a program's output, "n" and "s" for those when they cannot be empty,
    and "d" for a download by the command at an index.
    """
    return f"{MARK}{kind}{name}\ufdd1"


def emptied(text: str) -> str:
    """The text if everything that may be empty is."""
    return re.sub(r"\ufdd0[vo]\w*\ufdd1", "", text) if MARK in text else text


def filled(text: str) -> str:
    """The text if nothing in it is empty."""
    return text.replace(MARK + "v", MARK + "n").replace(MARK + "o", MARK + "s")


def first_download(text: str) -> str | None:
    found = re.search(r"\ufdd0d\d+\ufdd1", text) if MARK in text else None
    return found and found[0]


def sealed(path: str) -> str:
    """Keeps one of the machine's own paths in one piece, so that a verdict does not depend on a space in it."""
    return join_path(path).translate(SEALS)


def shell_quoted(word: str) -> str:
    return "'" + word.replace("'", "'\\''") + "'"


def unsealed(text: str) -> str:
    return text if text.isascii() else text.translate(UNSEALS)


def shown(text: str) -> str:
    """A text for people to read: an unknown variable is `${NAME}`, other unknown text `$(…)`."""
    return re.sub(r"\ufdd0[osd]\w*\ufdd1", "$(…)", re.sub(r"\ufdd0[vn](\w*)\ufdd1", r"${\1}", unsealed(text)))


def excerpt(text: str) -> str:
    return shown(text[:300]) + ("…" if len(text) > 300 else "")
