"""Keeps the harness's frames out of the call stack that `inspect` and `traceback` show."""

from __future__ import annotations

import inspect
import traceback
from itertools import takewhile
from types import FrameType

RUNS_THE_SUBMISSION = "tested_context"


def is_shown(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") != RUNS_THE_SUBMISSION


def hide_harness() -> None:
    outer_frames, walk_stack = inspect.getouterframes, traceback.walk_stack
    vars(inspect)["getouterframes"] = lambda frame, context=1: list(
        takewhile(lambda info: is_shown(info.frame), outer_frames(frame, context))
    )
    vars(traceback)["walk_stack"] = lambda f: takewhile(lambda entry: is_shown(entry[0]), walk_stack(f))
