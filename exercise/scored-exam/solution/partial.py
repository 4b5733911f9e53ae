def smallest(numbers):
    best = 1000
    for number in numbers:
        if number < best:
            best = number
    return best
