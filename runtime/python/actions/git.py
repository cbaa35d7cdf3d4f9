"""Git."""

from __future__ import annotations

import re

from ..notice import CommandError
from ..place import Place
from ..programs import run_command
from .work_dir import work_dir


def git(cwd: str, *args: str) -> str | None:
    """Git's output, or None if it refuses, as it does outside a repository. Raises if it cannot run."""
    # Without the first flag, `git status` takes the index lock from under Claude's own commands.
    result = run_command(["git", "--no-optional-locks", "-c", "core.quotePath=false", *args], cwd=cwd, timeout=8)
    if result.status != "exited":
        raise CommandError(f"git {result.summary}")
    return result.stdout if result.ok else None


def git_status(place: Place, most_files: int = 40) -> str | None:
    """The branch, how far it is from its upstream, and the changed files. None outside a repository."""
    status = git(work_dir(place), "-c", "color.status=false", "status", "--porcelain", "--branch")
    if status is None:
        return None
    header, *files = status.rstrip().split("\n")
    branch, _, upstream = re.sub(r"^## (No commits yet on )?| \[.*\]$", "", header).partition("...")
    counts = dict(re.findall(r"[\[ ](ahead|behind) (\d+)", header))
    distance = f"{counts.get('ahead', 0)} ahead, {counts.get('behind', 0)} behind"
    lines = [
        f"Branch: {branch}",
        f"Upstream: {upstream} ({'gone' if header.endswith('[gone]') else distance})" if upstream else "Upstream: none",
        f"Changed files: {len(files) or 'none'}",
        *files[:most_files],
    ]
    if len(files) > most_files:
        lines.append(f"and {len(files) - most_files} more")
    return "\n".join(lines)
