// The interface of a specific_check.
#ifndef EVALUATION_RESULT_H
#define EVALUATION_RESULT_H
#include <exception>
#include <iostream>
#include <sstream>
#include <string>

#include "tested_values.h"

// A submission may have these names too. The harness gives them back after the checks.
#define Message tested_message
#define EvaluationResult tested_evaluation_result

struct Message {
    std::string description, format, permission;

    Message(std::string text, std::string kind = "text", std::string audience = "")
        : description(text), format(kind.empty() ? "text" : kind), permission(audience) {}
};

struct EvaluationResult {
    bool result;
    std::string readableExpected, readableActual;
    std::vector<Message> messages;

    EvaluationResult(bool accepted, std::string expected = "", std::string actual = "", std::vector<Message> notes = {})
        : result(accepted), readableExpected(expected), readableActual(actual), messages(notes) {}
};

inline void tested_report_check(const char *channel, const EvaluationResult &checked) {
    tested_begin_check(channel, checked.result, checked.readableExpected.c_str(), checked.readableActual.c_str());
    for (const Message &message : checked.messages) {
        tested_put_message(&message == checked.messages.data(), message.description.c_str(), message.format.c_str(), message.permission.c_str());
    }
    tested_end_check();
}

// Checks the exception that is being handled, or the lack of one. A check that throws is no fault of the submission's.
template <class Check> void tested_check_exception(Check check) {
    try {
        tested_report_check("exception", check(std::current_exception()));
    } catch (const std::exception &error) {
        std::cerr << "The exercise's check threw " << typeid(error).name() << ": " << error.what() << '\n';
    } catch (...) {
        std::cerr << "The exercise's check threw an exception.\n";
    }
}

#endif
