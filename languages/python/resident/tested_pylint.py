"""Serves Pylint's command from a process that has loaded Pylint.

Pylint can import what it lints, so each request goes to a forked child, and
this process never reads a submission. It is started as Pylint's own init-hook,
which gives it the same Python and the same packages as the plain command.
"""

import contextlib
import ctypes
import gc
import io
import itertools
import os
import sys
import traceback
from pathlib import Path
from typing import NoReturn

import astroid
from pylint.lint import Run

ANSWERS, REQUESTS = 3, 4
# These bits of an exit code say that Pylint crashed or was called wrongly.
FAILURES = 1 | 32
# The plain command calls Run from this many frames.
PLAIN_DEPTH = 2
PR_SET_DUMPABLE = 4

libc = ctypes.CDLL(None)


def allow_tracing(allowed: bool) -> None:
    """Opens or closes this process's memory and descriptors to the others in its sandbox."""
    if sys.platform == "linux":
        libc.prctl(PR_SET_DUMPABLE, int(allowed), 0, 0, 0)


def warm_up() -> None:
    """Lints an empty file. One with code would leave inferences that a plain run lacks."""
    sample = Path("sample/tested_sample.py")
    sample.parent.mkdir()
    sample.touch()
    with contextlib.redirect_stdout(io.StringIO()):
        Run([f"--rcfile={os.devnull}", "--output-format=json", "--persistent=n", str(sample)], exit=False)
    del astroid.MANAGER.astroid_cache[sample.stem]


def next_request() -> list[str]:
    request = b""
    while not request.endswith(b"\0\0"):
        piece = os.read(REQUESTS, 65536)
        if not piece:
            os._exit(0)
        request += piece
    return os.fsdecode(request[:-2]).split("\0")


def lint(arguments: list[str]) -> NoReturn:
    code = FAILURES
    try:
        os.closerange(ANSWERS, REQUESTS + 1)
        allow_tracing(True)
        sys.setrecursionlimit(sys.getrecursionlimit() + len(traceback.extract_stack()) - PLAIN_DEPTH)
        Run(arguments)
    except SystemExit as end:
        sys.stdout.flush()
        sys.stderr.flush()
        if isinstance(end.code, int):
            code = end.code
    finally:
        os._exit(code)


def serve() -> NoReturn:
    gc.disable()
    warm_up()
    allow_tracing(False)
    os.write(ANSWERS, b"ready\n")
    while True:
        arguments = list(itertools.dropwhile(lambda word: not word.startswith("--"), next_request()))
        child = os.fork()
        if child == 0:
            lint(arguments)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os.write(ANSWERS, b"decline\n" if code < 0 or code & FAILURES else b"exit %d\n" % code)


serve()
