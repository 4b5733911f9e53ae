# What a program sees of the way it was started.
- name: guard calls main
  source: |
    def main():
        print(sum(map(int, input().split())))
    if __name__ == "__main__":
        main()
  runs:
    - {stdin: "1 2\n"}
- name: guard after setting up
  source: |
    """Counts down."""
    from __future__ import annotations
    import random, sys
    sys.setrecursionlimit(5000)
    random.seed(1)
    input = sys.stdin.readline
    SQUARES = [n * n for n in range(10)]
    start: Number = int(input())
    def main(limit: Number) -> int:
        print(__doc__, SQUARES[start:limit])
        return start
    if '__main__' == __name__:
        def unused(value: Number): ...
        sys.exit(main(5))
  runs:
    - {stdin: "0\n"}
    - {stdin: "3\n"}
- name: guard that may print nothing
  source: |
    import sys
    if __name__ == "__main__":
        for line in sys.stdin:
            if "a" in line:
                print(line, end="")
  runs:
    - {stdin: "a\nb\n"}
    - {stdin: "b\n"}
- name: guard with an else
  source: |
    if __name__ == "__main__":
        print("run as", __name__)
    else:
        print("imported as", __name__)
  runs: [{}]
- name: guard in a try
  source: |
    def main():
        print(int(input()) * 2)
    try:
        if __name__ == "__main__":
            main()
    except ValueError:
        print("not a number")
  runs:
    - {stdin: "x\n"}
- name: guard and a farewell
  source: |
    def main():
        print(input()[::-1])
    if __name__ == "__main__":
        main()
        print("bye")
    def unused():
        print("never")
  runs:
    - {stdin: "abc\n"}
- name: guard beside a program
  conventions: native
  source: |
    print("Welcome")
    if __name__ == "__main__":
        print(input())
    print("Goodbye")
  runs:
    - {stdin: "a\n"}
- name: wrong inside the guard
  source: |
    if __name__ == "__main__":
        print(max(input().split()))
  right: |
    print(max(map(int, input().split())))
  runs:
    - {stdin: "9 10\n"}
- name: own names
  source: |
    import os, sys, __main__
    print(__name__, __package__, __spec__, __doc__, list(globals()))
    print(os.path.basename(__file__), sys.argv, sys.path[0] == os.path.dirname(os.path.abspath(__file__)))
    print(__main__.os is os, type(__builtins__).__name__)
  runs:
    - {arguments: [-x, two words, ""]}
- name: argparse
  source: |
    import argparse
    parser = argparse.ArgumentParser(description="Repeats a word.")
    parser.add_argument("word")
    parser.add_argument("-n", type=int, default=1)
    options = parser.parse_args()
    print(options.word * options.n)
  runs:
    - {arguments: [ab, -n, "2"]}
    - {arguments: [--help]}
    - {}
- name: reads a file beside itself
  source: |
    from pathlib import Path
    here = Path(__file__).resolve().parent
    print((here / "data" / "names.txt").read_text().split(), len(Path(__file__).read_text()))
  files: {data/names.txt: "Ada Alan\n"}
  runs: [{}]
- name: recurses to the limit
  source: |
    import sys
    def deepest(n):
        try:
            return deepest(n + 1)
        except RecursionError:
            return n
    print(sys.getrecursionlimit(), deepest(1))
    sys.setrecursionlimit(50000)
    print(sys.getrecursionlimit(), deepest(1))
  runs: [{}]
- name: unittest main
  source: |
    import sys, unittest
    class Sums(unittest.TestCase):
        def test_sum(self):
            print(self.id())
            self.assertEqual(1 + 1, 2)
    if __name__ == "__main__":
        unittest.main()
  runs: [{}]
- name: doctest
  source: |
    def double(n):
        """
        >>> double(2)
        4
        """
        return 2 * n
    if __name__ == "__main__":
        import doctest
        print(doctest.testmod())
  runs: [{}]
- name: pickles its own class
  source: |
    import pickle
    class Account:
        def __init__(self, balance): self.balance = balance
    with open("bank.pickle", "wb") as file:
        pickle.dump(Account(5), file)
    with open("bank.pickle", "rb") as file:
        print(pickle.load(file).balance, file.tell())
  runs: [{}]
- name: timeit imports from main
  source: |
    import timeit
    def work():
        return sum(range(10))
    print(timeit.timeit("work()", setup="from __main__ import work", number=3) < 10)
  runs: [{}]
- name: process pool
  source: |
    from multiprocessing import Pool
    def square(n):
        return n * n
    if __name__ == "__main__":
        with Pool(2) as pool:
            print(pool.map(square, range(5)))
  runs: [{}]
- name: spawned process
  source: |
    import multiprocessing
    def work(queue):
        queue.put("from the child")
    if __name__ == "__main__":
        multiprocessing.set_start_method("spawn")
        queue = multiprocessing.Queue()
        child = multiprocessing.Process(target=work, args=(queue,))
        child.start()
        print(queue.get())
        child.join()
  runs: [{}]
- name: imports its own module
  source: |
    import counter
    from shapes.circle import area
    print(counter.next_number(), counter.next_number(), area(2))
  files:
    counter.py: "print('loading', __name__)\nimport itertools\nnext_number = itertools.count().__next__\n"
    shapes/__init__.py: ""
    shapes/circle.py: "import math\ndef area(r): return round(math.pi * r * r, 2)\n"
  runs: [{}]
- name: extends the import path
  source: |
    import paths
    import statistics
    print(statistics.mean([1, 2]))
  files:
    paths.py: "from sys import path\npath.insert(0, 'lib')\n"
    lib/statistics.py: "def mean(values): return 'my own mean'\n"
  runs: [{}]
- name: guard after a decorator that prints
  source: |
    def command(function):
        print("registered", function.__name__)
        return function
    @command
    def start():
        print("started")
    if __name__ == "__main__":
        start()
  runs: [{}]
- name: deep recursion in a thread
  source: |
    import sys, threading
    sys.setrecursionlimit(10 ** 6)
    threading.stack_size(1 << 26)
    def depth(n):
        return 1 + depth(n - 1) if n else 0
    threading.Thread(target=lambda: print(depth(100000))).start()
  runs: [{}]
- name: shows the call stack
  source: |
    import inspect, traceback
    def countdown(n):
        print("  " * len(inspect.stack()), n, [frame.name for frame in traceback.extract_stack()])
        if n:
            countdown(n - 1)
    countdown(2)
  runs: [{}]
- name: banner above the guard
  source: |
    import math, sys
    WIDTH = 20
    def banner(title):
        print(title.center(WIDTH, "="), round(math.pi, 2))
    def main():
        for line in sys.stdin:
            print(round(math.pi * float(line) ** 2, 1))
    banner("Circles")
    if __name__ == "__main__":
        main()
  runs:
    - {stdin: "1\n2\n"}
    - {}
- name: farewell below the guard
  source: |
    if __name__ == "__main__":
        print(int(input()) + 1)
    print("Goodbye")
  runs:
    - {stdin: "1\n"}
- name: guard that prints an empty line
  source: |
    words = input().split()
    words.sort()
    if __name__ == "__main__":
        print(*words)
  runs:
    - {stdin: "b a\n"}
    - {stdin: "\n"}
