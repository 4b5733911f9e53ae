"""The solution to the conformance suite; see docs/pack-kit.md."""

import itertools
import sys

GREETING = "hello"
counts = itertools.count(1)


def echo_any(value: object) -> object:
    return value


echo_integer = echo_bigint = echo_int8 = echo_int16 = echo_int32 = echo_int64 = echo_any
echo_uint8 = echo_uint16 = echo_uint32 = echo_uint64 = echo_any
echo_real = echo_single_precision = echo_double_precision = echo_double_extended = echo_fixed_precision = echo_any
echo_string = echo_char = echo_boolean = echo_nothing = echo_null = echo_undefined = echo_any
echo_sequence = echo_list = echo_array = echo_tuple = echo_set = echo_map = echo_dictionary = echo_object = echo_any
echo_nested = echo_table = echo_mixed = echo_any


def echo_text(text: str) -> str:
    return text


def join_texts(left: str, right: str) -> str:
    return left + right


def difference(left: int, right: int) -> int:
    return left - right


def greet(name: str = "world") -> str:
    return "hello " + name


def write_text(text: str) -> None:
    print(text)


def write_error(text: str) -> None:
    print(text, file=sys.stderr)


def write_count() -> None:
    print(next(counts))


def write_file_line(path: str) -> None:
    with open(path) as file:
        print(file.readline(), end="")


def ask_line(prompt: str) -> None:
    print(input(prompt))


def copy_line() -> None:
    print(input())


def exit_now() -> None:
    print("leaving")
    sys.exit(3)


def raise_error(message: str) -> None:
    raise ValueError(message)


class Tally:
    def __init__(self, total: int) -> None:
        self.total = total

    def add(self, amount: int) -> int:
        self.total += amount
        return self.total


if sys.argv[1:2] == ["list"]:
    print(*sys.argv[2:], sep="\n")
elif sys.argv[1:] == ["copy"]:
    sys.stdout.write(sys.stdin.read())
elif sys.argv[1:] == ["count"]:
    write_count()
elif sys.argv[1:] == ["exit"]:
    exit_now()
