# Text is the one type that every language has.
- tab: Function
  contexts:
    - testcases: [{expression: rot13("abc"), return: nop}]
    - testcases: [{expression: rot13("Zebra"), return: Mroen}]
    - testcases: [{expression: 'rot13("It''s 5 o''clock, café!")', return: "Vg'f 5 b'pybpx, pnsé!"}]
    - testcases:
        - statement: secret = rot13("there and back")
        - {expression: rot13(secret), return: there and back}
- tab: Program
  testcases:
    - {stdin: "Hello, world!", stdout: "Uryyb, jbeyq!"}
    - {stdin: "one\n\n  two", stdout: "bar\n\n  gjb"}
