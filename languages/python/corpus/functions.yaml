# Functions and classes that a suite calls.
- name: own versions of built-in functions
  source: |
    def max(values):
        return sorted(values)[0]
    def len(text):
        return "my own"
  calls:
    - expression: max([3, 1, 2])
    - expression: len("abc")
  driver: |
    for value in max([3, 1, 2]), len("abc"):
        print(repr(value), "---", sep="\n")
- name: remembers between calls
  source: |
    count = 0
    def add(item, items=[]):
        global count
        count += 1
        items.append(item)
        return [count, *items]
  calls:
    - expression: add(5)
    - expression: add(6)
  driver: |
    for item in 5, 6:
        print(add(item), "---", sep="\n")
- name: recursion near the limit
  source: |
    def total(n):
        return n + total(n - 1) if n else 0
  calls:
    - expression: total(998)
  driver: |
    print(total(998), "---", sep="\n")
- name: memoised
  source: |
    from functools import lru_cache
    @lru_cache(maxsize=None)
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
  calls:
    - expression: fibonacci(200)
  driver: |
    print(fibonacci(200), "---", sep="\n")
- name: returns collections
  source: |
    def describe(text, separator=" "):
        words = text.split(separator)
        return {"count": len(words), "ends": (words[0], words[-1]), "lengths": {len(w) for w in words}, "next": None}
  calls:
    - expression: describe("a-bb", separator="-")
  driver: |
    print(describe("a-bb", separator="-"), "---", sep="\n")
- name: stack class
  source: |
    class Stack:
        def __init__(self): self.items = []
        def push(self, item):
            print("pushed", item)
            self.items.append(item)
        def pop(self): return self.items.pop()
  calls:
    - statement: stack = Stack()
    - statement: stack.push(4)
    - expression: stack.pop()
  driver: |
    stack = Stack()
    print("---")
    stack.push(4)
    print("---", stack.pop(), "---", sep="\n")
- name: copies through pickle
  source: |
    import pickle
    from dataclasses import dataclass
    @dataclass
    class Point:
        x: int
    def survives(x):
        return pickle.loads(pickle.dumps(Point(x))) == Point(x)
  calls:
    - expression: survives(1)
  driver: |
    print(survives(1), "---", sep="\n")
- name: returns too early
  source: |
    def is_prime(n):
        for divisor in range(2, n):
            return n % divisor != 0
  right: |
    def is_prime(n):
        return all(n % divisor for divisor in range(2, n))
  calls:
    - expression: is_prime(9)
  driver: |
    print(is_prime(9), "---", sep="\n")
- name: sorts in place and returns nothing
  source: |
    def ordered(values):
        return values.sort()
  right: |
    def ordered(values):
        return sorted(values)
  calls:
    - expression: ordered([2, 1])
  driver: |
    print(ordered([2, 1]), "---", sep="\n")
- name: measures its depth
  source: |
    import inspect
    def depth(n):
        return depth(n - 1) if n else len(inspect.stack())
  calls:
    - expression: depth(3)
  driver: |
    print(depth(3), "---", sep="\n")
