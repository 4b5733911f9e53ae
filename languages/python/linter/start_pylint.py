"""Runs Pylint as its own command does, without the work that one file does not need.

Usage: python3 start_pylint.py PYLINT ARGUMENT...
"""

# ruff: noqa: ANN401
import functools
import gc
import os
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any, NoReturn

# Nearly all that Pylint makes stays in use, so only a very large job is worth a collection.
OBJECTS_BEFORE_COLLECTION = 500_000
# Pylint imports these for parallel jobs, and does without them if they are absent.
FOR_PARALLEL_JOBS = ("multiprocessing", "concurrent.futures")
# These are imported at their first use, which may never come. Some names can be had from a part of the package.
DEFERRED: dict[str, dict[str, tuple[str, str]]] = {
    "dill": {},
    "isort": {"Config": ("isort.settings", "Config"), "place_module": ("isort.place", "module")},
    "pickle": {},
    "tomlkit": {},
    "tomllib": {},
}
# Deferring built-in classes rests on the inner workings of this version.
KNOWN_ASTROID = "4.0."
MEMBER_FIELDS = ("locals", "body")


def defer(name: str, parts: dict[str, tuple[str, str]]) -> None:
    """Makes importing a module free, until one of its names is used."""
    spec = find_spec(name)
    if name in sys.modules or spec is None or spec.loader is None:
        return
    module, loader = module_from_spec(spec), spec.loader

    def find(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del vars(module)["__getattr__"]
        if attribute not in parts:
            loader.exec_module(module)
            return getattr(module, attribute)
        part, name_in_part = parts[attribute]
        found = getattr(import_module(part), name_in_part)
        vars(module)["__getattr__"] = find
        return found

    vars(module)["__getattr__"] = find
    sys.modules[name] = module


def import_pylint() -> Any:
    for name, parts in DEFERRED.items():
        defer(name, parts)
    modules: dict[str, Any] = sys.modules
    absent = [name for name in FOR_PARALLEL_JOBS if name not in modules]
    modules.update(dict.fromkeys(absent))
    lint = import_module("pylint.lint")
    for name in absent:
        del modules[name]
    return lint


def defer_builtin_classes() -> None:
    """Has astroid describe the members of a built-in class at their first use. A submission uses few of them."""
    astroid = import_module("astroid")
    if not astroid.__version__.startswith(KNOWN_ASTROID):
        return
    builder_class = import_module("astroid.raw_building").InspectBuilder
    build = builder_class.object_build

    def build_later(builder: Any, node: Any, described: object) -> None:
        # The first class brings in type and object, to which all others refer.
        if builder_class.bootstrapped or not isinstance(described, type) or object not in builder._done:
            build(builder, node, described)
            return
        builder._done[described] = node
        members = {name: vars(node).pop(name) for name in MEMBER_FIELDS}

        @functools.cache
        def complete() -> Any:
            vars(node).update(members)
            del builder._done[described]
            build(builder, node, described)
            return node

        node.tested_complete = complete

    def find(node: Any, name: str) -> object:
        if name in MEMBER_FIELDS and "tested_complete" in vars(node):
            return getattr(node.tested_complete(), name)
        return object.__getattribute__(node, name)

    builder_class.object_build, astroid.nodes.ClassDef.__getattr__ = build_later, find


def main() -> NoReturn:
    gc.set_threshold(OBJECTS_BEFORE_COLLECTION)
    del sys.argv[0]
    command = sys.argv[0]
    # Which imports Pylint can resolve depends on the module path.
    sys.path[0] = os.path.dirname(os.path.realpath(command))
    if find_spec("pylint") is None:
        # It has a Python of its own, as under pipx.
        os.execv(command, sys.argv)
    lint = import_pylint()
    defer_builtin_classes()
    code = 0
    try:
        lint.Run(sys.argv[1:])
    except SystemExit as end:
        if not isinstance(end.code, int):
            raise
        code = end.code
    sys.stdout.flush()
    sys.stderr.flush()
    # Freeing every object would take a fifth of the time.
    os._exit(code)


main()
