"""Where the hook runs."""

from __future__ import annotations

import os


class Place:
    """`project_dir` is where the session started. `cwd` is where Claude is now, such as a subfolder or a worktree."""

    def __init__(self, cwd: object) -> None:
        self.cwd = cwd if cwd and isinstance(cwd, str) else os.getcwd()
        self.project_dir = os.environ.get("CLAUDE_PROJECT_DIR") or self.cwd
        self.home_dir = os.path.expanduser("~")
        self.temp_dir = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"


def real_path(path: str) -> str:
    """Follows symbolic links, as far as the path exists."""
    try:
        return os.path.realpath(path) if os.path.isabs(path) else path
    except (OSError, ValueError):
        return path


def work_tree_of(folder: str) -> str | None:
    """The top of the git work tree that holds a folder."""
    while not os.path.exists(os.path.join(folder, ".git")):
        if os.path.dirname(folder) == folder or len(folder) > 4096:
            return None
        folder = os.path.dirname(folder)
    return folder
