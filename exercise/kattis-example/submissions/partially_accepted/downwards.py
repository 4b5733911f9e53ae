number = int(input())
factor = number - 1
while number % factor:
    factor -= 1
print(factor, number // factor)
