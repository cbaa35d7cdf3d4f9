"""Prints each local variable that shares a top-level name of runtime/python. The emitter would copy that definition."""

import ast
import re
from pathlib import Path

sources = {file: file.read_text("utf-8") for file in (Path(__file__).parents[3] / "runtime/python").rglob("*.py")}
top = set(re.findall(r"(?m)^(?:def |class |import |(?=\w+[: ].*=))(\w+)", "".join(sources.values())))
for file, source in sources.items():
    for function in ast.walk(ast.parse(source)):
        for node in ast.walk(function) if isinstance(function, (ast.FunctionDef, ast.Lambda)) else []:
            is_assigned = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            name = node.id if is_assigned else getattr(node, "arg", None) if isinstance(node, ast.arg) else None
            if name in top:
                print(f"{file.name}:{node.lineno} {name}")
