#include <stdio.h>

const char *greet(const char *name) {
    static char greeting[256];
    snprintf(greeting, sizeof greeting, "Hello, %s!", name);
    return greeting;
}
