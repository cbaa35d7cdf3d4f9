"""The condition on writes outside the folders that a session is meant to change."""

from __future__ import annotations

import json
import os
import re

from ..actions.work_dir import read_file
from ..globs import matching_file
from ..paths import join_path, paths_below, resolve_path
from ..place import Place, real_path, work_tree_of
from ..shell.file_use import USAGES
from ..shell.model import Command, base_name, git_folder, path_of
from ..shell.options import Options, among, entry_for, git_subcommand
from ..shell.values import excerpt
from ..shell.walk import walk_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..hook import Payload

NO_FILE = r"/(dev/(null|zero|tty|std(in|out|err)|(fd|shm|tcp|udp)/.*)|proc/self/fd/\d+)"
CHANGES_CHECKOUT = "add am apply checkout cherry-pick clean commit merge pull rebase reset restore revert stash switch"


def followed(path: str) -> str:
    return join_path(real_path(path))


def lies_in(path: str, folder: str) -> bool:
    return bool(paths_below(path, [followed(folder)]))


def other_targets(command: Command, place: Place) -> list[str]:
    """What programs make or change, beyond the contents of files."""
    program, args = command.program, command.args
    if among(program, "mkdir rmdir"):
        return Options(args, "-m --mode").operands
    if among(program, "chmod chown chgrp"):
        return [each for each in Options(args).operands if "/" in each]
    if program == "unzip":
        return Options(args, "-d").values("-d")
    if program == "wget":
        return Options(args, "-P --directory-prefix").values("-P --directory-prefix")
    if program == "curl":
        return Options(args, "--output-dir").values("--output-dir")
    if program == "tar" and args:
        options = Options([re.sub("^(?!-)", "-", args[0]), *args[1:]], "-C -f --directory --file")
        if options.has("-x --extract"):
            return options.values("-C --directory")
        return options.values("-f --file") if options.has("-c --create") else []
    if program != "git":
        return []
    subcommand, rest = git_subcommand(args)
    options = Options(rest, "-b --branch --depth -o --origin -c --config --filter")
    operands = options.operands
    if subcommand == "config" and options.has("--global"):
        has_value = len(operands) > 1 and operands[0] != "get" and not options.has("--get --get-all --get-regexp")
        return [place.home_dir + "/.gitconfig"] if has_value or options.has("--unset --unset-all") else []
    made = {"clone": operands[1:2], "init": operands[:1]}.get(subcommand)
    changes = among(subcommand, CHANGES_CHECKOUT) and operands[:1] not in (["list"], ["show"])
    return [path_of(git_folder(command), made[0] if made else ".")] if made is not None or changes else []


def changed_by(command: Command, place: Place) -> Iterator[str]:
    def itself(path: str) -> str:
        return join_path(followed(join_path(path, "..")), base_name(path))

    usage = entry_for(USAGES, command.program)
    files = usage(command.args) if usage else {}
    named = [*files.get("writes", []), *other_targets(command, place)]
    # Removing or replacing a link leaves its target alone, unless a slash follows its name.
    for path in [
        *(path for path, writes in command.redirects if writes),
        *(path_of(command.cwd, arg) for arg in named),
    ]:
        if not re.fullmatch(NO_FILE, path):
            yield itself(path) if command.program == "ln" and not os.path.isdir(path) else followed(path)
    for arg in files.get("removes", []):
        yield (followed if arg.endswith("/") else itself)(path_of(command.cwd, arg))


def main_git_of(top: str) -> str | None:
    """For the top of a linked worktree: the `.git` of its main checkout."""
    link = re.fullmatch(r"gitdir: (.*)[\\/]worktrees[\\/][^\\/]+", read_file(top + "/.git").strip())
    return link and followed(join_path(top, link[1]))


def is_in_worktree(path: str, place: Place) -> bool:
    """A session that starts in a linked worktree keeps to that one, and to the one that Claude has entered."""
    top, own = work_tree_of(path), work_tree_of(place.project_dir)
    if not top or not own or not (main := main_git_of(top)):
        return False
    return main == followed(own + "/.git") or (main == main_git_of(own) and lies_in(followed(place.cwd), top))


def is_temporary(path: str, place: Place) -> bool:
    folders = place.temp_dir, "/tmp", "/var/tmp", os.environ.get("CLAUDE_CODE_TMPDIR") or "/tmp"
    home = followed(place.home_dir)
    return any(lies_in(path, folder) and not (lies_in(home, folder) and lies_in(path, home)) for folder in folders)


def granted_folders(payload: Payload, place: Place) -> Iterator[object]:
    """The directories that the settings, `--add-dir` and `/add-dir` add."""
    from ..permission_rules import claude_command_line, last_entry_with, settings_files

    key = "additionalWorkingDirectories"
    yield from last_entry_with(key, payload).get("attachment", {}).get("snapshot", {}).get(key, [])
    for file in settings_files(place):
        try:
            settings = json.loads(read_file(file))
            yield from (settings.get("plansDirectory"), settings.get("autoMemoryDirectory"))
            listed = settings["permissions"]["additionalDirectories"]
            yield from listed if isinstance(listed, list) else []
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            continue
    # The arguments come joined by spaces, which a name may hold too.
    for names in re.findall(r"(?s) --add-dir[ =](.*?)(?= -|\Z)", claude_command_line()):
        for name in re.split(" (?=[/~.])", names.strip()):
            yield name if os.path.isdir(join_path(place.project_dir, name)) else name.split(" ")[0]


def is_granted(path: str, payload: Payload, place: Place) -> bool:
    from ..permission_rules import config_dir_of

    config = followed(config_dir_of(place))
    return any(
        re.match("(plans|agent-memory|projects/[^/]+/memory)(/|$)", rest) for rest in paths_below(path, [config])
    ) or any(
        isinstance(folder, str) and lies_in(path, resolve_path(folder, place.project_dir, place))
        for folder in granted_folders(payload, place)
    )


def writes_outside(payload: Payload, place: Place, allow: list[str]) -> str | None:
    """The file outside the project that a file tool or a shell command would change. `allow` holds globs."""
    named = payload["tool_input"].get("file_path") or payload["tool_input"].get("notebook_path")
    walk = walk_of(payload, place)
    if isinstance(named, str) and payload["tool_name"] != "Read":
        targets = [followed(resolve_path(named, place.cwd, place))]
    else:
        targets = [path for command in walk.commands if not command.is_remote for path in changed_by(command, place)]
    for path in dict.fromkeys(targets):
        if not (
            lies_in(path, place.project_dir)
            or is_temporary(path, place)
            or is_in_worktree(path, place)
            or any(matching_file(path, is_folder, place, allow, []) for is_folder in (False, True))
            or is_granted(path, payload, place)
        ):
            return excerpt(path)
    return excerpt(walk.line) if walk.is_cut_short else None
