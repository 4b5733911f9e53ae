# The programs of a first course. All programs of the corpus are model-written.
- name: greets by name
  source: |
    name = input()
    age = int(input())
    print(f"Hello, {name}! Next year you are {age + 1}.")
  runs:
    - {stdin: "Zoë\n19\n"}
- name: formats a table
  source: |
    for n in range(1, int(input()) + 1):
        print(f"{n:>3} {n ** 0.5:8.3f} {n * 1000:,} {n:04b}", "%5.1f%%" % (100 / n), sep=" | ")
  runs:
    - {stdin: "4\n"}
- name: reads until the end
  source: |
    total = 0
    while True:
        try:
            total += int(input())
        except ValueError as error:
            print("skipped:", error)
        except EOFError:
            break
    print(total)
  runs:
    - {stdin: "1\nx\n3\n"}
    - {stdin: ""}
- name: fizzbuzz with match
  source: |
    for n in range(1, 16):
        match n % 3, n % 5:
            case 0, 0: print("FizzBuzz")
            case 0, _: print("Fizz")
            case _, 0: print("Buzz")
            case _: print(n)
  runs: [{}]
- name: transposes a matrix
  source: |
    rows = [list(map(int, input().split())) for _ in range(int(input()))]
    for column in zip(*rows):
        print(*column)
  runs:
    - {stdin: "2\n1 2 3\n4 5 6\n"}
- name: shadows built-in names
  source: |
    list = input().split()
    str = " ".join(reversed(list))
    len = sum(1 for _ in list)
    input = isinstance = type = open = sys = submission = None
    print(str, len)
  runs:
    - {stdin: "a b c\n"}
- name: names in other alphabets
  source: |
    π = 3.14159
    größe = float(input())
    print(f"{π * größe ** 2:.2f} m² ✓", "straße".upper())
  runs:
    - {stdin: "2\n"}
- name: prints types and classes
  source: |
    class Dog:
        pass
    class NoFood(Exception):
        pass
    print(type(Dog()), Dog.__module__, NoFood, repr(NoFood("empty")), type(1.0))
  runs: [{}]
- name: inheritance and properties
  source: |
    from abc import ABC, abstractmethod
    class Shape(ABC):
        @property
        @abstractmethod
        def area(self): ...
        def __lt__(self, other): return self.area < other.area
        def __repr__(self): return f"{type(self).__name__}({self.area})"
    class Square(Shape):
        def __init__(self, side): self.side = side
        @property
        def area(self): return self.side ** 2
    print(sorted([Square(3), Square(2)]))
    try:
        Shape()
    except TypeError as error:
        print(error)
  runs: [{}]
- name: crashes on bad input
  source: |
    print("before")
    print(10 // int(input()))
  runs:
    - {stdin: "0\n"}
    - {stdin: "5\n"}
- name: leaves with a message
  source: |
    import sys
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} NUMBER")
    if sys.argv[1] == "0":
        quit()
    print("leaving")
    exit(int(sys.argv[1]))
  runs:
    - {}
    - {arguments: ["0"]}
    - {arguments: ["3"]}
- name: copies a file in capitals
  source: |
    with open("poem.txt") as poem, open("loud.txt", "a") as loud:
        for number, line in enumerate(poem, 1):
            loud.write(f"{number}: {line.upper()}")
    print(open("loud.txt").read(), end="")
  files: {poem.txt: "één\ntwee\n"}
  runs: [{}]
- name: leaves out the last number
  source: |
    print(sum(range(int(input()))))
  right: |
    print(sum(range(int(input()) + 1)))
  runs:
    - {stdin: "4\n"}
- name: adds texts instead of numbers
  source: |
    print(input() + input())
  right: |
    print(int(input()) + int(input()))
  runs:
    - {stdin: "1\n2\n"}
- name: shares the rows of a grid
  source: |
    grid = [[0] * 2] * 2
    grid[0][0] = 1
    print(grid)
  right: |
    grid = [[0] * 2 for _ in range(2)]
    grid[0][0] = 1
    print(grid)
  runs: [{}]
- name: misspells a name
  source: |
    for number in range(2):
        print(numbr)
  right: |
    for n in range(2):
        print(n)
  runs: [{}]
