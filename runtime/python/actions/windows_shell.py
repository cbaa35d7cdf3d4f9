"""A line of sh on Windows."""

from __future__ import annotations

import os
import re
import shlex
import time

from ..programs import CommandResult, run_command
from ..windows import find_git_shell, plain_steps


def cannot_run(stderr: str) -> CommandResult:
    """What sh answers for a program that is not there."""
    result = CommandResult("exited", "exited with code 127", 127)
    result.stderr = stderr
    return result


def run_line_on_windows(
    command: str, file: str | None, *, cwd: str, env: dict[str, str], stdin: str, timeout: float
) -> CommandResult:
    """Runs it in Git's sh, or else one plain command after the other."""
    if shell := find_git_shell(env):
        # Git's sh reads quotes and wildcards in its own command line, so these reach it in a variable.
        env = {**env, "HOOKWRIGHT_LINE": f"set -- {shlex.quote(file) if file else ''}; {command}"}
        argv = [shell, "-c", 'eval "$HOOKWRIGHT_LINE"', "sh"]
        return run_command(argv, cwd=cwd, env=env, stdin=stdin, timeout=timeout)
    deadline = time.monotonic() + timeout
    result = cannot_run("It needs sh. Install Git for Windows, or write it as plain commands joined by &&.")
    for words in plain_steps(command, file, env):
        assigned = {}
        while len(words) > 1 and re.match(r"\w+=", words[0]):
            name, _, assigned[name] = words.pop(0).partition("=")
        if words[0] == "cd":
            cwd = os.path.join(cwd, words[-1])
            continue
        step = run_command(words, cwd=cwd, env={**env, **assigned}, stdin=stdin, timeout=deadline - time.monotonic())
        if step.status == "missing":
            return cannot_run(f"{words[0]}: not found")
        if result.ok:
            step.stdout, step.stderr = result.stdout + step.stdout, result.stderr + step.stderr
        result = step
        if not result.ok:
            break
    return result
