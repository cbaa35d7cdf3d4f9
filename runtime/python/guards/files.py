"""The conditions on which files a call reads or writes."""

from __future__ import annotations

import os
import re

from ..globs import file_path, is_anchored, matching_file
from ..paths import join_path, project_relative, resolve_path
from ..place import Place, work_tree_of
from ..searches.disk import Disk, TooLargeError, covers, expands_to, path_below
from ..searches.reached import listers_in, paths_for, shown_by
from ..searches.search import grep_tool_args
from ..shell.file_use import USAGES
from ..shell.model import Command, base_name, path_of
from ..shell.options import among, entry_for
from ..shell.printed import has_wildcard
from ..shell.values import excerpt
from ..shell.walk import walk_of
from .harmless_writes import is_harmless, is_scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..hook import Payload

# In all the paths of one command line. Each costs several looks at the disk.
MOST_PATH_SEGMENTS = 20_000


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
    # Each glob gives a sample of the files that it protects, since the line itself may be about to make them.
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


class Look:
    """One call's look for files that match the globs."""

    def __init__(self, place: Place, globs: list[str], allow: list[str]) -> None:
        self.place, self.globs, self.allow = place, globs, allow
        self.disk = Disk(place, globs)
        self.listers: list[Command] = []

    def on_disk(self, path: str) -> str | None:
        return matching_file(path, False, self.place, self.globs, self.allow)

    def named(self, path: str, is_whole: bool = False) -> str | None:
        """A name such as `*`, `*.json` or `.[!.]*` says little, so the disk decides what it stands for."""
        if base_name(path).startswith(("*", ".[!.]*")) and self.disk.is_visible():
            return self.on_disk(path)
        return reached_file(path, is_whole, self.place, self.globs, self.allow)

    def shown(self, command: Command) -> str | None:
        """The first matching file of which a command would print something without naming it."""
        files = filter(self.disk.matters, shown_by(command, self.listers, self.disk))
        return next(filter(None, map(self.on_disk, files)), None)

    def copied(self, command: Command, source: str, folder: str) -> list[str]:
        """The files that a copy into a folder names there, and those that it would overwrite."""
        target, files = path_of(command.cwd, f"{folder[:5000]}/{base_name(source)}"), []
        # Outside the project, a copy is only a backup.
        if not project_relative(target, self.place):
            return []
        for each in self.disk.expand(path_of(command.cwd, source)):
            to = join_path(target, "../" + base_name(each)) if has_wildcard(base_name(source)) else target
            files += self.overwritten(each, to)
        return [target, *files]

    def overwritten(self, source: str, target: str) -> list[str]:
        def there(path: str) -> str:
            return join_path(target, path_below(path, source))

        if not os.path.isdir(source):
            return [target] if os.path.lexists(target) else []
        return list(map(there, self.disk.below(source, lambda path, _: os.path.lexists(there(path)))))

    def targets_of(self, command: Command, is_writing: bool) -> list[tuple[str, bool]]:
        """Each file that a command reads by name or writes, and whether all that is below it goes too."""
        usage = entry_for(USAGES, command.program)
        files = usage(command.args) if usage else {}
        targets = [(path, False) for path, is_written in command.redirects if is_written == is_writing]
        if not is_writing:
            return targets + [(path_of(command.cwd, arg), False) for arg in files.get("reads", [])]
        for use in ("writes", "removes"):
            for arg in files.get(use, []):
                on_disk = filter(self.may_match, paths_for(arg, command, self.listers, self.disk))
                targets += [(path, use == "removes") for path in (path_of(command.cwd, arg), *on_disk)]
        copies = [
            path for source in files.get("copies", []) for path in self.copied(command, source, files["writes"][0])
        ]
        return targets + [(path, False) for path in copies]

    def may_match(self, path: str) -> bool:
        return self.disk.matters(path) or os.path.isdir(path)

    def is_scratch(self, path: str) -> bool:
        """In a temporary folder, only a glob that starts at the disk's root protects a file."""
        absolute = [glob for glob in self.globs if glob.startswith("//")]
        return is_scratch(path, self.place) and not reached_file(path, True, self.place, absolute, [])

    def through_shell(self, payload: Payload, is_writing: bool) -> str | None:
        walk, segments, passed = walk_of(payload, self.place), 0, set()
        local = [command for command in walk.commands if not command.is_remote]
        self.listers = listers_in(local)
        for command in local:
            for path, is_whole in self.targets_of(command, is_writing):
                if (path, is_whole) in passed:
                    continue
                segments += path.count("/")
                if segments > MOST_PATH_SEGMENTS:
                    return walk.line
                if not (found := self.named(path, is_whole)):
                    passed.add((path, is_whole))
                elif not is_writing or not (
                    self.is_scratch(path) or is_harmless(path, command, walk.line, local, self.place)
                ):
                    return found
            if not is_writing and (found := self.shown(command)):
                return found
        return walk.line if walk.is_cut_short else None


def or_too_large(find: Callable[[], str | None]) -> str | None:
    """What could not be followed or looked through might be any file."""
    try:
        found = find()
    except TooLargeError as error:
        found = str(error)
    return found and excerpt(found)


def writes(payload: Payload, place: Place, globs: list[str], allow: list[str]) -> str | None:
    """The file matching `globs` that a file tool or a shell command would change or remove."""
    look = Look(place, globs, allow)
    if not among(payload["tool_name"], "Write Edit MultiEdit NotebookEdit"):
        return or_too_large(lambda: look.through_shell(payload, True))
    found = file_path(payload, place, globs, allow)
    return None if found and look.is_scratch(join_path(place.project_dir, found)) else found


def reads(payload: Payload, place: Place, globs: list[str], allow: list[str]) -> str | None:
    """The file matching `globs` whose content a file tool or a shell command would read."""
    look = Look(place, globs, allow)
    if not among(payload["tool_name"], "Read Grep"):
        return or_too_large(lambda: look.through_shell(payload, False))
    glob, folder = payload["tool_input"].get("glob"), payload["tool_input"].get("path")
    named = file_path(payload, place, globs, allow)
    if named or payload["tool_name"] == "Read":
        return named
    folder = resolve_path(folder if isinstance(folder, str) else ".", place.cwd, place)
    aimed = look.named(join_path(folder, glob)) if isinstance(glob, str) and not glob.startswith("!") else None
    search = Command(["rg", *grep_tool_args(payload), folder], folder)
    return aimed or or_too_large(lambda: look.shown(search))
