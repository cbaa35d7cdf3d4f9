"""Hookwright's runtime (MIT; see LICENSES.txt). `hookwright update` replaces this folder.

A hook imports functions and classes from here, and only their modules are loaded. So their names are unique in the
package, and exports.py, which is written as it is copied, says where each one is. `typing`, `dataclasses` and
`subprocess` would double a hook's start-up, so no module imports them at its top.
"""

import gc
import os
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import FileFinder, SourceFileLoader
    from typing import Any
else:
    # The same classes, without the millisecond that importlib takes to load.
    from _frozen_importlib_external import FileFinder, SourceFileLoader

# Imports make many objects and no garbage.
gc.set_threshold(100_000)


class CheckedLoader(SourceFileLoader):
    """Adds a checksum to cached bytecode. Python runs a damaged file as it is, or fails on it at every start."""

    def get_data(self, path: str) -> bytes:
        data = super().get_data(path)
        if path.endswith(".pyc") and data[-4:] != crc32(data[:-4]).to_bytes(4, "big"):
            raise OSError("damaged, so Python compiles the source again")
        return data

    def set_data(self, path: str, data: bytes, *, _mode: int = 0o666) -> None:  # pyright: ignore
        super().set_data(os.path.join(os.path.dirname(path), ".gitignore"), b"*\n")
        super().set_data(path, bytes(data) + crc32(data).to_bytes(4, "big"), _mode=_mode)


def finder_for(folder: str) -> FileFinder:
    if not (folder + os.sep).startswith(__path__[0] + os.sep):
        raise ImportError
    return FileFinder(folder, (CheckedLoader, [".py"]))


sys.path_hooks.insert(0, finder_for)
# A hook turns the cache off while it loads this file, which no checksum protects.
sys.dont_write_bytecode = bool(sys.flags.dont_write_bytecode)


def load(module: str) -> "Any":
    return __import__(f"{__name__}.{module}", fromlist=["__name__"])


def __getattr__(name: str) -> object:
    for module, names in load("exports").EXPORTS.items():
        if name in names.split():
            if not os.path.exists(os.path.join(__path__[0], *module.split(".")) + ".py"):
                raise ImportError(f"{name} is not in this copy of the runtime; `hookwright update` brings it")
            value = getattr(load(module), name)
            globals()[name] = value
            return value
    if name in ("Hook", "Payload") or name in load("facts").DECISIONS:
        # These are types of dictionaries, which only a type checker needs.
        return dict
    raise AttributeError(f"Hookwright's runtime has no {name}")
