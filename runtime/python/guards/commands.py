"""The conditions that look for one kind of command."""

from __future__ import annotations

import re

from ..place import Place
from ..shell.model import Command
from ..shell.options import Options, git_subcommand
from ..shell.patterns import is_allowed, matches_loosely, parse_patterns
from ..shell.values import excerpt, first_download
from ..shell.walk import Walk, walk_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def first_not_allowed(found: list[Command], walk: Walk, allow: list[str]) -> str | None:
    """A line that could not be followed to its end counts as a match: the rest of it might be one."""
    allowed = parse_patterns(allow, walk.place) if found else []
    for command in found:
        if not is_allowed(command, allowed, walk.place):
            return excerpt(command.text)
    return excerpt(walk.line) if walk.is_cut_short else None


def runs(payload: Payload, place: Place, patterns: list[str], allow: list[str]) -> str | None:
    """The simple command that matches one of `patterns`, such as "nc" or "kubectl delete * --all"."""
    walk, parsed = walk_of(payload, place), parse_patterns(patterns, place)
    found = [command for command in walk.commands if any(matches_loosely(pattern, command) for pattern in parsed)]
    return first_not_allowed(found, walk, allow)


def is_push(command: Command, kind: str) -> bool:
    subcommand, rest = git_subcommand(command.args) if command.program == "git" else ("", [])
    options = Options(rest, "-o --push-option --repo --receive-pack --exec")
    if subcommand != "push" or options.has("-n --dry-run -h --help"):
        return False
    if kind == "any" or options.has("-f --force --mirror") or any(ref.startswith("+") for ref in options.operands):
        return True
    # A lease is the safe way to update one's own branch, but it rewrites a shared one all the same.
    shared = r"(^|:|heads/)(main|master|trunk|develop|production)$"
    names_shared = options.has("--all") or any(re.search(shared, ref) for ref in options.operands[1:])
    return options.has("--force-with-lease") and names_shared


def git_push(payload: Payload, place: Place, kind: str, allow: list[str]) -> str | None:
    """The `git push` that would change a remote ("any") or overwrite its history ("force")."""
    walk = walk_of(payload, place)
    return first_not_allowed([command for command in walk.commands if is_push(command, kind)], walk, allow)


def pipes_download(payload: Payload, place: Place, allow: list[str]) -> str | None:
    """The download whose content a shell or an interpreter would run. `allow` names the download."""
    walk = walk_of(payload, place)
    # The walk puts a download's marker, which holds its command's index, where a program's name would be.
    indexes = [int(each.name[2:-1]) for each in walk.commands if first_download(each.name) == each.name]
    return first_not_allowed([walk.commands[at] for at in indexes if at < len(walk.commands)], walk, allow)
