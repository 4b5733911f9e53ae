"""Runs the testcases of one context, and reports on them."""

from __future__ import annotations

import builtins
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourceFileLoader
from _json import encode_basestring_ascii as quote

import tested_process as process

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType, TracebackType

    from tested_guard import Guard

REPORTS, ORDERS = 253, 254
# These modules may come from the cache. The folder with the generated code is then an option.
RUNTIME = os.path.dirname(os.path.abspath(__file__))
HERE = next((word.removeprefix("--folder=") for word in sys.argv if word.startswith("--folder=")), RUNTIME)
MOST_FRAMES = 20

write, read, getpid = os.write, os.read, os.getpid


def report(line: str) -> None:
    data = memoryview(f"{line}\n".encode())
    while data:
        data = data[write(REPORTS, data) :]


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return object.__repr__(error)


def own_frames(entry: TracebackType | None) -> TracebackType | None:
    while entry and entry.tb_frame.f_code.co_filename.startswith((HERE, RUNTIME)):
        entry = entry.tb_next
    return entry


def complain(text: str) -> int:
    process.flush_output()
    write(2, text.encode(errors="backslashreplace"))
    return 1


def execute(code: CodeType, module: ModuleType) -> None:
    """Run a module's code with all the recursion depth that a program has."""
    # Before Python 3.12, the call of exec counts too.
    earlier = process.hide_frames(process.depth() + (sys.version_info < (3, 12)))
    try:
        exec(code, module.__dict__)
    finally:
        process.hide_frames(earlier)


