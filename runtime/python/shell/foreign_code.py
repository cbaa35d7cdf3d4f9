"""Other languages are opaque to us, except for a plain call that runs a command, uses a file or runs SQL."""

from __future__ import annotations

import re

from ..tables import load_table
from .model import Launch
from .options import among

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def source_of_call(call: str, rest: str, code: str, table: dict[str, Any]) -> list[str] | str:
    """`rest` is the code after the call's opening parenthesis."""
    text = "".join(found.groups("")) if (found := re.match(table["string"], rest)) else ""
    actions = (does for calls, follows, does in table["fileActions"] if among(call, calls) and re.match(follows, rest))
    if action := next(actions, ""):
        path = "~/" + (home[1] or "") if (home := re.match(table["home"], rest)) else text
        return path and action + " " + re.sub(r"[^\w~/.]", r"\\\g<0>", path)
    # Any SQL client stands for the library. An in-memory database holds nothing to lose.
    if among(call, table["takesSql"]) and re.match(table["sql"], text.lower()):
        return "" if ":memory:" in code else ["usql", "-c", text]
    if among(call, table["takesWords"]) and (words := re.match(table["words"], rest)):
        return re.sub(r"""(['"]),\s*""", r"\1 ", "".join(words.groups("")))
    # Many libraries have a `run` or an `exec` that takes text.
    uses_shell = "shell=True" in rest.partition("\n")[0] or (call == "exec" and "child_process" in code)
    return text if among(call, table["takesScript"]) or uses_shell else ""


def commands_in_code(code: str) -> list[Launch]:
    """The commands that stand for such calls in a program."""
    if not code:
        return []
    table = load_table("tables/inline-code.json")
    calls = re.findall(table["tokens"], re.sub(r"""\\['"`\\]""", "", code))
    sources = (source_of_call(call, rest, code, table) for call, rest in calls if call)
    return [Launch(source, stdin="") for source in sources if source]
