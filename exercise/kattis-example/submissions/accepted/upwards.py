number = int(input())
factor = 2
while number % factor:
    factor += 1
print(factor, number // factor)
