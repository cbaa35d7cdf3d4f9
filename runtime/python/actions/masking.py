"""Masks secrets in a tool's result. The rules for messages would also mask code, so such values are spared."""

from __future__ import annotations

import re
from functools import partial

from ..decisions import Decision, halt, output, warn
from ..facts import SECRET_PATTERNS, SECRET_PLACEHOLDER
from ..place import Place
from ..secrets import find_secret
from .unmasked_files import MASKING, check_after_batch, check_prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def is_secret(value: str, use: str) -> bool:
    if use == "block":
        return not re.search(SECRET_PLACEHOLDER, value)
    if re.search(MASKING["symbolic"], value):
        return True
    is_spared = re.search(MASKING["code"], value) or MASKING["mask"] in value
    return not is_spared and (use == "hide" or bool(re.search(MASKING["random"], value)))


def mask_for(use: str, found: re.Match[str]) -> str:
    """Quotes and line breaks stay, so that the text around it keeps its form and its line numbers."""
    parts = re.fullmatch(r"""(?s)(\\?["']?)(.*?)(\\?["']?,?\r?)""", found[2])
    if not parts or not is_secret(found[2], use):
        return found[0]
    return found[1] + parts[1] + MASKING["mask"] + "\n" * parts[2].count("\n") + parts[3]


def masked_text(text: str) -> str:
    # An image or a document.
    if re.search(MASKING["encoded"], text):
        return text
    lowered = text.lower()
    for use, name, hints, pattern in SECRET_PATTERNS:
        searched = lowered if pattern.startswith("(?i)") else text
        if (use != "log" or name in MASKING["ifRandom"]) and any(map(searched.__contains__, hints.split(" "))):
            text = re.sub(pattern, partial(mask_for, use), text, flags=re.ASCII)
    return text


def masked(value: object) -> object:
    """Only texts change, since Claude Code drops a replacement that lacks the shape of the tool's result."""
    if isinstance(value, list):
        return [masked(each) for each in value]
    if isinstance(value, dict):
        return {key: masked(each) for key, each in value.items()}
    return masked_text(value) if isinstance(value, str) else value


def texts_in(value: object) -> list[str]:
    if isinstance(value, str):
        return [] if re.search(MASKING["encoded"], value) else [value]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [text for each in inner for text in texts_in(each)]


def answer_to_batch(payload: Payload, place: Place) -> Decision | None:
    """The text of a failed call cannot be replaced, but the turn can end before the batch's results are sent."""
    text = "\n".join(texts_in([call.get("tool_response") for call in payload["tool_calls"]]))
    kind = find_secret(text, lambda _: False)
    cause = f"A tool printed {kind or 'what may be a secret'}, and no hook can mask the text of a failed call."
    if kind:
        return halt(cause + " Claude has not read it yet, but will if you go on: /rewind or /clear first.")
    return check_after_batch(payload, place) or (
        None if masked_text(text) == text else warn(cause + " Claude reads it.")
    )


def mask_result(payload: Payload, place: Place) -> Decision | None:
    """Replaces the tool's result with one without secrets. After a batch or a prompt, it stops a key that is left."""
    if payload["hook_event_name"] == "PostToolBatch":
        return answer_to_batch(payload, place)
    if payload["hook_event_name"] == "UserPromptSubmit":
        return check_prompt(payload, place)
    # Claude does not read what these return.
    if payload["tool_name"] in ("Write", "Edit"):
        return None
    result = masked(payload.get("tool_response"))
    return None if result == payload.get("tool_response") else output({"updatedToolOutput": result})
