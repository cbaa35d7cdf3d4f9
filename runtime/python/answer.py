"""Answering Claude Code."""

from __future__ import annotations

import json

from .decisions import Decision
from .facts import CONTEXT_CAP
from .notice import CommandError, error_site, open_answer
from .secrets import hide_secrets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .hook import Hook, Payload

    # The exit code, stdout and stderr.
    Answer = tuple[int, str, str]


def message_in(decisions: list[Decision], *kinds: str) -> str | None:
    texts = [each.text for each in decisions if each.kind in kinds]
    return hide_secrets("\n".join(texts), CONTEXT_CAP) if texts else None


def signed(hook_name: str, reason: str) -> str:
    """Claude Code tells nobody which hook refused a call or a prompt in JSON, so the reason does. `log` reads this."""
    signature = f" (hook: {hook_name})"
    return hide_secrets(reason, CONTEXT_CAP - len(signature)) + signature if reason else signature.lstrip()


def specific_fields(hook_name: str, payload: Payload, decisions: list[Decision]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for kind, behavior in ("deny", "deny"), ("ask", "ask"), ("approve", "allow"):
        reason = message_in(decisions, kind)
        if reason is None:
            continue
        if kind == "deny":
            reason = signed(hook_name, reason)
        if payload["hook_event_name"] == "PermissionRequest":
            fields["decision"] = {"behavior": behavior, "message": reason} if kind == "deny" else {"behavior": behavior}
        else:
            fields["permissionDecision"] = behavior
            if reason:
                fields["permissionDecisionReason"] = reason
            # Claude Code ignores an approval of a plan that comes without an input.
            if kind == "approve" and payload.get("tool_name") == "ExitPlanMode":
                fields["updatedInput"] = dict(payload["tool_input"])
        break
    if sections := [each for each in decisions if each.kind == "context"]:
        from .context_sections import render_context

        fields["additionalContext"] = render_context(hook_name, sections)
    for each in decisions:
        if each.kind == "rewrite":
            # Claude Code replaces the whole input with this one.
            fields.setdefault("updatedInput", dict(payload["tool_input"])).update(each.fields)
        else:
            fields.update(each.fields)
    # With an input, Claude Code checks the user's deny and ask rules again; without one, an approval beats an ask rule.
    # For a question, the input would be an empty answer.
    if fields.get("decision", {}).get("behavior") == "allow" and payload["tool_name"] != "AskUserQuestion":
        fields["decision"] = {"behavior": "allow", "updatedInput": payload["tool_input"], **fields["decision"]}
    return fields


def answer_for(hook_name: str, payload: Payload, decisions: list[Decision]) -> Answer:
    """Spells decisions in the way that the payload's event takes them."""
    event = payload["hook_event_name"]
    specific = specific_fields(hook_name, payload, decisions)
    if event == "WorktreeCreate":
        return 0, specific.get("worktreePath", ""), ""
    fields: dict[str, Any] = {}
    if (reason := message_in(decisions, "block", "blockOnce")) is not None:
        fields.update(decision="block", reason=signed(hook_name, reason) if event == "UserPromptSubmit" else reason)
    for kind, key in ("halt", "stopReason"), ("warn", "systemMessage"), ("terminal", "terminalSequence"):
        if (text := message_in(decisions, kind)) is not None:
            fields[key] = text
    if "stopReason" in fields:
        fields["continue"] = False
    if specific:
        fields["hookSpecificOutput"] = {"hookEventName": event, **specific}
    return 0, json.dumps(fields), ""


def answer_to_failure(hook: Hook, error: BaseException, payload: Payload) -> Answer:
    """The answer to the hook's own error. `payload` is empty if it could not be read."""
    cause = str(error) if type(error) in (RuntimeError, CommandError) else f"{type(error).__name__}: {error}"
    first, line_end, rest = hide_secrets(cause, 4000).partition("\n")
    failure = f"Hook {hook['name']} failed: {first}{error_site(error)}{line_end}{rest}"
    if hook["fail"] == "open" or payload.get("stop_hook_active") is True:
        return open_answer(failure, error, payload)
    message = failure + "\nIt blocks when it cannot decide. Tell the user; do not work around it."
    if ([payload["hook_event_name"]] if payload else list(hook["on"])) != ["PermissionRequest"]:
        return 2, "", message
    # Exit 2 has no effect on this event.
    denial = answer_for(hook["name"], {"hook_event_name": "PermissionRequest"}, [Decision("deny", message)])
    return 0, denial[1], failure
