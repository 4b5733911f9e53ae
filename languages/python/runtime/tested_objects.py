"""Reports a value with the fields of its objects, each object once."""

from __future__ import annotations

from _json import encode_basestring_ascii as quote

from tested_values import encode, encode_contents

PLAIN_COLLECTIONS = (list, tuple, set, dict)
METHODS = ("method", "builtin_function_or_method")


def bare(name: str) -> str:
    return name.replace("_", "").lower()


def spellings(owner: object, name: str) -> list[str]:
    """List the attributes that may be the field with this name, the likeliest first."""
    mangled = [f"_{kind.__name__.lstrip('_')}__{name.lstrip('_')}" for kind in type(owner).__mro__]
    alike = [other for other in dir(owner) if bare(other) == bare(name) and not other.endswith("__")]
    return [name, f"_{name}", *mangled, *alike]


class ObjectTable:
    def __init__(self, request: str) -> None:
        most, *self.names = request.split()
        self.most = int(most)
        self.depth = 0
        # The objects with their depths. Keeping them also keeps their ids from being used again.
        self.objects: list[tuple[object, int]] = []
        self.places: dict[int, int] = {}

    def encode(self, value: object) -> str:
        parts = [encode(value, (), self.refer)]
        for owner, depth in self.objects:  # The list grows meanwhile.
            if depth > self.most:
                break
            self.depth = depth
            parts.append(self.entry(owner))
        return f'["objects",[{",".join(parts)}]]'

    def refer(self, value: object) -> str:
        if type(value) in PLAIN_COLLECTIONS:
            return ""
        if id(value) not in self.places:
            self.places[id(value)] = len(self.objects)
            self.objects.append((value, self.depth + 1))
        return f'["reference","{self.places[id(value)]}"]'

    def entry(self, owner: object) -> str:
        values = {"": encode_contents(owner, (), self.refer)} | {name: self.field(owner, name) for name in self.names}
        parts = [f'["text",{quote(name)}],{value}' for name, value in values.items() if value]
        return f'["fields",[{",".join(parts)}],{quote(type(owner).__name__)}]'

    def field(self, owner: object, name: str) -> str:
        for spelling in spellings(owner, name):
            try:
                value = getattr(owner, spelling)
            except AttributeError:
                continue
            except Exception as error:  # The suite may not ask this object for this property at all.
                return f'["unknown",{quote(f"<{type(error).__name__}: {error}>")}]'
            if type(value).__name__ not in METHODS:
                return encode(value, (), self.refer)
        return ""
