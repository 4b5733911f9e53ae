/* The interface of a specific_check. */
#ifndef EVALUATION_RESULT_H
#define EVALUATION_RESULT_H
#include <stdbool.h>
#include <stddef.h>

#include "tested_runtime.h"

/* A submission may have these names too. The harness gives them back after the checks. */
#define Message tested_message
#define EvaluationResult tested_evaluation_result
#define create_message tested_create_message
#define create_result tested_create_result
#define free_message tested_free_message
#define free_result tested_free_result

typedef struct Message {
    char *description, *format, *permission;
} Message;

typedef struct EvaluationResult {
    bool result;
    char *readableExpected, *readableActual;
    size_t nrOfMessages;
    Message **messages;
    char *dslExpected, *dslActual;
} EvaluationResult;

static inline Message *create_message(char *description, char *format, char *permission) {
    Message *made = tested_allocate(sizeof *made);
    *made = (Message){description, format ? format : "text", permission};
    return made;
}

/* The result has room for so many messages. */
static inline EvaluationResult *create_result(size_t messages) {
    EvaluationResult *made = tested_allocate(sizeof *made);
    *made = (EvaluationResult){.nrOfMessages = messages, .messages = tested_allocate(messages * sizeof(Message *))};
    return made;
}

static inline void free_message(Message *message) { __builtin_free(message); }

static inline void free_result(EvaluationResult *result) {
    while (result->nrOfMessages) free_message(result->messages[--result->nrOfMessages]);
    __builtin_free(result->messages);
    __builtin_free(result);
}

static inline void tested_report_check(const EvaluationResult *checked) {
    tested_begin_check("return", checked->result, checked->readableExpected, checked->readableActual);
    for (size_t i = 0, sent = 0; i < checked->nrOfMessages; i++) {
        const Message *message = checked->messages[i];
        if (message) tested_put_message(sent++ == 0, message->description, message->format, message->permission);
    }
    tested_end_check();
}

#endif
