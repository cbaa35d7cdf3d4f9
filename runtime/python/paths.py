"""Paths as text, with forward slashes on every platform."""

from __future__ import annotations

import posixpath

from .place import Place, real_path

# No system opens a longer path.
LONGEST_PATH = 4096


def has_drive(path: str) -> bool:
    return path[1:3] in (":", ":/") and path[0].isalpha()


def join_path(base: str, path: str = "") -> str:
    """`path` as seen from the folder `base`, without `.` and `..`."""
    base, path = base.replace("\\", "/"), path.replace("\\", "/")
    # Git Bash spells C:/ as /c/.
    if has_drive(base) and path[:3:2] in ("/", "//") and path[1:2].isalpha():
        path = path[1] + ":" + path[2:]
    path = path if has_drive(path) else posixpath.join(base, path)
    drive = path[:2].upper() if has_drive(path) else ""
    return drive + posixpath.normpath("/" + path[len(drive) :].lstrip("/"))


def resolve_path(path: str, cwd: str, place: Place) -> str:
    """The absolute path that Claude means, where `~` is the home."""
    return join_path(place.home_dir, "." + path[1:]) if path[:2] in ("~", "~/", "~\\") else join_path(cwd, path)


def spellings_of(path: str) -> list[str]:
    """An absolute path as written and, when that differs, with its symbolic links followed."""
    written = join_path(path)
    return list(dict.fromkeys([written, join_path(real_path(written))]))


def paths_below(path: str, folders: list[str]) -> list[str]:
    """What is left of `path` below each of the folders that hold it, or "." for the folder itself."""
    folded = str.lower if has_drive(path) else str
    starts = [folder.rstrip("/") + "/" for folder in folders]
    return [path[len(start) :] or "." for start in starts if folded(path + "/").startswith(folded(start))]


def project_relative(path: str, place: Place) -> str | None:
    """An absolute path from the project's root, or None outside the project."""
    roots = spellings_of(place.project_dir)
    return next((rest for spelling in spellings_of(path) for rest in paths_below(spelling, roots)), None)
