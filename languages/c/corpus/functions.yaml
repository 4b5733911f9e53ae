- name: reverses its argument in place
  source: |
    #include <stdio.h>
    #include <string.h>
    char *reverse(char *s) {
        for (int i = 0, j = strlen(s) - 1; i < j; i++, j--) { char t = s[i]; s[i] = s[j]; s[j] = t; }
        return s;
    }
  calls: [{expression: 'reverse("abc")'}]
  driver: |
    int main() { char s[] = "abc"; printf("\"%s\"\n---\n", reverse(s)); }
- name: has its own string functions
  source: |
    int strlen(const char *s) { return *s ? 1 + strlen(s + 1) : 0; }
    int strcmp(const char *a, const char *b) { return *a && *a == *b ? strcmp(a + 1, b + 1) : 10 * (*a - *b); }
    char *strcat(char *to, const char *from) { char *end = to + strlen(to); while ((*end++ = *from++)) {} return to; }
  calls: [{expression: 'strcmp("a", "c")'}, {expression: 'strcat("ab", "cd")'}]
  driver: |
    int printf(const char *, ...);
    int main() {
        char s[9] = "ab";
        int (*compare)(const char *, const char *) = strcmp;
        printf("%d\n---\n\"%s\"\n---\n", compare("a", "c"), strcat(s, "cd"));
    }
- name: has names that a runtime would use
  source: |
    int printf(const char *, ...);
    int syscall = 2, fork = 3;
    int read(void) { return 4; }
    void write(int n) { printf("%d\n", n); }
    int fflush(int n) { return n; }
    int snprintf(int n) { return n; }
    float strtof(int n) { return n / 4.0f; }
  calls: [{expression: read()}, {statement: write(5)}, {expression: strtof(1)}]
  driver: |
    int main() { printf("%d\n---\n", read()); write(5); printf("---\n%g\n---\n", strtof(1)); }
- name: has its own allocator
  source: |
    #include <stddef.h>
    static char heap[1 << 16];
    static size_t used;
    void *malloc(size_t size) { used += (size + 15) / 16 * 16; return heap + used - (size + 15) / 16 * 16; }
    void free(void *block) {}
    int in_use(void) { return used; }
  calls: [{expression: in_use()}]
  driver: |
    int printf(const char *, ...);
    int main() { printf("%d\n---\n", in_use()); }
- name: keeps a count between calls
  source: |
    #include <stdbool.h>
    #include <stdio.h>
    #define LIMIT (2 * STEP)
    #define STEP 2
    #define square(x) ((x) * (x))
    static int next(void) { static int n; return n += STEP; }
    bool is_even(long n) { return n % 2 == 0; }
  calls: [{expression: next()}, {expression: next()}, {expression: LIMIT}, {expression: square(3)}, {expression: is_even(7)}]
  driver: |
    int main() {
        printf("%d\n---\n", next());
        printf("%d\n---\n%d\n---\n%d\n---\n%s\n---\n", next(), LIMIT, square(3), is_even(7) ? "True" : "False");
    }
- name: has a wrong abs
  source: |
    int abs(int n) { return n; }
  right: |
    int abs(int n) { return n < 0 ? -n : n; }
  calls: [{expression: abs(-3)}]
  driver: |
    int printf(const char *, ...);
    int main() { int (*own)(int) = abs; printf("%d\n---\n", own(-3)); }
- name: has a wrong isdigit
  source: |
    int isdigit(int c) { return c > '0' && c <= '9'; }
  right: |
    int isdigit(int c) { return c >= '0' && c <= '9'; }
  calls: [{expression: 'isdigit(char("0"))'}]
  driver: |
    int printf(const char *, ...);
    int main() { int (*own)(int) = isdigit; printf("%d\n---\n", own('0')); }
