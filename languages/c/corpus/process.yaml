- name: runs exit handlers in order
  source: |
    #include <stdio.h>
    #include <stdlib.h>
    char **kept;
    void first(void) { puts(kept[1]); }
    void second(void) { puts("second"); }
    __attribute__((constructor)) void before(void) { printf("%c\n", getchar()); }
    __attribute__((destructor)) void after(void) { puts("last"); }
    int main(int argc, char **argv) { kept = argv; atexit(first); atexit(second); exit(3); }
  runs: [{stdin: "x\n", arguments: [first]}]
- name: calls main again
  source: |
    #include <stdio.h>
    int main() {
        int choice;
        if (scanf("%d", &choice) != 1 || choice == 0) return 0;
        printf("chose %d\n", choice);
        return main();
    }
  runs: [{stdin: "1 2 0\n"}]
- name: forks with output in its buffer
  source: |
    #include <stdio.h>
    #include <sys/wait.h>
    #include <unistd.h>
    int main() {
        int status;
        printf("before\n");
        if (fork() == 0) { printf("child\n"); return 4; }
        wait(&status);
        printf("parent saw %d\n", WEXITSTATUS(status));
    }
  runs: [{}]
- name: mixes printf with write
  source: |
    #include <stdio.h>
    #include <unistd.h>
    int main() { printf("buffered\n"); write(1, "direct\n", 7); }
  runs: [{}]
- name: prints its descriptors
  source: |
    #include <errno.h>
    #include <stdio.h>
    #include <unistd.h>
    int main() {
        int ends[2], before = errno;
        pipe(ends);
        printf("%d %d %d %d\n", before, ends[0], ends[1], isatty(0));
    }
  runs: [{}]
- name: clears its input
  source: |
    #include <stdio.h>
    int main() { int a, b; scanf("%d", &a); fflush(stdin); rewind(stdin); scanf("%d", &b); printf("%d %d\n", a, b); }
  runs: [{stdin: "1\n2\n"}]
- name: redirects its input
  files: {input.txt: "41\n"}
  source: |
    #include <stdio.h>
    int main() { int n; freopen("input.txt", "r", stdin); scanf("%d", &n); printf("%d\n", n + 1); fclose(stdout); }
  runs: [{stdin: "0\n"}]
- name: recovers from a signal
  source: |
    #include <setjmp.h>
    #include <signal.h>
    #include <stdio.h>
    jmp_buf back;
    void handle(int number) { longjmp(back, number); }
    int main() {
        signal(SIGFPE, handle);
        if (setjmp(back)) puts("recovered"); else raise(SIGFPE);
    }
  runs: [{}]
- name: returns the wrong status
  source: |
    #include <stdio.h>
    int main() { puts("done"); return 1; }
  right: |
    #include <stdio.h>
    int main() { puts("done"); return 0; }
  runs: [{}]
