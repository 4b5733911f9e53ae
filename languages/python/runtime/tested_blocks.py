"""Puts a suite's own statements into the generated code, which holds them as `_tested_block(DEPTH, TEXT)`."""

from __future__ import annotations

import _ast as ast  # The ast module takes longer to import than a short suite takes to run.


def parse(source: str | bytes, path: str) -> list[ast.stmt]:
    tree = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    return tree.body


class Blocks:
    def __init__(self) -> None:
        self.texts: set[str] = set()

    def tree(self, source: bytes, path: str) -> ast.Module:
        return ast.Module(self.expanded(parse(source, path), path), [])

    def expanded(self, body: list[ast.stmt], path: str) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        for statement in body:
            call = statement.value if isinstance(statement, ast.Expr) else None
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id == "_tested_block":
                depth, text = (vars(argument)["value"] for argument in call.args)
                result += self.statements(depth, text, path) or [ast.Pass(lineno=1, col_offset=0)]
                continue
            if isinstance(statement, (ast.FunctionDef, ast.With)):
                statement.body = self.expanded(statement.body, path)
            result.append(statement)
        return result

    def statements(self, depth: int, text: str, path: str) -> list[ast.stmt]:
        self.texts.add(text)
        try:
            return parse(text, path)
        except SyntaxError as plain:
            try:
                # Suites written for Python TESTed indent every line after the first themselves.
                return parse(f"if True:\n{' ' * depth}{text}", path)
            except SyntaxError:
                raise plain from None
