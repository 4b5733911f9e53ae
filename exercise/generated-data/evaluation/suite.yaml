hooks:
  - name: generate the large tests
    time: 20
    run: python3 generate.py $TDIR 100 20000
    time_limit: 10
tabs:
  - tab: Sorting
    testcases:
      - stdin: "3\n10\n2"
        output_files: [{path: sorted.txt, content: "2\n3\n10"}]
      - description: 100 numbers
        stdin: {content: !path 100.in}
        output_files: [{path: sorted.txt, content: !path 100.ans}]
      - description: 20000 numbers
        stdin: {content: !path 20000.in}
        output_files: [{path: sorted.txt, content: !path 20000.ans}]
