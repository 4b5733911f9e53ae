"""Runs teachers' custom checks for the judge, each with fresh globals."""

from __future__ import annotations

import functools
import io
import json
import os
import sys

from evaluation_utils import ConvertedOracleContext, as_json

# A judgement waits for this process to start, so it imports only what every check needs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

REPLIES, CALLS = 3, 4
REALS = {"real", "single_precision", "double_precision"}
DECIMALS = {"fixed_precision", "double_extended"}
NOTHINGS = {"nothing", "null", "undefined"}
MAPS = {"map", "dictionary", "object"}


def decode(encoded: list[Any], hashable: bool = False) -> object:
    kind, data = encoded
    if kind in MAPS:
        pairs = [(decode(key, True), decode(value, hashable)) for key, value in zip(data[::2], data[1::2])]
        return tuple(pairs) if hashable else dict(pairs)
    if kind == "set":
        return (frozenset if hashable else set)(decode(item, True) for item in data)
    if isinstance(data, list):
        return (tuple if hashable or kind == "tuple" else list)(decode(item, hashable) for item in data)
    if kind in DECIMALS:
        return __import__("decimal").Decimal(data)
    if kind in REALS or "int" in kind:
        return int(data) if data.lstrip("-").isdigit() else float(data)
    if kind == "boolean":
        return data == "true"
    if kind in NOTHINGS:
        return None
    if kind == "unknown":
        return Opaque(data)
    # Existing checks compare words with "is", which holds for literals.
    return sys.intern(data) if f"_{data}".isidentifier() else data


class Opaque:
    """A result of a type that does not cross languages. It equals nothing, not even its own text."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text


@functools.cache
def compiled(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def perform(call: dict[str, Any], printed: io.StringIO) -> str:
    context = ConvertedOracleContext(
        decode(call["expected"]),
        decode(call["actual"]),
        call["execution_directory"],
        call["evaluation_directory"],
        call["programming_language"],
        call["natural_language"],
        call.get("submission_path"),
    )
    scope: dict[str, Any] = {"sys": sys}
    exec(compiled(call["file"]), scope)
    if call["function"] not in scope:
        raise NameError(f"the file defines no function {call['function']!r}")
    streams = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = printed
    try:
        result = scope[call["function"]](context, *map(decode, call["arguments"] or []))
    finally:
        sys.stdout, sys.stderr = streams
    return as_json(result)


def serve() -> None:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    os.set_inheritable(REPLIES, False)
    os.set_inheritable(CALLS, False)
    with open(CALLS, encoding="utf-8") as calls, open(REPLIES, "w", encoding="utf-8") as replies:
        for line in calls:
            printed = io.StringIO()
            try:
                answer = f'"result":{perform(json.loads(line), printed)}'
            except BaseException:
                import traceback

                answer = f'"error":{json.dumps(traceback.format_exc())}'
            output = "" if printed.closed else printed.getvalue()
            replies.write(f'{{{answer},"output":{json.dumps(output)}}}\n')
            replies.flush()


if __name__ == "__main__":
    serve()
