- name: uses POSIX and GNU functions
  source: |
    #include <math.h>
    #include <stdio.h>
    #include <string.h>
    int main() {
        char *line = NULL, *rest;
        size_t size;
        getline(&line, &size, stdin);
        for (char *word = strtok_r(strdup(line), " \n", &rest); word; word = strtok_r(NULL, " \n", &rest)) puts(word);
        printf("%.4f %d what??!\n", M_PI, strcasecmp("a", "A"));
    }
  runs: [{stdin: "a b\n"}]
- name: asks for GNU extensions
  source: |
    #define _GNU_SOURCE
    #include <stdio.h>
    #include <string.h>
    int main() { char *text; asprintf(&text, "Hello %d", 7); puts(strcasestr(text, "LL")); }
  runs: [{}]
- name: has names of headers that it does not include
  source: |
    #include <stdio.h>
    typedef enum { false, true } bool;
    typedef unsigned char uint8_t;
    const int INFINITY = 9999;
    int y0 = 1, y1 = 2;
    int round(double x) { return x + 0.5; }
    int main() { bool far = y1 - y0 < INFINITY; printf("%d %d\n", far, round(y1 * 1.3)); }
  runs: [{}]
- name: has its own bool and forgets a header
  source: |
    #include <stdio.h>
    typedef int bool;
    int main() { bool same = strlen("ab") == later(); printf("%d\n", same); }
    int later() { return 2; }
  runs: [{}]
- name: has macros with short names
  source: |
    #include <stdio.h>
    #define int long long
    #define double long double
    #define size 3
    #define text "t"
    #define value 4
    #define first 0
    int product(int n) { return n * size * value; }
    double half(int n) { return n / 2.0L; }
  calls: [{expression: product(5000000000)}, {expression: half(3)}]
  driver: |
    signed main() { printf("%lld\n---\n%.1Lf\n---\n", product(5000000000), half(3)); }
- name: is written in the old style
  source: |
    #include <stdio.h>
    twice(n) int n; { return 2 * n; }
    main() { printf("%d\n", twice(4)); }
  runs: [{}]
- name: swaps with typeof
  conventions: native
  source: |
    #include <stdio.h>
    #define SWAP(a, b) do { typeof(a) t = a; a = b; b = t; } while (0)
    int main() { int a = 1, b = 0b10; SWAP(a, b); switch (a) { case 1 ... 5: printf("%d %d\n", a, b); } }
  runs: [{}]
- name: forgets stdbool
  conventions: native
  source: |
    #include <stdio.h>
    int main() { bool yes = true; printf("%d\n", yes); }
  right: |
    #include <stdbool.h>
    #include <stdio.h>
    int main() { bool yes = true; printf("%d\n", yes); }
  runs: [{}]
