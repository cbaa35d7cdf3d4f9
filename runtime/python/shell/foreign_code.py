"""Other languages are opaque to us, except for a plain call that runs a command or deletes a tree."""

from __future__ import annotations

import re

# Strings and comments come first, so that a call which is only mentioned in one is passed over.
FOREIGN_TOKENS = (
    r""""{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"[^"\n]*"|'[^'\n]*'|`[^`]*`|(?:#|//).*"""
    r"|\b(system|popen|Popen|exec|execSync|run|call|check_call|check_output|rmtree|rmSync|rm_rf)\((?=(.{0,200}))"
)


def script_of(call: str, rest: str) -> str:
    found = re.match(r"""(?:os\.path\.expanduser\()?('[^']*'|"[^"]*") ?[,)]""", rest)
    text = found[1][1:-1] if found else ""
    if call.startswith("rm"):
        home = (
            r"(str\()?(require\(.{4,9}\)\.|\w+\.)?(homedir\(\)|(Path\.)?home\(\)|environ\[.HOME.\]|env\.HOME)\)? ?[,)]"
        )
        text = "~" if re.match(home, rest) else text
        return text and "rm -r " + re.sub(r"[^\w~/.]", r"\\\g<0>", text)
    if words := re.match(r"""\[((?:(?:'[^']*'|"[^"]*"),? ?)+)\]""", rest):
        return re.sub(r"""(['"]), ?""", r"\1 ", words[1]) if call.startswith(("run", "call", "check_", "Popen")) else ""
    # Many libraries have a `run` or an `exec` that takes text.
    return text if call not in ("run", "call", "exec") or "shell=True" in rest else ""


def shell_calls_in(code: str) -> list[str]:
    """The shell scripts that stand for such calls in a program."""
    if "(" not in code:
        return []
    calls = re.findall(FOREIGN_TOKENS, re.sub(r"""\\['"`\\]""", "", code))
    return list(filter(None, (script_of(call, rest) for call, rest in calls if call)))
