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
    from typing import Any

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
# With these flags, a program gives Claude Code rules over stdin.
RULES_ON_STDIN = r" --(initialize-fields[ =]\S*(settings|disallowedTools)|managed-settings-in-initialize)"
# A rule with a pattern, in a flag's values or a YAML list. Claude Code itself holds a bare tool's name.
LISTED_RULE = r"""(?s)[\w*-]+\(.*?\)(?=$|[\s,'"\]])"""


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


def registry_rules() -> list[str]:
    keys = [hive + r"\SOFTWARE\Policies\ClaudeCode" for hive in ("HKLM", "HKCU") if sys.platform == "win32"]
    policies = {key: re.search(r"(?s)\{.*\}", program_output("reg", "query", key)) for key in keys}
    return [rule for key, policy in policies.items() if policy for rule in rules_in(key, policy[0])]


def config_dir_of(place: Place) -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or place.home_dir + "/.claude"


def settings_files(place: Place) -> list[str]:
    config_dir = config_dir_of(place)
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
    if sys.platform == "win32":
        query = f"(Get-CimInstance Win32_Process -Filter ProcessId={int(pid)}).CommandLine"
        return re.sub(r'\\(")|"', r"\1", program_output("powershell", "-NoProfile", "-Command", query))
    return regular_file_text(f"/proc/{pid}/cmdline").replace("\0", " ")


def command_line_rules(place: Place) -> list[str]:
    rules, line = [], claude_command_line()
    is_driven = os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith(("sdk-ts", "sdk-py"))
    if (is_driven and " --input-format" in line) or re.search(RULES_ON_STDIN, line):
        raise RuntimeError(
            "a program drives this session, and can set permission rules that no process sees. "
            "To rewrite here, install the hook in Node with --in-process --scope user."
        )
    for flag, values in re.findall(RULE_FLAG, line):
        if not flag.endswith("settings"):
            rules += re.findall(LISTED_RULE, values)
        elif given := re.match(r"(?s)\s*\{.*\}", values):
            rules += rules_in("--" + flag, given[0])
        else:
            # A prompt may follow the file's name.
            rules += rules_in(os.path.join(place.project_dir, re.sub(r"(?s)(?<=\.json) .*", "", values).strip()))
    return rules


def last_entry_with(key: str, payload: Payload) -> dict[str, Any]:
    """Of the transcript. Parsing every line would take seconds in a long session."""
    text = regular_file_text(str(payload.get("transcript_path")))
    at = text.rfind(f'"{key}":', 0, text.rfind("\n"))
    try:
        return json.loads(text[text.rfind("\n", 0, at) + 1 : text.find("\n", at)]) if at >= 0 else {}
    except ValueError:
        return {}


def skill_rules(payload: Payload, place: Place) -> list[str]:
    """The transcript names the rules of any skill in use, a plugin's too.

    It is written a moment late, or not at all, so the user's and the project's skills count whether in use or not.
    """
    from glob import escape, glob

    rules = list(last_entry_with("skillDenies", payload).get("skillDenies", []))
    for folder in config_dir_of(place), place.project_dir + "/.claude":
        for pattern in "skills/*", *("commands" + "/*" * depth for depth in range(4)):
            for file in glob(f"{escape(folder)}/{pattern}/*.md"):
                listed = re.search(r"(?im)^disallowed-?tools *:(.*(?:\n(?!\w|---).*)*)", regular_file_text(file))
                rules += re.findall(LISTED_RULE, listed[1] if listed else "")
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
    rules = [rule for path in settings_files(place) for rule in rules_in(path)]
    rules += registry_rules() + command_line_rules(place) + skill_rules(payload, place)
    return any(
        rule_may_name(rule, payload["tool_name"], key, value if isinstance(value, str) else json.dumps(value), place)
        for key, value in payload["tool_input"].items()
        if changes.get(key, value) != value
        for rule in rules
    )
