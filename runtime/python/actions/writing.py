"""The hooks of one event run at the same time, so a linter would read a file while a formatter rewrites it.

A command that may write the edited file leaves a marker, which has the same name in all three runtimes.
"""

from __future__ import annotations

import contextlib
import os
import re
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..programs import CommandResult

# How much later than a check another hook's command may start, in seconds.
HEAD_START = 0.5


def writing_marker(file: str) -> str:
    folder = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    return os.path.join(folder, "hookwright-writing-" + re.sub("[^A-Za-z0-9]", "", file)[-150:])


def while_writing(file: str, write: Callable[[], CommandResult | None]) -> CommandResult | None:
    # Without the marker, checks only do not wait.
    with contextlib.suppress(OSError):
        os.mkdir(writing_marker(file))
    try:
        return write()
    finally:
        with contextlib.suppress(OSError):
            os.rmdir(writing_marker(file))


def file_stamp(file: str) -> tuple[int, int] | None:
    with contextlib.suppress(OSError):
        status = os.stat(file)
        return status.st_mtime_ns, status.st_size
    return None


def after_writers(file: str, timeout: float, check: Callable[[], CommandResult | None]) -> CommandResult | None:
    """A check's result for the file as other hooks leave it: the check runs again if they have changed the file."""
    started, before = time.monotonic(), file_stamp(file)
    result = check()
    if result and not result.ok:
        time.sleep(max(started + HEAD_START - time.monotonic(), 0))
    while os.path.exists(writing_marker(file)) and time.monotonic() < started + timeout / 2:
        time.sleep(0.025)
    return result if file_stamp(file) == before else check()
