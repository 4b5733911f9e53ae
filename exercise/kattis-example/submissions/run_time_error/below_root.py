from math import isqrt

number = int(input())
factor = next(f for f in range(2, isqrt(number)) if number % f == 0)
print(factor, number // factor)
