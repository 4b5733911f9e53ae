- tab: Counting
  testcases:
    - expression: count_vowels("banana")
      return: 3
      example: true
    - expression: count_vowels("rhythm")
      return: 0
      example: true
    - expression: count_vowels("")
      return: 0
- tab: Choosing
  testcases:
    - expression: with_vowels(["sky", "sea", "queue"], 2)
      return: ["sea", "queue"]
      example: true
    - expression: with_vowels(["sky", "sea"], 0)
      return: ["sky", "sea"]
- tab: Exam
  secret: true
  testcases:
    - expression: count_vowels("onomatopoeia")
      return: 8
