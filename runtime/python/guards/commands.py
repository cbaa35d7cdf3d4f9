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


def push_effect(command: Command) -> str | None:
    """What a `git push` does to the remote: "force", "delete" or "add". None for a dry run and any other command."""
    subcommand, rest = git_subcommand(command.args) if command.program == "git" else ("", [])
    options = Options(rest, "-o --push-option --repo --receive-pack --exec")
    has, refs = options.has_long, options.operands
    if subcommand != "push" or has("-n --dry-run -h --help"):
        return None
    # A lease is the safe way to update one's own branch, but it rewrites a shared one all the same.
    shared = r"(^|:|heads/)(main|master|trunk|develop|production)$"
    is_lease_on_main = has("--force-with-lease") and (has("--all") or any(re.search(shared, ref) for ref in refs[1:]))
    if has("-f --force --mirror") or is_lease_on_main or any(ref.startswith("+") for ref in refs):
        return "force"
    return "delete" if has("-d --delete --prune") or any(ref[:1] == ":" and ref[1:] for ref in refs) else "add"


def fetcher_of(command: Command, walk: Walk) -> Command | None:
    """The command that fetched this one. The walk puts a download's marker where a program's name would be."""
    at = int(command.name[2:-1]) if first_download(command.name) == command.name else len(walk.commands)
    return walk.commands[at] if at < len(walk.commands) else None


def git_push(payload: Payload, place: Place, kind: str, allow: list[str]) -> str | None:
    """The `git push` that would change a remote ("any") or overwrite its history ("force")."""
    walk = walk_of(payload, place)
    found = [each for each in walk.commands if (effect := push_effect(each)) and kind in ("any", effect)]
    return first_not_allowed(found, walk, allow)


def pipes_download(payload: Payload, place: Place, allow: list[str]) -> str | None:
    """The download whose content a shell or an interpreter would run. `allow` names the download."""
    walk = walk_of(payload, place)
    return first_not_allowed([found for each in walk.commands if (found := fetcher_of(each, walk))], walk, allow)
