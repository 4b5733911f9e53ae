"""Works out what the names in a program stand for, as far as its text shows that."""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple, Union

COLLECTIONS = (list, dict, set, str, tuple, deque)
LITERALS = {
    ast.List: "list", ast.ListComp: "list", ast.Dict: "dict", ast.DictComp: "dict",
    ast.Set: "set", ast.SetComp: "set", ast.Tuple: "tuple", ast.JoinedStr: "str",
}  # fmt: skip


@dataclass(eq=False)
class Scope:
    """A module, class or function. A comprehension is a `block`."""

    kind: str
    name: str = ""
    parent: Scope | None = None
    id: str = ""
    bases: list[ast.expr] = field(default_factory=list)
    is_property: bool = False
    names: dict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))
    # The modules of `from … import *`, and the names that `global` or `nonlocal` leave to an outer scope.
    starred: list[str] = field(default_factory=list)
    outer: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Instance:
    """An object of one of the program's classes. For `super()` only the bases count."""

    of: Scope
    is_super: bool = False


@dataclass(frozen=True)
class Imported:
    """A module or a name in one. A built-in has no module."""

    name: str


@dataclass(frozen=True)
class Value:
    """An object of a library's type, or with no type one of which nothing is known."""

    type: str = ""


class Assigned(NamedTuple):
    value: ast.expr
    scope: Scope


Meaning = Union[Scope, Instance, Imported, Value]
Binding = Union[Meaning, Assigned]
UNKNOWN = Value()


class Program:
    """The scopes of all files."""

    def __init__(self) -> None:
        self.modules: dict[str, Scope] = {}
        self.classes: list[Scope] = []
        # What is assigned to an attribute of any object, by the attribute's name.
        self.fields: dict[str, list[Binding]] = defaultdict(list)
        self.known: dict[ast.expr, list[Meaning]] = {}

    def bindings(self, name: str, start: Scope) -> list[Binding]:
        scope = start
        while scope.parent:
            if name in scope.names and name not in scope.outer and (scope is start or scope.kind != "class"):
                return scope.names[name]
            scope = scope.parent
        if name in scope.names:
            return scope.names[name]
        own = [b for star in scope.starred if star in self.modules for b in self.modules[star].names.get(name, [])]
        if own or hasattr(builtins, name):
            return own or [Imported(name)]
        return [Imported(f"{star}.{name}") for star in scope.starred if star not in self.modules] or [UNKNOWN]

    def followed(self, bindings: list[Binding], depth: int = 0) -> list[Meaning]:
        found: list[Meaning] = []
        for binding in bindings:
            if isinstance(binding, Assigned):
                found += self.meanings(*binding)
            elif isinstance(binding, Imported) and binding.name in self.modules:
                found.append(self.modules[binding.name])
            elif isinstance(binding, Imported) and (home := self.modules.get(binding.name.rpartition(".")[0])):
                # Two modules may import a name from each other.
                if depth <= len(self.modules):
                    found += self.followed(home.names.get(binding.name.rpartition(".")[2], []), depth + 1)
            else:
                found.append(binding)
        return list(dict.fromkeys(found))

    def meanings(self, node: ast.expr, scope: Scope) -> list[Meaning]:
        if node not in self.known:
            self.known[node] = []  # which is all that a value adds to itself
            self.known[node] = list(dict.fromkeys(self.work_out(node, scope)))
        return self.known[node]

    def work_out(self, node: ast.expr, scope: Scope) -> list[Meaning]:
        if isinstance(node, ast.Name):
            return self.followed(self.bindings(node.id, scope))
        if isinstance(node, ast.Attribute):
            return [found for owner in self.meanings(node.value, scope) for found in self.member(owner, node.attr)]
        if isinstance(node, ast.Call):
            return [self.result(callee, scope) for callee in self.meanings(node.func, scope)]
        if isinstance(node, ast.IfExp):
            return self.meanings(node.body, scope) + self.meanings(node.orelse, scope)
        if isinstance(node, ast.Constant):
            return [] if node.value is None else [Value(type(node.value).__name__)]
        return [Value(LITERALS.get(type(node), ""))]

    def result(self, callee: Meaning, scope: Scope) -> Meaning:
        if isinstance(callee, Scope) and callee.kind == "class":
            return Instance(callee)
        name = callee.name.rpartition(".")[2] if isinstance(callee, Imported) else ""
        while name == "super" and scope.parent:
            if (scope := scope.parent).kind == "class":
                return Instance(scope, is_super=True)
        return Value(name if any(name == kind.__name__ for kind in COLLECTIONS) else "")

    def member(self, owner: Meaning, name: str) -> list[Meaning]:
        if isinstance(owner, Imported):
            return self.followed([Imported(f"{owner.name}.{name}")])
        if isinstance(owner, Value) and owner.type:
            return [Imported(f"{owner.type}.{name}")]
        if isinstance(owner, Scope) and owner.kind == "module":
            return self.followed(owner.names.get(name) or [Imported(f"{owner.name}.{name}")])
        found: list[Binding] = []
        if isinstance(owner, Scope) and owner.kind == "class":
            found = self.inherited(self.lineage(owner), name)
        elif isinstance(owner, Instance):
            found = self.inherited(self.lineage(owner.of)[owner.is_super :], name)
            if owner.is_super:
                return self.followed(found) or [Imported(f".{name}")]
            heirs = [heir for heir in self.classes if name in heir.names and owner.of in self.lineage(heir)[1:]]
            found = found + [binding for heir in heirs for binding in heir.names[name]]
        return self.followed(found or self.fields.get(name, [])) or [UNKNOWN]

    def lineage(self, start: Scope) -> list[Scope]:
        """Give a class, and then those of the program that it derives from."""
        classes = [start]
        for heir in classes:
            for base in heir.bases:
                found = self.meanings(base, heir.parent or heir)
                classes += [each for each in found if isinstance(each, Scope) and each not in classes]
        return classes

    def inherited(self, lineage: list[Scope], name: str) -> list[Binding]:
        return next((each.names[name] for each in lineage if name in each.names), [])

    def methods(self, name: str) -> list[Scope]:
        return functions(self.followed([binding for each in self.classes for binding in each.names.get(name, [])]))


def functions(meanings: list[Meaning]) -> list[Scope]:
    return [each for each in meanings if isinstance(each, Scope) and each.kind == "function"]
