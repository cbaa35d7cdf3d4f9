"""Skipping a check when nothing has changed."""

from __future__ import annotations

import os
import re

from ..data_files import data_path
from ..place import Place
from .commands import digest, fails, keep_state
from .git import git
from .transcript import may_have_deleted, turn_start
from .work_dir import read_file, work_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def stamp_of(file: str) -> tuple[int, float, float] | None:
    """A file's size and times. `mv` and `cp -p` cannot keep the time of the inode's change."""
    try:
        stats = os.lstat(file)
    except OSError:
        return None
    return stats.st_size, stats.st_mtime, stats.st_ctime


def project_files(folder: str, start: float | None, found: set[str]) -> set[str]:
    """Adds the files that git does not ignore, also deleted ones and those of submodules."""
    is_repository = os.path.exists(os.path.join(folder, ".git"))
    listing = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard") if is_repository else None
    if listing is not None and start:
        # What `git rm` or a commit has deleted is no longer listed.
        for commit in "HEAD@{" + str(int(start) - 1) + " +0000}", "HEAD":
            deleted = git(folder, "diff-index", "-z", "--name-only", "--cached", "--diff-filter=D", commit, "--")
            if deleted is not None:
                listing += deleted
                break
    # Stands in for .gitignore outside a repository.
    generated = r"node_modules|\.?venv|__pycache__|\.\w*cache|\.tox|\.?coverage|target|\.DS_Store"
    if listing is None:
        listing = "\0".join(name for name in os.listdir(folder) if not re.fullmatch(generated, name))
    for name in listing.split("\0"):
        if not name or {".git", ".claude"} & set(name.split("/")):
            continue
        if len(found) > 200_000:
            raise RuntimeError("too many files")
        path = os.path.normpath(os.path.join(folder, name))
        if os.path.isdir(path) and not os.path.islink(path):
            project_files(path, start, found)
        else:
            found.add(path)
    return found


def repository_of(root: str) -> str | None:
    """The top of the repository, unless there is none or it ignores the project."""
    try:
        up = git(root, "rev-parse", "--show-cdup")
    except RuntimeError:
        return None
    if up is None or (up.strip() and git(root, "check-ignore", ".")):
        return None
    return os.path.normpath(os.path.join(root, up.strip()))


def has_changed_since(start: float, top: str, files: set[str], same_names: bool | None, payload: Payload) -> bool:
    def is_new(path: str) -> bool:
        stamp = stamp_of(path) or stamp_of(os.path.dirname(path))
        return stamp is not None and max(stamp[1:]) > start

    def has_new_entry(folder: str) -> bool:
        names = os.listdir(folder) if os.path.isdir(folder) else []
        return any(is_new(os.path.join(folder, name)) for name in names if name != ".git")

    folders = {top}
    for file in files:
        if is_new(file) and (not same_names or os.path.lexists(file)):
            return True
        folder = os.path.dirname(file)
        while len(folder) > len(top):
            folders.add(folder)
            folder = os.path.dirname(folder)
    # A deleted untracked file shows only in its folder's time. So does a new cache, but that is there to be seen.
    changed = [] if same_names else list(filter(is_new, folders))
    return bool(changed) and (
        same_names is False or not all(map(has_new_entry, changed)) or may_have_deleted(payload, start)
    )


def fails_after_changes(
    payload: Payload, place: Place, command: str, timeout: float, exit_codes: list[int] | None = None
) -> str | None:
    """As `fails`, unless the files are as at the last pass or this session's last stop, or the turn changed none."""
    root, asker = work_dir(place), digest(payload.get("session_id"), payload.get("agent_id"))
    name = "checked-" + digest(root, command)
    try:
        # Claude Code makes this socket as it starts, also in a session that keeps no transcript.
        socket = stamp_of(os.environ.get("CLAUDE_CODE_MESSAGING_SOCKET", ""))
        start, repository = turn_start(payload) or (socket and socket[1]), repository_of(root)
        files = project_files(repository or root, start, set())
        stamps = {file: stamp for file in sorted(files) if (stamp := stamp_of(file))}
        state, names = digest(stamps), digest(list(stamps))
        last_state, last_names, settled_for = [*read_file(data_path(place, name)).split(" "), "", ""][:3]
        if last_state == state and (settled_for == "all" or (start and settled_for == asker)):
            return None
        if start:
            same_names = last_names == names if last_names else None
            has_changed = has_changed_since(start, repository or root, files, same_names, payload)
        else:
            # Nothing says when the turn began, so a clean tree counts as unchanged at first.
            status = "status", "--porcelain", "-unormal", "--", ":/", ":(exclude).claude"
            has_changed = not repository or last_state not in ("", state) or git(root, *status) != ""
    except (OSError, RuntimeError, ValueError):
        return fails(payload, place, command, timeout, exit_codes)
    failure = fails(payload, place, command, timeout, exit_codes) if has_changed else None
    keep_state(place, name, f"{state} {names} {'all' if has_changed and not failure else asker}")
    return failure
