# What happens as a program ends.
- name: finalisers run in order
  source: |
    class Resource:
        def __init__(self, name, part=None): self.name, self.part = name, part
        def __del__(self): print("closing", self.name)
    first = Resource("first")
    second = Resource("second", Resource("inner"))
    Resource("temporary")
    print("end")
  runs: [{}]
- name: finalisers after an exit
  source: |
    import sys
    class Node:
        def __del__(self): print("freed", self.name)
    def main():
        local = Node()
        local.name = "local"
        sys.exit(2)
    ring = Node()
    ring.name, ring.next = "ring", ring
    main()
  runs: [{}]
- name: unfinished generator
  source: |
    def lines():
        try:
            yield "one"
            yield "two"
        finally:
            print("cleaned up")
    reader = lines()
    print(next(reader))
  runs: [{}]
- name: threads then handlers then finalisers
  source: |
    import atexit, threading, time
    class Log:
        def __del__(self): print("finaliser")
    log = Log()
    atexit.register(print, "first registered")
    atexit.register(print, "last registered")
    threading.Thread(target=lambda: (threading.main_thread().join(), print("thread"))).start()
    threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
    print(threading.current_thread().name)
  runs: [{}]
- name: handler after a crash
  source: |
    import atexit
    atexit.register(print, "saved")
    print([1, 2][2])
  runs: [{}]
- name: own exception hook
  source: |
    import sys
    def explain(kind, error, trace):
        print("Sorry:", kind.__name__, error, "on line", trace.tb_lineno)
    sys.excepthook = explain
    int("twelve")
  runs: [{}]
- name: thread that crashes
  source: |
    import threading
    worker = threading.Thread(target=lambda: 1 / 0)
    worker.start()
    worker.join()
    print(worker.name, "ended")
  runs: [{}]
- name: forks a child
  source: |
    import os, sys
    pid = os.fork()
    if pid == 0:
        print("child")
        raise ValueError("failed")
    print("child gave", os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
  runs: [{}]
- name: alarm and own signal
  source: |
    import os, signal
    signal.signal(signal.SIGUSR1, lambda *_: print("caught"))
    os.kill(os.getpid(), signal.SIGUSR1)
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        print("interrupted")
  runs: [{}]
- name: temporary folder is removed
  source: |
    import os, tempfile, weakref
    folder = tempfile.TemporaryDirectory()
    weakref.finalize(folder, print, "gone")
    print(os.listdir(folder.name))
  runs: [{}]
- name: wrong in its finaliser
  source: |
    class Door:
        def __del__(self): print("open")
    door = Door()
  right: |
    print("closed")
  runs: [{}]
