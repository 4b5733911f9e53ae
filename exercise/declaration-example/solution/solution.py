import sys


def digit_sum(text):
    return sum(int(digit) for digit in text if digit.isdigit())


if __name__ == "__main__":
    if given := sys.stdin.read():
        print(digit_sum(given))
    else:
        with open("n.txt") as source, open("sum.txt", "w") as target:
            print(digit_sum(source.read()), file=target)
