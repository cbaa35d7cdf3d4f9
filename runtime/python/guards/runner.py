"""Starting programs through a runner."""

from __future__ import annotations

from ..shell.limits import Budget, LimitError
from ..shell.model import Command
from ..shell.options import among, first
from ..shell.parser import Parser
from ..shell.syntax import Node, Part, Word
from ..shell.wrappers import unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..hook import Payload


def nodes_in(nodes: list[Node], parts: list[Part]) -> Iterator[Node]:
    """Every node, those inside substitutions too."""
    for part in parts:
        yield from nodes_in(part.script, part.operand)
    for node in nodes:
        yield node
        words = node.words + [item for word in node.words for item in word.items or []]
        words += [redirect.target for redirect in node.redirects]
        yield from nodes_in(node.body, [part for word in words for part in word.parts])


def program_words(node: Node) -> list[Word]:
    """A command's words from the program on, past the wrappers that leave its environment alone."""
    words = next((node.words[at:] for at, word in enumerate(node.words) if not word.assigns), [])
    while words and among(words[0].text, "timeout time env nice nohup exec"):
        inner = unwrap(Command([word.text for word in words]))
        words = words[-len(inner.source) :] if inner and isinstance(inner.source, list) else []
    return words


def with_runner(payload: Payload, runner: str, programs: list[str]) -> str | None:
    """The command line with `runner` before each bare use of `programs`, and nothing else changed.

    None when there is no such use, or when the line chooses its own environment or does not parse.
    """
    line = payload["tool_input"].get("command")
    if not isinstance(line, str) or len(line) > 20_000 or payload["tool_name"] == "PowerShell":
        return None
    try:
        parser = Parser(line, Budget(line))
        nodes = list(nodes_in(parser.script(), []))
    except (LimitError, RecursionError):
        return None
    starts = set()
    for node in nodes:
        words = program_words(node) if node.kind == "simple" else []
        texts = [word.text for word in words]
        activates = among(first(texts), "source . conda") and f"/{first(texts[1:])}".rstrip("'\"").endswith("/activate")
        sets_path = any(word.assigns in ("PATH=", "PATH+=") for word in node.words)
        if parser.has_errors or activates or sets_path or (node.kind == "function" and node.name in programs):
            return None
        has_runner, *has_program = (texts[: len(name.split())] == name.split() for name in (runner, *programs))
        if words and any(has_program) and not has_runner:
            starts.add(words[0].start)
    cuts = [0, *sorted(starts), len(line)]
    return f"{runner} ".join(line[cuts[at] : end] for at, end in enumerate(cuts[1:])) if starts else None
