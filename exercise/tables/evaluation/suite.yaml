- tab: Change
  testcases:
    - expression: change({{cents}})
      return: "{{coins}}"
      repeat:
        - [cents, coins]
        - [0, []]
        - [4, [2, 2]]
        - [88, [50, 20, 10, 5, 2, 1]]
- tab: Paying
  contexts:
    - context: Paying {{paid}} for {{price}}
      testcases:
        - expression: pay()
          stdin: |
            {{price}}
            {{paid}}
          stdout: "Coins: {{count}}"
      repeat:
        - {price: 100, paid: 100, count: 0}
        - {price: 135, paid: 200, count: 3}
