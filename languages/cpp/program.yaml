version: 1
submission: '{{or .Given "main.cpp"}}'
sources: ["*.cpp", "*.cc", "*.cxx"]
compile:
  - run: g++ -O2 -std=gnu++20 -pthread -o program {{.Submission}} {{words .Sources}}
