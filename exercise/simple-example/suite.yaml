- tab: Echo
  testcases:
    - expression: echo("hello")
      return: hello
    - expression: echo("two words")
      return: two words
    - expression: echo("")
      return: ""
