# The standard library.
- name: collections
  source: |
    import sys
    from collections import Counter, defaultdict, deque, namedtuple
    words = sys.stdin.read().split()
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    Pair = namedtuple("Pair", "word count")
    print(Pair(*Counter(words).most_common(1)[0]), by_length, deque(words, maxlen=2), Pair)
  runs:
    - {stdin: "to be or not to be\n"}
- name: dataclasses and enums
  source: |
    from __future__ import annotations
    from dataclasses import asdict, dataclass, field
    from enum import Enum, auto
    from typing import ClassVar, get_type_hints
    class Suit(Enum):
        HEARTS = auto()
    @dataclass(order=True)
    class Card:
        rank: int
        suit: Suit = Suit.HEARTS
        tags: list[str] = field(default_factory=list)
        made: ClassVar[int] = 0
    if __name__ == "__main__":
        print(Card(2), asdict(Card(3)), get_type_hints(Card)["suit"])
  runs: [{}]
- name: seeded random numbers
  source: |
    import random
    random.seed(int(input()))
    cards = list(range(8))
    random.shuffle(cards)
    print(cards, random.randint(1, 6), random.choice("abc"))
  runs:
    - {stdin: "7\n"}
- name: exact numbers
  source: |
    import math, statistics
    from decimal import Decimal, getcontext
    from fractions import Fraction
    print(Decimal(1) / 7)
    getcontext().prec = 4
    print(Decimal(1) / 7, Fraction(3, 4) + 1, math.comb(40, 20), statistics.median([1, 4, 2]))
  runs: [{}]
- name: very long integer
  conventions: native
  source: |
    import math
    try:
        print(len(str(math.factorial(2000))))
    except ValueError:
        print("too long")
  runs: [{}]
- name: dates
  source: |
    import calendar
    from datetime import datetime, timedelta
    day = datetime.strptime(input(), "%d/%m/%Y")
    print((day + timedelta(days=2)).strftime("%A %d %B"), calendar.isleap(day.year))
  runs:
    - {stdin: "28/02/2024\n"}
- name: csv to json
  source: |
    import csv, json, re, sys
    rows = [row for row in csv.DictReader(sys.stdin) if re.fullmatch(r"\d+", row["age"])]
    json.dump(rows, sys.stdout, indent=1)
    print()
  runs:
    - {stdin: "name,age\n\"Lovelace, Ada\",36\nAlan,?\n"}
- name: shortest path
  source: |
    import heapq, itertools
    roads = {"a": {"b": 1, "c": 5}, "b": {"c": 2}, "c": {}}
    queue, best = [(0, "a")], {}
    while queue:
        cost, town = heapq.heappop(queue)
        if best.setdefault(town, cost) == cost:
            for other, length in roads[town].items():
                heapq.heappush(queue, (cost + length, other))
    print(best, list(itertools.accumulate(best.values())))
  runs: [{}]
- name: sqlite
  source: |
    import sqlite3
    db = sqlite3.connect("school.db")
    db.execute("create table marks (name, mark)")
    db.executemany("insert into marks values (?, ?)", [("Ada", 18), ("Alan", 15)])
    db.commit()
    print(db.execute("select avg(mark) from marks").fetchone())
  runs: [{}]
- name: asyncio
  source: |
    import asyncio
    async def count(name):
        for n in range(2):
            print(name, n)
            await asyncio.sleep(0)
    async def main():
        await asyncio.gather(count("a"), count("b"))
    if __name__ == "__main__":
        asyncio.run(main())
  runs: [{}]
- name: thread pool
  source: |
    from concurrent.futures import ThreadPoolExecutor
    pool = ThreadPoolExecutor(2)
    print(list(pool.map(len, input().split())))
  runs:
    - {stdin: "a bb ccc\n"}
- name: changes its surroundings
  source: |
    import builtins, math, os, string
    print(math.pi, os.environ.get("LEVEL"), hasattr(builtins, "seen"), os.path.isdir("out"), string.digits)
    math.pi, os.environ["LEVEL"], builtins.seen, string.digits = 3, "2", True, ""
    os.makedirs("in", exist_ok=True)
    os.chdir("in")
  runs: [{}]
- name: inspects its source
  source: |
    import inspect
    def area(width, height=1):
        return width * height
    print(inspect.getsource(area), inspect.signature(area), inspect.getmodule(area).__name__)
  runs: [{}]
- name: rounds half to even
  source: |
    print(round(float(input())))
  right: |
    import math
    print(math.floor(float(input()) + 0.5))
  runs:
    - {stdin: "2.5\n"}
