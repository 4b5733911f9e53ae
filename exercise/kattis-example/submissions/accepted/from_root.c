#include <stdio.h>

int main(void) {
    long long number, factor = 1;
    if (scanf("%lld", &number) != 1) return 1;
    while ((factor + 1) * (factor + 1) <= number) factor++;
    while (number % factor) factor--;
    printf("%lld %lld\n", number / factor, factor);
}
