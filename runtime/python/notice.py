"""Telling the user of a failure."""

from __future__ import annotations

import json
import os

from .facts import DECISIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hook import Payload


class CommandError(RuntimeError):
    """A failure that the user must hear of."""


def error_site(error: BaseException) -> str:
    """Such as " (.claude/hooks/guard.py:12)". Empty if only the runtime, Python and packages took part."""
    others = (os.path.dirname(__file__) + os.sep, os.path.dirname(os.__file__) + os.sep, "<")
    site, step = "", error.__traceback__
    while step and not isinstance(error, CommandError):
        file = step.tb_frame.f_code.co_filename
        if not file.startswith(others) and "-packages" + os.sep not in file:
            _, mark, rest = file.replace(os.sep, "/").rpartition(".claude/")
            site = f" ({mark + rest if mark else os.path.basename(file)}:{step.tb_lineno})"
        step = step.tb_next
    return site


def open_answer(failure: str, error: BaseException, payload: Payload) -> tuple[int, str, str]:
    """The answer of a hook that fails open. Claude Code shows nobody the stderr of a hook that exits 0."""
    if not isinstance(error, CommandError):
        return 0, "", failure
    if "warn" not in DECISIONS[payload["hook_event_name"]].split():
        return 1, "", failure
    return 0, json.dumps({"systemMessage": failure}), failure
