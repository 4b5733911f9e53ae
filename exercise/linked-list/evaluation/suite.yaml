- tab: Nodes
  testcases:
    - expression: Stack()
      return: !fields {top: null}
    - expression: Stack().push(2).push(3)
      return: !fields
        top: !fields {value: 3, next: !fields {value: 2, next: null}}
- tab: A stack as a collection
  contexts:
    - testcases:
        - statement: stack = Stack().push(2).push(3)
        - {expression: len(stack), return: 2}
        - {expression: list(stack), return: [3, 2]}
        - {expression: str(stack), return: 3 > 2}
        - {expression: "isinstance(stack.push(4), Stack)", return: true}
