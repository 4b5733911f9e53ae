"""What teachers' checks import. The names and their order are those of Python TESTed."""

from __future__ import annotations

import json
from dataclasses import dataclass, field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@dataclass
class Message:
    description: str
    format: str = "text"
    permission: str | None = None


@dataclass
class EvaluationResult:
    result: bool
    readable_expected: str | None = None
    readable_actual: str | None = None
    messages: list[Message | str] = field(default_factory=list)
    dsl_expected: str | None = None
    dsl_actual: str | None = None


@dataclass
class ConvertedOracleContext:
    expected: Any
    actual: Any
    execution_directory: str
    evaluation_directory: str
    programming_language: str
    natural_language: str
    submission_path: str | None


def as_json(result: object) -> str:
    """Write a check's result for the judge, which refuses what is not one."""
    if isinstance(result, EvaluationResult):
        fields: dict[str, object] = {name: str(value) for name, value in vars(result).items() if has_content(value)}
        fields["result"] = bool(result.result)
        messages = [result.messages] if isinstance(result.messages, (str, Message)) else result.messages or []
        fields["messages"] = [vars(each) if isinstance(each, Message) else as_message(each) for each in messages]
        result = fields
    return json.dumps(result, default=lambda other: vars(other) if isinstance(other, Message) else str(other))


def as_message(message: object) -> object:
    return message if isinstance(message, dict) else str(message)


def has_content(value: object) -> bool:
    try:
        return bool(value)
    except ValueError:  # An array has no single truth value.
        return True
