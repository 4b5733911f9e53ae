"""A resident that does what the file "source" says, and prints how many jobs it has had."""

import itertools
import os
import signal
import sys
import time
from pathlib import Path

ballast = []
os.write(3, b"ready\n")
for count in itertools.count(1):
    words = os.read(4, 65536).decode().removesuffix("\0\0").split("\0")
    seen = sorted(os.listdir()) + os.listdir(os.environ["TMPDIR"])
    order = Path("source").read_text()
    Path("made").mkdir()
    Path("made/result").write_text(order)
    Path(os.environ["TMPDIR"], "scratch").touch()
    match order.split():
        case ["describe"]:
            print(words, seen, os.getcwd(), file=sys.stderr)
        case ["read", path]:
            print(Path(path).read_text(), file=sys.stderr)
        case ["link"]:
            os.symlink("source", "link")
        case ["die"]:
            os.kill(os.getpid(), signal.SIGKILL)
        case ["hang"]:
            os.kill(os.getpid(), signal.SIGSTOP)
        case ["spin"]:
            while True:
                pass
        case ["grow"]:
            ballast.append(b"x" * (40 << 20))
        case ["flood"]:
            print("x" * (2 << 20))
        case ["babble"]:
            os.write(3, b"what?\n")
        case ["stray"]:
            if os.fork() == 0:
                time.sleep(600)
        case ["litter"]:
            Path("/dev/shm", f"tested-litter-{os.urandom(8).hex()}").touch()
    print(count, end="", flush=True)
    os.write(3, b"decline\n" if order == "decline" else b"exit 7\n")
