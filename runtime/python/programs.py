"""Running a program."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import IO, Literal

    CommandStatus = Literal["exited", "missing", "timeout", "flooded", "error"]


class CommandResult:
    """`status` is "exited" if the program ended by itself, whatever its code. `summary` says how it ended, in words."""

    def __init__(self, status: CommandStatus, summary: str, exit_code: int | None = None) -> None:
        self.status: CommandStatus = status
        self.summary, self.exit_code, self.ok = summary, exit_code, exit_code == 0
        self.stdout = self.stderr = ""


def run_command(
    argv: Sequence[str],
    *,
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    timeout: float = 30,
    max_bytes: int = 16 * 2**20,
) -> CommandResult:
    """Runs a program with no shell. It never raises: a missing program, a timeout or an OS error is a result."""
    # Imported here, because that costs every hook which starts no program several milliseconds.
    import contextlib
    import signal
    import subprocess
    import threading

    try:
        if sys.platform == "win32":
            from .windows import start_on_windows

            argv, env = start_on_windows(argv, os.environ if env is None else env, cwd)
        pipe = subprocess.PIPE
        child = subprocess.Popen(argv, 0, None, pipe, pipe, pipe, cwd=cwd, env=env, start_new_session=True)
    except (OSError, ValueError) as error:
        if isinstance(error, FileNotFoundError) and os.path.isdir(cwd or "."):
            return CommandResult("missing", "was not found")
        return CommandResult("error", f"could not start: {error}")
    out, err, over = bytearray(), bytearray(), threading.Event()

    def feed(stream: IO[bytes]) -> None:
        # A program need not read its input.
        with contextlib.suppress(OSError), stream:
            stream.write(stdin.encode(errors="replace"))

    def drain(stream: IO[bytes], kept: bytearray) -> None:
        with stream:
            while not over.is_set() and (chunk := stream.read(65_536)):
                kept += chunk
                if len(out) + len(err) > max_bytes:
                    over.set()

    readers = [threading.Thread(None, drain, args=a, daemon=True) for a in ((child.stdout, out), (child.stderr, err))]

    def wait() -> None:
        child.wait()
        # A child in the background may hold the output open for good.
        for reader in readers:
            reader.join(0.25)
        over.set()

    # The program has its own process group, so nothing else would end it when Claude Code ends this hook.
    if threading.current_thread() is threading.main_thread():
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        for reader in readers:
            reader.start()
        threading.Thread(None, feed, args=[child.stdin], daemon=True).start()
        threading.Thread(None, wait, daemon=True).start()
        over.wait(timeout)
    finally:
        code, is_flooded = child.returncode, len(out) + len(err) > max_bytes
        if code is None or is_flooded:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    subprocess.run(["taskkill", "/pid", str(child.pid), "/t", "/f"], capture_output=True, check=False)
                else:
                    os.killpg(child.pid, signal.SIGKILL)
    if is_flooded:
        result = CommandResult("flooded", f"printed more than {max_bytes} bytes")
    elif code is None:
        result = CommandResult("timeout", f"did not finish in {timeout:g} s")
    elif code < 0:
        result = CommandResult("error", f"was ended by signal {-code}")
    else:
        result = CommandResult("exited", f"exited with code {code}", code)
    result.stdout, result.stderr = out.decode(errors="replace"), err.decode(errors="replace")
    return result
