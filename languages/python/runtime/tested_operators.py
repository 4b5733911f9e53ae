"""The operators and built-in functions of a suite, where these differ from Python's own."""

from __future__ import annotations

from tested_values import from_library

# Taken before the submission can replace them.
BUILTINS = {"str": str, "len": len, "list": list, "next": next, "isinstance": isinstance}


def builtin(submission: object, name: str) -> object:
    """Give the submission's function of that name, or else Python's. A variable named list is no function."""
    own = getattr(submission, name, None)
    return own if callable(own) else BUILTINS[name]


def boolean(value: object) -> bool:
    # NumPy's comparisons give a type of its own.
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):
        return bool(value)
    raise TypeError(f"got {type(value).__name__}, want a boolean")


def equal(a: object, b: object) -> bool:
    a, b = from_library(a), from_library(b)
    if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)):
        return len(a) == len(b) and all(map(equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(equal(value, b[key]) for key, value in a.items())
    if {type(a), type(b)} in ({bool, int}, {bool, float}):
        return False
    return bool(a == b)
