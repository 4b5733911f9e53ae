import pytest
from submission import mean


def test_whole():
    assert mean([1, 3]) == 2


def test_half():
    assert mean([1, 2]) == 1.5


def test_empty():
    with pytest.raises(ValueError):
        mean([])
