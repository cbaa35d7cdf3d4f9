"""Logs and state in .claude/hook-data."""

from __future__ import annotations

import json
import os
import time

from .facts import DATA_FOLDER, LOG_VERSION, LOGGED_FIELDS
from .payload import is_about_call
from .place import Place
from .secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hook import Payload


def data_path(place: Place, name: str) -> str:
    return os.path.join(os.environ.get("HOOKWRIGHT_DATA_DIR") or os.path.join(place.project_dir, DATA_FOLDER), name)


def write_data(place: Place, name: str, text: str, mode: str = "wb") -> None:
    """One write, so that parallel fires do not mix. Only the user can read the file, and git ignores its folder."""
    os.makedirs(data_path(place, ""), exist_ok=True)
    if name != ".gitignore" and not os.path.exists(data_path(place, ".gitignore")):
        write_data(place, ".gitignore", "*\n")
    with open(data_path(place, name), mode, 0, opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(text.encode(errors="replace"))


def rotate_log(file: str, max_bytes: float) -> None:
    """Makes a full file NAME.1. Under a lock, or a second fire would move the fresh file over the one set aside."""
    lock = file + ".lock"
    try:
        if os.path.getsize(file) < max_bytes:
            return
        if os.path.isdir(lock) and time.time() - os.path.getmtime(lock) > 10:
            os.rmdir(lock)
        os.mkdir(lock)
    except OSError:
        return
    try:
        if os.path.exists(file) and os.path.getsize(file) >= max_bytes:
            os.replace(file, file + ".1")
    finally:
        os.rmdir(lock)


def append_record(place: Place, name: str, record: dict[str, object], max_megabytes: float = 5) -> None:
    rotate_log(data_path(place, name), max_megabytes * 2**20)
    now = time.time()
    stamp = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(now)) + f".{int(now % 1 * 1000):03}Z"
    known = {key: value for key, value in record.items() if value is not None}
    line = json.dumps({"v": LOG_VERSION, "time": stamp, **known}, ensure_ascii=False, separators=(",", ":"))
    write_data(place, name, line + "\n", "ab")


def call_record(payload: Payload) -> dict[str, object]:
    """The tool and the gist of its input, for a log."""
    if not is_about_call(payload["hook_event_name"]):
        return {}
    gist = {}
    for key in LOGGED_FIELDS:
        if isinstance(value := payload["tool_input"].get(key), str):
            # A here-document's body is usually a file's contents.
            body = value.find("\n", value.find("<<")) if "<<" in value else -1
            gist[key] = redact(value if body < 0 else value[:body] + " [cut]")
    return {"tool": payload["tool_name"], "input": gist}
