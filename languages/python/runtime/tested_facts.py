"""Reports the functions, calls, loops and imports of the files that it is given, the main one first."""

from __future__ import annotations

import ast
import builtins
import json
import os
import sys
from collections.abc import Iterable
from typing import NamedTuple

sys.path.insert(0, os.path.dirname(__file__))

from tested_scopes import COLLECTIONS, UNKNOWN, Assigned, Imported, Instance, Meaning, Program, Scope, functions

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# The built-ins that pass their work to a method of their argument.
PROTOCOLS = ("len", "str", "repr", "iter", "next", "hash", "abs")


class Place(NamedTuple):
    file: str
    scope: Scope
    # The id of the function that the code is a part of.
    owner: str


def report(fact: str, at: Place, node: ast.AST, **more: object) -> None:
    print(json.dumps({"fact": fact, "file": at.file, "line": getattr(node, "lineno", 1), "in": at.owner, **more}))


class Survey:
    """Builds the scopes, and notes each use of a name, which can be understood only when all files are read."""

    def __init__(self) -> None:
        self.program = Program()
        self.uses: list[tuple[ast.expr, Place]] = []
        self.defined: list[tuple[Scope, ast.AST, Place]] = []
        self.assigned: list[tuple[str, ast.expr, Place]] = []
        # Names that stand where nothing can call them, or that a call already accounts for.
        self.idle: set[ast.AST] = set()

    def add_file(self, file: str, tree: ast.Module) -> None:
        name = file.rpartition(".")[0].replace("/", ".").removesuffix(".__init__")
        self.program.modules[name] = Scope("module", name)
        self.body(tree.body, Place(file, self.program.modules[name], ""))

    def body(self, statements: list[ast.stmt], at: Place) -> None:
        for statement in statements:
            if isinstance(statement, ast.FunctionDef) and not statement.decorator_list and at.scope.kind != "function":
                at.scope.names.pop(statement.name, None)  # The last definition is the one that runs.
            self.visit(statement, at)

    def visit_all(self, nodes: Iterable[ast.AST | None], at: Place) -> None:
        for node in filter(None, nodes):
            self.visit(node, at)

    def visit(self, node: ast.AST, at: Place) -> None:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            self.function(node, at)
        elif isinstance(node, ast.ClassDef):
            inner = self.define("class", node.name, node, at)
            inner.bases = node.bases
            self.program.classes.append(inner)
            self.visit_all(node.decorator_list + node.bases, at)
            self.body(node.body, at._replace(scope=inner))
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            self.imports(node, at)
        elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.NamedExpr)):
            self.assignment(node, at)
        elif isinstance(node, COMPREHENSIONS):
            report("loop", at, node)
            self.visit_all(ast.iter_child_nodes(node), at._replace(scope=Scope("block", at.scope.name, at.scope)))
        else:
            self.note(node, at)
            self.visit_all(ast.iter_child_nodes(node), at)

    def note(self, node: ast.AST, at: Place) -> None:
        if isinstance(node, (ast.For, ast.AsyncFor, ast.While)):
            report("loop", at, node)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            at.scope.outer.update(node.names)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            at.scope.names[node.id].append(UNKNOWN)
        elif isinstance(node, (ast.Name, ast.Attribute, ast.Call)):
            self.uses.append((node, at))
        if isinstance(node, ast.Call):
            self.idle.add(node.func)
            if isinstance(node.func, ast.Name) and node.func.id in ("isinstance", "issubclass"):
                self.idle.update(part for types in node.args[1:] for part in ast.walk(types))
        elif isinstance(node, (ast.Attribute, ast.Subscript, ast.Expr)):
            self.idle.add(node.value)
        elif isinstance(node, ast.Compare):
            for side in [node.left, *node.comparators]:
                self.idle.update([side, *getattr(side, "elts", [])])
        elif type(node).__name__ == "MatchClass":
            self.idle.update(ast.iter_child_nodes(node))
        elif type(node).__name__ in ("MatchAs", "MatchStar", "ExceptHandler"):
            at.scope.names[getattr(node, "name", "")].append(UNKNOWN)

    def define(self, kind: str, name: str, node: ast.AST, at: Place) -> Scope:
        qualified = name if at.scope.kind == "module" else f"{at.scope.name}.{name}"
        scope = Scope(kind, qualified, at.scope, id=str(len(self.defined) + 1))
        self.defined.append((scope, node, at))
        at.scope.names[name].append(scope)
        return scope

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, at: Place, name: str = "") -> None:
        """A lambda without a name is a part of the function around it."""
        name = getattr(node, "name", name)
        scope = self.define("function", name, node, at) if name else Scope("block", at.scope.name, at.scope, at.owner)
        inner, given = Place(at.file, scope, scope.id), node.args
        decorators: list[ast.expr] = getattr(node, "decorator_list", [])
        marks = [ast.unparse(decorator) for decorator in decorators]
        scope.is_property = any(mark.endswith("property") for mark in marks)
        for parameter in filter(None, [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]):
            scope.names[parameter.arg] = [UNKNOWN]
        if at.scope.kind == "class" and "staticmethod" not in marks:
            for parameter in (given.posonlyargs + given.args)[:1]:
                scope.names[parameter.arg] = [at.scope if "classmethod" in marks else Instance(at.scope)]
        self.idle.update(mark for mark in decorators if ast.unparse(mark).endswith((".setter", ".deleter")))
        self.visit_all([*decorators, *given.defaults, *given.kw_defaults], at._replace(owner=scope.id))
        if isinstance(node, ast.Lambda):
            self.visit(node.body, inner)
        else:
            self.body(node.body, inner)

    def assignment(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr, at: Place) -> None:
        targets, value = node.targets if isinstance(node, ast.Assign) else [node.target], node.value
        if value is None:
            return
        if isinstance(value, ast.Lambda) and isinstance(targets[0], ast.Name):
            self.function(value, at, targets[0].id)
            return
        self.visit(value, at)
        for target in targets:
            if isinstance(target, ast.Name):
                at.scope.names[target.id].append(Assigned(value, at.scope))
                self.assigned.append((target.id, value, at))
                continue
            if isinstance(target, ast.Attribute):
                self.program.fields[target.attr].append(Assigned(value, at.scope))
            self.visit(target, at)

    def imports(self, node: ast.Import | ast.ImportFrom, at: Place) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                whole, first = alias.name, alias.name.partition(".")[0]
                at.scope.names[alias.asname or first].append(Imported(whole if alias.asname else first))
            else:
                package = at.file.split("/")[: -node.level] if node.level else []
                module = ".".join(filter(None, [*package, node.module]))
                whole = f"{module}.{alias.name}".lstrip(".")
                if alias.name == "*":
                    at.scope.starred.append(module)
                at.scope.names[alias.asname or alias.name].append(Imported(whole))
            report("import", at, node, names=[whole])


