"""Values as the judge reads them: JSON of the form [type, data]."""

from __future__ import annotations

import sys

# The json package takes longer to import than a whole suite takes to run.
from _json import encode_basestring_ascii as quote

MAX_DEPTH = 120
COLLECTIONS = ((list, "list"), (tuple, "tuple"), (set, "set"), (dict, "dictionary"))


def encode(value: object, ancestors: tuple[int, ...] = ()) -> str:
    if value is None:
        return '["nothing",""]'
    if isinstance(value, str):
        return f'["text",{quote(value)}]'
    if isinstance(value, bool):
        return '["boolean","true"]' if value else '["boolean","false"]'
    if isinstance(value, int):
        return f'["bigint","{digits(value)}"]'
    if isinstance(value, float):
        return f'["real","{float.__repr__(value)}"]'
    for kind, name in COLLECTIONS:
        if isinstance(value, kind):
            return encode_collection(name, value, ancestors)
    decimal = sys.modules.get("decimal")
    if decimal and isinstance(value, decimal.Decimal):
        text = value if value.is_finite() else "nan" if value.is_nan() else float(value)
        return f'["fixed_precision","{text}"]'
    return f'["unknown",{quote(str(value))},{quote(str(type(value)))}]'


def digits(number: int) -> str:
    try:
        return int.__repr__(number)
    except ValueError:  # Python limits the length of an integer's text, but not that of a decimal's.
        return str(__import__("decimal").Decimal(number))


def encode_collection(
    name: str,
    value: list[object] | tuple[object, ...] | set[object] | dict[object, object],
    ancestors: tuple[int, ...],
) -> str:
    if id(value) in ancestors or len(ancestors) >= MAX_DEPTH:
        return '["unknown","..."]'
    ancestors += (id(value),)
    parts = [part for pair in value.items() for part in pair] if isinstance(value, dict) else value
    return f'["{name}",[{",".join([encode(part, ancestors) for part in parts])}]]'
