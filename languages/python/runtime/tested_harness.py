"""Serves contexts, each in a fork of an interpreter that has never run the submission."""

from __future__ import annotations

import atexit
import builtins
import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourceFileLoader
from _io import _IOBase
from _json import encode_basestring_ascii as quote

from tested_values import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import CodeType, ModuleType, TracebackType
    from typing import NoReturn

REPORTS, ORDERS = 3, 4
HERE = os.path.dirname(os.path.abspath(__file__))
MOST_FRAMES = 20
# Importing these is what they do, so it must happen in the context.
IMPORTED_FOR_EFFECT = {"this", "antigravity", "__hello__", "__phello__"}

write, read, getpid, read_line = os.write, os.read, os.getpid, input


def report(line: str) -> None:
    data = memoryview(f"{line}\n".encode())
    while data:
        data = data[write(REPORTS, data) :]


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        try:
            if stream:
                stream.flush()
        except Exception:  # The submission may have closed or replaced it.
            pass


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return object.__repr__(error)


class Context:
    """What generated code calls."""

    def __init__(self, namespace: str, source: bytes, code: CodeType) -> None:
        self.namespace, self.source, self.code = namespace, source, code
        self.exception_check: Callable[[BaseException | None], object] | None = None
        self.begun = False
        self.pid = getpid()

    def load(self, *arguments: str) -> ModuleType:
        name, path = self.namespace, self.code.co_filename
        sys.argv = [os.path.basename(path), *arguments]
        module = type(sys)(name)
        module.__file__, module.__package__ = path, ""
        module.__loader__ = SourceFileLoader(name, path)
        module.__spec__ = ModuleSpec(name, module.__loader__, origin=path)
        sys.modules[name] = module
        exec(self.code, module.__dict__)
        return sys.modules.get(name, module)

    def report(self, line: str) -> None:
        # A process that the submission forked comes back here too.
        if getpid() != self.pid:
            end_program(0)
        report(line)

    def value(self, value: object) -> None:
        self.report(f'{{"event":"value","value":{encode(value)}}}')

    def check(self, channel: str, result: object) -> None:
        from evaluation_utils import as_json

        self.report(f'{{"event":"check","channel":"{channel}","result":{as_json(result)}}}')

    def testcase(self, check: Callable[[BaseException | None], object] | None = None) -> Context:
        if self.begun:
            flush_output()
            self.report('{"event":"next"}')
            read(ORDERS, 1)
        self.begun, self.exception_check = True, check
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> bool:
        if error is not None and not isinstance(error, Exception):
            return False
        if self.exception_check:
            if error is not None:
                error.__traceback__ = own_frames(error.__traceback__)
            self.check("exception", self.exception_check(error))
        elif error is not None:
            self.report(
                f'{{"event":"exception","type":{quote(type(error).__name__)},'
                f'"message":{quote(message_of(error))},"trace":{quote(self.trace(error))}}}'
            )
        return True

    def trace(self, error: BaseException) -> str:
        """Describe an error with the frames of the submission alone."""
        lines = self.source.decode(errors="replace").split("\n")
        frames = []
        entry = error.__traceback__
        while entry:
            code, number = entry.tb_frame.f_code, entry.tb_lineno or 0
            if code.co_filename == self.code.co_filename and 0 < number <= len(lines):
                within = "" if code.co_name == "<module>" else f", in {code.co_name}"
                frames.append(f"  {self.namespace}.py:{number}{within}\n    {lines[number - 1].strip()}\n")
            entry = entry.tb_next
        if len(frames) > MOST_FRAMES:
            frames[MOST_FRAMES // 2 : -MOST_FRAMES // 2] = ["  ...\n"]
        return f"{type(error).__name__}: {message_of(error)}\n{''.join(frames)}"

    def run(self, testcases: Callable[[Context], None]) -> NoReturn:
        status = 0
        try:
            testcases(self)
        except SystemExit as request:
            if isinstance(request.code, int):
                status = request.code
            elif request.code is not None:
                status = complain(f"{request.code}\n")
        except BaseException as error:
            status = complain(self.trace(error))
        end_program(status, self.namespace)


def own_frames(entry: TracebackType | None) -> TracebackType | None:
    while entry and entry.tb_frame.f_code.co_filename.startswith(HERE):
        entry = entry.tb_next
    return entry


def complain(text: str) -> int:
    flush_output()
    write(2, text.encode(errors="backslashreplace"))
    return 1


def end_program(status: int, namespace: str = "") -> NoReturn:
    """Do what the interpreter does at exit, without taking apart what the fork inherited."""
    try:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        for thing in gc.get_objects():
            if issubclass(type(thing), _IOBase):
                try:
                    thing.flush()
                except Exception:  # It is closed, or cannot be written.
                    pass
        sys.modules.pop(namespace, None)
        thing = None
        gc.collect()
        flush_output()
    finally:
        os._exit(status & 0xFF)


def preload(source: bytes, local: set[str], seen: set[str]) -> None:
    """Import the libraries that a source names, once instead of in every context."""
    if b"environ" in source:  # It may set what a library reads as it loads.
        return
    for line in source.decode(errors="replace").split("\n"):
        words = line.partition("#")[0].partition(";")[0].replace(",", " , ").split()
        if words[:1] == ["import"]:
            names, members = [name for before, name in zip(words, words[1:]) if before in ("import", ",")], []
        elif words[:1] == ["from"] and words[2:3] == ["import"]:
            names, members = words[1:2], [word for word in words[3:] if word.isidentifier()]
        else:
            continue
        for name in names:
            package = name.partition(".")[0]
            try:
                if package not in local and package not in IMPORTED_FOR_EFFECT:
                    __import__(name, fromlist=members)
                elif package not in seen:
                    seen.add(package)
                    preload(contents(f"{package}.py"), local, seen)
            except BaseException:  # The context will meet the same error, in its proper place.
                pass


def contents(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def compiled(name: str, path: str) -> tuple[bytes, CodeType]:
    source = contents(os.path.join(HERE, name))
    try:
        return source, compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        line, column = getattr(error, "lineno", 1) or 1, max(getattr(error, "offset", 0) or 0, 0)
        text = f"{name}:{line}:{column}: {type(error).__name__}: {getattr(error, 'msg', error)}\n"
        if shown := source.decode(errors="replace").split("\n")[line - 1 : line]:
            text += f"    {shown[0]}\n" + (f"    {'^':>{column}}\n" if column else "")
        report(f'{{"event":"rejected","text":{quote(text)}}}')
        sys.exit()


def pack_contexts(name: str) -> tuple[bytes, dict[str, bytes]]:
    """Compile the contexts one by one and keep them small: every fork takes longer for what is on the heap."""
    path = os.path.join(HERE, name)
    source = contents(path)
    try:
        return source, packed(compile(part, path, "exec", dont_inherit=True) for part in source.split(b"\n# ---\n"))
    except (SyntaxError, ValueError, MemoryError, RecursionError):  # As a whole it compiles, or names the right line.
        return source, packed([compiled(name, path)[1]])


def packed(modules: Iterable[CodeType]) -> dict[str, bytes]:
    constants = (constant for module in modules for constant in module.co_consts)
    return {code.co_name: marshal.dumps(code) for code in constants if hasattr(code, "co_name")}


def serve(namespace: str, *evaluators: str) -> None:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    source, code = compiled(f"{namespace}.py", os.path.abspath(f"{namespace}.py"))
    sources = [compiled(name, os.path.join(HERE, name))[0] for name in evaluators]
    generated, contexts = pack_contexts("tested_contexts.py")

    sys.path.remove(HERE)
    loaded = set(sys.modules)
    local = {name.removesuffix(".py") for name in os.listdir() + os.listdir(HERE)}
    for text in (source, generated, *sources):
        preload(text, local, {namespace})
    for name in local - loaded:
        sys.modules.pop(name, None)
    sys.path[:0] = [os.getcwd(), HERE]

    # A suite's own code can count on these names.
    scope = {"__builtins__": builtins.__dict__, "sys": sys, "builtins": builtins}
    if b"Decimal" in generated:
        scope["Decimal"] = __import__("decimal").Decimal
    if b"importlib" in generated:
        scope["importlib"] = __import__("importlib")
    if b"_operators." in generated:
        scope["_operators"] = __import__("tested_operators")
    builtins.input = lambda _prompt=None: read_line()
    os.set_inheritable(REPORTS, False)
    os.set_inheritable(ORDERS, False)
    gc.freeze()
    flush_output()

    report('{"event":"ready"}')
    while order := read(ORDERS, 64):
        testcases = type(serve)(marshal.loads(contexts[f"context_{int(order)}"]), scope)  # type: ignore[misc]
        child = os.fork()
        if child == 0:
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            Context(namespace, source, code).run(testcases)
        _, status, usage = os.wait4(child, 0)
        code_or_signal = os.waitstatus_to_exitcode(status)
        memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        report(
            f'{{"event":"end","exit":{max(code_or_signal, 0)},"signal":{max(-code_or_signal, 0)},"memory":{memory}}}'
        )


if __name__ == "__main__":
    serve(*sys.argv[1:])
