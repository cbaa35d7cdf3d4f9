"""The conditions on which files a call reads or writes."""

from __future__ import annotations

import re

from ..globs import file_path, is_anchored, matching_file, name_fits
from ..paths import join_path, project_relative, resolve_path
from ..place import Place, work_tree_of
from ..shell.file_use import USAGES
from ..shell.model import Command, base_name, path_of
from ..shell.options import among, entry_for
from ..shell.printed import has_wildcard
from ..shell.values import excerpt
from ..shell.walk import walk_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload

# In all the paths of one command line. Each costs several looks at the disk.
MOST_PATH_SEGMENTS = 20_000


def expands_to(segment: str, name: str) -> bool:
    """Whether the shell would expand one segment of a path to this name. As there, `*` leaves dotfiles out."""
    is_visible = segment.startswith(".") or not name.startswith(".")
    return segment == name or (is_visible and len(segment) < 256 and name_fits(name, segment))


def covers(path: str, file: str) -> bool:
    """Whether an absolute path, which may hold globs, names a file or one of its folders."""
    segments, names = (each.rstrip("/").split("/") for each in (path, file))
    return len(segments) <= len(names) and all(map(expands_to, segments, names))


def reached_file(path: str, is_whole: bool, place: Place, globs: list[str], allow: list[str]) -> str | None:
    """As `matching_file`, for a path that may hold shell globs. With `is_whole`, a folder stands for its files."""
    direct = matching_file(path, False, place, globs, allow)
    direct = direct or (matching_file(path, True, place, globs, allow) if is_whole else None)
    if direct or not (is_whole or has_wildcard(path)):
        return direct
    folder, name = join_path(path, ".."), base_name(path)
    # `dist/*` is unlikely to hold a lockfile; `*.lock` in the root and `.env*` anywhere are likely to.
    is_aimed = has_wildcard(name) and (name[0] != "*" or project_relative(folder, place) == ".")
    roots = {place.project_dir, work_tree_of(place.cwd) or place.project_dir}
    candidates = [path.replace("*", "")] if "*" in path else []
    # We do not list folders, so each glob gives a sample of the files that it protects.
    for glob in globs:
        sample = re.sub(r"\*+|\?", "x", glob.removeprefix("**/") if glob.startswith("*") else glob.removeprefix("/"))
        if glob.startswith("!"):
            continue
        if is_anchored(glob):
            files = [file for root in roots if covers(path, file := resolve_path(sample, root, place))]
            candidates += [file for file in files if is_whole or not covers(path, join_path(file, ".."))]
        elif is_aimed and expands_to(name, sample):
            candidates.append(join_path(folder, sample))
    reaches = any(matching_file(candidate, False, place, globs, allow) for candidate in candidates)
    return (project_relative(path, place) or path) if reaches else None


def targets_of(command: Command, is_writing: bool) -> list[tuple[str, str]]:
    """Each file that a command reads or writes, with how it uses it."""
    usage = entry_for(USAGES, command.program)
    files = usage(command.args) if usage else {}
    targets = [(path, "redirects") for path, is_written in command.redirects if is_written == is_writing]
    for use in ("writes", "copies", "removes") if is_writing else ("reads",):
        targets += [(path_of(command.cwd, arg), use) for arg in files.get(use, [])]
    return targets


def through_shell(payload: Payload, place: Place, globs: list[str], allow: list[str], is_writing: bool) -> str | None:
    walk, segments = walk_of(payload, place), 0
    local = [command for command in walk.commands if not command.is_remote]
    for path, use in dict.fromkeys(target for command in local for target in targets_of(command, is_writing)):
        segments += path.count("/")
        if segments > MOST_PATH_SEGMENTS:
            break
        # Outside the project, a copy is only a backup.
        if use == "copies" and not project_relative(path, place):
            continue
        if found := reached_file(path, use == "removes", place, globs, allow):
            return excerpt(found)
    # The part that could not be followed might touch anything.
    return excerpt(walk.line) if walk.is_cut_short or segments > MOST_PATH_SEGMENTS else None


def writes(payload: Payload, place: Place, globs: list[str], allow: list[str]) -> str | None:
    """The file matching `globs` that a file tool or a shell command would change or remove."""
    if among(payload["tool_name"], "Write Edit MultiEdit NotebookEdit"):
        return file_path(payload, place, globs, allow)
    return through_shell(payload, place, globs, allow, True)


def reads(payload: Payload, place: Place, globs: list[str], allow: list[str]) -> str | None:
    """The file matching `globs` whose content a file tool or a shell command would read."""
    if not among(payload["tool_name"], "Read Grep"):
        return through_shell(payload, place, globs, allow, False)
    glob, folder = payload["tool_input"].get("glob"), payload["tool_input"].get("path")
    named = file_path(payload, place, globs, allow)
    if named or not isinstance(glob, str) or glob.startswith("!"):
        return named
    folder = resolve_path(folder if isinstance(folder, str) else ".", place.cwd, place)
    return reached_file(join_path(folder, glob), False, place, globs, allow)
