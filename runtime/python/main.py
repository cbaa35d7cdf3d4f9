"""Running the hook."""

from __future__ import annotations

import sys

from .agents import agent_of, answer_for_agent, payloads_from
from .answer import answer_for, answer_to_failure
from .decide import decisions_by
from .decisions import Decision
from .payload import checked_payload, read_json
from .place import Place
from .secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .answer import Answer
    from .hook import Hook, Payload


def decisions_on(hook: Hook, payload: Payload, is_observing: bool) -> list[Decision]:
    place = Place(payload.get("cwd"))
    decisions = decisions_by(hook, payload, place)
    if decisions and is_observing:
        from .data_files import append_record, call_record

        event = payload["hook_event_name"]
        record = {"event": event, "decision": decisions[0].kind, "reason": redact(decisions[0].text) or None}
        append_record(place, hook["name"] + ".observed.jsonl", record | call_record(payload))
    return [] if is_observing else decisions


def answer_to_stdin(hook: Hook, is_observing: bool) -> Answer:
    payload: Payload = {}
    agent, sent = {}, {}
    try:
        sent = read_json()
        agent = agent_of(sent)
        payloads = [checked_payload(each) for each in (payloads_from(agent, sent) if agent else [sent])]
        payload = payloads[0]
        name, event = hook["name"], payload["hook_event_name"]
        if event not in hook["on"]:
            return 0, "", f"The {name} hook has nothing for {event}."
        lists = [decisions_on(hook, each, is_observing) for each in payloads]
        is_approved = all(any(each.kind == "approve" for each in some) for some in lists)
        decisions = [each for some in lists for each in some if is_approved or each.kind != "approve"]
        return answer_for_agent(agent, sent, answer_for(name, payload, decisions)) if decisions else (0, "", "")
    except BaseException as error:  # noqa: BLE001 (even sys.exit() in a body must not pass for "no objection")
        failure = answer_to_failure({**hook, "fail": "open"} if is_observing else hook, error, payload)
        return answer_for_agent(agent, sent, failure)


def run_hook(hook: Hook, stdout: int) -> int:
    """Reads the payload from stdin, runs the body for its event, answers on `stdout` and gives the exit code."""
    exit_code, *texts = answer_to_stdin(hook, "--observe" in sys.argv[1:])
    sys.stdout.flush()
    for descriptor, text in zip((stdout, 2), texts):
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(text.encode(errors="replace") + b"\n" if text else b"")
    return exit_code
