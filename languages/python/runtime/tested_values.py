"""Values as the judge reads them: JSON of the form [type, data]."""

from __future__ import annotations

import sys

# The json package takes longer to import than a whole suite takes to run.
from _json import encode_basestring_ascii as quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    # Writes a value that may be an object, or leaves it alone by giving "".
    Refer = Callable[[object], str]

MAX_DEPTH = 120
COLLECTIONS = ((list, "list"), (tuple, "tuple"), (set, "set"), (dict, "dictionary"))


def encode(value: object, ancestors: tuple[int, ...] = (), refer: Refer | None = None) -> str:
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
    plain = from_library(value)
    if plain is not value:
        if isinstance(plain, list):
            return encode_collection("array", value, plain, ancestors, refer)
        return encode(plain, ancestors, refer)
    decimal = sys.modules.get("decimal")
    if decimal and isinstance(value, decimal.Decimal):
        text = value if value.is_finite() else "nan" if value.is_nan() else float(value)
        return f'["fixed_precision","{text}"]'
    return refer and refer(value) or encode_contents(value, ancestors, refer) or unknown(value)


def unknown(value: object) -> str:
    return f'["unknown",{quote(str(value))},{quote(str(type(value)))}]'


def encode_contents(value: object, ancestors: tuple[int, ...], refer: Refer | None) -> str:
    """Write a collection, and give "" for anything else."""
    for kind, name in COLLECTIONS:
        if isinstance(value, kind):
            parts = [part for pair in value.items() for part in pair] if isinstance(value, dict) else value
            return encode_collection(name, value, parts, ancestors, refer)
    return ""


def from_library(value: object) -> object:
    """Give a list for an array of NumPy or pandas, Python's own value for a scalar of theirs, and else the value."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    # A file of the exercise may have such a name too.
    if not numpy or not hasattr(numpy, "ndarray"):
        return value
    if isinstance(value, numpy.ndarray):
        if value.dtype.kind in "biuUO" or value.dtype == float:
            return value.tolist()
        return list(numpy.asarray(value)) if value.ndim else from_library(value[()])
    if isinstance(value, numpy.generic) and value.dtype.kind in "biuf":
        # Through its text, a 32-bit 0.1 stays 0.1.
        return float(str(value)) if value.dtype.kind == "f" else value.item()
    if pandas and hasattr(pandas, "Series"):
        if isinstance(value, (pandas.Series, pandas.Index, pandas.api.extensions.ExtensionArray)):
            return list(value.to_numpy() if value.dtype == "float32" else value)
        if value is pandas.NA:
            return None
    return value


def digits(number: int) -> str:
    try:
        return int.__repr__(number)
    except ValueError:  # Python limits the length of an integer's text, but not that of a decimal's.
        return str(__import__("decimal").Decimal(number))


def encode_collection(
    name: str,
    value: object,
    parts: Iterable[object],
    ancestors: tuple[int, ...],
    refer: Refer | None,
) -> str:
    if id(value) in ancestors or len(ancestors) >= MAX_DEPTH:
        return '["unknown","..."]'
    ancestors += (id(value),)
    return f'["{name}",[{",".join([encode(part, ancestors, refer) for part in parts])}]]'
