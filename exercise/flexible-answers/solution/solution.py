import math


def measure(radius):
    return {"circumference": 2 * math.pi * radius, "area": math.pi * radius**2}


def report(radius):
    for name, size in measure(radius).items():
        print(f"{name}: {size}")
