import sys

with open("sorted.txt", "w", encoding="utf-8") as file:
    for number in sorted(map(int, sys.stdin)):
        print(number, file=file)
