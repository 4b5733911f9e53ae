"""Accepts any two factors of the input."""

import sys
from pathlib import Path

ACCEPTED, REJECTED = 42, 43

number = int(Path(sys.argv[1]).read_text())
words = sys.stdin.buffer.read().split()
if len(words) != 2 or not all(word.isdigit() and len(word) < 20 for word in words):
    complaint = "Print two numbers."
elif min(map(int, words)) < 2:
    complaint = "Both numbers must be above 1."
elif int(words[0]) * int(words[1]) != number:
    complaint = "The product is not the given number."
else:
    sys.exit(ACCEPTED)
Path(sys.argv[3], "teammessage.txt").write_text(complaint)
sys.exit(REJECTED)
