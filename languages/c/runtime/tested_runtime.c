/* Serves contexts, each in a fork made before the submission's own initialisers have run. */
#define _GNU_SOURCE
#include "tested_library.h"
#include "tested_runtime.h"

#include "tested_reports.h"

enum { REPORTS = 3, ORDERS = 4, FIRST_HIDDEN_DESCRIPTOR = 60, ROOM_AFTER_TEXT = 1024 };

static int orders;
static const struct tested_context *current;

void *tested_allocate(size_t size) {
    void *made = library.calloc(size + 1, 1);
    if (!made) tested_stop("There is no memory left for the test's arguments.\n");
    return made;
}

size_t tested_length(const char *text) {
    size_t size = 0;
    while (text[size]) size++;
    return size;
}

char *tested_copy(const char *text, size_t size) {
    char *copy = tested_allocate(size + ROOM_AFTER_TEXT);
    for (size_t i = 0; i < size; i++) copy[i] = text[i];
    return copy;
}

void tested_stop(const char *complaint) {
    library.fflush(stdout);
    if (complaint) write_all(STDERR_FILENO, complaint, tested_length(complaint));
    library._exit(1);
    __builtin_unreachable();
}

/* Waits for an order, and gives the number in it. The judge sends one at a time. */
static long await_order(void) {
    char line[24];
    long size, number = 0;
    do size = library.read(orders, line, sizeof line);
    while (size < 0 && errno == EINTR);
    if (size <= 0) library._exit(0);
    for (long i = 0; i < size - 1; i++) number = 10 * number + line[i] - '0';
    return number;
}

void tested_next(void) {
    library.fflush(stdout);
    library.fflush(stderr);
    tested_send("{\"event\":\"next\"}");
    await_order();
}

tested_status tested_call_main(int (*program)(int, char **, char **)) {
    const int count = current->tested_count;
    const char *packed = current->tested_arguments;
    size_t size = 0;
    for (int seen = 0; seen < count; size++) seen += !packed[size];
    /* A program may write to its arguments, and its exit handlers may still read them. */
    char **arguments = tested_allocate((count + 1) * sizeof *arguments + size), *copy = (char *)(arguments + count + 1);
    for (int i = 0; i < count; i++) {
        arguments[i] = copy;
        while ((*copy++ = *packed++)) {}
    }
    return program(count, arguments, __environ);
}

int __wrap_main(void) { return tested_run_context(current->tested_run); }

static void flush_and_crash(int number) {
    library.fflush(stdout);
    library.raise(number);
}

/* What was printed before a hang or crash, even one of the stack, reaches the student. */
static void keep_output(void) {
    static char buffer[1 << 16], spare_stack[1 << 16];
    if (tested_by_line) library.setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
    library.sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    static const struct sigaction action = {.sa_handler = flush_and_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) library.sigaction(crashes[i], &action, NULL);
}

/* With both streams buffered by line, the library writes a prompt out before it reads. */
static void buffer_as_terminal(void) {
    static char output[1024], input[1024];
    library.setvbuf(stdout, output, _IOLBF, sizeof output);
    library.setvbuf(stdin, input, _IOLBF, sizeof input);
}

/* A program expects the first file that it opens to be descriptor 3. */
static int hide(int descriptor) {
    int hidden = library.fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_HIDDEN_DESCRIPTOR);
    if (hidden < 0) return descriptor;
    library.close(descriptor);
    return hidden;
}

/* Returns only in a child, which goes on to start up as any program does. */
__attribute__((constructor(101))) static void serve(void) {
    find_library();
    reports = hide(REPORTS);
    orders = hide(ORDERS);
    keep_output();
    /* A failed assertion starts with this. */
    program_invocation_name = program_invocation_short_name = (char *)tested_name;
    tested_send("{\"event\":\"ready\"}");
    for (;;) {
        current = &tested_contexts[await_order()];
        int status, child = library.fork();
        if (child == 0) {
            if (current->tested_has_dialogue) buffer_as_terminal();
            errno = 0;
            return;
        }
        struct rusage usage;
        if (child < 0 || library.wait4(child, &status, 0, &usage) < 0) {
            library.perror("cannot run a context");
            library._exit(1);
        }
        PUT_FORMATTED("{\"event\":\"end\",\"exit\":%d,\"signal\":%d,\"memory\":%ld", WEXITSTATUS(status), WTERMSIG(status), usage.ru_maxrss * 1024);
        tested_send("}");
    }
}
