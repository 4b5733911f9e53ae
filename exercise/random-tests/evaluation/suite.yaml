- tab: Longest run
  testcases:
    - expression: longest_run([4, 4, 1])
      return: 2
    - expression: longest_run(numbers)
      random:
        solution: model.py
        count: 40
        seed: 7
        arguments:
          numbers: {list: {integer: [0, 3]}, length: [0, 12]}
