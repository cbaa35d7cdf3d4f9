"""The commands that change the shell itself."""

from __future__ import annotations

import re

from ..paths import has_drive
from .model import Command, Shell, path_of
from .options import Options, among, first
from .values import SOMETHING, sealed


def change_folder(command: Command, shell: Shell) -> None:
    operands = Options([arg for arg in command.args if arg.lower() not in ("-path", "-literalpath")]).operands
    target = first(operands)
    shell.has_jumped |= (target.startswith("/") or has_drive(target)) and ".." not in target
    stack, previous = shell.look_up("DIRSTACK") or [], sealed(shell.cwd)
    if command.program.startswith("pop"):
        operands, shell.variables["DIRSTACK"] = stack[:1] or ["."], stack[1:]
    elif command.program.startswith("push"):
        shell.variables["DIRSTACK"] = [previous, *stack[:100]]
    if operands in ([], ["-"]):
        operands = shell.look_up("OLDPWD" if operands else "HOME") or ["."]
    shell.cwd, shell.variables["OLDPWD"] = path_of(shell.cwd, operands[0]), [previous]


def note_checks(test: str, shell: Shell) -> None:
    """After a test such as `[ -n "$OUT" ]` or `${OUT:?}`, the script has dealt with the variable being empty."""
    if "$" in test:
        found = re.findall(r'-[dnze] "?\$\{?(\w+)(?::?-)?\}?"?(?=\s|$)|\$\{(\w+):\?', test[:1000])
        shell.checked.update(map("".join, found))


def apply_builtin(command: Command, shell: Shell) -> bool:
    """Applies a builtin to the shell, and says whether the command was one. Such a command prints nothing."""
    program, args, stdin = command.program, command.args, command.stdin or ""
    if among(program, "cd chdir pushd popd set-location push-location pop-location"):
        change_folder(command, shell)
    elif program == "unset":
        shell.variables.update({name: [""] for name in args})
    elif program == "shift":
        shell.variables["@"] = (shell.look_up("@") or [])[int(args[0][:9]) if first(args).isdecimal() else 1 : 1000]
    elif program == "set" and first(args) == "--":
        shell.variables["@"] = args[1:]
    elif program == "set":
        shell.is_strict |= any(arg == "nounset" or (arg.startswith("-") and "u" in arg) for arg in args)
        shell.exits_on_error |= any(arg == "errexit" or (arg.startswith("-") and "e" in arg) for arg in args)
    elif among(program, ": [ test"):
        note_checks(command.text, shell)
    elif among(program, "mapfile readarray"):
        shell.variables[first(args[-1:])] = list(filter(None, (stdin or SOMETHING).split("\n")))
    elif program == "read":
        names = Options(args, "-d -n -N -p -t -u").operands
        line = stdin.partition("\n")[0].strip() if len(names) == 1 else ""
        shell.variables.update({name: [line or SOMETHING] for name in names})
    else:
        return among(program, "export local declare readonly typeset true false exit return mkdir")
    return True
