/* Serves contexts, each in a fork made before the submission's own initialisers
 * have run, and writes their reports.
 *
 * A submission may well define a read, write, wait, fork, raise or strlen of its
 * own, which would replace the library's. So this file calls none of those. */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "tested_runtime.h"

long syscall(long, ...);
float strtof(const char *, char **);
void *malloc(size_t);
extern char **__environ;
#ifdef __GLIBC__
#define fork __fork
#endif
int fork(void);

enum { REPORTS = 3, ORDERS = 4 };

static FILE *reports;
static const struct tested_context *current;

void tested_put(const char *json) { fputs(json, reports); }

void tested_send(const char *json) {
    fprintf(reports, "%s\n", json);
    fflush(reports);
}

void tested_put_string(const char *text, size_t size) {
    size_t written = 0;
    tested_put("\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = text[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            fwrite(text + written, 1, i - written, reports);
            fprintf(reports, "\\u%04x", byte);
            written = i + 1;
        }
    }
    fwrite(text + written, 1, size - written, reports);
    tested_put("\"");
}

void tested_put_c_string(const char *text) {
    if (!text) {
        tested_put("null");
        return;
    }
    size_t size = 0;
    while (text[size]) size++;
    tested_put_string(text, size);
}

static void put_char(char value) {
    tested_put("[\"char\",");
    if (value & 0x80) {
        fprintf(reports, "\"0x%02X\"", value & 0xff);
    } else {
        tested_put_string(&value, 1);
    }
    tested_put("]");
}

static void put_integer(int is_signed, const void *at, size_t size) {
    long long value = size == 1 ? *(signed char *)at : size == 2 ? *(short *)at : size == 4 ? *(int *)at : *(long long *)at;
    if (is_signed) {
        fprintf(reports, "[\"int%zu\",\"%lld\"]", 8 * size, value);
    } else {
        fprintf(reports, "[\"uint%zu\",\"%llu\"]", 8 * size, value & (~0ULL >> (64 - 8 * size)));
    }
}

static void put_real(const char *type, int digits, long double value) {
    char text[48] = "nan";
    if (value == value) snprintf(text, sizeof text, "%.*Lg", digits, value);
    /* The submission may have chosen a locale. */
    for (char *at = text; *at; at++) {
        if (*at == ',') *at = '.';
    }
    fprintf(reports, "[\"%s\",\"%s\"]", type, text);
}

/* The judge compares doubles, so 0.1f must read 0.1. */
static int digits_needed(float value) {
    char text[32];
    for (int digits = 6; digits < 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value) return digits;
    }
    return 9;
}

void tested_put_scalar(enum tested_type type, const void *at, size_t size) {
    if ((type == TESTED_TEXT || type == TESTED_POINTER) && !*(void **)at) type = TESTED_NOTHING;
    switch (type) {
    case TESTED_NOTHING: tested_put("[\"nothing\",\"\"]"); break;
    case TESTED_BOOLEAN: fprintf(reports, "[\"boolean\",\"%s\"]", *(char *)at ? "true" : "false"); break;
    case TESTED_CHAR: put_char(*(char *)at); break;
    case TESTED_SIGNED:
    case TESTED_UNSIGNED: put_integer(type == TESTED_SIGNED, at, size); break;
    case TESTED_FLOAT: put_real("single_precision", digits_needed(*(float *)at), *(float *)at); break;
    case TESTED_DOUBLE: put_real("double_precision", 17, *(double *)at); break;
    case TESTED_LONG_DOUBLE: put_real("double_extended", 21, *(long double *)at); break;
    case TESTED_TEXT:
        tested_put("[\"text\",");
        tested_put_c_string(*(char **)at);
        tested_put("]");
        break;
    default: tested_put("[\"unknown\",\"?\"]");
    }
}

void tested_report_scalar(enum tested_type type, const void *at, size_t size) {
    tested_put("{\"event\":\"value\",\"value\":");
    tested_put_scalar(type, at, size);
    tested_send("}");
}

void tested_begin_check(const char *channel, int accepted, const char *expected, const char *actual) {
    fprintf(reports, "{\"event\":\"check\",\"channel\":\"%s\",\"result\":{\"result\":%s", channel, accepted ? "true" : "false");
    tested_put(",\"readable_expected\":");
    tested_put_c_string(expected);
    tested_put(",\"readable_actual\":");
    tested_put_c_string(actual);
    tested_put(",\"messages\":[");
}

void tested_put_message(int first, const char *description, const char *format, const char *permission) {
    tested_put(first ? "{\"description\":" : ",{\"description\":");
    tested_put_c_string(description);
    tested_put(",\"format\":");
    tested_put_c_string(format && *format ? format : "text");
    if (permission && *permission) {
        tested_put(",\"permission\":");
        tested_put_c_string(permission);
    }
    tested_put("}");
}

void tested_end_check(void) { tested_send("]}}"); }

/* Waits for an order, and gives the number in it. The judge sends one at a time. */
static long await_order(void) {
    char line[24];
    long size, number = 0;
    do size = syscall(SYS_read, ORDERS, line, sizeof line);
    while (size < 0 && syscall(SYS_read, ORDERS, line, 0L) == 0); /* a signal came between */
    if (size <= 0) syscall(SYS_exit_group, 0);
    for (long i = 0; i < size - 1; i++) number = 10 * number + line[i] - '0';
    return number;
}

void tested_next(void) {
    fflush(stdout);
    fflush(stderr);
    tested_send("{\"event\":\"next\"}");
    await_order();
}

tested_status tested_call_main(int (*program)(int, char **, char **)) {
    const int count = current->tested_count;
    const char *packed = current->tested_arguments;
    size_t size = 0;
    for (int seen = 0; seen < count; size++) seen += !packed[size];
    /* A program may write to its arguments. */
    char **arguments = malloc((count + 1) * sizeof *arguments + size), *copy = (char *)(arguments + count + 1);
    for (int i = 0; i < count; i++) {
        arguments[i] = copy;
        while ((*copy++ = *packed++)) {}
    }
    arguments[count] = NULL;
    return program(count, arguments, __environ);
}

int __wrap_main(void) { return tested_run_context(current->tested_run); }

static void flush_and_crash(int number) {
    fflush(stdout);
    syscall(SYS_kill, syscall(SYS_getpid), number);
}

/* What was printed before a hang or crash, even one of the stack, reaches the student. */
static void keep_output(void) {
    static char buffer[1 << 16], spare_stack[1 << 16];
    setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    const struct sigaction action = {.sa_handler = flush_and_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);
}

/* Returns only in a child, which goes on to start up as any program does. */
__attribute__((constructor(101))) static void serve(void) {
    reports = fdopen(REPORTS, "w");
    keep_output();
    tested_send("{\"event\":\"ready\"}");
    for (;;) {
        current = &tested_contexts[await_order()];
        int status, child = fork();
        if (child == 0) return;
        struct rusage usage;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) {
            perror("cannot run a context");
            syscall(SYS_exit_group, 1);
        }
        fprintf(reports, "{\"event\":\"end\",\"exit\":%d,\"signal\":%d,\"memory\":%ld", status >> 8 & 0xff, status & 0x7f, usage.ru_maxrss * 1024);
        tested_send("}");
    }
}
