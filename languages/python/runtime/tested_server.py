"""Serves contexts, each from an interpreter that shows no trace of another: as a rule, a fork."""

from __future__ import annotations

import builtins
import gc
import marshal
import os
import sys
from _json import encode_basestring_ascii as quote

import tested_process as process
import tested_rerun as rerun
from tested_context import HERE, ORDERS, REPORTS, RUNTIME, Context, Submission, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ast import Module
    from collections.abc import Callable, Iterable
    from types import CodeType

    Reader = Callable[[bytes, str], "bytes | Module"]

COMPILE_ERRORS = (SyntaxError, ValueError, MemoryError, RecursionError)
# Past this many bytes, one context's peak would hide that of the next, which only a fork can measure.
MOST_GROWTH = 4 << 20
# Compiling a module takes as long as many contexts, so these are loaded only if the generated code has their sign.
PARTS = {"outside": b".load_for_calls(", "values": b"_tested.value(", "objects": b"fields="}
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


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
    submission.parts = {name: __import__(f"tested_{name}") for name, sign in PARTS.items() if sign in generated}
    if native:
        process.limit_digits(usual_digits)
    elif b"DeprecationWarning" not in source:
        process.ignore_deprecations()
    if not native and b"__name__" in source and b"_tested.main(" in generated:
        submission.guard = __import__("tested_guard").find(source, code, namespace)

    sources = [text for text in (generated, *checks, source) if b"import" in text]
    if sources:
        __import__("tested_preload").preload(sources, namespace, HERE, RUNTIME)
    if b"stack(" in source and not {"inspect", "traceback"}.isdisjoint(sys.modules):
        __import__("tested_stack").hide_harness()
    sys.path.remove(RUNTIME)
    sys.path[:0] = dict.fromkeys([os.getcwd(), RUNTIME, HERE])
    return submission, contexts, generated


def may_rerun(submission: Submission, contexts: dict[str, bytes], generated: bytes) -> bool:
    if b"import" in generated or submission.namespace in sys.modules:
        return False
    if not (rerun.imports_nothing_else(submission.source) and rerun.stays_within(submission.code)):
        return False
    return all(rerun.stays_within(marshal.loads(code)) for code in contexts.values())


def load_resource() -> None:
    """Load the standard module that measures memory, also for os.wait4. A file of the exercise may have its name."""
    sys.path.remove(RUNTIME)
    __import__("resource")
    sys.path.insert(0, RUNTIME)


def own_peak() -> int:
    resource = sys.modules["resource"]
    return int(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss) * PEAK_UNIT


def run_forked(context: Callable[[], int]) -> tuple[int, int]:
    """Give the exit code or the negated signal, and the peak of memory."""
    child = os.fork()
    if child == 0:
        del sys.modules["resource"]
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()
        process.end(context())
    _, status, usage = os.wait4(child, 0)
    return os.waitstatus_to_exitcode(status), usage.ru_maxrss * PEAK_UNIT


def serve() -> None:
    # A program's first file has descriptor 3.
    for given, ours in ((3, REPORTS), (4, ORDERS)):
        os.dup2(given, ours, inheritable=False)
        os.close(given)
    load_resource()
    namespace, *others = sys.argv[1:]
    evaluators = [name for name in others if not name.startswith("--")]
    submission, contexts, generated = prepare(namespace, "--native" in others, evaluators)
    scope = suite_scope(generated)
    process.hide_harness()
    rerunner = rerun.Rerunner(namespace) if may_rerun(submission, contexts, generated) else None
    del generated
    gc.freeze()
    process.flush_output()
    # Linux counts in the process that started this one, so only a peak above this says anything.
    first_peak = own_peak()

    def context() -> int:
        return Context(submission).run(testcases)

    report('{"event":"ready"}')
    while order := os.read(ORDERS, 64):
        testcases = type(serve)(marshal.loads(contexts[f"context_{int(order)}"]), scope)  # type: ignore[misc]
        if rerunner:
            ending, memory = rerunner.run(context), own_peak()
            if memory <= first_peak:
                memory = 0
            elif memory > first_peak + MOST_GROWTH:
                rerunner = None
        else:
            ending, memory = run_forked(context)
        report(f'{{"event":"end","exit":{max(ending, 0)},"signal":{max(-ending, 0)},"memory":{memory}}}')
    os._exit(0)
