from calendar import isleap


def describe(year: int) -> str:
    return "leap year" if isleap(year) else "common year"


def beschrijf(jaar: int) -> str:
    return "schrikkeljaar" if isleap(jaar) else "gewoon jaar"
