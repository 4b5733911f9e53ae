- tab: Measure
  config:
    return: {relativeTolerance: 0.001}
  testcases:
    - expression: measure(2)
      return: {area: 12.566, circumference: 12.566}
      hint: The area is π times the square of the radius.
- tab: Report
  testcases:
    - statement: report(1)
      stdout:
        data: |
          area: 3.14
          circumference: 6.28
        config: {match: anyOrder, absoluteTolerance: 0.01}
    - statement: report(10)
      stdout: {data: "area: 314", config: {match: contains}}
    - statement: report(3)
      stdout: {data: '(\w+: \d+\.\d+\n?){2}', config: {match: regex}}
