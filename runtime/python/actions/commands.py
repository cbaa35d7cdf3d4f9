"""The project's own commands. `"$1"` in one is the file that the event names."""

from __future__ import annotations

import json
import os
import re

from ..place import Place, real_path
from ..run_command import CommandResult, run_command
from ..secrets import hide_secrets
from .work_dir import work_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def named_file(payload: Payload, place: Place, root: str) -> str | None:
    """The file that the event names, if it exists and belongs to the project."""
    fields = payload.get("tool_input", payload)
    named = fields.get("file_path") or fields.get("notebook_path")
    if not isinstance(named, str):
        return None
    # Absolute, so that no name can pass for an option.
    file = os.path.abspath(os.path.join(place.cwd, named if os.path.exists(named) else named.replace("\\", "/")))
    is_inside = os.path.join(real_path(file), "").startswith(os.path.join(real_path(root), ""))
    return file if is_inside and os.path.exists(file) else None


def search_path(place: Place, root: str, file: str | None) -> str:
    """The project's own programs come first, nearest to the file first."""
    folders = []
    folder = os.path.dirname(file or root)
    while len(folder) > len(root):
        folders.append(folder)
        folder = os.path.dirname(folder)
    folders += [root, place.project_dir]
    local = [os.path.join(each, name) for each in folders for name in ("node_modules/.bin", ".venv/bin")]
    return os.pathsep.join([*dict.fromkeys(filter(os.path.isdir, local)), os.environ.get("PATH") or "/usr/bin", "/bin"])


def tail_of(result: CommandResult) -> str:
    """The last 40 lines of what a command printed, without colours or secrets."""
    printed = f"{result.stdout.rstrip()}\n{result.stderr}"[-20_000:]
    plain = re.sub(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()]?[0-~])", "", printed)
    return "\n".join(hide_secrets(plain, 100_000).strip().split("\n")[-40:])[-4000:]


def run_job(payload: Payload, place: Place, command: str, timeout: float, stdin: str = "") -> CommandResult | None:
    """None if the command is about a file and there is none. Raises if it gave no answer of its own."""
    cwd = work_dir(place)
    file = named_file(payload, place, cwd)
    if not file and '"$1"' in command:
        return None
    env = {**os.environ, "PATH": search_path(place, cwd, file), "NO_COLOR": "1"}
    argv = ["sh", "-c", command, "sh", *([file] if file else [])]
    result = run_command(argv, cwd=cwd, env=env, stdin=stdin, timeout=timeout)
    if result.status != "exited":
        raise RuntimeError(f"`{command}` {result.summary}")
    if result.exit_code == 127:
        raise RuntimeError(f"`{command}` needs a program that is missing: {tail_of(result)}")
    return result


def prints(payload: Payload, place: Place, command: str, timeout: float) -> str | None:
    """Runs a command with the payload on stdin, and gives what it printed. Its failure is the hook's own."""
    result = run_job(payload, place, command, timeout, json.dumps(payload, ensure_ascii=False, separators=(",", ":")))
    if result and not result.ok:
        raise RuntimeError(f"`{command}` {result.summary}: {tail_of(result)}")
    return (result and result.stdout.strip()) or None


def run(payload: Payload, place: Place, command: str, timeout: float) -> None:
    """Runs a command for its effect. Its failure is the hook's own."""
    prints(payload, place, command, timeout)


def fails(payload: Payload, place: Place, command: str, timeout: float) -> str | None:
    """Runs a check, and gives the end of its output if it fails."""
    result = run_job(payload, place, command, timeout)
    return (tail_of(result) or f"It {result.summary}.") if result and not result.ok else None
