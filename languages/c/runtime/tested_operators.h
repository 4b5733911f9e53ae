/* The operators of a suite, where these differ from C's own. Every branch of a choice must compile for every type. */
#define TESTED_IS_TEXT(x) _Generic(x, char *: 1, const char *: 1, char: 1, default: 0)
#define TESTED_IS_POINTER(x) (__builtin_classify_type(x) == __builtin_classify_type(""))
#define TESTED_AS_NUMBER(x) __builtin_choose_expr(TESTED_IS_POINTER(x), 0, x)
#define TESTED_AS_POINTER(x) __builtin_choose_expr(TESTED_IS_POINTER(x), x, (void *)0)
#define TESTED_AS_TEXT(x) _Generic(x, char *: x, const char *: x, char: (char[]){TESTED_AS_NUMBER(x), 0}, default: (char *)0)
/* A length is unsigned, but may well give a negative result. */
#define TESTED_AS_SIGNED(x) _Generic(x, unsigned: (long)TESTED_AS_NUMBER(x), unsigned long: (long)TESTED_AS_NUMBER(x), \
    unsigned long long: (long)TESTED_AS_NUMBER(x), default: x)
#define TESTED_WITH(a, b, ...) ({ __auto_type tested_a = (a); __auto_type tested_b = (b); __VA_ARGS__; })

#define TESTED_ADD(a, b) TESTED_WITH(a, b, \
    _Static_assert(TESTED_IS_TEXT(tested_a) == TESTED_IS_TEXT(tested_b), "+ needs two numbers or two texts"); \
    __builtin_choose_expr(TESTED_IS_TEXT(tested_a), tested_join(TESTED_AS_TEXT(tested_a), TESTED_AS_TEXT(tested_b)), \
        TESTED_AS_SIGNED(TESTED_AS_NUMBER(tested_a)) + TESTED_AS_SIGNED(TESTED_AS_NUMBER(tested_b))))
#define TESTED_SUBTRACT(a, b) TESTED_WITH(a, b, TESTED_AS_SIGNED(tested_a) - TESTED_AS_SIGNED(tested_b))
#define TESTED_MULTIPLY(a, b) TESTED_WITH(a, b, TESTED_AS_SIGNED(tested_a) * TESTED_AS_SIGNED(tested_b))
#define TESTED_NEGATE(a) TESTED_MULTIPLY(-1, a)

#define TESTED_EQUAL(a, b) TESTED_WITH(a, b, (_Bool)( \
    TESTED_IS_TEXT(tested_a) || TESTED_IS_TEXT(tested_b) ? tested_same_text(TESTED_AS_TEXT(tested_a), TESTED_AS_TEXT(tested_b)) : \
    TESTED_IS_POINTER(tested_a) == TESTED_IS_POINTER(tested_b) && TESTED_AS_POINTER(tested_a) == TESTED_AS_POINTER(tested_b) && \
        (long double)TESTED_AS_NUMBER(tested_a) == TESTED_AS_NUMBER(tested_b)))
#define TESTED_UNEQUAL(a, b) ((_Bool)!TESTED_EQUAL(a, b))

#define TESTED_WHOLE __typeof__(TESTED_AS_SIGNED(tested_a) % TESTED_AS_SIGNED(tested_b))
#define TESTED_MODULO(a, b) TESTED_WITH(a, b, (TESTED_WHOLE)tested_modulo(tested_a, tested_b))
#define TESTED_FLOOR_DIVIDE(a, b) TESTED_WITH(a, b, (TESTED_WHOLE)((tested_a - tested_modulo(tested_a, tested_b)) / tested_b))

/* Only a text knows its length. */
#define TESTED_INDEX(a, b) TESTED_WITH(a, b, _Generic(tested_a, char *: tested_character, const char *: tested_character)(tested_a, tested_b))

static inline __int128 tested_modulo(__int128 tested_a, __int128 tested_b) { return (tested_a % tested_b + tested_b) % tested_b; }

static inline _Bool tested_same_text(const char *tested_a, const char *tested_b) {
    if (!tested_a || !tested_b) return tested_a == tested_b;
    while (*tested_a && *tested_a == *tested_b) tested_a++, tested_b++;
    return *tested_a == *tested_b;
}

static inline char *tested_join(const char *tested_a, const char *tested_b) {
    char *tested_both = tested_allocate(tested_length(tested_a) + tested_length(tested_b) + 1), *tested_end = tested_both;
    while (*tested_a) *tested_end++ = *tested_a++;
    while (*tested_b) *tested_end++ = *tested_b++;
    return tested_both;
}

#define TESTED_STARTS_CHARACTER(byte) (((byte) & 0xC0) != 0x80)

static inline char *tested_character(const char *tested_text, long tested_index) {
    if (tested_index < 0) {
        for (const char *tested_at = tested_text; *tested_at; tested_at++) tested_index += TESTED_STARTS_CHARACTER(*tested_at);
    }
    char *tested_found = tested_allocate(5);
    for (long tested_count = -1, tested_bytes = 0; *tested_text && tested_bytes < 4; tested_text++) {
        tested_count += TESTED_STARTS_CHARACTER(*tested_text);
        if (tested_count == tested_index) tested_found[tested_bytes++] = *tested_text;
    }
    if (!*tested_found) tested_stop("The index is out of range.\n");
    return tested_found;
}
