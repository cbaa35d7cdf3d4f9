"""Running the hook."""

from __future__ import annotations

import os
import sys

from .answer import answer_for, answer_to_failure
from .data_files import append_record, call_record
from .decide import decisions_by
from .payload import read_payload
from .place import Place
from .secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .answer import Answer
    from .hook import Hook, Payload


def answer_to_stdin(hook: Hook, is_observing: bool) -> Answer:
    payload: Payload = {}
    try:
        payload = read_payload()
        name, event, place = hook["name"], payload["hook_event_name"], Place(payload.get("cwd"))
        if event not in hook["on"]:
            return 0, "", f"The {name} hook has nothing for {event}."
        decisions = decisions_by(hook, payload, place)
        if decisions and not is_observing:
            return answer_for(name, payload, decisions)
        if decisions:
            record = {"event": event, "decision": decisions[0].kind, "reason": redact(decisions[0].text) or None}
            append_record(place, name + ".observed.jsonl", record | call_record(payload))
        return 0, "", ""
    except BaseException as error:  # noqa: BLE001 (even sys.exit() in a body must not pass for "no objection")
        return answer_to_failure({**hook, "fail": "open"} if is_observing else hook, error, payload)


def run_hook(hook: Hook) -> int:
    """Reads the payload from stdin, runs the body for its event, answers the host and gives the exit code."""
    # A stray print() would spoil the answer, so it goes to stderr.
    stdout = os.dup(1)
    os.dup2(2, 1)
    exit_code, *texts = answer_to_stdin(hook, "--observe" in sys.argv[1:])
    sys.stdout.flush()
    for descriptor, text in zip((stdout, 2), texts):
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(text.encode(errors="replace") + b"\n" if text else b"")
    return exit_code
