"""Skipping a check when nothing has changed."""

from __future__ import annotations

import os

from ..data_files import data_path, write_data
from ..place import Place
from .commands import fails
from .git import git
from .transcript import transcript_entries
from .work_dir import read_file, work_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def digest(*parts: object) -> str:
    import hashlib

    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def stamp_of(file: str) -> tuple[int, int]:
    """A file's size, and when it was changed in nanoseconds."""
    try:
        stats = os.lstat(file)
    except OSError:
        return 0, 0
    return stats.st_size, stats.st_mtime_ns


def is_from_session(file: str, payload: Payload) -> bool:
    """Whether a file was changed after the session began, if the transcript says when that was."""
    from datetime import datetime

    for entry in transcript_entries(payload):
        if isinstance(start := entry.get("timestamp"), str):
            return stamp_of(file)[1] / 1e9 > datetime.fromisoformat(start.replace("Z", "+00:00")).timestamp()  # noqa: FURB162, RUF100
    return False


def fails_after_changes(payload: Payload, place: Place, command: str, timeout: float) -> str | None:
    """As `fails`, unless the check last passed on this very state, or the tree is clean and HEAD has not moved."""
    root = work_dir(place)
    paths = git(root, "rev-parse", "--show-toplevel", "--git-path", "logs/HEAD")
    flags = "--porcelain", "-z", "--no-renames", "--untracked-files=all"
    status = git(root, "status", *flags, "--", ":/", ":(exclude).claude")
    if not paths or status is None:
        return fails(payload, place, command, timeout)
    top, reflog = paths.split("\n")[:2]
    files = [entry[3:] for entry in status.split("\0") if entry]
    if not files and not is_from_session(os.path.join(root, reflog), payload):
        return None
    state = digest(git(root, "rev-parse", "HEAD"), files, [stamp_of(os.path.join(top, file)) for file in files])
    name = "passed-" + digest(root, command)[:12]
    if read_file(data_path(place, name)) == state:
        return None
    failure = fails(payload, place, command, timeout)
    if not failure:
        write_data(place, name, state)
    return failure
