/* What a harness and tested_runtime.c know of each other. It includes nothing,
 * and every name has a prefix, as it shares its scope with the submission. */
#ifndef TESTED_RUNTIME_H
#define TESTED_RUNTIME_H
#ifdef __cplusplus
extern "C" {
#endif

typedef int tested_status;
typedef __SIZE_TYPE__ tested_size;

struct tested_context {
    tested_status (*tested_run)(void);
    int tested_has_dialogue;
    /* The program's name and arguments, each ended by a zero byte. */
    int tested_count;
    const char *tested_arguments;
};
extern const struct tested_context tested_contexts[];
extern const char tested_name[];
/* Whether stdout is written line by line, so that a hang does not lose it. */
extern const int tested_by_line;
tested_status tested_run_context(tested_status (*)(void));

/* The linker's --wrap=main sends start-up to the runtime, and this name to the submission. */
int __real_main(int, char **, char **);
/* Calls a main with the context's arguments. */
tested_status tested_call_main(int (*)(int, char **, char **));

/* Ends one testcase, and waits until the next may begin. */
void tested_next(void);
/* Ends the context with status 1 and without exit handlers. A complaint, if there is one, goes to stderr. */
__attribute__((__noreturn__)) void tested_stop(const char *complaint);

/* These work whatever the submission has put in place of the library's functions. */
void *tested_allocate(tested_size);
tested_size tested_length(const char *text);
/* The copy may be changed, lengthened and freed. */
char *tested_copy(const char *text, tested_size);

/* A report is written in pieces, and sent by tested_send with its last one. */
void tested_put(const char *json);
void tested_put_escaped(const char *text, tested_size);
void tested_put_string(const char *text, tested_size);
void tested_put_c_string(const char *text);
void tested_send(const char *json);

enum tested_type {
    TESTED_NOTHING, TESTED_BOOLEAN, TESTED_CHAR, TESTED_TEXT, TESTED_SIGNED, TESTED_UNSIGNED,
    TESTED_FLOAT, TESTED_DOUBLE, TESTED_LONG_DOUBLE, TESTED_POINTER, TESTED_UNKNOWN
};
/* Writes the scalar at an address as a piece of a report, or as a whole one. */
void tested_put_scalar(enum tested_type, const void *, tested_size);
void tested_report_scalar(enum tested_type, const void *, tested_size);

/* The report of a check: its verdict, then each message, then its end. */
void tested_begin_check(const char *channel, int accepted, const char *expected, const char *actual);
void tested_put_message(int first, const char *description, const char *format, const char *permission);
void tested_end_check(void);

#ifdef __cplusplus
}
#endif
#endif
