"""Calls functions of runtime/python in one process. Reads a JSON list of [module.function, arguments]."""

import importlib
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3] / "runtime"))
Place = importlib.import_module("python.place").Place


def argument(value):
    if not (isinstance(value, dict) and "projectDir" in value):
        return value
    place = Place(value["cwd"])
    place.project_dir, place.home_dir = value["projectDir"], value["homeDir"]
    place.temp_dir = value.get("tempDir", place.temp_dir)
    return place


def call(name, arguments):
    module, _, function = name.rpartition(".")
    try:
        return getattr(importlib.import_module("python." + module), function)(*map(argument, arguments))
    except Exception as error:
        return {"raised": repr(error)}


json.dump([call(*each) for each in json.load(sys.stdin.buffer)], sys.stdout)
