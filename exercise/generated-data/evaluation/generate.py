"""Writes COUNT.in and COUNT.ans into a folder, for each count that follows it."""

import random
import sys
from pathlib import Path

folder = Path(sys.argv[1])
for count in map(int, sys.argv[2:]):
    numbers = random.Random(count).sample(range(1_000_000), count)
    (folder / f"{count}.in").write_text("".join(f"{number}\n" for number in numbers))
    (folder / f"{count}.ans").write_text("".join(f"{number}\n" for number in sorted(numbers)))
