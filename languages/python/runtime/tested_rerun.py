"""Spares a fork for each context if the code can reach nothing that outlives one, as most beginners' code cannot."""

from __future__ import annotations

import builtins
import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType

# These lead to the interpreter's state, to files, or to code that runs when an object goes.
WAYS_OUT = frozenset(
    """open eval exec compile globals vars getattr setattr delattr breakpoint help copyright credits license
    sys builtins importlib _tested_block _tested_scope gi_frame tb_frame __import__ __builtins__ __globals__ __self__
    __subclasses__ __loader__ __spec__ __dict__ __getattribute__ __setattr__ __code__ __del__""".split()
)
# A generator or coroutine that is left half-way runs its "finally" when it goes.
SUSPENDS = 0x20 | 0x80 | 0x200
# A module without state, other than its names.
HARMLESS_MODULE = "math"


def stays_within(code: CodeType) -> bool:
    if not WAYS_OUT.isdisjoint(code.co_names) or code.co_flags & SUSPENDS and code.co_name != "<genexpr>":
        return False
    return all(stays_within(inner) for inner in code.co_consts if isinstance(inner, type(code)))


def imports_nothing_else(source: bytes) -> bool:
    harmless = HARMLESS_MODULE.encode()
    for line in source.splitlines():
        if count := line.count(b"import"):
            words = line.partition(b"#")[0].split()
            plain = words == [b"import", harmless] or words[:3] == [b"from", harmless, b"import"]
            if not plain or count > 1 or HARMLESS_MODULE not in sys.modules:
                return False
    return True


class Rerunner:
    """Runs contexts in this process, and undoes what the harness itself does to it."""

    def __init__(self, namespace: str) -> None:
        self.namespace, self.main, self.stdin = namespace, sys.modules["__main__"], sys.stdin
        shared = [builtins, sys.modules.get(HARMLESS_MODULE), builtins.input, builtins.exit, builtins.quit]
        self.saved = [(vars(owner), dict(vars(owner))) for owner in shared if owner]

    def run(self, context: Callable[[], int]) -> int:
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(vars(self.main), __annotations__={})
        # What the last context read ahead must not reach this one.
        with open(0, encoding=self.stdin.encoding, errors=self.stdin.errors, newline="\n", closefd=False) as sys.stdin:
            status = context()
        sys.stdin, sys.modules["__main__"] = self.stdin, self.main
        sys.modules.pop(self.namespace, None)
        for names, before in self.saved:
            for added in names.keys() - before.keys():
                del names[added]
            names.update(before)
        del main
        gc.collect()
        return status & 0xFF
