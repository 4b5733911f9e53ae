def count_vowels(word: str) -> int:
    return sum(letter in "aeiou" for letter in word)


def with_vowels(words: list[str], least: int) -> list[str]:
    return [word for word in words if count_vowels(word) >= least]
