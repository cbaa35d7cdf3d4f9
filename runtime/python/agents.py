"""Other agents. The hook's body only ever sees Claude Code's names."""

from __future__ import annotations

import json
import os
import re

from .facts import AGENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .answer import Answer


def agent_of(sent: Any) -> dict[str, Any]:
    """Empty for Claude Code."""
    for each in AGENTS.values() if isinstance(sent, dict) else ():
        is_marked = (
            each["mark"] in sent and each.get("beside", each["mark"]) in sent and each.get("without") not in sent
        )
        if (
            is_marked
            or str(sent.get("hook_event_name")) in each["events"]
            or str(sent.get("tool_name")) in each["tools"]
        ):
            return each
    return {}


def renamed_keys(fields: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {names.get(key, key): value for key, value in fields.items()}


def input_names(agent: dict[str, Any], tool: Any) -> dict[str, str]:
    return next((names for tools, names in agent["inputs"].items() if tool in tools.split()), {})


def writes_in_patch(patch: str, cwd: str) -> list[dict[str, Any]]:
    """The calls of Write and Edit that do what the text of an apply_patch does. A deleted file is written empty."""
    parts = re.split(r"(?m)^[^\S\n]*\*\*\* (Add File|Delete File|Update File|Move to): *(.*\S)", patch)
    calls = []
    for verb, path, body in zip(parts[1::3], parts[2::3], parts[3::3]):
        added, removed = ("".join(row[1:] + "\n" for row in body.split("\n") if row[:1] == sign) for sign in "+-")
        is_whole = verb in ("Add File", "Delete File")
        given = {"content": added} if is_whole else {"old_string": removed, "new_string": added}
        given["file_path"] = os.path.join(cwd, path)
        calls.append({"tool_name": "Write" if is_whole else "Edit", "tool_input": given})
    return calls


def patch_in(sent: dict[str, Any]) -> str | None:
    """The text of a patch, which Copilot sends as the whole input and Codex as its `command`."""
    given = sent.get("tool_input")
    text = given.get("command") if sent.get("tool_name") == "apply_patch" and isinstance(given, dict) else given
    return text if isinstance(text, str) else None


def with_known_keys(keys: list[str], fields: dict[str, Any]) -> dict[str, Any]:
    """For an agent with answerKeys."""
    if "hookSpecificOutput" in fields:
        specific = {key: value for key, value in fields["hookSpecificOutput"].items() if key in keys}
        decision = specific.get("permissionDecision")
        if "updatedInput" in specific and not decision:
            raise RuntimeError("this agent takes a rewrite only beside an approval")
        if decision != "allow":
            specific.pop("updatedInput", None)
        elif "updatedInput" not in specific:
            specific = {key: value for key, value in specific.items() if not key.startswith("permissionDecision")}
        fields["hookSpecificOutput"] = specific
    return {key: value for key, value in fields.items() if key in keys}


def payloads_from(agent: dict[str, Any], sent: dict[str, Any]) -> list[dict[str, Any]]:
    """What Claude Code would have sent: one payload for each file of a patch, and for each path of a search."""
    payload = renamed_keys(sent, agent["fields"])
    for key, names in (
        ("hook_event_name", agent["events"]),
        ("tool_name", agent["tools"]),
        ("source", {"new": "startup"}),
    ):
        if str(payload.get(key)) in names:
            payload[key] = names[payload[key]]
    if "stop_hook_active" in payload:
        payload["stop_hook_active"] = bool(payload["stop_hook_active"])
    given, response = payload.get("tool_input"), payload.get("tool_response")
    if isinstance(response, dict) and "text_result_for_llm" in response:
        response["stdout"] = response["text_result_for_llm"]
    if isinstance(response, str) and payload.get("tool_name") == "Bash":
        payload["tool_response"] = {"stdout": response}
    if (patch := patch_in(sent)) is not None:
        return [payload | each for each in writes_in_patch(patch, payload.get("cwd") or "")] or [payload]
    if not isinstance(given, dict):
        return [payload]
    fields = renamed_keys(given, input_names(agent, payload.get("tool_name")))
    paths = fields["path"] if "paths" in given and isinstance(fields.get("path"), list) else []
    return [payload | {"tool_input": each} for each in [fields | {"path": path} for path in paths] or [fields]]


def answer_for_agent(agent: dict[str, Any], sent: dict[str, Any], answer: Answer) -> Answer:
    """An answer to those payloads, as the agent reads it. Raises if it has no such form."""
    exit_code, stdout, stderr = answer
    if not agent or (exit_code != 2 and not stdout):
        return answer
    payloads = payloads_from(agent, sent)
    event = payloads[0].get("hook_event_name")
    if event is None:
        return answer
    # Exit 2 loses its reason there, or does nothing.
    denial = {"hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": stderr}
    refusal = {"hookSpecificOutput": denial} if event == "PreToolUse" else {"decision": "block", "reason": stderr}
    fields: dict[str, Any] = refusal if exit_code == 2 else json.loads(stdout)
    specific = fields.get("hookSpecificOutput", {})
    fields.update((key, value) for key, value in specific.pop("decision", {}).items() if key in ("behavior", "message"))
    if "additionalContext" in specific and "contextKey" in agent:
        fields[agent["contextKey"]] = specific.pop("additionalContext")
    if "insteadOfAsk" in agent and specific.get("permissionDecision") == "ask":
        specific["permissionDecision"] = "deny"
        specific["permissionDecisionReason"] = (specific.get("permissionDecisionReason") or "") + agent["insteadOfAsk"]
    if "updatedInput" in specific:
        if len(payloads) > 1 or patch_in(sent) is not None:
            raise RuntimeError("it cannot rewrite a patch, or a search of several paths")
        names = input_names(agent, payloads[0]["tool_name"]).items()
        theirs = {ours: key for key, ours in names if key in sent["tool_input"]}
        specific["updatedInput"] = renamed_keys(specific["updatedInput"], theirs)
    if keys := agent.get("answerKeys"):
        fields = with_known_keys(f"{keys['any']} {keys.get(event, '')}".split(), fields)
    return 0, json.dumps(fields), stderr
