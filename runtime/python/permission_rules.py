"""The user's deny and ask rules."""

from __future__ import annotations

import json
import os
import re
import sys

from .place import real_path, work_tree_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .hook import Payload
    from .place import Place

MANAGED_DIRS = "/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode"
SHELL_TOOLS = "Bash", "PowerShell", "Monitor"
# Rules for Read and Edit also hold for the files that these programs and redirects name.
RULED_FILE_USE = (
    r"[<>]|(?<![\w.-])(cd|ls|find|cat|head|tail|sort|uniq|wc|cut|paste|column|tr|file|stat|diff|cmp|comm|awk|sed"
    r"|strings|hexdump|od|xxd|base64|nl|tac|less|more|[ef]?grep|rg|jq|git|tee|touch|mkdir|rm|rmdir|mv|cp|ln|dd"
    r"|\w+sum)(?![\w.-])"
)
# A flag with its values. A dash inside a rule's brackets or a JSON string starts no flag.
RULE_FLAG = r'(?is) --(disallowed-?tools|(?:managed-)?settings)[ =](?=((?:"(?:\\.|[^"\\])*"|\([^)]*\)|(?! -).)*))'


def regular_file_text(path: str) -> str:
    """Empty for anything but a file, since reading that could wait without end."""
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8-sig", errors="replace") as stream:
        return stream.read()


def program_output(*argv: str) -> str:
    import subprocess

    return subprocess.run(argv, capture_output=True, text=True, errors="replace", check=False).stdout


def rules_in(source: str, given: str = "") -> list[str]:
    """The rules in the JSON that is given, or else in the file `source`."""
    try:
        text = given or (regular_file_text(source) if os.path.isfile(source) else "no file")
        if source.endswith(".plist"):
            text = program_output("plutil", "-convert", "json", "-o", "-", source) or "no policy"
        permissions = json.loads(text.strip() or "{}").get("permissions") or {}
        return [rule for key in ("deny", "ask") for rule in permissions.get(key) or [] if isinstance(rule, str)]
    except (OSError, ValueError, AttributeError, TypeError):
        message = f"it cannot read the permission rules in {source}. Make that valid JSON, saved as UTF-8."
        raise RuntimeError(message) from None


def settings_files(place: Place) -> list[str]:
    config_dir = os.environ.get("CLAUDE_CONFIG_DIR") or place.home_dir + "/.claude"
    files = [config_dir + "/settings.json", config_dir + "/remote-settings.json"]
    files.append(place.project_dir + "/.claude/settings.json")
    # Local settings also come from the top of the repository, and in a worktree from the main checkout.
    top = work_tree_of(place.project_dir) or place.project_dir
    link = re.match(r"gitdir: (.*)\.git[\\/]worktrees[\\/]", regular_file_text(top + "/.git"))
    for folder in place.project_dir, top, os.path.join(top, link[1]) if link else top:
        files.append(folder + "/.claude/settings.local.json")
    for folder in MANAGED_DIRS:
        drop_ins = folder + "/managed-settings.d/"
        names = os.listdir(drop_ins) if os.path.isdir(drop_ins) else []
        files.append(folder + "/managed-settings.json")
        files += [drop_ins + name for name in names if re.fullmatch(r"[^.].*\.json", name)]
    for user in "", os.environ.get("USER", ""):
        files.append(f"/Library/Managed Preferences/{user}/com.anthropic.claudecode.plist")
    return [path for path in dict.fromkeys(files) if os.path.exists(path)]


def claude_command_line() -> str:
    """The arguments of the Claude Code that started this hook, joined by spaces."""
    pid = os.environ.get("CLAUDE_PID") or str(os.getppid())
    if sys.platform == "darwin":
        return program_output("ps", "-ww", "-o", "args=", "-p", pid)
    return regular_file_text(f"/proc/{pid}/cmdline").replace("\0", " ")


def command_line_rules(place: Place) -> list[str]:
    rules = []
    for flag, values in re.findall(RULE_FLAG, claude_command_line()):
        if not flag.endswith("settings"):
            rules += re.findall(r"(?s)[\w*-]+\(.*?\)(?=$|[\s,])", values)
        elif given := re.match(r"(?s)\s*\{.*\}", values):
            rules += rules_in("--" + flag, given[0])
        else:
            # A prompt may follow the file's name.
            rules += rules_in(os.path.join(place.project_dir, re.sub(r"(?s)(?<=\.json) .*", "", values).strip()))
    return rules


def spaced_words(text: str) -> list[str]:
    words = re.findall(r"[a-z0-9_.*-]+", re.sub("['\"]", "", text.lower()))
    return [f" {word} " for word in words if word.strip(".")]


def stands_in(pattern: str, text: str) -> bool:
    """Whether the pattern's words stand in the text, in their order. That is true of more than Claude Code matches."""
    pieces = [piece for word in spaced_words(pattern) for piece in word.split("*") if piece.strip()]
    # A backslash divides a Windows path, and is nothing within a shell's word.
    for spelling in text, re.sub(r"\\\n?", "", text):
        rest = "".join(spaced_words(spelling))
        for piece in pieces:
            _, found, rest = rest.partition(piece)
            if not found:
                break
        else:
            return True
    return False


def rule_may_name(rule: str, tool_name: str, key: str, text: str, place: Place) -> bool:
    parts = re.fullmatch(r"(?s)([^(]+)\((.*)\)", rule.strip())
    if not parts:
        return False
    tool, pattern = "Agent" if parts[1] == "Task" else parts[1], parts[2]
    is_for_tool = tool in SHELL_TOOLS if tool_name in SHELL_TOOLS else stands_in(tool, tool_name)
    if tool not in ("Read", "Edit", "Write"):
        # As in WebFetch(domain:example.com) and Agent(model:opus).
        return is_for_tool and stands_in(pattern, text if key == "command" else f"domain {key} {text}")
    glob = re.sub(r"\?|\[.*?\]|\{.*?\}", "*", pattern)
    if key == "command" and (use := re.search(RULED_FILE_USE, text)):
        return stands_in(glob, f"{place.cwd} {text[use.start() :]}")
    return key.endswith("path") and stands_in(glob, f"{place.cwd} {text} {real_path(text)}")


def is_under_rule(payload: Payload, changes: Mapping[str, object], place: Place) -> bool:
    """Only the fields that `changes` replaces count: Claude Code still holds its rules against the others."""
    rules = [rule for path in settings_files(place) for rule in rules_in(path)] + command_line_rules(place)
    return any(
        rule_may_name(rule, payload["tool_name"], key, value if isinstance(value, str) else json.dumps(value), place)
        for key, value in payload["tool_input"].items()
        if changes.get(key, value) != value
        for rule in rules
    )
