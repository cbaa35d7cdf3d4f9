"""Looks through folders as a shell glob or a recursive program would."""

from __future__ import annotations

import os
import re

from ..globs import is_anchored, name_fits
from ..paths import join_path, paths_below
from ..place import Place, real_path
from ..shell.model import base_name
from ..shell.options import among
from ..shell.printed import has_wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # Whether a program takes a file, or enters a folder.
    Takes = Callable[[str, bool], bool]

MOST_FOLDERS = 20_000
LARGEST_FILE = 4_000_000
# Other people's code and tools' caches: large, and no place for the project's own files.
INSTALLED_FOLDERS = "node_modules site-packages __pycache__ .mypy_cache .pnpm-store"


class TooLargeError(Exception):
    """A look that could not be finished. The message names what was too large."""


def expands_to(segment: str, name: str) -> bool:
    """Whether the shell would expand one segment of a path to this name. As there, `*` leaves dotfiles out."""
    is_visible = segment.startswith(".") or not name.startswith(".")
    return segment == name or (is_visible and len(segment) < 256 and name_fits(name, segment))


def covers(path: str, file: str) -> bool:
    """Whether an absolute path, which may hold globs, names a file or one of its folders."""
    segments, names = ((each if each[:1] == "/" else each.lower()).rstrip("/").split("/") for each in (path, file))
    return len(segments) <= len(names) and all(map(expands_to, segments, names))


def glob_source(glob: str) -> str:
    """A regular expression for a glob, in which `*` stays within one name and `**` does not."""

    def source(found: re.Match[str]) -> str:
        piece = found[0]
        if piece[0] in "*?":
            return {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}.get(piece, ".*")
        if len(piece) == 1 or piece[0] == "\\":
            return re.escape(piece[-1])
        if piece[0] == "{":
            return "(?:" + "|".join(map(glob_source, piece[1:-1].split(","))) + ")"
        ranges = re.findall(r"\w-\w|.", piece[1:-1].lstrip("!^"))
        inside = "".join(each if len(each) == 3 and each[0] <= each[2] else re.escape(each) for each in ranges)
        return ("[^" if piece[1] in "!^" else "[") + inside + "]"

    return re.sub(r"\*\*/|\*+|\[[!^]?[\w.-]+\]|\{[^{}]*\}|\\?\W", source, glob)


def glob_test(glob: str, ignores_case: bool = False) -> Takes:
    """Makes a test of relative paths from one line of a .gitignore, without its `!`."""
    start = "^" if "/" in glob[:-1] else "(?:^|/)"
    expression = re.compile(start + glob_source(glob.strip("/")) + "$", re.IGNORECASE if ignores_case else 0)
    return lambda path, is_folder: (is_folder or not glob.endswith("/")) and bool(expression.search(path))


def path_below(path: str, folder: str) -> str:
    return next(iter(paths_below(path, [folder])), path)


def text_on_disk(file: str) -> str | None:
    """The text of a regular file, or None if it is none or is too large."""
    try:
        if not os.path.isfile(file) or os.path.getsize(file) > LARGEST_FILE:
            return None
        with open(file, encoding="utf-8", errors="replace", newline="") as stream:
            return stream.read()
    except OSError:
        return None


