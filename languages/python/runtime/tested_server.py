"""Serves contexts, each in a fork of an interpreter that has never run the submission."""

from __future__ import annotations

import builtins
import gc
import marshal
import os
import sys
from _json import encode_basestring_ascii as quote

import tested_process as process
from tested_context import HERE, ORDERS, REPORTS, Context, Submission, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ast import Module
    from collections.abc import Callable, Iterable
    from types import CodeType

    Reader = Callable[[bytes, str], "bytes | Module"]

COMPILE_ERRORS = (SyntaxError, ValueError, MemoryError, RecursionError)


def contents(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def as_written(source: bytes, _path: str) -> bytes:
    return source


def compiled(name: str, path: str, read: Reader = as_written) -> tuple[bytes, CodeType]:
    source = contents(os.path.join(HERE, name))
    try:
        return source, compile(read(source, path), path, "exec", dont_inherit=True)
    except COMPILE_ERRORS as error:
        line, column = getattr(error, "lineno", 1) or 1, max(getattr(error, "offset", 0) or 0, 0)
        text = f"{name}:{line}:{column}: {type(error).__name__}: {getattr(error, 'msg', error)}\n"
        if shown := source.decode(errors="replace").split("\n")[line - 1 : line]:
            text += f"    {shown[0]}\n" + (f"    {'^':>{column}}\n" if column else "")
        report(f'{{"event":"rejected","text":{quote(text)}}}')
        sys.exit()


def pack_contexts(name: str) -> tuple[bytes, dict[str, bytes]]:
    """Compile the contexts one by one and keep them small: every fork takes longer for what is on the heap.

    Also give their text, followed by that of the suite's own statements.
    """
    path = os.path.join(HERE, name)
    source = contents(path)
    blocks = __import__("tested_blocks").Blocks() if b"_tested_block(" in source else None
    read: Reader = blocks.tree if blocks else as_written
    try:
        parts = source.split(b"\n# ---\n")
        contexts = packed(compile(read(part, path), path, "exec", dont_inherit=True) for part in parts)
    except COMPILE_ERRORS:  # As a whole it compiles, or names the right line.
        contexts = packed([compiled(name, path, read)[1]])
    return source + "\n".join(blocks.texts if blocks else ()).encode(), contexts


def packed(modules: Iterable[CodeType]) -> dict[str, bytes]:
    constants = (constant for module in modules for constant in module.co_consts)
    return {code.co_name: marshal.dumps(code) for code in constants if hasattr(code, "co_name")}


class OpenScope(dict[str, object]):
    """The globals of a suite's own code. A name that means nothing else there is the submission's."""

    context: Context | None = None

    def __missing__(self, name: str) -> object:
        if name in builtins.__dict__ or not self.context:
            raise KeyError(name)
        return self.context.names[name]


def suite_scope(generated: bytes) -> dict[str, object]:
    """Give the names that a suite's own code can count on."""
    scope: dict[str, object] = {"__builtins__": builtins.__dict__, "sys": sys, "builtins": builtins}
    if b"_tested_scope" in generated:
        scope = OpenScope(scope)
        scope["_tested_scope"] = scope
    if b"Decimal" in generated:
        scope["Decimal"] = __import__("decimal").Decimal
    if b"importlib" in generated:
        scope["importlib"] = __import__("importlib")
    if b"_operators." in generated:
        scope["_operators"] = __import__("tested_operators")
    return scope


def prepare(namespace: str, native: bool, evaluators: list[str]) -> tuple[Submission, dict[str, bytes], bytes]:
    """Do all that the contexts have in common."""
    usual_digits = process.limit_digits(0)
    source, code = compiled(f"{namespace}.py", os.path.abspath(f"{namespace}.py"))
    checks = [compiled(name, os.path.join(HERE, name))[0] for name in evaluators]
    generated, contexts = pack_contexts("tested_contexts.py")
    submission = Submission(namespace, source, code, native)
    if native:
        process.limit_digits(usual_digits)
    elif b"DeprecationWarning" not in source:
        process.ignore_deprecations()
    if not native and b"__name__" in source and b"_tested.main(" in generated:
        submission.guard = __import__("tested_guard").find(source, code, namespace)

    sources = [text for text in (generated, *checks, source) if b"import" in text]
    if sources:
        __import__("tested_preload").preload(sources, namespace, HERE)
    if b"stack(" in source and not {"inspect", "traceback"}.isdisjoint(sys.modules):
        __import__("tested_stack").hide_harness()
    sys.path.remove(HERE)
    sys.path[:0] = [os.getcwd(), HERE]
    return submission, contexts, generated


def serve() -> None:
    # A program's first file has descriptor 3.
    for given, ours in ((3, REPORTS), (4, ORDERS)):
        os.dup2(given, ours, inheritable=False)
        os.close(given)
    namespace, *others = sys.argv[1:]
    evaluators = [name for name in others if name != "--native"]
    submission, contexts, generated = prepare(namespace, "--native" in others, evaluators)
    scope = suite_scope(generated)
    del generated
    process.hide_harness()
    gc.freeze()
    process.flush_output()

    report('{"event":"ready"}')
    while order := os.read(ORDERS, 64):
        testcases = type(serve)(marshal.loads(contexts[f"context_{int(order)}"]), scope)  # type: ignore[misc]
        child = os.fork()
        if child == 0:
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            process.end(Context(submission).run(testcases))
        _, status, usage = os.wait4(child, 0)
        code_or_signal = os.waitstatus_to_exitcode(status)
        memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        report(
            f'{{"event":"end","exit":{max(code_or_signal, 0)},"signal":{max(-code_or_signal, 0)},"memory":{memory}}}'
        )
    os._exit(0)
