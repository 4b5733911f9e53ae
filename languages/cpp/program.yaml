version: 1
extensions: [cpp, cc, cxx, c++, C]
submission: '{{or .Given "main.cpp"}}'
sources: ["*.cpp", "*.cc", "*.cxx", "*.c++", "*.C"]
compile:
  - run: >-
      /bin/sh tested-newest-standard.sh {{(index .Tools "g++").Path}} -O2 -pthread -o program
      {{.Submission}} {{words .Sources}}