class Disk:
    """`below` leaves out files whose names show that they match none of the `globs`."""

    def __init__(self, place: Place, globs: list[str]) -> None:
        self.place, self.globs, self.folders_seen = place, [glob for glob in globs if glob[:1] != "!"], 0
        named = [[name for name in glob.lower().split("/") if name.strip("*~")] for glob in self.globs]
        self.last_names = [names[-1] if names else "*" for names in named]
        self.rules: dict[str, list[tuple[str, Takes]] | None] = {}

    def entries(self, folder: str) -> list[os.DirEntry[str]]:
        self.folders_seen += 1
        try:
            return sorted(os.scandir(folder), key=lambda entry: entry.name)
        except (OSError, ValueError):
            return []

    def is_visible(self) -> bool:
        return os.path.isdir(self.place.project_dir)

    def expand(self, path: str) -> list[str]:
        """What the shell makes of an absolute path. As in zsh, `**` goes down any number of folders."""
        if not has_wildcard(path) or os.path.lexists(path):
            return [path]
        segment, found = base_name(path), []

        def takes(each: str, is_folder: bool) -> bool:
            is_visible = not base_name(each).startswith(".")
            if is_visible and is_folder:
                found.append(each)
            return is_visible

        for folder in self.expand(join_path(path, "..")):
            if segment == "**":
                found.extend([folder, *self.below(folder, takes)])
            else:
                names = [entry.name for entry in self.entries(folder)] if has_wildcard(segment) else [segment]
                found.extend(join_path(folder, name) for name in names if expands_to(segment, name))
        return found

    def may_matter(self, name: str) -> bool:
        """A quick test that some name in a file's path must pass for the file to match one of the globs."""
        return any(name_fits(name.lower(), each) for each in self.last_names)

    def matters(self, path: str) -> bool:
        return any(map(self.may_matter, f"{path}/{join_path(real_path(path))}".split("/")))

    def below(self, root: str, takes: Takes, follows_links: bool = False) -> list[str]:
        """The files below a folder that a program takes.

        At the limit it raises `TooLargeError`, unless the program would take no file that is named as in the globs.
        """
        files, linked, queue = [], set(), [(root, self.matters(root))]
        for folder, is_wanted in queue:
            if self.folders_seen > MOST_FOLDERS:
                if any("/" in glob or takes(join_path(root, re.sub("[*?]", "x", glob)), False) for glob in self.globs):
                    raise TooLargeError(join_path(root, "**") + " (too many folders to check)")
                break
            for entry in self.entries(folder):
                name, is_link = entry.name, entry.is_symlink()
                # Of git's own files only the configuration is text that can hold a secret.
                if (is_link and not follows_links) or (folder.endswith("/.git") and name != "config"):
                    continue
                path = f"{folder.rstrip('/')}/{name}"
                wanted = is_wanted or self.may_matter(name) or (is_link and self.matters(path))
                if not (os.path.isdir(path) if is_link else entry.is_dir()):
                    if wanted and takes(path, False):
                        files.append(path)
                elif not among(name, INSTALLED_FOLDERS) and takes(path, True):
                    if not is_link or real_path(path) not in linked:
                        queue.append((path, wanted))
                    if is_link:
                        linked.add(real_path(path))
        return files

    def is_ignored(self, path: str, is_folder: bool, root: str) -> bool | None:
        """True if an ignore file names this very path, False if one makes an exception for it, and else None.

        Above the `root` of a search, ripgrep can overlook a rule that has a slash in it, so there it does not count.
        """
        folders, in_repository, at = [], False, path
        while not in_repository and at != join_path(at, ".."):
            at = join_path(at, "..")
            folders.append(at)
            in_repository = self.rules_in(at, ".git") is not None
        for name in [".rgignore", ".ignore", *([".gitignore", ".git"] if in_repository else [])]:
            for folder in folders:
                rules = self.rules_in(folder, name) or []
                rest = path_below(path, folder) if rules else ""
                for line, fits in reversed(rules):
                    is_sure = line[0] == "!" or not is_anchored(line) or len(folder) >= len(root)
                    if is_sure and fits(rest, is_folder):
                        return line[0] != "!"
        return None

    def rules_in(self, folder: str, name: str) -> list[tuple[str, Takes]] | None:
        """The rules of an ignore file, or None if the folder has none of that name."""
        path = f"{folder}/{name}"
        if path not in self.rules:
            text = text_on_disk(path + "/info/exclude" if name == ".git" else path) or ""
            lines = [line for line in map(str.rstrip, text.split("\n")) if line and line[0] != "#"]
            rules = [(line, glob_test(line.removeprefix("!"))) for line in lines]
            self.rules[path] = rules if os.path.lexists(path) else None
        return self.rules[path]
