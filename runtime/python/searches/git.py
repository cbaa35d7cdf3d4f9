"""Only git knows which files a patch or a `git grep` would show, so it is asked for their names."""

from __future__ import annotations

import re

from ..paths import join_path
from ..place import Place, work_tree_of
from ..shell.file_use import search_options, search_prints
from ..shell.model import Command, git_folder
from ..shell.options import Options, among, first, git_subcommand
from ..shell.values import MARK, unsealed
from .disk import TooLargeError

# Only these options are passed on: they choose what is shown, and neither write nor run anything.
GIT_GREP_FLAGS = (
    "-e -f -i -v -w -E -F -G -P --ignore-case --invert-match --word-regexp --extended-regexp --fixed-strings "
    "--perl-regexp --cached --untracked --no-index --no-exclude-standard --recurse-submodules --max-depth"
)
PATCH_VALUED = "-n -S -G --max-count --skip --since --until --after --before --author --grep --diff-filter"
PATCH_FLAGS = "-i -u --cached --staged --all --branches --merge-base --first-parent --no-merges --follow"
PATCH_SUMMARIES = "-s --no-patch --stat --shortstat --numstat --name-only --name-status --summary --quiet --raw"
LS_FILES_FLAGS = "-c -m -o -i -x --cached --modified --others --ignored --exclude --exclude-standard"
GIT_SAFELY = "git --no-optional-locks -c core.fsmonitor=false -c safe.bareRepository=explicit"
GIT_LISTING_SECONDS = 3


def passed_on(options: Options, known: str) -> list[str]:
    kept, operands, at = [], options.operands, options.dashes_at
    for name, value in options.flags:
        if among(name, known):
            kept += [name] if value is None else [f"{name}={value}"] if name[1] == "-" else [name, value]
    return kept + (operands if at is None else [*operands[:at], "--", *operands[at:]])


def git_listing(subcommand: str, rest: list[str]) -> list[str] | None:
    """The arguments that list the files whose lines a git command would print."""
    if subcommand == "grep":
        options = search_options("grep", rest)
        prints = search_prints("grep", options) == "lines"
        return ["grep", "-lz", "--full-name", *passed_on(options, GIT_GREP_FLAGS)] if prints else None
    if subcommand == "ls-files":
        return ["ls-files", "-z", "--full-name", *passed_on(Options(rest, "-x --exclude"), LS_FILES_FLAGS)]
    is_stash = (subcommand, first(rest)) == ("stash", "show")
    if not is_stash and not among(subcommand, "diff show log"):
        return None
    options = Options([re.sub(r"^-(\d+)$", r"--max-count=\1", word) for word in rest[is_stash:]], PATCH_VALUED)
    if not options.has("-p -u -U --patch --unified") and (
        is_stash or subcommand == "log" or options.has(PATCH_SUMMARIES)
    ):
        return None
    # `git show REV:FILE` prints one named file.
    if subcommand == "show" and any(re.match("[^:]*:[^!^(]", word) for word in options.operands):
        return None
    form = ["--format=", "--no-show-signature"] if among(subcommand, "show log") else []
    start = ["stash", "show"] if is_stash else [subcommand]
    chosen = passed_on(options, f"{PATCH_VALUED} {PATCH_FLAGS}")
    return (
        None
        if options.has("--no-index")
        else [*start, "--name-only", "-z", "--no-ext-diff", "--no-textconv", *form, *chosen]
    )


def named_by_git(command: Command, place: Place) -> list[str]:
    """The files whose lines a git command would print, or that `git ls-files` lists."""
    subcommand, rest = git_subcommand(command.args)
    args, cwd = git_listing(subcommand, rest), git_folder(command)
    if not args or MARK in "".join(args):
        return []
    top = work_tree_of(cwd)
    # Another repository's configuration can name programs for git to run, and the user has not yet agreed to that.
    if not top or top not in (work_tree_of(join_path(place.project_dir)), work_tree_of(join_path(place.cwd))):
        return []
    import subprocess

    argv = [*GIT_SAFELY.split(), "-C", cwd, *map(unsealed, args)]
    try:
        done = subprocess.run(
            argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=GIT_LISTING_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise TooLargeError(f"git {subcommand} (too slow to check)") from None
    except (OSError, ValueError):
        return []
    # `git grep` puts the revision before a name.
    names = done.stdout.decode(errors="replace").split("\0")
    files = dict.fromkeys(name.split(":", 1)[-1] if subcommand == "grep" else name.lstrip("\n") for name in names)
    return [join_path(top, name) for name in files if name]
