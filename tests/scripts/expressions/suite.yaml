# Every language gets the same answers, for as much of this as it can express.
definitions:
  row: &row {expression: "{{code}}", return: "{{result}}"}
  numbers: &numbers
    tab: Numbers
    contexts:
      - testcases:
          - <<: *row
            repeat:
              - [code, result]
              - [same(1) + same(2) * 3, 7]
              - [(same(1) + 2) * -same(3), -9]
              - [same(10) - (same(4) - -3), 3]
              - [same(same(1) + 1), 2]
              - [same(7) / same(2), 3.5]
              - [same(4) / 2, 2.0]
              - [1 + half(3) * 2 + half(1), 4.5]
              - [same(2) * half(3) - same(1) / 4, 2.75]
              - [same(-7) // 2, -4]
              - [same(7) // same(-2), -4]
              - [-7 // -2, 3]
              - [same(-7) % 3, 2]
              - [same(7) % -3, -2]
              - [same(same(-6) % 3), 0]
              - [100000 * 100000, 10000000000]
              - [same(1) < 2 and 2 <= same(2) and same(3) > half(5) and not same(1) >= 2, true]
              - [same(1) == 2 or same(1000) != same(1000), false]
              - [same(2) == half(4), true]
              - [(same(1) < 2) == (not is_small(9)), true]
              - [is_small(1) or crash(), true]
              - [is_small(9) and crash(), false]
              - ["`odd_Name`() - 7", -2]
              - ["`odd_Name`() % -3 < 0", true]
          - statement: total = same(2) + 3
          - statement: other = same(total)
          - {expression: total * other, return: 25}
  text: &text
    tab: Text
    contexts:
      - testcases:
          - <<: *row
            repeat:
              - [code, result]
              - ["word() + '!'", "aé😀z!"]
              - [word() + word(), "aé😀zaé😀z"]
              - ["'a' + 'b' == 'ab'", true]
              - ["word() == 'aé😀z'", true]
              - [word() != word(), false]
              - ["word()[2]", 😀]
              - [word() == None, false]
          - statement: longer = word() + 'x'
          - {expression: "longer[-1] == 'x'", return: true}
  sequences: &sequences
    tab: Sequences
    contexts:
      - testcases:
          - <<: *row
            repeat:
              - [code, result]
              - ["digits()[0] + digits()[same(1)]", 9]
              - ["digits()[-1]", 6]
              - ["same(digits()[same(-3)])", 4]
              - ["[7, 8][1]", 8]
              - ["digits() == [4, 5, 6]", true]
              - ["digits() != [4, 5]", true]
              - ["digits() == [4, 6, 5]", false]
              - ["digits() == (4.0, 5.0, 6.0)", true]
              - ["[digits()[0] + 1, 2]", [5, 2]]
              - ["grid() == [[1], [2, 3]]", true]
              - ["grid()[1][-2]", 2]
  maps: &maps
    tab: Maps
    contexts:
      - testcases:
          - <<: *row
            repeat:
              - [code, result]
              - ["scores()['ann'][1]", 2]
              - ["{-1: 'a', 0: 'b'}[-1]", a]
              - ["scores() == {'bo': [3], 'ann': [1, 2]}", true]
              - ["scores() == {'ann': [1, 2]}", false]
              - ["{1, 2} == {2, 1}", true]
  lambdas: &lambdas
    tab: Lambdas
    contexts:
      - testcases:
          - statement: step = 1
          - statement: step = 10
          - statement: n = 0
          - {expression: "twice(lambda n: n * 2 + step, 1)", return: 34}
          - {expression: "holds(lambda a, b: a % b == 0 and is_small(b), 6, 3)", return: true}
  statics: &statics
    tab: Static members
    contexts:
      - testcases:
          - {expression: Robot.count(2) + Robot.MAX_SPEED, return: 12}
tabs: !programming_language
  default: [*numbers, *text, *sequences, *maps, *lambdas, *statics]
  c: [*numbers, *text]
  go: [*numbers, *text, *sequences, *maps]
  haskell: &haskell [*numbers, *text, *sequences, *lambdas]
  runhaskell: *haskell
