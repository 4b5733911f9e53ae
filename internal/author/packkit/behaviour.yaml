# What every pack must do, apart from carrying values. A tab is a row of the
# table; a context that the pack cannot express is left out.
- tab: arguments
  testcases:
    - arguments: [list, plain, two words, "", "it's \"$HOME\" *", "--help", "é€😀"]
      stdout: "plain\ntwo words\n\nit's \"$HOME\" *\n--help\né€😀\n"
    - arguments: [list, again]
      stdout: again
- tab: stdin
  contexts:
    - testcases: [{arguments: [copy], stdin: "one\n\n  é€😀\n", stdout: "one\n\n  é€😀\n"}]
    - testcases: [{arguments: [copy]}]
    - testcases:
        - {expression: copy_line(), stdin: "first\nsecond\nunread\n", stdout: first}
        - {statement: copy_line(), stdout: second}
    - testcases: [{expression: copy_line(), stdin: "fresh\n", stdout: fresh}]
- tab: dialogues
  contexts:
    - testcases:
        - {statement: 'ask_line("First: ")', dialogue: [{prompt: "First: ", input: one}, {output: one}]}
        - {statement: 'ask_line("Then é? ")', dialogue: [{prompt: "Then é? ", input: é€😀}, {output: é€😀}]}
    - testcases: [{statement: 'ask_line("")', dialogue: [{prompt: "", input: fresh}, {output: fresh}]}]
- tab: stdout and stderr
  contexts:
    - testcases:
        - {statement: write_text("one"), stdout: one}
        - {statement: write_error("two"), stderr: two}
        - {expression: write_text("é€😀"), stdout: é€😀}
        - {statement: 'write_text("\\n \" '' $x ${x} %s\t`x`")', stdout: "\\n \" ' $x ${x} %s\t`x`"}
        - {statement: 'write_text("{\"event\":\"next\"}")', stdout: '{"event":"next"}'}
        - {statement: write_error("é€😀"), stderr: é€😀}
- tab: exit codes
  contexts:
    - testcases: [{arguments: [exit], stdout: leaving, exit_code: 3}]
    - testcases: [{arguments: [list, staying], stdout: staying, exit_code: 0}]
    - testcases:
        - {statement: write_text("before"), stdout: before}
        - {statement: exit_now(), stdout: leaving, exit_code: 3}
    - testcases: [{statement: write_text("after"), stdout: after, exit_code: 0}]
- tab: files
  testcases:
    - {statement: write_file_line("in.txt"), input_files: [{path: in.txt, content: one}], stdout: one}
    - {statement: write_file_line("in.txt"), input_files: [{path: in.txt, content: two}], stdout: two}
- tab: several testcases
  contexts:
    - testcases:
        - {statement: write_count(), stdout: 1}
        - {statement: write_count(), stdout: 2}
        - {statement: write_count(), stdout: 3}
    - testcases:
        - {arguments: [list, program], stdout: program}
        - {expression: 'difference(3, 1)', return: 2}
- tab: isolation
  testcases:
    - {statement: write_count(), stdout: 1}
    - {statement: write_count(), stdout: 1}
    - {arguments: [count], stdout: 1}
    - {arguments: [count], stdout: 1}

- tab: function_calls
  testcases:
    - {expression: 'join_texts("a", "b")', return: ab}
    - {expression: 'join_texts(echo_text("a"), join_texts("b", "c"))', return: abc}
    - {expression: 'difference(-5, -7)', return: 2}
- tab: assignments
  contexts:
    - testcases:
        - statement: first = "a"
        - statement: 'second: text = join_texts(first, "b")'
        - statement: third = join_texts(second, "c")
        - {expression: echo_text(third), return: abc}
        - statement: first = "d"
        - {expression: first, return: d}
- tab: global_variables
  testcases:
    - {expression: GREETING, return: hello}
    - {expression: echo_text(GREETING), return: hello}
- tab: exceptions
  contexts:
    - testcases:
        - {statement: raise_error("plain"), exception: plain}
        - {expression: 'raise_error("a \"b\" \\ é€😀\nc")', exception: "a \"b\" \\ é€😀\nc"}
        - {expression: echo_text("goes on"), return: goes on}
- tab: objects
  contexts:
    - testcases:
        - statement: tally = Tally(5)
        - {expression: tally.add(2), return: 7}
        - {expression: tally.total, return: 7}
        - statement: tally.total = 1
        - {expression: tally.add(1), return: 2}
    - testcases: [{expression: Tally(1).add(2), return: 3}]
- tab: named_arguments
  testcases:
    - {expression: 'join_texts("a", right="b")', return: ab}
- tab: default_parameters
  contexts:
    - testcases:
        - {expression: greet(), return: hello world}
        - {expression: greet("you"), return: hello you}
- tab: heterogeneous_arguments
  contexts:
    - testcases:
        - {expression: echo_any(1), return: 1}
        - {expression: echo_any("a"), return: a}
- tab: heterogeneous_collections
  testcases:
    - {expression: 'echo_mixed([1, "a", 2.5])', return: [1, a, 2.5]}
- tab: readable_fields
  testcases:
    - {expression: Tally(3), return: !fields {total: 3}}
- tab: built-in functions
  contexts:
    - testcases:
        - {expression: 'list(echo_sequence([3, -1, 3]))', return: [3, -1, 3]}
        - {expression: 'len(echo_sequence([3, -1, 3]))', return: 3}
        - {expression: 'str(difference(3, 1))', return: "2"}
    - testcases: [{expression: 'isinstance(Tally(1), Tally)', return: true}]
