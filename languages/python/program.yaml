version: 1
extensions: [py, py3]
submission: '{{or .Given "main.py"}}'
sources: ["*.py", "*.py3"]
compile:
  # A submission's file must not stand in for a module that the check imports.
  - run: >-
      python3 -S -c "import sys; del sys.path[0]; import py_compile; sys.exit(py_compile.main())"
      {{.Submission}} {{words .Sources}}
run: python3 -B {{.Dir}}/{{.Submission}}
