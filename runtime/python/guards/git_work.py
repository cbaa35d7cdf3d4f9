"""Git commands that lose work."""

from __future__ import annotations

import re

from ..shell.model import Command, git_folder
from ..shell.options import Options, among, entry_for, first, git_options, git_subcommand
from ..tables import load_table
from .commands import push_effect
from .danger import Danger
from .protected_paths import ProtectedPaths

GIT = load_table("tables/git.json")


def replaces_files(subcommand: str, options: Options) -> bool:
    operands = options.operands
    # Taking one side of a conflict in named files loses nothing that the other side does not still hold.
    if options.has_long("--ours --theirs") and "." not in operands:
        return False
    if subcommand == "restore" or options.has_long("--pathspec-from-file"):
        return True
    if options.dashes_at is not None:
        return len(operands) > options.dashes_at
    # `git checkout X` takes a branch or a path.
    return len(operands) > 1 or bool(re.match(GIT["looksLikePath"], first(operands).lower()))


def is_in_throwaway(command: Command, paths: ProtectedPaths) -> bool:
    own = git_options(command.args)
    if command.is_remote or own.has("--git-dir --work-tree") or re.search("GIT_(DIR|WORK_TREE)=", command.text):
        return False
    return paths.is_throwaway(git_folder(command))


def danger_to_git_work(command: Command, paths: ProtectedPaths) -> Danger | None:
    if command.program != "git":
        return None
    subcommand, rest = git_subcommand(command.args)
    options = Options(rest, entry_for(GIT["valued"], subcommand) or "")
    for rule in GIT["rules"]:
        if (
            among(subcommand, rule["subcommands"])
            and all(map(options.has_long, rule.get("needs", [])))
            and not options.has_long(rule.get("unless", ""))
            and re.search(rule.get("with", ""), " ".join(rest))
            and ("files" not in rule or replaces_files(subcommand, options))
        ):
            is_harmless = options.has("-h --help") or is_in_throwaway(command, paths)
            return None if is_harmless else Danger(**GIT["losses"][rule["loss"]])
    return None


def danger_to_remote(command: Command) -> Danger | None:
    effect = push_effect(command)
    if effect == "force":
        return Danger(
            "overwrite history on the remote, which can discard commits that others pushed",
            "Push without force, or use --force-with-lease on a branch of your own.",
        )
    if effect == "delete":
        return Danger("delete a branch or tag on the remote", "Check that it is merged, or leave that to the user.")
    return None
