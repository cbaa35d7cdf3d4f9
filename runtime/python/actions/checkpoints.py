"""Keeps uncommitted work as a commit under refs/hookwright/, by way of an index of its own."""

from __future__ import annotations

import math
import os
import re
import stat
import time

from ..globs import is_listed
from ..notice import CommandError
from ..place import Place, work_tree_of
from ..programs import run_command
from ..tables import load_table
from .work_dir import work_dir

REFS = "refs/hookwright"
MOST_FILES = 2000
# A checkpoint holds at most this many times the size of its largest allowed file.
TOTAL_FACTOR = 10
# No git hook runs, and no setting makes git refuse or write beside the real index.
SETTINGS = (
    "-c core.hooksPath=/dev/null -c core.safecrlf=false -c core.splitIndex=false "
    "-c user.name=Hookwright -c user.email=hookwright@localhost"
)


def changed_size(file: str, state: str) -> float | None:
    """Zero for a deleted file, infinite for one that cannot be read, and None for a repository inside this one."""
    try:
        stats = os.lstat(file)
    except OSError as error:
        return math.inf if isinstance(error, PermissionError) else 0
    if stat.S_ISDIR(stats.st_mode):
        return 0 if "D" in state else None
    return math.inf if stat.S_ISREG(stats.st_mode) and not os.access(file, os.R_OK) else stats.st_size


def chosen_from(entries: list[str], top: str, largest: float) -> tuple[list[str], list[str]]:
    """Tracked files come first and deep ones last, so that a folder of packages cannot crowd out the work."""
    table = load_table("tables/secret-files.json")
    groups = [names for group, names in table["names"].items() if group != "local settings"]
    secrets = [glob for group in (*groups, table["sourceFiles"]) for glob in group.split()]
    kept: list[str] = []
    left_out: list[str] = []
    room = largest * TOTAL_FACTOR
    for entry in sorted(entries, key=lambda each: each.count("/") + 1 if each[0] == "?" else 0):
        path = entry[3:]
        size = changed_size(os.path.join(top, path), entry[:2]) if len(kept) < MOST_FILES else math.inf
        if size is None:
            continue
        if size > min(largest, room) or (size > 0 and is_listed(path, False, secrets)):
            left_out.append(path)
        else:
            kept.append(entry)
            room -= size
    return kept, left_out


def in_brief(items: list[str]) -> str:
    return re.sub(r"\s+", " ", ", ".join(items[:5])) + (" and more" if len(items) > 5 else "")


def checkpoint(place: Place, keep: int, max_megabytes: float) -> str | None:
    """Makes a checkpoint if the work differs from the last one. Gives a note on newly left-out files."""
    cwd = work_dir(place)
    top = work_tree_of(cwd)
    if not top:
        return None

    def git(*args: str, stdin: str = "", index: str = "", may_fail: bool = False) -> str:
        env = {**os.environ, "GIT_INDEX_FILE": index} if index else None
        argv = ["git", "--no-optional-locks", *SETTINGS.split(), *args]
        result = run_command(argv, cwd=top, env=env, stdin=stdin, timeout=8)
        if result.ok or may_fail:
            return result.stdout.removesuffix("\n")
        raise CommandError(f"no checkpoint was made, as git {args[0]} {result.summary}. {result.stderr.strip()}")

    def newest_first() -> list[list[str]]:
        listed = git("for-each-ref", "--sort=-refname", "--format=%(refname)%00%(tree)%00%(body)", f"{REFS}/[0-9]*")
        return [line.split("\0") for line in listed.split("\n") if line]

    # A repository of dotfiles would bring in the whole home.
    scope = cwd if top == place.home_dir else "."
    status = git("status", "--porcelain", "-z", "-uall", "--no-renames", "--ignore-submodules", "--", scope)
    if not status:
        return None
    import tempfile

    kept, left_out = chosen_from(status.split("\0")[:-1], top, max_megabytes * 2**20)
    head = git("rev-parse", "-q", "--verify", "HEAD", may_fail=True)
    with tempfile.TemporaryDirectory(prefix="hookwright-") as scratch:
        index, paths = os.path.join(scratch, "index"), "".join(f"{entry[3:]}\0" for entry in kept)
        git("read-tree", head or "--empty", index=index)
        git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=paths, index=index)
        tree = git("write-tree", index=index)
    reason = "secret by name, unreadable, or past the size limits"
    note = f"Checkpoints leave out {in_brief(left_out)}: {reason}." if left_out else ""
    _, last_tree, last_note = (newest_first() or [["", "", ""]])[0]
    if (tree, note) == (last_tree, last_note):
        return None
    message = f"{in_brief([entry.strip() for entry in kept]) or 'No changes'}\n\n{note}"
    commit = git("commit-tree", "--no-gpg-sign", *(["-p", head] if head else []), tree, stdin=message)
    now = time.time()
    stamp = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(now))}-{int(now % 1 * 1000):03}"
    git("update-ref", f"{REFS}/{stamp}-{commit[:4]}", commit)
    # The newest of equal checkpoints stays, so two hooks that prune at once cannot delete each other's only copy.
    staying: set[str] = set()
    deletions = ""
    for ref, own, _ in newest_first():
        if own in staying or len(staying) >= keep:
            deletions += f"delete {ref}\n"
        staying.add(own)
    if deletions:
        git("update-ref", "--stdin", stdin=deletions, may_fail=True)
    return note if note and note != last_note else None
