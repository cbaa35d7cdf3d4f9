"""PowerShell."""

from __future__ import annotations

import re

from ..tables import load_table

# Strings, the call operator, a comment, an escape, an assignment, a keyword, and punctuation that differs from bash's.
POWERSHELL_TOKENS = (
    r"""(?ia)'[^']*'|"[^"]*"|(?<![&>])& |#.*|`\r?\n|`.|\$\w{1,64} ?= ?"""
    r"|\b(?:if|elseif|foreach|while|else)(?= ?[({])|\$\{\w+\}|[$@]?\(|[{},]"
)


def respelled(found: re.Match[str]) -> str:
    token = found[0]
    if token[0] == '"':
        return token.replace("`n", "\n").replace("`", "\\")
    if token.startswith(("'", "#", "${")):
        return token
    if token[0] == "`":
        return " " if token.endswith("\n") else "\\" + token[1]
    if token.endswith("("):
        return "$( "
    if token[0] == "$":
        return token[1:].replace(" ", "")
    return {",": " ", "& ": " ", "{": "\n", "}": "\n"}.get(token, ": ")


def powershell_as_bash(script: str) -> str:
    """Respells everyday PowerShell as bash, closely enough to see which commands run on which paths."""
    for pattern, plain in load_table("tables/powershell.json")["plainForms"]:
        script = re.sub("(?ia)" + pattern, plain.replace("$", "\\"), script)
    script = re.sub(r"""(?s)@(['"])\r?\n(.*?)(\n\1@|\Z)""", lambda found: "'" + found[2].replace("'", "") + "'", script)
    script = script.replace("\\", "/")
    script = re.sub(
        r"(?i)\$env:(\w+)|\$(home|pwd)\b|%(\w{3,})%",
        lambda found: "${" + (found[1] or found[2] or found[3]).upper() + "}",
        script,
    )
    script = re.sub(POWERSHELL_TOKENS, respelled, script)
    return re.sub(r"(?i)\)\.(?:(Download)|Content\b)", lambda found: ") Download" if found[1] else ")", script)
