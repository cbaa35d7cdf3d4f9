"""Where the project's commands run."""

from __future__ import annotations

import os

from ..place import Place, work_tree_of


def read_file(file: str, limit: int = -1) -> str:
    """A file's text, or nothing if there is no such file."""
    if not os.path.isfile(file):
        return ""
    with open(file, encoding="utf-8", errors="replace") as stream:
        return stream.read(limit).lstrip("\ufeff")


def work_dir(place: Place) -> str:
    """The project's root, or the same folder in the worktree that Claude has entered."""
    top, project_top = work_tree_of(place.cwd), work_tree_of(place.project_dir)
    if not top or not project_top or top == project_top:
        return place.project_dir
    # A submodule has a `.git` file too, but it does not point into `worktrees`.
    if os.path.basename(os.path.dirname(read_file(os.path.join(top, ".git")).strip())) != "worktrees":
        return place.project_dir
    return os.path.normpath(os.path.join(top, os.path.relpath(place.project_dir, project_top)))


def project_has(place: Place, names: list[str]) -> str | None:
    """The first of these names that exists at the top of the project."""
    root = work_dir(place)
    return next((name for name in names if os.path.exists(f"{root}/{name}")), None)
