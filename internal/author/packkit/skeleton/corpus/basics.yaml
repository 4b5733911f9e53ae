# TO DO: put these programs into the language, and add more as students write them.
- name: greets
  source: |
    read a name from stdin, and print "Hello, " and the name
  runs:
    - {stdin: "Ada\n"}
- name: joins texts
  source: |
    define join_texts(left, right)
  calls:
    - expression: join_texts("a", "b")
  driver: |
    print join_texts("a", "b") between double quotes, and then a line ---
- name: forgets the comma
  source: |
    read a name from stdin, and print "Hello " and the name
  right: |
    read a name from stdin, and print "Hello, " and the name
  runs:
    - {stdin: "Ada\n"}
