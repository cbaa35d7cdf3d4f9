"""The ways to keep git's own hooks from running."""

from __future__ import annotations

import os
import re

from ..place import Place
from ..shell.model import Command, path_of
from ..shell.options import Options, among, first
from ..shell.patterns import is_allowed, parse_patterns
from ..shell.values import excerpt
from ..shell.walk import walk_of
from .git_steps import Step, steps_of, workflow_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def skip_variable(variables: list[str]) -> str:
    return first([each for each in variables if re.search("(?i)" + workflow_table("skipVariables"), each)])


def skip_by_git(step: Step) -> str:
    flag = ""
    for name, _ in step.options.flags:
        if among(step.subcommand, "commit am") if name == "-n" else len(name) > 5 and "--no-verify".startswith(name):
            flag = name
        elif name == "--verify":
            flag = ""
    setting = first([each for each in step.settings if each.lower().startswith("core.hookspath=")])
    return flag or setting or skip_variable(step.variables)


def moves_hooks(step: Step) -> bool:
    """Pointing git at a folder that holds hooks is how they are installed."""
    options = step.options
    keys = [each.lower() for each in options.operands]
    if "core.hookspath" not in keys or options.has("--get --get-all --get-regexp"):
        return False
    if options.has_long("--unset-all") or keys[0] == "unset":
        return True
    values = options.operands[keys.index("core.hookspath") + 1 :]
    folder = path_of(step.checkout or step.folder, first(values))
    has_hooks = any(os.path.lexists(f"{folder}/{name}") for name in workflow_table("hookNames").split())
    return bool(values) and not (values[0] and has_hooks)


def removes_hooks(command: Command, written: dict[str, str]) -> bool:
    program, args = command.program, command.args
    manager, action, *_ = *(args if among(program, "pnpm yarn bun") else [program, *args]), "", ""
    if among(manager.partition("@")[0], workflow_table("hookManagers")):
        return among(action, "uninstall --uninstall")
    if "--no-commit-hooks" in args and among(program, "npm pnpm yarn"):
        return True
    disables = program == "chmod" and any(re.search(r"^[ugoa]*-[rw]*x|^0?[0246]{3}$", arg) for arg in args)
    operands = Options(args).operands
    files = operands[:-1] if program == "mv" else operands if disables or among(program, "rm unlink truncate") else []
    emptied = [path for path in command.replaced if re.search(workflow_table("idleScript"), written.get(path, "?"))]
    return any(re.search(workflow_table("hookFiles"), path_of(command.cwd, file)) for file in files + emptied)


def skips_hooks(payload: Payload, place: Place, allow: list[str]) -> str | None:
    """The flag, variable or command by which a line skips git's hooks or switches them off."""
    steps, written = steps_of(payload, place), walk_of(payload, place).files
    for step in steps:
        command, found = step.command, ""
        if among(step.subcommand, workflow_table("runHooks")):
            found = "" if step.is_dry_run else skip_by_git(step)
        elif moves_hooks(step) if step.subcommand == "config" else removes_hooks(command, written):
            found = command.text
        # With nothing after it, an export can only be meant for later commands.
        elif command.program == "export" and step is steps[-1]:
            found = skip_variable(command.args)
        if found and not is_allowed(command, parse_patterns(allow, place), place):
            return excerpt(found)
    return None
