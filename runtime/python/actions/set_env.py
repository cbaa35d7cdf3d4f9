"""The environment of Claude's later shell commands."""

from __future__ import annotations

import os
import re

from ..place import Place
from .work_dir import work_dir


def single_quoted(text: str) -> str:
    """One word for a POSIX shell, spelled as the other runtimes spell it."""
    return "'" + text.replace("'", "'\\''") + "'"


def set_env(place: Place, variables: dict[str, str], path: list[str]) -> None:
    """Sets variables, and puts those folders of the project first on PATH that exist."""
    file = os.environ.get("CLAUDE_ENV_FILE")
    if not file:
        raise RuntimeError("CLAUDE_ENV_FILE is not set")
    lines = [f"export {name}={single_quoted(value)}\n" for name, value in variables.items()]
    folders = [os.path.abspath(os.path.join(work_dir(place), folder)) for folder in path]
    if os.name == "nt":
        from ..windows import git_bash_path

        # A virtual environment's `bin` is `Scripts` on Windows.
        folders = [each if os.path.exists(each) else re.sub(r"\\bin$", r"\\Scripts", each) for each in folders]
        folders = [git_bash_path(each) for each in folders if os.path.exists(each)]
    else:
        folders = [each for each in folders if os.path.exists(each)]
    if found := ":".join(folders):
        lines.append(f'export PATH={single_quoted(found)}:"$PATH"\n')
    # Other hooks write to this file too.
    with open(file, "ab") as stream:
        stream.write(os.fsencode("".join(lines)))
