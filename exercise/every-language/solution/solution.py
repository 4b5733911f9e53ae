import codecs
import sys


def rot13(text):
    return codecs.encode(text, "rot13")


print(rot13(sys.stdin.read()), end="")
