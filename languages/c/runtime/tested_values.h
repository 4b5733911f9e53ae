/* Reports a value of any type. */
#ifndef TESTED_VALUES_H
#define TESTED_VALUES_H
#include "tested_runtime.h"

/* Gives a null pointer for a void expression. The comma lets a bit-field through. */
#define TESTED_OR_NULL(...) \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(((void)0, (__VA_ARGS__))), void), ((__VA_ARGS__), (void *)0), ((void)0, (__VA_ARGS__)))

#define TESTED_TYPE(value) _Generic(value, \
    void *: TESTED_NOTHING, _Bool: TESTED_BOOLEAN, char: TESTED_CHAR, char *: TESTED_TEXT, const char *: TESTED_TEXT, \
    signed char: TESTED_SIGNED, short: TESTED_SIGNED, int: TESTED_SIGNED, long: TESTED_SIGNED, long long: TESTED_SIGNED, \
    unsigned char: TESTED_UNSIGNED, unsigned short: TESTED_UNSIGNED, unsigned: TESTED_UNSIGNED, \
    unsigned long: TESTED_UNSIGNED, unsigned long long: TESTED_UNSIGNED, \
    float: TESTED_FLOAT, double: TESTED_DOUBLE, long double: TESTED_LONG_DOUBLE, \
    default: __builtin_classify_type(value) == __builtin_classify_type("") ? TESTED_POINTER : TESTED_UNKNOWN)

#define TESTED_REPORT(...) { \
    __auto_type tested_value = TESTED_OR_NULL(__VA_ARGS__); \
    tested_report_scalar(TESTED_TYPE(tested_value), &tested_value, sizeof tested_value); }

#endif
