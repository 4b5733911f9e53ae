"""Imports the libraries that the sources name once, instead of in every context."""

from __future__ import annotations

import os
import sys

# Importing these is what they do, so it must happen in the context.
IMPORTED_FOR_EFFECT = {"this", "antigravity", "__hello__", "__phello__"}
# Code with one of these may change what a later import finds, or what a library reads as it loads.
STEERS_IMPORTS = (
    *("os.environ", "environ[", "environ.", "putenv"),
    *("sys.path", "path.insert", "path.append", "addsitedir", "sys.modules", "meta_path"),
)


def preload(sources: list[bytes], namespace: str, harness_folder: str, runtime_folder: str) -> None:
    """Load what the sources import, which are given in the order in which they run."""
    loaded = set(sys.modules)
    local = {name.removesuffix(".py") for name in os.listdir() + os.listdir(harness_folder)}
    sys.path.remove(runtime_folder)
    for source in sources:
        if not load_imports(source, local, {namespace}):
            break
    sys.path.insert(0, runtime_folder)
    # A library may have imported a module whose name one of the exercise's files has too.
    for name in local - loaded:
        sys.modules.pop(name, None)


def load_imports(source: bytes, local: set[str], seen: set[str]) -> bool:
    """Load the imports of one source, and tell whether those that come after it can be foreseen."""
    text = source.decode(errors="replace")
    steers = any(sign in text for sign in STEERS_IMPORTS)
    for line in text.split("\n"):
        statement, _, rest = line.partition("#")[0].partition(";")
        names, members = imported_by(statement)
        if steers and (rest or statement.strip() and not names):
            return False
        for name in names:
            package = name.partition(".")[0]
            try:
                if package not in local and package not in IMPORTED_FOR_EFFECT:
                    __import__(name, fromlist=members)
                elif package not in seen:
                    seen.add(package)
                    with open(f"{package}.py", "rb") as file:
                        if not load_imports(file.read(), local, seen):
                            return False
            except BaseException:  # The context will meet the same error, in its proper place.
                pass
    return not steers


def imported_by(statement: str) -> tuple[list[str], list[str]]:
    """Give the modules that a line imports, and the members that it takes from them."""
    words = statement.replace(",", " , ").split()
    if words[:1] == ["import"]:
        return [name for before, name in zip(words, words[1:]) if before in ("import", ",")], []
    if words[:1] == ["from"] and words[2:3] == ["import"]:
        return words[1:2], [word for word in words[3:] if word.isidentifier()]
    return [], []
