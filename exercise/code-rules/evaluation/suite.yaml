- tab: Digit sum
  testcases:
    - {expression: digit_sum(7), return: 7}
    - {expression: digit_sum(1984), return: 22}
  rules:
    - {in: digit_sum, require: recursion}
    - {in: digit_sum, forbid: loops}
    - in: digit_sum
      forbid_calls: !programming_language {python: [str], javascript: [String, toString], default: [toString, valueOf]}
      message: !natural_language
        en: Work with the number, and not with its text.
        nl: Werk met het getal, en niet met de tekst ervan.
