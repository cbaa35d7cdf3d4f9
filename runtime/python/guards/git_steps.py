"""The git commands of a line, each with the checkout that it reaches."""

from __future__ import annotations

import re

from ..paths import join_path, paths_below
from ..place import Place, work_tree_of
from ..programs import run_command
from ..shell.file_use import USAGES
from ..shell.model import Command, git_folder, path_of
from ..shell.options import Options, among, entry_for, first, git_options
from ..shell.values import MARK
from ..shell.walk import walk_of
from ..tables import load_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..hook import Payload


def workflow_table(key: str) -> Any:
    return load_table("tables/git-workflow.json")[key]


def git_says(folder: str | None, *args: str) -> str:
    """What git prints in a folder, or nothing if it refuses."""
    result = run_command(["git", "-C", folder, *args], timeout=3) if folder else None
    if result and result.status == "timeout":
        raise RuntimeError("git did not answer in time")
    return result.stdout.strip() if result else ""


def subcommand_options(subcommand: str, args: list[str]) -> Options:
    """Spells out shortened options, and drops the attached values of -u and -S, whose letters are no flags."""
    valued: str = (subcommand and entry_for(workflow_table("valued"), subcommand)) or ""
    spelled = []
    for before, arg in zip(["", *args], args):
        name = arg.partition("=")[0]
        whole = [each for each in valued.split() if len(name) > 4 and each.startswith(name)]
        if among(before, valued):
            spelled.append(arg)
        elif len(whole) == 1 and name != "--force":
            spelled.append(whole[0] + arg[len(name) :])
        else:
            spelled.append(re.sub(r"(?s)^(-[aeinopqsvz]*[uS]).*", r"\1", arg) if subcommand == "commit" else arg)
    return Options(spelled, valued)


def assignments_for(command: Command | None) -> list[str]:
    """The assignments that stand before a command, or before a wrapper or shell that starts it."""
    if not command:
        return []
    found, text = assignments_for(command.parent), command.text
    while leading := re.match(r"""\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*(?:\s|\\\n)+""", text):
        found.append(re.sub(r"""["']|[\s\\]+$""", "", leading[0]))
        text = text[leading.end() :]
    is_setter = among(command.program, "env cross-env sudo")
    return found + [arg for arg in command.args if is_setter and re.match(r"\w+=", arg)]


class Step:
    """`subcommand` is empty for another program than git. `folder` is where it runs, after `-C`."""

    def __init__(self, command: Command, exported: dict[str, str]) -> None:
        own = git_options(command.args if command.program == "git" else [])
        self.command, self.subcommand, self.folder = command, first(own.operands), git_folder(command)
        self.options = subcommand_options(self.subcommand, own.operands[1:])
        self.settings = own.values("-c --config-env")
        given = {each.partition("=")[0]: each for each in assignments_for(command if self.subcommand else None)}
        # The `NAME=value` that the line gives it.
        variables = {**exported, **given}
        self.variables = list(variables.values())
        self.git_dir = path_of(self.folder, first(own.values("--git-dir")) or variables.get("GIT_DIR", "")[8:] or ".")
        # The top of its work tree. None outside a repository, and in one that the line starts with `git init`.
        self.checkout: str | None = None
        dry = "-n --dry-run" if self.subcommand == "push" else "--dry-run"
        self.is_dry_run = self.options.has("-h --help") or self.options.has_long(dry)


def steps_of(payload: Payload, place: Place) -> list[Step]:
    """Every command of a shell call that runs on this machine, in order. Raises if the line cannot be followed."""
    walk = walk_of(payload, place)
    if walk.is_cut_short:
        raise RuntimeError("the command nests or expands too far to be checked; split it into simpler ones")
    steps: list[Step] = []
    exported: dict[str, str] = {}
    # The work trees that the line makes, and whether each is a new repository.
    made: dict[str, bool] = {}
    for command in (each for each in walk.commands if not each.is_remote):
        if among(command.program, "export declare unset"):
            exported.update({arg.partition("=")[0]: "" if command.program == "unset" else arg for arg in command.args})
        steps.append(step := Step(command, exported))
        if not step.subcommand:
            continue
        existing = work_tree_of(step.git_dir)
        own = [top for top in made if paths_below(step.git_dir, [top]) and len(top) > len(existing or "")]
        step.checkout = (None if made[own[-1]] else own[-1]) if own else existing and join_path(existing)
        one, two, *_ = *step.options.operands, "", ""
        if step.subcommand == "init":
            made[path_of(step.folder, one or ".")] = True
        elif step.subcommand == "clone" and one:
            made[path_of(step.folder, two or re.sub(r".*[/:]", "", one.rstrip("/").removesuffix(".git")))] = False
        elif step.subcommand == "worktree" and one == "add" and two:
            made[path_of(step.folder, two)] = False
    return steps


def files_written_by(step: Step) -> list[str]:
    command = step.command
    usage = None if step.subcommand else entry_for(USAGES, command.program)
    use = usage(command.args) if usage else {}
    named = [path_of(command.cwd, file) for file in use.get("writes", []) + use.get("removes", [])]
    return [file for file in named + [path for path, writes in command.redirects if writes] if MARK not in file]


def changes_files_of(checkout: str, step: Step) -> bool:
    """Whether a step evidently changes files of this checkout that git does not ignore."""
    if step.subcommand:
        harmless = entry_for(workflow_table("changeFilesUnless"), step.subcommand)
        is_list = (step.subcommand, first(step.options.operands)) == ("stash", "list")
        is_idle = step.is_dry_run or step.options.has(harmless or "") or is_list
        return harmless is not None and step.checkout == checkout and not is_idle
    return any(
        paths_below(file, [checkout])
        and not paths_below(file, [checkout + "/.git"])
        and not git_says(checkout, "check-ignore", "--", file)
        for file in files_written_by(step)
    )
