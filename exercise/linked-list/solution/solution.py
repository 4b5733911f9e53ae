from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass
class Node:
    value: int
    next: Node | None


class Stack:
    def __init__(self) -> None:
        self._top: Node | None = None

    def push(self, value: int) -> Stack:
        self._top = Node(value, self._top)
        return self

    def __iter__(self) -> Iterator[int]:
        node = self._top
        while node:
            yield node.value
            node = node.next

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __str__(self) -> str:
        return " > ".join(map(str, self))
