"""The project's own commands. `"$1"` in one is the file that the event names."""

from __future__ import annotations

import json
import os
import re
import time
from functools import partial

from ..data_files import data_path, write_data
from ..notice import CommandError
from ..place import Place, real_path
from ..programs import CommandResult, run_command
from ..secrets import hide_secrets
from ..text_conditions import field
from .work_dir import read_file, work_dir
from .writing import after_writers, while_writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload

HOOK_STARTED = time.monotonic()
LOCAL_PROGRAMS = ("node_modules/.bin", ".venv/bin", ".venv/Scripts")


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
    local = [os.path.join(each, name) for each in folders for name in LOCAL_PROGRAMS]
    return os.pathsep.join([*dict.fromkeys(filter(os.path.isdir, local)), os.environ.get("PATH") or "/usr/bin", "/bin"])


def tail_of(result: CommandResult) -> str:
    """The last 40 lines of what a command printed, without colours or secrets."""
    printed = f"{result.stdout.rstrip()}\n{result.stderr}"[-20_000:]
    plain = re.sub(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()]?[0-~])", "", printed)
    return "\n".join(hide_secrets(plain, 100_000).strip().split("\n")[-40:])[-4000:]


def digest(*parts: object) -> str:
    import hashlib

    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def keep_state(place: Place, name: str, text: str) -> None:
    """The answer matters more than the record, which only saves a repeat."""
    import contextlib

    with contextlib.suppress(OSError):
        write_data(place, name, text)


def is_gate(payload: Payload) -> bool:
    """At the end of a turn, whatever keeps a check from passing is for Claude to hear."""
    return payload["hook_event_name"] in ("Stop", "SubagentStop")


def run_job(payload: Payload, place: Place, command: str, timeout: float, stdin: str = "") -> CommandResult | None:
    """None if the command is about a file and there is none, or if it has itself started this session."""
    cwd = work_dir(place)
    file = named_file(payload, place, cwd)
    if not file and '"$1"' in command:
        return None
    # Lists the commands that the hooks above this process are running.
    running = os.environ.get("HOOKWRIGHT_RUNNING", "")
    if f"<{command}>" in running:
        # Skipping a guard's check would let the call through.
        if payload["hook_event_name"] in ("PreToolUse", "PermissionRequest"):
            raise RuntimeError(f"`{command}` would start itself again")
        return None
    env = {**os.environ, "PATH": search_path(place, cwd, file), "NO_COLOR": "1"}
    env["HOOKWRIGHT_RUNNING"] = f"{running}<{command}>"
    for path in re.findall(r"HOOKWRIGHT_FIELD_(\w+)", command):
        value = field(payload, path.replace("__", ".")) or ""
        env["HOOKWRIGHT_FIELD_" + path] = value.replace("\0", "").encode(errors="replace").decode()
    # Claude Code drops the answer of a gate that outlasts its timeout, so what went before counts too.
    spent = int(time.monotonic() - HOOK_STARTED) if is_gate(payload) else 0
    seconds = max(timeout - spent, 0.5)
    if os.name == "nt":
        from .windows_shell import run_line_on_windows

        result = run_line_on_windows(command, file, cwd=cwd, env=env, stdin=stdin, timeout=seconds)
    else:
        argv = ["sh", "-c", command, "sh", *([file] if file else [])]
        result = run_command(argv, cwd=cwd, env=env, stdin=stdin, timeout=seconds)
    if result.status == "timeout":
        result.summary = f"did not finish in {timeout:g} s"
    if result.exit_code in (126, 127):
        result.summary = "could not run, as a program is missing or cannot start"
    return result


def failure_of(payload: Payload, place: Place, command: str, result: CommandResult) -> RuntimeError:
    """The hook's own error for a command that went wrong. The user hears of each ending once in a session."""
    message = ": ".join(filter(None, [f"`{command}` {result.summary}", tail_of(result)]))
    name, session = "told-" + digest(command, result.summary), str(payload.get("session_id"))
    if read_file(data_path(place, name)) == session:
        return RuntimeError(message)
    keep_state(place, name, session)
    return CommandError(message)


def run_on_payload(payload: Payload, place: Place, command: str, timeout: float) -> CommandResult | None:
    return run_job(payload, place, command, timeout, json.dumps(payload, ensure_ascii=False, separators=(",", ":")))


def prints(payload: Payload, place: Place, command: str, timeout: float) -> str | None:
    """Runs a command with the payload on stdin, and gives what it printed. A crash is the hook's own."""
    result = run_on_payload(payload, place, command, timeout)
    if not result:
        return None
    printed = result.stdout.strip() or None
    # A pipeline has the code of its last program only.
    if result.ok and not printed and re.search(r"(?m)^sh: .*not found$", result.stderr):
        result.summary = "could not run, as a program is missing or cannot start"
    elif result.ok:
        return printed
    # Exit 1 without a complaint is an answer: "no" from grep or test, and "they differ" from diff.
    if result.exit_code == 1 and not result.stderr.strip():
        if not printed or (printed == "0" and "grep" in command):
            return None
        if re.search(r"\b(diff|cmp)\b", command):
            return printed
    raise failure_of(payload, place, command, result)


def edited_file(payload: Payload, place: Place, command: str) -> str | None:
    """The file that a command is given after a tool call."""
    is_given = payload["hook_event_name"] == "PostToolUse" and '"$1"' in command
    return named_file(payload, place, work_dir(place)) if is_given else None


def run(payload: Payload, place: Place, command: str, timeout: float) -> None:
    """Runs a command for its effect, with the payload on stdin. Its failure is the hook's own."""
    start, file = partial(run_on_payload, payload, place, command, timeout), edited_file(payload, place, command)
    result = while_writing(file, start) if file else start()
    if result and not result.ok:
        raise failure_of(payload, place, command, result)


def found_no_tests(command: str, printed: str) -> bool:
    """Whether a check failed only because the project has no tests."""
    no_tests = r"no tests ran|^(error:? )?no test(s| files| modules)? (found|to run|specified)|no packages to test"
    other_failure = r"(?m)[1-9][0-9]* (failed|failing|errors?)|fail [1-9]|^ *(FAIL|not ok)|^ERROR:|error TS[0-9]"
    # In `pytest && mypy`, the failure has kept another check from running.
    if "&&" in command and not re.search("test|jest|mocha", command.rpartition("&&")[2]):
        return False
    is_said = re.search("(?im)" + no_tests + '|missing script: "?test"?$', printed)
    return bool(is_said) and not re.search(other_failure, printed)


def fails(
    payload: Payload, place: Place, command: str, timeout: float, exit_codes: list[int] | None = None
) -> str | None:
    """Runs a check, and gives the end of its output if it fails. `exit_codes` are those that mean findings."""
    start, file = partial(run_job, payload, place, command, timeout), edited_file(payload, place, command)
    result = after_writers(file, timeout, start) if file else start()
    if not result or result.ok:
        return None
    tail = tail_of(result)
    if result.exit_code not in (None, 126, 127) and (not exit_codes or result.exit_code in exit_codes):
        return None if is_gate(payload) and found_no_tests(command, tail) else tail or f"It {result.summary}."
    if not is_gate(payload):
        raise failure_of(payload, place, command, result)
    return f"{tail}\nIt {result.summary}.".strip()
