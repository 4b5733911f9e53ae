- name: counts lines and words
  source: |
    #include <ctype.h>
    #include <stdio.h>
    int main(void) {
        int c, lines = 0, words = 0, inside = 0;
        while ((c = getchar()) != EOF) {
            lines += c == '\n';
            words += !inside && !isspace(c);
            inside = !isspace(c);
        }
        printf("%d %d\n", lines, words);
    }
  runs: [{stdin: "one two\n three\n"}, {}]
- name: sorts records
  source: |
    #include <stdio.h>
    #include <stdlib.h>
    typedef struct { char name[20]; double mark; } Student;
    int by_mark(const void *a, const void *b) { return ((Student *)a)->mark < ((Student *)b)->mark ? 1 : -1; }
    int main() {
        Student all[9];
        int n = 0;
        while (scanf("%19s %lf", all[n].name, &all[n].mark) == 2) n++;
        qsort(all, n, sizeof *all, by_mark);
        for (int i = 0; i < n; i++) printf("%-6s|%5.1f\n", all[i].name, all[i].mark);
    }
  runs: [{stdin: "ann 12.5\nbo 17\ncé 9.25\n"}]
- name: reads options
  source: |
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    int main(int argc, char *argv[]) {
        int times = 1, option;
        while ((option = getopt(argc, argv, "n:")) != -1) {
            if (option != 'n') return 2;
            times = atoi(optarg);
        }
        while (times--) puts(argv[optind]);
    }
  runs: [{arguments: [two words, -n, "2"]}, {arguments: [-x]}]
- name: copies a file
  files: {words.txt: "a b\nc\n"}
  source: |
    #include <stdio.h>
    int main(int argc, char **argv) {
        FILE *in = fopen(argv[1], "r");
        if (!in) { perror(argv[1]); return 1; }
        char line[80];
        for (int n = 1; fgets(line, sizeof line, in); n++) printf("%d: %s", n, line);
        return fclose(in);
    }
  runs: [{arguments: [words.txt]}, {arguments: [absent.txt]}]
- name: throws dice without a seed
  source: |
    #include <stdio.h>
    #include <stdlib.h>
    int main() { for (int i = 0; i < 5; i++) printf("%d\n", rand() % 6 + 1); }
  runs: [{}]
- name: recurses deeply
  source: |
    #include <stdio.h>
    long sum(long n) { return n ? n + sum(n - 1) : 0; }
    int main() { long n; scanf("%ld", &n); printf("%ld\n", sum(n)); }
  runs: [{stdin: "150000\n"}]
- name: sieves in a large local array
  source: |
    #include <stdio.h>
    #include <string.h>
    int main() {
        char composite[7000000];
        memset(composite, 0, sizeof composite);
        for (int i = 2; i < 2646; i++) if (!composite[i]) for (int j = i * i; j < 7000000; j += i) composite[j] = 1;
        printf("%d\n", composite[6999997]);
    }
  runs: [{}]
- name: adds up in threads
  source: |
    #include <pthread.h>
    #include <stdio.h>
    int total;
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    void *work(void *unused) { pthread_mutex_lock(&lock); total += 5; pthread_mutex_unlock(&lock); return unused; }
    int main() {
        pthread_t threads[3];
        for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, work, NULL);
        for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
        printf("%d\n", total);
    }
  runs: [{}]
- name: uses the exercise's modules
  files:
    lib/shapes.h: "double square_area(double side);\n"
    lib/shapes.c: "#include \"shapes.h\"\n#include \"power.h\"\ndouble square_area(double side) { return squared(side); }\n"
    lib/power.h: "double squared(double x);\n"
    lib/power.c: "double squared(double x) { return x * x; }\n"
  source: |
    #include <stdio.h>
    #include "lib/shapes.h"
    int main() { printf("%g\n", square_area(1.5)); }
  runs: [{}]
- name: divides whole numbers
  source: |
    #include <stdio.h>
    int main() { int a, b; scanf("%d %d", &a, &b); printf("%.1f\n", (double)((a + b) / 2)); }
  right: |
    #include <stdio.h>
    int main() { int a, b; scanf("%d %d", &a, &b); printf("%.1f\n", (a + b) / 2.0); }
  runs: [{stdin: "1 2\n"}]
- name: reads the last number twice
  source: |
    #include <stdio.h>
    int main() { int n; while (!feof(stdin)) { scanf("%d", &n); printf("%d\n", n); } }
  right: |
    #include <stdio.h>
    int main() { int n; while (scanf("%d", &n) == 1) printf("%d\n", n); }
  runs: [{stdin: "1 2\n"}]
