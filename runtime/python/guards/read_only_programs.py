"""The programs that `read_only` knows. A command with a flag that is not listed is not read-only."""

from __future__ import annotations

import re

from ..shell.options import Options, among, entry_for, first
from ..tables import load_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READERS = load_table("tables/read-only.json")


def harmless_options(args: list[str], entry: dict[str, Any]) -> Options | None:
    """The options, if all of them are known to be harmless."""
    options = Options(args, entry.get("valued", ""))
    known = " ".join([entry.get("long", ""), entry.get("valued", ""), *("-" + each for each in entry["letters"])])
    if len(options.operands) > entry.get("most", len(args)):
        return None
    if "never" in entry and any(re.match(entry["never"], arg) for arg in args):
        return None
    # After `--grep --` the program may read as a flag what we took for an operand.
    has_flag_as_operand = any(word[:1] == "-" and word[1:] for word in options.operands)
    return options if all(among(name, known) for name, _ in options.flags) and not has_flag_as_operand else None


def reading_by_find(args: list[str]) -> tuple[list[str], list[str]] | None:
    start = next((at for at, arg in enumerate(args) if arg.startswith("-") or arg in ("(", "!")), len(args))
    rest = iter(args[start:])
    for arg in rest:
        if among(arg, READERS["find"]["valued"]):
            next(rest, None)
        elif not among(arg, READERS["find"]["plain"]):
            return None
    return [], args[:start]


def reading_by_git(args: list[str]) -> tuple[list[str], list[str]] | None:
    words = args[1:] if first(args) == "--no-pager" else args
    if words in map(str.split, READERS["gitLines"]):
        return [], []
    entry = entry_for(READERS["git"], first(words))
    if not entry or not (options := harmless_options(words[1:], entry)):
        return None
    if entry["shows"] == "list":
        return ([], []) if not options.operands or options.has("-l --list") else None
    # `HEAD:.env` names a file too.
    return [name for operand in options.operands for name in operand.split(":")], []


def reading_of(program: str, args: list[str]) -> tuple[list[str], list[str]] | None:
    """The files whose content a command shows, and those that it only lists. None unless it is known only to read."""
    if among(program, READERS["anyArguments"]):
        return [], []
    if among(program, "find git"):
        return reading_by_find(args) if program == "find" else reading_by_git(args)
    entry = entry_for(READERS["programs"], program)
    if not entry or not (options := harmless_options(args, entry)):
        return None
    operands = options.operands
    if "script" in entry:
        is_known = operands and re.match(entry["script"], operands[0], re.ASCII)
        return (operands[1:], []) if is_known else None
    if entry["shows"] == "matches":
        chosen = options.values("--include") + [glob for glob in options.values("-g --glob") if glob[:1] != "!"]
        return operands[0 if options.has("-e --regexp --files") else 1 :] + chosen, []
    return ([], operands) if entry["shows"] == "names" else (operands, [])
