precompile:
  - type: no_pattern
    patterns: '\b(min|sort|sorted)\s*\('
    message: Find the smallest number yourself, without min or sorting.
tabs:
  - tab: Examples
    points: 4
    scoring: polar
    testcases:
      - {expression: "smallest([3, 1, 2])", return: 1}
      - {expression: "smallest([5])", return: 5}
  - tab: Exam
    points: 6
    depends_on: Examples
    secret: true
    testcases:
      - {expression: "smallest([-4, 8, -9])", return: -9}
      - {expression: "smallest([7, 7])", return: 7}
      - {expression: "smallest([4321, 1234])", return: 1234}
