#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int turn(int c) {
    if (c > 'z' || !isalpha(c)) return c;
    return tolower(c) < 'n' ? c + 13 : c - 13;
}

char *rot13(const char *text) {
    char *result = calloc(strlen(text) + 1, 1);
    for (size_t i = 0; result && text[i]; i++) result[i] = (char)turn((unsigned char)text[i]);
    return result;
}

int main(void) {
    for (int c; (c = getchar()) != EOF;) putchar(turn(c));
    return 0;
}
