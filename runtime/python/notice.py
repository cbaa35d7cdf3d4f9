"""Telling the user of a failure."""

from __future__ import annotations

import json

from .facts import DECISIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hook import Payload


class CommandError(RuntimeError):
    """A failure that the user must hear of."""


def open_answer(failure: str, error: BaseException, payload: Payload) -> tuple[int, str, str]:
    """The answer of a hook that fails open. Claude Code shows nobody the stderr of a hook that exits 0."""
    if not isinstance(error, CommandError):
        return 0, "", failure
    if "warn" not in DECISIONS[payload["hook_event_name"]].split():
        return 1, "", failure
    return 0, json.dumps({"systemMessage": failure}), failure
