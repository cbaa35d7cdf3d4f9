"""The data that the Node runtime reads too."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# Those that have been read.
TABLES: dict[str, Any] = {}


def load_table(name: str) -> Any:
    """A JSON file. It lies inside a hook's copy of this package, and beside the package in Hookwright's source."""
    if name not in TABLES:
        inside = os.path.join(os.path.dirname(__file__), name)
        with open(
            inside if os.path.exists(inside) else os.path.join(os.path.dirname(__file__), "..", name), "rb"
        ) as file:
            TABLES[name] = json.load(file)
    return TABLES[name]
