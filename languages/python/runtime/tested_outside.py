"""Notices code outside the submission's functions that prints, reads or crashes while the submission is imported."""

from __future__ import annotations

import sys
from os import getpid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType, TracebackType


class Outside:
    """A block in which the first use of each stream, and a crash, are reported with the line that led to them."""

    def __init__(self, path: str, report: Callable[[str], None]) -> None:
        self.path, self.report, self.pid = path, report, getpid()
        self.told: set[str] = set()
        self.traps: list[tuple[object, str, object]] = []

    def tell(self, deed: str, line: int | None) -> None:
        if line and getpid() == self.pid:
            self.report(f'{{"event":"outside","did":"{deed}","line":{line}}}')
        self.told.add(deed)

    def outermost_line(self, frame: FrameType | None) -> int | None:
        line = None
        while frame:
            if frame.f_code.co_filename == self.path:
                line = frame.f_lineno
            frame = frame.f_back
        return line

    def trap(self, stream: object, name: str, deed: str) -> None:
        method = getattr(stream, name)

        def noticed(*arguments: object) -> object:
            # The submission may keep this under a name of its own.
            if self.traps and deed not in self.told:
                self.tell(deed, self.outermost_line(sys._getframe()))
            return method(*arguments)

        setattr(stream, name, noticed)
        self.traps.append((stream, name, noticed))

    def __enter__(self) -> None:
        self.trap(sys.stdout, "write", "prints")
        for name in ("read", "readline", "readlines"):
            self.trap(sys.stdin, name, "reads")

    def __exit__(self, kind: object, error: BaseException | None, entry: TracebackType | None) -> None:
        while self.traps:
            stream, name, noticed = self.traps.pop()
            if vars(stream).get(name) is noticed:
                delattr(stream, name)
        while entry and entry.tb_frame.f_code.co_filename != self.path:
            entry = entry.tb_next
        # To read where there is no input is to crash, and the read has been told.
        if entry and isinstance(error, Exception) and not isinstance(error, EOFError):
            self.tell("crashes", entry.tb_lineno)
