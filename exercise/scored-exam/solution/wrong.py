def smallest(numbers):
    return numbers[0]