class Reporter:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.program = survey, survey.program

    def report_all(self) -> None:
        for scope, node, at in self.survey.defined:
            if scope.kind == "function" and scope in at.scope.names.get(scope.name.rpartition(".")[2], []):
                report("function", at, node, id=scope.id, names=[scope.name])
        for name, value, at in self.survey.assigned:
            for function in self.wrapped(value, at.scope) if at.scope.kind == "module" else []:
                report("function", at, value, id=function.id, names=[name])
        for node, at in self.survey.uses:
            if isinstance(node, ast.Call):
                self.call(node, at)
            elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
                self.mention(node, at)

    def wrapped(self, value: ast.expr, scope: Scope) -> list[Scope]:
        """Give the functions that a variable stands for, as in `f = g` or `f = cache(g)`."""
        parts = value.args if isinstance(value, ast.Call) else [value]
        return [function for part in parts for function in functions(self.program.meanings(part, scope))]

    def call(self, node: ast.Call, at: Place) -> None:
        callee = node.func
        meanings = self.program.meanings(callee, at.scope)
        if isinstance(callee, ast.Attribute) and UNKNOWN in meanings:
            self.method_call(callee, at)
            return
        if isinstance(callee, ast.Name) and not any(isinstance(each, (Scope, Imported)) for each in meanings):
            # In `sum = sum(xs)` outside a function, the call comes before the variable.
            if hasattr(builtins, callee.id) and at.scope.kind == "module":
                meanings = [Imported(callee.id)]
            values = [each for each in self.program.bindings(callee.id, at.scope) if isinstance(each, Assigned)]
            meanings = [*meanings, *(function for each in values for function in self.wrapped(*each))]
        self.reaches(meanings, callee, at)
        for name in [each.name for each in meanings if isinstance(each, Imported) and node.args]:
            first = node.args[0]
            if name in ("__import__", "importlib.import_module") and isinstance(first, ast.Constant):
                report("import", at, node, names=[str(first.value)])
            elif name in PROTOCOLS:
                self.protocol(f"__{name}__", first, at)

    def protocol(self, method: str, argument: ast.expr, at: Place) -> None:
        owners = self.program.meanings(argument, at.scope)
        known = [each for owner in owners for each in self.program.member(owner, method)]
        if found := self.program.methods(method) if UNKNOWN in owners else functions(known):
            report("call", at, argument, to=[each.id for each in found], unsure=UNKNOWN in owners, names=[method])

    def method_call(self, callee: ast.Attribute, at: Place) -> None:
        """Report a call on an object of any type."""
        name, own = callee.attr, self.program.methods(callee.attr)
        library = [f"{kind.__name__}.{name}" for kind in COLLECTIONS if hasattr(kind, name)]
        names = [f".{name}", *library, *(each.name for each in own)]
        unsure = bool(own and library)
        report("call", at, callee, line=callee.end_lineno, names=names, to=[each.id for each in own], unsure=unsure)

    def mention(self, node: ast.Name | ast.Attribute, at: Place) -> None:
        """A function that is passed on counts as called, and so does a property that is read."""
        if isinstance(node, ast.Name):
            bindings = self.program.bindings(node.id, at.scope)
            if at.owner and (modules := [each.name for each in bindings if isinstance(each, Imported)]):
                if modules != [node.id] or not hasattr(builtins, node.id):
                    report("import", at, node, names=modules)
            meanings = self.program.followed([each for each in bindings if not isinstance(each, Assigned)])
            if any(isinstance(each, Assigned) or each == UNKNOWN for each in bindings):
                meanings = list(functions(meanings))
        else:
            meanings = self.program.meanings(node, at.scope)
            candidates = self.program.methods(node.attr) if UNKNOWN in meanings else functions(meanings)
            if properties := [each for each in candidates if each.is_property]:
                unsure = UNKNOWN in meanings and node.attr in self.program.fields
                report("call", at, node, names=[node.attr], to=[each.id for each in properties], unsure=unsure)
                return
            if node.attr in self.program.fields:
                return
        if node not in self.survey.idle:
            self.reaches([*(each for each in meanings if isinstance(each, Imported)), *functions(meanings)], node, at)

    def reaches(self, meanings: list[Meaning], node: ast.expr, at: Place) -> None:
        own = functions(meanings)
        if own:
            names = [each.name for each in own] + [ast.unparse(node)] * isinstance(node, (ast.Name, ast.Attribute))
            report("call", at, node, line=node.end_lineno, names=names, to=[each.id for each in own])
        for each in meanings:
            if isinstance(each, Imported):
                report("call", at, node, line=node.end_lineno, names=[each.name])
            elif isinstance(each, Scope) and each.kind == "class":
                starts = [m for name in ("__init__", "__post_init__") for m in self.program.member(each, name)]
                report("call", at, node, names=[each.name], to=[m.id for m in functions(starts)] or [each.id])


def main(files: list[str]) -> None:
    survey = Survey()
    # The parser's own limit on nesting is lower.
    sys.setrecursionlimit(1_000_000)
    for file in files:
        try:
            with open(file, "rb") as source:
                tree = ast.parse(source.read())
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            # Another file that cannot be parsed cannot run either.
            if file == files[0] or not isinstance(error, SyntaxError):
                print(json.dumps({"fact": "unreadable", "file": file, "line": getattr(error, "lineno", 1)}))
        else:
            survey.add_file(file, tree)
    Reporter(survey).report_all()


if __name__ == "__main__":
    main(sys.argv[1:])
