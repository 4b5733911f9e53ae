#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *GREETING = "hello";
static int count;

void write_text(const char *text) { puts(text); }
void write_error(const char *text) { fprintf(stderr, "%s\n", text); }
void write_count(void) { printf("%d\n", ++count); }

static void copy_line_of(FILE *file) {
    for (int c; (c = getc(file)) != EOF && c != '\n';) putchar(c);
    putchar('\n');
}

void write_file_line(const char *name) { copy_line_of(fopen(name, "r")); }
void copy_line(void) { copy_line_of(stdin); }

void ask_line(const char *prompt) {
    printf("%s", prompt);
    copy_line();
}

void exit_now(void) {
    puts("leaving");
    exit(3);
}

char *join_texts(const char *left, const char *right) {
    return strcat(strcpy(malloc(strlen(left) + strlen(right) + 1), left), right);
}

int difference(int left, int right) { return left - right; }

int echo_integer(int value) { return value; }
int8_t echo_int8(int8_t value) { return value; }
uint8_t echo_uint8(uint8_t value) { return value; }
int16_t echo_int16(int16_t value) { return value; }
uint16_t echo_uint16(uint16_t value) { return value; }
int32_t echo_int32(int32_t value) { return value; }
uint32_t echo_uint32(uint32_t value) { return value; }
long long echo_int64(long long value) { return value; }
uint64_t echo_uint64(uint64_t value) { return value; }
double echo_real(double value) { return value; }
float echo_single_precision(float value) { return value; }
double echo_double_precision(double value) { return value; }
long double echo_double_extended(long double value) { return value; }
char *echo_text(char *value) { return value; }
const char *echo_string(const char *value) { return value; }
char echo_char(char value) { return value; }
bool echo_boolean(bool value) { return value; }
void *echo_nothing(void *value) { return value; }
char *echo_null(char *value) { return value; }
int *echo_undefined(int *value) { return value; }

int main(int argc, char *argv[]) {
    const char *action = argc > 1 ? argv[1] : "";
    if (strcmp(action, "list") == 0) {
        for (int i = 2; i < argc; i++) puts(argv[i]);
    } else if (strcmp(action, "copy") == 0) {
        for (int c; (c = getchar()) != EOF;) putchar(c);
    } else if (strcmp(action, "count") == 0) {
        write_count();
    } else if (strcmp(action, "exit") == 0) {
        exit_now();
    }
}
