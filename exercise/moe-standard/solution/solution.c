#include <stdio.h>

int main(void) {
    long long n;
    if (scanf("%lld", &n) != 1) return 1;
    for (long long d = 1; d * d <= n; d++) {
        if (n % d != 0) continue;
        printf("%lld\n", d);
        if (d * d != n) printf("%lld\n", n / d);
    }
    return 0;
}
