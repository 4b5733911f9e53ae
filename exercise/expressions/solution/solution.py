from collections.abc import Callable


class Shelf:
    CAPACITY = 20

    def __init__(self, titles: list[str]) -> None:
        self._titles = sorted(titles)

    def titles(self) -> list[str]:
        return list(self._titles)

    def select(self, wanted: Callable[[str], bool]) -> list[str]:
        return [title for title in self._titles if wanted(title)]

    def to_CSV(self) -> str:
        return ",".join(self._titles)

    @staticmethod
    def needed(books: int) -> int:
        return (books + Shelf.CAPACITY - 1) // Shelf.CAPACITY
