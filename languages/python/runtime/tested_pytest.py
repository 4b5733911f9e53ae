"""Lists a teacher's tests, or serves them one by one, each in a fork that has not yet imported the submission.

Usage: tested_pytest.py list TEST_FILE NAMESPACE, or tested_pytest.py serve TEST_FILE IDS_FILE
"""

from __future__ import annotations

import ast
import builtins
import doctest
import gc
import importlib.machinery
import json
import os
import sys
import traceback
from collections import Counter
from typing import Any
from unittest.mock import MagicMock

import _pytest.config
import pytest

REPORTS, ORDERS = 3, 4
MOST_FRAMES = 12


def run_pytest(file: str, plugin: Plugin) -> int:
    folder = os.path.dirname(file)
    # Nothing in the working directory may configure pytest.
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS="")
    sys.path.insert(0, os.getcwd())
    sys.argv = [os.path.basename(file)]
    options = ["-s", "-c", os.devnull, f"--rootdir={folder}", f"--confcutdir={folder}", "--tb=no", "--color=no"]
    options += ["--doctest-modules", f"--doctest-glob={os.path.basename(file)}"]
    options += [f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise")]
    if not file.endswith(".py"):
        options.remove("--doctest-modules")
    # pytest's own report goes to the stream that is there as it starts.
    sys.stdout = open(os.devnull, "w")
    return int(pytest.main([*options, file], [plugin]))


def identified(items: list[pytest.Item]) -> dict[str, pytest.Item]:
    """Number the cases of each test, since the names that pytest gives them may depend on the submission."""
    seen: Counter[str] = Counter()
    found = {}
    for item in items:
        name = item.nodeid.partition("::")[2].partition("[")[0]
        seen[name] += 1
        found[f"{name} {seen[name]}"] = item
    return found


def has_no_cases(item: pytest.Item) -> bool:
    return any("empty parameter set" in mark.kwargs.get("reason", "") for mark in item.iter_markers("skip"))


class Plugin:
    def pytest_sessionstart(self) -> None:
        sys.stdout = sys.__stdout__


class Lister(Plugin):
    def __init__(self) -> None:
        self.tests: list[dict[str, str]] = []

    def pytest_sessionstart(self) -> None:
        sys.stdout = sys.stderr

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            print(report.longreprtext, file=sys.stderr)

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo:
            traceback.print_exception(call.excinfo.value.__cause__ or call.excinfo.value, limit=-2)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        for key, item in identified(items).items():
            name = key.rpartition(" ")[0]
            if has_no_cases(item):  # They come from the submission, so they count as one.
                self.tests.append({"id": f"{name} all", "title": name})
            elif not is_switched_off(item):
                self.tests.append({"id": key, "title": item.nodeid.partition("::")[2]})
        items.clear()


def is_switched_off(item: pytest.Item) -> bool:
    holders = (getattr(item, "obj", None), getattr(item, "cls", None))
    return (
        item.get_closest_marker("skip") is not None
        or any(condition is True for mark in item.iter_markers("skipif") for condition in mark.args)
        or any(getattr(holder, "__unittest_skip__", False) is True for holder in holders)
    )


def stand_in_for_submission(file: str, namespace: str) -> None:
    """Give the tests a mock for each module that they import and that nobody but a student can supply."""
    modules, bound = {namespace}, set(dir(builtins))
    used: set[str] = set()
    for path in (file, os.path.join(os.path.dirname(file), "conftest.py")):
        if not path.endswith(".py") or not os.path.exists(path):
            continue
        with open(path, "rb") as source:
            tree = ast.parse(source.read(), os.path.basename(path))
        for node in ast.walk(tree):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                named = [node.module or ""] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
                modules.update(named)
                bound.update(alias.asname or alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.Name):
                (used if isinstance(node.ctx, ast.Load) else bound).add(node.id)
    installed = {*sys.modules, *sys.builtin_module_names}
    for module in sorted(modules):
        parts = module.split(".")
        found = parts[0] in installed or importlib.machinery.PathFinder.find_spec(parts[0], [os.getcwd(), *sys.path])
        if module == namespace or not found:
            # A star brings in the names that the tests use and do not define.
            names = [name for name in used - bound if not name.lower().startswith(("test", "_"))]
            for size in range(1, len(parts) + 1):
                sys.modules[".".join(parts[:size])] = MagicMock(__all__=names, __path__=[], __spec__=None)


def list_tests(file: str, namespace: str) -> None:
    try:
        stand_in_for_submission(file, namespace)
    except SyntaxError as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    out, lister = os.fdopen(os.dup(1), "w"), Lister()
    os.dup2(2, 1)
    if run_pytest(file, lister) not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        sys.exit(1)
    with out:
        out.writelines(json.dumps(test) + "\n" for test in lister.tests)


def send(**fields: object) -> None:
    with open(REPORTS, "w", closefd=False) as reports:
        reports.write(json.dumps(fields) + "\n")


def described(error: BaseException, tests: str) -> dict[str, str]:
    """Give the lines of the student and of the test that led to an error. A failed assertion has no type."""
    if isinstance(error, pytest.Collector.CollectError) and error.__cause__:
        error = error.__cause__
    if failures := getattr(error, "failures", None):
        error = failures[0]
    heading = ""
    if isinstance(error, doctest.DocTestFailure):
        return {"message": f">>> {error.example.source}Expected:\n{error.example.want}Got:\n{error.got}"}
    if isinstance(error, doctest.UnexpectedException):
        heading, error = f">>> {error.example.source}", error.exc_info[1]
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith((tests, os.getcwd() + "/"))]
    if len(frames) > MOST_FRAMES:
        frames[MOST_FRAMES // 2 : -MOST_FRAMES // 2] = []
    text = heading + "".join(traceback.format_list(frames) + traceback.format_exception_only(type(error), error))
    is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
    kind = "" if is_assertion else type(error).__name__
    return {"type": kind, "message": str(error), "trace": text.replace(tests, "")}


class Runner(Plugin):
    def __init__(self, file: str, wanted: str) -> None:
        self.tests, self.wanted = os.path.dirname(file) + "/", wanted
        self.failure: dict[str, str] = {}
        self.selected = self.passed = 0
        self.raised: BaseException | None = None
        self.may_fail = False

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for key, item in identified(items).items() if self.wanted in (key, f"{key.split()[0]} all")]
        self.selected = len(items)

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not self.failure:
            self.failure = described(call.excinfo.value, self.tests)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[Any]) -> None:
        self.raised = call.excinfo.value if call.excinfo else None
        holders = (getattr(item, "obj", None), getattr(item, "cls", None))
        expects = any(hasattr(holder, "__unittest_expecting_failure__") for holder in holders)
        self.may_fail = expects or item.get_closest_marker("xfail") is not None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # A submission can raise a skip as well, so only a failure that the teacher has marked counts as a pass.
        if report.passed or self.may_fail and hasattr(report, "wasxfail"):
            # A subtest has a report of its own kind.
            self.passed += report.when == "call" and type(report) is pytest.TestReport
        elif not self.failure:
            self.failure = described(self.raised, self.tests) if self.raised else {"message": report.longreprtext}


def run_test(file: str, wanted: str) -> None:
    runner, own = Runner(file, wanted), os.getpid()
    run_pytest(file, runner)
    if os.getpid() != own:
        return
    if runner.failure:
        send(event="exception", **runner.failure)
    elif runner.selected and runner.passed == runner.selected:
        send(event="value", value=["boolean", "true"])


def serve(file: str, ids_file: str) -> None:
    with open(ids_file) as lines:
        ids = lines.read().splitlines()
    # What pytest imports only as it starts would otherwise be imported for every test.
    for module in ("pdb", "unittest", *(f"_pytest.{name}" for name in _pytest.config.default_plugins)):
        importlib.import_module(module)
    gc.freeze()
    send(event="ready")
    for order in open(ORDERS):
        if (child := os.fork()) == 0:
            try:
                run_test(file, ids[int(order)])
            finally:
                os._exit(0)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        send(event="end", exit=max(code, 0), signal=max(-code, 0))


if __name__ == "__main__":
    sys.path.pop(0)
    (list_tests if sys.argv[1] == "list" else serve)(sys.argv[2], sys.argv[3])
