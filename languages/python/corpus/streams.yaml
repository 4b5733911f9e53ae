# The standard streams, as pipes give them.
- name: reads all tokens as bytes
  source: |
    import sys
    numbers = list(map(int, sys.stdin.buffer.read().split()))
    sys.stdout.write("\n".join(map(str, sorted(numbers))) + "\n")
  runs:
    - {stdin: "3 1\n2\n"}
- name: opens descriptor zero
  source: |
    with open(0) as lines, open(1, "w") as out:
        out.writelines(reversed(lines.readlines()))
  runs:
    - {stdin: "a\nb\n"}
- name: reads with the system call
  source: |
    import os
    data = os.read(0, 1000)
    os.write(1, data.upper())
    print(os.open(__file__, os.O_RDONLY))
  runs:
    - {stdin: "abc\n"}
- name: fileinput
  source: |
    import fileinput
    for line in fileinput.input():
        print(fileinput.filename(), fileinput.lineno(), line.rstrip())
  files: {notes.txt: "x\ny\n"}
  runs:
    - {stdin: "a\nb\n"}
    - {arguments: [notes.txt]}
- name: leaves input unread
  source: |
    import sys
    print(input(), sys.stdin.readline().strip(), next(sys.stdin).strip())
  runs:
    - {stdin: "1\n2\n3\n4\n5\n"}
- name: asks what the streams are
  source: |
    import sys
    for stream in sys.stdin, sys.stdout, sys.stderr:
        print(stream.name, stream.fileno(), stream.isatty(), stream.encoding, type(stream).__name__)
    print(sys.stdin.seekable(), sys.stdout is sys.__stdout__)
  runs:
    - {stdin: "a\n"}
- name: wraps the streams again
  source: |
    import io, sys
    sys.stdin.reconfigure(encoding="latin-1")
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
    print(len(input()), "é")
  runs:
    - {stdin: "é\n"}
- name: captures its own output
  source: |
    import contextlib, io, sys
    sys.stdin = io.StringIO("typed\n")
    with contextlib.redirect_stdout(io.StringIO()) as captured:
        print(input())
    print(repr(captured.getvalue()))
  runs: [{}]
- name: shares the output with a child
  source: |
    import os, sys
    print("first", flush=True)
    os.system("echo second")
    sys.stdout.buffer.write(b"third\n")
  runs: [{}]
- name: child reads the input
  source: |
    import subprocess
    print(subprocess.run(["sort"], stdout=subprocess.PIPE, text=True).stdout, end="")
  runs:
    - {stdin: "b\na\n"}
- name: logging
  source: |
    import logging, sys
    logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(name)s %(module)s:%(lineno)d %(message)s")
    log = logging.getLogger(__name__)
    log.debug("hidden")
    log.info("shown")
  runs: [{}]
- name: warns
  source: |
    import warnings
    warnings.warn("use the new function", DeprecationWarning)
    print("done")
  runs: [{}]
- name: prints a trace
  source: |
    import traceback
    def parse(text):
        return int(text)
    try:
        parse("x")
    except ValueError as error:
        print([(frame.name, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)])
  runs: [{}]
- name: answers on the wrong stream
  source: |
    import sys
    print(42, file=sys.stderr)
  right: |
    print(42)
  runs: [{}]
