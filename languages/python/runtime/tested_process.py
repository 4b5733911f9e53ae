"""Makes a fork of the server look, and end, like an interpreter that was started for the program."""

from __future__ import annotations

import _warnings
import atexit
import builtins
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

MOST_DEPTH = 2**31 - 1

read_line, get_limit, set_limit = builtins.input, sys.getrecursionlimit, sys.setrecursionlimit
hidden_frames = 0


def input(prompt: object = "", /) -> str:
    """Read a line from standard input. The prompt is not shown."""
    return read_line()


def getrecursionlimit() -> int:
    return get_limit() - hidden_frames


def setrecursionlimit(limit: int, /) -> None:
    valid = isinstance(limit, int) and 0 < limit <= MOST_DEPTH
    set_limit(min(limit + hidden_frames, MOST_DEPTH) if valid else limit)


def hide_frames(count: int) -> int:
    """Keep this many frames from counting towards the recursion limit, and return the earlier number."""
    global hidden_frames
    limit, earlier, hidden_frames = getrecursionlimit(), hidden_frames, count
    setrecursionlimit(limit)
    return earlier


def depth() -> int:
    """Count the frames up to and with the caller's."""
    count, frame = 0, sys._getframe().f_back
    while frame:
        count, frame = count + 1, frame.f_back
    return count


def hide_harness() -> None:
    builtins.input = input
    sys.getrecursionlimit, sys.setrecursionlimit = getrecursionlimit, setrecursionlimit
    main = vars(sys.modules["__main__"])
    main["__doc__"] = None
    del main["serve"], main["__file__"], main["__cached__"]


def limit_digits(most: int) -> int:
    """Set the longest text that an integer may have, where 0 is no limit, and return the earlier limit."""
    if not hasattr(sys, "set_int_max_str_digits"):
        return 0
    earlier = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(most)
    return earlier


def ignore_deprecations() -> None:
    """Drop the filter that shows them for the main module alone."""
    _warnings.filters[:] = [each for each in _warnings.filters if each[3] != "__main__"]


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        try:
            if stream:
                stream.flush()
        except Exception:  # The submission may have closed or replaced it.
            pass


def end(status: int) -> NoReturn:
    """End the program. The interpreter's own way takes longer than most tests, so it serves only where it shows."""
    try:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        needs_interpreter = flush_files_and_find_finalizers()
        flush_output()
    except BaseException:
        needs_interpreter = True
    if not needs_interpreter:
        os._exit(status & 0xFF)
    gc.unfreeze()
    raise SystemExit(status)


def flush_files_and_find_finalizers() -> bool:
    """Flush the files that the program left open, and tell whether any other code would run as its objects go."""
    # What the fork inherited is frozen, and so not listed.
    objects = gc.get_objects()
    finalized = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    found = False
    for thing in objects if finalized else ():
        kind = type(thing)
        if kind not in finalized:
            continue
        if kind.__module__ == "_io":
            try:
                thing.flush()
            except (OSError, ValueError):  # It is closed, or cannot be written.
                pass
        elif kind.__name__ != "generator" or thing.gi_frame:
            found = True
    return found
