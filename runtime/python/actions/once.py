"""Acting once in a session."""

from __future__ import annotations

import os
import re
import time

from ..data_files import data_path, write_data
from ..place import Place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload

KEPT_SECONDS = 30 * 24 * 3600


def is_first_time(payload: Payload, place: Place, key: str) -> bool:
    """True for only one of the calls with this key in a session or a subagent, even among parallel ones."""
    name = f"once-{key}-{payload.get('session_id')}-{payload.get('agent_id') or ''}"
    try:
        write_data(place, re.sub("[^A-Za-z0-9_-]", "_", name)[:200], "", "xb")
        for entry in os.scandir(data_path(place, "")):
            if entry.name.startswith("once-") and time.time() - entry.stat().st_mtime > KEPT_SECONDS:
                os.remove(entry)
    except OSError as error:
        # Where no record can be kept, acting again is better than never.
        return not isinstance(error, FileExistsError)
    return True
