"""Decides whether the block under `if __name__ == "__main__":` runs, under the conventions of Python TESTed.

That judge imports a program, so the block never runs, and solutions keep their own tests in it. The block is skipped
here too if the code beside it is a program. Otherwise the block is the program.
"""

from __future__ import annotations

import _ast as ast  # The ast module takes longer to import than a short suite takes to run.
import sys

from tested_process import flush_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from types import CodeType, ModuleType

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
IMPORTS = (ast.Import, ast.ImportFrom)
INPUT_NAMES = {"input", "stdin", "__stdin__", "argv", "orig_argv", "argparse", "fileinput"}
MAY_GIVE_INPUT = INPUT_NAMES | {"open", "eval", "exec", "globals", "locals", "vars", "getattr", "__import__"}
# The other names of these modules give no input, so a banner may use them.
CLOSED_MODULES = {
    *("__future__", "collections", "dataclasses", "enum", "functools", "itertools", "math", "random", "re"),
    *("string", "sys", "textwrap", "time", "typing"),
}
FUTURE_ANNOTATIONS = 0x1000000


def walk(root: ast.AST) -> Iterator[ast.AST]:
    waiting: list[object] = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, ast.AST):
            yield node
            waiting += vars(node).values()


def is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def name_tests(root: ast.AST) -> list[ast.Compare]:
    comparisons = (node for node in walk(root) if isinstance(node, ast.Compare))
    return [each for each in comparisons if any(is_name(side, "__name__") for side in (each.left, *each.comparators))]


def calls(statement: ast.stmt) -> list[ast.Call]:
    if isinstance(statement, DEFINITIONS):
        return []
    return [node for node in walk(statement) if isinstance(node, ast.Call)]


def has_code_for_import(statement: ast.stmt, namespace: str) -> bool:
    tests = name_tests(statement)
    if any(isinstance(node, ast.Constant) and node.value == namespace for test in tests for node in walk(test)):
        return True
    if not (isinstance(statement, ast.If) and statement.test in tests):
        return False
    inverted = isinstance(statement.test, ast.Compare) and isinstance(statement.test.ops[0], (ast.NotEq, ast.NotIn))
    imported = statement.body if inverted else statement.orelse
    # A branch that only says "imported" is no program.
    return any(not is_name(call.func, "print") for each in imported for call in calls(each))


def names_in(root: ast.AST) -> Iterator[str]:
    """Give the names that code uses. A module that may do anything counts as `__import__`."""
    for node in walk(root):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, IMPORTS):
            members = [alias.name for alias in node.names]
            modules = members if isinstance(node, ast.Import) else [node.module or ""]
            yield from members + modules
            if not CLOSED_MODULES.issuperset(modules):
                yield "__import__"


def defined_by(statement: ast.stmt) -> list[str]:
    """Give the names of a statement that does nothing until one of them is used."""
    if isinstance(statement, IMPORTS):
        names = [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
        return [] if "*" in names else names
    return [statement.name] if isinstance(statement, DEFINITIONS) else []


def reached(roots: Iterable[ast.stmt], program: list[ast.stmt]) -> set[str]:
    """Give the names that statements use, also by way of the program's functions, classes and imports."""
    definitions: dict[str, list[ast.stmt]] = {}
    for statement in program:
        for name in defined_by(statement):
            definitions.setdefault(name, []).append(statement)
    names: set[str] = set()
    waiting = list(roots)
    while waiting:
        for name in names_in(waiting.pop()):
            names.add(name)
            waiting += definitions.pop(name, [])
    return names


def only_block_reads(program: list[ast.stmt]) -> bool:
    """Tell whether the code beside the blocks does the same whatever the input, as a banner does, while they read."""
    blocks = [each for each in program if isinstance(each, ast.If) and each.test in name_tests(each.test)]
    beside = [statement for statement in program if statement not in blocks and not defined_by(statement)]
    return MAY_GIVE_INPUT.isdisjoint(reached(beside, program)) and not INPUT_NAMES.isdisjoint(reached(blocks, program))


class Guard:
    """A submission, split into the head and the tail, which starts with the first statement that tests __name__."""

    def __init__(self, head: list[ast.stmt], tail: list[ast.stmt], whole: CodeType, namespace: str) -> None:
        self.namespace = namespace
        for_import = any(has_code_for_import(statement, namespace) for statement in tail)
        self.never_runs = for_import or any(calls(statement) for statement in tail if not name_tests(statement))
        # What a decorator or an imported module prints is no program.
        self.head_calls = any(map(calls, head))
        self.head_acts = any(calls(statement) for statement in head if not isinstance(statement, ASSIGNMENTS))
        may_be_skipped = self.never_runs or self.head_calls
        self.alone_reads = may_be_skipped and not for_import and only_block_reads(head + tail)
        flags = whole.co_flags & FUTURE_ANNOTATIONS
        self.head, self.tail = (
            compile(ast.Module(part, []), whole.co_filename, "exec", flags, dont_inherit=True) for part in (head, tail)
        )

    def deciding(self, module: ModuleType, must_act: bool, may_act: bool) -> Decision:
        return Decision(module, self.namespace, must_act or may_act and not self.head_acts, self.head_calls)


class Decision:
    """Watches the head run, and then renames the module if the block is to be skipped."""

    def __init__(self, module: ModuleType, namespace: str, runs: bool, watches: bool) -> None:
        self.module, self.namespace, self.runs = module, namespace, runs
        streams = (sys.stdout, sys.stderr) if watches else ()
        self.files = [stream.buffer for stream in streams if hasattr(stream, "buffer")]

    def __enter__(self) -> None:
        for file in self.files:
            vars(file)["write"] = self.watched(file.write)

    def watched(self, write: Callable[[bytes], int]) -> Callable[[bytes], int]:
        def noting(data: bytes) -> int:
            self.runs = self.runs and not data
            return write(data)

        return noting

    def __exit__(self, *_: object) -> None:
        flush_output()
        for file in self.files:
            vars(file).pop("write", None)
        if not self.runs:
            self.module.__name__ = self.namespace


def find(source: bytes, whole: CodeType, namespace: str) -> Guard | None:
    try:
        tree = compile(source, whole.co_filename, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        assert isinstance(tree, ast.Module)
        for at, statement in enumerate(tree.body):
            if name_tests(statement):
                return Guard(tree.body[:at], tree.body[at:], whole, namespace)
    except RecursionError:  # A tree cannot be as deep as code can.
        pass
    return None