class Submission:
    """The student's file, compiled."""

    def __init__(self, namespace: str, source: bytes, code: CodeType, native: bool) -> None:
        self.namespace, self.source, self.code, self.native = namespace, source, code, native
        self.path, self.file = code.co_filename, f"{namespace}.py"
        self.guard: Guard | None = None
        # Those of the runtime's modules that only some suites need.
        self.parts: dict[str, ModuleType] = {}

    def trace(self, error: BaseException) -> str:
        """Describe an error with the frames of the submission, and the places in the helpers beside it."""
        lines = self.source.decode(errors="replace").split("\n")
        folder = os.path.dirname(self.path) + os.sep
        frames = []
        entry = error.__traceback__
        while entry:
            code, number = entry.tb_frame.f_code, entry.tb_lineno or 0
            within = "" if code.co_name == "<module>" else f", in {code.co_name}"
            if code.co_filename == self.path:
                if 0 < number <= len(lines):
                    frames.append(f"  {self.file}:{number}{within}\n    {lines[number - 1].strip()}\n")
            elif code.co_filename.startswith(folder) and not code.co_filename.startswith((HERE, RUNTIME)):
                # A helper may be the teacher's, so its code is not shown.
                frames.append(f"  {code.co_filename[len(folder) :]}:{number}{within}\n")
            entry = entry.tb_next
        if len(frames) > MOST_FRAMES:
            frames[MOST_FRAMES // 2 : -MOST_FRAMES // 2] = ["  ...\n"]
        return f"{type(error).__name__}: {message_of(error)}\n{''.join(frames)}"


class Context:
    """What generated code calls."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.exception_check: Callable[[BaseException | None], object] | None = None
        self.begun = self.crashed = False
        self.names: dict[str, object] = {}
        self.pid = getpid()

    def show_prompts(self) -> None:
        builtins.input = process.read_line

    def load_for_calls(self) -> ModuleType:
        """Import the submission for tests of its functions alone."""
        with self.submission.parts["outside"].Outside(self.submission.path, report):
            return self.load()

    def load(self, *arguments: str) -> ModuleType:
        """Import the submission."""
        name, path = self.submission.namespace, self.submission.path
        sys.argv = [self.submission.file, *arguments]
        module = type(sys)(name)
        module.__file__, module.__package__ = path, ""
        module.__loader__ = SourceFileLoader(name, path)
        module.__spec__ = ModuleSpec(name, module.__loader__, origin=path)
        sys.modules[name] = module
        self.names = vars(module)
        execute(self.submission.code, module)
        return sys.modules.get(name, module)

    def main(
        self,
        *arguments: str,
        must_act: bool = False,
        may_act: bool = False,
        must_read: bool = False,
        may_crash: bool = False,
        may_raise: bool = False,
    ) -> ModuleType:
        """Run the submission as a program.

        A program that does nothing fails a testcase with must_act. One with may_act is there to run a program too,
        while any other only loads it. must_read says that the suite is about a program that takes input.
        may_crash allows a trace and a failing exit, and may_raise an exception.
        """
        guard = self.submission.guard
        if guard and must_read and guard.alone_reads:
            guard = None
        try:
            if guard and guard.never_runs:
                return self.load(*arguments)
            module = self.main_module(arguments)
            self.names = vars(module)
            if guard:
                with guard.deciding(module, must_act, may_act):
                    execute(guard.head, module)
            execute(guard.tail if guard else self.submission.code, module)
        except Exception as error:
            hooked = sys.excepthook is not sys.__excepthook__
            if not (may_crash or hooked and not may_raise):
                raise
            if may_raise:
                self.raised(error)
            self.crashed = True
            raise
        sys.modules.setdefault(self.submission.namespace, module)
        return module

    def main_module(self, arguments: tuple[str, ...]) -> ModuleType:
        submission, module = self.submission, sys.modules["__main__"]
        sys.argv = [submission.file, *arguments]
        sys.orig_argv = [sys.executable, *sys.argv]
        loader = SourceFileLoader("__main__", submission.path)
        vars(module).update(__loader__=loader, __builtins__=builtins, __file__=submission.path, __cached__=None)
        if not submission.native:  # An exercise's own module that imports the submission must not run it again.
            sys.modules[submission.namespace] = module
        return module

    def report(self, line: str) -> None:
        # A process that the submission forked comes back here too.
        if getpid() != self.pid:
            raise SystemExit
        report(line)

    def value(self, value: object, fields: str = "") -> None:
        parts = self.submission.parts
        encoded = parts["objects"].ObjectTable(fields).encode(value) if fields else parts["values"].encode(value)
        self.report(f'{{"event":"value","value":{encoded}}}')

    def check(self, channel: str, result: object) -> None:
        from evaluation_utils import as_json

        self.report(f'{{"event":"check","channel":"{channel}","result":{as_json(result)}}}')

    def raised(self, error: BaseException | None) -> None:
        if self.exception_check:
            if error is not None:
                error.__traceback__ = own_frames(error.__traceback__)
            self.check("exception", self.exception_check(error))
        elif error is not None:
            kind, *bases = [quote(each.__name__) for each in type(error).__mro__[:-1]]
            self.report(
                f'{{"event":"exception","type":{kind},"bases":[{",".join(bases)}],'
                f'"message":{quote(message_of(error))},"trace":{quote(self.submission.trace(error))}}}'
            )

    def testcase(self, check: Callable[[BaseException | None], object] | None = None) -> Context:
        if self.begun:
            process.flush_output()
            self.report('{"event":"next"}')
            read(ORDERS, 1)
        self.begun, self.exception_check = True, check
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> bool:
        if error is not None and (self.crashed or getpid() != self.pid or not isinstance(error, Exception)):
            return False
        self.raised(error)
        return True

    def run(self, testcases: Callable[[Context], None]) -> int:
        """Run the generated code, and return the exit code."""
        process.hide_frames(process.depth())
        try:
            testcases(self)
        except SystemExit as request:
            if request.code is None or isinstance(request.code, int):
                return request.code or 0
            print(request.code, file=sys.stderr)
            return 1
        except BaseException as error:
            if not self.crashed and sys.excepthook is sys.__excepthook__:
                return complain(self.submission.trace(error))
            return self.crash(error)
        return 0

    def crash(self, error: BaseException) -> int:
        """Hand an uncaught exception to its hook, as the interpreter does."""
        error.__traceback__ = own_frames(error.__traceback__)
        try:
            sys.excepthook(type(error), error, error.__traceback__)
        except Exception as second:
            complain(self.submission.trace(second))
        return 1
