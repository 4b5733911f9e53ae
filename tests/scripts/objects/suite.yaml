# What the scripts beside this file ask of every language with objects.
- tab: Built-in functions
  contexts:
    - testcases:
        - {expression: 'str(Money(150))', return: 150 cents}
        - {expression: 'len(Stack(3))', return: 3}
        - {expression: 'list(Stack(3))', return: [0, 1, 2]}
        - {expression: 'len(list(evens(5))) + 1', return: 4}
        - {expression: 'isinstance(chain(1), Node)', return: true}
        - {expression: 'not isinstance(Money(1), Node)', return: true}
        - statement: numbers = evens(7)
        - {expression: next(numbers), return: 0}
        - {expression: next(numbers), return: 2}
        - {expression: list(numbers), return: [4, 6]}
- tab: Fields
  contexts:
    - testcases:
        - {expression: Money(5), return: !fields {whole_cents: 5}}
        - {expression: chain(2), return: !fields {value: 2, next: !fields {value: 1, next: null}}}
        - {expression: ring(), return: !fields {value: 1, next: !fields {next: !fields {value: 1, next: !fields {value: 2}}}}}
        - {expression: '[chain(1), chain(2)]', return: [!fields {value: 1}, !fields {next: !fields {}}]}
- tab: Differences
  contexts:
    - testcases:
        - {expression: chain(2), return: !fields {next: !fields {value: 7}}}
        - {expression: ring(), return: !fields {value: 1, next: !fields {value: 2, next: null}}}
        - {expression: Money(5), return: !fields {euros: 5}}
