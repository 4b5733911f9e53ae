/* The part of tested_runtime.c that writes reports. It uses no stream and no heap, which are the submission's. */
static int reports;
static char unsent[1 << 14];
static size_t unsent_size;

static void write_all(int descriptor, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = library.write(descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR) return;
        if (written > 0) done += written;
    }
}

static void send_unsent(void) {
    write_all(reports, unsent, unsent_size);
    unsent_size = 0;
}

static void put_byte(char byte) {
    if (unsent_size == sizeof unsent) send_unsent();
    unsent[unsent_size++] = byte;
}

void tested_put(const char *json) {
    while (*json) put_byte(*json++);
}

#define PUT_FORMATTED(...) do { \
    char piece[128]; \
    library.snprintf(piece, sizeof piece, __VA_ARGS__); \
    tested_put(piece); \
} while (0)

void tested_send(const char *json) {
    tested_put(json);
    put_byte('\n');
    send_unsent();
}

void tested_put_escaped(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = text[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            PUT_FORMATTED("\\u%04x", byte);
        } else {
            put_byte(byte);
        }
    }
}

void tested_put_string(const char *text, size_t size) {
    put_byte('"');
    tested_put_escaped(text, size);
    put_byte('"');
}

void tested_put_c_string(const char *text) {
    if (text) {
        tested_put_string(text, tested_length(text));
    } else {
        tested_put("null");
    }
}

static void put_char(char value) {
    tested_put("[\"char\",");
    if (value & 0x80) {
        PUT_FORMATTED("\"0x%02X\"", value & 0xff);
    } else {
        tested_put_string(&value, 1);
    }
    tested_put("]");
}

static void put_integer(int is_signed, const void *at, size_t size) {
    long long value = size == 1 ? *(signed char *)at : size == 2 ? *(short *)at : size == 4 ? *(int *)at : *(long long *)at;
    if (is_signed) {
        PUT_FORMATTED("[\"int%zu\",\"%lld\"]", 8 * size, value);
    } else {
        PUT_FORMATTED("[\"uint%zu\",\"%llu\"]", 8 * size, value & (~0ULL >> (64 - 8 * size)));
    }
}

static void put_real(const char *type, int digits, long double value) {
    char text[48] = "nan";
    if (value == value) library.snprintf(text, sizeof text, "%.*Lg", digits, value);
    /* The submission may have chosen a locale. */
    for (char *at = text; *at; at++) {
        if (*at == ',') *at = '.';
    }
    PUT_FORMATTED("[\"%s\",\"%s\"]", type, text);
}

/* The judge compares doubles, so 0.1f must read 0.1. */
static int digits_needed(float value) {
    char text[32];
    for (int digits = 6; digits < 9; digits++) {
        library.snprintf(text, sizeof text, "%.*g", digits, value);
        if (library.strtof(text, NULL) == value) return digits;
    }
    return 9;
}

void tested_put_scalar(enum tested_type type, const void *at, size_t size) {
    if ((type == TESTED_TEXT || type == TESTED_POINTER) && !*(void **)at) type = TESTED_NOTHING;
    switch (type) {
    case TESTED_NOTHING: tested_put("[\"nothing\",\"\"]"); break;
    case TESTED_BOOLEAN: PUT_FORMATTED("[\"boolean\",\"%s\"]", *(char *)at ? "true" : "false"); break;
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
    PUT_FORMATTED("{\"event\":\"check\",\"channel\":\"%s\",\"result\":{\"result\":%s", channel, accepted ? "true" : "false");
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
